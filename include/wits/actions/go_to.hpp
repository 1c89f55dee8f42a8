// GoTo: the pathfinding behaviour.
#pragma once

#include <wits/action/behavior.hpp>
#include <wits/actions/travel.hpp>

namespace wits {

/// Finds its way to the target of the order or instinct that runs it, or without one to
/// `destination`. It is done within `reach`, and fails if there is no way or the body is stuck.
struct GoTo : Behavior<> {
  Point destination;
  float speed = 2;
  float reach = 0.5F;

  GoTo() = default;
  constexpr explicit GoTo(Point to, float at_speed = 2, float within = 0.5F)
      : destination(to), speed(at_speed), reach(within) {}

  bool can_start(const Context& self) const override {
    return !action_kit::within(self, goal(self), reach) &&
           !action_kit::leads_into_danger(self, goal(self));
  }

  bool already_done(const Context& self) const {
    return action_kit::within(self, goal(self), reach);
  }

  void enter(Context& self) override { self.clear_aim(); }

  Status execute(Context& self) override {
    return action_kit::travel(self, goal(self), reach, {.speed = speed, .pathfind = true});
  }

  void retune(const GoTo& chosen) { *this = chosen; }

  WITS_FIELDS(destination, speed, reach)

 private:
  Point goal(const Context& self) const {
    return self.target() != nullptr ? self.target()->position : destination;
  }
};

}  // namespace wits
