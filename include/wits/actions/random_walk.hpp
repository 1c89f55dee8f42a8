// RandomWalk: the instinct of a creature with nothing to do.
#pragma once

#include <wits/action/behavior.hpp>
#include <wits/actions/detail/linger.hpp>
#include <wits/actions/travel.hpp>

namespace wits {

/// Mills about within `radius` of where it began, with pauses; WanderSimple roams round home. Give
/// it to a node as `{.action = RandomWalk{}, .priority = Priority::idle}`.
class RandomWalk : public Behavior<> {
 public:
  float radius = 3;         ///< In metres.
  float speed = 1;          ///< In metres a second.
  float pause_seconds = 2;  ///< Between walks, on average.

  /// With the default tuning.
  RandomWalk() = default;
  /// Sets `radius`, `speed` and `pause_seconds`.
  explicit RandomWalk(float within, float at_speed = 1, float pause = 2)
      : radius(within), speed(at_speed), pause_seconds(pause) {}

  /// Clears any aim, and takes where it stands as the centre.
  void enter(Context& self) override {
    self.clear_aim();
    anchor_ = self.position();
    seconds_to_walk_ = 0;
  }

  /// Walks and pauses by turns. It never ends by itself.
  Status execute(Context& self) override {
    if (self.in_link()) return Status::running;
    action_kit::count_down(self, seconds_to_walk_);
    if (self.move_status() == MoveStatus::idle) {
      if (seconds_to_walk_ <= 0 && !detail::lingers(self)) set_off(self);
    } else if (self.move_status() != MoveStatus::moving || is_late(self)) {
      if (self.move_status() == MoveStatus::moving) detail::waits_out_throng(self, speed);
      if (!action_kit::balk(self)) self.stop();
      seconds_to_walk_ = pause_seconds * self.random().uniform(0.5F, 1.5F);
    }
    return Status::running;
  }

  /// Takes the new tuning, and keeps its centre.
  void retune(const RandomWalk& chosen) {
    radius = chosen.radius;
    speed = chosen.speed;
    pause_seconds = chosen.pause_seconds;
  }

  WITS_FIELDS(radius, speed, pause_seconds, anchor_, seconds_to_walk_)

 private:
  void set_off(Context& self) {
    const float walk = action_kit::stroll(self, anchor_, radius, speed);
    seconds_to_walk_ = walk > 0 ? 0.6F + 1.2F * walk : pause_seconds;
  }

  /// A stroll is not worth pushing through a crowd for.
  bool is_late(const Context& self) const {
    return length(ground(self.destination() - self.position())) > speed * seconds_to_walk_;
  }

  Point anchor_;
  float seconds_to_walk_ = 0;  // Left of the pause, or of the time that it allows the walk.
};

}  // namespace wits
