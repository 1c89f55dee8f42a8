// Maps for the path tests, and the plain Dijkstra that their answers are held against.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <queue>
#include <span>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/core/random.hpp>
#include <wits/navigation/grid_map.hpp>

namespace test {

/// '#' is a wall, a digit is a weight, and the first row is y = 0.
inline wits::GridMap drawn_map(std::initializer_list<std::string_view> rows) {
  std::vector<std::uint8_t> weights;
  for (const std::string_view row : rows) {
    for (const char cell : row) {
      weights.push_back(static_cast<std::uint8_t>(cell == '#' ? 0 : cell == '.' ? 1 : cell - '0'));
    }
  }
  return {static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()), weights};
}

inline int below(wits::Random& random, int count) {
  return static_cast<int>(random.below(static_cast<std::uint32_t>(count)));
}

inline wits::GridMap random_map(wits::Random& random, int width, int height, float wall_share,
                                int heaviest = 1) {
  std::vector<std::uint8_t> weights(static_cast<unsigned>(width * height));
  for (std::uint8_t& weight : weights) {
    weight = static_cast<std::uint8_t>(random.chance(wall_share) ? 0 : 1 + below(random, heaviest));
  }
  return {width, height, weights};
}

/// Gives the open cells in a box a weight.
inline void paint(wits::GridMap& map, wits::detail::GridCell low, wits::detail::GridCell size,
                  int weight) {
  for (int y = low.y; y < low.y + size.y; ++y) {
    for (int x = low.x; x < low.x + size.x; ++x) {
      if (!map.blocked(x, y)) map.set_weight(x, y, weight);
    }
  }
}

/// A patch or a narrow strip, of any weight.
inline void paint_patch(wits::Random& random, wits::GridMap& map) {
  constexpr int weights[] = {1, 1, 2, 3, 5, 12, 60, 255};
  const auto side = [&] { return 1 + below(random, random.chance(0.3F) ? 2 : 60); };
  const wits::detail::GridCell low{below(random, map.width()) - 9, below(random, map.height()) - 9};
  const wits::detail::GridCell size{side(), side()};
  paint(map, low, size, weights[below(random, 8)]);
}

/// A wall every fourth column, with its gap at alternate ends: one long winding corridor.
inline wits::GridMap winding_map(int width, int height) {
  wits::GridMap map(width, height);
  for (int x = 3; x < width - 1; x += 4) {
    for (int y = 2; y < height; ++y) map.set_blocked(x, x % 8 == 3 ? y - 2 : y, true);
  }
  return map;
}

inline wits::Point centre_of(int x, int y) {
  return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
}

inline wits::Point open_cell(wits::Random& random, const wits::GridMap& map) {
  for (;;) {
    const int x = below(random, map.width());
    const wits::Point place = centre_of(x, below(random, map.height()));
    if (!map.blocked(place)) return place;
  }
}

class Dijkstra {
 public:
  static constexpr double unreachable = 1e30;

  Dijkstra(const wits::GridMap& map, wits::Point from)
      : width_(map.width()),
        costs_(static_cast<unsigned>(map.width() * map.height()), unreachable) {
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    open.emplace(0, static_cast<int>(from.y) * width_ + static_cast<int>(from.x));
    while (!open.empty()) {
      const auto [cost, cell] = open.top();
      open.pop();
      if (costs_[static_cast<unsigned>(cell)] != unreachable) continue;
      costs_[static_cast<unsigned>(cell)] = cost;
      const int x = cell % width_;
      const int y = cell / width_;
      for (int i = 0; i < 9; ++i) {
        const int to_x = x + i % 3 - 1;
        const int to_y = y + i / 3 - 1;
        if (map.blocked(to_x, to_y) || map.blocked(x, to_y) || map.blocked(to_x, y) ||
            costs_[static_cast<unsigned>(to_y * width_ + to_x)] != unreachable) {
          continue;
        }
        const double metres = to_x != x && to_y != y ? std::sqrt(2.0) : 1;
        open.emplace(cost + metres * (map.weight(x, y) + map.weight(to_x, to_y)) / 2,
                     to_y * width_ + to_x);
      }
    }
  }

  double to(wits::Point place) const {
    return costs_[static_cast<unsigned>(static_cast<int>(place.y) * width_ +
                                        static_cast<int>(place.x))];
  }

 private:
  int width_;
  std::vector<double> costs_;
};

/// Metres times weight, sampled `samples` times for each cell that a leg spans. Two is exact for
/// straight and diagonal legs between cell centres.
inline double cost_of(const wits::GridMap& map, std::span<const wits::Point> path,
                      int samples = 2) {
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const wits::Vec3 leg = path[i] - path[i - 1];
    const int count =
        samples * static_cast<int>(std::ceil(std::fmax(std::abs(leg.x), std::abs(leg.y))));
    for (int k = 0; k < count; ++k) {
      const wits::Vec3 at =
          path[i - 1] + leg * ((static_cast<float>(k) + 0.5F) / static_cast<float>(count));
      cost += std::hypot(double{leg.x}, double{leg.y}) / count *
              map.weight(static_cast<int>(at.x), static_cast<int>(at.y));
    }
  }
  return cost;
}

inline bool is_walkable(const wits::GridMap& map, std::span<const wits::Point> path, float radius) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (!map.is_clear(path[i - 1], path[i], radius)) return false;
  }
  return true;
}

}  // namespace test
