// A point in AI time that stays right when its creature moves to another system.
#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/time.hpp>

namespace wits {

/// It converts to and from Tick freely. The difference is that `put_in` adjusts a Moment to the
/// clock of its new system, and cannot tell a Tick from any other number.
struct Moment {
  Tick tick = 0;

  constexpr Moment() = default;
  constexpr Moment(Tick at) : tick(at) {}
  constexpr operator Tick() const { return tick; }

  WITS_FIELDS(tick)
};

}  // namespace wits
