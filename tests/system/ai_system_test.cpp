#include <doctest/doctest.h>
#include <algorithm>
#include <limits>
#include <set>
#include "stage.hpp"
#include "support/misuse.hpp"

namespace {
namespace ai_system_test {

using namespace stage;
using test::Puppet;
using Log = std::vector<std::string>;

struct Rig : Stage<> {
  Rig() : Stage(every_tick) {}

  /// On each think it moves somewhere new, and eats twice.
  EntityId add_eater(Point at = {}) {
    const EntityId id = add(at);
    (*this)[id].on_execute = [](Context& context) {
      context.send(Eat{});
      context.send(Eat{});
      context.move_to(context.random().direction());
    };
    return id;
  }
  bool misused(const std::function<void()>& call, const char* naming) {
    return test::misuse_of(call).find(naming) != std::string::npos;
  }
};

TEST_CASE_FIXTURE(Rig, "intents wait for the commit, and come in one order however it thought") {
  for (const float x : {50.0F, -50.0F, 0.0F}) add_eater({x, x});
  REQUIRE(ai.begin(world) == 3);
  for (const std::size_t i : {1U, 2U, 0U}) ai.think(world, i, i + 1);
  CHECK(world.intents.empty());
  ai.commit(world);
  CHECK(world.intents ==
        Log{"0 move", "0 eat", "0 eat", "1 move", "1 eat", "1 eat", "2 move", "2 eat", "2 eat"});
  CHECK(ai.clock().now == 1);
}

TEST_CASE_FIXTURE(Rig, "a think can send any number of intents") {
  const EntityId id = add();
  (*this)[id].on_execute = [](Context& context) {
    for (int i = 0; i < 500; ++i) i % 2 == 0 ? context.aim({}) : context.fire({});
  };
  run();
  REQUIRE(world.intents.size() == 500);
  CHECK(std::ranges::adjacent_find(world.intents) == world.intents.end());
}

TEST_CASE_FIXTURE(Rig, "the engine's answer reaches the move that it is for") {
  const EntityId id = add();
  Point to{1, 0};
  MoveStatus status{};
  (*this)[id].on_execute = [&](Context& context) {
    context.move_to(to);
    status = context.move_status();
  };
  run();
  const Ticket first = world[id].move.ticket;
  to = {2, 0};
  run();
  ai.answer(id, first, MoveStatus::arrived);
  ai.answer(EntityId(99), first, MoveStatus::arrived);
  run();
  CHECK(status == MoveStatus::moving);
  world.on_move = [&](EntityId who) {
    ai.answer(who, world[who].move.ticket, MoveStatus::no_path);
  };
  to = {3, 0};
  run(2);
  CHECK(status == MoveStatus::no_path);
}

TEST_CASE_FIXTURE(Rig, "a dead creature exits once, is removed, and never thinks again") {
  const EntityId id = add_eater();
  run();
  wipe();
  (*this)[id].on_exit = [](Context& context) { context.send(Eat{}); };
  world.remove(id);
  run(3);
  ai.despawn(world, id);
  ai.wake(id);
  run(3);
  CHECK((*this)[id].log == "-rest(died)");
  CHECK(world.intents.empty());
  CHECK_FALSE(ai.contains(id));
  CHECK(ai.size() == 0);
}

TEST_CASE_FIXTURE(Rig, "a despawn exits once, while the body is still there") {
  const EntityId id = add_eater();
  run();
  wipe();
  world[id].position = {7, 8};
  (*this)[id].on_exit = [](Context& context) {
    CHECK(context.position() == Point{7, 8});
    context.fire({});
  };
  SUBCASE("at once between ticks") { ai.despawn(world, id); }
  SUBCASE("at once while paused") {
    ai.set_paused(true);
    ai.despawn(world, id);
  }
  SUBCASE("at the commit in the middle of a tick") {
    ai.think(world, 0, ai.begin(world));
    ai.despawn(world, id);
    ai.despawn(world, id, ExitReason::died);
    CHECK((*this)[id].take() == "rest");
    ai.commit(world);
    world.intents.erase(world.intents.begin(), world.intents.begin() + 3);
  }
  CHECK(world.intents == Log{"0 stop", "0 fire"});
  run(2);
  CHECK((*this)[id].log == "-rest(removed)");
}

TEST_CASE_FIXTURE(Rig, "a creature killed from inside apply sends nothing more") {
  const EntityId ids[] = {add_eater(), add_eater(), add_eater()};
  const auto kill = [&](EntityId id) {
    ai.despawn(world, id, ExitReason::died);
    world.remove(id);
  };
  SUBCASE("before its turn") {
    world.on_move = [&](EntityId id) { id == ids[0] ? kill(ids[1]) : void(); };
    run();
    CHECK(world.intents == Log{"0 move", "1 stop", "0 eat", "0 eat", "2 move", "2 eat", "2 eat"});
  }
  SUBCASE("in its turn") {
    world.on_eat = [&](EntityId id) { id == ids[1] ? kill(id) : void(); };
    run();
    CHECK(world.intents ==
          Log{"0 move", "0 eat", "0 eat", "1 move", "1 eat", "1 stop", "2 move", "2 eat", "2 eat"});
  }
  SUBCASE("even if the system is not told") {
    world.on_move = [&](EntityId /*id*/) { world.remove(ids[1]); };
    run();
    CHECK(world.intents == Log{"0 move", "0 eat", "0 eat", "2 move", "2 eat", "2 eat"});
  }
  run(2);
  CHECK((*this)[ids[1]].log == "+rest rest -rest(died)");
  CHECK((*this)[ids[2]].thinks == Ticks{0, 1, 2});
}

TEST_CASE_FIXTURE(Rig, "one spawned from inside apply thinks next tick, and inherits nothing") {
  const EntityId parent = add_eater();
  const EntityId replaced = add_eater();
  std::vector<EntityId> young;
  world.on_move = [&](EntityId /*id*/) {
    ai.despawn(world, replaced);
    for (int i = 0; i < 200; ++i) young.push_back(add());
  };
  run();
  CHECK(world.intents == Log{"0 move", "1 stop", "0 eat", "0 eat"});
  world.on_move = {};
  run(2);
  CHECK((*this)[parent].thinks == Ticks{0, 1, 2});
  for (const EntityId id : young) REQUIRE((*this)[id].thinks == Ticks{1, 2});
}

TEST_CASE("under random spawns, deaths and wakes, every enter has one exit and nobody is lost") {
  Config config = paced;
  config.max_thinks = 30;
  config.distant_think_seconds = 5;
  Stage stage(config);
  Random random(11);
  const EntityId player = stage.add_player();
  const auto meddle = [&](EntityId /*sender*/) {
    const EntityId any(1 + random.below(static_cast<std::uint32_t>(stage.scripts.size())));
    const std::uint32_t what = random.below(12);
    if (what <= 2 && stage.ai.size() < 200) {
      test::Script& script =
          stage[stage.add(random.direction() * 10 * static_cast<float>(what * 6))];
      script.on_execute = script.on_exit = [](Context& context) { context.send(Eat{}); };
    }
    if (what == 3) stage.ai.wake(any);
    if (!stage.world.alive(any)) return;
    if (what == 4) stage.ai.despawn(stage.world, any);
    if (what == 5) stage.world.remove(any);
    if (what == 6) stage[any].want = static_cast<test::Want>(random.below(4));
    if (what == 7) stage.ai.make_noise({stage.world[any].position});
  };
  stage.world.on_eat = meddle;
  for (int tick = 0; tick < 300; ++tick) {
    meddle({});
    if (tick % 50 == 0) stage.world[player].position = random.direction() * 100;
    stage.run();
  }
  stage.world.on_eat = {};
  stage.ai.remove_player(player);
  stage.run(60);
  CHECK(stage.scripts.size() > 300);
  for (std::uint64_t i = 1; i < stage.scripts.size(); ++i) {
    const test::Script& script = stage.scripts[i];
    if (stage.ai.contains(EntityId(i))) REQUIRE(script.thinks.back() >= 350);
    REQUIRE(std::ranges::adjacent_find(script.thinks) == script.thinks.end());
    stage.ai.despawn(stage.world, EntityId(i));
    int running = 0;
    for (const char letter : script.log) {
      running += letter == '+' ? 1 : letter == '-' ? -1 : 0;
      if (running != 0 && running != 1) break;
    }
    REQUIRE(running == 0);
  }
}

TEST_CASE_FIXTURE(Rig, "a creature stays where it is in memory, and can be found and visited") {
  const EntityId first = add();
  const Puppet* const puppet = ai.get<Puppet>(first);
  for (int i = 0; i < 300; ++i) add();
  CHECK(ai.get<Puppet>(first) == puppet);
  CHECK(ai.get<Puppet>(add_body(test::grass, {})) == nullptr);
  std::uint64_t next = 0;
  ai.for_each_creature([&](EntityId id, Puppet& one) {
    REQUIRE((id.value() == next++ && one.script == &(*this)[id]));
  });
  CHECK(next == 301);
}

TEST_CASE("stats are rolled in their range, from the seed and the body alone") {
  const auto roll = [](std::uint64_t seed, int ticks_before) {
    Stage stage({.seed = seed});
    stage.run(ticks_before);
    std::set<float> strengths;
    for (int i = 0; i < 50; ++i) strengths.insert(stage.ai.get<Puppet>(stage.add())->strength);
    return strengths;
  };
  const std::set<float> strengths = roll(1, 0);
  CHECK(strengths.size() == 50);
  CHECK((*strengths.begin() >= 2 && *strengths.rbegin() < 3));
  CHECK(roll(1, 5) == strengths);
  CHECK(roll(2, 0) != strengths);
}

TEST_CASE_FIXTURE(Rig, "spawning on a dead or taken body is misuse, and does nothing") {
  const EntityId taken = add();
  const EntityId dead = add_body(test::sheep, {});
  world.remove(dead);
  CHECK(misused([&] { CHECK(ai.spawn(world, taken, Puppet{}) == nullptr); }, "already"));
  CHECK(misused([&] { CHECK(ai.spawn(world, dead, Puppet{}) == nullptr); }, "living"));
  CHECK(ai.size() == 1);
}

TEST_CASE_FIXTURE(Rig, "a tick of no length is misuse, and does nothing") {
  for (const float seconds : {0.0F, -1.0F, std::numeric_limits<float>::quiet_NaN()})
    CHECK(misused([&] { ai.set_config({.tick_seconds = seconds}); }, "tick_seconds"));
  CHECK(ai.config().tick_seconds == every_tick.tick_seconds);
}

TEST_CASE_FIXTURE(Rig, "phases out of order are misuse, and the system goes on") {
  const EntityId ids[] = {add_eater(), add_eater()};
  CHECK(misused([&] { ai.think(world, 0, 0); }, "`think`"));
  CHECK(misused([&] { ai.commit(world); }, "needs a `begin`"));
  ai.begin(world);
  CHECK(misused([&] { ai.begin(world); }, "before the last"));
  CHECK(misused([&] { ai.tick(world); }, "before the last"));
  CHECK(misused([&] { add(); }, "between `begin` and `commit`"));
  CHECK(misused([&] { ai.answer(ids[0], {}, MoveStatus::stuck); }, "between `begin` and"));
  CHECK(misused([&] { ai.think(world, 1, 3); }, "range"));
  ai.think(world, 0, 1);
  CHECK(misused([&] { ai.think(world, 0, 1); }, "overlap"));
  CHECK(misused([&] { ai.commit(world); }, "every range"));
  world.on_eat = [&](EntityId /*id*/) { ai.tick(world); };
  CHECK(misused([&] { run(); }, "before the last"));
  CHECK(ai.thinks() == 4);
  CHECK((*this)[ids[0]].thinks.size() + (*this)[ids[1]].thinks.size() == 3);
}

}  // namespace ai_system_test
}  // namespace
