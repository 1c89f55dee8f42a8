// Turns the polygons that a navmesh search has found into corners and links.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/adapters/detail/detour_frontier.hpp>

namespace wits::detail {

class DetourRoute {
 public:
  explicit DetourRoute(Memory* memory)
      : corridor_(memory), corners_(memory), points_(memory), links_(memory) {}

  /// Collects the polygons from the start, which must exist, to the node `last`. False if a change
  /// to the mesh has cut them; it then keeps those before the cut.
  bool trace(const DetourMesh& mesh, const DetourFrontier& frontier, std::uint32_t last) {
    const auto& nodes = frontier.nodes();
    corridor_.clear();
    // Counted, because a damaged save could hold a ring of parents.
    for (std::uint32_t i = last; i != 0 && corridor_.size() < nodes.size(); i = nodes[i].parent)
      corridor_.push_back(nodes[i].entry.polygon);
    corridor_.push_back(nodes[0].entry.polygon);
    std::reverse(corridor_.begin(), corridor_.end());

    std::size_t sound = 1;
    Polygon here = *mesh.polygon(corridor_[0]);
    for (std::size_t i = 1; i < corridor_.size(); ++i) {
      const std::optional<Polygon> next = mesh.polygon(corridor_[i]);
      if (!next || !mesh.portal(here, *next)) break;
      here = *next;
      if (!here.is_link()) sound = i + 1;
    }
    const bool whole = sound == corridor_.size();
    corridor_.resize(sound);
    return whole;
  }

  dtPolyRef last_polygon() const { return corridor_.back(); }

  /// Sets all of `result` but its status, and adds to its work.
  void write(const DetourMesh& mesh, Point start, Point end, std::span<Point> path,
             PathResult& result) {
    points_.clear();
    links_.clear();
    points_.push_back(start);
    // Each walk between two links is pulled tight by itself. Detour's funnel sees only the ground
    // plane, on which the two ends of a ladder are one point.
    std::size_t first = 0;
    for (std::size_t i = 1; i < corridor_.size() && points_.size() <= path.size(); ++i) {
      const Polygon polygon = *mesh.polygon(corridor_[i]);
      if (!polygon.is_link()) continue;
      const Point entry = mesh.portal(*mesh.polygon(corridor_[i - 1]), polygon)->left;
      const Point exit = mesh.portal(polygon, *mesh.polygon(corridor_[i + 1]))->left;
      walk(mesh, first, i, entry, path.size());
      if (points_.size() < path.size()) links_.push_back(mesh.link(polygon, points_.back(), exit));
      points_.push_back(exit);
      first = i + 1;
    }
    walk(mesh, first, corridor_.size(), end, path.size());

    result.count = lesser(points_.size(), path.size());
    result.truncated = points_.size() > path.size();
    result.links = links_;
    result.work += static_cast<std::uint32_t>(corridor_.size() / 2);
    std::copy_n(points_.begin(), result.count, path.begin());
  }

 private:
  /// Adds the corners from the last point to `to`, over the polygons from `first` to before `last`.
  /// It stops once there are more points than `room`.
  void walk(const DetourMesh& mesh, std::size_t first, std::size_t last, Point to,
            std::size_t room) {
    if (points_.size() > room) return;
    // Detour reports a full buffer even when the rest would only have repeated its last corner.
    const std::size_t most = lesser(room, 2 * (last - first)) + 3;
    corners_.resize(3 * most);
    int count = 0;
    mesh.query->findStraightPath(mesh.to_mesh(points_.back()).data(), mesh.to_mesh(to).data(),
                                 &corridor_[first], static_cast<int>(last - first), corners_.data(),
                                 nullptr, nullptr, &count, static_cast<int>(most));
    for (std::size_t i = 1; i < static_cast<std::size_t>(count); ++i) {
      const Point corner = mesh.from_mesh(&corners_[3 * i]);
      // The same spot may come twice, at the height of a polygon and at that of its surface.
      if (distance(ground(corner), ground(points_.back())) > 1e-3F) points_.push_back(corner);
    }
  }

  Array<dtPolyRef> corridor_;
  Array<float> corners_;
  Array<Point> points_;
  Array<PathResult::Link> links_;
};

}  // namespace wits::detail
