// FlockWithFriends: keeps company with the remembered friend.
#pragma once

#include <wits/actions/wander_simple.hpp>

namespace wits {

/// Steers by where the friend will be in one second. Beyond `max_gap` it runs to that point. Inside
/// `min_gap` it goes to that point pushed `min_gap` away from the friend. In between it copies the
/// friend's displacement, or wanders at half speed if the friend is at 0.5 m/s or less.
struct FlockWithFriends {
  using Needs = wits::Needs<Friend>;
  using State = WanderSimple::State;

  float min_gap = 2;
  float max_gap = 6;
  float speed = 2;

  static void enter(Context& self, State& /*state*/) { self.clear_aim(); }

  Status execute(Context& self, State& stroll, const Sighting& mate) const {
    const Vec3 offset = self.position() - mate.position;
    const float gap_squared = length_squared(offset);
    const Point ahead = mate.position + mate.velocity;
    if (gap_squared > max_gap * max_gap) {
      self.move_to(ahead, {.speed = speed, .arrive = false});
    } else if (gap_squared < min_gap * min_gap) {
      Vec3 away = lifted(normalized(ground(offset)));
      if (away == Vec3{}) away = self.random().direction();
      self.move_to(ahead + away * min_gap, {.speed = speed});
    } else if (length_squared(mate.velocity) > 0.25F) {
      self.move_to(self.position() + mate.velocity,
                   {.speed = detail::lesser(speed, length(mate.velocity)), .arrive = false});
    } else {
      return WanderSimple{.radius = (max_gap - min_gap) / 2, .speed = speed / 2}.execute(self,
                                                                                         stroll);
    }
    stroll = {};
    return Status::running;
  }

  WITS_FIELDS(min_gap, max_gap, speed)
};

}  // namespace wits
