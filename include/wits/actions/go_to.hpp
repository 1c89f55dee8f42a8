// GoTo: goes to a place by a path.
#pragma once

#include <wits/action/behavior.hpp>
#include <wits/actions/travel.hpp>

namespace wits {

/// Finds its way to the target of the order or instinct that runs it, or without one to
/// `destination`. It is done within `reach`, and fails if there is no way or the body is stuck.
struct GoTo : Behavior<> {
  Point destination;   ///< Unused while an order or an instinct gives a target.
  float speed = 2;     ///< In metres a second.
  float reach = 0.5F;  ///< How near counts as there, in metres.

  /// For an order or an instinct with a target.
  GoTo() = default;
  /// Sets `destination`, `speed` and `reach`.
  constexpr explicit GoTo(Point to, float at_speed = 2, float within = 0.5F)
      : destination(to), speed(at_speed), reach(within) {}

  /// False if it is there already, or the line there leads into a danger that it has fled.
  bool can_start(const Context& self) const override {
    return !action_kit::within(self, goal(self), reach) &&
           !action_kit::leads_into_danger(self, goal(self));
  }

  /// True if it is there, so that a Sequence or a tree goes on to its next step.
  bool already_done(const Context& self) const {
    return action_kit::within(self, goal(self), reach);
  }

  /// Clears any aim, so that it faces the way it walks.
  void enter(Context& self) override { self.clear_aim(); }

  /// Asks the engine for a path, and waits for the end of it.
  Status execute(Context& self) override {
    return action_kit::travel(self, goal(self), reach, {.speed = speed, .pathfind = true});
  }

  /// Takes all the new tuning, so that choosing it again can move the destination.
  void retune(const GoTo& chosen) { *this = chosen; }

  WITS_FIELDS(destination, speed, reach)

 private:
  Point goal(const Context& self) const {
    return self.target() != nullptr ? self.target()->position : destination;
  }
};

}  // namespace wits
