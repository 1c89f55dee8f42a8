// A Detour navmesh in the library's axes and metres: its places, lines and ways between polygons.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <wits/navigation/navigation.hpp>

namespace wits::detail {

struct OnMesh {
  dtPolyRef polygon = 0;  ///< None if the place is not on the mesh.
  Point at;

  WITS_FIELDS(polygon, at)
};

struct Polygon {
  dtPolyRef ref = 0;
  const dtMeshTile* tile = nullptr;
  const dtPoly* poly = nullptr;

  /// Detour holds each off-mesh connection as a polygon with two corners.
  bool is_link() const { return poly->getType() == DT_POLYTYPE_OFFMESH_CONNECTION; }
};

/// Where one polygon leads into the next: a stretch of edge, or at the end of a link, a point.
struct Portal {
  Point left;
  Point right;
};

struct DetourMesh {
  using Place = std::array<float, 3>;
  using Link = PathResult::Link;

  const dtNavMeshQuery* query = nullptr;  ///< None after misuse, and then no place is on the mesh.
  const dtQueryFilter* filter = nullptr;
  float units_per_metre = 1;
  float snap_metres = 1;
  float snap_height_metres = 1;
  std::size_t most_nodes = 0;

  const dtNavMesh& tiles() const { return *query->getAttachedNavMesh(); }

  Place to_mesh(Vec3 place) const {
    place = place * units_per_metre;
    return {place.x, place.z, -place.y};
  }
  Point from_mesh(const float* at) const { return Vec3{at[0], -at[2], at[1]} / units_per_metre; }

  /// Detour turns places into tile numbers without checking that they fit.
  static bool is_in_range(Point place) { return finite(place) && length_squared(place) <= 1.0e14F; }

  OnMesh snap(Point place, float widening = 1) const {
    if (query == nullptr || !is_in_range(place)) return {};
    const float across = snap_metres * widening;
    const float up = snap_height_metres * widening;
    dtPolyRef polygon = 0;
    Place at{};
    const dtStatus status = query->findNearestPoly(
        to_mesh(place).data(), to_mesh({across, -across, up}).data(), filter, &polygon, at.data());
    // It succeeds with no polygon, and with one whose bounding box alone is in reach.
    if (dtStatusFailed(status) || polygon == 0) return {};
    const OnMesh found{polygon, from_mesh(at.data())};
    const Vec3 moved = found.at - place;
    return length(ground(moved)) <= across && magnitude(moved.z) <= up ? found : OnMesh{};
  }

  /// Empty if its tile has gone, or the filter shuts it out.
  std::optional<Polygon> polygon(dtPolyRef ref) const {
    if (query == nullptr || !query->isValidPolyRef(ref, filter)) return {};
    Polygon found{ref};
    tiles().getTileAndPolyByRefUnsafe(ref, &found.tile, &found.poly);
    return found;
  }

  /// On the surface of a polygon that exists.
  Point closest(dtPolyRef ref, Point place) const {
    Place at{};
    query->closestPointOnPoly(ref, to_mesh(place).data(), at.data(), nullptr);
    return from_mesh(at.data());
  }

  /// Calls `visit(next, portal)` for each polygon that can be entered from this one.
  void for_each_exit(const Polygon& from, auto&& visit) const {
    for (unsigned i = from.poly->firstLink; i != DT_NULL_LINK; i = from.tile->links[i].next) {
      const dtLink& exit = from.tile->links[i];
      const std::optional<Polygon> next = polygon(exit.ref);
      if (!next) continue;
      if (const std::optional<Portal> way = portal_at(from, exit, *next)) visit(*next, *way);
    }
  }

  std::optional<Portal> portal(const Polygon& from, const Polygon& to) const {
    const dtLink* const exit = exit_to(from, to.ref);
    return exit != nullptr ? portal_at(from, *exit, to) : std::nullopt;
  }

  /// Of a straight line across `over`, by the filter's prices.
  float cost(Point from, Point to, const Polygon& over, [[maybe_unused]] const Polygon& before,
             [[maybe_unused]] const Polygon& after) const {
#ifdef DT_VIRTUAL_QUERYFILTER
    return filter->getCost(to_mesh(from).data(), to_mesh(to).data(), before.ref, before.tile,
                           before.poly, over.ref, over.tile, over.poly, after.ref, after.tile,
                           after.poly) /
           units_per_metre;
#else
    // The library has no getCost to link against.
    return distance(from, to) * filter->getAreaCost(over.poly->getArea());
#endif
  }

  Link link(const Polygon& connection, Point from, Point to) const {
    return {from, to, tiles().getOffMeshConnectionByRef(connection.ref)->userId,
            connection.poly->getArea()};
  }

  /// It finds the link by its ends, as a polygon's number does not outlast its tile.
  bool is_open(const Link& wanted) const {
    if (query == nullptr || !is_in_range(wanted.from)) return false;
    constexpr float slack = 0.05F;
    std::array<dtPolyRef, 32> under{};
    int count = 0;
    query->queryPolygons(to_mesh(wanted.from).data(),
                         to_mesh({slack, -slack, snap_height_metres}).data(), filter, under.data(),
                         &count, static_cast<int>(under.size()));
    bool open = false;
    for (const dtPolyRef ref : std::span(under).first(static_cast<std::size_t>(count))) {
      for_each_exit(*polygon(ref), [&](const Polygon& next, const Portal& in) {
        if (!next.is_link() || distance(in.left, wanted.from) > slack) return;
        for_each_exit(next, [&](const Polygon& /*landing*/, const Portal& out) {
          open = open || (distance(out.left, wanted.to) <= slack &&
                          link(next, wanted.from, wanted.to) == wanted);
        });
      });
    }
    return open;
  }

  /// Whether the line stays on the mesh, and ends at about the height of `to`.
  bool ray(Point from, Point to, std::span<dtPolyRef> scratch) const {
    const OnMesh start = snap(from);
    if (start.polygon == 0) return false;
    dtRaycastHit hit{};
    hit.path = scratch.data();
    hit.maxPath = static_cast<int>(scratch.size());
    const dtStatus status = query->raycast(start.polygon, to_mesh(start.at).data(),
                                           to_mesh(to).data(), filter, 0, &hit);
    if (dtStatusFailed(status) || dtStatusDetail(status, DT_BUFFER_TOO_SMALL) || hit.t < 1 ||
        hit.pathCount == 0) {
      return false;
    }
    // The ray ignores height, so it may have ended on a floor below or above.
    const Point landing = closest(scratch[static_cast<std::size_t>(hit.pathCount) - 1], to);
    return magnitude(landing.z - to.z) <= snap_height_metres;
  }

  Point slide(Point from, Point to) const {
    const OnMesh start = snap(from);
    if (start.polygon == 0) return from;
    if (!is_in_range(to)) return start.at;
    std::array<dtPolyRef, 64> crossed{};  // As many as Detour visits.
    int count = 0;
    Place end{};
    // Detour looks no further than a sphere on the stride, so a height in `to` would widen that.
    const dtStatus status = query->moveAlongSurface(
        start.polygon, to_mesh(start.at).data(), to_mesh(lifted(ground(to), start.at.z)).data(),
        filter, end.data(), crossed.data(), &count, static_cast<int>(crossed.size()));
    if (dtStatusFailed(status) || count == 0) return start.at;
    return closest(crossed[static_cast<std::size_t>(count) - 1], from_mesh(end.data()));
  }

 private:
  static const dtLink* exit_to(const Polygon& from, dtPolyRef to) {
    for (unsigned i = from.poly->firstLink; i != DT_NULL_LINK; i = from.tile->links[i].next) {
      if (from.tile->links[i].ref == to) return &from.tile->links[i];
    }
    return nullptr;
  }

  Point corner(const Polygon& of, unsigned index) const {
    return from_mesh(&of.tile->verts[std::size_t{3} * of.poly->verts[index % of.poly->vertCount]]);
  }

  std::optional<Portal> portal_at(const Polygon& from, const dtLink& exit,
                                  const Polygon& to) const {
    if (to.is_link()) {
      // Only the link knows which of its ends stands on this polygon.
      const dtLink* const back = exit_to(to, from.ref);
      if (back == nullptr) return {};
      return Portal{corner(to, back->edge), corner(to, back->edge)};
    }
    const Point left = corner(from, exit.edge);
    if (from.is_link()) return Portal{left, left};
    const Point right = corner(from, exit.edge + 1U);
    if (exit.side == 0xFF) return Portal{left, right};
    // Between tiles, two polygons may share only part of an edge.
    const Vec3 step = (right - left) / 255;
    return Portal{left + step * static_cast<float>(exit.bmin),
                  left + step * static_cast<float>(exit.bmax)};
  }
};

}  // namespace wits::detail
