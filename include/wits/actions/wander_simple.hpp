// WanderSimple: an aimless stroll near home.
#pragma once

#include <wits/actions/hazards.hpp>

namespace wits {

/// Takes steps of `radius` metres in random directions, bent towards home the more the farther
/// away it is, and clear of walls and of danger. Each is held until it arrives, cannot be made, or
/// has taken too long.
struct WanderSimple {
  float radius = 5;
  float speed = 1;

  struct State {
    float seconds_left = 0;  ///< For this step.
    WITS_FIELDS(seconds_left)
  };

  Status execute(Context& self, State& state) const {
    state.seconds_left -= self.elapsed_seconds();
    const bool over = self.move_status() != MoveStatus::moving || state.seconds_left <= 0;
    if (over && !action_kit::balk(self)) step(self, state);
    return Status::running;
  }

  WITS_FIELDS(radius, speed)

 private:
  void step(Context& self, State& state) const {
    // At four steps from home, the pull matches the random part and no step leads away.
    const Vec3 pull = (self.home() - self.position()) / detail::greater(4 * radius, 0.01F);
    for (int tries = 1; tries <= 6; ++tries) {
      const Vec3 any = self.random().direction();
      // Against a wall it also tries shorter steps, and ones that lead away from home.
      const Point to =
          self.position() +
          (tries <= 2 ? normalized(any + lifted(ground(pull)), any) * radius
                      : any * (2 * radius / static_cast<float>(tries * (tries < 6 ? 1 : 3))));
      if (!action_kit::can_roam(self, to)) continue;
      self.move_to(to, {.speed = speed});
      state.seconds_left = 1 + 1.5F * radius / detail::greater(speed, 0.01F);
      return;
    }
    self.stop();
  }
};

}  // namespace wits
