// The time that each species' thinks have taken lately, by the engine's clock.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/spin_lock.hpp>
#include <wits/core/id.hpp>
#include <wits/debug/detail/text.hpp>

namespace wits::detail {

/// It reads the clock only for `window` ticks after `want`. Threads may time thinks at once.
class SpeciesTimes {
 public:
  static constexpr std::size_t window = 60;  ///< Ticks.

  struct Total {
    double seconds = 0;
    std::uint64_t thinks = 0;
    double worst_seconds = 0;  ///< Of one think, by `slowest`.
    EntityId slowest;

    void add(const Total& more) {
      seconds += more.seconds;
      thinks += more.thinks;
      if (more.worst_seconds <= worst_seconds) return;
      worst_seconds = more.worst_seconds;
      slowest = more.slowest;
    }
  };

  SpeciesTimes(double (*clock)(), Memory* memory)
      : clock_(clock), species_(memory), starts_(memory) {}

  bool has_clock() const { return clock_ != nullptr; }
  void want() {
    if (!has_clock() || std::exchange(ticks_wanted_, window) != 0) return;
    species_.clear();
    timed_ = 0;
  }

  /// How many ticks the figures cover.
  std::size_t ticks() const { return lesser(timed_, window); }
  /// From the first think to the end of the commit, `back` ticks before the latest.
  double tick_seconds(std::size_t back) const { return ticks_[(timed_ - 1 - back) % window]; }
  /// Calls `visit(species, total)` on each.
  void for_each(auto&& visit) const {
    for (const Species& one : species_) {
      Total total;
      for (const Total& tick : one.ticks) total.add(tick);
      if (total.thinks != 0) visit(one.name.view(), total);
    }
  }

  /// Creatures are numbered below `numbers`.
  void begin_tick(std::size_t numbers) {
    timing_ = ticks_wanted_ != 0;
    if (!timing_) return;
    starts_.resize(numbers);
    for (Species& one : species_) one.ticks[timed_ % window] = {};
    tick_start_ = clock_();
  }
  void end_tick() {
    if (!std::exchange(timing_, false)) return;
    ticks_[timed_++ % window] = clock_() - tick_start_;
    --ticks_wanted_;
  }

  bool timing() const { return timing_; }
  /// These two only while `timing`.
  void begin_think(std::uint32_t number) { starts_[number] = clock_(); }
  void end_think(std::uint32_t number, EntityId id, std::string_view species) {
    const double seconds = clock_() - starts_[number];
    const LockGuard guard(lock_);
    named(species).ticks[timed_ % window].add({seconds, 1, seconds, id});
  }

 private:
  struct Species {
    Label name;
    std::array<Total, window> ticks{};
  };

  Species& named(const Label& name) {
    for (Species& one : species_) {
      if (one.name == name) return one;
    }
    return species_.push_back({name});
  }

  double (*clock_)();
  Array<Species> species_;
  Array<double> starts_;  // By creature's number, so that threads share none.
  std::array<double, window> ticks_{};
  double tick_start_ = 0;
  std::size_t timed_ = 0;
  std::size_t ticks_wanted_ = 0;
  bool timing_ = false;
  SpinLock lock_;
};

}  // namespace wits::detail
