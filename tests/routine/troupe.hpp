// A crowd whose trees, plans and layers are always in mid-use, in a game that can be saved.
#pragma once

#include <cstdint>
#include <tuple>
#include <wits/actions/go_to.hpp>
#include <wits/actions/wait.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include <wits/routine/planner.hpp>
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>
#include <wits/system/ai_system.hpp>

namespace troupe {

using namespace wits;

/// Holds a prop that all share, for a few thinks, and sometimes drops it.
struct Juggle {
  struct State {
    int throws = 0;
    WITS_FIELDS(throws)
  };
  static Status execute(Context& self, State& state) {
    self.claim(EntityId(1000), 3);
    if (self.random().chance(0.1F)) return Status::failed;
    return ++state.throws < 4 ? Status::running : Status::done;
  }
};

struct Purse {
  int coins = 0;
  bool stage_free = true;
  WITS_FIELDS(coins, stage_free)
};

struct Player : AIPlayer<Player, Keys<>, Layers<Layer<GoTo, Wait>, Layer<Juggle>>> {
  static constexpr Senses senses{};
  Purse purse;
  int bows = 0;
  bool heckled = false;

  void analyze_world(const Percepts& /*seen*/) {
    if (context().random().chance(0.05F)) heckled = !heckled && context().random().chance(0.5F);
    if (context().random().chance(0.05F)) purse.stage_free = !purse.stage_free;
  }
  void choose_action(auto& choice) const {
    if (!(heckled && choice.attempt(Wait{})) && !choice.attempt(Routine{"show"}))
      choice.attempt(Juggle{});
  }

  static constexpr auto routines() {
    using namespace bt;
    const auto wings = [](const Player& self) { return GoTo(self.home() + Vec3{1, 0}); };
    const auto earn = htn::plan(
        {.name = "earn", .resumes = true}, &Player::purse,
        htn::task("earn",
                  htn::method("act", &Purse::stage_free, "enter", "turn", htn::later, "turn"),
                  htn::method("busk", "turn", "rest")),
        htn::task("turn", htn::method("juggle", "juggle"), htn::method("mime", "rest")),
        htn::step("enter", wings), htn::step("rest", Wait{0.3F}),
        htn::step("juggle", Juggle{}).effect([](Purse& facts) { ++facts.coins; }));
    return named(
        "show",
        reactive_selector(
            cooldown(3, limit(5, parallel(2, repeat(2, Wait{0.2F}), retry(3, Juggle{})))),
            resuming_sequence(
                random_selector(delay(0.3F, Wait{0.1F}), timeout(0.4F, Wait{})), earn,
                every(
                    0.2F, [](Player& self) { ++self.bows; }, cleanup(Juggle{}, Wait{0.5F})))));
  }

  WITS_FIELDS(purse, bows, heckled)
};

struct Fair {
  sim::World world;
  AISystem<sim::World, Player> ai{{.tick_seconds = 0.1F}};

  explicit Fair(int players) {
    for (int i = 0; i < players; ++i)
      ai.spawn(world, world.add({.position = {3 * static_cast<float>(i), 0}}), Player{});
  }

  void tick(int times = 1) {
    for (int i = 0; i < times; ++i) {
      ai.tick(world);
      world.step(ai);
    }
  }
  std::uint64_t hash() const { return state_hash(ai, world); }
  int coins() const {
    int all = 0;
    ai.for_each_creature([&](EntityId /*id*/, const Player& one) { all += one.purse.coins; });
    return all;
  }
};

}  // namespace troupe
