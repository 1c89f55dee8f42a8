#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <wits/navigation/navigator.hpp>
#include "navigation/grids.hpp"
#include "navigation/reload.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace navigator_test {
using namespace wits;
using test::centre_of;

constexpr EntityId walker{7};

/// One body that goes where it is steered, unless a wall is in the way.
struct Walk {
  GridMap map;
  Point at;
  Navigator<GridMap> navigator{};
  float stride = 0.3F;
  MoveStatus status = MoveStatus::idle;
  std::uint64_t work = 0;
  int bumps = 0;

  void step() {
    work += navigator.update(map);
    const Steering steering = navigator.steer(map, walker, at, 0.1F);
    status = steering.status;
    const Vec3 way = steering.target - at;
    const Point next =
        length(way) <= stride ? steering.target : Point(at + normalized(way) * stride);
    map.is_clear(at, next) ? void(at = next) : void(++bumps);
  }
  void steps(int count) {
    for (int i = 0; i < count; ++i) step();
  }
  MoveStatus finish() {
    steps(2);
    for (int i = 0; i < 20000 && status == MoveStatus::moving; ++i) step();
    return status;
  }
};

GridMap two_doors() {
  return test::drawn_map({"..........#....", "...............", "..........#....",
                          "..........#....", "..........#....", "...............",
                          "..........#...."});
}

TEST_CASE("a body follows a path much longer than it can hold, clear of the walls") {
  Walk walk{test::winding_map(80, 12), centre_of(0, 0), Navigator<GridMap>({.max_points = 8})};
  walk.navigator.move_to(walker, {.to = centre_of(79, 3), .radius = 0.4F});
  for (int i = 0; i < 2000 && walk.status != MoveStatus::arrived; ++i) {
    walk.step();
    REQUIRE(walk.map.is_clear(walk.at, walk.at, 0.4F));
    REQUIRE(walk.navigator.path(walker).size() < 8);
  }
  CHECK(walk.status == MoveStatus::arrived);
  CHECK(distance(walk.at, centre_of(79, 3)) <= 0.25F);
}

TEST_CASE("bodies of any stride reach any goal that has a way, and report those that have none") {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Walk walk{test::random_map(random, 25, 25, 0.28F, seed % 3 == 0 ? 5 : 1), {}};
    walk.at = test::open_cell(random, walk.map);
    walk.stride = random.uniform(0.1F, 2.5F);
    const Point cell = test::open_cell(random, walk.map);
    const Vec3 offset{random.uniform(-0.49F, 0.49F), random.uniform(-0.49F, 0.49F), 0};
    const bool reachable = test::Dijkstra(walk.map, walk.at).to(cell) < 1e9;
    walk.navigator.move_to(walker, {.to = cell + offset, .radius = random.uniform(0, 0.5F)});
    REQUIRE(walk.finish() == (reachable ? MoveStatus::arrived : MoveStatus::no_path));
    REQUIRE(walk.bumps == 0);
  }
}

TEST_CASE("two-metre strides over a quarter-metre goal arrive once, and do not turn back") {
  const GridMap map(20, 3);
  Navigator<GridMap> navigator;
  Point at{0.5F, 1.5F};
  int arrived_frames = 0;
  for (int frame = 0; frame < 20; ++frame) {
    navigator.move_to(walker, {.to = {9.5F, 1.5F}});
    navigator.update(map);
    const Steering steering = navigator.steer(map, walker, at, 0.1F);
    REQUIRE(steering.target.x >= at.x);
    if (arrived_frames > 0) REQUIRE(steering.status == MoveStatus::arrived);
    arrived_frames += steering.status == MoveStatus::arrived ? 1 : 0;
    at += normalized(steering.target - at) * 2;
  }
  CHECK(arrived_frames > 10);
}

TEST_CASE("a body that is held back is stuck, however often its destination is issued") {
  for (const float drift : {0.0F, 0.4F}) {
    Walk walk{two_doors(), centre_of(0, 1)};
    walk.stride = 0;
    for (int frame = 0; frame < 30; ++frame) {
      walk.navigator.move_to(walker, {.to = {13, 3 + drift * static_cast<float>(frame % 5)}});
      walk.step();
      if (frame < 19) REQUIRE(walk.status == MoveStatus::moving);
      if (frame > 21) REQUIRE(walk.status == MoveStatus::stuck);
    }
    walk.stride = 0.3F;
    walk.steps(3);
    CHECK(walk.finish() == MoveStatus::arrived);
  }
}

TEST_CASE("a goal that is repeated or drifts a little costs no search") {
  Walk walk{test::winding_map(40, 12), centre_of(0, 0)};
  walk.navigator.move_to(walker, {.to = {37.5F, 6}});
  walk.steps(2);
  const std::uint64_t first_search = walk.work;
  for (int frame = 0; frame < 50; ++frame) {
    const Point to{37.5F, 6 + 0.05F * static_cast<float>(frame >> 1)};
    walk.navigator.move_to(walker, {.to = to});
    walk.step();
    REQUIRE(walk.navigator.path(walker).back() == to);
  }
  CHECK(walk.work == first_search);
}

TEST_CASE("a goal that moves every frame is caught, even when a search takes many frames") {
  Walk walk{test::winding_map(40, 12), centre_of(0, 0),
            Navigator<GridMap>({.work_per_update = 20})};
  Point to;
  for (int frame = 0; frame < 1500 && walk.status != MoveStatus::arrived; ++frame) {
    to = {37.5F, 1 + std::abs(static_cast<float>(frame % 200) * 0.1F - 10)};
    walk.navigator.move_to(walker, {.to = to, .arrive_radius = 0.5F});
    walk.step();
  }
  CHECK(walk.status == MoveStatus::arrived);
  CHECK(distance(walk.at, to) <= 0.8F);
}

TEST_CASE("a body that keeps up with its goal never waits for a search") {
  Walk walk{two_doors(), centre_of(0, 1)};
  for (int frame = 1; frame < 30; ++frame) {
    const Point to{0.5F + 0.3F * static_cast<float>(frame), 1.5F};
    walk.navigator.move_to(walker, {.to = to});
    walk.steps(1 + frame % 2);
    REQUIRE(distance(walk.at, to) < 1e-3F);
  }
  CHECK(walk.work == 0);
}

TEST_CASE("a stuck body that is sent somewhere else is moving again") {
  Walk walk{two_doors(), centre_of(5, 1)};
  walk.stride = 0;
  walk.navigator.move_to(walker, {.to = centre_of(14, 1)});
  CHECK(walk.finish() == MoveStatus::stuck);
  walk.navigator.move_to(walker, {.to = centre_of(0, 5)});
  walk.step();
  CHECK(walk.status == MoveStatus::moving);
  CHECK(walk.finish() == MoveStatus::stuck);
}

TEST_CASE("a body turns to another door as soon as its own is shut") {
  Walk walk{two_doors(), centre_of(0, 1)};
  walk.navigator.move_to(walker, {.to = centre_of(14, 1), .radius = 0.3F});
  walk.steps(5);
  CHECK(walk.navigator.path(walker).size() == 1);
  walk.map.set_blocked(10, 1, true);
  walk.steps(2);
  CHECK(walk.navigator.path(walker).size() > 1);
  CHECK(walk.finish() == MoveStatus::arrived);
  CHECK(walk.bumps == 0);
}

TEST_CASE("a body that is shut out waits at the nearest place, and goes on when a door opens") {
  Walk walk{two_doors(), centre_of(0, 1)};
  for (const int y : {1, 5}) walk.map.set_blocked(10, y, true);
  walk.navigator.move_to(walker, {.to = centre_of(14, 3)});
  CHECK(walk.finish() == MoveStatus::no_path);
  CHECK(distance(walk.at, centre_of(9, 3)) <= 0.25F);
  const std::uint64_t work = walk.work;
  for (int frame = 0; frame < 30; ++frame) {
    walk.navigator.move_to(walker, {.to = centre_of(14, 3)});
    walk.step();
    REQUIRE(walk.status == MoveStatus::no_path);
  }
  CHECK(walk.work == work);
  walk.map.set_blocked(10, 5, false);
  CHECK(walk.finish() == MoveStatus::arrived);
}

TEST_CASE("a body on its way to the nearest place turns for its goal as soon as a door opens") {
  Walk walk{two_doors(), centre_of(0, 3)};
  for (const int y : {1, 5}) walk.map.set_blocked(10, y, true);
  walk.navigator.move_to(walker, {.to = centre_of(14, 3)});
  walk.steps(3);
  REQUIRE(walk.navigator.path(walker).back().x < 10);
  walk.map.set_blocked(10, 1, false);
  walk.steps(4);
  CHECK(walk.navigator.path(walker).back() == centre_of(14, 3));
}

TEST_CASE("no path is kept through a door that was open only during the search") {
  for (int shut_at = 4; shut_at < 40; shut_at += 4) {
    CAPTURE(shut_at);
    GridMap map(60, 12);
    for (int y = 0; y < 11; ++y) map.set_blocked(5, y, true);
    test::paint(map, {0, 0}, {60, 12}, 50);  // So that the search goes cell by cell.
    Navigator<GridMap> navigator({.work_per_update = 2});
    Point at = centre_of(0, 0);
    navigator.move_to(walker, {.to = centre_of(59, 0)});
    for (int frame = 0; frame < 5000; ++frame) {
      map.set_blocked(5, 0, frame < 2 || frame >= shut_at);
      navigator.update(map);
      navigator.steer(map, walker, at, 0);
    }
    for (const Point corner : navigator.path(walker))
      REQUIRE(map.is_clear(std::exchange(at, corner), corner));
    CHECK(at == centre_of(59, 0));
  }
}

TEST_CASE("a hopeless search ends even though a door swings all the while") {
  Walk walk{test::winding_map(40, 12), {1.5F, 1.5F}, Navigator<GridMap>({.work_per_update = 10})};
  walk.map.set_blocked(35, 10, true);
  walk.navigator.move_to(walker, {.to = {38, 6}, .radius = 0.9F});
  for (int frame = 0; frame < 2000 && walk.status != MoveStatus::no_path; ++frame) {
    walk.map.set_blocked(39, 11, frame % 2 == 0);
    walk.step();
  }
  CHECK(walk.status == MoveStatus::no_path);
  CHECK(walk.at.x > 32);
}

TEST_CASE("a body that is thrown off its path, or off its goal, finds its way back") {
  Walk walk{two_doors(), centre_of(0, 1)};
  walk.navigator.move_to(walker, {.to = centre_of(14, 1)});
  walk.steps(5);
  walk.at = centre_of(9, 3);
  CHECK(walk.finish() == MoveStatus::arrived);
  walk.at = centre_of(2, 3);
  walk.step();
  walk.navigator.move_to(walker, {.to = centre_of(14, 1)});
  CHECK(walk.finish() == MoveStatus::arrived);
  CHECK(distance(walk.at, centre_of(14, 1)) <= 0.25F);
}

TEST_CASE("a NaN goal has no path, and a good one after it does") {
  Walk walk{two_doors(), centre_of(0, 1)};
  const Point nowhere{std::numeric_limits<float>::quiet_NaN(), 0};
  walk.navigator.move_to(walker, {.to = nowhere});
  CHECK(walk.finish() == MoveStatus::no_path);
  const std::uint64_t work = walk.work;
  walk.steps(10);
  CHECK(walk.work == work);
  CHECK(walk.navigator.steer(walk.map, walker, nowhere, 0.1F).status == MoveStatus::no_path);
  walk.navigator.move_to(walker, {.to = centre_of(14, 1)});
  CHECK(walk.finish() == MoveStatus::arrived);
}

TEST_CASE("a cancelled search does not answer whoever takes its slot") {
  Walk walk{test::winding_map(80, 12), centre_of(0, 0),
            Navigator<GridMap>({.work_per_update = 20})};
  const EntityId other{1};
  walk.navigator.move_to(other, {.to = centre_of(79, 3)});
  walk.navigator.steer(walk.map, other, centre_of(1, 1), 0.1F);
  walk.navigator.update(walk.map);
  walk.navigator.cancel(other);
  CHECK(walk.navigator.steer(walk.map, other, {}, 0.1F).status == MoveStatus::idle);
  walk.navigator.move_to(walker, {.to = centre_of(5, 0)});
  CHECK(walk.finish() == MoveStatus::arrived);
  CHECK(distance(walk.at, centre_of(5, 0)) <= 0.25F);
}

/// Twenty bodies that get new goals, are cancelled and meet a door that opens and shuts.
struct Town {
  GridMap map;
  Navigator<GridMap> navigator;
  std::vector<Point> bodies = std::vector<Point>(20, centre_of(1, 1));
  int arrivals = 0;

  std::uint64_t frame(std::uint64_t tick) {
    Random random(9, 0, tick);
    map.set_blocked(11, 5, tick % 2 == 0);
    const std::uint64_t work = navigator.update(map);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const Steering steering = navigator.steer(map, EntityId(i), bodies[i], 0.1F);
      const Vec3 way = steering.target - bodies[i];
      bodies[i] += normalized(way) * std::fmin(length(way), 1.0F);
      arrivals += steering.status == MoveStatus::arrived ? 1 : 0;
      if (steering.status != MoveStatus::moving || random.chance(0.01F)) {
        navigator.cancel(EntityId(i));
        navigator.move_to(EntityId(i), {.to = test::open_cell(random, map), .radius = 0.3F});
      }
    }
    return work;
  }
};

TEST_CASE("a navigator that is reloaded or rolled back in mid-search carries on bit for bit") {
  Town unbroken{test::winding_map(40, 12), Navigator<GridMap>({.work_per_update = 150})};
  Town broken = unbroken;
  for (std::uint64_t tick = 0; tick < 300; ++tick) {
    if (tick % 3 == 0) {
      Navigator<GridMap> loaded;
      REQUIRE(test::reload(broken.navigator, loaded));
      broken.navigator = std::move(loaded);
    } else if (tick % 7 == 0) {
      const Town snapshot = broken;
      broken.frame(tick + 1001);
      broken = snapshot;
    }
    REQUIRE(broken.frame(tick) == unbroken.frame(tick));
    REQUIRE(broken.bodies == unbroken.bodies);
  }
  CHECK(unbroken.arrivals > 20);
}

TEST_CASE("a busy navigator keeps to its budget, and allocates nothing once it has warmed up") {
  test::CountingMemory memory;
  Town town{test::winding_map(40, 12), Navigator<GridMap>({.work_per_update = 50}, &memory)};
  std::size_t allocations = 0;
  for (int pass = 0; pass < 2; ++pass) {
    allocations = memory.allocations;
    std::uint64_t total = 0;
    for (std::uint64_t tick = 0; tick < 600; ++tick) {
      const std::uint64_t work = town.frame(tick);
      total += work;
      REQUIRE(work < 50 + 150);
      REQUIRE(total < 50 * (tick + 1) + 150);
    }
    CHECK(total > 50 * 550);
    // The same traffic again, so that no search sets a new record for size.
    town.bodies.assign(20, centre_of(1, 1));
    for (std::size_t i = 20; i-- > 0;) town.navigator.cancel(EntityId(i));
    for (int i = 0; i < 10; ++i) town.navigator.update(town.map);
  }
  CHECK(town.arrivals > 20);
  CHECK(memory.allocations == allocations);
}

TEST_CASE("a loaded navigator whose queue names a missing body is refused") {
  Town town{two_doors(), Navigator<GridMap>()};
  town.frame(0);
  CHECK(town.navigator.after_load());
  test::field_of<detail::Array<std::uint32_t>>(town.navigator, "queue").push_back(20);
  CHECK_FALSE(town.navigator.after_load());
  CHECK_FALSE(test::misuse_of([] { (void)Navigator<GridMap>({.max_points = 2}); }).empty());
}

struct OneBridge {
  Point bridge{5, 5};

  PathResult find_path(const PathRequest& request, std::span<Point> path) const {
    path[0] = request.from;
    path[1] = bridge;
    path[2] = request.to;
    return {.status = PathStatus::found, .count = 3, .work = 250};
  }
  bool is_clear(Point from, Point to, float /*radius*/) const {
    return (from.x - bridge.x) * (to.x - bridge.x) >= 0;
  }
};

TEST_CASE("an engine's own navigation needs two functions, and pays off what it overspends") {
  static_assert(Navigation<OneBridge> && Navigation<GridMap> && !Navigation<int>);
  const OneBridge river;
  Navigator<OneBridge> navigator({.work_per_update = 100});
  for (const std::uint64_t id : {1U, 2U}) {
    navigator.move_to(EntityId(id), {.to = {9, 0}});
    CHECK(navigator.steer(river, EntityId(id), {}, 0.1F).target == Point{});
  }
  CHECK(navigator.update(river) == 250);
  CHECK(navigator.steer(river, EntityId(1), {}, 0.1F).target == river.bridge);
  CHECK(navigator.path(EntityId(2)).empty());
  CHECK(navigator.update(river) == 0);
  CHECK(navigator.update(river) == 250);
  CHECK(navigator.steer(river, EntityId(2), river.bridge, 0.1F).last);
}

}  // namespace navigator_test
}  // namespace
