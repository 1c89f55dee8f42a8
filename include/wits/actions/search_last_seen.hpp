// SearchLastSeen: goes to where something was last seen or heard, and looks about.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Where SearchLastSeen searches. Fill it beside Target, or from a noise. It stays set: the search
/// knows when it is too old.
struct LastSeen : Key<Sighting> {
  static constexpr float memory_seconds = forever;  ///< It never fades.
};

/// Walks to the spot, then from place to place within `radius` of it. It is done `seconds` after it
/// began or had a newer sighting, and does not start on a sighting older than that.
struct SearchLastSeen {
  /// The spot to search.
  using Needs = wits::Needs<LastSeen>;

  float speed = 2;       ///< In metres a second.
  float radius = 4;      ///< Of the ground that it searches, in metres.
  float seconds = 15;    ///< How long a search lasts.
  bool pathfind = true;  ///< Go round obstacles on the way to the spot.

  /// How far the search has got.
  struct State {
    Point spot;                  ///< The centre of the search.
    bool visited = false;        ///< It has been to the spot, or as near as it can get.
    float seconds_searched = 0;  ///< Not counting interruptions.
    float seconds_to_walk = 0;   ///< Until it sets off for the next place.
    WITS_FIELDS(spot, visited, seconds_searched, seconds_to_walk)
  };

  /// True if the sighting is less than `seconds` old.
  bool can_start(const Context& self, const Sighting& seen) const {
    return self.age_seconds(seen) < seconds;
  }

  /// Clears any aim. A resumed order goes on with the time that it had left.
  static void enter(Context& self, State& state) {
    self.clear_aim();
    action_kit::count_down(self, state.seconds_searched);  // That time went on something else.
  }

  /// Goes to the spot, and then walks about it. It never fails.
  Status execute(Context& self, State& state, const Sighting& seen) const {
    constexpr float look_seconds = 1;
    action_kit::count_up(self, state.seconds_searched);
    if (self.in_link()) return Status::running;
    state.seconds_to_walk -= self.elapsed_seconds();
    if (state.seconds_searched >= seconds && !can_start(self, seen)) return Status::done;
    // It does not set off again for each small move of what it has come as near to as it can.
    if (!state.visited || distance(seen.position, state.spot) > 1) {
      state.visited = state.visited && is_in_sight(self, seen.position, step_away_metres);
      state.spot = seen.position;
    }
    if (!state.visited) {
      const Move how{.speed = speed, .pathfind = pathfind};
      state.visited = is_crowded_off(self, state.spot) ||
                      action_kit::travel(self, state.spot, 0.5F, how) != Status::running;
      if (state.visited) self.stop();
      state.seconds_to_walk = look_seconds;
    } else if (!action_kit::balk(self) && state.seconds_to_walk <= 0) {
      state.seconds_to_walk = action_kit::stroll(self, state.spot, radius, speed) + look_seconds;
    } else if (self.move_status() == MoveStatus::moving &&
               !action_kit::within(self, self.destination(),
                                   speed * detail::greater(state.seconds_to_walk, 0.0F))) {
      self.stop();  // Others are in the way, and here is as good a place to look from.
    }
    return Status::running;
  }

  WITS_FIELDS(speed, radius, seconds, pathfind)

 private:
  static constexpr float step_away_metres = 2.5F;

  static bool is_in_sight(const Context& self, Point spot, float metres) {
    return action_kit::within(self, spot, metres) && self.line_of_sight(spot);
  }

  /// It can search a spot that somebody stands on from a step away, and one that others of its kind
  /// have filled from behind them.
  bool is_crowded_off(const Context& self, Point spot) const {
    if (self.move_status() != MoveStatus::moving ||
        dot(self.velocity(), normalized(spot - self.position())) >= speed / 4)
      return false;
    const bool behind = detail::is_behind_comrade(self, spot, 2);
    return is_in_sight(self, spot, step_away_metres + (behind ? 3.0F : 0));
  }
};

}  // namespace wits
