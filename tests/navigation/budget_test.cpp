// No call does work beyond its budget, or out of proportion to what has changed.
#include <doctest/doctest.h>
#include <algorithm>
#include <vector>
#include <wits/navigation/navigator.hpp>
#include "navigation/grids.hpp"
#include "navigation/reload.hpp"

namespace {
namespace budget_test {
using namespace wits;
using test::centre_of;

/// With a hut from (50, 50) to (70, 70), whose door is one cell wide.
GridMap hut_map(int side) {
  GridMap map(side, side);
  for (int i = 50; i <= 70; ++i) {
    map.set_blocked(i, 50, true);
    map.set_blocked(i, 70, true);
    map.set_blocked(50, i, i != 55);
    map.set_blocked(70, i, true);
  }
  return map;
}

/// The gate, one cell wide, is at y = 20.
GridMap two_halves(int side) {
  GridMap map(side, side);
  for (int y = 0; y < side; ++y) map.set_blocked(side / 2, y, y != 20);
  return map;
}

PathResult find(const GridMap& map, const PathRequest& request) {
  Point path[64];
  return GridSearch().find_path(map, request, path);
}

/// Bodies that stand still, so that only requests and edits make work.
struct Yard {
  GridMap map;
  Navigator<GridMap> navigator{};
  std::vector<Point> bodies{};

  EntityId send(Point from, const Destination& destination) {
    const EntityId id(bodies.size());
    bodies.push_back(from);
    navigator.move_to(id, destination);
    return id;
  }
  std::uint64_t frame() {
    for (std::size_t i = 0; i < bodies.size(); ++i) navigator.steer(map, EntityId(i), bodies[i], 0);
    return navigator.update(map);
  }
  std::uint64_t settle() {
    std::uint64_t total = 0;
    for (int idle = 0; idle < 3;) {
      const std::uint64_t work = frame();
      idle = work == 0 ? idle + 1 : 0;
      total += work;
    }
    return total;
  }
  int frames_until_path(EntityId id) {
    int frames = 0;
    for (; navigator.path(id).empty() && frames < 10000; ++frames) frame();
    return frames;
  }
};

TEST_CASE("a hut that a body of any width cannot enter costs the hut and not the map") {
  const GridMap map = hut_map(1024);
  for (int side = 2; side <= 16; ++side) {
    CAPTURE(side);
    PathRequest request{.from = {30, 55}, .to = {60, 60}, .radius = static_cast<float>(side) / 2};
    const PathResult in = find(map, request);
    CHECK(in.status == PathStatus::partial);
    CHECK(in.work < 2000);
    request.allow_partial = false;
    CHECK(find(map, request).status == PathStatus::no_path);
    CHECK(find(map, request).work < 600);
    const PathResult out =
        find(map, {.from = request.to, .to = {99, 99}, .radius = request.radius});
    CHECK(out.status == PathStatus::partial);
    CHECK(out.work < 2000);
  }
}

TEST_CASE(
    "the nearest place to a goal deep in the other half is found without a look at each tile") {
  GridMap map = two_halves(2048);
  map.set_blocked(1024, 20, true);
  for (const Point to : {Point{2000, 1000}, Point{1e6F, 1000}}) {
    const PathResult result = find(map, {.from = {1000, 1000}, .to = to});
    CHECK(result.status == PathStatus::partial);
    CHECK(result.work < 500);
  }
}

TEST_CASE("every slice of a search keeps to its budget, from finding the goal to smoothing") {
  Random random(4);
  GridMap map = test::random_map(random, 200, 200, 0.03F);
  for (int y = 0; y < 200; ++y) map.set_blocked(180, y, y != 20);
  for (int i = 0; i < 64; ++i) map.set_weight(i % 8, i / 8, 1);
  for (const float radius : {0.4F, 0.9F}) {
    for (const int weight : {1, 3}) {
      map.set_weight(100, 100, weight);
      const PathRequest request{.from = {4, 4}, .to = {300, 190}, .radius = radius};
      std::vector<Point> whole(512);
      const PathResult expected = GridSearch().find_path(map, request, whole);
      REQUIRE(expected.status == PathStatus::partial);
      std::vector<Point> sliced(512);
      GridSearch search;
      search.begin(request);
      PathResult result{.status = PathStatus::searching};
      std::uint32_t total = 0;
      for (int slice = 0; result.status == PathStatus::searching; ++slice) {
        if (slice % 50 == 2 || total + 300 > expected.work) {
          GridSearch loaded;
          REQUIRE(test::reload(search, loaded));
          search = std::move(loaded);
        }
        result = search.resume(map, 20, sliced);
        REQUIRE(result.work < 20 + 100);
        total += result.work;
      }
      CHECK(total == expected.work);
      CHECK(sliced == whole);
    }
  }
}

TEST_CASE("dear searches do not hold up a cheap one, and still end") {
  Yard yard{two_halves(1024)};
  std::vector<EntityId> ogres;
  for (const float radius : {0.9F, 1.4F, 0.9F, 2.9F, 1.9F}) {
    ogres.push_back(yard.send({500, 30}, {.to = {530, 30}, .radius = radius}));
  }
  yard.frame();
  CHECK(yard.frames_until_path(yard.send({500, 40}, {.to = {530, 40}})) == 1);
  CHECK(yard.navigator.path(ogres.back()).empty());

  SUBCASE("all get their answer") {
    yard.settle();
    for (const EntityId ogre : ogres) CHECK(yard.navigator.path(ogre).back().x > 508);
  }
  SUBCASE("a save from before there were lanes empties them") {
    for (const char* const name : {"free", "queue"}) {
      test::field_of<detail::Array<std::uint32_t>>(yard.navigator, name).clear();
    }
    test::field_of<detail::Array<detail::PathFollower>>(yard.navigator, "followers").clear();
    REQUIRE(yard.navigator.after_load());
    CHECK(yard.frame() == 0);
  }
  SUBCASE("one that is sent somewhere else does not wait") {
    yard.navigator.move_to(ogres[3], {.to = {480, 30}, .radius = 2.9F});
    CHECK(yard.frames_until_path(ogres[3]) == 1);
  }
  SUBCASE("nor does one that takes a cancelled one's place") {
    yard.navigator.cancel(ogres[3]);
    CHECK(yard.frames_until_path(yard.send({500, 50}, {.to = {530, 50}})) == 1);
  }
}

TEST_CASE("a navigator with searches in every lane is reloaded and goes on bit for bit") {
  Yard unbroken{two_halves(1024), Navigator<GridMap>({.work_per_update = 4000})};
  Yard broken = unbroken;
  int frames_in_last_lane = 0;
  for (int frame = 0; frame < 80; ++frame) {
    for (Yard* const yard : {&unbroken, &broken}) {
      const auto y = static_cast<float>(10 + frame);
      if (frame % 3 == 0)
        yard->send({507, y}, {.to = {517, y}, .radius = frame % 2 == 0 ? 0.9F : 0});
      if (frame % 25 == 24) yard->navigator.cancel(EntityId(static_cast<unsigned>(frame / 6)));
      yard->map.set_blocked(512, 20, frame % 40 >= 30);
    }
    Navigator<GridMap> loaded;
    REQUIRE(test::reload(broken.navigator, loaded));
    broken.navigator = loaded;
    auto& lanes = test::field_of<detail::Array<detail::SlowLane>>(loaded, "slow_lanes");
    if (!lanes.empty() && lanes[1].searching) {
      ++frames_in_last_lane;
      lanes[0].queue.push_back(lanes[1].queue[0]);
      REQUIRE_FALSE(loaded.after_load());
    }
    REQUIRE(broken.frame() == unbroken.frame());
    for (std::size_t i = 0; i < broken.bodies.size(); ++i) {
      REQUIRE(std::ranges::equal(broken.navigator.path(EntityId(i)),
                                 unbroken.navigator.path(EntityId(i))));
    }
  }
  CHECK(frames_in_last_lane > 0);
}

TEST_CASE("a door costs nothing to bodies whose way is elsewhere, or who stay shut out") {
  Yard yard{hut_map(512)};
  yard.map.set_blocked(50, 55, true);
  for (int i = 0; i < 50; ++i) {
    yard.send(centre_of(40, 20 + i), {.to = centre_of(90, 70 - i), .radius = 0.4F});
    yard.send(centre_of(40, 20 + i), {.to = centre_of(60, 60), .radius = 0.4F});
  }
  yard.settle();
  yard.map.set_blocked(300, 300, true);
  CHECK(yard.settle() == 0);
  yard.map.set_blocked(50, 55, false);
  CHECK(yard.settle() > 0);
  CHECK(yard.navigator.path(EntityId(1)).back() == centre_of(60, 60));
}

TEST_CASE("a far gate that opens the way is noticed") {
  Yard yard{two_halves(512)};
  yard.map.set_blocked(256, 20, true);
  const EntityId id = yard.send({250, 400}, {.to = {260, 400}});
  yard.settle();
  REQUIRE(yard.navigator.path(id).back().x < 256);
  yard.map.set_blocked(256, 20, false);
  yard.settle();
  CHECK(yard.navigator.path(id).back() == Point{260, 400});
}

TEST_CASE("a long path is checked a slice at a time, and a cut anywhere on it is found") {
  for (const int x : {3, 99, 195}) {
    Yard yard{test::winding_map(200, 100),
              Navigator<GridMap>({.work_per_update = 100, .max_points = 256})};
    const EntityId id = yard.send(centre_of(0, 0), {.to = centre_of(199, 0)});
    yard.settle();
    for (const int y : {98, 99}) yard.map.set_blocked(x, y, true);
    for (int frame = 0; frame < 200; ++frame) REQUIRE(yard.frame() < 100 + 60);
    CHECK(yard.navigator.path(id).back().x < static_cast<float>(x));
  }
}

TEST_CASE("under random edits, no body is left with a path through a wall") {
  Random random(6);
  Yard yard{test::random_map(random, 150, 150, 0.03F),
            Navigator<GridMap>({.work_per_update = 300})};
  for (int i = 0; i < 40; ++i) {
    const Point from = test::open_cell(random, yard.map);
    yard.send(from, {.to = from + Vec3{random.uniform(-30, 30), random.uniform(-30, 30), 0}});
  }
  for (int round = 0; round < 150; ++round) {
    for (int edit = 0; edit < 4; ++edit) {
      const int x = test::below(random, 150);
      yard.map.set_blocked(x, test::below(random, 150), random.chance(0.8F));
      yard.frame();
    }
    yard.settle();
    for (std::size_t i = 0; i < yard.bodies.size(); ++i) {
      Point at = yard.bodies[i];
      for (const Point corner : yard.navigator.path(EntityId(i))) {
        REQUIRE(yard.map.is_clear(std::exchange(at, corner), corner));
      }
    }
  }
}

TEST_CASE("a little mud does not slow a search across the plain ground round it") {
  Random random(7);
  GridMap map = test::random_map(random, 300, 300, 0.01F);
  for (const int at : {2, 297}) map.set_blocked(at, 2 + at / 2, false);
  const PathRequest request{.from = centre_of(2, 3), .to = centre_of(297, 150)};
  const std::uint32_t plain = find(map, request).work;
  for (int i = 0; i < 25; ++i) map.set_weight(150 + i % 5, 60 + i / 5, 9);
  CHECK(find(map, request).work < plain * 3 / 2);
}

}  // namespace budget_test
}  // namespace
