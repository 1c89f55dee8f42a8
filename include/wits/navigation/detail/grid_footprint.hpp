// Where a body of some radius can stand on a grid map, and what its steps cost.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <wits/core/vec.hpp>
#include <wits/navigation/detail/grid_frontier.hpp>
#include <wits/navigation/grid_map.hpp>

namespace wits::detail {

constexpr GridCell cell_at(Vec3 place) { return {floor_to_int(place.x), floor_to_int(place.y)}; }

/// A body takes the smallest square of cells that holds its disc. A node is that square's lowest
/// cell, and the body stands at the square's centre.
class GridFootprint {
 public:
  static constexpr float max_radius = 8;

  GridFootprint(const GridMap& map, float radius)
      : map_(map), radius_(clamp(radius, 0.0F, max_radius)) {
    side_ = greater(-floor_to_int(-2 * radius_), 1);
  }

  const GridMap& map() const { return map_; }
  float radius() const { return radius_; }
  int side() const { return side_; }
  bool map_is_weighted() const { return map_.heavy_cells_ != 0; }
  const GridBits& bits() const { return map_.bits_; }
  const GridRegions& regions() const { return map_.regions_; }
  const GridBits& borders() const { return map_.borders_; }
  const GridHashes& hashes() const { return map_.hashes_; }

  /// A narrow body's: a wide one may not reach all of it.
  std::uint64_t region(GridCell cell) const { return regions().region(bits(), cell); }
  /// The nodes of a tile where the body fits.
  TileCells fits(GridCell tile) const { return TileCells::open(bits(), tile, side_); }

  /// What it costs to test a line on the map, in a search's units.
  static std::uint32_t line_work(Vec2 a, Vec2 b) {
    const int cells = floor_to_int(std::abs(a.x - b.x) + std::abs(a.y - b.y));
    return static_cast<std::uint32_t>(1 + clamp(cells, 0, 2 * GridMap::max_side) / 8);
  }

  struct Weights {
    int lightest = GridMap::max_weight;
    int heaviest = 0;
  };
  /// Of the cells on a line.
  Weights weights_on(Vec2 a, Vec2 b) const {
    if (map_.blocked(lifted(a)) || map_.blocked(lifted(b))) return {0, GridMap::max_weight};
    Weights found;
    all_on_line(a, b, [&](int x, int y) {
      const int weight = map_.weight(x, y);
      found = {lesser(found.lightest, weight), greater(found.heaviest, weight)};
      return true;
    });
    return found;
  }

  /// The cell that gives a node its weight.
  GridCell middle(GridCell node) const { return node + GridCell{side_ / 2, side_ / 2}; }
  int ground_weight(GridCell node) const { return map_.weight(middle(node).x, middle(node).y); }

  Vec2 centre(GridCell node) const {
    const float half = static_cast<float>(side_) / 2;
    return {static_cast<float>(node.x) + half, static_cast<float>(node.y) + half};
  }

  /// That of the middle cell, or 0 if the body does not fit.
  int weight(GridCell node) const {
    const int lowest = map_.weight(node.x, node.y);
    if (side_ == 1 || lowest == 0) return lowest;
    const std::uint64_t row = (std::uint64_t{1} << side_) - 1;
    for (int y = 0; y < side_; ++y) {
      if ((bits().word(bits().bit(0, node + GridCell{0, y})) & row) != row) return 0;
    }
    return ground_weight(node);
  }

  /// The closest node whose square holds `place`, or from which the body can walk straight to it.
  std::optional<GridCell> node_at(Point place) const {
    const GridCell cell = cell_at(place);
    if (map_.blocked(place)) return {};
    if (side_ == 1) return cell;
    std::optional<GridCell> best;
    float least = huge;
    for (int y = -1; y <= side_; ++y) {
      for (int x = -1; x <= side_; ++x) {
        const GridCell node = cell - GridCell{x, y};
        const float gap = length_squared(centre(node) - ground(place));
        const bool holds = x >= 0 && y >= 0 && x < side_ && y < side_;
        if (gap < least && weight(node) != 0 &&
            (holds || map_.is_clear(lifted(centre(node)), place, radius_))) {
          least = gap;
          best = node;
        }
      }
    }
    return best;
  }

  /// Calls `visit(neighbour, cost, its_exits)`. Half of a step lies in each node, so it costs the
  /// same both ways.
  WITS_DETAIL_INLINE void for_each_step(GridCell node, unsigned exits, auto&& visit) const {
    const auto here = static_cast<unsigned>(weight(node));
    if (here == 0) return;
    unsigned beside[4] = {};
    for (unsigned heading = 0; heading < 4; ++heading) {
      beside[heading] = static_cast<unsigned>(weight(node + headings[heading]));
      const unsigned needing_it = 17U << heading | 16U << right_of(heading);
      exits &= beside[heading] == 0 ? ~needing_it : all_exits;
    }
    for (unsigned rest = exits & 15U; rest != 0; rest &= rest - 1) {
      const auto heading = static_cast<unsigned>(std::countr_zero(rest));
      visit(node + headings[heading], (here + beside[heading]) * (straight_cost / 2),
            exits_after_straight(heading, beside[left_of(heading)] == 0,
                                 beside[right_of(heading)] == 0));
    }
    for (unsigned rest = exits >> 4U; rest != 0; rest &= rest - 1) {
      const auto first = static_cast<unsigned>(std::countr_zero(rest));
      const GridCell next = node + headings[4 + first];
      const auto there = static_cast<unsigned>(weight(next));
      if (there == 0) continue;
      visit(next, (here + there) * (diagonal_cost / 2), exits_after_diagonal(first));
    }
  }

 private:
  const GridMap& map_;
  float radius_;
  int side_ = 1;
};

}  // namespace wits::detail
