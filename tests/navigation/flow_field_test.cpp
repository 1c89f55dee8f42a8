#include <doctest/doctest.h>
#include <limits>
#include <wits/navigation/flow_field.hpp>
#include "navigation/grids.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace flow_field_test {
using namespace wits;
using test::centre_of;

/// The metres walked to the goal, or -1 if the body meets a wall or never gets there.
float follow(const FlowField& field, const GridMap& map, Point at, Point goal, float radius) {
  for (int step = 0; step < 5000; ++step) {
    if (distance(at, goal) < 0.2F) return static_cast<float>(step) * 0.1F;
    const Point next = at + field.direction(at) * 0.1F;
    if (!map.is_clear(at, next, radius)) return -1;
    at = next;
  }
  return -1;
}

TEST_CASE("a flow field has Dijkstra's costs, and leads to the goal from wherever has a way") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Random random(seed);
    const GridMap map =
        test::random_map(random, 24, 19, random.uniform(0, 0.35F), seed % 2 == 0 ? 1 : 9);
    const Point goal = test::open_cell(random, map);
    const test::Dijkstra costs(map, goal);
    FlowField field;
    field.update(map, goal);
    for (int cell = 0; cell < 24 * 19; ++cell) {
      const Point place = centre_of(cell % 24, cell / 24);
      if (costs.to(place) == test::Dijkstra::unreachable) {
        REQUIRE_FALSE(field.cost(place));
        REQUIRE(field.direction(place) == Vec3{});
        continue;
      }
      REQUIRE(field.cost(place).value_or(-1) == doctest::Approx(costs.to(place)));
      const Vec3 offset{random.uniform(-0.49F, 0.49F), random.uniform(-0.49F, 0.49F), 0};
      if (cell % 5 == 0) REQUIRE(follow(field, map, place + offset, goal, 0) >= 0);
    }
  }
}

TEST_CASE("a flow field is rebuilt, in place, only when the map or the goal's cell changes") {
  GridMap map = test::drawn_map({".#.", "...", ".#."});
  test::CountingMemory memory;
  FlowField field(&memory);
  CHECK(field.update(map, {2.5F, 1.5F}));
  const std::size_t allocations = memory.allocations;
  CHECK_FALSE(field.update(map, {2.5F, 1.9F}));
  CHECK(field.direction({2.5F, 1.5F}).y == doctest::Approx(1));
  CHECK(field.cost(centre_of(0, 1)) == 2);
  map.set_blocked(1, 1, true);
  CHECK(field.update(map, {2.5F, 1.9F}));
  CHECK_FALSE(field.cost(centre_of(0, 1)));
  CHECK(field.update(map, {2.5F, 0.5F}));
  CHECK(memory.allocations == allocations);
}

TEST_CASE("a flow field that is mended after random edits equals a fresh one") {
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const FlowConfig config{.radius = seed % 4 == 3 ? 1.4F : 0,
                            .max_cost = seed % 5 == 0 ? 30 : 1e9F};
    const float walls = config.radius > 0 ? 0.03F : random.uniform(0, 0.38F);
    GridMap map = test::random_map(random, 60, 45, walls, seed % 3 == 0 ? 20 : 1);
    const GridMap first = map;
    const Point goal = test::open_cell(random, map);
    FlowField mended;
    for (int round = 0; round < 25; ++round) {
      for (int edit = 0; edit <= round % 4; ++edit) {
        const int x = test::below(random, 60);
        const int y = test::below(random, 45);
        map.set_blocked(x, y, !map.blocked(x, y));
      }
      if (round % 8 == 7) test::paint_patch(random, map);
      if (round == 12) map = first;
      mended.update(map, goal, config);
      FlowField fresh;
      fresh.update(map, goal, config);
      bool same = true;
      for (int cell = 0; cell < 60 * 45; ++cell) {
        const Point place = centre_of(cell % 60, cell / 60);
        same = same && mended.cost(place) == fresh.cost(place) &&
               mended.direction(place) == fresh.direction(place);
      }
      REQUIRE(same);
    }
  }
}

TEST_CASE("mending a flow field costs the cells that change, and at worst half a flood more") {
  GridMap map(300, 300);
  for (int y = 0; y < 300; ++y) map.set_blocked(20, y, y != 10 && y != 290);
  for (int i = 0; i < 6; ++i) {  // A closet with a door at (200, 200).
    map.set_blocked(200, 201 + i, true);
    map.set_blocked(200 + i, 206, true);
    map.set_blocked(205, 200 + i, true);
    map.set_blocked(200 + i, 199, true);
  }
  detail::CostField field(std::pmr::get_default_resource());
  const auto work = [&] { return field.complete({map, 0}, {10, 10}, ~std::uint64_t{0} - 1); };
  const std::uint64_t flood = work();
  for (const bool shut : {true, false}) {
    map.set_blocked(200, 200, shut);
    CHECK(work() < 1000);
    CHECK(field.cost(centre_of(203, 203)).has_value() != shut);
    map.set_blocked(20, 10, shut);
    CHECK(work() < flood * 8 / 5);
  }
}

TEST_CASE("a flow field for wide bodies leads round a narrow gap") {
  const GridMap map = test::drawn_map({"....#....", "....#....", ".........", "....#....",
                                       "....#....", "....#....", ".........", "........."});
  FlowField field;
  field.update(map, {7.5F, 2.5F}, {.radius = 0.8F});
  CHECK(follow(field, map, {1.5F, 2.5F}, {7.5F, 2.5F}, 0.6F) > 11);
}

TEST_CASE("a flow field stops at its greatest cost, and knows no way from or to nowhere") {
  const GridMap map(30, 1);
  const Point nowhere{std::numeric_limits<float>::quiet_NaN(), 0};
  FlowField field;
  CHECK(field.direction({}) == Vec3{});
  field.update(map, centre_of(0, 0), {.max_cost = 10});
  CHECK(field.cost(centre_of(10, 0)) == 10);
  CHECK_FALSE(field.cost(centre_of(11, 0)));
  CHECK(field.direction(nowhere) == Vec3{});
  field.update(map, nowhere);
  CHECK_FALSE(field.cost(centre_of(0, 0)));
}

}  // namespace flow_field_test
}  // namespace
