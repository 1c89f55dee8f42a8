// The manual's boss, soldier and woodcutter do what their pages say.
#include <doctest/doctest.h>
#include <fstream>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
#include <wits/action/requests.hpp>
#include <wits/actions/ask.hpp>
#include <wits/data/creature_file.hpp>
#include <wits/debug/watchdog.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include <wits/routine/planner.hpp>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>

namespace {
namespace manual_test {

#include "routine/manual/boss.hpp"
#include "routine/manual/soldier.hpp"
#include "routine/manual/woodcutter.hpp"

/// Each request takes two seconds.
struct Arena : sim::World {
  using Intents = wits::Intents<Request<PlayClip>, Request<Reload>>;
  using World::apply;

  struct Playing {
    EntityId body;
    RequestId ticket;
    int ticks_left = 120;
  };
  std::vector<Playing> playing;
  std::string clips;
  std::vector<EntityId> shooters;

  void apply(EntityId id, const Fire<Vec3>& /*shot*/) { shooters.push_back(id); }
  void apply(EntityId id, const Request<Reload>& request) {
    playing.push_back({id, request.ticket});
  }
  void apply(EntityId id, const Request<PlayClip>& request) {
    playing.push_back({id, request.ticket});
    clips.append(request.what.clip.view()).append(" ");
  }
  void apply(EntityId /*id*/, Abandoned /*request*/) { clips += "abandoned "; }
};

struct Duel {
  Arena arena;
  AISystem<Arena, Boss, Soldier, Woodcutter> ai;
  Watchdog watchdog;
  EntityId hero = arena.add({kind(0), {12, 0}});
  EntityId monster = arena.add({kind(1), {0, 0}});

  void tick() {
    ai.tick(arena, watchdog);
    arena.step(ai);
    for (Arena::Playing& one : arena.playing) {
      if (--one.ticks_left != 0) continue;
      ai.answer(one.body, one.ticket, Reply::done);
      if (auto* const soldier = ai.get<Soldier>(one.body)) soldier->ammo = 6;
    }
  }
  void run(int seconds) {
    for (int i = 0; i < 60 * seconds; ++i) tick();
  }
  float gap() const { return distance(arena.body(hero).position, arena.body(monster).position); }
};

TEST_CASE("the manual's boss goes through three phases, and announces each once") {
  Duel duel;
  Boss& boss = *duel.ai.spawn(duel.arena, duel.monster, Boss{});
  duel.run(5);
  CHECK(duel.arena.shooters.size() == 5);
  CHECK(duel.gap() == doctest::Approx(12));
  boss.health = 60;
  duel.run(15);
  CHECK(duel.arena.clips == "roar slam slam ");
  CHECK(duel.gap() <= 4);
  boss.health = 20;
  duel.run(15);
  CHECK(duel.arena.clips == "roar slam slam scream ");
  CHECK(duel.gap() <= 2);
  CHECK(duel.watchdog.count() == 0);
}

TEST_CASE("the manual's soldier shoots while he strafes, and reloads while he runs") {
  Duel duel;
  Soldier& soldier = *duel.ai.spawn(duel.arena, duel.hero, Soldier{});
  int shots = 0;
  int shots_on_the_move = 0;
  int ticks_running_to_reload = 0;
  for (int i = 0; i < 60 * 20; ++i) {
    duel.tick();
    const bool moves = length(duel.arena.body(duel.hero).velocity) > 1;
    if (!std::exchange(duel.arena.shooters, {}).empty()) {
      --soldier.ammo;
      ++shots;
      shots_on_the_move += int{moves};
    }
    ticks_running_to_reload +=
        int{moves && soldier.running<FleePredator>() && soldier.running<Ask<Reload>>()};
    REQUIRE(soldier.ammo >= 0);
  }
  CHECK(shots >= 14);
  CHECK(shots_on_the_move >= shots * 2 / 3);
  CHECK(ticks_running_to_reload > 100);
  CHECK(duel.watchdog.count() == 0);
}

TEST_CASE("the manual's woodcutter fetches an axe once, and works while there is light") {
  Duel duel;
  Woodcutter& cutter = *duel.ai.spawn(duel.arena, duel.monster, Woodcutter{});
  duel.run(3);
  CHECK(duel.arena.body(duel.monster).position.x < -3);
  duel.run(20);
  CHECK(cutter.chores.wood >= 3);
  cutter.chores.daylight = false;
  const int wood = cutter.chores.wood;
  duel.run(10);
  CHECK(cutter.chores.wood == wood);
}

struct Filed
    : FileCreature<Filed, Keys<Target>, Actions<Routine, Chase, Attack, GoTo, ReturnHome, Wait>> {};

TEST_CASE("the manual's guard walks his round, and its woodcutter works, from their files") {
  for (const std::string_view page : {"behaviour-trees", "planner"}) {
    std::ostringstream text;
    text << std::ifstream(fmt::format("{}/docs/{}.md", WITS_SOURCE_DIR, page)).rdbuf();
    const std::string rest = text.str().substr(text.str().find("```toml") + 7);
    Bestiary<Filed> bestiary({{kind(0), "thief"}});
    bestiary.add_reading<sim::World>(
        "sun", [](const sim::World& /*world*/, EntityId /*body*/) { return 1; });
    REQUIRE(load_creature_file(bestiary, rest.substr(0, rest.find("```")), page).error().message ==
            "");
    sim::World world;
    AISystem<sim::World, Filed> ai({.tick_seconds = 0.1F});
    const Filed& one = *ai.spawn(world, world.add({}),
                                 *bestiary.create(page == "planner" ? "woodcutter" : "guard"));
    for (int tick = 0; tick < 400; ++tick) {
      ai.tick(world);
      world.step(ai);
    }
    CHECK(one.stat(page == "planner" ? "wood" : "rounds") >= 1);
  }
}

}  // namespace manual_test
}  // namespace
