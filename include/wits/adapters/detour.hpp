// Paths from a Detour navmesh, as a model of the Navigation concept. Link with wits::detour.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <wits/core/assert.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/navigation/navigation.hpp>

namespace wits {

/// The scale of a navmesh, and how places are snapped to it.
struct DetourConfig {
  /// Of the mesh, which is Y-up as Detour requires.
  float units_per_metre = 1;
  /// A place this close to the mesh counts as on it. It should exceed the radius that the mesh was
  /// built for, as the mesh stops that far from each wall.
  float snap_metres = 1;
  /// The same for height. Keep it under half the distance between floors.
  float snap_height_metres = 1;
};

/// Paths from a Detour navmesh, for a Navigator. Places go in and out in the library's axes and
/// metres. A request's radius is ignored, as the mesh has one built in, and paths are always
/// smoothed. It serves one thread at a time.
class DetourNavigation {
 public:
  /// The query must be initialised. It and the filter stay the caller's, and must outlive this.
  /// A search stops at the query's node limit. It then gives a `partial`, `truncated` path towards
  /// the goal, or `no_path` if partial paths are not wanted.
  DetourNavigation(const dtNavMeshQuery* query, const dtQueryFilter* filter,
                   DetourConfig config = {},
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : query_(query),
        filter_(filter),
        config_(config),
        corridor_(memory),
        corners_(memory),
        corner_flags_(memory) {
    if (detail::expect(query != nullptr && query->getNodePool() != nullptr && filter != nullptr,
                       "DetourNavigation needs an initialised query and a filter") &&
        detail::expect(
            config.units_per_metre > 0 && config.snap_metres > 0 && config.snap_height_metres > 0,
            "a DetourConfig's lengths are above zero")) {
      // A corridor has no more polygons than the search has nodes, so it is never cut short.
      corridor_.resize(static_cast<std::size_t>(query->getNodePool()->getMaxNodes()));
    }
  }

  /// Call it after changing tiles, polygon flags or the filter, so that paths are checked again.
  void mesh_changed() { ++version_; }
  /// How often `mesh_changed` has been called.
  std::uint64_t version() const { return version_; }

  /// Searches at once, and writes the start, each corner and the end into `path`.
  PathResult find_path(const PathRequest& request, std::span<Point> path) {
    const OnMesh start = snap(request.from, 1);
    OnMesh goal = snap(request.to, 1);
    const bool goal_on_mesh = goal.polygon != 0;
    for (int doublings = 2; goal.polygon == 0 && request.allow_partial && doublings <= 16;
         doublings += 2) {
      goal = snap(request.to, static_cast<float>(1 << doublings));
    }
    if (start.polygon == 0 || goal.polygon == 0) return {.status = PathStatus::bad_endpoint};

    int polygons = 0;
    const dtStatus search =
        query_->findPath(start.polygon, goal.polygon, start.at.data(), goal.at.data(), filter_,
                         corridor_.data(), &polygons, static_cast<int>(corridor_.size()));
    PathResult result{.work = 1};
    if (dtStatusFailed(search) || polygons == 0) return result;
    // Within one polygon Detour does not search, and its pool still holds the search before.
    if (start.polygon != goal.polygon) {
      result.work += static_cast<std::uint32_t>(query_->getNodePool()->getNodeCount());
    }

    // Success only means that there is a corridor: it may stop short of the goal.
    const bool stops_short = dtStatusDetail(search, DT_PARTIAL_RESULT);
    if (stops_short && !request.allow_partial) return result;
    Place end = goal.at;
    if (stops_short) {
      const dtPolyRef last = corridor_[static_cast<std::size_t>(polygons) - 1];
      if (dtStatusFailed(query_->closestPointOnPoly(last, goal.at.data(), end.data(), nullptr))) {
        return result;
      }
    }
    if (!pull_string(start.at, end, polygons, path, result)) return result;
    result.status = stops_short || !goal_on_mesh ? PathStatus::partial : PathStatus::found;
    result.truncated |= stops_short && polygons > 1 && dtStatusDetail(search, DT_OUT_OF_NODES);
    return result;
  }

  /// Whether the straight line stays on the mesh and ends on the floor that `to` is on. Off-mesh
  /// connections are not lines, so a stretch of a path that takes one is not clear.
  bool is_clear(Point from, Point to, float /*radius*/ = 0) {
    const OnMesh start = snap(from, 1);
    const OnMesh goal = snap(to, 1);
    if (start.polygon == 0 || goal.polygon == 0) return false;
    // Paths turn on the mesh's very corners and run along its edges, where Detour's ray goes either
    // way. So the line is shortened by a hair, and may pass a hair to one side.
    const Point a = from_mesh(start.at);
    const Point b = from_mesh(goal.at);
    if (distance(a, b) < 4 * hair) return true;
    const Vec3 along = normalized(b - a) * hair;
    const Vec3 aside{along.y, -along.x, 0};
    return ray(a + along, b - along) || ray(a + along + aside, b - along + aside) ||
           ray(a + along - aside, b - along - aside);
  }

 private:
  using Place = std::array<float, 3>;
  struct OnMesh {
    dtPolyRef polygon = 0;
    Place at{};
  };

  static constexpr float hair = 0.01F;

  Place to_mesh(Vec3 place) const {
    place = place * config_.units_per_metre;
    return {place.x, place.z, -place.y};
  }
  Point from_mesh(const Place& at) const {
    return Vec3{at[0], -at[2], at[1]} / config_.units_per_metre;
  }

  OnMesh snap(Point place, float widening) const {
    // Detour turns places into tile numbers without checking that they fit.
    if (corridor_.empty() || !detail::finite(place) || length_squared(place) > 1.0e14F) return {};
    const float across = config_.snap_metres * widening;
    const float up = config_.snap_height_metres * widening;
    const Place extents = to_mesh({across, -across, up});
    OnMesh found;
    const dtStatus status = query_->findNearestPoly(to_mesh(place).data(), extents.data(), filter_,
                                                    &found.polygon, found.at.data());
    // It succeeds with no polygon, and with one whose bounding box alone is in reach.
    if (dtStatusFailed(status) || found.polygon == 0) return {};
    const Vec3 moved = from_mesh(found.at) - place;
    return length(ground(moved)) <= across && std::abs(moved.z) <= up ? found : OnMesh{};
  }

  bool pull_string(const Place& start, const Place& end, int polygons, std::span<Point> path,
                   PathResult& result) {
    result.truncated = path.empty();
    if (path.empty()) return true;
    const std::size_t room = detail::lesser(path.size(), 2 * corridor_.size() + 2);
    corners_.resize(3 * room);
    corner_flags_.resize(room);
    int count = 0;
    const dtStatus status = query_->findStraightPath(
        start.data(), end.data(), corridor_.data(), polygons, corners_.data(), corner_flags_.data(),
        nullptr, &count, static_cast<int>(room));
    if (dtStatusFailed(status) || count == 0) return false;
    result.count = static_cast<std::size_t>(count);
    for (std::size_t i = 0; i < result.count; ++i) {
      path[i] = from_mesh({corners_[3 * i], corners_[3 * i + 1], corners_[3 * i + 2]});
    }
    // DT_BUFFER_TOO_SMALL is also set when the path fits exactly.
    result.truncated = (corner_flags_[result.count - 1] & DT_STRAIGHTPATH_END) == 0;
    return true;
  }

  bool ray(Point from, Point to) {
    const OnMesh start = snap(from, 1);
    if (start.polygon == 0) return false;
    const Place end = to_mesh(to);
    dtRaycastHit hit{};
    hit.path = corridor_.data();
    hit.maxPath = static_cast<int>(corridor_.size());
    const dtStatus status =
        query_->raycast(start.polygon, start.at.data(), end.data(), filter_, 0, &hit);
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_BUFFER_TOO_SMALL) || hit.t < 1 ||
        hit.pathCount == 0) {
      return false;
    }
    // The ray ignores height, so it may have ended on a floor below or above.
    Place landing{};
    const dtPolyRef last = corridor_[static_cast<std::size_t>(hit.pathCount) - 1];
    return dtStatusSucceed(query_->closestPointOnPoly(last, end.data(), landing.data(), nullptr)) &&
           std::abs(from_mesh(landing).z - to.z) <= config_.snap_height_metres;
  }

  const dtNavMeshQuery* query_;
  const dtQueryFilter* filter_;
  DetourConfig config_;
  std::uint64_t version_ = 0;
  detail::Array<dtPolyRef> corridor_;  ///< Empty after misuse, and then no place is on the mesh.
  detail::Array<float> corners_;
  detail::Array<unsigned char> corner_flags_;
};

}  // namespace wits
