// Orders any number of candidates by distance and id, in fixed memory.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/math.hpp>
#include <wits/core/detail/sort.hpp>

namespace wits::detail {

/// Hands out candidates nearest first from a fixed buffer. When more come than fit, the farther
/// ones are dropped and `overflowed` says that another pass is needed for them.
class NearestFirst {
 public:
  struct Candidate {
    float distance_squared;
    std::uint32_t kinds;
    std::uint64_t id;

    bool operator<(const Candidate& other) const {
      if (distance_squared == other.distance_squared) [[unlikely]]
        return id < other.id;
      return distance_squared < other.distance_squared;
    }
  };

  bool overflowed() const { return overflowed_; }

  /// Starts a pass that takes only what lies beyond the last one. The fewer are `sought`, the
  /// sooner it starts to drop the farther ones.
  void restart(std::uint32_t kinds, unsigned sought) {
    kinds_ = kinds;
    if (overflowed_) floor_ = ceiling_;
    overflowed_ = false;
    size_ = 0;
    room_ = lesser(24 + 3 * sought, capacity);
  }

  /// Whether this pass has dropped one that is nearer.
  WITS_DETAIL_INLINE bool is_too_far(const Candidate& candidate) const {
    return overflowed_ && ceiling_ < candidate;
  }
  WITS_DETAIL_INLINE bool would_take(const Candidate& candidate) const {
    return (!overflowed_ && floor_.distance_squared < 0) ||
           (floor_ < candidate && !is_too_far(candidate));
  }

  /// Only for one that it would take.
  WITS_DETAIL_INLINE void offer(const Candidate& candidate, bool wanted) {
    items_[size_] = candidate;
    size_ += static_cast<unsigned>(wanted);
    if (size_ == room_) [[unlikely]]
      shed();
  }

  /// Removes the nearest that has one of `kinds`. False if there is none.
  bool take(std::uint32_t kinds, Candidate& nearest) {
    if (kinds != kinds_) keep_only(kinds);
    if (size_ == 0) return false;
    // No branch on any distance, which nothing could predict.
    std::uint32_t least = ~0U;
    for (unsigned i = 0; i < size_; ++i) least = lesser(least, bits_at(i));
    unsigned best = 0;
    unsigned ties = 0;
    for (unsigned i = 0; i < size_; ++i) {
      const auto is_least = static_cast<unsigned>(bits_at(i) == least);
      best += i * is_least;
      ties += is_least;
    }
    if (ties != 1) {
      best = 0;
      for (unsigned i = 1; i < size_; ++i) best = items_[i] < items_[best] ? i : best;
    }
    nearest = items_[best];
    items_[best] = items_[--size_];
    return true;
  }

 private:
  static constexpr unsigned capacity = 128;

  /// Distances are not negative, so their bits are in the same order.
  WITS_DETAIL_INLINE std::uint32_t bits_at(unsigned i) const {
    return std::bit_cast<std::uint32_t>(items_[i].distance_squared);
  }

  void keep_only(std::uint32_t kinds) {
    unsigned kept = 0;
    for (unsigned i = 0; i < size_; ++i) {
      items_[kept] = items_[i];
      kept += static_cast<unsigned>((items_[i].kinds & kinds) != 0);
    }
    size_ = kept;
    kinds_ = kinds;
  }

  /// Keeps the nearer half.
  WITS_DETAIL_NOINLINE void shed() {
    select_nth(items_, items_ + room_ / 2, items_ + room_,
               [](const Candidate& one) { return one; });
    ceiling_ = items_[room_ / 2];
    overflowed_ = true;
    size_ = room_ / 2 + 1;
  }

  Candidate items_[capacity];
  Candidate floor_{-1, 0, 0};
  Candidate ceiling_{};
  std::uint32_t kinds_ = 0;  // Each has one of them.
  unsigned size_ = 0;
  unsigned room_ = capacity;
  bool overflowed_ = false;
};

}  // namespace wits::detail
