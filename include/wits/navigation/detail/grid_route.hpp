// Turns the records of a finished grid search into the points that a body walks through.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/navigation.hpp>

namespace wits::detail {

class GridRoute {
 public:
  explicit GridRoute(Memory* memory) : corners_(memory) {}

  /// Just the straight line.
  void set(Vec2 from, Vec2 to) {
    corners_.clear();
    add(from);
    add(to);
  }

  /// From `from` through the records that lead to `last`, and on to `to`.
  void set(Vec2 from, Vec2 to, const GridFootprint& body, const Array<GridRecord>& records,
           std::uint32_t last, PathResult& result) {
    corners_.clear();
    add(to);
    GridCell at = records[last].cell();
    GridCell heading;
    const auto go_back_to = [&](GridCell earlier) {
      if (earlier == at) return;
      const GridCell turned = signs(earlier - at);
      if (turned != heading) add(body.centre(at));
      heading = turned;
      at = earlier;
    };
    std::uint32_t links = 0;
    for (std::uint32_t i = records[last].parent; i != none; i = records[i].parent, ++links) {
      // A jump goes diagonally first, then straight.
      const GridCell parent = records[i].cell();
      const GridCell jump = at - parent;
      const GridCell way = signs(jump);
      go_back_to(parent + way * lesser(jump.x * way.x, jump.y * way.y));
      go_back_to(parent);
    }
    add(body.centre(at));
    add(from);
    result.work += links / 4;
    for (std::size_t i = 0, j = corners_.size() - 1; i < j; ++i, --j) {
      std::swap(corners_[i], corners_[j]);
    }
  }

  /// Empties the route into `path`. Every point has the height of `request.from`.
  void write(const PathRequest& request, const GridFootprint& body, std::span<Point> path,
             PathResult& result) {
    std::size_t at = 0;
    while (at < corners_.size() && result.count < path.size()) {
      path[result.count++] = lifted(corners_[at], request.from.z);
      at = request.smooth ? furthest_clear(at, body, result.work) : at + 1;
    }
    result.truncated = at < corners_.size();
    corners_.clear();
  }

 private:
  static GridCell signs(GridCell a) { return {clamp(a.x, -1, 1), clamp(a.y, -1, 1)}; }

  void add(Vec2 corner) {
    if (corners_.empty() || corners_.back() != corner) corners_.push_back(corner);
  }

  /// Doubles its stride and then halves it, so that a long clear stretch is not quadratic.
  std::size_t furthest_clear(std::size_t from, const GridFootprint& body,
                             std::uint32_t& work) const {
    std::size_t clear = from + 1;
    std::size_t blocked = corners_.size();
    for (std::size_t stride = 1; clear + 1 < blocked; stride = lesser(stride * 2, blocked)) {
      const std::size_t tried = lesser(clear + stride, (clear + blocked) / 2);
      (can_skip(from, tried, body, work) ? clear : blocked) = tried;
    }
    return clear;
  }

  /// A short cut may not cross ground heavier than the lightest that it replaces.
  bool can_skip(std::size_t from, std::size_t to, const GridFootprint& body,
                std::uint32_t& work) const {
    const GridMap& map = body.map();
    const Vec2 a = corners_[from];
    const Vec2 b = corners_[to];
    work += body.line_work(a, b);
    if (!map.is_clear(lifted(a), lifted(b), body.radius())) return false;
    if (!body.map_is_weighted()) return true;
    int heaviest = 0;
    all_on_line(a, b, [&](int x, int y) {
      heaviest = greater(heaviest, map.weight(x, y));
      return true;
    });
    const auto no_lighter = [&](int x, int y) { return map.weight(x, y) >= heaviest; };
    for (std::size_t i = from; i < to && heaviest > 1; ++i) {
      if (!all_on_line(corners_[i], corners_[i + 1], no_lighter)) return false;
    }
    return true;
  }

  Array<Vec2> corners_;
};

}  // namespace wits::detail
