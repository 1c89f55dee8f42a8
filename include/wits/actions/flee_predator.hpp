// FleePredator: runs from where the predator was last seen.
#pragma once

#include <wits/action/action.hpp>

namespace wits {

/// Is done at `safe_distance`, and starts only well inside that. Where a wall is in the way it runs
/// along it, keeping to the side that it first chose.
struct FleePredator {
  using Needs = wits::Needs<Predator>;

  float speed = 4;
  float safe_distance = 15;

  struct State {
    std::int8_t side = 0;  ///< 1 while it is turning left round a wall, -1 for right.
    WITS_FIELDS(side)
  };

  bool can_start(const Context& self, const Sighting& predator) const {
    return length_squared(self.position() - predator.position) <
           0.64F * safe_distance * safe_distance;
  }

  Status execute(Context& self, State& state, const Sighting& predator) const {
    const Vec3 offset = self.position() - predator.position;
    if (length_squared(offset) >= safe_distance * safe_distance) return Status::done;
    Vec3 away = lifted(normalized(ground(offset)));
    if (away == Vec3{}) away = self.random().direction();
    // Far enough to last until the next think, however slowly it thinks.
    const float stride = detail::clamp(1.5F * speed * self.elapsed_seconds(), 3.0F, 30.0F);
    Point to = self.position() + away * stride;
    if (self.move_status() != MoveStatus::stuck && self.line_of_sight(to))
      state.side = 0;
    else
      to = way_round(self, state, away, stride);
    self.move_to(to, {.speed = speed, .arrive = false});
    return Status::running;
  }

  WITS_FIELDS(speed, safe_distance)

 private:
  /// Tries ever wider turns, first with a full stride and then with a short one. A body that is
  /// stuck on what it cannot see changes sides.
  static Point way_round(Context& self, State& state, Vec3 away, float stride) {
    const bool stuck = self.move_status() == MoveStatus::stuck;
    const float drift = cross(ground(away), ground(self.facing()));
    const bool committed = state.side != 0;
    const float side = (committed ? state.side > 0 : drift >= 0) != stuck ? 1.0F : -1.0F;
    for (const float reach : {stride, 1.0F}) {
      for (int turn = stuck ? 4 : 0; turn < 10; ++turn) {
        // Once on a side, it tries four turns of that side before any of the other.
        constexpr float fresh[] = {30, -30, 60, -60, 90, -90, 120, -120, 150, -150};
        constexpr float onward[] = {30, 60, 90, 120, -30, -60, -90, -120, 150, -150};
        const float degrees = side * (committed && !stuck ? onward : fresh)[turn];
        const Point to = self.position() + rotated(away, degrees) * reach;
        if (!self.line_of_sight(to)) continue;
        state.side = degrees > 0 ? 1 : -1;
        return to;
      }
    }
    return self.position();
  }
};

}  // namespace wits
