// WanderSimple: an aimless stroll near home.
#pragma once

#include <wits/actions/detail/linger.hpp>
#include <wits/actions/hazards.hpp>

namespace wits {

/// Takes steps of `radius` metres in random directions, bent towards home the more the farther
/// away it is, and clear of walls and of danger. Each is held until it arrives, cannot be made, or
/// has fallen too far behind time; then it turns elsewhere rather than queue.
struct WanderSimple {
  float radius = 5;  ///< The length of a step, in metres.
  float speed = 1;   ///< In metres a second.

  /// The step that is under way.
  struct State {
    float seconds_left = 0;  ///< For this step.
    WITS_FIELDS(seconds_left)
  };

  /// Takes a new step when the last is over. It never ends by itself.
  Status execute(Context& self, State& state) const {
    if (self.in_link()) return Status::running;
    state.seconds_left -= self.elapsed_seconds();
    if (self.move_status() != MoveStatus::moving) {
      if (!action_kit::balk(self) && !detail::lingers(self)) step(self, state, {});
    } else if (const Vec3 left = self.destination() - self.position(); is_late(state, left)) {
      if (!detail::waits_out_throng(self, speed)) step(self, state, left);
    }
    return Status::running;
  }

  WITS_FIELDS(radius, speed)

 private:
  bool is_late(const State& state, Vec3 left) const {
    const float in_reach = detail::greater(speed, 0.01F) * state.seconds_left;
    return in_reach <= 0 || length_squared(ground(left)) > in_reach * in_reach;
  }

  /// It shuns the way `held_up`, unless that is zero.
  void step(Context& self, State& state, Vec3 held_up) const {
    // At four steps from home, the pull matches the random part and no step leads away.
    const Vec3 pull = (self.home() - self.position()) / detail::greater(4 * radius, 0.01F);
    for (int tries = 1; tries <= 6; ++tries) {
      const Vec3 any = self.random().direction();
      // Against a wall it also tries shorter steps, and ones that lead away from home.
      const bool full = tries <= 2;
      const float metres = full ? radius : 2 * radius / static_cast<float>(tries < 6 ? tries : 18);
      const Vec3 way = full ? normalized(any + lifted(ground(pull)), any) : any;
      const Point to = self.position() + way * (dot(way, held_up) > 0 ? -metres : metres);
      if (!action_kit::can_roam(self, to)) continue;
      // Short steps at full speed would look like trembling.
      const float pace = full ? speed : detail::lesser(speed, metres);
      self.move_to(to, {.speed = pace});
      state.seconds_left = 1 + 1.5F * metres / detail::greater(pace, 0.01F);
      return;
    }
    self.stop();
  }
};

}  // namespace wits
