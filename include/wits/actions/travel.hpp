// Ways of moving that the bundled actions share, for your own actions too.
#pragma once

#include <optional>
#include <wits/actions/hazards.hpp>
#include <wits/actions/timers.hpp>

namespace wits::detail {

inline constexpr Name crowded_out_topic = "wits.crowded_out";
/// Its `value` is how long the creature keeps to the course that it has turned to.
inline constexpr Name turned_topic = "wits.turned";

/// Has `keep_up` stand by for a while, if it is within a few steps of its place.
inline void note_crowded_out(Context& self) { self.note({crowded_out_topic, self.id()}, 10); }

inline bool is_crowded_out(const Context& self) {
  for (const Context::Note& note : self.notes()) {
    if (note.topic == crowded_out_topic) return true;
  }
  return false;
}

/// Whether it stands a step from its place, with another of its kind nearer to that.
inline bool is_pushed_off(const Context& self, Point place) {
  const float gap = distance(self.position(), place);
  if (self.move_status() != MoveStatus::idle || gap > 1) return false;
  const std::optional<Sighting> next = self.closest(self.kinds(self.id()), 2);
  return next && distance(next->position, place) < gap;
}

/// Whether another of its kind stands within `metres`, on its way to `to`.
inline bool is_behind_comrade(const Context& self, Point to, float metres) {
  const std::optional<Sighting> next = self.closest(self.kinds(self.id()), metres);
  return next && dot(next->position - self.position(), to - self.position()) > 0;
}

WITS_DETAIL_NOINLINE inline bool turn_about(Context& self) {
  constexpr float calm_seconds = 2;
  float seconds = 0.5F;
  for (const Context::Note& note : self.notes()) {
    if (note.topic != turned_topic) continue;
    if (note.until - self.clock().now > self.clock().ticks(calm_seconds)) return false;
    seconds = lesser(2 * note.value, 4.0F);
  }
  self.note({.topic = turned_topic, .value = seconds}, seconds + calm_seconds);
  return true;
}

}  // namespace wits::detail

namespace wits::action_kit {

/// Whether the creature is no farther than `reach` from the place.
inline bool within(const Context& self, Point place, float reach) {
  return length_squared(place - self.position()) <= reach * reach;
}

/// Whether the sighting was made in this very think, by sight or by hearing.
inline bool in_view(const Context& self, const Sighting& sighting) {
  return sighting.time == self.clock().now;
}

/// Whether a hunter stands where its target was, and has waited there as long as a memory lasts.
/// Giving up sooner would let the same memory start the hunt again.
inline bool trail_is_cold(const Context& self, const Sighting& target) {
  return self.age_seconds(target) > Target::memory_seconds && within(self, target.position, 1);
}

/// Done on arrival or within `reach`, and failed if the engine cannot get there.
inline Status travel(Context& self, Point to, float reach, Move how) {
  if (within(self, to, reach)) return Status::done;
  // A new destination wipes the engine's answer, so read it first.
  const MoveStatus answer = self.move_status();
  if (answer >= MoveStatus::stuck || !detail::in_world(to)) return Status::failed;
  if (answer == MoveStatus::arrived && self.destination() == to) return Status::done;
  self.move_to(to, how);
  return Status::running;
}

/// How far ahead to steer, so that a move outlasts the wait for the next think. The cap is for a
/// think that has been long delayed.
inline float horizon_seconds(const Context& self) {
  return detail::clamp(1.5F * self.elapsed_seconds(), 0.75F, 6.0F);
}

/// For an action whose goal can jump about: ask before moving to `to`. False if that would turn the
/// creature round too soon after the last time; then leave the present move to finish. The wait is
/// half a second, and doubles up to four while it keeps turning round.
WITS_DETAIL_INLINE bool may_turn_to(Context& self, Point to) {
  const bool moving = self.move_status() == MoveStatus::moving;
  const Vec3 course = moving ? self.destination() - self.position() : self.facing();
  // The path to another place behind a wall may begin in any direction.
  const bool turns = dot(ground(to - self.position()), ground(course)) < 0 ||
                     (moving && length_squared(to - self.destination()) > 16 && !self.can_walk(to));
  return !turns || detail::turn_about(self);
}

/// Closes on a place that may be moving, and then matches its pace. It is never done, and fails if
/// the engine cannot get there. If it is only crowded out of the last few steps, it stands by.
inline Status keep_up(Context& self, Point place, Vec3 velocity, float top_speed) {
  const bool at_rest = length_squared(velocity) < 0.01F;
  bool stands = at_rest && (within(self, place, 0.4F) || detail::is_pushed_off(self, place));
  if (!stands && within(self, place, 3)) {
    stands = self.move_status() == MoveStatus::stuck && self.can_walk(place);
    if (stands) detail::note_crowded_out(self);
    stands = stands || detail::is_crowded_out(self);
  }
  if (stands) {
    self.stop();
    return Status::running;
  }
  if (self.move_status() >= MoveStatus::stuck) return Status::failed;
  if (at_rest) {
    self.move_to(place, {.speed = top_speed, .pathfind = true});
    return Status::running;
  }
  const float seconds = horizon_seconds(self);
  const Point ahead = place + velocity * seconds;
  const Point to = self.can_walk(place, ahead) ? ahead : place;
  const float gap = distance(to, self.position());
  // One that lags may be held up by bodies, which only a path goes round.
  const bool pathfind = !within(self, place, 2) || !self.can_walk(to);
  self.move_to(to, {.speed = detail::lesser(top_speed, gap / seconds),
                    .arrive = to == place,
                    .pathfind = pathfind});
  return Status::running;
}

/// Sets off for a place that it can roam to within `radius` of `centre`, if a few tries find one.
/// Returns the seconds that the walk should take.
inline float stroll(Context& self, Point centre, float radius, float speed) {
  for (int tries = 0; tries < 4; ++tries) {
    const Vec3 direction = self.random().direction();
    const Point to = centre + direction * (radius * detail::root(self.random().uniform()));
    if (!can_roam(self, to)) continue;
    self.move_to(to, {.speed = speed});
    return distance(to, self.position()) / detail::greater(speed, 0.01F);
  }
  self.stop();
  return 0;
}

}  // namespace wits::action_kit
