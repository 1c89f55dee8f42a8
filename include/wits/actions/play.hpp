// Play: romps round the remembered friend.
#pragma once

#include <wits/actions/approach.hpp>

namespace wits {

/// Runs up to the friend and circles it at `radius`, doubling back at random and at walls.
/// It fails if it cannot get there and perceives no other friend.
struct Play {
  /// Whom it plays with.
  using Needs = wits::Needs<Friend>;

  float radius = 2;        ///< Of its circle, in metres.
  float speed = 3;         ///< In metres a second.
  float turn_seconds = 2;  ///< Between changes of direction, on average.

  /// Which way it is circling.
  struct State {
    float seconds_to_turn = 0;    ///< Until it doubles back.
    bool leftwards = false;       ///< Anticlockwise, as seen from above.
    float seconds_on_course = 0;  ///< Left for it to finish a run, before it doubles back.
    WITS_FIELDS(seconds_to_turn, leftwards, seconds_on_course)
  };

  /// True if the friend is near, or worth running to.
  bool can_start(const Context& self, const Sighting& mate) const {
    return is_near(self, mate) || action_kit::can_approach(self, mate);
  }

  /// Clears any aim, and picks a direction at random.
  static void enter(Context& self, State& state) {
    self.clear_aim();
    state.leftwards = self.random().chance(0.5F);
  }

  /// Runs for one think. It is never done.
  Status execute(Context& self, State& state, const Sighting& mate) const {
    action_kit::count_down(self, state.seconds_to_turn);
    state.seconds_on_course -= self.elapsed_seconds();
    if (state.seconds_to_turn <= 0) {
      state.leftwards = !state.leftwards;
      state.seconds_to_turn = turn_seconds * self.random().uniform(0.5F, 1.5F);
    }
    Vec3 out = lifted(normalized(ground(self.position() - mate.position)));
    if (out == Vec3{}) out = self.random().direction();
    // On the circle its friend is abeam. If that is out of its view, it cuts in for a look.
    const float metres = self.age_seconds(mate) > 0.75F ? radius / 4 : radius;
    const auto ahead = [&](bool leftwards) {
      return mate.position + rotated(out, leftwards ? 60.0F : -60.0F) * metres;
    };
    if (!is_near(self, mate)) {
      // Each turn may bring another friend into view.
      if (self.move_status() == MoveStatus::moving && doubles_back(self, state, mate.position)) {
        finish_run(self, state);
        return Status::running;
      }
      if (!action_kit::may_turn_to(self, mate.position)) return Status::running;
      const Move how{.speed = speed, .pathfind = !self.can_walk(mate.position)};
      const Status dash = action_kit::approach(self, mate, mate.position, how);
      state.seconds_on_course = 0;
      return dash == Status::failed ? dash : Status::running;
    }
    if (action_kit::balk(self)) return Status::running;
    for (const bool leftwards : {state.leftwards, !state.leftwards}) {
      if (!action_kit::can_roam(self, ahead(leftwards))) continue;
      state.leftwards = leftwards;
      run(self, state, ahead(leftwards));
      return Status::running;
    }
    finish_run(self, state);
    return Status::running;
  }

  WITS_FIELDS(radius, speed, turn_seconds)

 private:
  /// Among walls and other players its way can change on every think, so it sees a run to its end
  /// before it doubles back.
  static bool doubles_back(const Context& self, const State& state, Point to) {
    const Vec3 course = self.move_status() == MoveStatus::moving
                            ? self.destination() - self.position()
                            : self.facing();
    return dot(to - self.position(), course) < 0 && state.seconds_on_course > 0;
  }

  void run(Context& self, State& state, Point to) const {
    if (doubles_back(self, state, to)) return finish_run(self, state);
    const float seconds = distance(to, self.position()) / detail::greater(speed, 0.01F);
    state.seconds_on_course = 0.5F + seconds;
    // One that thinks slowly would run on, far out of its circle.
    self.move_to(to, {.speed = speed, .arrive = seconds < self.elapsed_seconds() - 0.2F});
  }

  void finish_run(Context& self, const State& state) const {
    if (self.move_status() != MoveStatus::moving || state.seconds_on_course <= 0)
      return self.stop();
    self.move_to(self.destination(), {.speed = speed});
  }

  bool is_near(const Context& self, const Sighting& mate) const {
    return action_kit::within(self, mate.position, 2 * radius);
  }
};

}  // namespace wits
