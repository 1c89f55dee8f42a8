// SearchLastSeen: goes to where something was last seen or heard, and looks about.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Fill it beside Target, or from a noise. It stays set: the search knows when it is too old.
struct LastSeen : Key<Sighting> {
  static constexpr float memory_seconds = forever;
};

/// Walks to the spot, then from place to place within `radius` of it. It is done `seconds` after it
/// began or had a newer sighting, and does not start on a sighting older than that.
struct SearchLastSeen {
  using Needs = wits::Needs<LastSeen>;

  float speed = 2;
  float radius = 4;
  float seconds = 15;
  bool pathfind = true;

  struct State {
    Point spot;
    bool visited = false;
    float seconds_searched = 0;
    float seconds_to_walk = 0;
    WITS_FIELDS(spot, visited, seconds_searched, seconds_to_walk)
  };

  bool can_start(const Context& self, const Sighting& seen) const {
    return self.age_seconds(seen) < seconds;
  }

  static void enter(Context& self, State& state) {
    self.clear_aim();
    action_kit::count_down(self, state.seconds_searched);  // That time went on something else.
  }

  Status execute(Context& self, State& state, const Sighting& seen) const {
    constexpr float look_seconds = 1;
    action_kit::count_up(self, state.seconds_searched);
    state.seconds_to_walk -= self.elapsed_seconds();
    if (state.seconds_searched >= seconds && !can_start(self, seen)) return Status::done;
    // It does not set off again for each small move of what it has come as near to as it can.
    if (!state.visited || distance(seen.position, state.spot) > 1)
      state = {seen.position, false, state.seconds_searched};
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
  /// It can search a spot that somebody stands on from a step away.
  bool is_crowded_off(const Context& self, Point spot) const {
    return self.move_status() == MoveStatus::moving && action_kit::within(self, spot, 2.5F) &&
           dot(self.velocity(), normalized(spot - self.position())) < speed / 4 &&
           self.line_of_sight(spot);
  }
};

}  // namespace wits
