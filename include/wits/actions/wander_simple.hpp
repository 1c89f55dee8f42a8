// WanderSimple: an aimless stroll near home.
#pragma once

#include <wits/action/action.hpp>

namespace wits {

/// Takes steps of `radius` metres in random directions, bent towards home the more the farther
/// away it is. Each is held until it arrives, cannot be made, or has taken too long.
struct WanderSimple {
  float radius = 5;
  float speed = 1;

  struct State {
    Tick give_up = 0;
    WITS_FIELDS(give_up)
  };

  Status execute(Context& self, State& state) const {
    if (self.move_status() != MoveStatus::moving || self.clock().now >= state.give_up)
      step(self, state);
    return Status::running;
  }

  WITS_FIELDS(radius, speed)

 private:
  void step(Context& self, State& state) const {
    // At four steps from home, the pull matches the random part and no step leads away.
    const Vec3 pull = (self.home() - self.position()) / detail::greater(4 * radius, 0.01F);
    const Vec3 any = self.random().direction();
    self.move_to(self.position() + normalized(any + lifted(ground(pull)), any) * radius,
                 {.speed = speed});
    state.give_up =
        self.clock().now + self.clock().ticks(1 + 1.5F * radius / detail::greater(speed, 0.01F));
  }
};

}  // namespace wits
