// Paths from a Detour navmesh, as a model of the Navigation concept. Link with wits::detour.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <DetourNode.h>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <wits/adapters/detail/detour_search.hpp>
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
  /// A search that is spread over frames, as a Navigator's are. It can be copied and saved.
  class Search : public detail::DetourSearch {
   public:
    /// It keeps its scratch memory, so reuse it.
    explicit Search(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : DetourSearch(memory) {}

    /// Drops any search under way.
    void begin(const PathRequest& request) { DetourSearch::begin(request); }

    /// Works for about `budget`, and writes `path` only when the status is
    /// no longer `searching`. If the mesh changes between slices, check the path that it gives.
    /// It takes no derived class, so that a Navigator calls any `find_path` that one may have.
    PathResult resume(const std::same_as<DetourNavigation> auto& nav, std::uint32_t budget,
                      std::span<Point> path) {
      return DetourSearch::resume(nav.mesh_, nav.version_, budget, path);
    }
  };

  /// The query must be initialised. It and the filter stay the caller's, and must outlive this.
  /// A search stops at the query's node limit. It then gives a `partial`, `truncated` path towards
  /// the goal, or `no_path` if partial paths are not wanted.
  DetourNavigation(const dtNavMeshQuery* query, const dtQueryFilter* filter,
                   DetourConfig config = {},
                   std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : search_(memory), crossed_(memory) {
    if (detail::expect(query != nullptr && query->getNodePool() != nullptr && filter != nullptr,
                       "DetourNavigation needs an initialised query and a filter") &&
        detail::expect(
            config.units_per_metre > 0 && config.snap_metres > 0 && config.snap_height_metres > 0,
            "a DetourConfig's lengths are above zero")) {
      crossed_.resize(static_cast<std::size_t>(query->getNodePool()->getMaxNodes()));
      mesh_ = {query,
               filter,
               config.units_per_metre,
               config.snap_metres,
               config.snap_height_metres,
               crossed_.size()};
    }
  }

  /// Call it after changing tiles, polygon flags or the filter, so that paths are checked again.
  void mesh_changed() { ++version_; }
  /// How many times `mesh_changed` has been called.
  std::uint64_t version() const { return version_; }

  /// A whole search, now. Each off-mesh connection that the path takes is among its `links`.
  PathResult find_path(const PathRequest& request, std::span<Point> path) {
    search_.begin(request);
    return search_.resume(mesh_, version_, ~std::uint32_t{0}, path);
  }

  /// Whether the straight line stays on the mesh and ends on the floor that `to` is on. Off-mesh
  /// connections are not lines, so a stretch of a path that takes one is not clear.
  bool is_clear(Point from, Point to, float /*radius*/ = 0) {
    const detail::OnMesh start = mesh_.snap(from);
    const detail::OnMesh goal = mesh_.snap(to);
    if (start.polygon == 0 || goal.polygon == 0) return false;
    // Paths turn on the mesh's very corners and run along its edges, where Detour's ray goes either
    // way. So the line is shortened by a hair, and may pass a hair to one side.
    constexpr float hair = 0.01F;
    if (distance(start.at, goal.at) < 4 * hair) return true;
    const Vec3 along = normalized(goal.at - start.at) * hair;
    const Vec3 aside{along.y, -along.x, 0};
    const auto ray = [&](Vec3 offset) {
      return mesh_.ray(start.at + along + offset, goal.at - along + offset, crossed_);
    };
    return ray({}) || ray(aside) || ray(-aside);
  }

  /// Whether the link can be taken now: its tiles are there, and the filter lets it through.
  bool is_open(const PathResult::Link& link) const { return mesh_.is_open(link); }

  /// The nearest place on the mesh's surface, if one is within the snapping distances.
  std::optional<Point> snap(Point place) const {
    const detail::OnMesh found = mesh_.snap(place);
    return found.polygon != 0 ? std::optional(found.at) : std::nullopt;
  }

  /// Where one stride from `from` to `to` ends: on the surface, whatever the height of `to`, and
  /// along any edge that is in the way. A body that is not on the mesh stays at `from`.
  Point slide(Point from, Point to) const { return mesh_.slide(from, to); }

 private:
  detail::DetourMesh mesh_;
  std::uint64_t version_ = 0;
  detail::DetourSearch search_;
  detail::Array<dtPolyRef> crossed_;
};

}  // namespace wits
