// Queues, turns at narrow places, and ways round bodies that hold their ground.
#include <doctest/doctest.h>
#include <algorithm>
#include <vector>
#include <wits/save/save.hpp>
#include "scenes.hpp"

namespace {
namespace crowd_test {

using namespace sim_scenes;

/// A wall `length` thick from column 20, with a way through it of `width` cells from row 15.
GridMap passage(int width, int length = 1) {
  GridMap map(50 + length, 31);
  for (int x = 20; x < 20 + length; ++x) {
    for (int y = 0; y < 31; ++y) map.set_blocked(x, y, y < 15 || y >= 15 + width);
  }
  return map;
}

struct Scene {
  World world{{.avoid = true}};
  Listener listener;
  int sent = 0;

  explicit Scene(const GridMap& map) { world.set_map(map); }
  Scene() = default;

  EntityId send(Point from, Point to, float radius = 0.4F) {
    const EntityId id = world.add({.position = from, .radius = radius});
    world.apply(id, Move{to, 2, true, true});
    ++sent;
    return id;
  }
  /// A block five abreast, whose front rank is at `x`, goes `metres` along.
  void send_block(int count, float x, float metres, float radius = 0.4F) {
    const float gap = std::max(1.5F, 2.6F * radius);
    for (int i = 0; i < count; ++i) {
      const int rank = i / 5;
      const Point from{x + (metres > 0 ? -gap : gap) * static_cast<float>(rank),
                       15.5F + gap * static_cast<float>(i % 5 - 2)};
      send(from, from + Vec3{metres, 0, 0}, radius);
    }
  }
  void stand(Point at) { world.add({.position = at, .gives_way = false}); }

  /// Whether every body arrives in time, and none is told anything else on the way.
  bool all_arrive(float seconds) {
    for (int left = static_cast<int>(seconds / listener.tick_seconds);
         left > 0 && listener.count(MoveStatus::arrived) < sent; --left) {
      world.step(listener);
    }
    return listener.heard == Statuses(static_cast<std::size_t>(sent), MoveStatus::arrived);
  }
};

TEST_CASE("bodies that queue at a door are never told that they are stuck") {
  for (const float radius : {0.4F, 0.5F}) {
    CAPTURE(radius);
    Scene scene(passage(1));
    scene.send_block(20, 16, 22, radius);
    CHECK(scene.all_arrive(90));
  }
}

TEST_CASE("two groups pass each other in a narrow place, whatever its size and theirs") {
  struct Place {
    int width, length;
    float west_radius, east_radius, tick_seconds;
  };
  for (const Place place : {Place{1, 1, 0.4F, 0.4F, 0.1F}, Place{1, 1, 0.4F, 0.3F, 1 / 30.0F},
                            Place{1, 8, 0.4F, 0.4F, 0.1F}, Place{2, 1, 0.7F, 0.4F, 0.1F},
                            Place{2, 4, 0.5F, 0.5F, 0.1F}}) {
    CAPTURE(place.width);
    CAPTURE(place.length);
    Scene scene(passage(place.width, place.length));
    scene.listener.tick_seconds = place.tick_seconds;
    const auto length = static_cast<float>(place.length);
    scene.send_block(10, 16, 18 + length, place.west_radius);
    scene.send_block(10, 24 + length, -18 - length, place.east_radius);
    CHECK(scene.all_arrive(90));
  }
}

TEST_CASE("a body that stands aside for others does not tremble at the edge of their lane") {
  Scene scene(passage(1, 4));
  scene.send_block(10, 16, 22);
  const EntityId waiter = scene.send({34, 15.7F}, {5, 15.5F});
  int in_a_row = 0, most_in_a_row = 0;
  for (int step = 0; step < 400; ++step) {
    const Vec3 before = scene.world.velocity(waiter);
    scene.world.step(scene.listener);
    in_a_row = dot(before, scene.world.velocity(waiter)) < 0 ? in_a_row + 1 : 0;  // About-turns.
    most_in_a_row = std::max(most_in_a_row, in_a_row);
  }
  CHECK(most_in_a_row <= 2);
  CHECK(scene.all_arrive(60));
}

TEST_CASE("a body goes round a post on either hand without trembling") {
  for (const float radius : {0.25F, 0.5F}) {
    for (const float gap : {0.1F, 0.3F, 0.7F}) {
      for (int decimetres = -6; decimetres <= 6; ++decimetres) {
        INFO(radius, " ", gap, " ", decimetres);
        Scene scene(GridMap(30, 20));
        scene.world.add({.position = {10, 10}, .radius = radius, .gives_way = false});
        const float y = 10 + 0.1F * static_cast<float>(decimetres);
        const EntityId id = scene.send({9.6F - radius - gap, y}, {16, y});
        int about_turns = 0;
        for (int step = 0; step < 30; ++step) {
          const Vec3 before = scene.world.velocity(id);
          scene.world.step(scene.listener);
          about_turns += dot(before, scene.world.velocity(id)) < 0 ? 1 : 0;
        }
        CHECK(about_turns <= 1);
        CHECK(scene.all_arrive(2));
      }
    }
  }
}

TEST_CASE("a body that is sent the other way takes no further step along its old path") {
  Scene scene(passage(1));
  const EntityId id = scene.send({10, 5}, {18, 5});
  for (int step = 0; step < 5; ++step) scene.world.step(scene.listener);
  scene.world.apply(id, Move{{2, 5}, 2, true, true});
  scene.world.step(scene.listener);
  CHECK(scene.world.velocity(id).x < 0);
}

TEST_CASE("one body gets its turn at a door against a stream that never ends") {
  Scene scene(passage(1));
  const auto stream = [&](int seconds) {
    for (int second = 0; second < seconds; ++second) {
      scene.send({12, 13.5F + static_cast<float>(second % 5)},
                 {45, 3.0F + static_cast<float>(second)});
      scene.listener.run(scene.world, 10);
    }
  };
  stream(8);
  const EntityId against = scene.send({24, 19}, {15, 25});
  stream(20);
  CHECK(scene.world.position(against).x < 20);
  CHECK(scene.listener.count(MoveStatus::stuck) == 0);
}

TEST_CASE("in a bent corridor one side backs out, and bystanders make way") {
  GridMap map = passage(1, 9);
  for (int x = 25; x < 29; ++x) map.set_blocked(x, 15, true);
  for (int i = 0; i < 5; ++i) {
    map.set_blocked(24, 16 + i, false);
    map.set_blocked(24 + i, 20, false);
  }
  Scene scene(map);
  for (const float i : {0.0F, 1.0F, 2.0F}) scene.send({18.5F + i, 15.5F}, {40, 10 + 2 * i});
  SUBCASE("others come the other way") {
    for (const float i : {0.0F, 1.0F, 2.0F}) scene.send({25.5F + i, 20.5F}, {5, 10 + 2 * i});
  }
  SUBCASE("others stand there") {
    for (const float i : {0.0F, 1.0F}) scene.world.add({.position = {22.5F + i, 15.5F}});
  }
  CHECK(scene.all_arrive(60));
}

TEST_CASE("a body lets another out of the dead end that it is bound for") {
  GridMap map = passage(1, 9);
  map.set_blocked(28, 15, true);
  Scene scene(map);
  scene.send({21, 15.5F}, {27.5F, 15.5F});
  scene.send({27.5F, 15.5F}, {10, 10});
  CHECK(scene.all_arrive(40));
}

TEST_CASE("bodies take another door when one that holds its ground fills theirs") {
  GridMap map = passage(1);
  map.set_blocked(20, 25, false);
  map.set_weight(20, 15, 2);
  Scene scene(map);
  scene.stand({20.5F, 15.5F});
  scene.send_block(8, 16, 20);
  CHECK(scene.all_arrive(60));
  CHECK(scene.world.map()->version() == map.version());
}

TEST_CASE("a body finds its way out of a cup of standing bodies, with a map or without") {
  for (const bool mapped : {true, false}) {
    Scene scene;
    if (mapped) scene.world.set_map(GridMap(50, 31));
    for (int i = -7; i <= 7; ++i) {
      scene.stand(Vec3{17, 15.5F, 0} + rotated(Vec3{6, 0, 0}, 13 * static_cast<float>(i)));
    }
    scene.send_block(5, 16, 20);
    CHECK(scene.all_arrive(40));
  }
}

TEST_CASE("a body that others truly block is told once that it is stuck") {
  Scene scene(passage(1));
  scene.stand({20.5F, 15.5F});
  SUBCASE("in the only door") { scene.send({15, 15.5F}, {30, 15.5F}); }
  SUBCASE("on its goal") { scene.send({15, 15.5F}, {20.5F, 15.5F}); }
  scene.listener.run(scene.world, 70);
  CHECK(scene.listener.heard.empty());
  scene.listener.run(scene.world, 530);
  CHECK(scene.listener.heard == Statuses{MoveStatus::stuck});
}

TEST_CASE("a whole queue at a blocked door is told that it is stuck") {
  Scene scene(passage(1));
  scene.stand({20.5F, 15.5F});
  scene.send_block(8, 16, 20);
  int stuck = 0;
  for (int tick = 0; tick < 600; ++tick) {
    scene.world.step(0.1F, [&](EntityId id, Ticket /*ticket*/, MoveStatus status) {
      stuck += status == MoveStatus::stuck ? 1 : 0;
      scene.world.apply(id, wits::Stop{});
    });
  }
  CHECK(stuck == 8);
}

TEST_CASE("a world that is saved among turns and detours carries on bit for bit") {
  GridMap map = passage(1);
  map.set_blocked(20, 20, false);
  Scene scene(map);
  scene.listener.tick_seconds = 0.04F;
  scene.stand({20.5F, 15.5F});
  scene.send_block(5, 16, 18);
  scene.send_block(5, 25, -18);
  for (int round = 0; round < 8; ++round) {
    World loaded;
    REQUIRE(static_cast<bool>(wits::load(wits::save(scene.world), loaded)));
    scene.listener.run(scene.world, 47);
    Listener{0.04F}.run(loaded, 47);
    CHECK(wits::state_hash(loaded) == wits::state_hash(scene.world));
  }
}

TEST_CASE("a body goes on to a room along the passage, and lets the other by there") {
  GridMap map = passage(1, 20);
  for (int x = 24; x < 28; ++x) {
    for (const int y : {13, 14, 16, 17}) map.set_blocked(x, y, false);
  }
  Scene scene(map);
  scene.send({41, 15.5F}, {10, 15.5F});
  const EntityId later = scene.send({17, 15.5F}, {50, 15.5F});
  scene.listener.run(scene.world, 50);
  CHECK(scene.world.position(later).x > 23);
  CHECK(scene.all_arrive(30));
}

TEST_CASE("a body that a crowd has left against a wall is soon told that it is stuck") {
  Scene scene(passage(1));
  std::vector<EntityId> crowd;
  for (const float y : {4.2F, 5.0F, 5.8F})
    crowd.push_back(scene.world.add({.position = {19.6F, y}, .gives_way = false}));
  const EntityId id = scene.world.add({.position = {18.5F, 5}});
  scene.world.apply(id, Move{{30, 5}, 2});
  scene.listener.run(scene.world, 10);
  REQUIRE(scene.listener.heard.empty());
  for (const EntityId other : crowd) scene.world.remove(other);
  scene.listener.run(scene.world, 50);
  CHECK(scene.listener.heard == Statuses{MoveStatus::stuck});
}

}  // namespace crowd_test
}  // namespace
