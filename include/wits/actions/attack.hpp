// Attack: closes to range, aims and fires.
#pragma once

#include <optional>
#include <wits/actions/approach.hpp>

namespace wits {

/// Sends Aim and Fire, the second at most once a think, and only at a target that is in view, in
/// range and in the clear. It keeps pace with one that moves off, and fails when it cannot get a
/// shot or is at peace with the target. The cooldown is the creature's: no Attack of its fires
/// until the last shot's has passed.
struct Attack {
  /// Whom it fires at.
  using Needs = wits::Needs<Target>;

  /// The topic of a note that lasts until the creature may fire again.
  static constexpr Name next_shot = "wits.next_shot";

  float range = 10;            ///< The farthest that it fires, in metres.
  float speed = 3;             ///< With zero it stands, and starts only when it has a shot.
  float aim_seconds = 0.3F;    ///< From getting a shot to taking it, for each new target.
  float cooldown_seconds = 1;  ///< From one shot to the next.
  float hold_seconds = 0.2F;   ///< Nothing pre-empts it for this long after a shot.
  bool pathfind = false;       ///< Go round obstacles to get in range.

  /// Its aim, and the time to its next shot.
  struct State {
    float seconds_to_shot = 0;  ///< Until it may fire.
    bool aiming = false;        ///< It has sent Aim at `target`.
    bool turning = false;       ///< To a target that it has been told of and cannot yet see.
    bool switched = false;      ///< It has changed targets since its last shot.
    EntityId target{};          ///< While it is aiming.
    WITS_FIELDS(seconds_to_shot, aiming, turning, switched, target)
  };

  /// True if it is not at peace, and has a shot or can walk to get one.
  bool can_start(const Context& self, const Sighting& target) const {
    if (self.at_peace_with(target.id)) return false;
    return has_shot(self, target) || (speed > 0 && !action_kit::trail_is_cold(self, target) &&
                                      action_kit::can_approach(self, target, pathfind));
  }

  /// Takes up the cooldown and the aim that the creature's last Attack left.
  static void enter(Context& self, State& state) {
    state = {};
    for (const Context::Note& note : self.notes()) {
      if (note.topic == next_shot) {
        const auto ticks = static_cast<float>(note.until - self.clock().now);
        state.seconds_to_shot = ticks * self.clock().tick_seconds;
      } else if (note.topic == aiming_at) {
        // The last Attack exited in this very think, as when an order is repeated.
        raise(self, state, note.subject);
      }
    }
    state.seconds_to_shot += self.elapsed_seconds();  // For `execute` to take off again.
  }

  /// Fires if it can, and otherwise closes in. It is never done.
  Status execute(Context& self, State& state, const Sighting& chosen) const {
    if (self.at_peace_with(chosen.id)) return Status::failed;
    float& wait = state.seconds_to_shot;
    action_kit::count_down(self, wait);
    const Sighting target = stick_or_switch(self, state, chosen);
    if (!has_shot(self, target)) return seek_shot(self, state, target);
    if (!state.aiming) {
      raise(self, state, target.id);
      wait = detail::greater(wait, aim_seconds);
      self.note({next_shot}, wait);
    }
    keep_in_range(self, target);
    self.aim(target.position);
    if (action_kit::run_out(self, wait)) {
      self.fire(target);
      state.switched = false;
      // Counted from when the shot was due, so that slow thinking does not slow the fire.
      wait = detail::greater(wait + cooldown_seconds, 0.0F);
      self.note({next_shot}, wait);
      // A hold that ran into the next shot would never end.
      self.hold(detail::lesser(hold_seconds, wait));
    }
    return Status::running;
  }

  /// Clears its aim.
  static void exit(Context& self, State& state, ExitReason /*reason*/) { lower(self, state); }

  WITS_FIELDS(range, speed, aim_seconds, cooldown_seconds, hold_seconds, pathfind)

 private:
  static constexpr Name aiming_at = "wits.aiming_at";

  bool has_shot(const Context& self, const Sighting& target) const {
    return action_kit::in_view(self, target) && action_kit::within(self, target.position, range) &&
           self.line_of_sight(target.position);
  }

  static void raise(Context& self, State& state, EntityId target) {
    state.aiming = true;
    state.target = target;
    self.note({aiming_at, target}, forever);
  }

  static void lower(Context& self, State& state) {
    if (state.aiming || state.turning) self.clear_aim();
    if (state.aiming) self.note({aiming_at, state.target}, 0);
    state.aiming = state.turning = false;
  }

  /// A new target is aimed at afresh, but only once for each shot: two enemies who took turns at
  /// being the nearest would otherwise never be shot at.
  Sighting stick_or_switch(Context& self, State& state, const Sighting& chosen) const {
    if (!state.aiming || !state.target || state.target == chosen.id) return chosen;
    if (state.switched && self.source() != Source::order) {
      const std::optional<Sighting> old = self.perceive(state.target);
      if (old && !self.at_peace_with(old->id) && has_shot(self, *old)) return *old;
    }
    lower(self, state);
    state.switched = true;
    return chosen;
  }

  /// Stands, unless the target is about to walk out of range.
  void keep_in_range(Context& self, const Sighting& target) const {
    const float seconds = action_kit::horizon_seconds(self);
    const Vec3 line = target.position + target.velocity * seconds - self.position();
    const float excess = length(line) - (range - detail::lesser(0.3F * range, 1.0F));
    const bool leaving = length_squared(target.velocity) > 0.04F && excess > 0 &&
                         length(line) > distance(target.position, self.position());
    const Point to = self.position() + normalized(line) * excess;
    if (speed > 0 && leaving && !action_kit::balk(self) && !detail::leads_into_obstacle(self, to) &&
        self.can_walk(to)) {
      self.move_to(to, {.speed = detail::lesser(speed, excess / seconds), .arrive = false});
    } else {
      self.stop();
    }
  }

  Status seek_shot(Context& self, State& state, const Sighting& target) const {
    state.seconds_to_shot = detail::greater(state.seconds_to_shot, 0.0F);
    const bool in_view = action_kit::in_view(self, target);
    const bool in_line =
        action_kit::within(self, target.position, range + 1) && self.line_of_sight(target.position);
    // It keeps its aim on one who is a step out of range.
    in_view&& in_line&& state.aiming ? self.aim(target.position) : lower(self, state);
    if (speed <= 0) {
      // One that is jostled at the edge of cover loses sight of its target on every other think.
      constexpr float glimpse_seconds = 0.75F;
      if (in_view) return Status::failed;
      if (self.source() != Source::order && self.age_seconds(target) < glimpse_seconds)
        return Status::running;
      return in_line ? turn_to(self, state, target) : Status::failed;
    }
    if (action_kit::trail_is_cold(self, target)) return Status::failed;

    const Vec3 line = target.position - self.position();
    const float lead =
        dot(target.velocity, line) < 0
            ? 0
            : detail::greater(detail::lesser(length(line) / speed, 1.0F), self.elapsed_seconds());
    const Status walk = action_kit::approach(self, target, action_kit::ahead_of(self, target, lead),
                                             {.speed = speed, .pathfind = pathfind});
    if (walk != Status::done) return walk;
    return in_view ? action_kit::give_up(self, target) : Status::running;
  }

  /// One that cannot walk may have been told of a target behind its back.
  static Status turn_to(Context& self, State& state, const Sighting& target) {
    if (self.source() != Source::order || self.action_seconds() > 2) return Status::failed;
    self.aim(target.position);
    state.turning = true;
    return Status::running;
  }
};

}  // namespace wits

namespace wits::detail {

/// Runs an Attack on the spot, holding its aim while it has no shot. False at peace with the
/// target.
inline bool stand_and_fire(Context& self, Attack attack, Attack::State& state,
                           const Sighting& target) {
  if (self.at_peace_with(target.id)) return false;
  attack.speed = 0;
  if (attack.execute(self, state, target) == Status::failed) self.aim(target.position);
  return true;
}

}  // namespace wits::detail
