// The crowd example's two scenes: who starts where, and where each is going.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/random.hpp>
#include "crowd.hpp"

namespace crowd {

/// Everyone heads for the far side of a circle, through its centre.
inline Crowd circle(std::size_t count, std::uint64_t seed) {
  const float radius = 4 + 0.264F * static_cast<float>(count);
  const wits::Vec2 centre{radius + 2, radius + 2};
  wits::Random random(seed);
  Crowd crowd(wits::GridMap(static_cast<int>(2 * radius) + 5, static_cast<int>(2 * radius) + 5));
  for (std::size_t i = 0; i < count; ++i) {
    const float degrees = 360 * static_cast<float>(i) / static_cast<float>(count);
    const wits::Vec2 spoke = rotated(wits::Vec2{radius, 0}, degrees);
    crowd.add(centre + spoke + ground(random.direction()) * 0.1F, centre - spoke);
  }
  return crowd;
}

/// Two blocks change rooms through a door three bodies wide. The front rank has furthest to go, so
/// that those who have arrived are not in the way.
inline Crowd door(std::size_t count, std::uint64_t seed) {
  std::size_t files = 1;
  while (2 * files * files < count) ++files;
  const int side = static_cast<int>(files);
  const int wall = 2 * side + 10;
  const int middle = side + 4;
  wits::GridMap map(2 * wall + 1, 2 * middle + 1);
  for (int y = 0; y < map.height(); ++y) map.set_blocked(wall, y, y < middle - 1 || y > middle + 1);

  const wits::Vec2 centre{static_cast<float>(wall) + 0.5F, static_cast<float>(middle) + 0.5F};
  wits::Random random(seed);
  Crowd crowd(map);
  for (std::size_t i = 0; i < count; ++i) {
    const float way = i % 2 == 0 ? 1 : -1;
    const std::size_t rank = i / 2 / files;
    const wits::Vec2 place{-way * static_cast<float>(5 + 2 * rank),
                           static_cast<float>(i / 2 % files * 2 + 1) - static_cast<float>(files)};
    const wits::Vec2 march{way * static_cast<float>(2 * side + 12), 0};
    crowd.add(centre + place + ground(random.direction()) * 0.3F, centre + place + march);
  }
  return crowd;
}

}  // namespace crowd
