// Work that must follow what has changed, counted and not timed.
#include <doctest/doctest.h>
#include <algorithm>
#include <list>
#include <vector>
#include <wits/sim/world.hpp>
#include "stage.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace scale_test {

using namespace stage;

struct Listener : AIPlayer<Listener, Keys<>, Actions<>> {
  Senses senses{.interests = test::wolf, .sight = 10, .hearing = 3};
  std::vector<Sighting> heard;
  EntityId wolf;

  void analyze_world(const Percepts& seen) {
    heard.insert(heard.end(), seen.noises().begin(), seen.noises().end());
    const Sighting* const nearest = seen.nearest(test::wolf);
    wolf = nearest != nullptr ? nearest->id : EntityId{};
  }
  void choose_action(auto& /*choice*/) const {}
};

struct Measured : test::QueryWorld {
  mutable float widest = 0;
  mutable std::size_t wide_searches = 0;
  void for_each_within(Vector centre, float radius, auto&& visit) const {
    widest = std::max(widest, radius);
    wide_searches += radius > 50 ? 1U : 0U;
    QueryWorld::for_each_within(centre, radius, visit);
  }
};

struct Counted : sim::World {
  mutable std::size_t reads = 0;
  Vec3 position(EntityId id) const { return ++reads, World::position(id); }
};

Point on_lattice(int i, float gap) {
  const int row = i / 50;
  return Point{static_cast<float>(i % 50), static_cast<float>(row)} * gap;
}

TEST_CASE("a noise is searched for only as far as the keenest ears, which may change at any time") {
  Measured world;
  AISystem<Measured, Listener> ai;
  ai.spawn(world, world.add({}), Listener{});
  Listener* const far = ai.spawn(world, world.add({.position = {80, 0}}), Listener{});
  ai.make_noise({});
  ai.tick(world);
  CHECK(world.widest < 13);
  CHECK(far->heard.empty());
  far->senses.hearing = 90;
  ai.make_noise({});
  ai.tick(world);
  CHECK(far->heard.size() == 1);
}

TEST_CASE("a few keen ears do not widen the search for every noise, and miss none") {
  Measured world;
  AISystem<Measured, Listener> ai;
  for (int i = 0; i < 300; ++i) {
    Listener one;
    one.senses.interests = {};
    one.senses.hearing = i % 8 == 0 ? 60 : 3;
    ai.spawn(world, world.add({.position = on_lattice(i, 2)}), one);
  }
  ai.tick(world);
  ai.for_each_creature([](EntityId /*id*/, Listener& one) { one.senses.interests = test::wolf; });
  for (int i = 0; i < 100; ++i) ai.make_noise({.position = on_lattice(i * 3, 2)});
  world.wide_searches = 0;
  const std::size_t count = ai.begin(world);
  CHECK(world.wide_searches < 4);
  ai.think(world, 0, count);
  ai.commit(world);
  ai.for_each_creature([&](EntityId id, const Listener& one) {
    std::size_t in_earshot = 0;
    for (int i = 0; i < 100; ++i)
      in_earshot +=
          distance(on_lattice(i * 3, 2), world[id].position) <= one.senses.hearing ? 1U : 0U;
    CHECK(one.heard.size() == in_earshot);
  });
}

TEST_CASE(
    "a new budget, or senses that fade with the light, do not have resting bodies read again") {
  Counted world;
  for (int i = 0; i < 1500; ++i) world.add({test::grass, on_lattice(i, 1)});
  AISystem<Counted, Listener> ai;
  Listener* const one = ai.spawn(world, world.add({}), Listener{});
  for (std::uint32_t tick = 0; tick < 20; ++tick) {
    if (tick == 3) world.reads = 0;
    ai.set_config({.max_thinks = 10 + tick});
    one->senses.sight += 0.1F;
    ai.tick(world);
  }
  CHECK(world.reads < 100);
}

TEST_CASE("under a budget every noise is heard, in order, and one that waits takes little room") {
  test::CountingMemory memory;
  test::World world;
  AISystem<test::World, Listener> ai({.max_thinks = 2}, &memory);
  for (int i = 0; i < 200; ++i)
    ai.spawn(world, world.add({.position = on_lattice(i, 0.1F)}), Listener{});
  ai.tick(world);
  const std::size_t quiet = memory.bytes_in_use;
  constexpr std::size_t noises = 300;
  for (std::size_t tick = 0; tick < noises + 100; ++tick) {
    if (tick < noises) ai.make_noise({.loudness = 4});
    if (tick == 150) ai.despawn(world, EntityId(7));
    ai.tick(world);
  }
  CHECK(memory.bytes_in_use - quiet < std::size_t{200} * 50 * 24);
  ai.for_each_creature([&](EntityId id, const Listener& one) {
    REQUIRE(one.heard.size() == noises);
    CHECK(std::ranges::is_sorted(one.heard, {}, &Sighting::time));
    CHECK(one.heard.back().distance == length(world[id].position));
  });
}

TEST_CASE("any number of systems, and the game, can follow one ready-made world") {
  Counted world;
  for (int i = 0; i < 1500; ++i) world.add({test::grass, on_lattice(i, 1) + Vec3{0, 100}});
  AISystem<Counted, Listener> first(every_tick);
  AISystem<Counted, Listener> second(every_tick);
  const Listener* const one = first.spawn(world, world.add({}), Listener{});
  const Listener* const other = second.spawn(world, world.add({}), Listener{});
  const EntityId wolf = world.add({test::wolf, {30, 0}});
  const auto both_see = [&](EntityId expected) {
    world.take_changed_bodies([](EntityId /*id*/) {});
    world.reads = 0;
    first.tick(world);
    second.tick(world);
    return one->wolf == expected && other->wolf == expected;
  };
  for (int i = 0; i < 3; ++i) CHECK(both_see({}));
  world.set_body(wolf, {test::wolf, {2, 0}});
  CHECK(both_see(wolf));
  CHECK(world.reads < 50);

  SUBCASE("a removal") { world.remove(wolf); }
  SUBCASE("one falls far behind") {
    world.remove(wolf);
    for (std::size_t i = 0; i < 1500; ++i) {
      world.set_body(world.bodies()[i], world.body(world.bodies()[i]));
      if (i % 100 == 0) first.tick(world);
    }
  }
  CHECK(both_see({}));
}

TEST_CASE("spawning many at once keeps neighbours together") {
  test::World world;
  Random random(1);
  for (int i = 0; i < 400; ++i)
    world.add({.position = Point{random.chance(0.5F) ? -50.0F : 250.0F, 5} + random.direction()});
  AISystem<test::World, Listener> ai;
  const Listener* const early = ai.spawn(world, world.add({}), Listener{});
  ai.spawn_all(world, std::list(world.living.begin(), world.living.end() - 1), [](EntityId id) {
    Listener made;
    made.wolf = id;
    return made;
  });
  CHECK(ai.size() == 401);
  CHECK(ai.get<Listener>(EntityId(400)) == early);
  std::vector<bool> east;
  ai.for_each_creature([&](EntityId id, const Listener& one) {
    CHECK((&one == early || one.wolf == id));
    east.push_back(world[id].position.x > 100);
  });
  CHECK(std::ranges::is_sorted(east));

  const EntityId dead = world.add({});
  world.remove(dead);
  const std::vector some{dead, world.add({})};
  CHECK(test::misuse_of([&] { ai.spawn_all(world, some, [](EntityId) { return Listener{}; }); }) ==
        "`spawn` needs a living body");
  CHECK(ai.size() == 402);
}

TEST_CASE("a begin on the engine's jobs reads every body once, however they cut it") {
  struct Watched : test::World {
    mutable std::size_t reads = 0;
    Vec3 position(EntityId id) const { return ++reads, World::position(id); }
  } world;
  for (int i = 0; i < 5000; ++i)
    world.add({i % 3 != 0 ? test::wolf : test::wolf | test::grass, on_lattice(i, 4)});
  for (const std::size_t grain : {std::size_t{1}, std::size_t{777}, std::size_t{9000}}) {
    AISystem<Watched, Listener> ai(every_tick);
    for (std::size_t i = 0; i < 5000; i += 500) ai.spawn(world, world.living[i], Listener{});
    std::size_t reads_in_jobs = 0;
    const auto backwards = [&](std::size_t count, auto&& work) {
      const std::size_t before = world.reads;
      for (std::size_t last = count; last != 0; last -= std::min(last, grain))
        work(last - std::min(last, grain), last);
      reads_in_jobs += world.reads - before;
    };
    for (int tick = 0; tick < 2; ++tick) {
      reads_in_jobs = 0;
      ai.think(world, 0, ai.begin_parallel(world, backwards));
      ai.commit(world);
      ai.for_each_creature([&](EntityId id, const Listener& one) {
        CHECK(one.wolf.value() == (id.value() == 0 ? 1 : id.value() - 50));
      });
    }
    CHECK(reads_in_jobs == 5000);
  }
}

}  // namespace scale_test
}  // namespace
