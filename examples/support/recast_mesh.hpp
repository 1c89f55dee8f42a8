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
  std::vector<float> corners;  ///< Nine numbers a triangle.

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
};

template <class T>
using RecastOwned = std::unique_ptr<T, void (*)(T*)>;

/// One tile, in which every polygon has flag 1.
struct NavMesh {
  RecastOwned<dtNavMesh> mesh{dtAllocNavMesh(), dtFreeNavMesh};
  RecastOwned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
};

namespace detail {

inline bool find_walkable_space(rcContext& context, const Level& level, const NavMeshConfig& config,
                                rcCompactHeightfield& space) {
  const int corners = static_cast<int>(level.corners.size() / 3);
  float low[3];
  float high[3];
  rcCalcBounds(level.corners.data(), corners, low, high);
  int width = 0;
  int depth = 0;
  rcCalcGridSize(low, high, config.cell_size, &width, &depth);
  high[1] += config.body_height;

  std::vector<int> indices(static_cast<std::size_t>(corners));
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = static_cast<int>(i);
  std::vector<unsigned char> areas(indices.size() / 3);
  rcMarkWalkableTriangles(&context, config.max_slope_degrees, level.corners.data(), corners,
                          indices.data(), corners / 3, areas.data());

  const int height = static_cast<int>(std::ceil(config.body_height / config.cell_height));
  const int climb = static_cast<int>(std::lround(config.step_height / config.cell_height));
  const int radius = static_cast<int>(std::ceil(config.body_radius / config.cell_size));
  const RecastOwned<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
  if (!rcCreateHeightfield(&context, *solid, width, depth, low, high, config.cell_size,
                           config.cell_height) ||
      !rcRasterizeTriangles(&context, level.corners.data(), areas.data(), corners / 3, *solid,
                            climb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterLedgeSpans(&context, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  return rcBuildCompactHeightfield(&context, height, climb, *solid, space) &&
         rcErodeWalkableArea(&context, radius, space);
}

inline bool add_tile(const rcPolyMesh& polygons, const rcPolyMeshDetail& heights,
                     const NavMeshConfig& config, dtNavMesh& mesh) {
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
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&tile, &data, &size)) return false;
  if (dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA))) return true;
  dtFree(data);
  return false;
}

}  // namespace detail

inline wits::Result<NavMesh> build_navmesh(const Level& level, const NavMeshConfig& config = {}) {
  if (level.corners.empty()) return wits::Error{"the level has no triangles"};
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
  if (!detail::find_walkable_space(context, level, config, *space) ||
      !rcBuildDistanceField(&context, *space) ||
      !rcBuildRegions(&context, *space, 0, smallest_island, smallest_region) ||
      !rcBuildContours(&context, *space, outline_error, longest_edge, *outlines) ||
      !rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, *polygons) ||
      !rcBuildPolyMeshDetail(&context, *polygons, *space, height_sample_gap * config.cell_size,
                             config.cell_height, *heights)) {
    return wits::Error{"Recast could not build a mesh from the level"};
  }
  if (polygons->npolys == 0) return wits::Error{"the level has nowhere to stand"};
  NavMesh built;
  if (!detail::add_tile(*polygons, *heights, config, *built.mesh) ||
      dtStatusFailed(built.query->init(built.mesh.get(), config.search_nodes))) {
    return wits::Error{"Detour refused the mesh or its number of search nodes"};
  }
  return built;
}

}  // namespace example
