// Trees, plans and layers go on bit for bit after a load, a rollback or a move to another system.
#include <doctest/doctest.h>
#include <string>
#include <vector>
#include <wits/debug/tracer.hpp>
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include "routine/rig.hpp"
#include "routine/troupe.hpp"

namespace {
namespace saving_test {

using namespace troupe;

TEST_CASE("a game that is saved and loaded on every tick goes on as one that is not") {
  Fair straight(4);
  std::string saved = save(straight.ai, straight.world);
  for (int tick = 0; tick < 100; ++tick) {
    Fair loaded(0);
    REQUIRE(load(saved, loaded.ai, loaded.world).error().message == "");
    straight.tick();
    loaded.tick();
    REQUIRE(loaded.hash() == straight.hash());
    saved = save(loaded.ai, loaded.world);
  }
  CHECK(straight.coins() > 4);
}

TEST_CASE("a rollback plays the same again, and a tracer changes nothing") {
  Fair fair(6);
  Tracer tracer;
  for (int round = 0; round < 12; ++round) {
    const Snapshot snapshot(fair.ai);
    const sim::World world = fair.world;
    fair.tick(9);
    const std::uint64_t hash = fair.hash();
    snapshot.restore(fair.ai);
    fair.world = world;
    for (int tick = 0; tick < 9; ++tick) {
      fair.ai.tick(fair.world, tracer);
      fair.world.step(fair.ai);
    }
    REQUIRE(fair.hash() == hash);
  }
}

struct Sentry : AIPlayer<Sentry, Keys<>, Actions<Routine, rig::Step>> {
  static constexpr Senses senses{};
  Routine wanted;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.otherwise(wanted); }
  static constexpr auto routines() {
    return bt::named("watch", bt::selector(bt::timeout(5, rig::step(1)), rig::step(2)));
  }
  WITS_FIELDS(wanted)
};

TEST_CASE("a tree's timers keep their time in a system with another clock") {
  for (const bool other_is_older : {false, true}) {
    rig::Scene<Sentry> here("watch");
    rig::Scene<Sentry> there("watch");
    rig::Scene<Sentry>& older = other_is_older ? there : here;
    older.ai.interrupt(older.game, older.body, 50);
    older.run(50);
    there.ai.despawn(there.game, there.body);
    there.take();
    REQUIRE(here.run(2) == "+1 1 1");
    REQUIRE(put_in(*take_out(here.ai, here.body), there.ai, there.game));
    CHECK(there.run(4) == "1 1 1 -1(preempted) +2 2");
  }
}

TEST_CASE("a save whose cursor or marks are damaged is refused, or else ticks") {
  Fair original(3);
  Random random(1);
  int accepted = 0;
  for (int round = 0; round < 20; ++round) {
    original.tick(3);
    Fair damaged(0);
    REQUIRE(load(save(original.ai, original.world), damaged.ai, damaged.world));
    std::uint32_t number = 0;
    damaged.ai.for_each_creature([&](EntityId /*id*/, Player& player) {
      auto& store = detail::Brain::actions(player);
      store.tips[random.below(2)] = static_cast<std::uint16_t>(random.below(24));
      if (random.chance(0.3F)) store.led = static_cast<std::uint8_t>(random.bits());
      detail::core_of(damaged.ai)
          .state.ledger.marks.for_each(number++, [&](detail::RoutineMark& mark) {
            mark.value ^= std::uint64_t{1} << random.below(round % 2 == 0 ? 12 : 64);
          });
    });
    Fair loaded(0);
    if (!load(save(damaged.ai, damaged.world), loaded.ai, loaded.world)) continue;
    loaded.tick(20);
    ++accepted;
  }
  CHECK(accepted > 0);
}

}  // namespace saving_test
}  // namespace
