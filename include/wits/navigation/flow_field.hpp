// The way to one goal from every cell of a grid map, shared by any number of creatures.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <wits/core/fields.hpp>
#include <wits/navigation/detail/cost_field.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/grid_map.hpp>

namespace wits {

/// The settings of a FlowField.
struct FlowConfig {
  /// Of the bodies that follow the field, at most 8 m.
  float radius = 0;
  /// The field stops at this cost from the goal, which bounds the time that a rebuild takes.
  float max_cost = detail::huge;

  WITS_FIELDS(radius, max_cost)
};

/// The way to one goal from every cell of a grid map. A pure function of the map, the goal and the
/// config, so there is nothing in it to save: call `update` after a load. Const members may be
/// called from many threads at once.
class FlowField {
 public:
  /// It has no way from anywhere, until `update`.
  explicit FlowField(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : costs_(memory) {}

  /// Points the field at a goal. Call it every frame. It works, and returns true, only if the map,
  /// the goal's cell or the config has changed. After an edit it mends just the cells whose cost
  /// changes. A goal where the body cannot stand leaves no way from anywhere.
  bool update(const GridMap& map, Point goal, const FlowConfig& config = {}) {
    const detail::GridFootprint body(map, config.radius);
    const std::optional<detail::GridCell> node = body.node_at(goal);
    const double most = detail::clamp(config.max_cost, 0.0F, 1.0e11F);
    const Shape shape{node, body.side(), static_cast<std::uint64_t>(most * detail::straight_cost)};
    goal_ = ground(goal);
    if (shape == shape_ && map.version() == version_) return false;
    if (shape != shape_) costs_.clear();
    shape_ = shape;
    version_ = map.version();
    if (node) costs_.complete(body, *node, shape.limit);
    return true;
  }

  /// A unit vector along the ground, or zero on the goal and where there is no way to it.
  Vec3 direction(Point position) const { return costs_.direction(position, goal_); }

  /// Metres times weight along the best way, from cell centre to cell centre, if there is one.
  std::optional<float> cost(Point position) const { return costs_.cost(position); }

 private:
  struct Shape {
    std::optional<detail::GridCell> goal;
    int side = 0;
    std::uint64_t limit = 0;
    friend bool operator==(const Shape&, const Shape&) = default;
  };

  detail::CostField costs_;
  Shape shape_;
  std::uint64_t version_ = 0;
  Vec2 goal_;
};

}  // namespace wits
