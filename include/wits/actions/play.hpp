// Play: romps round the remembered friend.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Runs up to the friend and circles it at `radius`, doubling back at random and at walls.
struct Play {
  using Needs = wits::Needs<Friend>;

  float radius = 2;
  float speed = 3;
  float turn_seconds = 2;  ///< Between changes of direction, on average.

  struct State {
    float seconds_to_turn = 0;
    bool leftwards = false;
    WITS_FIELDS(seconds_to_turn, leftwards)
  };

  static void enter(Context& self, State& state) {
    self.clear_aim();
    state.leftwards = self.random().chance(0.5F);
  }

  Status execute(Context& self, State& state, const Sighting& mate) const {
    state.seconds_to_turn -= self.elapsed_seconds();
    if (state.seconds_to_turn <= 0) {
      state.leftwards = !state.leftwards;
      state.seconds_to_turn = turn_seconds * self.random().uniform(0.5F, 1.5F);
    }
    Vec3 out = lifted(normalized(ground(self.position() - mate.position)));
    if (out == Vec3{}) out = self.random().direction();
    const auto ahead = [&] {
      return mate.position + rotated(out, state.leftwards ? 60.0F : -60.0F) * radius;
    };
    if (!self.can_walk(ahead())) state.leftwards = !state.leftwards;
    self.move_to(ahead(), {.speed = speed, .arrive = false});
    return Status::running;
  }

  WITS_FIELDS(radius, speed, turn_seconds)
};

}  // namespace wits
