#include <doctest/doctest.h>
#include <algorithm>
#include <limits>
#include <set>
#include "stage.hpp"

namespace {
namespace schedule_test {

using namespace stage;
using Gaps = std::set<Tick>;

/// Leaves out the first, in which a creature finds its phase.
Gaps gaps(const test::Script& script) {
  Gaps found;
  for (std::size_t i = 2; i < script.thinks.size(); ++i)
    found.insert(script.thinks[i] - script.thinks[i - 1]);
  return found;
}

TEST_CASE_TEMPLATE("the distance to the closest player sets the interval", W, Indexed, Queried,
                   OwnMetric) {
  Stage<W> stage;
  stage.add_player({-500, 0});
  stage.add_player();
  const EntityId ids[] = {stage.add({3, 0}), stage.add({10, 0}), stage.add({50, 0}),
                          stage.add({90, 0})};
  stage.run(60);
  CHECK(gaps(stage[ids[0]]) == Gaps{2});
  CHECK(gaps(stage[ids[1]]) == Gaps{2});
  CHECK(gaps(stage[ids[2]]) == Gaps{6});
  CHECK(gaps(stage[ids[3]]) == Gaps{10});
}

TEST_CASE("an engine's own metric replaces the players") {
  Stage<OwnMetric> stage;
  stage.add_player({50, 0});
  const EntityId beside_player = stage.add({50, 0});
  const EntityId remote = stage.add({0, 5000});
  stage.run(40);
  CHECK(gaps(stage[beside_player]) == Gaps{6});
  CHECK(gaps(stage[remote]) == Gaps{2});
}

TEST_CASE("with no players everyone thinks at the base rate") {
  Stage stage;
  const EntityId id = stage.add({1e6F, 0});
  stage.run(20);
  CHECK(stage[id].thinks.front() == 0);
  CHECK(gaps(stage[id]) == Gaps{2});
  CHECK(stage.ai.thinks() == stage[id].thinks.size());
}

TEST_CASE("creatures spawned together spread their thinks over the interval") {
  Stage stage({.tick_seconds = 0.1F, .think_seconds = 1});
  for (int i = 0; i < 1000; ++i) stage.add();
  stage.run();
  for (int tick = 0; tick < 10; ++tick) {
    const std::uint64_t before = stage.ai.thinks();
    stage.run();
    CHECK(stage.ai.thinks() - before < 135);
  }
  CHECK(stage.ai.thinks() == 2000);
}

TEST_CASE("long intervals are kept exactly") {
  for (const Tick interval : {31U, 32U, 33U, 64U, 100U}) {
    Stage stage({.tick_seconds = 1, .think_seconds = static_cast<float>(interval)});
    for (int i = 0; i < 70; ++i) stage.add();
    stage.run(static_cast<int>(4 * interval));
    Gaps all;
    for (const test::Script& script : stage.scripts) all.merge(gaps(script));
    CHECK(all == Gaps{interval});
    CHECK(stage.ai.thinks() >= 70 * 4);
  }
}

TEST_CASE("the time that actions are given adds up to the time that passed, at any rate") {
  for (const float think_seconds : {0.0F, 0.25F, 1.0F}) {
    Stage stage({.tick_seconds = 1.0F / 32, .think_seconds = think_seconds});
    test::Script& script = stage[stage.add()];
    float total = 0;
    script.on_execute = [&](Context& context) { total += context.elapsed_seconds(); };
    stage.run(65);
    CHECK(total == static_cast<float>(script.thinks.back()) / 32);
    CHECK(total >= 2 - think_seconds);
  }
}

TEST_CASE("a think replaces the one that was scheduled") {
  Stage stage({.tick_seconds = 1, .think_seconds = 50});
  const EntityId id = stage.add();
  stage.run(3);
  stage.wipe();
  stage.ai.wake(id);
  stage.ai.wake(id);
  stage.run(150);
  const Ticks& thinks = stage[id].thinks;
  CHECK(thinks.front() == 3);
  CHECK(thinks[1] > 3);
  CHECK(thinks.size() <= 4);
  CHECK(gaps(stage[id]) == Gaps{50});
}

TEST_CASE("with 1,000 due and a budget of 100, all have thought within ten ticks") {
  Stage stage({.think_seconds = 0, .max_thinks = 100});
  for (int i = 0; i < 1000; ++i) stage.add();
  for (std::size_t round = 1; round <= 3; ++round) {
    stage.run(10);
    CHECK(
        std::ranges::all_of(stage.scripts, [&](auto& one) { return one.thinks.size() == round; }));
  }
}

TEST_CASE("nobody starves on a short budget, however often others are woken or replaced") {
  Stage stage({.tick_seconds = 1, .think_seconds = 3, .max_thinks = 7});
  for (int i = 0; i < 140; ++i) stage.add();
  EntityId newcomer = stage.add();
  for (int tick = 0; tick < 200; ++tick) {
    for (std::uint64_t i = 0; i < 20; ++i) stage.ai.wake(EntityId(i));
    stage.ai.despawn(stage.world, newcomer);
    newcomer = stage.add();
    const std::uint64_t before = stage.ai.thinks();
    stage.run();
    REQUIRE(stage.ai.thinks() - before == 7);
  }
  for (std::uint64_t i = 0; i < 140; ++i) {
    REQUIRE(stage[EntityId(i)].thinks.size() >= 9);
    REQUIRE(*gaps(stage[EntityId(i)]).rbegin() <= 21);
  }
}

TEST_CASE("a budget of nothing holds every think until it is raised") {
  Stage stage({.max_thinks = 0});
  const EntityId id = stage.add();
  stage.run(40);
  stage.ai.set_config({});
  stage.run();
  CHECK(stage[id].thinks == Ticks{40});
}

TEST_CASE("while paused nothing thinks or exits, and AI time stands still") {
  Stage stage(every_tick);
  const EntityId lives = stage.add();
  const EntityId dies = stage.add();
  stage.run(2);
  stage.wipe();
  stage.ai.set_paused(true);
  stage.world.remove(dies);
  stage.ai.make_noise({});
  const EntityId newcomer = stage.add();
  stage.run(100);
  CHECK(stage.ai.paused());
  CHECK(stage.ai.clock().now == 2);
  CHECK(stage[lives].log + stage[dies].log + stage[newcomer].log == "");

  stage.ai.set_paused(false);
  stage.run();
  CHECK(stage[lives].thinks == Ticks{2});
  CHECK(stage[lives].noises.size() == 1);
  CHECK(stage[newcomer].thinks == Ticks{2});
  CHECK(stage[dies].log == "-rest(died)");
}

TEST_CASE_TEMPLATE("a creature at NaN waits as it is, and harms nobody", W, Indexed, Queried) {
  Stage<W> stage;
  const EntityId lost = stage.add();
  const EntityId other = stage.add();
  const EntityId lost_player = stage.add_player();
  stage.run();
  stage.wipe();
  stage.world[lost].position.x = std::numeric_limits<float>::quiet_NaN();
  stage.world[lost_player].position.y = std::numeric_limits<float>::infinity();
  stage.run(10);
  CHECK(stage[lost].log == "");
  CHECK(stage[other].thinks.size() == 5);
  stage.world[lost].position.x = 0;
  stage.run(2);
  CHECK(stage[lost].log == "rest");
}

}  // namespace schedule_test
}  // namespace
