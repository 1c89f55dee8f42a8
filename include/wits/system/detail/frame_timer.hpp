// Turns frames of any length into whole ticks.
#pragma once

#include <cstdint>
#include <wits/core/assert.hpp>
#include <wits/core/time.hpp>
#include <wits/system/config.hpp>

namespace wits::detail {

/// It is no part of a system's state: machines with different frame rates must have one hash, and
/// a rollback does not turn the wall clock back.
class FrameTimer {
 public:
  std::uint32_t take_ticks(float frame_seconds, const Config& config) {
    if (!expect(finite(frame_seconds) && frame_seconds >= 0, "a frame's time must be 0 or more"))
      return 0;
    const Tick most = greater(Clock{0, config.tick_seconds}.ticks(config.max_catch_up_seconds), 1U);
    ticks_ += static_cast<double>(frame_seconds) / static_cast<double>(config.tick_seconds);
    // A frame that is meant to be a whole number of ticks may fall short of it by rounding.
    const auto due = static_cast<Tick>(clamp(ticks_ + 1e-4, 0.0, static_cast<double>(most) + 1));
    ticks_ = due > most ? 0 : ticks_ - due;
    return lesser(due, most);
  }

  float fraction() const { return clamp(static_cast<float>(ticks_), 0.0F, 1.0F); }

 private:
  double ticks_ = 0;  // That have passed and not been run.
};

}  // namespace wits::detail
