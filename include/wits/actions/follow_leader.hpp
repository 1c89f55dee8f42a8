// FollowLeader: stays at the leader's heel.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Kept until it is forgotten or its body is gone.
struct Leader : Key<Sighting> {
  static constexpr float memory_seconds = forever;
};

/// Keeps `gap` from the leader, at the leader's pace. It knows where the leader is without seeing
/// it, and finds a path when a wall comes between them.
struct FollowLeader {
  using Needs = wits::Needs<Leader>;

  float gap = 2;
  float speed = 4;  ///< The most that it uses to catch up.

  static void enter(Context& self) { self.clear_aim(); }

  Status execute(Context& self, const Sighting& known) const {
    const Sighting leader = self.locate(known.id).value_or(known);
    if (!self.line_of_sight(leader.position)) {
      self.move_to(leader.position, {.speed = speed, .pathfind = true});
    } else if (action_kit::within(self, leader.position, gap) &&
               length_squared(leader.velocity) < 0.01F) {
      self.stop();
    } else {
      const Vec3 out = lifted(normalized(ground(self.position() - leader.position), {1, 0}));
      action_kit::keep_up(self, leader.position + out * gap, leader.velocity, speed);
    }
    return Status::running;
  }

  WITS_FIELDS(gap, speed)
};

}  // namespace wits
