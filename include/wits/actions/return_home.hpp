// ReturnHome: goes back to where the creature belongs.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Is done within `reach` of home, and starts only beyond `leash`. It fails if there is no way.
struct ReturnHome {
  float speed = 2;       ///< In metres a second.
  float reach = 1;       ///< How near counts as home, in metres.
  float leash = 0;       ///< How far it may stray before this can start.
  bool pathfind = true;  ///< Go round obstacles.

  /// True beyond the leash, unless the line home leads into a danger that it has fled.
  bool can_start(const Context& self) const {
    return !action_kit::within(self, self.home(), detail::greater(leash, reach)) &&
           !action_kit::leads_into_danger(self, self.home());
  }

  /// A leash is a condition, which being at home does not meet.
  bool already_done(const Context& self) const {
    return leash <= reach && action_kit::within(self, self.home(), reach);
  }

  /// Clears any aim, so that it faces the way it walks.
  static void enter(Context& self) { self.clear_aim(); }

  /// Walks home.
  Status execute(Context& self) const {
    return action_kit::travel(self, self.home(), reach, {.speed = speed, .pathfind = pathfind});
  }

  WITS_FIELDS(speed, reach, leash, pathfind)
};

}  // namespace wits
