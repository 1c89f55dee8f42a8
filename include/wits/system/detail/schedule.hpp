// Who thinks on which tick, at a cost that follows those who are due.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/system/config.hpp>
#include <wits/system/detail/population.hpp>

namespace wits::detail {

// What Slot::due holds in place of a tick.
inline constexpr Tick dormant = ~Tick{0};
inline constexpr Tick dead = dormant - 1;  ///< Only between a think and its commit.

/// A Config's rates, in ticks.
struct ThinkRates {
  Tick base = 1;
  Tick slowest = 1;
  std::uint8_t awake_thinks = 0;
  float close_distance = 0;
  float dormant_distance = 0;
  float ticks_per_metre = 0;

  bool operator==(const ThinkRates&) const = default;

  ThinkRates() = default;
  explicit ThinkRates(const Config& config)
      : close_distance(config.close_distance), dormant_distance(config.dormant_distance) {
    const Clock clock{0, config.tick_seconds};
    base = clamp<Tick>(clock.ticks(config.think_seconds), 1, 1000000);
    slowest = clamp<Tick>(clock.ticks(config.distant_think_seconds), base, 1000000);
    awake_thinks =
        static_cast<std::uint8_t>(clamp<Tick>(clock.ticks(config.awake_seconds) / base, 1, 255));
    ticks_per_metre =
        static_cast<float>(slowest - base) / greater(dormant_distance - close_distance, 1e-3F);
  }

  WITS_DETAIL_INLINE Tick interval(float distance) const {
    return base + static_cast<Tick>(clamp((distance - close_distance) * ticks_per_metre + 0.5F,
                                          0.0F, static_cast<float>(slowest - base)));
  }

  /// Each creature has its own phase, so that those spawned together do not think together.
  WITS_DETAIL_INLINE static Tick next(Tick now, Tick interval, EntityId id) {
    if (interval == 1) return now + 1;
    return now + interval - (now + static_cast<Tick>(mix(id.value()) >> 40U)) % interval;
  }
};

/// The creatures of one page that think in this tick.
struct DuePage {
  std::uint32_t page;
  std::uint64_t bits;
};

/// A timing wheel of bit sets, so that a tick's creatures come out in order of number. It is a
/// cache of every Slot::due; only the cursor is state of its own.
class Schedule {
 public:
  static constexpr Tick spokes = 32;

  explicit Schedule(Memory* memory) : wheel_(memory), waiting_(memory) { wheel_.resize(spokes); }

  /// Where the next turn starts when the budget is short.
  std::uint32_t cursor = 0;

  void cover(std::size_t pages) {
    if (pages <= waiting_.size()) return;
    for (Array<std::uint64_t>& spoke : wheel_) spoke.resize(pages);
    waiting_.resize(pages);
  }

  /// `next_tick` is the next to begin.
  WITS_DETAIL_INLINE void add(std::uint32_t number, Tick due, Tick next_tick) {
    if (due >= dead) return;
    (due < next_tick ? waiting_ : wheel_[due % spokes])[number / page_size] |= bit(number);
    if (due >= next_tick + spokes) laps_until_ = greater(laps_until_, due);
  }

  /// Several creatures of one page, for a tick within one lap.
  void add_all(std::uint32_t page, std::uint64_t bits, Tick due) {
    wheel_[due % spokes][page] |= bits;
  }

  void remove(std::uint32_t number, Tick due) {
    wheel_[due % spokes][number / page_size] &= ~bit(number);
    waiting_[number / page_size] &= ~bit(number);
  }

  /// Takes those who think now out of the schedule, and returns how many they are.
  std::uint32_t take(Tick now, std::uint32_t budget, const Population& population,
                     Array<DuePage>& taken) {
    std::uint64_t* const spoke = wheel_[now % spokes].data();
    std::uint64_t* const waiting = waiting_.data();
    std::uint32_t count = 0;
    taken.clear();
    taken.reserve(waiting_.capacity());
    for (std::uint32_t page = 0, pages = static_cast<std::uint32_t>(waiting_.size()); page < pages;
         ++page) {
      if ((spoke[page] | waiting[page]) == 0) continue;
      const std::uint64_t early =
          now < laps_until_ ? not_yet(spoke[page], *population.pages()[page].page, now) : 0;
      const std::uint64_t due = (spoke[page] & ~early) | waiting[page];
      spoke[page] = early;
      waiting[page] = 0;
      if (due != 0) taken.push_back({page, due});
      count += static_cast<std::uint32_t>(std::popcount(due));
    }
    if (count > budget) ration(budget, taken);
    return lesser(count, budget);
  }

 private:
  static std::uint64_t bit(std::uint32_t number) {
    return std::uint64_t{1} << (number % page_size);
  }

  /// Those that are due on a later lap of the wheel.
  static std::uint64_t not_yet(std::uint64_t bits, const Page& page, Tick now) {
    std::uint64_t early = 0;
    for (; bits != 0; bits &= bits - 1) {
      if (page.slots[std::countr_zero(bits)].due > now) early |= bits & ~(bits - 1);
    }
    return early;
  }

  /// Round robin by number: nobody thinks twice while another waits.
  void ration(std::uint32_t budget, Array<DuePage>& taken) {
    for (DuePage& due : taken) {
      waiting_[due.page] = due.bits;
      due.bits = 0;
    }
    for (std::uint32_t from = cursor; budget != 0; from = 0) {
      for (DuePage& due : taken) {
        if (due.page < from / page_size) continue;
        std::uint64_t left = waiting_[due.page] &
                             (due.page == from / page_size ? ~(bit(from) - 1) : ~std::uint64_t{0});
        for (; left != 0 && budget != 0; left &= left - 1, --budget) {
          const std::uint32_t number =
              due.page * page_size + static_cast<std::uint32_t>(std::countr_zero(left));
          due.bits |= bit(number);
          cursor = number + 1;
        }
        waiting_[due.page] &= ~due.bits;
      }
    }
  }

  Array<Array<std::uint64_t>> wheel_;
  Array<std::uint64_t> waiting_;  // Overdue.
  Tick laps_until_ = 0;           // From this tick on, nobody is more than one lap away.
};

}  // namespace wits::detail
