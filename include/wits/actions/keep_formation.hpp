// KeepFormation: holds the creature's place in its parent's formation.
#pragma once

#include <optional>
#include <wits/actions/travel.hpp>

namespace wits {

/// Goes to its Station and moves with it, finding a path round what is in the way. It fails if it
/// has no station, or cannot get there.
struct KeepFormation {
  float speed = 4;  ///< The most that it uses to catch up.

  /// True if its parent has given it a station.
  static bool can_start(const Context& self) { return self.station().has_value(); }

  /// Clears any aim, so that it faces the way it walks.
  static void enter(Context& self) { self.clear_aim(); }

  /// Keeps up with its station. It is never done.
  Status execute(Context& self) const {
    const std::optional<Station> station = self.station();
    if (!station) return Status::failed;
    const Point ahead = station->place + station->velocity * action_kit::horizon_seconds(self);
    if (is_overtaking(self, ahead, station->velocity)) {
      wait_in_line(self, ahead, station->velocity);
      return Status::running;
    }
    if (!action_kit::within(self, ahead, 0.4F) && !action_kit::may_turn_to(self, ahead))
      return Status::running;
    return action_kit::keep_up(self, station->place, station->velocity, speed);
  }

  WITS_FIELDS(speed)

 private:
  /// Whether the place is behind him and will soon draw level. When a formation closes up, those
  /// who fall back in the file wait for their places: the ground may open again before they come.
  static bool is_overtaking(const Context& self, Point place, Vec3 velocity) {
    const Vec3 lead = self.position() - place;
    const float ahead = dot(lead, normalized(velocity));
    return ahead > 0.35F * length(lead) && ahead < 12 * length(velocity);
  }

  /// As his place nears he takes a step or two aside to meet it, before his neighbour needs the
  /// room.
  void wait_in_line(Context& self, Point place, Vec3 velocity) const {
    const Vec3 way = normalized(velocity);
    const Point abreast = place + way * dot(self.position() - place, way);
    if (action_kit::within(self, abreast, 1) || !action_kit::within(self, abreast, 3) ||
        distance(place, abreast) > 2 * length(velocity) ||
        self.move_status() >= MoveStatus::stuck || !self.can_walk(abreast))
      return self.stop();
    if (action_kit::may_turn_to(self, abreast))
      self.move_to(abreast, {.speed = detail::lesser(speed, length(velocity))});
  }
};

}  // namespace wits
