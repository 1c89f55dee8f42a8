// Orders any number of candidates by distance and id, in fixed memory.
#pragma once

#include <cstdint>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/math.hpp>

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
      return distance_squared < other.distance_squared ||
             (distance_squared == other.distance_squared && id < other.id);
    }
  };

  bool overflowed() const { return overflowed_; }

  /// Starts a pass that takes only what lies beyond the last one.
  void restart() {
    if (overflowed_) floor_ = ceiling_;
    overflowed_ = false;
    size_ = 0;
  }

  WITS_DETAIL_INLINE void offer(const Candidate& candidate, bool wanted) {
    if (overflowed_ || floor_.distance_squared >= 0) [[unlikely]] {
      if (!(floor_ < candidate) || (overflowed_ && ceiling_ < candidate)) return;
    }
    items_[size_] = candidate;
    size_ += static_cast<unsigned>(wanted);
    if (size_ == capacity) [[unlikely]]
      shed();
  }

  /// Removes the nearest that has one of `kinds`. False if there is none.
  bool take(std::uint32_t kinds, Candidate& nearest) {
    unsigned kept = 0;
    unsigned best = 0;
    for (unsigned i = 0; i < size_; ++i) {
      if ((items_[i].kinds & kinds) == 0) continue;
      items_[kept] = items_[i];
      best = items_[kept] < items_[best] ? kept : best;
      ++kept;
    }
    if (kept == 0) return false;
    nearest = items_[best];
    items_[best] = items_[size_ = kept - 1];
    return true;
  }

 private:
  static constexpr unsigned capacity = 128;

  /// Keeps those up to the median of three, which is never the farthest.
  void shed() {
    const Candidate a = items_[0], b = items_[capacity / 2], c = items_[capacity - 1];
    ceiling_ = greater(lesser(a, b), lesser(greater(a, b), c));
    overflowed_ = true;
    size_ = 0;
    for (const Candidate& item : items_) {
      if (item < ceiling_) items_[size_++] = item;
    }
    items_[size_++] = ceiling_;
  }

  Candidate items_[capacity];
  Candidate floor_{-1, 0, 0};
  Candidate ceiling_{};
  unsigned size_ = 0;
  bool overflowed_ = false;
};

}  // namespace wits::detail
