#include <doctest/doctest.h>
#include <cmath>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>
#include <utility>
#include <wits/navigation/grid_search.hpp>
#include <wits/sim/moving_ai.hpp>
#include "navigation/grids.hpp"
#include "navigation/reload.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace grid_search_test {
using namespace wits;
using test::centre_of;

struct Finder {
  GridSearch search;
  std::vector<Point> buffer = std::vector<Point>(4096);
  PathResult result;

  PathStatus find(const GridMap& map, const PathRequest& request) {
    result = search.find_path(map, request, buffer);
    return result.status;
  }
  std::span<const Point> path() const { return {buffer.data(), result.count}; }
};

float nearest_reached(const GridMap& map, const test::Dijkstra& costs, Point to) {
  float nearest = 1e9F;
  for (int cell = 0; cell < map.width() * map.height(); ++cell) {
    const Point place = centre_of(cell % map.width(), cell / map.width());
    if (costs.to(place) == test::Dijkstra::unreachable) continue;
    nearest = std::fmin(nearest, distance(place, to));
  }
  return nearest;
}

void check_against_dijkstra(Finder& finder, const GridMap& map, Random& random) {
  const Point from = test::open_cell(random, map);
  const test::Dijkstra costs(map, from);
  for (int i = 0; i < 6; ++i) {
    const Point to = test::open_cell(random, map);
    const PathStatus status = finder.find(map, {.from = from, .to = to, .smooth = false});
    const bool reachable = costs.to(to) != test::Dijkstra::unreachable;
    REQUIRE(status == (reachable ? PathStatus::found : PathStatus::partial));
    const Point end = finder.path().back();
    REQUIRE(finder.path().front() == from);
    REQUIRE(test::is_walkable(map, finder.path(), 0.5F));
    REQUIRE(std::abs(test::cost_of(map, finder.path()) - costs.to(end)) <
            1e-6 * (1 + costs.to(end)));
    REQUIRE(distance(end, to) == (reachable ? 0 : nearest_reached(map, costs, to)));
  }
}

// Define it higher for a longer hunt.
#ifndef WITS_PATH_ROUNDS
#define WITS_PATH_ROUNDS 40
#endif

TEST_CASE("paths on random maps under random edits cost what Dijkstra says") {
  Finder finder;
  for (std::uint64_t seed = 0; seed < WITS_PATH_ROUNDS; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    constexpr float wall_shares[] = {0.003F, 0.05F, 0.2F, 0.38F, 0.45F};
    const float wall_share = wall_shares[seed % 5];
    const int width = 8 + test::below(random, seed % 5 == 0 ? 130 : 60);
    const int height = 8 + test::below(random, seed % 5 == 0 ? 130 : 60);
    GridMap map = test::random_map(random, width, height, wall_share, seed % 8 == 7 ? 255 : 1);
    for (int round = 0; round < 4; ++round) {
      check_against_dijkstra(finder, map, random);
      for (int edit = 0; edit < 60; ++edit) {
        const int x = test::below(random, width);
        const int y = test::below(random, height);
        map.set_blocked(x, y, random.chance(wall_share));
      }
    }
  }
}

TEST_CASE("paths across patches of mud and along roads cost what Dijkstra says") {
  Finder finder;
  for (std::uint64_t seed = 0; seed < 2 * WITS_PATH_ROUNDS; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int width = 20 + test::below(random, 130);
    GridMap map = test::random_map(random, width, 70, 0.04F * static_cast<float>(seed % 4));
    if (seed % 3 == 0) test::paint(map, {0, 0}, {width, 70}, seed % 9 == 0 ? 30 : 3);
    for (int round = 0; round < 3; ++round) {
      for (int i = 0; i < 3; ++i) test::paint_patch(random, map);
      check_against_dijkstra(finder, map, random);
    }
  }
}

TEST_CASE("a goal behind a shut door is answered without a search") {
  GridMap map = test::winding_map(200, 60);
  Finder finder;
  const PathRequest across{
      .from = centre_of(0, 0), .to = centre_of(199, 0), .allow_partial = false};
  REQUIRE(finder.find(map, across) == PathStatus::found);
  CHECK(finder.result.work > 1000);
  map.set_blocked(191, 0, true);
  map.set_blocked(191, 1, true);
  CHECK(finder.find(map, across) == PathStatus::no_path);
  CHECK(finder.result.work == 1);
  CHECK(finder.result.count == 0);
  map.set_blocked(191, 1, false);
  CHECK(finder.find(map, across) == PathStatus::found);
}

TEST_CASE("an end where nobody can stand is a bad endpoint, unless a partial path will do") {
  const GridMap map = test::drawn_map({"...#"});
  const Point open = centre_of(0, 0);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Finder finder;
  for (const Point off : {centre_of(3, 0), Point{9, 0.5F}, Point{3e38F, -3e38F}}) {
    CHECK(finder.find(map, {.from = off, .to = open}) == PathStatus::bad_endpoint);
    CHECK(finder.find(map, {.from = open, .to = off, .allow_partial = false}) ==
          PathStatus::bad_endpoint);
    REQUIRE(finder.find(map, {.from = open, .to = off}) == PathStatus::partial);
    CHECK(finder.path().back() == centre_of(2, 0));
  }
  CHECK(finder.find(map, {.from = open, .to = {nan, 0}}) == PathStatus::bad_endpoint);
  CHECK(finder.find(map, {.from = open, .to = open, .radius = nan}) == PathStatus::bad_endpoint);
  CHECK(finder.find(GridMap(), {.from = open, .to = open}) == PathStatus::bad_endpoint);
  CHECK(finder.find(map, {.from = open, .to = open}) == PathStatus::found);
  CHECK(finder.result.count == 1);
}

TEST_CASE("a wide body goes round a gap that it does not fit") {
  GridMap map = test::drawn_map({"....#....", "....#....", ".........", "....#....", "....#....",
                                 "....#....", ".........", "........."});
  Finder finder;
  PathRequest request{.from = {1.5F, 2.5F}, .to = {7.5F, 2.5F}, .radius = 0.5F};
  REQUIRE(finder.find(map, request) == PathStatus::found);
  CHECK(finder.result.count == 2);
  request.radius = 0.9F;
  REQUIRE(finder.find(map, request) == PathStatus::found);
  CHECK(test::is_walkable(map, finder.path(), 0.9F));
  CHECK(test::cost_of(map, finder.path()) > 11);
  request.radius = 1.1F;
  REQUIRE(finder.find(map, request) == PathStatus::partial);
  CHECK(finder.path().back() == Point{2.5F, 2.5F});
  request.allow_partial = false;
  CHECK(finder.find(map, request) == PathStatus::no_path);
}

TEST_CASE("a wide body's path is as short as a point's on a map with walls grown to match") {
  Finder finder;
  for (std::uint64_t seed = 0; seed < WITS_PATH_ROUNDS; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const int side = seed % 10 == 9 ? 16 : 2 + test::below(random, 3);
    const float wall_share =
        random.uniform(0, side == 16 ? 0.6F : 1.2F) / static_cast<float>(side * side);
    GridMap map = test::random_map(random, 90, 40, wall_share);
    for (int i = 0; i < 6 && seed % 2 == 0; ++i) test::paint_patch(random, map);
    std::vector<std::uint8_t> fits;
    for (int cell = 0; cell < 90 * 40; ++cell) {
      int walls = 0;
      for (int i = 0; i < side * side && walls == 0; ++i) {
        walls += map.blocked(cell % 90 + i % side, cell / 90 + i / side) ? 1 : 0;
      }
      const int weight = map.weight(cell % 90 + side / 2, cell / 90 + side / 2);
      fits.push_back(static_cast<std::uint8_t>(walls == 0 ? weight : 0));
    }
    const GridMap grown(90, 40, fits);
    const float radius = static_cast<float>(side) / 2;
    const Vec3 shift{radius - 0.5F, radius - 0.5F, 0};
    const Point from = test::open_cell(random, grown);
    const test::Dijkstra costs(grown, from);
    for (int i = 0; i < 4; ++i) {
      const Point to = test::open_cell(random, grown);
      const PathStatus status = finder.find(
          map, {.from = from + shift, .to = to + shift, .radius = radius, .smooth = false});
      REQUIRE((status == PathStatus::found) == (costs.to(to) != test::Dijkstra::unreachable));
      REQUIRE(test::is_walkable(map, finder.path(), radius));
      std::vector<Point> nodes;
      for (const Point corner : finder.path()) nodes.emplace_back(corner - shift);
      REQUIRE(test::cost_of(grown, nodes) == doctest::Approx(costs.to(nodes.back())));
      REQUIRE(distance(nodes.back(), to) == nearest_reached(grown, costs, to));
    }
  }
}

TEST_CASE("a smoothed path keeps the body off the walls and costs no more") {
  Finder finder;
  int shortened = 0;
  for (std::uint64_t seed = 0; seed < 5 * WITS_PATH_ROUNDS; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    GridMap map = test::random_map(random, 30, 30, 0.04F);
    for (int i = 0; i < 60 && seed % 2 == 0; ++i) map.set_weight(10 + i % 10, 12 + i / 10, 5);
    PathRequest request{.from = {random.uniform(0, 30), random.uniform(0, 30)},
                        .to = {random.uniform(0, 30), random.uniform(0, 30)},
                        .radius = random.uniform(0, 1.3F),
                        .smooth = false};
    if (!map.is_clear(request.from, request.from, request.radius)) continue;
    const PathStatus status = finder.find(map, request);
    const double rough = test::cost_of(map, finder.path(), 50);
    request.smooth = true;
    if (status != PathStatus::found) continue;
    REQUIRE(finder.find(map, request) == PathStatus::found);
    REQUIRE(test::is_walkable(map, finder.path(), request.radius));
    REQUIRE(test::cost_of(map, finder.path(), 50) < rough + 0.2);
    shortened += test::cost_of(map, finder.path(), 50) < rough - 0.2 ? 1 : 0;
  }
  CHECK(shortened > 50);
}

TEST_CASE("a short buffer gets the start of the path") {
  const GridMap map = test::winding_map(40, 10);
  const PathRequest request{.from = centre_of(0, 0), .to = centre_of(39, 0)};
  Finder whole;
  whole.find(map, request);
  CHECK_FALSE(whole.result.truncated);
  Point few[3];
  const PathResult result = whole.search.find_path(map, request, few);
  CHECK(result.truncated);
  CHECK(result.count == 3);
  CHECK(few[2] == whole.path()[2]);
  CHECK(whole.search.find_path(map, request, {}).status == PathStatus::found);
}

TEST_CASE("a search that is sliced, copied and reloaded gives the path of one that was not") {
  for (const int heaviest : {1, 4}) {
    Random random(3);
    const GridMap map = test::random_map(random, 60, 60, 0.15F, heaviest);
    const PathRequest request{.from = test::open_cell(random, map), .to = {-9, 70}};
    Finder whole;
    whole.find(map, request);
    Finder sliced;
    sliced.search.begin(request);
    std::uint32_t work = 0;
    int slices = 0;
    do {
      GridSearch other;
      REQUIRE(test::reload(sliced.search, other));
      sliced.search = other;
      sliced.result = sliced.search.resume(map, 10, sliced.buffer);
      work += sliced.result.work;
      ++slices;
    } while (sliced.result.status == PathStatus::searching);
    CHECK(slices > 3);
    CHECK(work == whole.result.work);
    CHECK(sliced.buffer == whole.buffer);
  }
}

TEST_CASE("a search that missed a door while it was shut starts again") {
  GridMap map = test::winding_map(60, 10);
  Finder finder;
  finder.search.begin({.from = centre_of(0, 0), .to = centre_of(59, 0), .smooth = false});
  REQUIRE(finder.search.resume(map, 5, finder.buffer).status == PathStatus::searching);
  for (const int y : {0, 1}) map.set_blocked(31, y, true);
  REQUIRE(finder.search.resume(map, 100000, finder.buffer).status == PathStatus::searching);
  map.set_blocked(31, 0, false);
  CHECK(finder.search.resume(map, 100000, finder.buffer).status == PathStatus::found);
  CHECK(test::misuse_of([&] { finder.search.resume(map, 1, {}); }) ==
        "call GridSearch::begin before resume");
}

TEST_CASE("a loaded search whose records make no sense is refused") {
  const GridMap map = test::winding_map(60, 10);
  GridSearch search;
  search.begin({.from = centre_of(0, 0), .to = centre_of(59, 0)});
  search.resume(map, 40, {});
  const auto accepts = [&](auto&& damage) {
    GridSearch copy = search;
    auto& frontier = test::field_of<detail::GridFrontier>(copy, "frontier");
    damage(test::field_of<detail::ChunkedArray<detail::GridRecord>>(frontier, "records")[1]);
    return static_cast<bool>(copy.after_load());
  };
  CHECK(accepts([](detail::GridRecord&) {}));
  CHECK_FALSE(accepts([](detail::GridRecord& record) { record.parent = 1; }));
  CHECK_FALSE(accepts([](detail::GridRecord& record) { record.x = 60; }));
  CHECK_FALSE(accepts([](detail::GridRecord& record) { record.bucket = 60000; }));
}

TEST_CASE("thousands of searches on one GridSearch give one answer and stop allocating") {
  const GridMap map = test::winding_map(12, 5);
  test::CountingMemory memory;
  GridSearch search(&memory);
  Point path[16];
  const PathRequest request{.from = centre_of(0, 0), .to = centre_of(11, 4), .smooth = false};
  const PathResult first = search.find_path(map, request, path);
  const std::size_t allocations = memory.allocations;
  for (int i = 0; i < 4200; ++i) REQUIRE(search.find_path(map, request, path).work == first.work);
  CHECK(memory.allocations == allocations);
}

TEST_CASE("the longest and thinnest maps can be crossed") {
  constexpr int last = GridMap::max_side - 1;
  Finder finder;
  for (const bool wide : {true, false}) {
    const GridMap map(wide ? last + 1 : 1, wide ? 1 : last + 1);
    const Point end = wide ? centre_of(last, 0) : centre_of(0, last);
    CHECK(map.is_clear(end, centre_of(0, 0), 0.5F));
    CHECK(finder.find(map, {.from = end, .to = centre_of(0, 0), .smooth = false}) ==
          PathStatus::found);
    CHECK(finder.result.count == 2);
  }
}

// The full set takes too long under a sanitizer, and the other builds run it.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITS_SKIP_SHARED_MAPS
#endif
#endif

#if defined(WITS_SHARED_DIR) && !defined(WITS_SKIP_SHARED_MAPS)
TEST_CASE("every Moving AI query gets its published length") {
  const auto text_of = [](const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(WITS_SHARED_DIR "/maps/" + name, std::ios::binary).rdbuf();
    return text.str();
  };
  Finder finder;
  int unreachable = 0;
  for (const std::string name : {"16room_000", "Berlin_0_256", "arena2", "battleground", "brc202d",
                                 "lak203d", "maze512-4-0", "random512-10-0"}) {
    CAPTURE(name);
    const GridMap map = *read_moving_ai_map(text_of(name + ".map"), name);
    const auto queries = *read_moving_ai_queries(text_of(name + ".map.scen"), name, map);
    REQUIRE(queries.size() > 100);
    for (const MovingAiQuery& query : queries) {
      const PathStatus status = finder.find(
          map, {.from = query.from, .to = query.to, .allow_partial = false, .smooth = false});
      unreachable += status == PathStatus::found ? 0 : 1;
      double length = 0;
      for (std::size_t i = 1; i < finder.result.count; ++i) {
        length += distance(finder.buffer[i - 1], finder.buffer[i]);
      }
      REQUIRE(std::abs(length - query.optimal_length) <= 0.0051);
    }
  }
  CHECK(unreachable == 10);
}
#endif

TEST_CASE("a path that skirts a wall does not step back to the middle of an end's cell") {
  GridMap map(20, 10);
  for (int x = 6; x < 12; ++x) map.set_blocked(x, 5, true);
  Finder finder;
  for (const float off : {0.1F, 0.3F}) {
    const Point west{4.5F + off, 4.9F}, east{13.5F - off, 4.9F};
    for (const auto& [from, to] : {std::pair{west, east}, std::pair{east, west}}) {
      REQUIRE(finder.find(map, {.from = from, .to = to, .radius = 0.4F}) == PathStatus::found);
      for (std::size_t i = 1; i < finder.path().size(); ++i) {
        CHECK(dot(finder.path()[i] - finder.path()[i - 1], to - from) > 0);
        CHECK(map.is_clear(finder.path()[i - 1], finder.path()[i], 0.4F));
      }
    }
  }
}

}  // namespace grid_search_test
}  // namespace
