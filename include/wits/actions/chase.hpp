// Chase: runs down the target, aiming for where it is going.
#pragma once

#include <wits/actions/approach.hpp>

namespace wits {

/// Is done within `reach` of a target in view. One that is out of view is chased to where it was
/// last seen. It fails there once the memory is old, when the target is more than `leash` from
/// home, or if the engine finds no way and there is no other to chase.
struct Chase {
  /// Whom it chases.
  using Needs = wits::Needs<Target>;

  float speed = 3;         ///< In metres a second.
  float reach = 0;         ///< With zero it is never done.
  float leash = forever;   ///< In metres from home.
  float lead_seconds = 1;  ///< The most that it predicts.
  bool pathfind = false;   ///< Go round obstacles.

  /// A little inside the leash, so that a target on the line is given up once.
  bool can_start(const Context& self, const Sighting& target) const {
    return (leash >= forever || distance(target.position, self.home()) <= 0.9F * leash) &&
           !action_kit::trail_is_cold(self, target) &&
           action_kit::can_approach(self, target, pathfind);
  }

  /// Runs for where the target will be.
  Status execute(Context& self, const Sighting& target) const {
    if (leash < forever && distance(target.position, self.home()) > leash) return Status::failed;
    if (action_kit::trail_is_cold(self, target)) return Status::failed;
    const bool in_view = action_kit::in_view(self, target);
    if (in_view && target.distance < reach) return Status::done;
    const float lead =
        detail::lesser(lead_seconds, target.distance / detail::greater(speed, 0.01F));
    const Status run =
        action_kit::approach(self, target, action_kit::ahead_of(self, target, lead),
                             {.speed = speed, .arrive = !in_view, .pathfind = pathfind});
    return run == Status::failed ? run : Status::running;
  }

  WITS_FIELDS(speed, reach, leash, lead_seconds, pathfind)
};

}  // namespace wits
