// Attack: closes to range, aims and fires.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Sends Aim and Fire, the second at most once a think, and only at a target that is in view, in
/// range and in the clear. It fails when it cannot get such a shot. The cooldown lasts only while
/// it runs, so an engine that must enforce a rate of fire does so itself.
struct Attack {
  using Needs = wits::Needs<Target>;

  float range = 10;
  float speed = 3;           ///< With zero it stands, and starts only when it has a shot.
  float aim_seconds = 0.3F;  ///< From getting a shot to taking it.
  float cooldown_seconds = 1;
  float hold_seconds = 0.2F;  ///< Nothing pre-empts it for this long after a shot.
  bool pathfind = false;

  struct State {
    float seconds_to_shot = 0;
    bool aiming = false;
    WITS_FIELDS(seconds_to_shot, aiming)
  };

  bool can_start(const Context& self, const Sighting& target) const {
    return has_shot(self, target) || (speed > 0 && !action_kit::trail_is_cold(self, target));
  }

  Status execute(Context& self, State& state, const Sighting& target) const {
    float& wait = state.seconds_to_shot;
    wait -= self.elapsed_seconds();
    if (!has_shot(self, target)) {
      lower(self, state);
      const Move how{.speed = speed, .pathfind = pathfind};
      const bool closing = can_start(self, target) &&
                           action_kit::travel(self, target.position, 0, how) != Status::failed;
      return closing ? Status::running : Status::failed;
    }
    if (!state.aiming) wait = detail::greater(wait, aim_seconds);
    state.aiming = true;
    self.stop();
    self.aim(target.position);
    if (action_kit::run_out(self, wait)) {
      self.fire(target);
      // Counted from when the shot was due, so that slow thinking does not slow the fire.
      wait = detail::greater(wait + cooldown_seconds, 0.0F);
      // A hold that ran into the next shot would never end.
      self.hold(detail::lesser(hold_seconds, wait));
    }
    return Status::running;
  }

  static void exit(Context& self, State& state, ExitReason /*reason*/) { lower(self, state); }

  WITS_FIELDS(range, speed, aim_seconds, cooldown_seconds, hold_seconds, pathfind)

 private:
  bool has_shot(const Context& self, const Sighting& target) const {
    return action_kit::in_view(self, target) && action_kit::within(self, target.position, range) &&
           self.line_of_sight(target.position);
  }

  static void lower(Context& self, State& state) {
    if (state.aiming) self.clear_aim();
    state.aiming = false;
  }
};

}  // namespace wits
