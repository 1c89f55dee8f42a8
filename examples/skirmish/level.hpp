// The skirmish's level: walls scattered from a seed, the same on both sides.
#pragma once

#include <wits/core/random.hpp>
#include <wits/navigation/grid_map.hpp>

namespace skirmish {

constexpr int level_width = 60, level_height = 30;

/// No wall comes within two metres of another or of the edge, so all open ground is connected.
inline wits::GridMap make_level(wits::Random random) {
  wits::GridMap map(level_width, level_height);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random.below(static_cast<std::uint32_t>(high - low + 1)));
  };
  constexpr int shapes[][2] = {{1, 2}, {1, 3}, {1, 3}, {1, 4}, {2, 2}, {2, 3}, {3, 1}};
  for (int walls = 0, tries = 0; walls < 15 && tries < 200; ++tries) {
    const auto [width, height] = shapes[between(0, 6)];
    const int left = between(7, level_width / 2 - 1 - width);
    const int top = between(2, level_height - 2 - height);
    bool has_room = true;
    for (int y = top - 2; y < top + height + 2; ++y) {
      for (int x = left - 2; x < left + width + 2; ++x) has_room = has_room && !map.blocked(x, y);
    }
    if (!has_room) continue;
    for (int y = top; y < top + height; ++y) {
      for (int x = left; x < left + width; ++x) {
        map.set_blocked(x, y, true);
        map.set_blocked(level_width - 1 - x, y, true);
      }
    }
    ++walls;
  }
  return map;
}

}  // namespace skirmish
