// What the walls round a place mean for a disc: whether it fits, can pass another, or can get out.
#pragma once

#include <initializer_list>
#include <optional>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/detail/half_planes.hpp>

namespace wits::detail {

/// The nearest place that a path for this body could start from and that `accepts`, within `reach`
/// cells. Off the map, the cells are counted from its edge.
std::optional<Point> nearest_footing(const GridMap& map, Point from, float radius, int reach,
                                     auto&& accepts) {
  const GridFootprint body(map, radius);
  const float half = static_cast<float>(body.side() - 1) / 2;
  const GridCell middle =
      cell_at({clamp(from.x - half, 0.0F, static_cast<float>(map.width())),
               clamp(from.y - half, 0.0F, static_cast<float>(map.height())), 0});
  std::optional<Point> best;
  float least = huge;
  for (int ring = 0; ring <= reach; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
        const GridCell node = middle + GridCell{x, y};
        if (body.weight(node) == 0) continue;
        const Point place = lifted(body.centre(node), from.z);
        const float gap = distance(place, from);
        if (!(gap < least) || !accepts(place)) continue;
        least = gap;
        best = place;
      }
    }
    if (least < static_cast<float>(ring) + 0.5F) break;
  }
  return best;
}

/// Where a body that is inside a wall comes out.
inline std::optional<Point> way_out(const GridMap& map, Point from, float radius) {
  return nearest_footing(map, from, radius, 32, [](Point /*place*/) { return true; });
}

/// A disc that starts pressed into a wall may still walk away from it.
inline bool can_walk(const GridMap& map, Point from, Point to, float radius) {
  if (map.is_clear(from, to, radius)) return true;
  if (map.is_clear(from, from, radius)) return false;
  const Point free = from + lifted(no_longer_than(ground(to - from), 2 * radius));
  return map.is_clear(from, free) && map.is_clear(free, to, radius);
}

/// How far a disc can go from `at` along `way`, up to `most`. It errs a little on the short side.
inline float leeway(const GridMap& map, Vec2 at, Vec2 way, float radius, float most) {
  const auto fits = [&](float metres) {
    const Point place = lifted(at + way * metres);
    return map.is_clear(place, place, radius) && map.is_clear(lifted(at), place);
  };
  if (fits(most)) return most;
  float reached = 0;
  for (const float share : {0.5F, 0.25F, 0.125F, 0.0625F, 0.03125F}) {
    if (fits(reached + share * most)) reached += share * most;
  }
  return reached;
}

/// Whether two bodies of this radius could not pass each other here: a disc as wide as both does
/// not fit against the nearest wall.
inline bool is_narrow(const GridMap& map, Vec2 at, float radius) {
  const float both = 2.2F * radius;
  Vec2 nearest{both, both};
  for (int y = floor_to_int(at.y - both), last = floor_to_int(at.y + both); y <= last; ++y) {
    for (int x = floor_to_int(at.x - both), end = floor_to_int(at.x + both); x <= end; ++x) {
      if (!map.blocked(x, y)) continue;
      const Vec2 low = Vec2{static_cast<float>(x), static_cast<float>(y)} - at;
      const Vec2 point{clamp(0.0F, low.x, low.x + 1), clamp(0.0F, low.y, low.y + 1)};
      if (length_squared(point) < length_squared(nearest)) nearest = point;
    }
  }
  if (length_squared(nearest) >= both * both) return false;
  const Point centre = lifted(at + nearest - normalized(nearest) * both);
  return !map.is_clear(centre, centre, both - 0.01F);
}

}  // namespace wits::detail
