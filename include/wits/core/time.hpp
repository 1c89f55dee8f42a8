// AI time, counted in whole ticks of a fixed length.
#pragma once

#include <cstdint>
#include <wits/core/detail/math.hpp>

namespace wits {

/// A moment of AI time. It lasts 207 days at 240 ticks a second.
using Tick = std::uint32_t;

/// AI time, which moves only when the system ticks.
struct Clock {
  Tick now = 0;               ///< The present tick.
  float tick_seconds = 0.1F;  ///< The length of a tick.

  /// The time from `then`, which must not be later than now.
  constexpr float seconds_since(Tick then) const {
    return static_cast<float>(now - then) * tick_seconds;
  }

  /// The nearest whole number of ticks, from zero to a billion.
  constexpr Tick ticks(float seconds) const {
    return static_cast<Tick>(detail::clamp(seconds / tick_seconds + 0.5F, 0.0F, 1.0e9F));
  }
};

}  // namespace wits
