// GotoFood: walks to the remembered food.
#pragma once

#include <wits/actions/approach.hpp>

namespace wits {

/// Slows to arrive, and then stays. It passes over food that it cannot reach or that lies in
/// danger, and fails if it perceives no other. To eat, see Forage.
struct GotoFood {
  /// What it walks to.
  using Needs = wits::Needs<Food>;

  float speed = 2;        ///< In metres a second.
  bool pathfind = false;  ///< Go round obstacles.

  /// False if it has passed this food over, or the only food lies in danger.
  bool can_start(const Context& self, const Sighting& food) const {
    return action_kit::can_approach(self, food, pathfind);
  }

  /// Clears any aim, so that it faces the way it walks.
  static void enter(Context& self) { self.clear_aim(); }

  /// Walks to the food. It is never done.
  Status execute(Context& self, const Sighting& food) const {
    const Status walk =
        action_kit::approach(self, food, food.position, {.speed = speed, .pathfind = pathfind});
    return walk == Status::failed ? walk : Status::running;
  }

  WITS_FIELDS(speed, pathfind)
};

}  // namespace wits
