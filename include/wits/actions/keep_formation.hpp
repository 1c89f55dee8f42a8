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
    return action_kit::keep_up(self, station->place, station->velocity, speed);
  }

  WITS_FIELDS(speed)
};

}  // namespace wits
