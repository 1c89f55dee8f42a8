// Going up to a body, and passing it over for another when there is no way to it.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits::detail {

/// One who goes for a body does not shy from others of its kind.
inline bool lies_in_danger(const Context& self, const Sighting& goal) {
  return !self.notes().empty() &&
         action_kit::leads_into_danger(self, goal.position, self.kinds(goal.id));
}

inline bool is_better(const Context& self, const Sighting& other, const Sighting& goal) {
  return other.id != goal.id && !self.passes_over(other) && !lies_in_danger(self, other);
}

/// A straight walk to it would meet the wall that the creature has already balked at.
inline bool lies_behind_obstacle(const Context& self, Point goal) {
  return leads_into_obstacle(self, goal) && !self.can_walk(goal);
}

inline bool is_worth_trying(const Context& self, const Sighting& goal, bool pathfind) {
  if (self.passes_over(goal)) return false;
  if (!lies_in_danger(self, goal) && (pathfind || !lies_behind_obstacle(self, goal.position)))
    return true;
  for (const Sighting& other : self.perceive_all(self.kinds(goal.id))) {
    if (is_better(self, other, goal)) return true;
  }
  return false;
}

/// A straight walk to it has opened. If the note stayed, the next step could close that again.
WITS_DETAIL_NOINLINE inline void stop_passing_over(Context& self, const Sighting& goal) {
  for (const Context::Note& note : self.notes()) {
    if (goal.id && note.subject == goal.id && note.topic == passed_over_topic) self.note(note, 0);
  }
}

/// The way round a wall to one goal may lead nearer to another, and the way to that one back again.
/// So it keeps to a goal that it can walk straight to, and otherwise passes over the one it leaves.
WITS_DETAIL_NOINLINE inline bool keeps_old_goal(Context& self, const Sighting& goal) {
  if (self.source() == Source::order) return false;
  const Point old = self.destination();
  const bool is_open = self.can_walk(old);
  if (is_open && self.can_walk(goal.position)) return false;
  for (const Sighting& other : self.perceive_all(self.kinds(goal.id))) {
    if (other.position != old || other.id == goal.id) continue;
    self.pass_over(is_open ? goal : other, 15);
    return is_open;
  }
  return !action_kit::may_turn_to(self, goal.position);  // The old one is out of view.
}

}  // namespace wits::detail

namespace wits::action_kit {

/// For `can_start`. False if the goal is passed over, or `approach` would give it up at once with
/// none to take its place: it lies in danger or, without `pathfind`, behind a wall that it has met.
WITS_DETAIL_INLINE bool can_approach(const Context& self, const Sighting& goal,
                                     bool pathfind = true) {
  return self.notes().empty() || detail::is_worth_trying(self, goal, pathfind);
}

/// Stops, and passes the goal over, with any of its kinds that are behind the same wall. It is
/// `running` if the next think may bring another, and `failed` if there is none or the goal is an
/// order's target.
inline Status give_up(Context& self, const Sighting& goal) {
  const bool walled = self.move_status() == MoveStatus::no_path || !self.can_walk(goal.position);
  const float seconds = walled ? 30 : 8;  // A crowd clears sooner than a wall does.
  // Wedged against a wall, it would fare no better with any other that lies that way.
  const auto is_barred = [&](const Sighting& one) {
    return !self.can_walk(self.position() + normalized(one.position - self.position()) * 0.25F);
  };
  const bool wedged = self.move_status() == MoveStatus::stuck && is_barred(goal);
  if (wedged) balk(self);
  self.stop();
  bool has_another = false;
  for (const Sighting& other : self.perceive_all(self.kinds(goal.id))) {
    if (!detail::is_better(self, other, goal)) continue;
    if (walled && !self.can_walk(other.position) &&
        (self.can_walk(goal.position, other.position) || (wedged && is_barred(other))))
      self.pass_over(other, seconds);
    else
      has_another = true;
  }
  self.pass_over(goal, seconds);
  const bool ordered = self.source() == Source::order && self.target() != nullptr;
  return has_another && !ordered && !self.passes_over(goal) ? Status::running : Status::failed;
}

/// Moves to `to`, which is at or ahead of the goal, and is done when the engine says that it has
/// arrived. It gives up a goal that cannot be reached or lies in danger; an order is always
/// tried.
WITS_DETAIL_INLINE Status approach(Context& self, const Sighting& goal, Point to, Move how) {
  if (!self.notes().empty() && self.source() != Source::order) [[unlikely]] {
    if (self.passes_over(goal)) {
      // It is only a last resort, perceived while the one that it is going to is out of view.
      const bool has_other = self.move_status() == MoveStatus::moving && self.destination() != to;
      return has_other && goal.velocity == Vec3{} ? Status::running : Status::failed;
    }
    if (detail::lies_in_danger(self, goal) ||
        (!how.pathfind && detail::lies_behind_obstacle(self, goal.position)))
      return give_up(self, goal);
    detail::stop_passing_over(self, goal);
  }
  if (self.move_status() >= MoveStatus::stuck) [[unlikely]] {
    // The answer may be about the goal that it had before.
    const float drift = 0.5F + length(goal.velocity) * horizon_seconds(self);
    if (distance(self.destination(), to) <= drift) return give_up(self, goal);
  } else if (self.move_status() == MoveStatus::moving && self.destination() != to &&
             goal.velocity == Vec3{}) [[unlikely]] {
    if (detail::keeps_old_goal(self, goal)) return Status::running;
  }
  self.move_to(to, how);
  return self.move_status() == MoveStatus::arrived ? Status::done : Status::running;
}

/// Where a body will be in `seconds`, unless a wall is in its way or it is out of view.
inline Point ahead_of(const Context& self, const Sighting& body, float seconds) {
  const Point ahead = body.position + body.velocity * seconds;
  return in_view(self, body) && ahead != body.position && self.can_walk(body.position, ahead)
             ? ahead
             : body.position;
}

}  // namespace wits::action_kit
