// The way to one goal from every cell of a grid map, shared by any number of creatures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/detail/grid_frontier.hpp>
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
      : frontier_(memory), flows_(memory) {}

  /// Points the field at a goal. Call it every frame. It rebuilds, and returns true, only if the
  /// map, the goal's cell or the config has changed. A goal where the body cannot stand leaves no
  /// way from anywhere.
  bool update(const GridMap& map, Point goal, const FlowConfig& config = {}) {
    const detail::GridFootprint body(map, config.radius);
    const std::optional<GridCell> node = body.node_at(goal);
    const Built wanted{map.version(), node.value_or(GridCell{-1, -1}), body.side(),
                       detail::clamp(config.max_cost, 0.0F, detail::huge)};
    goal_ = ground(goal);
    if (wanted == built_) return false;
    built_ = wanted;
    size_ = {map.width(), map.height()};
    flows_.assign(index({0, size_.y}), {});
    if (node) spread(body, *node);
    return true;
  }

  /// A unit vector along the ground, or zero on the goal and where there is no way to it.
  Vec3 direction(Point position) const {
    const GridCell node = node_near(position);
    if (node.x < 0) return {};
    if (node == built_.goal) return lifted(normalized(goal_ - ground(position)));
    const Flow& flow = flows_[index(node)];
    return lifted(normalized(centre(node + GridCell{flow.x, flow.y}) - ground(position)));
  }

  /// Metres times weight along the best way, from cell centre to cell centre, if there is one.
  std::optional<float> cost(Point position) const {
    const GridCell node = node_near(position);
    if (node.x < 0) return {};
    return flows_[index(node)].cost;
  }

 private:
  using GridCell = detail::GridCell;

  struct Built {
    std::uint64_t version = 0;
    GridCell goal;
    int side = 0;
    float max_cost = 0;
    friend bool operator==(const Built&, const Built&) = default;
  };

  struct Flow {
    float cost = -1;
    std::int16_t x = 0;
    std::int16_t y = 0;
  };

  std::size_t index(GridCell cell) const {
    return static_cast<unsigned>(cell.y * size_.x + cell.x);
  }

  Vec2 centre(GridCell node) const {
    const float half = static_cast<float>(built_.side) / 2;
    return {static_cast<float>(node.x) + half, static_cast<float>(node.y) + half};
  }

  /// The closest node with a way whose square holds the position, or (-1, -1).
  GridCell node_near(Point position) const {
    GridCell best{-1, -1};
    float least = detail::huge;
    for (int i = 0; i < built_.side * built_.side; ++i) {
      const GridCell node = detail::cell_at(position) - GridCell{i % built_.side, i / built_.side};
      if (node.x < 0 || node.y < 0 || node.x >= size_.x || node.y >= size_.y) continue;
      const float gap = length_squared(centre(node) - ground(position));
      if (gap < least && flows_[index(node)].cost >= 0) {
        least = gap;
        best = node;
      }
    }
    return best;
  }

  void spread(const detail::GridFootprint& body, GridCell goal) {
    frontier_.begin(size_, goal, 0);
    for (detail::GridRecord record; frontier_.advance();) {
      const std::uint32_t number = frontier_.pop(record);
      const auto cost =
          static_cast<float>(static_cast<double>(record.cost) / detail::straight_cost);
      if (record.exits == 0 || cost > built_.max_cost) continue;
      const GridCell step =
          number == 0 ? GridCell{} : frontier_.records()[record.parent].cell() - record.cell();
      flows_[index(record.cell())] = {cost, static_cast<std::int16_t>(step.x),
                                      static_cast<std::int16_t>(step.y)};
      body.for_each_step(
          record.cell(), record.exits, [&](GridCell next, std::uint64_t more, unsigned exits) {
            frontier_.push(next, record.cost + more, number, exits, [] { return 0U; });
          });
    }
    frontier_.clear();
  }

  detail::GridFrontier frontier_;
  detail::Array<Flow> flows_;
  Built built_;
  GridCell size_;
  Vec2 goal_;
};

}  // namespace wits
