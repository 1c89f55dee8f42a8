// What a Navigator is set up with, what it is asked for, and what it answers.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/core/fields.hpp>
#include <wits/core/vec.hpp>
#include <wits/navigation/navigation.hpp>
#include <wits/world/move_status.hpp>

namespace wits {

/// The settings of a Navigator.
struct NavigatorConfig {
  /// What one `update` may spend on searches, in PathResult's units.
  std::uint32_t work_per_update = 20000;
  /// Corners kept for each body, from 8 to 65,536. A longer path is searched again near their end.
  std::uint32_t max_points = 64;
  /// A body is stuck once it has had somewhere to go for this long, and not got this far.
  float stuck_seconds = 2;
  float stuck_distance = 0.5F;  ///< The distance for `stuck_seconds`, in metres.

  WITS_FIELDS(work_per_update, max_points, stuck_seconds, stuck_distance)
};

/// A move, as `Navigator::move_to` takes it.
struct Destination {
  Point to;  ///< The goal.
  /// Of the body.
  float radius = 0;
  /// Measured along the ground.
  float arrive_radius = 0.25F;

  WITS_FIELDS(to, radius, arrive_radius)
};

/// What `Navigator::steer` tells a body to do in this frame.
struct Steering {
  /// Head for this. It is the body's own position when there is nowhere to go, or not yet.
  Point target;
  MoveStatus status = MoveStatus::idle;  ///< When it changes, pass it to `AISystem::answer`.
  /// The target is where the path ends, so slow down for it.
  bool last = false;
  /// The link that the body is in. The target is then its far end, and the way there is not ground.
  std::optional<PathResult::Link> link{};
};

}  // namespace wits
