// The place on a navmesh that is nearest to one far off it, found a slice at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <wits/adapters/detail/detour_mesh.hpp>

namespace wits::detail {

/// Detour's own query looks up every cell of the tile grid in a box, so its cost is the square of
/// the distance. This reads the bounds of each tile twice, and the polygons of the nearest few.
class DetourNearest {
 public:
  /// With no polygon if the mesh is empty.
  const OnMesh& found() const { return found_; }

  /// Does one unit of work. False, having done none, when it has finished.
  bool step(const DetourMesh& mesh, Point place) {
    const auto tiles = static_cast<std::uint32_t>(mesh.tiles().getMaxTiles());
    for (int i = 0; i < tiles_a_step; ++i, ++visits_) {
      if (visits_ / 2 >= tiles) return i != 0;
      // The second round starts at the nearest tile, so that most of the others can be passed over.
      const bool first_round = visits_ < tiles;
      const std::uint32_t index = first_round ? visits_ : (visits_ + first_tile_) % tiles;
      const dtMeshTile& tile = *mesh.tiles().getTile(static_cast<int>(index));
      if (tile.header == nullptr) continue;
      const double gap = squared_gap(place, nearest_in_bounds(mesh, *tile.header, place));
      if (first_round) {
        if (gap < first_gap_) {
          first_gap_ = gap;
          first_tile_ = index;
        }
      } else if (polygon_ < static_cast<std::uint32_t>(tile.header->polyCount) &&
                 beats(gap, place)) {
        try_polygon(mesh, mesh.tiles().getPolyRefBase(&tile) | polygon_++, place);
        return true;
      }
      polygon_ = 0;
    }
    return true;
  }

  WITS_FIELDS(found_, first_gap_, first_tile_, visits_, polygon_)

  /// From a kilometre off, floats cannot tell which of two neighbouring places is the nearer.
  static double squared_gap(Point a, Point b) {
    const auto square = [](double from, double to) { return (to - from) * (to - from); };
    return square(a.x, b.x) + square(a.y, b.y) + square(a.z, b.z);
  }

 private:
  static constexpr int tiles_a_step = 32;

  static Point nearest_in_bounds(const DetourMesh& mesh, const dtMeshHeader& tile, Point place) {
    DetourMesh::Place at = mesh.to_mesh(place);
    for (std::size_t i = 0; i < at.size(); ++i) at[i] = clamp(at[i], tile.bmin[i], tile.bmax[i]);
    return mesh.from_mesh(at.data());
  }

  bool beats(double gap, Point place) const {
    return found_.polygon == 0 || gap < squared_gap(place, found_.at);
  }

  void try_polygon(const DetourMesh& mesh, dtPolyRef ref, Point place) {
    const std::optional<Polygon> polygon = mesh.polygon(ref);
    if (!polygon || polygon->is_link()) return;
    const Point at = mesh.closest(ref, place);
    if (beats(squared_gap(place, at), place)) found_ = {ref, at};
  }

  OnMesh found_;
  double first_gap_ = huge;
  std::uint32_t first_tile_ = 0;
  std::uint32_t visits_ = 0;
  std::uint32_t polygon_ = 0;
};

}  // namespace wits::detail
