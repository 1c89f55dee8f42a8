// The ways in which a watchdog keeps time. Every `now` is in seconds since it began to watch.
#pragma once

#include <cstdint>
#include <utility>
#include <wits/core/detail/math.hpp>
#include <wits/core/inline_vector.hpp>

namespace wits::detail {

inline constexpr double long_ago = -1.0e30;

/// The times of the latest few events.
class EventTimes {
 public:
  static constexpr std::uint32_t capacity = 16;
  static std::uint32_t within_capacity(std::uint32_t count) { return clamp(count, 2U, capacity); }

  void add(double now) { times_[added_++ % capacity] = now; }
  void clear() { added_ = 0; }

  /// How long ago the first of the last `count` was.
  double seconds_for(std::uint32_t count, double now) const {
    return now - (added_ >= count ? times_[(added_ - count) % capacity] : long_ago);
  }

 private:
  double times_[capacity] = {};
  std::uint32_t added_ = 0;
};

/// Makes one finding of a fault that goes on, or that comes straight back.
class Episode {
 public:
  bool goes_on(double now) const { return now - last_ < quiet_seconds; }

  /// Call it whenever the fault shows. True if that is news.
  bool begins(double now) {
    const bool news = !goes_on(now);
    last_ = now;
    return news;
  }

 private:
  static constexpr double quiet_seconds = 30;
  double last_ = long_ago;
};

/// How long each of a creature's orders, claims or requests has lasted. It times eight at once.
class Ages {
 public:
  /// Adds `seconds` to the age of `key`. True when that takes it past `limit`, which is once.
  bool outlasts(std::uint64_t key, double seconds, float limit) {
    Entry* entry = entries_.begin();
    while (entry != entries_.end() && entry->key != key) ++entry;
    if (entry == entries_.end()) {
      if (entries_.size() == Entries::max_size()) return false;
      entries_.push_back({key});
    }
    entry->present = true;
    entry->seconds += seconds;
    return entry->seconds >= limit && !std::exchange(entry->told, true);
  }

  /// Forgets each key that `outlasts` has not been given since the last call.
  void drop_absent() {
    std::size_t kept = 0;
    for (Entry& entry : entries_) {
      if (std::exchange(entry.present, false)) entries_[kept++] = entry;
    }
    entries_.resize(kept);
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    double seconds = 0;
    bool present = false;
    bool told = false;
  };
  using Entries = InlineVector<Entry, 8>;

  Entries entries_;
};

}  // namespace wits::detail
