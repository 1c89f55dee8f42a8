// Searches of a tiled navmesh: their links, their length and their work.
#include <algorithm>
#include "adapters/hills.hpp"
#include "navigation/reload.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace hills_search_test {

using namespace hills;
using Ids = std::vector<std::uint32_t>;

Ids ids_of(const PathResult& result) {
  Ids ids;
  for (const Link& link : result.links) ids.push_back(link.id);
  return ids;
}

float metres_of(std::span<const Point> path) {
  float metres = 0;
  for (std::size_t i = 1; i < path.size(); ++i) metres += distance(path[i - 1], path[i]);
  return metres;
}

/// By Detour's own search.
float detour_metres(Hills& land, Point from, Point to) {
  const dtNavMeshQuery& query = *land.built.query;
  const float start[] = {from.x, from.z, -from.y}, end[] = {to.x, to.z, -to.y}, reach[] = {1, 1, 1};
  dtPolyRef first = 0, last = 0, corridor[512];
  query.findNearestPoly(start, reach, &land.filter, &first, nullptr);
  query.findNearestPoly(end, reach, &land.filter, &last, nullptr);
  int polygons = 0, count = 0;
  float corners[3 * 64];
  REQUIRE(query.findPath(first, last, start, end, &land.filter, corridor, &polygons, 512) ==
          DT_SUCCESS);
  query.findStraightPath(start, end, corridor, polygons, corners, nullptr, nullptr, &count, 64);
  std::vector<Point> path;
  for (const float* at = corners; count-- > 0; at += 3) path.emplace_back(at[0], -at[2], at[1]);
  return metres_of(path);
}

constexpr Point on_deck{29, 48, deck_height};
constexpr Point in_pit{3, 3, -6};

TEST_CASE("a path marks each link with its ends, id and area, in metres or centimetres") {
  for (const float unit : {1.0F, 100.0F}) {
    const example::NavMesh built = unit == 1 ? Hills::copy(4096, false) : build(unit);
    const dtQueryFilter filter;
    DetourNavigation nav(built.query.get(), &filter, {.units_per_metre = unit});
    std::array<Point, 64> path{};
    const PathResult result = nav.find_path({on_ground(72, 73), on_deck}, path);
    REQUIRE(result.status == PathStatus::found);
    REQUIRE(ids_of(result) == Ids{gate, north_jump, deck_ladder});
    CHECK(result.links[0].area == door);
    CHECK(distance(result.links[1].from, on_ground(51, 62)) < 0.6F);
    CHECK(distance(result.links[1].to, on_ground(45, 62)) < 0.6F);
    CHECK(result.links[2].to.z == doctest::Approx(deck_height).epsilon(0.03));
    for (const Link& link : result.links) CHECK(nav.is_open(link));
  }
}

TEST_CASE("every stretch of a path over hills is clear or a link, and it is as short as Detour's") {
  Hills land;
  Random random(1);
  float ours = 0, theirs = 0, worst = 0;
  for (int i = 0; i < 300; ++i) {
    const Point from = land.anywhere(random), to = land.anywhere(random);
    CAPTURE(i);
    const PathResult result = land.find(from, to);
    REQUIRE(result.status == PathStatus::found);
    std::size_t links = 0;
    for (std::size_t next = 1; next < result.count; ++next) {
      if (links < result.links.size() && result.links[links].from == land.path[next - 1])
        REQUIRE(result.links[links++].to == land.path[next]);
      else
        REQUIRE(land.nav.is_clear(land.path[next - 1], land.path[next]));
    }
    REQUIRE(links == result.links.size());
    const float metres = metres_of(std::span(land.path).first(result.count));
    const float reference = detour_metres(land, from, to);
    ours += metres;
    theirs += reference;
    worst = std::max(worst, metres / reference);
  }
  CHECK(ours < 1.005F * theirs);
  CHECK(worst < 1.15F);
}

TEST_CASE("a one-way link is taken one way") {
  Hills land;
  const Point below = on_ground(35, 50);
  const PathResult down = land.find(on_deck, below);
  REQUIRE(ids_of(down) == Ids{deck_drop});
  const Link drop = down.links[0];
  CHECK(land.nav.is_open(drop));
  CHECK_FALSE(land.nav.is_open({drop.to, drop.from, drop.id, drop.area}));
  CHECK(ids_of(land.find(below, on_deck)) == Ids{deck_ladder});
  CHECK(ids_of(land.find(on_ground(15, 5), in_pit)) == Ids{pit_drop});
  CHECK(land.find(in_pit, on_ground(15, 5), false).status == PathStatus::no_path);
}

TEST_CASE("the filter shuts links and prices them") {
  Hills land;
  const Point west = on_ground(44, 60), east = on_ground(52, 60);
  const Link link = land.find(west, east).links[0];
  land.set_open(north_jump, false);
  CHECK_FALSE(land.nav.is_open(link));
  CHECK(ids_of(land.find(west, east)) == Ids{south_jump});
  land.filter.setAreaCost(jump, 20);
  CHECK(ids_of(land.find(on_deck, on_ground(35, 50))) == Ids{deck_ladder});
}

TEST_CASE("a path is truncated only if it does not fit, be it whole or partial") {
  Hills land;
  land.set_open(gate, false);
  Random random(2);
  int partial = 0;
  for (int i = 0; i < 60; ++i) {
    const Point from = land.anywhere(random);
    const Point to = land.anywhere(random) + random.direction() * (i % 2 == 0 ? 0.0F : 150.0F);
    const PathResult whole = land.find(from, to);
    const std::vector<Link> links(whole.links.begin(), whole.links.end());
    REQUIRE_FALSE(whole.truncated);
    partial += whole.status == PathStatus::partial ? 1 : 0;
    for (std::size_t room = 0; room <= whole.count; ++room) {
      std::vector<Point> path(room);
      const PathResult result = land.nav.find_path({from, to}, path);
      REQUIRE(result.status == whole.status);
      REQUIRE(result.count == room);
      REQUIRE(result.truncated == (room < whole.count));
      REQUIRE(std::equal(path.begin(), path.end(), land.path.begin()));
      const auto fits = [&](const Link& link) { return std::ranges::count(path, link.to) != 0; };
      REQUIRE(std::ssize(result.links) == std::ranges::count_if(links, fits));
    }
  }
  CHECK(partial > 30);
}

TEST_CASE("a goal off the mesh leads to the nearest place, for work that distance does not raise") {
  Hills land;
  const Point from = on_ground(90, 30);
  for (const float metres : {3.0F, 10.0F, 1.0e3F, 6.0e4F, 9.0e6F}) {
    CAPTURE(metres);
    const PathResult result = land.find(from, {side + metres, 30, from.z});
    REQUIRE(result.status == PathStatus::partial);
    CHECK_FALSE(result.truncated);
    CHECK(land.path[result.count - 1].x > side - 1.5F);
    if (metres < 100) CHECK(std::abs(land.path[result.count - 1].y - 30) < 2);
    CHECK(result.work < 60);
  }
  const PathResult up = land.find(from, {26, 46, 500});
  CHECK(distance(land.path[up.count - 1], {26, 46, deck_height}) < 0.5F);
}

TEST_CASE("a sliced search keeps to its budget, reloads at any slice, and finds the same path") {
  Hills land;
  land.set_open(gate, false);
  Random random(3);
  for (int i = 0; i < 24; ++i) {
    const PathRequest request{
        land.anywhere(random),
        land.anywhere(random) + random.direction() * (i % 3 == 0 ? 5000.0F : 0.0F)};
    const PathResult whole = land.nav.find_path(request, land.path);
    const auto budget = static_cast<std::uint32_t>(20 + 10 * i);
    DetourNavigation::Search search;
    search.begin(request);
    std::array<Point, 64> path{};
    PathResult result = search.resume(land.nav, budget, path);
    std::uint32_t work = result.work;
    while (result.status == PathStatus::searching) {
      REQUIRE(result.work == budget);
      DetourNavigation::Search loaded;
      REQUIRE(test::reload(search, loaded));
      search = loaded;
      result = search.resume(land.nav, budget, path);
      work += result.work;
    }
    CHECK(result.work <= budget + 40);
    CHECK(work == whole.work);
    CHECK(result.status == whole.status);
    CHECK(ids_of(result) == ids_of(whole));
    REQUIRE(result.count == whole.count);
    CHECK(std::equal(path.data(), &path[result.count], land.path.begin()));
  }
}

TEST_CASE("a search outlives the rebuilding of any tile, and a load with the tiles reordered") {
  Hills land;
  Hills reordered(4096, true);
  Random random(4);
  for (int i = 0; i < 60; ++i) {
    const PathRequest request{on_ground(15, 5), land.anywhere(random)};
    DetourNavigation::Search search;
    search.begin(request);
    if (search.resume(land.nav, 30, land.path).status != PathStatus::searching) continue;
    const Point rebuilt[] = {request.from, request.to, on_ground(22, 12)};
    if (i % 4 != 3) land.put_back(land.remove_tile(rebuilt[i % 4]));
    const PathResult result = search.resume(i % 4 != 3 ? land.nav : reordered.nav, 9999, land.path);
    REQUIRE(result.status == PathStatus::found);
    CHECK_FALSE(result.truncated);
    CHECK(distance(land.path[0], request.from) < 0.7F);
    CHECK(distance(land.path[result.count - 1], request.to) < 0.3F);
  }
}

TEST_CASE("a search whose goal's tile is rebuilt on every slice gives up its turn") {
  Hills land;
  DetourNavigation::Search search;
  search.begin({on_ground(15, 5), on_deck});
  PathResult result;
  for (int slice = 0; slice < 3; ++slice) {
    result = search.resume(land.nav, 5, land.path);
    land.put_back(land.remove_tile(on_deck));
  }
  CHECK(result.status == PathStatus::partial);
  CHECK(result.truncated);
}

TEST_CASE("a damaged search is refused, or else ends") {
  Hills land;
  DetourNavigation::Search search;
  search.begin({on_ground(15, 5), on_deck});
  REQUIRE(search.resume(land.nav, 30, land.path).status == PathStatus::searching);
  auto& frontier = test::field_of<detail::DetourFrontier>(search, "frontier");
  auto& nodes = test::field_of<detail::Array<detail::DetourFrontier::Node>>(frontier, "nodes");
  nodes[1].parent = 9999;
  CHECK_FALSE(frontier.after_load());
  for (std::uint32_t i = 1; i < nodes.size(); ++i) nodes[i].parent = i;
  REQUIRE(frontier.after_load());
  CHECK(search.resume(land.nav, 9999, land.path).status == PathStatus::found);
}

TEST_CASE("a search that has been made before allocates nothing") {
  Hills land;
  test::CountingMemory memory;
  DetourNavigation nav(land.built.query.get(), &land.filter, {}, &memory);
  const auto search = [&] {
    REQUIRE(nav.find_path({on_ground(72, 73), on_deck}, land.path).links.size() == 3);
    nav.find_path({on_deck, {1000, 0, 0}}, land.path);
    return memory.allocations;
  };
  search();
  const auto allocations = search();
  CHECK(search() == allocations);
}

TEST_CASE("a Navigator still calls the find_path of a class derived from DetourNavigation") {
  struct Refusing : DetourNavigation {
    using DetourNavigation::DetourNavigation;
    static PathResult find_path(const PathRequest& /*request*/, std::span<Point> /*path*/) {
      return {};
    }
  };
  Hills land;
  Refusing nav(land.built.query.get(), &land.filter);
  Navigator<Refusing> navigator;
  navigator.move_to(Walk::id, {.to = on_deck});
  navigator.steer(nav, Walk::id, on_ground(15, 5), 0.1F);
  navigator.update(nav);
  CHECK(navigator.steer(nav, Walk::id, on_ground(15, 5), 0.1F).status == MoveStatus::no_path);
}

}  // namespace hills_search_test
}  // namespace
