// FleePredator: runs from the predator, and from any others like it.
#pragma once

#include <cstdint>
#include <wits/actions/detail/escape.hpp>

namespace wits {

/// Is done at `safe_distance`, and starts only well inside that. It also runs from all that it
/// perceives of the predator's kinds, and keeps to a way once it has chosen it. Cornered, it breaks
/// out if there is room to pass, and otherwise stands. Where a threat lingers it notes a danger,
/// which the other bundled actions keep out of.
struct FleePredator {
  using Needs = wits::Needs<Predator>;

  float speed = 4;
  float safe_distance = 15;

  struct State {
    std::int8_t side = 0;  ///< 0 while it runs straight away; 1 for left of that, -1 for right.
    std::uint16_t ticks_to_look = 0;
    Kinds feared{};
    WITS_FIELDS(side, ticks_to_look, feared)
  };

  bool can_start(const Context& self, const Sighting& predator) const {
    return length_squared(self.position() - predator.position) <
           0.64F * safe_distance * safe_distance;
  }

  Status execute(Context& self, State& state, const Sighting& predator) const {
    const Vec3 offset = self.position() - predator.position;
    if (length_squared(offset) >= safe_distance * safe_distance) {
      beware(self, predator);
      return Status::done;
    }
    Vec2 away = normalized(ground(offset));
    if (away == Vec2{}) away = ground(self.random().direction());
    const Tick elapsed = self.clock().ticks(self.elapsed_seconds());
    const bool due = state.ticks_to_look <= elapsed;
    const bool fresh = state.ticks_to_look == 0;
    state.ticks_to_look =
        static_cast<std::uint16_t>(due ? detail::clamp<Tick>(self.clock().ticks(1), 1, 0xFFFF)
                                       : state.ticks_to_look - elapsed);
    if (due && !fresh) beware(self, predator);
    // A threat that lies ahead becomes the predator in good time, unless this one is close.
    const bool looks = fresh || (due && (state.side != 0 || length_squared(offset) < 25));
    const bool goes_on =
        !looks && (state.side == 0 ? same_threat(self, away) && run_straight(self, away)
                                   : keeps_to_its_way(self, predator));
    if (!goes_on) look_round(self, state, predator, away, due && !fresh);
    return Status::running;
  }

  WITS_FIELDS(speed, safe_distance)

 private:
  /// Far enough to last until the next think, however slowly it thinks.
  float stride(const Context& self) const {
    return detail::clamp(1.5F * speed * self.elapsed_seconds(), 3.0F, 30.0F);
  }

  static bool same_threat(const Context& self, Vec2 away) {
    const Vec2 course = ground(self.destination() - self.position());
    const float along = dot(course, away);
    return self.move_status() == MoveStatus::moving && along > 0 &&
           2 * along * along > length_squared(course);
  }

  bool run_straight(Context& self, Vec2 away) const {
    const Point to = self.position() + lifted(away * stride(self));
    if (!self.can_walk(to) || detail::leads_into_obstacle(self, to)) return false;
    self.move_to(to, {.speed = speed, .arrive = false});
    return true;
  }

  WITS_DETAIL_NOINLINE bool keeps_to_its_way(Context& self, const Sighting& predator) const {
    if (self.move_status() == MoveStatus::idle) return length_squared(predator.velocity) < 1;
    detail::Escape escape(self);
    escape.add(predator.position);
    if (self.move_status() != MoveStatus::moving || !escape.dares(self.destination())) return false;
    run(self, self.destination());
    return true;
  }

  /// It slows for the end of a run, which may be at a wall.
  void run(Context& self, Point to) const { self.move_to(to, {.speed = speed}); }

  /// Only a threat that lingers makes a place dangerous.
  WITS_DETAIL_NOINLINE void beware(Context& self, const Sighting& threat) const {
    const Sighting now = self.locate(threat.id).value_or(threat);
    if (length_squared(now.velocity) < 2.5F * 2.5F)
      action_kit::note_danger(self, threat, 0.85F * safe_distance, 20);
  }

  detail::Escape threats(Context& self, State& state, const Sighting& predator, bool noting) const {
    detail::Escape escape(self);
    escape.add(predator.position);
    // A kind that it shares with the predator does not tell friend from foe.
    state.feared.bits |= self.kinds(predator.id).bits & ~self.kinds(self.id()).bits;
    for (const Sighting& other : self.perceive_all(state.feared)) {
      if (other.id == predator.id || other.distance >= safe_distance) continue;
      escape.add(other.position);
      if (noting) beware(self, other);
    }
    for (const Context::Note& note : self.notes()) {
      if (note.subject != predator.id && detail::is_danger(self, note) &&
          distance(*note.place, self.position()) < safe_distance) {
        escape.add(*note.place);
      }
    }
    return escape;
  }

  WITS_DETAIL_NOINLINE void look_round(Context& self, State& state, const Sighting& predator,
                                       Vec2 away, bool noting) const {
    if (action_kit::balk(self)) {
      state.ticks_to_look = 0;
      return;
    }
    detail::Escape escape = threats(self, state, predator, noting);
    if (state.side == 0 && escape.threats() == 1 && run_straight(self, away)) return;

    std::optional<Point> present;
    if (state.side != 0 && self.move_status() == MoveStatus::moving &&
        distance(self.destination(), self.position()) > stride(self) / 2) {
      present = self.destination();
    }
    const float farthest = detail::greater(12.0F, stride(self));
    const std::optional<Point> to = escape.best(away, farthest, present);
    state.side = to && cross(away, ground(*to - self.position())) < 0 ? -1 : 1;
    if (!to) return self.stop();
    const bool in_the_open = *to == self.position() + lifted(away * farthest);
    if (in_the_open && escape.threats() == 1) state.side = 0;
    run(self, *to);
  }
};

}  // namespace wits
