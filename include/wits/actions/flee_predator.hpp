// FleePredator: runs from the predator, and from any others like it.
#pragma once

#include <cstdint>
#include <wits/actions/detail/escape.hpp>
#include <wits/actions/travel.hpp>

namespace wits {

/// Is done at `safe_distance`, or up to half as far again from a predator that was coming its way,
/// and starts only well inside that. It also runs from all that it perceives of the predator's
/// kinds, and keeps to a way once it has chosen it. Cornered, it breaks out if there is room to
/// pass, and otherwise stands. Where a threat lingers it notes a danger, which the other bundled
/// actions keep out of.
struct FleePredator {
  /// What it runs from.
  using Needs = wits::Needs<Predator>;

  float speed = 4;           ///< In metres a second.
  float safe_distance = 15;  ///< In metres.

  /// The way that it has chosen, and what is behind it.
  struct State {
    std::int8_t side = 0;  ///< 0 while it runs straight away; 1 for left of that, -1 for right.
    /// From the creature to the predator, in quarter metres. When another takes its place, this one
    /// is taken to be still at its heels for `seconds_followed`.
    std::int8_t threat_x = 0;
    std::int8_t threat_y = 0;           ///< Goes with `threat_x`.
    std::uint8_t seconds_followed = 0;  ///< Left until it forgets the predator behind it.
    Kinds feared{};                     ///< The kinds that it has fled in this run.
    WITS_FIELDS(side, threat_x, threat_y, seconds_followed, feared)
  };

  /// True within 80% of `safe_distance`.
  bool can_start(const Context& self, const Sighting& predator) const {
    return length_squared(self.position() - predator.position) <
           0.64F * safe_distance * safe_distance;
  }

  /// Runs until it is safe. It never fails.
  Status execute(Context& self, State& state, const Sighting& predator) const {
    const Vec3 offset = self.position() - predator.position;
    const float seconds = self.action_seconds();
    const bool new_second =
        static_cast<int>(seconds) > static_cast<int>(seconds - self.elapsed_seconds()) &&
        seconds != 0;
    const bool another = track(self, state, predator, new_second);
    if (length_squared(offset) >= safe_distance * safe_distance && state.seconds_followed == 0 &&
        will_stay_safe(self, predator)) {
      beware(self, predator);
      return Status::done;
    }
    if (new_second || another) beware(self, predator);
    // A threat that lies ahead becomes the predator in good time, unless this one is close.
    const bool looks = another || (new_second && (state.side != 0 || length_squared(offset) < 25));
    const bool goes_on = !looks && (state.side == 0 ? keeps_straight(self, ground(offset))
                                                    : keeps_to_its_way(self, predator));
    if (!goes_on) look_round(self, state, predator, new_second);
    return Status::running;
  }

  WITS_FIELDS(speed, safe_distance)

 private:
  static Vec2 last_threat(const State& state) {
    return Vec2{static_cast<float>(state.threat_x), static_cast<float>(state.threat_y)} / 4;
  }

  /// A creature that turns its back on one wolf may see a second, and its key then holds only that.
  /// True when this has just happened.
  bool track(const Context& self, State& state, const Sighting& predator, bool new_second) const {
    const Vec2 now = ground(predator.position - self.position());
    const Vec2 was = last_threat(state);
    const float drift = 2 + 2.5F * speed * self.elapsed_seconds();
    if (length_squared(now - was) > drift * drift && was != Vec2{}) [[unlikely]] {
      if (state.seconds_followed != 0) {
        if (!new_second || --state.seconds_followed != 0) return false;
      } else if (length_squared(now) < length_squared(was) ||
                 self.closest(state.feared, length(was) + 2)) {
        state.seconds_followed = 3;
        return true;
      }
    }
    state.seconds_followed = 0;
    state.threat_x = static_cast<std::int8_t>(detail::clamp(4 * now.x, -127.0F, 127.0F));
    state.threat_y = static_cast<std::int8_t>(detail::clamp(4 * now.y, -127.0F, 127.0F));
    return false;
  }

  /// One that stopped at the line, with its back to a wolf that walks after it, would have to bolt
  /// again a moment later.
  WITS_DETAIL_NOINLINE bool will_stay_safe(const Context& self, const Sighting& predator) const {
    constexpr float respite_seconds = 2;
    const Vec3 offset = self.position() - predator.position;
    const float closing = dot(predator.velocity, normalized(offset));
    const float gained = closing * (self.age_seconds(predator) + respite_seconds);
    return length(offset) >= safe_distance + detail::lesser(gained, safe_distance / 2);
  }

  /// Far enough to last until the next think, however slowly it thinks.
  float stride(const Context& self) const {
    return detail::clamp(1.5F * speed * self.elapsed_seconds(), 3.0F, 30.0F);
  }

  /// It sends a new move only when the last has grown short or points askew.
  WITS_DETAIL_INLINE bool keeps_straight(Context& self, Vec2 offset) const {
    if (self.move_status() != MoveStatus::moving) return false;
    const Vec2 course = ground(self.destination() - self.position());
    const float along = dot(course, normalized(offset));
    if (along < detail::greater(1.5F, 1.5F * speed * self.elapsed_seconds()) ||
        along * along < 0.99F * length_squared(course)) {
      return offset != Vec2{} && run_straight(self, normalized(offset));
    }
    self.move_to(self.destination(), {.speed = speed, .arrive = false});
    return true;
  }

  WITS_DETAIL_NOINLINE bool run_straight(Context& self, Vec2 away) const {
    const Point to = self.position() + lifted(away * stride(self));
    if (!self.can_walk(to) || detail::leads_into_obstacle(self, to)) return false;
    self.move_to(to, {.speed = speed, .arrive = false});
    return true;
  }

  WITS_DETAIL_INLINE bool keeps_to_its_way(Context& self, const Sighting& predator) const {
    if (self.move_status() == MoveStatus::idle) return length_squared(predator.velocity) < 1;
    if (self.move_status() != MoveStatus::moving) return false;
    if (dot(self.destination() - self.position(), predator.position - self.position()) > 0) {
      detail::Escape escape(self);
      escape.add(predator.position);
      if (!escape.dares(self.destination())) return false;
    }
    self.move_to(self.destination(), {.speed = speed});
    return true;
  }

  /// Only a threat that lingers makes a place dangerous.
  WITS_DETAIL_NOINLINE void beware(Context& self, const Sighting& threat) const {
    constexpr float running = 2.5F;
    if (length_squared(threat.velocity) > running * running) return;
    const Sighting now = self.locate(threat.id).value_or(threat);
    if (length_squared(now.velocity) <= running * running)
      action_kit::note_danger(self, threat, 0.85F * safe_distance, 20);
  }

  detail::Escape threats(Context& self, State& state, const Sighting& predator, bool noting) const {
    detail::Escape escape(self);
    escape.add(predator.position);
    if (state.seconds_followed != 0) escape.add(self.position() + lifted(last_threat(state)));
    // A kind that it shares with the predator does not tell friend from foe.
    state.feared.bits |= self.kinds(predator.id).bits & ~self.kinds(self.id()).bits;
    for (const Sighting& other : self.perceive_all(state.feared)) {
      if (other.id == predator.id || other.distance >= safe_distance) continue;
      escape.add(other.position);
      if (noting) beware(self, other);
    }
    for (const Context::Note& note : self.notes()) {
      if (note.subject != predator.id && detail::is_danger(self, note) &&
          distance(note.place, self.position()) < 2 * safe_distance) {
        escape.add(note.place);
      }
    }
    return escape;
  }

  WITS_DETAIL_NOINLINE void look_round(Context& self, State& state, const Sighting& predator,
                                       bool noting) const {
    if (action_kit::balk(self)) {
      state.side = 0;
      return;
    }
    Vec2 away = normalized(ground(self.position() - predator.position));
    if (away == Vec2{}) away = ground(self.random().direction());
    detail::Escape escape = threats(self, state, predator, noting);
    if (state.side == 0 && escape.threats() == 1 && run_straight(self, away)) return;

    if (state.side != 0 && self.move_status() == MoveStatus::moving &&
        distance(self.destination(), self.position()) > stride(self) / 2 &&
        escape.keeps_to(self.destination())) {
      return self.move_to(self.destination(), {.speed = speed});
    }
    const float farthest = detail::greater(12.0F, stride(self));
    Point to = escape.best(away, farthest);
    // A faster threat that keeps heading it off would have it run to and fro.
    if (length_squared(predator.velocity) > speed * speed &&
        self.move_status() == MoveStatus::moving && to != self.position() &&
        !action_kit::may_turn_to(self, to)) {
      detail::Escape onward = threats(self, state, predator, false);
      onward.hold_course(ground(self.destination() - self.position()));
      if (const Point other = onward.best(away, farthest); other != self.position()) to = other;
    }
    state.side = cross(away, ground(to - self.position())) < 0 ? -1 : 1;
    // The last steps into a corner are not worth pushing for.
    const bool cowers = to == self.position() || (distance(to, self.position()) < 2 &&
                                                  detail::is_behind_comrade(self, to, 1.8F));
    if (cowers) return self.stop();
    const bool in_the_open = to == self.position() + lifted(away * farthest);
    if (in_the_open && escape.threats() == 1) state.side = 0;
    self.move_to(to, {.speed = speed});  // It slows for the end, which may be at a wall.
  }
};

}  // namespace wits
