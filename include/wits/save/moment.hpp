// A point in AI time that stays right when its creature moves to another system.
#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/time.hpp>

namespace wits {

/// A point in AI time that stays right when its creature moves to another system. It converts to
/// and from Tick freely. The difference is that `put_in` adjusts a Moment to the clock of its new
/// system, and cannot tell a Tick from any other number.
struct Moment {
  Tick tick = 0;  ///< By the clock of the system that its creature is in.

  /// Tick zero.
  constexpr Moment() = default;
  /// As in `last_fed = context().clock().now`.
  constexpr Moment(Tick at) : tick(at) {}
  /// As in `clock.seconds_since(last_fed)`.
  constexpr operator Tick() const { return tick; }

  WITS_FIELDS(tick)
};

}  // namespace wits
