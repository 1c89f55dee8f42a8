// FlockWithFriends: keeps company with the remembered friend.
#pragma once

#include <wits/actions/approach.hpp>
#include <wits/actions/wander_simple.hpp>

namespace wits {

/// Steers by where the friend will be in one second. Beyond `max_gap` it runs to that point. Inside
/// `min_gap` it goes to that point pushed `min_gap` away from the friend. In between it falls in
/// with the friend's motion, or mills about at half speed if the friend is at 0.5 m/s or less.
/// Short of `max_gap` it rests rather than turn back on itself. With no way to a friend, it
/// wanders.
struct FlockWithFriends {
  /// Whom it keeps near.
  using Needs = wits::Needs<Friend>;
  /// The time left of a step or a rest.
  using State = WanderSimple::State;

  float min_gap = 2;  ///< Nearer than this, in metres, it moves away.
  float max_gap = 6;  ///< Farther than this, it catches up.
  float speed = 2;    ///< In metres a second.

  /// Clears any aim, so that it faces the way it walks.
  static void enter(Context& self, State& /*state*/) { self.clear_aim(); }

  /// Steers for one think. It never ends by itself.
  Status execute(Context& self, State& stroll, const Sighting& mate) const {
    const Vec3 offset = self.position() - mate.position;
    const float gap_squared = length_squared(offset);
    const Point ahead = mate.position + mate.velocity;
    if (gap_squared > max_gap * max_gap) {
      const Move how{.speed = speed, .arrive = false};
      const bool worth_it = action_kit::can_approach(self, mate);
      // Each turn may bring another friend into view.
      if (worth_it && !action_kit::may_turn_to(self, ahead)) return Status::running;
      if (!worth_it || action_kit::approach(self, mate, ahead, how) == Status::failed) {
        // The friend that it set out for may be hidden only for a moment, so it keeps its course.
        if (self.move_status() == MoveStatus::moving && stroll.seconds_left == 0)
          return Status::running;
        return WanderSimple{.radius = step(), .speed = speed / 2}.execute(self, stroll);
      }
      stroll = {};
      return Status::running;
    }
    stroll.seconds_left -= self.elapsed_seconds();
    const bool resting = self.move_status() == MoveStatus::idle && stroll.seconds_left > 0;
    if (resting || action_kit::balk(self)) return Status::running;
    if (gap_squared < min_gap * min_gap) {
      Vec3 away = lifted(normalized(ground(offset)));
      if (away == Vec3{}) away = self.random().direction();
      go(self, stroll, ahead + away * min_gap, {.speed = speed});
    } else if (length_squared(mate.velocity) > 0.25F) {
      go(self, stroll, self.position() + mate.velocity,
         {.speed = detail::lesser(speed, length(mate.velocity)), .arrive = false});
    } else if (self.move_status() != MoveStatus::moving || stroll.seconds_left <= 0) {
      mill_about(self, stroll, mate);
    }
    return Status::running;
  }

  WITS_FIELDS(min_gap, max_gap, speed)

 private:
  float step() const { return (max_gap - min_gap) / 2; }

  static void rest(Context& self, State& stroll) {
    self.stop();
    stroll.seconds_left = self.random().uniform(1, 3);
  }

  /// Two who copied each other outright would swap headings on every think, so it turns half way.
  WITS_DETAIL_INLINE static void go(Context& self, State& stroll, Point to, Move how) {
    if (self.move_status() == MoveStatus::moving) {
      const Vec3 wanted = to - self.position();
      const Vec3 course = self.destination() - self.position();
      if (dot(wanted, course) < 0) return rest(self, stroll);
      if (!how.arrive) to = self.position() + (wanted + normalized(course) * how.speed) / 2;
    } else if (self.move_status() == MoveStatus::arrived &&
               dot(to - self.position(), self.facing()) < 0) {
      return rest(self, stroll);
    }
    if (!action_kit::can_roam(self, to)) return rest(self, stroll);
    self.move_to(to, how);
    stroll = {};
  }

  /// A step that left the gaps would be turned back at once, which looks like a twitch.
  WITS_DETAIL_NOINLINE void mill_about(Context& self, State& stroll, const Sighting& mate) const {
    for (int tries = 0; tries < 6; ++tries) {
      Vec3 way = self.random().direction();
      if (tries < 4 && dot(way, self.facing()) < 0) way = -way;
      const Point to = self.position() + way * step();
      const float nearest =
          detail::closest_approach(ground(self.position()), ground(to), ground(mate.position));
      if (distance(to, mate.position) > max_gap || nearest < min_gap ||
          !action_kit::can_roam(self, to))
        continue;
      self.move_to(to, {.speed = speed / 2});
      stroll.seconds_left = 1 + 3 * step() / detail::greater(speed, 0.01F);
      return;
    }
    rest(self, stroll);
  }
};

}  // namespace wits
