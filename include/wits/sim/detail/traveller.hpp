// A body as right of way sees it, and how it stands with one that it almost touches.
#pragma once

#include <wits/sim/locomotion.hpp>

namespace wits::detail {

struct Traveller {
  static constexpr float elbow_room = 0.6F;

  Motion* motion = nullptr;
  Vec2 at;
  float radius = 0;
  Vec2 heading;  ///< Zero at rest.
  bool holds_ground = false;
  bool walled = false;  ///< It walks straight, and a wall would stop it with nobody about.
  bool was_yielding = false;

  /// Centre to centre, for the two to pass.
  float room_from(const Traveller& other) const { return radius + other.radius + 0.2F; }

  bool is_close_behind(const Traveller& other) const {
    const Vec2 offset = other.at - at;
    const float close = radius + other.radius + elbow_room;
    return length_squared(offset) < close * close && dot(offset, heading) > 0;
  }

  /// One that is wedged against a wall may have what holds it at its shoulder.
  bool is_wedged_by(const Traveller& other) const {
    return other.holds_ground && motion->passage.stalled_seconds > 0.5F &&
           distance(at, other.at) < 1.15F * (radius + other.radius);
  }

  /// Of two who have stalled shoulder to shoulder, the one behind stops pushing.
  bool is_wedged_behind(const Traveller& other) const {
    const Passage& own = motion->passage;
    const Passage& its = other.motion->passage;
    if (own.turn == 0 || its.turn == 0 || its.yielding ||
        lesser(own.stalled_seconds, its.stalled_seconds) < 0.5F) {
      return false;
    }
    const Vec2 offset = other.at - at;
    return dot(offset, heading + other.heading) > 0 && dot(heading, other.heading) > -0.5F &&
           length(offset) < room_from(other);
  }

  /// Whether it has been pinning a bystander that is trying to get out of its way. That is true for
  /// a moment only, as backing off may not help.
  bool pins(const Traveller& other) const {
    const Passage& its = other.motion->passage;
    return motion->passage.is_halted() && other.heading == Vec2{} && its.aside != Vec2{} &&
           its.waited_seconds > 2 && its.waited_seconds < 2.35F &&
           distance(at, other.at) < room_from(other);
  }

  /// Whether it is about to cut in front of one that a stream has long kept from moving.
  bool cuts_in_on(const Traveller& other) const {
    const Passage& its = other.motion->passage;
    if (!its.is_halted() || its.yielding || motion->passage.stalled_seconds > 0.5F) return false;
    const Vec2 offset = at - other.at;
    return dot(other.heading, heading) > 0.3F && dot(offset, other.heading) < 0 &&
           length(offset) < other.room_from(*this) + elbow_room;
  }

  void back_off_from(const Traveller& other) const {
    Passage& own = motion->passage;
    own.yielding = true;
    if (own.aside == Vec2{}) own.aside = normalized(normalized(at - other.at) - heading) / 2;
  }
};

}  // namespace wits::detail
