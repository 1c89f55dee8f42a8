#include <doctest/doctest.h>
#include <array>
#include <limits>
#include <wits/adapters/detour.hpp>
#include <wits/navigation/navigator.hpp>
#include "support/misuse.hpp"
#include "support/recast_mesh.hpp"

namespace {
namespace detour_test {

using wits::PathResult;
using wits::PathStatus;
using wits::Point;

static_assert(wits::Navigation<wits::DetourNavigation>);

/// In the library's axes, where y is the mesh's -z: a 30 m by 20 m hall with two staggered walls,
/// a ramp along its edge to a balcony 4 m up, and an island 5 m beyond its end.
struct Hall {
  example::NavMesh built;
  dtQueryFilter filter;
  wits::DetourNavigation nav;
  std::array<Point, 32> path{};

  static example::NavMesh build(float unit, int nodes) {
    example::Level level;
    level.add_floor({0, 0, -20}, {30, 0, 0});
    level.add_box({5, 0, -16}, {5.6F, 3, 0});
    level.add_box({9, 0, -20}, {9.6F, 3, -6});
    level.add_floor({13, 0, -4}, {23, 4, 0});
    level.add_floor({23, 4, -20}, {30, 4, 0});
    level.add_floor({35, 0, -20}, {40, 0, 0});
    for (float& number : level.corners) number *= unit;
    return *example::build_navmesh(
        level, {0.2F * unit, 0.1F * unit, 0.39F * unit, 1.8F * unit, 0.4F * unit, 45, nodes});
  }

  explicit Hall(float unit = 1, int nodes = 2048)
      : built(build(unit, nodes)), nav(built.query.get(), &filter, {.units_per_metre = unit}) {}

  PathResult find(Point from, Point to, bool allow_partial = true) {
    return nav.find_path({.from = from, .to = to, .allow_partial = allow_partial}, path);
  }
  Point end(const PathResult& result) const { return path.at(result.count - 1); }
};

constexpr Point porch{2, 2, 0};
constexpr Point balcony{27, 15, 4};
constexpr Point under_balcony{27, 15, 0};
constexpr Point island{38, 10, 0};

TEST_CASE("a navmesh path winds round walls and up a ramp, in metres or centimetres") {
  for (const float unit : {1.0F, 100.0F}) {
    Hall hall(unit);
    const PathResult result = hall.find(porch, balcony);
    REQUIRE(result.status == PathStatus::found);
    CHECK_FALSE(result.truncated);
    CHECK(distance(hall.path[0], porch) < 0.3F);
    CHECK(distance(hall.end(result), balcony) < 0.3F);
    float metres = 0;
    for (std::size_t i = 1; i < result.count; ++i) {
      metres += distance(hall.path[i - 1], hall.path[i]);
    }
    CHECK((metres > 52 && metres < 64));
  }
}

TEST_CASE("every stretch of a navmesh path is clear, though it grazes corners") {
  Hall hall;
  wits::Random random(2);
  for (int i = 0; i < 300; ++i) {
    const Point from{random.uniform(1, 4), random.uniform(1, 19), 0};
    const Point to{random.uniform(24, 29), random.uniform(1, 19), i % 2 == 0 ? 0.0F : 4.0F};
    const PathResult result = hall.find(from, to);
    REQUIRE(result.status == PathStatus::found);
    for (std::size_t next = 1; next < result.count; ++next) {
      REQUIRE(hall.nav.is_clear(hall.path[next - 1], hall.path[next]));
    }
  }
}

TEST_CASE("a line on a navmesh is stopped by a wall, a gap and another floor") {
  Hall hall;
  CHECK(hall.nav.is_clear({12, 15, 0}, under_balcony));
  CHECK(hall.nav.is_clear({12, 2, 0}, {27, 2, 4}));
  CHECK_FALSE(hall.nav.is_clear({12, 15, 0}, balcony));
  CHECK_FALSE(hall.nav.is_clear(under_balcony, balcony));
  CHECK_FALSE(hall.nav.is_clear(porch, {8, 2, 0}));
  CHECK_FALSE(hall.nav.is_clear(under_balcony, island));
}

TEST_CASE("a goal out of reach on a navmesh gives a partial path, or none") {
  Hall hall;
  for (const Point goal : {island, Point{32, 10, 0}}) {
    const PathResult result = hall.find(porch, goal);
    REQUIRE(result.status == PathStatus::partial);
    CHECK_FALSE(result.truncated);
    CHECK((hall.end(result).x > 22 && hall.end(result).x < 30));
  }
  CHECK(hall.find(porch, island, false).status == PathStatus::no_path);
  CHECK(hall.find(porch, island, false).count == 0);
}

TEST_CASE("a place off the navmesh or at NaN is a bad endpoint") {
  Hall hall;
  const Point nowhere{std::numeric_limits<float>::quiet_NaN(), 0, 0};
  CHECK(hall.find({-5, 2, 0}, porch).status == PathStatus::bad_endpoint);
  CHECK(hall.find({2, 2, 2}, porch).status == PathStatus::bad_endpoint);
  CHECK(hall.find(porch, {32, 10, 0}, false).status == PathStatus::bad_endpoint);
  CHECK(hall.find(porch, nowhere).status == PathStatus::bad_endpoint);
  CHECK(hall.find(porch, {1.0e30F, 0, 0}).status == PathStatus::bad_endpoint);
  CHECK_FALSE(hall.nav.is_clear(nowhere, porch));
}

TEST_CASE("a navmesh path is truncated only if the buffer is really too small") {
  Hall hall;
  const std::size_t needed = hall.find(porch, balcony).count;
  for (std::size_t room = 0; room <= needed; ++room) {
    std::vector<Point> buffer(room);
    const PathResult result = hall.nav.find_path({porch, balcony}, buffer);
    CHECK(result.status == PathStatus::found);
    CHECK(result.count == room);
    CHECK(result.truncated == (room < needed));
    for (std::size_t i = 0; i < room; ++i) CHECK(buffer[i] == hall.path[i]);
  }
}

TEST_CASE("a search that runs out of nodes says that its path is cut short") {
  Hall hall(1, 4);
  const PathResult result = hall.find(porch, balcony);
  CHECK(result.status == PathStatus::partial);
  CHECK(result.truncated);
}

TEST_CASE("the work of a navmesh search does not depend on the search before") {
  Hall hall;
  const std::uint32_t fresh = hall.find(porch, porch).work;
  CHECK(hall.find(porch, balcony).work > fresh);
  CHECK(hall.find(porch, porch).work == fresh);
}

TEST_CASE("a Navigator leads a body across a navmesh, and notices when the way is shut") {
  Hall hall;
  wits::Navigator<wits::DetourNavigation> navigator;
  const wits::EntityId id(1);
  navigator.move_to(id, {.to = balcony, .radius = 0.4F});
  Point position = porch;
  const auto walk = [&](int ticks) {
    wits::Steering steering;
    for (int tick = 0; tick < ticks; ++tick) {
      navigator.update(hall.nav);
      steering = navigator.steer(hall.nav, id, position, 0.1F);
      const wits::Vec3 left = steering.target - position;
      position += length(left) > 0.3F ? normalized(left) * 0.3F : left;
    }
    return steering.status;
  };
  REQUIRE(walk(20) == wits::MoveStatus::moving);

  const std::array<float, 3> gap{5.3F, 0, -18};
  const std::array<float, 3> extents{0.1F, 1, 3};
  std::array<dtPolyRef, 16> door{};
  int count = 0;
  hall.built.query->queryPolygons(gap.data(), extents.data(), &hall.filter, door.data(), &count,
                                  16);
  const auto set_door = [&](unsigned short flags) {
    for (const dtPolyRef polygon : door) hall.built.mesh->setPolyFlags(polygon, flags);
    hall.nav.mesh_changed();
  };
  set_door(0);
  CHECK(walk(100) == wits::MoveStatus::no_path);
  CHECK(position.x < 5);
  set_door(1);
  CHECK(walk(250) == wits::MoveStatus::arrived);
  CHECK(distance(position, balcony) < 0.5F);
}

TEST_CASE("a query that was never initialised is misuse") {
  const dtNavMeshQuery query;
  const dtQueryFilter filter;
  CHECK_FALSE(test::misuse_of([&] {
                wits::DetourNavigation nav(&query, &filter);
                CHECK(nav.find_path({}, {}).status == PathStatus::bad_endpoint);
              }).empty());
}

TEST_CASE("a level with nowhere to stand is an error") {
  example::Level level;
  CHECK(example::build_navmesh(level).error().message == "the level has no triangles");
  level.add_floor({0, 0, 0}, {4, 20, 4});
  CHECK(example::build_navmesh(level).error().message == "the level has nowhere to stand");
}

}  // namespace detour_test
}  // namespace
