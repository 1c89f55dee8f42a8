// GotoFood: walks to the remembered food.
#pragma once

#include <wits/actions/approach.hpp>

namespace wits {

/// Slows to arrive, and then stays. It passes over food that it cannot reach or that lies in
/// danger, and fails if it perceives no other. To eat, see Forage.
struct GotoFood {
  using Needs = wits::Needs<Food>;

  float speed = 2;
  bool pathfind = false;

  static bool can_start(const Context& self, const Sighting& food) {
    return action_kit::can_approach(self, food);
  }

  static void enter(Context& self) { self.clear_aim(); }

  Status execute(Context& self, const Sighting& food) const {
    const Status walk =
        action_kit::approach(self, food, food.position, {.speed = speed, .pathfind = pathfind});
    return walk == Status::failed ? walk : Status::running;
  }

  WITS_FIELDS(speed, pathfind)
};

}  // namespace wits
