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
    Tick began = 0;
    Tick seen = 0;
    Tick next_walk = 0;  ///< Zero until it has been to the spot.
    WITS_FIELDS(began, seen, next_walk)
  };

  bool can_start(const Context& self, const Sighting& spot) const {
    return self.age_seconds(spot) < seconds;
  }

  static void enter(Context& self, State& state) {
    self.clear_aim();
    if (!self.resuming()) state.began = self.clock().now;
  }

  Status execute(Context& self, State& state, const Sighting& spot) const {
    constexpr float look_seconds = 1;
    const Clock& clock = self.clock();
    if (clock.seconds_since(detail::greater(state.began, spot.time)) >= seconds)
      return Status::done;
    if (spot.time != state.seen) state = {state.began, spot.time, 0};
    if (state.next_walk == 0) {
      if (detail::travel(self, spot.position, 0.5F, {.speed = speed, .pathfind = pathfind}) !=
          Status::running) {
        state.next_walk = clock.now + 1 + clock.ticks(look_seconds);
      }
    } else if (clock.now >= state.next_walk) {
      const float walk = detail::stroll(self, spot.position, radius, speed);
      state.next_walk = clock.now + clock.ticks(walk + look_seconds);
    }
    return Status::running;
  }

  WITS_FIELDS(speed, radius, seconds, pathfind)
};

}  // namespace wits
