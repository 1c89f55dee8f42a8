#include <doctest/doctest.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <thread>
#include <vector>
#include <wits/sim/world.hpp>
#include "scenes.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace world_test {

using namespace sim_scenes;

static_assert(wits::World<World>);

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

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
