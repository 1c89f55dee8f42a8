#include <doctest/doctest.h>
#include <vector>
#include <wits/navigation/flow_field.hpp>
#include <wits/sim/world.hpp>
#include "navigation/grids.hpp"
#include "navigation/reload.hpp"
#include "scenes.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace shared_goal_test {
using namespace sim_scenes;
using wits::detail::SharedGoal;

constexpr std::uint64_t plenty = 100'000'000;

std::uint64_t work_to_find(SharedGoal& goal, const GridMap& map, Point from) {
  std::uint64_t left = plenty;
  goal.find_way(map, from, left);
  return plenty - left;
}

TEST_CASE("a shared goal that nobody uses costs nothing, however the map changes") {
  test::CountingMemory memory;
  World world({}, &memory);
  world.set_map(GridMap(512, 512));
  const std::size_t bytes = memory.bytes_in_use;
  world.share_goal(0, {50, 50}, 5);
  for (int i = 0; i < 4; ++i) {
    world.map()->set_blocked(500, 500, i % 2 == 0);
    Listener().run(world, 1);
  }
  CHECK(memory.bytes_in_use < bytes + 4000);
}

TEST_CASE("a shared field spreads as far as its bodies, and a door costs what it changes") {
  GridMap map = two_rooms(1024, 50, 1);
  SharedGoal goal(std::pmr::get_default_resource());
  goal.set({500.5F, 50.5F}, 3);
  const Point behind_gate{540, 70};
  CHECK(work_to_find(goal, map, behind_gate) < 10000);
  map.set_blocked(900, 900, true);
  CHECK(work_to_find(goal, map, behind_gate) == 0);
  map.set_blocked(490, 53, true);
  CHECK(work_to_find(goal, map, behind_gate) < 50);
  for (const bool shut : {true, false}) {
    map.set_blocked(512, 50, shut);
    std::uint64_t left = plenty;
    CHECK((goal.find_way(map, behind_gate, left) == Vec3{}) == shut);
    CHECK(plenty - left < 50);
  }
}

TEST_CASE("a shared field that is mended in slices and reloaded comes to what a fresh one is") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    wits::Random random(seed);
    GridMap map =
        test::random_map(random, 70, 50, seed % 3 == 0 ? 0.35F : 0.1F, seed % 2 == 0 ? 1 : 30);
    Point place = test::open_cell(random, map);
    SharedGoal goal(std::pmr::get_default_resource());
    SharedGoal twin = goal;
    for (int round = 0; round < 150; ++round) {
      const int x = test::below(random, 70);
      const int y = test::below(random, 50);
      map.set_weight(x, y, random.chance(0.3F) ? 0 : 1 + test::below(random, 2));
      const Point moved = place + Vec3{random.uniform(-2, 2), random.uniform(-2, 2), 0};
      if (round % 7 == 0 && !map.blocked(moved)) place = moved;
      goal.set(place, 1);
      twin.set(place, 1);
      SharedGoal loaded(std::pmr::get_default_resource());
      REQUIRE(test::reload(twin, loaded));
      twin = loaded;

      const Point from = test::open_cell(random, map);
      const std::uint64_t budget = round % 10 == 9 ? plenty : 200;
      std::uint64_t left[] = {budget, budget};
      const Vec3 way = goal.find_way(map, from, left[0]);
      REQUIRE(twin.find_way(map, from, left[1]) == way);
      REQUIRE(left[0] == left[1]);
      if (budget != plenty) continue;
      wits::FlowField fresh;
      fresh.update(map, place);
      REQUIRE(way == fresh.direction(from));
    }
  }
}

TEST_CASE("bodies that a shared field has not reached set out at once, and all arrive") {
  World world({.paths = {.work_per_update = 500}});
  world.set_map(two_rooms(256, 100, 2));
  world.share_goal(0, {120, 110}, 4);
  for (const float x : {135.0F, 160.0F, 250.0F}) {
    world.apply(world.add({.position = {x, 120}}), Move{{120, 110}, 8, true, true});
  }
  Listener listener;
  listener.run(world, 4);
  for (const EntityId id : world.bodies()) CHECK(world.velocity(id) != Vec3{});
  for (int tick = 0; tick < 250; ++tick) {
    world.map()->set_blocked(128, 100, tick % 20 < 10);
    world.step(listener);
  }
  CHECK(listener.heard == Statuses(3, MoveStatus::arrived));
}

TEST_CASE("an ogre that is sent through a narrow door does not keep a man waiting") {
  World world;
  world.set_map(two_rooms(1024, 50, 1));
  world.apply(world.add({.position = {500, 55}, .radius = 0.9F}), Move{{530, 55}, 2, true, true});
  Listener().run(world, 1);
  const EntityId man = world.add({.position = {505, 60}});
  world.apply(man, Move{{520, 60}, 2, true, true});
  Listener().run(world, 2);
  CHECK(world.velocity(man) != Vec3{});
}

}  // namespace shared_goal_test
}  // namespace
