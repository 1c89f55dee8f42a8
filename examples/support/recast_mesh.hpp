// Builds a Detour navmesh from a level's triangles with Recast. Needs `wits_needs(recast)`.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>
#include <wits/core/result.hpp>
#include <wits/core/vec.hpp>

namespace example {

/// Triangles in Recast's axes: Y is up.
struct Level {
  /// A jump, a ladder or a door. Its ends are in one tile, or in two that touch.
  struct Link {
    wits::Vec3 from;
    wits::Vec3 to;
    bool both_ways = true;
    unsigned char area = 0;
  };

  std::vector<float> corners;  ///< Nine numbers a triangle.
  std::vector<Link> links;     ///< Each has its index as its user id.

  /// Anticlockwise as seen from the side that is walked on.
  void add_quad(wits::Vec3 a, wits::Vec3 b, wits::Vec3 c, wits::Vec3 d) {
    for (const wits::Vec3 at : {a, b, c, a, c, d})
      corners.insert(corners.end(), {at.x, at.y, at.z});
  }
  /// A rectangle that slopes along x, from the height of `low` to that of `high`.
  void add_floor(wits::Vec3 low, wits::Vec3 high) {
    add_quad(low, {low.x, low.y, high.z}, high, {high.x, high.y, low.z});
  }
  /// Its top and four sides. Recast takes a box that one could stand in for a hollow room.
  void add_box(wits::Vec3 low, wits::Vec3 high) {
    add_floor({low.x, high.y, low.z}, high);
    for (const float x : {low.x, high.x}) {
      add_quad({x, low.y, low.z}, {x, high.y, low.z}, {x, high.y, high.z}, {x, low.y, high.z});
    }
    for (const float z : {low.z, high.z}) {
      add_quad({low.x, low.y, z}, {low.x, high.y, z}, {high.x, high.y, z}, {high.x, low.y, z});
    }
  }
};

/// Lengths are in the level's own units.
struct NavMeshConfig {
  float cell_size = 0.2F;
  float cell_height = 0.1F;
  float body_radius = 0.4F;
  float body_height = 1.8F;
  float step_height = 0.4F;
  float max_slope_degrees = 45;
  int search_nodes = 2048;
  int tile_cells = 0;  ///< Along each side of a tile. With 0, the level is one tile.
};

template <class T>
using RecastOwned = std::unique_ptr<T, void (*)(T*)>;

/// Every polygon and link has flag 1.
struct NavMesh {
  RecastOwned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
  RecastOwned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
};

namespace detail {

/// The cells that one tile is built from. They reach `border` cells into its neighbours.
struct Patch {
  float low[3]{};
  float high[3]{};
  int width = 0;
  int depth = 0;
  int border = 0;
  int tile_x = 0;
  int tile_y = 0;
};

inline int radius_cells(const NavMeshConfig& config) {
  return static_cast<int>(std::ceil(config.body_radius / config.cell_size));
}

inline Patch whole_level(const Level& level, const NavMeshConfig& config) {
  Patch all;
  rcCalcBounds(level.corners.data(), static_cast<int>(level.corners.size() / 3), all.low, all.high);
  rcCalcGridSize(all.low, all.high, config.cell_size, &all.width, &all.depth);
  all.high[1] += config.body_height;
  return all;
}

inline Patch tile_of(const Patch& all, const NavMeshConfig& config, int x, int y) {
  if (config.tile_cells == 0) return all;
  const int border = radius_cells(config) + 3;
  const int side = config.tile_cells + 2 * border;
  const auto edge = [&](int axis, int tile, int cells) {
    return all.low[axis] +
           static_cast<float>(tile * config.tile_cells - border + cells) * config.cell_size;
  };
  return {{edge(0, x, 0), all.low[1], edge(2, y, 0)},
          {edge(0, x, side), all.high[1], edge(2, y, side)},
          side,
          side,
          border,
          x,
          y};
}

inline bool find_walkable_space(rcContext& context, const Level& level, const NavMeshConfig& config,
                                const Patch& patch, rcCompactHeightfield& space) {
  const int corners = static_cast<int>(level.corners.size() / 3);
  std::vector<int> indices(static_cast<std::size_t>(corners));
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = static_cast<int>(i);
  std::vector<unsigned char> areas(indices.size() / 3);
  rcMarkWalkableTriangles(&context, config.max_slope_degrees, level.corners.data(), corners,
                          indices.data(), corners / 3, areas.data());

  const int height = static_cast<int>(std::ceil(config.body_height / config.cell_height));
  const int climb = static_cast<int>(std::lround(config.step_height / config.cell_height));
  const RecastOwned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
  if (!rcCreateHeightfield(&context, *solid, patch.width, patch.depth, patch.low, patch.high,
                           config.cell_size, config.cell_height) ||
      !rcRasterizeTriangles(&context, level.corners.data(), areas.data(), corners / 3, *solid,
                            climb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  return rcBuildCompactHeightfield(&context, height, climb, *solid, space) &&
         rcErodeWalkableArea(&context, radius_cells(config), space);
}

inline bool add_tile(const rcPolyMesh& polygons, const rcPolyMeshDetail& heights,
                     const Level& level, const NavMeshConfig& config, const Patch& patch,
                     dtNavMesh& mesh) {
  const std::vector<unsigned short> flags(static_cast<std::size_t>(polygons.npolys), 1);
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyAreas = polygons.areas;
  tile.polyFlags = flags.data();
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  tile.detailMeshes = heights.meshes;
  tile.detailVerts = heights.verts;
  tile.detailVertsCount = heights.nverts;
  tile.detailTris = heights.tris;
  tile.detailTriCount = heights.ntris;
  tile.walkableHeight = config.body_height;
  tile.walkableRadius = config.body_radius;
  tile.walkableClimb = config.step_height;
  rcVcopy(tile.bmin, polygons.bmin);
  rcVcopy(tile.bmax, polygons.bmax);
  tile.cs = polygons.cs;
  tile.ch = polygons.ch;
  tile.buildBvTree = true;
  tile.tileX = patch.tile_x;
  tile.tileY = patch.tile_y;

  // Every tile is offered every link, and keeps those that start in it.
  std::vector<float> ends;
  std::vector<unsigned char> directions, areas;
  std::vector<unsigned> ids;
  for (const Level::Link& link : level.links) {
    for (const wits::Vec3 at : {link.from, link.to}) ends.insert(ends.end(), {at.x, at.y, at.z});
    directions.push_back(link.both_ways ? 1 : 0);
    areas.push_back(link.area);
    ids.push_back(static_cast<unsigned>(ids.size()));
  }
  const std::vector<float> radii(ids.size(), config.body_radius);
  const std::vector<unsigned short> link_flags(ids.size(), 1);
  tile.offMeshConVerts = ends.data();
  tile.offMeshConRad = radii.data();
  tile.offMeshConFlags = link_flags.data();
  tile.offMeshConAreas = areas.data();
  tile.offMeshConDir = directions.data();
  tile.offMeshConUserID = ids.data();
  tile.offMeshConCount = static_cast<int>(ids.size());

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&tile, &data, &size)) return false;
  if (dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) return true;
  dtFree(data);
  return false;
}

/// Returns how many polygons the tile has.
inline wits::Result<int> build_tile(const Level& level, const NavMeshConfig& config,
                                    const Patch& patch, dtNavMesh& mesh) {
  rcContext context(false);
  const RecastOwned<rcCompactHeightfield> space{rcAllocCompactHeightfield(),
                                                rcFreeCompactHeightfield};
  const RecastOwned<rcContourSet> outlines{rcAllocContourSet(), rcFreeContourSet};
  const RecastOwned<rcPolyMesh> polygons{rcAllocPolyMesh(), rcFreePolyMesh};
  const RecastOwned<rcPolyMeshDetail> heights{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
  // In cells.
  constexpr int smallest_island = 16;
  constexpr int smallest_region = 400;
  constexpr float outline_error = 1.3F;
  constexpr int longest_edge = 40;
  constexpr float height_sample_gap = 6;
  if (!find_walkable_space(context, level, config, patch, *space) ||
      !rcBuildDistanceField(&context, *space) ||
      !rcBuildRegions(&context, *space, patch.border, smallest_island, smallest_region) ||
      !rcBuildContours(&context, *space, outline_error, longest_edge, *outlines) ||
      !rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons) ||
      !rcBuildPolyMeshDetail(&context, *polygons, *space, height_sample_gap * config.cell_size,
                             config.cell_height, *heights)) {
    return wits::Error{"Recast could not build a mesh from the level"};
  }
  if (polygons->npolys != 0 && !add_tile(*polygons, *heights, level, config, patch, mesh))
    return wits::Error{"Detour refused a tile"};
  return polygons->npolys;
}

}  // namespace detail

inline wits::Result<NavMesh> build_navmesh(const Level& level, const NavMeshConfig& config = {}) {
  if (level.corners.empty()) return wits::Error{"the level has no triangles"};
  const detail::Patch all = detail::whole_level(level, config);
  const int side = config.tile_cells != 0 ? config.tile_cells : rcMax(all.width, all.depth) + 1;
  const int across = (all.width + side - 1) / side;
  const int down = (all.depth + side - 1) / side;
  const float metres = static_cast<float>(side) * config.cell_size;
  constexpr int most_polygons = 1 << 22;  // What a dtPolyRef has room for, in all the tiles.
  const int tiles = rcMax(across * down, 1);
  const dtNavMeshParams grid{
      {all.low[0], all.low[1], all.low[2]}, metres, metres, tiles, most_polygons / 2 / tiles};
  NavMesh built;
  if (dtStatusFailed(built.mesh->init(&grid)) ||
      dtStatusFailed(built.query->init(built.mesh.get(), config.search_nodes))) {
    return wits::Error{"Detour refused the number of tiles or of search nodes"};
  }
  int polygons = 0;
  for (int i = 0; i < across * down; ++i) {
    const wits::Result<int> added = detail::build_tile(
        level, config, detail::tile_of(all, config, i % across, i / across), *built.mesh);
    if (!added) return added.error();
    polygons += *added;
  }
  if (polygons == 0) return wits::Error{"the level has nowhere to stand"};
  return built;
}

}  // namespace example
