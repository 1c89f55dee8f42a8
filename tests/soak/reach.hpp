// Where a body can get to, worked out with none of the library's navigation.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>
#include <wits/navigation/grid_map.hpp>

namespace soak {

using namespace wits;

/// Floods a lattice of half metres. Gaps are whole metres wide, so its points include the middle of
/// every gap, and a disc that fits at two neighbouring points can pass between them.
class Reach {
 public:
  /// It stops after `most_places`, having taken the nearest.
  Reach(const GridMap& map, Point from, float radius, std::size_t most_places = ~std::size_t{0}) {
    const int columns = 2 * map.width() + 1;
    std::vector<bool> tried(static_cast<std::size_t>(columns * (2 * map.height() + 1)));
    const auto visit = [&](int x, int y) {
      if (x < 0 || y < 0 || x >= columns || y > 2 * map.height()) return;
      const int index = y * columns + x;
      if (tried[static_cast<std::size_t>(index)]) return;
      tried[static_cast<std::size_t>(index)] = true;
      const Point place{static_cast<float>(x) / 2, static_cast<float>(y) / 2};
      if (fits(map, place, radius)) places_.push_back(place);
    };
    for (const int dy : {0, 1}) {
      for (const int dx : {0, 1}) visit(whole(2 * from.x) + dx, whole(2 * from.y) + dy);
    }
    for (std::size_t i = 0; i < places_.size() && i < most_places; ++i) {
      const int x = whole(2 * places_[i].x), y = whole(2 * places_[i].y);
      visit(x + 1, y);
      visit(x - 1, y);
      visit(x, y + 1);
      visit(x, y - 1);
    }
  }

  const std::vector<Point>& places() const { return places_; }

  bool comes_within(float metres, Point goal) const {
    return std::ranges::any_of(places_, [&](Point at) { return distance(at, goal) <= metres; });
  }

 private:
  static int whole(float value) { return static_cast<int>(std::floor(value)); }

  static bool fits(const GridMap& map, Point at, float radius) {
    for (int y = whole(at.y - radius); y <= whole(at.y + radius); ++y) {
      for (int x = whole(at.x - radius); x <= whole(at.x + radius); ++x) {
        const Vec2 low{static_cast<float>(x), static_cast<float>(y)};
        const Vec2 nearest{std::clamp(at.x, low.x, low.x + 1), std::clamp(at.y, low.y, low.y + 1)};
        if (map.blocked(x, y) && distance(nearest, ground(at)) < radius) return false;
      }
    }
    return true;
  }

  std::vector<Point> places_;
};

}  // namespace soak
