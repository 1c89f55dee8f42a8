// Chase: runs down the target, aiming for where it is going.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Is done within `reach` of a target in view. One that is out of view is chased to where it was
/// last seen. It fails there once the memory is old, if the engine finds no way, or when the target
/// is more than `leash` from home.
struct Chase {
  using Needs = wits::Needs<Target>;

  float speed = 3;
  float reach = 0;
  float leash = forever;
  float lead_seconds = 1;  ///< The most that it predicts.
  bool pathfind = false;

  /// A little inside the leash, so that a target on the line is given up once.
  bool can_start(const Context& self, const Sighting& target) const {
    return (leash >= forever || distance(target.position, self.home()) <= 0.9F * leash) &&
           !action_kit::trail_is_cold(self, target);
  }

  Status execute(Context& self, const Sighting& target) const {
    if (leash < forever && distance(target.position, self.home()) > leash) return Status::failed;
    if (self.move_status() >= MoveStatus::stuck || action_kit::trail_is_cold(self, target))
      return Status::failed;
    const bool in_view = action_kit::in_view(self, target);
    if (in_view && target.distance < reach) return Status::done;
    const float lead =
        in_view ? detail::lesser(lead_seconds, target.distance / detail::greater(speed, 0.01F)) : 0;
    self.move_to(target.position + target.velocity * lead,
                 {.speed = speed, .arrive = !in_view, .pathfind = pathfind});
    return Status::running;
  }

  WITS_FIELDS(speed, reach, leash, lead_seconds, pathfind)
};

}  // namespace wits
