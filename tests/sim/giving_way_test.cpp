// Who gives way to whom, so that nobody is left standing, and how soon a hopeless wait ends.
#include <doctest/doctest.h>
#include <algorithm>
#include <array>
#include <utility>
#include <vector>
#include "scenes.hpp"

namespace {
namespace giving_way_test {

using namespace sim_scenes;

/// Solid, but for what is dug out.
struct Cave {
  World world{{.avoid = true}};
  Listener listener;

  Cave() {
    world.set_map(GridMap(60, 30));
    for (int cell = 0; cell < 60 * 30; ++cell) world.map()->set_blocked(cell % 60, cell / 60, true);
  }
  void dig(int x, int y, int width, int height) {
    for (int i = 0; i < width * height; ++i)
      world.map()->set_blocked(x + i % width, y + i / width, false);
  }
  EntityId send(Point from, Point to, float speed, float radius = 0.4F) {
    const EntityId id = world.add({.position = from, .radius = radius});
    world.apply(id, Move{to, speed, true, true});
    return id;
  }

  /// Runs until its move ends, and returns the longest that it spent within 0.75 m of one spot.
  float longest_wait(EntityId id, auto&& each_step) {
    Point spot = world.position(id);
    int steps = 0, most = 0;
    for (int left = 600; left > 0 && world.move_status(id) == MoveStatus::moving; --left) {
      each_step();
      world.step(listener);
      if (distance(world.position(id), spot) > 0.75F) {
        spot = world.position(id);
        steps = 0;
      }
      most = std::max(most, ++steps);
    }
    return static_cast<float>(most) / 10;
  }
  float longest_wait(EntityId id) {
    return longest_wait(id, [] {});
  }
};

TEST_CASE("a slow body that has a lay-by lets a fast one through, though it was there first") {
  Cave cave;
  cave.dig(1, 10, 9, 11);
  cave.dig(10, 15, 22, 1);
  cave.dig(26, 13, 3, 5);
  cave.dig(32, 10, 9, 11);
  const EntityId slow = cave.send({31.5F, 15.5F}, {3, 12}, 1.5F);
  cave.listener.run(cave.world, 3);
  const EntityId fast = cave.send({8, 15.5F}, {38, 15.5F}, 5);
  CHECK(cave.longest_wait(fast) < 3);
  CHECK(cave.longest_wait(slow) < 5);
  CHECK(cave.listener.heard == Statuses(2, MoveStatus::arrived));
}

TEST_CASE("a body in a side passage walks up to the junction before it waits") {
  Cave cave;
  cave.dig(1, 15, 50, 1);
  cave.dig(20, 2, 1, 13);
  cave.send({34.5F, 15.5F}, {3.5F, 15.5F}, 2);
  cave.listener.run(cave.world, 3);
  const EntityId id = cave.send({20.5F, 3.5F}, {45.5F, 15.5F}, 2);
  CHECK(cave.longest_wait(id) < 5);
  CHECK(cave.world.move_status(id) == MoveStatus::arrived);
}

TEST_CASE("those who come for a body let it out of its room first") {
  Cave cave;
  cave.dig(2, 14, 3, 3);
  cave.dig(5, 15, 4, 2);
  cave.dig(9, 8, 20, 16);
  std::vector<EntityId> followers;
  for (const float x : {11.0F, 13.0F, 15.0F, 17.0F})
    followers.push_back(cave.send({x, 16}, {3, 15}, 3, 0.7F));
  cave.listener.run(cave.world, 2);
  const EntityId leader = cave.send({3, 15}, {26, 20}, 1.5F, 0.7F);
  CHECK(cave.longest_wait(leader, [&] {
    for (const EntityId id : followers)
      cave.world.apply(id, Move{cave.world.position(leader), 3, true, true});
  }) < 3);
  CHECK(cave.world.move_status(leader) == MoveStatus::arrived);
}

TEST_CASE("a bystander that is cornered on another's goal gets out of the corner") {
  Cave cave;
  cave.dig(1, 1, 3, 8);
  cave.world.add({.position = {1.7F, 1.7F}, .radius = 0.7F});
  const EntityId id = cave.send({1.7F, 3.3F}, {1.7F, 2}, 5, 0.7F);
  CHECK(cave.longest_wait(id) < 4);
  CHECK(cave.world.move_status(id) == MoveStatus::arrived);
}

TEST_CASE("a body that a packed dead end keeps from its goal is told in time for a slow think") {
  for (const int bystanders : {1, 2, 3}) {
    CAPTURE(bystanders);
    Cave cave;
    cave.dig(1, 1, 20, 2);
    for (int i = 0; i < bystanders; ++i)
      cave.world.add({.position = {1.7F + 1.55F * static_cast<float>(i), 2}, .radius = 0.7F});
    const EntityId id = cave.send({12, 2}, {1.7F, 2}, 2, 0.7F);
    CHECK(cave.longest_wait(id) < 5);
    CHECK(cave.listener.heard == Statuses{MoveStatus::stuck});
  }
}

TEST_CASE("a body that is too wide for a door gets no patience from one that stands beyond it") {
  Cave cave;
  cave.dig(1, 1, 5, 7);
  cave.dig(6, 4, 1, 1);
  cave.dig(7, 1, 1, 7);
  cave.world.add({.position = {7.2F, 4.5F}, .gives_way = false});
  const EntityId id = cave.world.add({.position = {4, 4.5F}, .radius = 0.7F});
  cave.world.apply(id, Move{{12, 4.5F}, 3});
  CHECK(cave.longest_wait(id) < 3);
  CHECK(cave.listener.heard == Statuses{MoveStatus::stuck});
}

TEST_CASE("a body rounds a corner beside a standing comrade, whatever their width and its speed") {
  GridMap map(20, 20);
  for (int cell = 0; cell < 100; ++cell) map.set_blocked(cell % 10, cell / 10, true);
  wits::Random random(1);
  for (int scene = 0; scene < 400; ++scene) {
    CAPTURE(scene);
    const float radius = std::array{0.4F, 0.5F, 0.5F, 1.0F}[random.below(4)];
    const float speed = std::array{1.5F, 3.0F, 5.0F}[random.below(3)];
    Point stands;
    while (!map.is_clear(stands, stands, radius))
      stands = {random.uniform(9, 12.5F), random.uniform(9, 12.5F)};
    Point from{4, 10 + radius + random.uniform()}, to{10 + radius + random.uniform(), 4};
    if (random.chance(0.5F)) std::swap(from, to);

    Cave cave;
    cave.world.set_map(map);
    cave.world.add({.position = stands, .radius = radius, .gives_way = random.chance(0.5F)});
    const EntityId id = cave.send(from, to, speed, radius);
    int about_turns = 0;
    Vec3 before;
    const float wait = cave.longest_wait(id, [&] {
      const Vec3 velocity = cave.world.velocity(id);
      if (length(velocity) > 0.3F)
        about_turns += dot(std::exchange(before, velocity), velocity) < 0 ? 1 : 0;
    });
    REQUIRE(cave.world.move_status(id) == MoveStatus::arrived);
    REQUIRE(about_turns < 6);
    REQUIRE(wait < 4);
  }
}

TEST_CASE("a body that is circling a slow one is not stuck") {
  wits::Random random(2);
  int stuck = 0;
  for (int scene = 0; scene < 200; ++scene) {
    Cave cave;
    cave.dig(0, 0, 60, 30);
    const auto jitter = [&] { return random.direction() * random.uniform(0, 0.15F); };
    cave.send(Point{23, 11.55F} + jitter(), {37, 6.7F}, 1, 0.7F);
    const EntityId id = cave.send(Point{24.57F, 12.85F} + jitter(), {24.4F, 15.8F}, 1, 0.7F);
    cave.listener.run(cave.world, 3);
    cave.world.apply(id, Move{{25, 11.5F}, 2, true, true});
    cave.longest_wait(id);
    stuck += cave.world.move_status(id) != MoveStatus::arrived ? 1 : 0;
  }
  CHECK(stuck == 0);
}

TEST_CASE("a body backs off from a bystander that it has pinned between two corners") {
  Cave cave;
  cave.dig(0, 0, 60, 30);
  for (const auto& [left, top] : {std::pair{9, 14}, {15, 16}, {11, 18}}) {
    for (int cell = 0; cell < (top == 14 ? 8 : 4); ++cell)
      cave.world.map()->set_blocked(left + cell % 4, top + cell / 4, true);
  }
  cave.world.add({.position = {14.37F, 17.3F}, .radius = 0.7F});
  const EntityId id = cave.send({12.9F, 16.7F}, {17, 12}, 3, 0.7F);
  CHECK(cave.longest_wait(id) < 5);
  CHECK(cave.world.move_status(id) == MoveStatus::arrived);
}

TEST_CASE("a bystander finds a niche round a corner to let a body by") {
  Cave cave;
  cave.dig(1, 15, 14, 1);
  cave.dig(14, 5, 1, 10);
  cave.dig(15, 13, 1, 1);
  const EntityId bystander = cave.world.add({.position = {13.5F, 15.5F}});
  const EntityId id = cave.send({2.5F, 15.5F}, {14.5F, 5.5F}, 2);
  CHECK(cave.longest_wait(id) < 3);
  CHECK(cave.world.move_status(id) == MoveStatus::arrived);
  CHECK(cave.world.position(bystander).x > 15);
}

/// Of one of eight bodies that cross nine small rooms, joined by doors that fit one.
float longest_wait_in_rooms(std::uint64_t seed) {
  wits::Random random(seed);
  Cave cave;
  for (int room = 0; room < 9; ++room) {
    const int x = 1 + 5 * (room % 3), y = 1 + 5 * (room / 3);
    cave.dig(x, y, 4, 4);
    if (room % 3 != 2) cave.dig(x + 4, y + static_cast<int>(random.below(3)), 1, 2);
    if (room / 3 != 2) cave.dig(x + static_cast<int>(random.below(3)), y + 4, 2, 1);
  }
  const auto middle = [](int room) {
    const int row = room / 3;
    return Point{static_cast<float>(3 + 5 * (room % 3)), static_cast<float>(3 + 5 * row)};
  };
  std::vector<EntityId> all;
  for (int i = 0; i < 8; ++i) {
    const int room = i < 4 ? i : i + 1;
    all.push_back(cave.send(middle(room), middle(8 - room), random.uniform(1.5F, 3), 0.7F));
  }
  const float wait = cave.longest_wait(all[seed % all.size()]);
  cave.listener.run(cave.world, 300);
  CHECK(cave.listener.heard == Statuses(all.size(), MoveStatus::arrived));
  return wait;
}

TEST_CASE("wide bodies that cross a warren of small rooms seldom wait long") {
  float total = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) total += longest_wait_in_rooms(seed);
  CHECK(total / 30 < 4.3F);
}

}  // namespace giving_way_test
}  // namespace
