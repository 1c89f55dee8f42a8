// Timers for an action's State. They count seconds, and so stay right in a system with another
// clock.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/action/action.hpp>

namespace wits::detail {

inline constexpr Name long_wait_topic = "wits.long_wait";

/// The elapsed time, in a form that adds to `timer` without drift. A float of some hours rounds
/// every tenth of a second the same way, so this counts whole steps of the clock that it can hold.
inline float countable_seconds(const Context& self, float timer) {
  if (!(magnitude(timer) > 64)) return self.elapsed_seconds();
  const float power_of_two =
      std::bit_cast<float>(std::bit_cast<std::uint32_t>(timer) & 0x7F800000U);
  const float step = lesser(power_of_two * 0x1p-22F, 1024.0F);
  const Clock& clock = self.clock();
  const auto steps = [&](Tick time) {
    return static_cast<std::int64_t>(time * static_cast<double>(clock.tick_seconds / step));
  };
  const Tick before = clock.now - clock.ticks(self.elapsed_seconds());
  return static_cast<float>(steps(clock.now) - steps(before)) * step;
}

}  // namespace wits::detail

/// The parts that the bundled actions are made of, for actions of your own.
namespace wits::action_kit {

/// Takes the time since the last think off a timer. Call it once a think. Unlike a plain sum of
/// `elapsed_seconds`, it does not drift over days.
inline void count_down(const Context& self, float& seconds) {
  seconds -= detail::countable_seconds(self, seconds);
}
/// As `count_down`, but adds the time since the last think.
inline void count_up(const Context& self, float& seconds) {
  seconds += detail::countable_seconds(self, seconds);
}

/// Whether a timer is at zero, to within half a tick.
inline bool run_out(const Context& self, float seconds_left) {
  return seconds_left < self.clock().tick_seconds / 2;
}

/// Says that what the creature now waits for may take this long, so that a watchdog does not count
/// the time against its requests, claims and orders. Give zero when the wait is over.
inline void expect_wait(Context& self, float seconds) {
  self.note({detail::long_wait_topic}, seconds);
}

}  // namespace wits::action_kit
