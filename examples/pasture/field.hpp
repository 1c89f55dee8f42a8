// The ground that the pasture stands on, and where on it things start.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>
#include <wits/core/random.hpp>
#include <wits/navigation/grid_map.hpp>

namespace pasture {

/// A field with a few hedges, and room for this many animals.
inline wits::GridMap make_field(std::uint32_t animals, wits::Random& random) {
  const double area = std::max(2400.0, 25.0 * animals);
  const auto height = static_cast<std::uint32_t>(std::sqrt(area / 1.2));
  const std::uint32_t width = height + height / 5;
  std::vector<std::uint8_t> cells(std::size_t{width} * height, 1);
  for (std::size_t hedge = 0; hedge < cells.size() / 400; ++hedge) {
    const std::uint32_t x = 2 + random.below(width - 12);
    const std::uint32_t y = 2 + random.below(height - 12);
    const std::uint32_t step = random.chance(0.5F) ? 1 : width;
    for (std::uint32_t left = 4 + random.below(5); left-- != 0;)
      cells[y * width + x + left * step] = 0;
  }
  return {static_cast<int>(width), static_cast<int>(height), cells};
}

/// Draws places from a map's open cells, however few there are.
class OpenGround {
 public:
  explicit OpenGround(const wits::GridMap& map) {
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        if (!map.blocked(x, y))
          cells_.push_back({static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)});
      }
    }
  }

  std::uint32_t square_metres() const { return static_cast<std::uint32_t>(cells_.size()); }

  /// So near the middle of a cell that an animal there touches no wall.
  wits::Point any(wits::Random& random) const {
    const Cell cell = cells_[random.below(square_metres())];
    return {static_cast<float>(cell.x) + random.uniform(0.41F, 0.59F),
            static_cast<float>(cell.y) + random.uniform(0.41F, 0.59F)};
  }

 private:
  struct Cell {
    std::uint16_t x;
    std::uint16_t y;
  };
  std::vector<Cell> cells_;
};

}  // namespace pasture
