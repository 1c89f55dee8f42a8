// A tiled navmesh of rolling ground with every sort of link, and a body to walk on it.
#pragma once

#include <doctest/doctest.h>
#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <vector>
#include <wits/adapters/detour.hpp>
#include <wits/core/random.hpp>
#include <wits/navigation/navigator.hpp>
#include "support/recast_mesh.hpp"

namespace hills {

using namespace wits;
using Link = PathResult::Link;

enum Area : std::uint8_t { jump = 1, ladder, door };
/// The user ids.
enum Id : std::uint8_t { south_jump, north_jump, deck_ladder, deck_drop, gate, pit_drop };

inline constexpr float side = 96;
inline constexpr float deck_height = 9;

inline float height(float x, float y) {
  return 2.5F * std::sin(x / 7) * std::cos(y / 9) + 0.6F * std::sin((x + y) / 3);
}
inline Point on_ground(float x, float y) { return {x, y, height(x, y)}; }

/// 96 m square, in 100 tiles. A gorge at x = 46 to 50 is crossed by two jumps, and a wall at y = 70
/// east of it by a gate. A deck has a ladder and a one-way drop. Beyond the south edge lies a pit
/// that can only be dropped into. Rocks stand all over.
inline example::Level level(float unit) {
  const auto y_up = [&](Vec3 at) { return Vec3{at.x, at.z, -at.y} * unit; };
  example::Level made;
  const auto box = [&](Vec3 low, Vec3 high) {
    made.add_box(y_up({low.x, high.y, low.z}), y_up({high.x, low.y, high.z}));
  };
  const auto deck = [&](float x0, float y0, float x1, float y1, float z) {
    made.add_floor(y_up({x0, y1, z}), y_up({x1, y0, z}));
  };
  for (int row = 0; row < 48; ++row) {
    for (int column = 0; column < 48; ++column) {
      const auto x = static_cast<float>(2 * column), y = static_cast<float>(2 * row);
      if ((x >= 46 && x < 50) || (x < 12 && y < 12)) continue;
      made.add_quad(y_up(on_ground(x, y)), y_up(on_ground(x + 2, y)), y_up(on_ground(x + 2, y + 2)),
                    y_up(on_ground(x, y + 2)));
    }
  }
  box({50, 70, -5}, {side, 70.6F, 6});
  deck(20, 40, 32, 52, deck_height);
  deck(0, 0, 10, 10, -6);
  const auto link = [&](Point from, Point to, bool both_ways, Area area) {
    made.links.push_back({y_up(from), y_up(to), both_ways, area});
  };
  link(on_ground(45, 15), on_ground(51, 15), true, jump);
  link(on_ground(45, 62), on_ground(51, 62), true, jump);
  link(on_ground(22, 42), {22, 42, deck_height}, true, ladder);
  link({31, 50, deck_height}, on_ground(34, 50), false, jump);
  link(on_ground(72, 69), on_ground(72, 71.6F), true, door);
  link(on_ground(13, 5), {9, 5, -6}, false, jump);

  Random random(5);
  for (int rocks = 0; rocks < 70;) {
    const Point at = on_ground(random.uniform(3, side - 3), random.uniform(14, side - 3));
    bool in_the_way = std::abs(at.x - 48) < 7 || std::abs(at.y - 70) < 5;
    for (const example::Level::Link& one : made.links) {
      for (const Vec3 end : {one.from / unit, one.to / unit})
        in_the_way = in_the_way || distance(Vec2{end.x, -end.z}, ground(at)) < 4;
    }
    if (in_the_way) continue;
    box(at - Vec3{0.5F, 1.2F, 2}, at + Vec3{0.5F, 1.2F, 2.5F});
    ++rocks;
  }
  return made;
}

inline example::NavMesh build(float unit = 1) {
  return *example::build_navmesh(level(unit), {0.3F * unit, 0.1F * unit, 0.59F * unit, 1.8F * unit,
                                               0.5F * unit, 50, 4096, 32});
}

/// A copy of one tile's bytes, which outlasts the tile.
struct TileData {
  std::vector<unsigned char> bytes;

  explicit TileData(const dtMeshTile& tile) : bytes(tile.data, tile.data + tile.dataSize) {}
  void add_to(dtNavMesh& mesh) const {
    void* const data = dtAlloc(bytes.size(), DT_ALLOC_PERM);
    std::memcpy(data, bytes.data(), bytes.size());
    REQUIRE(dtStatusSucceed(mesh.addTile(static_cast<unsigned char*>(data),
                                         static_cast<int>(bytes.size()), DT_TILE_FREE_DATA, 0,
                                         nullptr)));
  }
};

/// Each has a mesh of its own to change. Recast runs only once.
struct Hills {
  example::NavMesh built;
  dtQueryFilter filter;
  DetourNavigation nav;
  std::array<Point, 64> path{};

  static example::NavMesh copy(int nodes, bool reversed) {
    static const example::NavMesh original = build();
    const dtNavMesh& from = *original.mesh;
    example::NavMesh made;
    made.mesh->init(from.getParams());
    for (int i = 0; i < from.getMaxTiles(); ++i) {
      const dtMeshTile& tile = *from.getTile(reversed ? from.getMaxTiles() - 1 - i : i);
      if (tile.header != nullptr) TileData(tile).add_to(*made.mesh);
    }
    made.query->init(made.mesh.get(), nodes);
    return made;
  }

  explicit Hills(int nodes = 4096, bool tiles_reversed = false)
      : built(copy(nodes, tiles_reversed)), nav(built.query.get(), &filter) {}

  PathResult find(Point from, Point to, bool allow_partial = true) {
    return nav.find_path({.from = from, .to = to, .allow_partial = allow_partial}, path);
  }

  /// On the ground, or one time in five on the deck. Never in the pit, or on or in a rock.
  Point anywhere(Random& random) {
    for (;;) {
      const Point at = random.chance(0.2F)
                           ? Point{random.uniform(20, 32), random.uniform(40, 52), deck_height}
                           : on_ground(random.uniform(0, side), random.uniform(0, side));
      const std::optional<Point> place = nav.snap(at);
      if (place && distance(*place, at) < 0.7F &&
          (nav.is_clear(*place, *place + Vec3{1.5F, 0, 0}) ||
           nav.is_clear(*place, *place - Vec3{1.5F, 0, 0})))
        return *place;
    }
  }

  void set_open(Id id, bool open) {
    const dtNavMesh& mesh = *built.mesh;
    for (int i = 0; i < mesh.getMaxTiles(); ++i) {
      const dtMeshTile& tile = *mesh.getTile(i);
      for (int j = 0; tile.header != nullptr && j < tile.header->offMeshConCount; ++j) {
        if (tile.offMeshCons[j].userId == id)
          built.mesh->setPolyFlags(mesh.getPolyRefBase(&tile) | tile.offMeshCons[j].poly, open);
      }
    }
    nav.mesh_changed();
  }

  TileData remove_tile(Point at) {
    const float place[] = {at.x, at.z, -at.y};
    int x = 0, y = 0;
    built.mesh->calcTileLoc(place, &x, &y);
    TileData data(*built.mesh->getTileAt(x, y, 0));
    built.mesh->removeTile(built.mesh->getTileRefAt(x, y, 0), nullptr, nullptr);
    nav.mesh_changed();
    return data;
  }
  void put_back(const TileData& tile) {
    tile.add_to(*built.mesh);
    nav.mesh_changed();
  }
};

/// One body in the manual's loop. With `link_ticks`, its engine plays each link for that long, and
/// moves the body only at the end.
struct Walk {
  static constexpr EntityId id{1};

  Point at;
  float stride = 0.4F;
  int link_ticks = 0;
  Navigator<DetourNavigation> navigator{};
  int played = 0;
  MoveStatus status = MoveStatus::idle;
  std::optional<Link> link{};
  std::vector<std::uint32_t> crossed{};
  std::uint64_t most_work = 0;
  std::uint64_t searches = 0;  ///< Updates that did any work.

  WITS_FIELDS(at, stride, link_ticks, navigator, played, status, link, crossed, most_work, searches)

  void send(Point to) {
    navigator.move_to(id, {.to = to});
    status = MoveStatus::moving;
  }

  void step(DetourNavigation& nav) {
    const std::uint64_t work = navigator.update(nav);
    most_work = std::max(most_work, work);
    searches += work != 0 ? 1 : 0;
    const Steering steering = navigator.steer(nav, id, at, 0.1F);
    if (steering.link && steering.link != link) crossed.push_back(steering.link->id);
    status = steering.status;
    link = steering.link;
    if (link && link_ticks != 0) return play();
    const Vec3 way = steering.target - at;
    const Point next =
        length(way) < stride ? steering.target : Point(at + normalized(way) * stride);
    at = link ? next : nav.slide(at, next);
  }

  void play() {
    if (played++ == 0) navigator.take_link(id);
    if (played < link_ticks) return;
    at = link->to;
    played = 0;
    navigator.end_link(id);
  }

  MoveStatus finish(DetourNavigation& nav, auto&& after_each_step) {
    for (int tick = 0; tick < 5000 && (tick < 3 || status == MoveStatus::moving); ++tick) {
      step(nav);
      after_each_step();
    }
    return status;
  }
  MoveStatus finish(DetourNavigation& nav) {
    return finish(nav, [] {});
  }

  /// Stops a few steps into the first link.
  void reach_link(DetourNavigation& nav) {
    for (int tick = 0; tick < 5000 && !link; ++tick) step(nav);
    step(nav);
    step(nav);
    REQUIRE(link);
  }
};

}  // namespace hills
