// What the game changes between ticks reaches its creatures.
#include <doctest/doctest.h>
#include "stage.hpp"

namespace {
namespace between_ticks_test {

using namespace stage;

TEST_CASE(
    "a faster think rate reaches everyone within its own interval, and keeps them staggered") {
  Stage scene({.tick_seconds = 0.125F, .think_seconds = forever});
  for (int i = 0; i < 40; ++i) scene.add();
  const auto hurry = [&](auto&&... /*unused*/) {
    scene.ai.set_config({.tick_seconds = 0.125F, .think_seconds = 0.5F});
  };
  SUBCASE("between ticks") {
    scene.run(3);
    hurry();
  }
  SUBCASE("from apply") {
    scene[EntityId(3)].on_execute = [](Context& self) { self.send(Eat{}); };
    scene.world.on_eat = hurry;
    scene.run();
  }
  scene.wipe();
  const std::uint64_t before = scene.ai.thinks();
  scene.run();
  CHECK(scene.ai.thinks() - before < 20);
  scene.run(3);
  for (const test::Script& script : scene.scripts) CHECK(!script.thinks.empty());
}

TEST_CASE("a longer dormant distance wakes those within it on the next tick") {
  Stage scene;
  scene.add_player();
  for (int i = 0; i < 20; ++i) scene.add({100 + static_cast<float>(i) * 10, 0});
  scene.run(3);
  REQUIRE(scene.ai.dormant(EntityId(1)));
  Config config = paced;
  config.dormant_distance = 400;
  scene.ai.set_config(config);
  scene.run();
  for (std::uint64_t i = 1; i <= 20; ++i) CHECK(!scene.ai.dormant(EntityId(i)));
}

struct Wound : Key<float> {
  static constexpr float memory_seconds = 0.5F;
};
struct Glimpse : Key<Sighting> {};

struct Patient : AIPlayer<Patient, Keys<Wound, Glimpse>, Actions<>> {
  static constexpr Senses senses{};
  std::vector<float> wound_ages;
  int glimpses = 0;

  void analyze_world(const Percepts& /*seen*/) {
    if (recall<Wound>() != nullptr) wound_ages.push_back(age_seconds<Wound>());
    glimpses += int{recall<Glimpse>() != nullptr};
  }
  void choose_action(auto& /*choice*/) const {}
};

TEST_CASE("a key that the game sets is fresh at the next think, however late that comes") {
  for (const float away : {5.0F, 80.0F, 200.0F}) {
    for (int wait = 0; wait < 30; wait += 7) {
      test::World world;
      AISystem<test::World, Patient> ai(paced);
      ai.add_player(world.add({.position = {away, 0}}));
      const EntityId body = world.add({});
      Patient& patient = *ai.spawn(world, body, Patient{});
      for (int i = 0; i < 41; ++i) ai.tick(world);
      patient.remember<Wound>(25.0F);
      patient.remember<Glimpse>(Sighting{.time = ai.clock().now});
      for (int i = 0; i < wait; ++i) ai.tick(world);
      ai.wake(body);
      for (int i = 0; i < 30; ++i) ai.tick(world);
      REQUIRE(!patient.wound_ages.empty());
      CHECK(patient.wound_ages.front() == 0);
      CHECK(patient.wound_ages.back() <= 0.5F);
      CHECK(patient.glimpses == 1);
    }
  }
}

TEST_CASE("a key set before a late spawn is fresh at the first think") {
  test::World world;
  AISystem<test::World, Patient> ai(paced);
  for (int i = 0; i < 50; ++i) ai.tick(world);
  Patient hurt;
  hurt.remember<Wound>(1.0F);
  const Patient& patient = *ai.spawn(world, world.add({}), hurt);
  ai.tick(world);
  CHECK(patient.wound_ages == std::vector{0.0F});
}

}  // namespace between_ticks_test
}  // namespace
