#include <doctest/doctest.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <thread>
#include <vector>
#include <wits/sim/world.hpp>
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace world_test {

using wits::EntityId;
using wits::GridMap;
using wits::MoveStatus;
using wits::Point;
using wits::Ticket;
using wits::Vec3;
using wits::sim::Body;
using wits::sim::World;
using Move = wits::MoveTo<Vec3>;
using Statuses = std::vector<MoveStatus>;

static_assert(wits::World<World>);

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// Stands in for an AISystem.
struct Listener {
  float tick_seconds = 0.1F;
  Statuses heard{};
  Ticket ticket{};

  const Listener& clock() const { return *this; }
  void answer(EntityId /*id*/, Ticket answered, MoveStatus status) {
    heard.push_back(status);
    ticket = answered;
  }
  void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step(*this);
  }
  auto count(MoveStatus status) const { return std::count(heard.begin(), heard.end(), status); }
};

/// A wall down column `size / 2`, with a door of `door` cells from row `top`.
GridMap two_rooms(int size, int top, int door) {
  GridMap map(size, size);
  for (int y = 0; y < size; ++y) map.set_blocked(size / 2, y, y < top || y >= top + door);
  return map;
}

GridMap rubble(wits::Random& random) {
  GridMap map(24, 24);
  for (int cell = 0; cell < 24 * 24; ++cell) {
    map.set_blocked(cell % 24, cell / 24, random.chance(0.2F));
  }
  return map;
}

Point open_place(const GridMap& map, wits::Random& random) {
  for (;;) {
    const Point place{random.uniform(0, 24), random.uniform(0, 24)};
    if (map.is_clear(place, place, 0.4F)) return place;
  }
}

/// Copies only what a save would hold.
template <class T>
void reload(T& to, const T& from) {
  if constexpr (wits::detail::HasFields<T>) {
    std::vector<const void*> sources;
    wits::detail::for_each_field(from, [&](auto, auto& field) { sources.push_back(&field); });
    std::size_t next = 0;
    wits::detail::for_each_field(to, [&]<class Field>(auto, Field& field) {
      reload(field, *static_cast<const Field*>(sources[next++]));
    });
    if constexpr (requires { to.after_load(); }) REQUIRE(static_cast<bool>(to.after_load()));
  } else if constexpr (requires { to.resize(0); }) {
    to.resize(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) reload(to[i], from[i]);
  } else {
    to = from;
  }
}

TEST_CASE("a body in a reused slot is not mistaken for the one that left") {
  World world;
  const EntityId old = world.add({.position = {1, 2}});
  world.apply(old, Move{.destination = {9, 9}, .speed = 1});
  world.remove(old);
  const EntityId young = world.add({.position = {3, 4}});
  world.apply(old, Move{.destination = {9, 9}, .speed = 1});
  world.remove(old);
  Listener().run(world, 5);
  CHECK_FALSE(world.alive(old));
  CHECK_FALSE(world.alive(EntityId{}));
  CHECK(world.position(young) == Vec3{3, 4, 0});
  CHECK(world.bodies().size() == 1);
  CHECK(test::misuse_of([&] { world.position(old); }) == "this body is gone");
}

TEST_CASE("a body in a reused slot does not inherit the aim of the one that left") {
  World world;
  const EntityId old = world.add({});
  world.apply(old, wits::Aim<Vec3>{{0, 9}});
  world.remove(old);
  const EntityId newcomer = world.add({});
  Listener().run(world, 5);
  CHECK(world.facing(newcomer) == Vec3{1, 0});
}

TEST_CASE("a facing that is set is laid on the ground, at a length of one") {
  World world;
  const EntityId id = world.add({});
  world.set_body(id, {.facing = {0, -4, 3}});
  CHECK(world.facing(id) == Vec3{0, -1});
}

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

TEST_CASE("only bodies that came, went, moved or were edited are reported as changed") {
  World world;
  const auto changed = [&] {
    std::vector<EntityId> ids;
    world.take_changed_bodies([&](EntityId id) { ids.push_back(id); });
    return ids;
  };
  const std::vector ids{world.add({}), world.add({}), world.add({}), world.add({})};
  CHECK(changed() == ids);
  Listener().run(world, 1);
  CHECK(changed().empty());
  world.remove(ids[0]);
  world.apply(ids[1], Move{.destination = {9, 0}, .speed = 1});
  world.set_body(ids[3], {.loudness = 2});
  Listener().run(world, 1);
  CHECK(changed() == std::vector{ids[0], ids[1], ids[3]});
}

TEST_CASE("a copy and a reloaded world carry on bit for bit") {
  wits::Random random(9);
  World world({.paths = {.work_per_update = 40}, .avoid = true});
  world.set_map(rubble(random));
  world.share_goal(0, open_place(*world.map(), random), 8);
  for (int i = 0; i < 30; ++i) {
    const EntityId id = world.add({.position = open_place(*world.map(), random)});
    world.apply(id, Move{open_place(*world.map(), random), 3, i % 3 != 0, i % 4 != 0});
    if (i % 7 == 0) world.remove(id);
  }
  Listener().run(world, 12);
  std::array<World, 2> twins{world, World{}};
  reload(twins[1], world);
  Listener original;
  original.run(world, 100);
  CHECK(original.count(MoveStatus::arrived) > 5);
  const EntityId next = world.add({});
  for (World& twin : twins) {
    Listener listener;
    listener.run(twin, 100);
    CHECK(listener.heard == original.heard);
    REQUIRE(twin.add({}) == next);
    for (const EntityId id : world.bodies()) {
      CHECK(twin.position(id) == world.position(id));
      CHECK(twin.facing(id) == world.facing(id));
    }
  }
}

TEST_CASE("a loaded table of bodies that disagrees with itself is refused") {
  for (const std::string_view name : {"slots", "living", "free", "changed"}) {
    wits::detail::BodyTable table(std::pmr::get_default_resource());
    table.add({});
    table.remove(table.add({}));
    REQUIRE(static_cast<bool>(table.after_load()));
    wits::detail::for_each_field(table, [&](std::string_view field_name, auto& field) {
      if (field_name != name) return;
      if constexpr (requires { field.insert(1); }) field.insert(1);
      if constexpr (requires { field[0] = {}; }) field[0] = {};
    });
    CHECK_FALSE(static_cast<bool>(table.after_load()));
  }
}

TEST_CASE("NaN in a move or a body harms nobody else") {
  for (const bool avoid : {false, true}) {
    World world({.avoid = avoid});
    world.set_map(GridMap(20, 20));
    world.apply(world.add({.position = {nan, 1}}), Move{{5, 5}, 1});
    world.apply(world.add({.position = {2, 2}}), Move{{nan, 5}, 1, true, true});
    const EntityId slow = world.add({.position = {2, 15}});
    world.apply(slow, Move{{5, 5}, nan});
    world.apply(slow, wits::Aim<Vec3>{{nan, nan}});
    world.apply(world.add({.position = {9, 9}}), Move{{12, 9}, 1});
    Listener listener;
    listener.run(world, 50);
    CHECK(listener.heard == Statuses{MoveStatus::no_path, MoveStatus::no_path, MoveStatus::stuck,
                                     MoveStatus::arrived});
    CHECK(world.position(slow) == Vec3{2, 15});
    CHECK(world.facing(slow) == Vec3{1, 0});
  }
}

TEST_CASE("a bad radius, step, setting or goal number is misuse") {
  World world;
  CHECK_FALSE(test::misuse_of([&] { world.add({.radius = nan}); }).empty());
  CHECK(world.bodies().empty());
  CHECK_FALSE(test::misuse_of([&] { Listener{0}.run(world, 1); }).empty());
  CHECK_FALSE(test::misuse_of([&] { world.share_goal(64, {}, 1); }).empty());
  CHECK_FALSE(test::misuse_of([] { const World bad({.locomotion = {.braking = 0}}); }).empty());
}

TEST_CASE("threads that ask for a long path at once each get all of it") {
  GridMap zigzag(601, 3);
  for (int x = 1; x < 600; x += 2) {
    zigzag.set_blocked(x, 1, true);
    zigzag.set_blocked(x, x % 4 == 1 ? 0 : 2, true);
  }
  World world;
  world.set_map(zigzag);
  std::array<std::vector<Vec3>, 4> paths;
  std::vector<std::thread> threads;
  threads.reserve(paths.size());
  for (auto& path : paths) {
    threads.emplace_back([&] {
      world.find_path({0.5F, 0.5F}, {600.5F, 0.5F}, [&](Vec3 point) { path.push_back(point); });
    });
  }
  for (std::thread& thread : threads) thread.join();
  REQUIRE(paths[0].size() > 256);
  CHECK(paths[0].back() == Vec3{600.5F, 0.5F});
  for (std::size_t i = 1; i < paths[0].size(); ++i) {
    CHECK(zigzag.is_clear(paths[0][i - 1], paths[0][i]));
  }
  for (const auto& path : paths) CHECK(path == paths[0]);
}

TEST_CASE("a steady step allocates nothing") {
  test::CountingMemory memory;
  World world({.avoid = true}, &memory);
  world.set_map(two_rooms(20, 8, 4));
  for (int i = 0; i < 8; ++i) world.add({.position = {3, 2 + 2 * static_cast<float>(i)}});
  const auto cross_to = [&](float x) {
    float y = 0;
    for (const EntityId id : world.bodies()) world.apply(id, Move{{x, y += 2}, 3, true, true});
    Listener().run(world, 120);
  };
  cross_to(17);
  cross_to(3);
  const std::size_t warm = memory.allocations;
  cross_to(17);
  CHECK(memory.allocations == warm);
}

struct Pasture : World {
  int bites = 0;
  using World::apply;
  void apply(EntityId /*eater*/, const wits::Eat& eat) {
    bites += alive(eat.food) ? 1 : 0;
    remove(eat.food);
  }
  WITS_FIELDS(base(), bites)
};
static_assert(wits::World<Pasture>);

TEST_CASE("a derived world hears its own intents and saves both parts") {
  Pasture pasture;
  const EntityId grass = pasture.add({});
  for (int sheep = 0; sheep < 2; ++sheep) pasture.apply(pasture.add({}), wits::Eat{grass});
  Pasture loaded;
  reload(loaded, pasture);
  CHECK(loaded.bites == 1);
  CHECK(loaded.bodies().size() == 2);
}

}  // namespace world_test
}  // namespace
