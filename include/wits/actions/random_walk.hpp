// RandomWalk: the instinct of a creature with nothing to do.
#pragma once

#include <wits/action/behavior.hpp>
#include <wits/actions/travel.hpp>

namespace wits {

/// Mills about within `radius` of where it began, with pauses; WanderSimple roams round home. Give
/// it to a node as `{.action = RandomWalk{}, .priority = Priority::idle}`.
class RandomWalk : public Behavior<> {
 public:
  float radius = 3;
  float speed = 1;
  float pause_seconds = 2;  ///< Between walks, on average.

  RandomWalk() = default;
  explicit RandomWalk(float within, float at_speed = 1, float pause = 2)
      : radius(within), speed(at_speed), pause_seconds(pause) {}

  void enter(Context& self) override {
    self.clear_aim();
    anchor_ = self.position();
    seconds_to_walk_ = 0;
  }

  Status execute(Context& self) override {
    action_kit::count_down(self, seconds_to_walk_);
    if (!action_kit::balk(self) && seconds_to_walk_ <= 0) {
      const float walk = action_kit::stroll(self, anchor_, radius, speed);
      seconds_to_walk_ = walk + pause_seconds * self.random().uniform(0.5F, 1.5F);
    }
    return Status::running;
  }

  void retune(const RandomWalk& chosen) {
    radius = chosen.radius;
    speed = chosen.speed;
    pause_seconds = chosen.pause_seconds;
  }

  WITS_FIELDS(radius, speed, pause_seconds, anchor_, seconds_to_walk_)

 private:
  Point anchor_;
  float seconds_to_walk_ = 0;
};

}  // namespace wits
