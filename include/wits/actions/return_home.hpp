// ReturnHome: goes back to where the creature belongs.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Is done within `reach` of home, and starts only beyond `leash`. It fails if there is no way.
struct ReturnHome {
  float speed = 2;
  float reach = 1;
  float leash = 0;
  bool pathfind = true;

  bool can_start(const Context& self) const {
    return !action_kit::within(self, self.home(), detail::greater(leash, reach)) &&
           !action_kit::leads_into_danger(self, self.home());
  }

  /// A leash is a condition, which being at home does not meet.
  bool already_done(const Context& self) const {
    return leash <= reach && action_kit::within(self, self.home(), reach);
  }

  static void enter(Context& self) { self.clear_aim(); }

  Status execute(Context& self) const {
    return action_kit::travel(self, self.home(), reach, {.speed = speed, .pathfind = pathfind});
  }

  WITS_FIELDS(speed, reach, leash, pathfind)
};

}  // namespace wits
