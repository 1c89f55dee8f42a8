// What a creature has learnt to keep clear of: places it fled from, and things it walked into.
#pragma once

#include <wits/action/action.hpp>

namespace wits::detail {

/// The topics of the notes. Each is a disc round `place`, whose radius is `value`.
inline constexpr Name danger_topic = "wits.danger";
inline constexpr Name obstacle_topic = "wits.obstacle";

/// How near the line from `from` to `to` comes to `place`.
inline float closest_approach(Vec2 from, Vec2 to, Vec2 place) {
  const Vec2 line = to - from;
  const float along = dot(place - from, line) / greater(length_squared(line), 1e-6F);
  return distance(place, from + line * clamp(along, 0.0F, 1.0F));
}

/// From inside a disc, any way that leads no deeper is allowed.
inline bool leads_into(const Context& self, const Context::Note& disc, Point to) {
  const Vec2 here = ground(self.position());
  const float allowed = lesser(disc.value, distance(here, ground(disc.place)));
  return closest_approach(here, ground(to), ground(disc.place)) < allowed - 0.01F;
}

/// A danger passes when the threat dies or moves off.
inline bool is_danger(const Context& self, const Context::Note& note) {
  if (note.topic != danger_topic) return false;
  if (!note.subject) return true;
  const std::optional<Sighting> threat = self.locate(note.subject);
  return threat && distance(threat->position, note.place) <= note.value;
}

inline bool leads_into_obstacle(const Context& self, Point to) {
  for (const Context::Note& note : self.notes()) {
    if (note.topic == obstacle_topic && leads_into(self, note, to)) return true;
  }
  return false;
}

}  // namespace wits::detail

namespace wits::action_kit {

/// Has the creature keep `radius` from where a threat is, for `seconds` or until the threat leaves.
inline void note_danger(Context& self, const Sighting& threat, float radius, float seconds) {
  self.note({detail::danger_topic, threat.id, threat.position, radius, !threat.id}, seconds);
}

/// Whether the straight line to `to` enters a danger that the creature has noted. Threats of the
/// kinds `braved` do not count.
inline bool leads_into_danger(const Context& self, Point to, Kinds braved = {}) {
  for (const Context::Note& note : self.notes()) {
    if (detail::is_danger(self, note) && detail::leads_into(self, note, to) &&
        !(self.kinds(note.subject) & braved)) {
      return true;
    }
  }
  return false;
}

/// For an action that may go any way it likes: whether the line there is clear of walls, of danger
/// and of what it has lately balked at.
inline bool can_roam(const Context& self, Point to) {
  return self.can_walk(to) && (self.notes().empty() || !(detail::leads_into_obstacle(self, to) ||
                                                         leads_into_danger(self, to)));
}

/// If the engine says that the move cannot be made, stops, and from the next think `can_roam`
/// refuses that way for a while. So it learns of what `can_walk` does not know, such as bodies.
inline bool balk(Context& self) {
  if (self.move_status() < MoveStatus::stuck) return false;
  const Vec3 ahead = lifted(normalized(ground(self.destination() - self.position())));
  self.note({detail::obstacle_topic, {}, self.position() + ahead * 1.5F, 1.45F, true}, 60);
  self.stop();
  return true;
}

}  // namespace wits::action_kit
