// A short search round a body that has to get out of somebody's way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <wits/navigation/detail/grid_footprint.hpp>

namespace wits::detail {

/// Floods the half-metre points within four metres of `from`. Gaps between cells are whole metres
/// wide, so the middle of each is such a point. Returns the place to steer for on the way to the
/// nearest that `is_refuge`, over those where it `fits`.
std::optional<Vec2> way_to_refuge(Vec2 from, auto&& fits, auto&& is_refuge) {
  constexpr int reach = 8;
  constexpr int side = 2 * reach + 2;
  struct Node {
    GridCell at;
    GridCell lead;  // Of the points on the way to it, the one to steer for.
    int steps = 0;
  };
  const GridCell corner{floor_to_int(2 * from.x) - reach, floor_to_int(2 * from.y) - reach};
  const auto place = [&](GridCell at) {
    return Vec2{static_cast<float>(corner.x + at.x), static_cast<float>(corner.y + at.y)} / 2;
  };
  bool tried[side][side] = {};
  Node queue[side * side];
  std::size_t count = 0;
  const auto visit = [&](GridCell at, const Node& before) {
    if (at.x < 0 || at.y < 0 || at.x >= side || at.y >= side || tried[at.y][at.x]) return;
    tried[at.y][at.x] = true;
    if (fits(place(at)))
      queue[count++] = {at, before.steps < 2 ? at : before.lead, before.steps + 1};
  };
  for (const GridCell offset : {GridCell{0, 0}, {1, 0}, {0, 1}, {1, 1}})
    visit(GridCell{reach, reach} + offset, {});
  for (std::size_t next = 0; next < count; ++next) {
    const Node node = queue[next];
    if (is_refuge(place(node.at))) return place(node.lead);
    for (const GridCell step : {GridCell{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
      visit(node.at + step, node);
  }
  return {};
}

}  // namespace wits::detail
