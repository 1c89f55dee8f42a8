// A source of paths that go round the bodies that hold their ground, as well as round walls.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <wits/navigation/detail/wall_limits.hpp>
#include <wits/navigation/grid_search.hpp>
#include <wits/sim/detail/footing.hpp>

namespace wits::detail {

/// Holds nothing that must last from one step to the next. A search walls up the cells under the
/// bodies and opens them again, which costs far less than keeping a second map.
class ObstructedMap {
 public:
  explicit ObstructedMap(Memory* memory)
      : bodies_(memory), walled_(memory), open_ground_(memory), search_(memory) {}

  /// Starts a step, on open ground if `map` is null.
  void reset(GridMap* map) {
    map_ = map;
    bodies_.clear();
    version_ = map != nullptr ? map->version() : 0;
  }
  void add(Vec2 at, float radius) {
    bodies_.push_back({at, radius});
    version_ += mix(std::uint64_t{std::bit_cast<std::uint32_t>(at.x)} << 32U |
                    std::bit_cast<std::uint32_t>(at.y));
  }

  /// A follower cuts corners on a thin line, as it can slide along a wall. Between a body and a
  /// wall, or two bodies, it would wedge.
  void set_least_radius(float radius) { least_radius_ = radius; }

  std::uint64_t version() const { return version_; }

  /// A line may come as close to a body as one of its own ends is.
  bool is_clear(Point from, Point to, float radius) const {
    return (map_ == nullptr || can_walk(*map_, from, to, greater(radius, 0.7F * least_radius_))) &&
           misses_bodies(from, to, greater(radius, least_radius_));
  }

  /// Finds a whole path or none.
  PathResult find_path(const PathRequest& request, std::span<Point> path) {
    if (is_clear(request.from, request.to, request.radius)) {
      path[0] = request.from;
      path[1] = request.to;
      return {.status = PathStatus::found, .count = 2, .work = 1};
    }
    Vec3 origin;
    if (map_ == nullptr) {
      if (open_ground_.width() == 0) open_ground_ = GridMap(window, window, bodies_.memory());
      origin = {std::floor(request.from.x) - window / 2.0F,
                std::floor(request.from.y) - window / 2.0F, 0};
    }
    GridMap& map = map_ != nullptr ? *map_ : open_ground_;
    const float half_side = static_cast<float>(GridFootprint(map, request.radius).side()) / 2;
    for (const Disc& body : bodies_) {
      wall_up(map, body.at - ground(origin),
              greater(body.radius, berth(body, request.radius) - half_side));
    }
    PathResult result = search(map, origin, request, path);
    result.work += static_cast<std::uint32_t>(bodies_.size() + 8 * walled_.size());
    for (; !walled_.empty(); walled_.pop_back()) {
      map.set_weight(walled_.back().cell.x, walled_.back().cell.y, walled_.back().weight);
    }
    if (result.count > 2 && is_clear(path[0], path[2], request.radius)) {
      --result.count;
      for (std::size_t i = 1; i < result.count; ++i) path[i] = path[i + 1];
    }
    return result;
  }

 private:
  /// Open ground is searched in a square of this side round the start.
  static constexpr int window = 128;

  struct Disc {
    Vec2 at;
    float radius = 0;
  };
  struct Walled {
    GridCell cell;
    int weight = 0;
  };

  /// Avoidance does not let a body squeeze by with less, centre to centre.
  static float berth(const Disc& body, float radius) { return 1.1F * (body.radius + radius); }

  bool misses_bodies(Point from, Point to, float radius) const {
    bool clear = true;
    for (const Disc& body : bodies_) {
      const Vec2 a = ground(from) - body.at;
      const Vec2 b = ground(to) - body.at;
      const float passes = length(nearest_on_segment(a, b)) + 0.02F;
      clear = clear && (passes >= berth(body, radius) ||
                        passes * passes >= lesser(length_squared(a), length_squared(b)));
    }
    return clear;
  }

  void wall_up(GridMap& map, Vec2 at, float radius) {
    for (int y = floor_to_int(at.y - radius), last = floor_to_int(at.y + radius); y <= last; ++y) {
      for (int x = floor_to_int(at.x - radius), end = floor_to_int(at.x + radius); x <= end; ++x) {
        if (map.blocked(x, y) || squared_gap(at, at, x, y) >= radius * radius) continue;
        walled_.push_back({{x, y}, map.weight(x, y)});
        map.set_blocked(x, y, true);
      }
    }
  }

  /// Either end may share a cell with a body, so the search runs between the nearest free places.
  PathResult search(const GridMap& map, Vec3 origin, const PathRequest& request,
                    std::span<Point> path) {
    const auto footing = [&](Point end) {
      const int reach = 3 + floor_to_int(2 * request.radius);
      return nearest_footing(map, end - origin, request.radius, reach, [&](Point place) {
        return misses_bodies(end, place + origin, request.radius) &&
               (map_ == nullptr ||
                is_open_but_for_bodies(ground(end), ground(place), request.radius));
      });
    };
    const std::optional<Point> from = footing(request.from);
    const std::optional<Point> to = footing(request.to);
    if (!from || !to) return {};
    PathResult result = search_.find_path(
        map, {.from = *from, .to = *to, .radius = request.radius, .allow_partial = false},
        path.subspan(1, path.size() - 2));
    if (result.status != PathStatus::found) return result;
    for (Point& corner : path.subspan(1, result.count)) corner += origin;
    path[0] = request.from;
    ++result.count;
    if (!result.truncated) path[result.count++] = request.to;
    return result;
  }

  /// The line may come as close to a wall as its start is.
  bool is_open_but_for_bodies(Vec2 from, Vec2 to, float radius) const {
    const auto open = [&](int x, int y) {
      bool found = !map_->blocked(x, y);
      for (const Walled& walled : walled_) found = found || walled.cell == GridCell{x, y};
      return found;
    };
    const GridCell start = cell_at(lifted(from));
    if (!open(start.x, start.y) || !all_on_line(from, to, open)) return false;
    const GridCell low = cell_at({lesser(from.x, to.x) - radius, lesser(from.y, to.y) - radius});
    const GridCell high = cell_at({greater(from.x, to.x) + radius, greater(from.y, to.y) + radius});
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const float allowed = lesser(radius * radius, squared_gap(from, from, x, y));
        if (squared_gap(from, to, x, y) < 0.9F * allowed && !open(x, y)) return false;
      }
    }
    return true;
  }

  GridMap* map_ = nullptr;
  std::uint64_t version_ = 0;
  float least_radius_ = 0;
  Array<Disc> bodies_;
  Array<Walled> walled_;
  GridMap open_ground_;
  GridSearch search_;
};

}  // namespace wits::detail
