// Straight lines across a grid of 1 m cells, thin or as wide as a body.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <utility>
#include <wits/core/vec.hpp>
#include <wits/navigation/detail/grid_bits.hpp>

namespace wits::detail {

/// In whole numbers no rounding can step past a corner. 17 bits is what a 64-bit product allows.
inline constexpr int line_bits = 17;
constexpr int line_units(float metres) { return static_cast<int>(metres * float{1 << line_bits}); }

/// Whether `passes(x, y)` holds for each cell that the line visits, which is the same set in both
/// directions. A line through a corner visits all four cells there. Both ends must be on the map.
bool all_on_line(Vec2 from, Vec2 to, auto&& passes) {
  constexpr std::int64_t unit = 1 << line_bits;
  const std::int64_t from_x = line_units(from.x);
  const std::int64_t from_y = line_units(from.y);
  const std::int64_t dx = line_units(to.x) - from_x;
  const std::int64_t dy = line_units(to.y) - from_y;
  const int step_x = dx < 0 ? -1 : 1;
  const int step_y = dy < 0 ? -1 : 1;
  const std::int64_t run = dx * step_x;
  const std::int64_t rise = dy * step_y;
  int x = static_cast<int>(from.x);
  int y = static_cast<int>(from.y);
  const int last_x = static_cast<int>(to.x);
  const int last_y = static_cast<int>(to.y);
  // Negative when the line meets the next column before the next row.
  std::int64_t order = (dx < 0 ? from_x % unit : unit - from_x % unit) * rise -
                       (dy < 0 ? from_y % unit : unit - from_y % unit) * run;
  while (passes(x, y)) {
    if (x == last_x && y == last_y) return true;
    const bool across = x != last_x && (y == last_y || order <= 0);
    const bool along = y != last_y && (x == last_x || order >= 0);
    if (across && along && !(passes(x + step_x, y) && passes(x, y + step_y))) return false;
    if (across) {
      x += step_x;
      order += rise * unit;
    }
    if (along) {
      y += step_y;
      order -= run * unit;
    }
  }
  return false;
}

/// The squared distance from a cell to a line that does not cross it.
inline float squared_gap(Vec2 from, Vec2 to, int x, int y) {
  const Vec2 low{static_cast<float>(x), static_cast<float>(y)};
  const Vec2 line = to - from;
  float least = huge;
  for (const Vec2 end : {from - low, to - low}) {
    const Vec2 closest{clamp(end.x, 0.0F, 1.0F), clamp(end.y, 0.0F, 1.0F)};
    least = lesser(least, length_squared(end - closest));
  }
  const float squared_length = greater(length_squared(line), 1e-12F);
  for (const Vec2 offset : {Vec2{0, 0}, Vec2{1, 0}, Vec2{0, 1}, Vec2{1, 1}}) {
    const Vec2 corner = low + offset - from;
    const float share = clamp(dot(corner, line) / squared_length, 0.0F, 1.0F);
    least = lesser(least, length_squared(corner - line * share));
  }
  return least;
}

/// Whether a disc overlaps no wall on its way along a line that crosses none. Touching is not
/// overlapping.
inline bool has_room(const GridBits& bits, Vec2 from, Vec2 to, float radius) {
  // The slack lets a body that was pushed exactly clear of a wall count as clear of it.
  const float reach = lesser(radius - 1e-3F, 1.0e4F);
  if (!(reach > 0)) return true;
  if (to.y < from.y) std::swap(from, to);
  const float rise = greater(to.y - from.y, 1e-6F);
  const auto x_at = [&](float y) {
    return from.x + (to.x - from.x) * clamp((y - from.y) / rise, 0.0F, 1.0F);
  };
  for (int y = floor_to_int(from.y - reach), last = floor_to_int(to.y + reach); y <= last; ++y) {
    const float a = x_at(static_cast<float>(y) - radius);
    const float b = x_at(static_cast<float>(y + 1) + radius);
    const int last_x = floor_to_int(greater(a, b) + reach);
    for (int x = bits.next_wall({floor_to_int(lesser(a, b) - reach), y}, last_x); x <= last_x;
         x = bits.next_wall({x + 1, y}, last_x)) {
      if (squared_gap(from, to, x, y) < reach * reach) return false;
    }
  }
  return true;
}

}  // namespace wits::detail
