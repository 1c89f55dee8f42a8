#include <doctest/doctest.h>
#include <array>
#include <cmath>
#include <vector>
#include "scenes.hpp"

namespace {
namespace locomotion_test {

using namespace sim_scenes;

TEST_CASE("with no map, a path is the straight line") {
  std::vector<Vec3> path;
  const auto visit = [&](Vec3 at) { path.push_back(at); };
  CHECK(World().find_path({1, 2}, {-30, 4}, visit) == wits::PathStatus::found);
  CHECK(path == std::vector<Vec3>{{1, 2}, {-30, 4}});
}

TEST_CASE("2 m steps make one arrival within 0.25 m, with no turning back") {
  for (const bool arrive : {true, false}) {
    for (const bool pathfind : {true, false}) {
      World world;
      world.set_map(GridMap(40, 4));
      const EntityId id = world.add({.position = {1, 2}});
      world.apply(id, Move{{10.1F, 2}, 20, arrive, pathfind, Ticket{7}});
      Listener listener;
      for (int tick = 0; tick < 30; ++tick) {
        world.step(listener);
        CHECK(world.velocity(id).x >= 0);
      }
      CHECK(listener.heard == Statuses{MoveStatus::arrived});
      CHECK(listener.ticket == Ticket{7});
      CHECK(world.velocity(id) == Vec3{});
      // Passing through, it ends its step at 11 and coasts for half a second.
      CHECK(std::abs(world.position(id).x - (arrive ? 10.1F : 21.0F)) <= 0.25F);
    }
  }
}

TEST_CASE("a body covers the same ground at 30 and at 240 ticks a second") {
  for (const int rate : {30, 240}) {
    World world;
    const EntityId id = world.add({.position = {0, 0, 5}});
    world.apply(id, Move{.destination = {0, 100}, .speed = 3});
    Listener{1 / static_cast<float>(rate)}.run(world, 2 * rate);
    CHECK(distance(world.position(id), Vec3{0, 6, 5}) < 0.001F);
  }
}

TEST_CASE("stuck is reported when the same destination is issued on every tick against a wall") {
  World world;
  world.set_map(two_rooms(20, 0, 0));
  const EntityId id = world.add({.position = {8, 5}});
  Listener listener;
  std::uint16_t ticket = 0;
  while (listener.heard.empty() && ticket < 100) {
    world.apply(id, Move{.destination = {15, 5}, .speed = 2, .ticket = Ticket{++ticket}});
    world.step(listener);
  }
  CHECK(listener.heard == Statuses{MoveStatus::stuck});
  CHECK(listener.ticket == Ticket{ticket});
  CHECK((ticket > 20 && ticket < 32));
  CHECK(world.position(id).x == doctest::Approx(9.6));

  SUBCASE("a move away from the wall is not stuck") {
    world.apply(id, Move{.destination = {5, 5}, .speed = 2});
    listener.run(world, 40);
    CHECK(listener.heard == Statuses{MoveStatus::stuck, MoveStatus::arrived});
  }
  SUBCASE("the move carries on when the way opens") {
    listener.run(world, 40);
    world.set_map(GridMap(20, 20));
    listener.run(world, 40);
    CHECK(listener.heard == Statuses{MoveStatus::stuck, MoveStatus::moving, MoveStatus::arrived});
  }
}

TEST_CASE("two bodies swap places along one axis") {
  World world({.avoid = true});
  const EntityId a = world.add({.position = {-5, 0}});
  const EntityId b = world.add({.position = {5, 0}});
  world.apply(a, Move{.destination = {5, 0}, .speed = 1.5F});
  world.apply(b, Move{.destination = {-5, 0}, .speed = 1.5F});
  Listener listener;
  for (int tick = 0; tick < 80; ++tick) {
    world.step(listener);
    CHECK(distance(world.position(a), world.position(b)) >= 0.8F);
  }
  CHECK(listener.heard == Statuses{MoveStatus::arrived, MoveStatus::arrived});
}

TEST_CASE("a crowd walks through grass, round a statue and past a bystander") {
  World world({.avoid = true});
  const EntityId grass = world.add({.position = {2, 0}, .radius = 0});
  const EntityId statue = world.add({.position = {5, 0}, .gives_way = false});
  const EntityId bystander = world.add({.position = {10, 0}});
  const EntityId walker = world.add({});
  world.apply(walker, Move{.destination = {10, 0}, .speed = 1.5F});
  Listener().run(world, 150);
  CHECK(world.move_status(walker) == MoveStatus::arrived);
  CHECK(world.position(grass) == Vec3{2, 0, 0});
  CHECK(world.position(statue) == Vec3{5, 0, 0});
  CHECK(distance(world.position(bystander), world.position(walker)) >= 0.8F);
}

TEST_CASE("200 bodies find their way through a door three bodies wide, from both sides") {
  World world({.avoid = true});
  world.set_map(two_rooms(61, 29, 3));
  for (int i = 0; i < 200; ++i) {
    const float side = i < 100 ? -1 : 1;
    const int row = i % 100 / 10;
    const Point start{30.5F + side * static_cast<float>(4 + 2 * (i % 10)),
                      21.5F + 2 * static_cast<float>(row)};
    const Point goal{61 - start.x - side * 6, start.y};
    world.apply(world.add({.position = start, .radius = 0.5F}), Move{goal, 1.5F, true, true});
  }
  Listener listener;
  for (int tick = 0; tick < 4000 && listener.count(MoveStatus::arrived) < 200; ++tick) {
    world.step(listener);
  }
  CHECK(listener.count(MoveStatus::arrived) == 200);
}

TEST_CASE("nobody crosses or sinks into a wall, at any speed or step") {
  wits::Random random(5);
  for (int round = 0; round < 12; ++round) {
    World world({.avoid = round % 2 == 0});
    world.set_map(rubble(random));
    const GridMap& map = *world.map();
    for (int i = 0; i < 20; ++i) {
      world.add({.position = open_place(map, random), .radius = i % 4 == 0 ? 0 : 0.4F});
    }
    Listener listener{std::array{0.004F, 0.1F, 3.0F}[static_cast<std::size_t>(round % 3)]};
    for (int tick = 0; tick < 60; ++tick) {
      const World before = world;
      for (const EntityId id : world.bodies()) {
        if (!random.chance(0.1F)) continue;
        world.apply(id, Move{{random.uniform(-30, 50), random.uniform(-30, 50)},
                             std::array{2.0F, 30.0F, 1.0e6F}[random.below(3)],
                             random.chance(0.5F),
                             random.chance(0.3F)});
      }
      world.step(listener);
      for (const EntityId id : world.bodies()) {
        REQUIRE(map.is_clear(before.position(id), world.position(id)));
        REQUIRE(
            map.is_clear(world.position(id), world.position(id), world.body(id).radius - 0.01F));
      }
    }
  }
}

TEST_CASE("a body slides along a wall at the speed of its slant") {
  World world;
  world.set_map(two_rooms(40, 0, 0));
  const EntityId id = world.add({.position = {19.6F, 2}});
  world.apply(id, Move{.destination = {30019.6F, 40002}, .speed = 5});
  Listener().run(world, 20);
  CHECK(distance(world.position(id), Vec3{19.6F, 10}) < 0.01F);
}

TEST_CASE("a body that a door closes on leaves by the nearer side") {
  World world;
  world.set_map(two_rooms(20, 5, 1));
  const EntityId id = world.add({.position = {10.3F, 5.5F}});
  CHECK(world.line_clear({5, 5.5F}, {15, 5.5F}));
  world.map()->set_blocked(10, 5, true);
  CHECK_FALSE(world.line_clear({5, 5.5F}, {15, 5.5F}));
  world.apply(id, Move{.destination = {15, 5.5F}, .speed = 2});
  Listener().run(world, 40);
  CHECK(world.position(id).x < 10);
}

TEST_CASE("a body that finds itself deep in a wall gets out and goes on") {
  for (const bool avoid : {false, true}) {
    for (const float radius : {0.0F, 0.4F, 1.2F}) {
      World world({.avoid = avoid});
      world.set_map(GridMap(40, 40));
      const EntityId id = world.add({.position = {5, 20}, .radius = radius});
      world.apply(id, Move{.destination = {35, 20}, .speed = 2, .pathfind = true});
      Listener listener;
      listener.run(world, 40);
      for (int cell = 0; cell < 81; ++cell) {
        world.map()->set_blocked(10 + cell % 9, 16 + cell / 9, true);
      }
      listener.run(world, 250);
      CHECK(listener.heard == Statuses{MoveStatus::arrived});
    }
  }
}

TEST_CASE("a wide body that a wall is built against steps clear and finds its path") {
  World world;
  world.set_map(two_rooms(20, 14, 4));
  const EntityId id = world.add({.position = {9.9F, 0.2F}, .radius = 0.9F});
  world.apply(id, Move{.destination = {15, 5}, .speed = 3, .pathfind = true});
  Listener listener;
  listener.run(world, 150);
  CHECK(listener.heard == Statuses{MoveStatus::arrived});
}

TEST_CASE("of the bodies at rest in a new wall, those that give way step out") {
  World world;
  world.set_map(GridMap(20, 20));
  const EntityId sheep = world.add({.position = {10.3F, 5}});
  const EntityId turret = world.add({.position = {10.3F, 9}, .gives_way = false});
  const EntityId put_aside = world.add({.position = {-3, 9}});
  Listener().run(world, 2);
  world.set_map(two_rooms(20, 0, 0));
  Listener().run(world, 20);
  CHECK(world.map()->is_clear(world.position(sheep), world.position(sheep), 0.4F));
  CHECK(world.position(turret) == Vec3{10.3F, 9});
  CHECK(world.position(put_aside) == Vec3{-3, 9});
}

TEST_CASE("a body 100 km from the origin walks at its speed, and arrives") {
  for (const bool avoid : {false, true}) {
    for (const float speed : {0.05F, 0.5F, 1.4F}) {
      World world({.avoid = avoid});
      const Point start{1.0e5F, -1.0e5F};
      const EntityId id = world.add({.position = start});
      world.apply(id, Move{start + Vec3{24, 18, 0} * speed, speed});
      Listener listener{1 / 60.0F};
      listener.run(world, 1200);
      CHECK(distance(world.position(id), start + Vec3{16, 12, 0} * speed) < 0.02F);
      listener.run(world, 620);
      CHECK(listener.heard == Statuses{MoveStatus::arrived});
    }
  }
}

TEST_CASE("a body that has been stuck for days is told so once, and goes on when it can") {
  World world;
  world.set_map(two_rooms(20, 0, 0));
  const EntityId id = world.add({.position = {9, 5}});
  world.apply(id, Move{.destination = {15, 5}, .speed = 0.01F});
  Listener listener{60};
  listener.run(world, 10 * 24 * 60);
  world.set_map(GridMap(20, 20));
  listener.tick_seconds = 0.05F;
  listener.run(world, 11000);
  CHECK(listener.heard == Statuses{MoveStatus::stuck, MoveStatus::moving, MoveStatus::arrived});
}

TEST_CASE("a pathfinding move goes round a wall, or says that there is no way") {
  World world;
  world.set_map(two_rooms(20, 17, 1));
  const EntityId id = world.add({.position = {3, 3}});
  world.apply(id, Move{.destination = {17, 3}, .speed = 4, .pathfind = true});
  Listener listener;
  listener.run(world, 10);
  CHECK(world.path(id).size() > 1);
  SUBCASE("the door stays open") {
    listener.run(world, 100);
    CHECK(listener.heard == Statuses{MoveStatus::arrived});
    CHECK(distance(world.position(id), Vec3{17, 3}) <= 0.25F);
  }
  SUBCASE("the door shuts") {
    world.map()->set_blocked(10, 17, true);
    listener.run(world, 100);
    CHECK(listener.heard == Statuses{MoveStatus::no_path});
  }
  CHECK(world.path(id).empty());
}

TEST_CASE("bodies with a shared goal reach their own places with no search") {
  World world;
  world.set_map(two_rooms(20, 17, 1));
  world.share_goal(3, {16, 4}, 3);
  for (const float y : {2.0F, 4.0F, 6.0F}) {
    world.apply(world.add({.position = {3, y}}), Move{{16, y}, 4, true, true});
  }
  Listener listener;
  for (int tick = 0; tick < 120; ++tick) {
    world.step(listener);
    for (const EntityId id : world.bodies()) REQUIRE(world.path(id).empty());
  }
  CHECK(listener.heard == Statuses(3, MoveStatus::arrived));
  CHECK(distance(world.position(world.bodies()[2]), Vec3{16, 6}) <= 0.25F);
}

TEST_CASE("a body turns at its own rate, and its aim overrides its heading") {
  World world({.locomotion = {.turn_degrees_per_second = 300}});
  const EntityId id = world.add({.facing = {5, 0, 0}});
  world.apply(id, Move{.destination = {0, 100}, .speed = 1});
  Listener listener;
  listener.run(world, 2);
  CHECK(distance(world.facing(id), rotated(Vec3{1, 0, 0}, 60)) < 1e-4F);
  world.apply(id, wits::Aim<Vec3>{{0, -50}});
  listener.run(world, 6);
  CHECK(world.facing(id).y == doctest::Approx(-1));
  world.apply(id, wits::ClearAim{});
  listener.run(world, 7);
  CHECK(world.facing(id).y == doctest::Approx(1));
  world.apply(id, wits::Stop{});
  listener.run(world, 3);
  world.apply(id, wits::Aim<Vec3>{{-1000, 0}});
  listener.run(world, 4);
  CHECK(world.facing(id).x == doctest::Approx(-1));
}

}  // namespace locomotion_test
}  // namespace
