#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <wits/navigation/grid_map.hpp>
#include "navigation/grids.hpp"
#include "navigation/reload.hpp"
#include "support/misuse.hpp"

namespace {
namespace grid_map_test {
using namespace wits;

/// The least distance from the line to a wall or the map's edge, by walking along it.
float sampled_gap(const GridMap& map, Point from, Point to) {
  float least = 2;
  for (int step = 0; step <= 200; ++step) {
    const Vec3 at = from + (to - from) * (static_cast<float>(step) / 200);
    for (int i = 0; i < 25; ++i) {
      const int x = static_cast<int>(at.x) + i % 5 - 2;
      const int y = static_cast<int>(at.y) + i / 5 - 2;
      if (!map.blocked(x, y)) continue;
      const Vec3 offset = at - test::centre_of(x, y);
      least = std::fmin(least, std::hypot(std::fmax(std::abs(offset.x) - 0.5F, 0.0F),
                                          std::fmax(std::abs(offset.y) - 0.5F, 0.0F)));
    }
  }
  return least;
}

TEST_CASE("a cell holds its low edges, and outside the map is blocked") {
  const GridMap map = test::drawn_map({".#", ".."});
  CHECK_FALSE(map.blocked({0, 0}));
  CHECK_FALSE(map.blocked({0.999F, 0.5F}));
  CHECK(map.blocked({1, 0}));
  CHECK_FALSE(map.blocked({1, 1}));
  CHECK(map.blocked({-0.001F, 1}));
  CHECK(map.blocked({2, 1}));
  CHECK(GridMap().blocked(0, 0));
}

TEST_CASE("sight never slips between diagonal walls") {
  const GridMap map = test::drawn_map({"...#", "..#.", ".#..", "#..."});
  for (int a = 0; a < 256; ++a) {
    for (int b = 0; b < 256; ++b) {
      const auto quarter = [](int i) {
        return Point{static_cast<float>(i & 15) / 4, static_cast<float>(i >> 4) / 4};
      };
      const auto side = [](Point at) {
        return static_cast<int>(at.x) + static_cast<int>(at.y) < 3;
      };
      const bool clear = map.is_clear(quarter(a), quarter(b));
      if (side(quarter(a)) != side(quarter(b))) REQUIRE_FALSE(clear);
      REQUIRE(clear == map.is_clear(quarter(b), quarter(a)));
    }
  }
}

/// Anywhere, or on a cell's edge, corner or centre, or a hair to one side of those.
float coordinate_near(Random& random, float around, float spread, int side) {
  float value = around + random.uniform(-spread, spread);
  if (random.chance(0.6F)) value = std::round(value * 2) / 2;
  if (random.chance(0.2F)) value += random.uniform(-4e-5F, 4e-5F);
  return std::fmin(std::fmax(value, 0.0F), std::nextafter(static_cast<float>(side), 0.0F));
}

TEST_CASE("sight agrees with a walk from cell to cell, also past corners and after edits") {
  struct Scene {
    int width, height;
    float walls, spread;
  };
  Random random(2);
  for (const Scene scene :
       {Scene{1, 1, 0, 1}, Scene{16, 33, 0.2F, 3}, Scene{70, 64, 0.06F, 12},
        Scene{200, 150, 0.01F, 120}, Scene{8192, 9, 0.001F, 2000}, Scene{5, 8192, 0.1F, 10}}) {
    GridMap map = test::random_map(random, scene.width, scene.height, scene.walls);
    const auto place_by = [&](Point around, float spread) {
      return Point{coordinate_near(random, around.x, spread, scene.width),
                   coordinate_near(random, around.y, spread, scene.height)};
    };
    int clear_count = 0;
    for (int i = 0; i < 10000; ++i) {
      const detail::GridCell cell{test::below(random, scene.width),
                                  test::below(random, scene.height)};
      if (i % 50 == 0) map.set_blocked(cell.x, cell.y, random.chance(scene.walls));
      const Point from = place_by(test::centre_of(cell.x, cell.y), 1);
      const Point to = place_by(from, scene.spread);
      const bool walked = detail::all_on_line(ground(from), ground(to),
                                              [&](int x, int y) { return !map.blocked(x, y); });
      REQUIRE(map.is_clear(from, to) == walked);
      clear_count += walked ? 1 : 0;
    }
    CHECK(clear_count > 2000);
  }
}

TEST_CASE("a line is clear for a radius exactly when no wall is that close to it") {
  Random random(1);
  const GridMap map = test::random_map(random, 12, 12, 0.06F);
  int clear_count = 0;
  for (int i = 0; i < 600; ++i) {
    const Point from{random.uniform(0, 12), random.uniform(0, 12)};
    const Point to{random.uniform(0, 12), i % 5 == 0 ? from.y : random.uniform(0, 12)};
    const float radius = i % 3 == 0 ? 0 : random.uniform(0, 1.2F);
    const float gap = sampled_gap(map, from, to);
    const bool clear = map.is_clear(from, to, radius);
    clear_count += clear ? 1 : 0;
    REQUIRE((clear ? gap > 0 && gap > radius - 0.002F : gap < radius + 0.05F));
  }
  CHECK(clear_count > 100);
  CHECK(clear_count < 500);
}

TEST_CASE("a body that just touches both walls of a corridor fits it") {
  const GridMap map = test::drawn_map({"###", "...", "###"});
  CHECK(map.is_clear({0.5F, 1.5F}, {2.5F, 1.5F}, 0.5F));
  CHECK_FALSE(map.is_clear({0.6F, 1.5F}, {2.4F, 1.5F}, 0.51F));
}

TEST_CASE("no line through NaN or far away is clear") {
  const GridMap map(4, 4);
  using Limits = std::numeric_limits<float>;
  for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), 3e38F}) {
    CHECK(map.blocked({bad, 1}));
    CHECK_FALSE(map.is_clear({1, 1}, {-bad, 1}));
    CHECK_FALSE(map.is_clear({1, bad}, {1, 1}));
    CHECK_FALSE(map.is_clear({1, 1}, {2, 2}, bad));
  }
}

TEST_CASE("the version follows the cells, not their history") {
  GridMap map(20, 20);
  const auto open = map.version();
  map.set_blocked(3, 4, true);
  const auto shut = map.version();
  CHECK(shut != open);
  GridMap loaded;
  REQUIRE(test::reload(map, loaded));
  CHECK(loaded.version() == shut);
  map.set_weight(3, 4, 7);
  CHECK(map.version() != shut);
  map.set_blocked(3, 4, false);
  CHECK(map.weight(3, 4) == 7);
  map.set_weight(3, 4, 1);
  CHECK(map.version() == open);
  CHECK(GridMap(10, 40).version() != open);
}

TEST_CASE("a misused map says so and stays as it was") {
  GridMap map(2, 2);
  CHECK(test::misuse_of([&] { map.set_blocked(2, 0, true); }) == "the cell is outside the GridMap");
  CHECK(test::misuse_of([&] { map.set_weight(0, 0, 256); }) == "a weight is from 0 to 255");
  CHECK(map.version() == GridMap(2, 2).version());
  CHECK(test::misuse_of([] { CHECK(GridMap(8193, 1).width() == 0); }) ==
        "a GridMap's sides are from 0 to 8192");
}

TEST_CASE("a loaded map whose cells do not fill it is refused") {
  GridMap map(3, 3);
  test::field_of<std::int32_t>(map, "width") = 4;
  CHECK_FALSE(map.after_load());
  test::field_of<std::int32_t>(map, "width") = -3;
  test::field_of<std::int32_t>(map, "height") = -3;
  CHECK_FALSE(map.after_load());
}

}  // namespace grid_map_test
}  // namespace
