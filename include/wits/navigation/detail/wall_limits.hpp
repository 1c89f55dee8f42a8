// Turns the walls near a disc into limits on its velocity.
#pragma once

#include <cstddef>
#include <wits/core/detail/array.hpp>
#include <wits/navigation/detail/half_planes.hpp>
#include <wits/navigation/grid_map.hpp>

namespace wits::detail {

/// Even a point keeps this far from a wall, so that rounding cannot put it inside one.
inline constexpr float least_wall_gap = 0.01F;

/// One step of a disc. Each limit leaves its wall wholly on the far side and allows standing
/// still, so a velocity within all of them is safe however long the step.
struct Stride {
  Vec2 from;
  float radius = 0;
  float top_speed = 0;
  float seconds = 0;

  float clearance() const { return greater(radius, least_wall_gap); }
  float reach() const { return clearance() + top_speed * seconds; }
  HalfPlane limit(Vec2 towards, float gap) const {
    return {towards, greater(gap - clearance(), 0.0F) / seconds};
  }
};

inline Vec2 nearest_on_segment(Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const float share = -dot(from, along) / greater(length_squared(along), 1e-12F);
  return from + along * clamp(share, 0.0F, 1.0F);
}

/// A wall's ends, measured from the disc's centre.
struct NearbyWall {
  Vec2 from;
  Vec2 to;
};

/// Uses up `walls`. The nearest goes first and hides all that lie behind it; otherwise each joint
/// of a straight wall would brake a body that slides along it.
inline void add_wall_limits(Array<NearbyWall>& walls, const Stride& stride,
                            Array<HalfPlane>& limits) {
  while (!walls.empty()) {
    std::size_t best = 0;
    Vec2 nearest = nearest_on_segment(walls[0].from, walls[0].to);
    for (std::size_t i = 1; i < walls.size(); ++i) {
      const Vec2 point = nearest_on_segment(walls[i].from, walls[i].to);
      if (length_squared(point) >= length_squared(nearest)) continue;
      nearest = point;
      best = i;
    }
    const Vec2 across = normalized(right_of(walls[best].to - walls[best].from), {1, 0});
    const HalfPlane face{normalized(nearest, across), length(nearest)};
    limits.push_back(stride.limit(face.normal, face.limit));
    walls.erase(best);
    for (std::size_t i = walls.size(); i-- > 0;) {
      if (lesser(face.excess(walls[i].from), face.excess(walls[i].to)) > -1e-4F) walls.erase(i);
    }
  }
}

/// A disc whose centre is inside a wall gets no limits.
inline void add_wall_limits(const GridMap& map, Stride stride, Array<HalfPlane>& limits) {
  // Without slack, a disc would close on a gap of exactly its own width for ever.
  if (2 * stride.radius == static_cast<float>(floor_to_int(2 * stride.radius))) {
    stride.radius -= 5e-4F;
  }
  const int own_x = floor_to_int(stride.from.x);
  const int own_y = floor_to_int(stride.from.y);
  if (map.blocked(own_x, own_y)) return;
  const float reach = stride.reach();
  const int first_x = greater(floor_to_int(stride.from.x - reach), -1);
  const int last_x = lesser(floor_to_int(stride.from.x + reach), map.width());
  const int last_y = lesser(floor_to_int(stride.from.y + reach), map.height());
  for (int y = greater(floor_to_int(stride.from.y - reach), -1); y <= last_y; ++y) {
    for (int x = first_x; x <= last_x; ++x) {
      if (!map.blocked(x, y)) continue;
      const int side_x = static_cast<int>(x > own_x) - static_cast<int>(x < own_x);
      const int side_y = static_cast<int>(y > own_y) - static_cast<int>(y < own_y);
      // A cell is hidden by a blocked neighbour on the disc's side.
      if (side_x != 0 && map.blocked(x - side_x, y)) continue;
      if (side_y != 0 && map.blocked(x, y - side_y)) continue;
      const Vec2 low = Vec2{static_cast<float>(x), static_cast<float>(y)} - stride.from;
      const Vec2 nearest{clamp(0.0F, low.x, low.x + 1), clamp(0.0F, low.y, low.y + 1)};
      if (length_squared(nearest) > reach * reach) continue;
      const Vec2 side = normalized(Vec2{static_cast<float>(side_x), static_cast<float>(side_y)});
      const Vec2 towards = side_x == 0 || side_y == 0 ? side : normalized(nearest, side);
      limits.push_back(stride.limit(towards, length(nearest)));
    }
  }
}

}  // namespace wits::detail
