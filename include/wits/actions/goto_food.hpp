// GotoFood: walks to the remembered food.
#pragma once

#include <wits/action/action.hpp>

namespace wits {

/// Slows to arrive, and then stays. It fails if the engine finds no way there. To eat, see Forage.
struct GotoFood {
  using Needs = wits::Needs<Food>;

  float speed = 2;
  bool pathfind = false;

  static void enter(Context& self) { self.clear_aim(); }

  Status execute(Context& self, const Sighting& food) const {
    self.move_to(food.position, {.speed = speed, .pathfind = pathfind});
    return self.move_status() >= MoveStatus::stuck ? Status::failed : Status::running;
  }

  WITS_FIELDS(speed, pathfind)
};

}  // namespace wits
