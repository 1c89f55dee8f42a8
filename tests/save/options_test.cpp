// Cooldowns and outcomes in saves, snapshots and parcels.
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include "save/checks.hpp"
#include "support/test_world.hpp"

namespace {
namespace options_test {

using namespace wits;
using test::cause;

struct Roar {
  static Status execute(Context& self) { return self.send(Eat{}), Status::done; }
};
struct Leap {
  static Status execute(Context& self) { return self.fire({}), Status::failed; }
};

template <class... More>
struct Boss : AIPlayer<Boss<More...>, Keys<>, Actions<More..., Wait, Roar>> {
  static constexpr auto stable_name = "Boss";
  static constexpr Senses senses{};
  float since_roar = 0;
  WITS_FIELDS(since_roar)

  void analyze_world(const Percepts& /*seen*/) {
    since_roar = this->template seconds_since<Roar>();
  }
  void choose_action(auto& choice) const {
    if (choice.attempt(Roar{}, {.name = "roar", .cooldown_seconds = 10})) return;
    if (!(choice.attempt(More{}) || ...)) choice.attempt(Wait{}, {.name = "rest"});
  }
};

template <class Creature>
struct Lair {
  test::World world;
  AISystem<test::World, Creature> ai{{.tick_seconds = 1, .think_seconds = 1}};
  EntityId body = world.add({});

  /// A letter a tick: r for a roar and l for a leap.
  std::string run(int ticks) {
    std::string did;
    for (int i = 0; i < ticks; ++i) {
      world.intents.clear();
      ai.tick(world);
      did += world.intents.empty() ? '.' : world.intents[0] == "0 eat" ? 'r' : 'l';
    }
    return did;
  }
};

TEST_CASE("a cooldown and a run of failures go on after a load, a rollback or a move") {
  Lair<Boss<Leap>> first;
  Lair<Boss<Leap>> second;
  first.ai.spawn(first.world, first.body, Boss<Leap>{});
  REQUIRE(first.run(6) == "rll.l.");
  SUBCASE("load") { REQUIRE(cause(load(save(first.ai), second.ai)) == ""); }
  SUBCASE("rollback") { Snapshot(first.ai).restore(second.ai); }
  SUBCASE("to a younger system") {
    REQUIRE(cause(put_in(*take_out(first.ai, first.body), second.ai, second.world)) == "");
  }
  SUBCASE("to an older system") {
    second.run(100);
    REQUIRE(cause(put_in(*take_out(first.ai, first.body), second.ai, second.world)) == "");
  }
  CHECK(second.run(1) == ".");
  CHECK(second.ai.get<Boss<Leap>>(second.body)->since_roar == 6);
  CHECK(second.run(11) == ".l.r.....l.");
}

TEST_CASE("a patch may drop an action that has only a past, and the rest keep their cooldowns") {
  Lair<Boss<Leap>> before;
  before.ai.spawn(before.world, before.body, Boss<Leap>{});
  before.run(6);
  Lair<Boss<>> after;
  REQUIRE(cause(load(save(before.ai), after.ai)) == "");
  CHECK(after.run(6) == "....r.");
}

}  // namespace options_test
}  // namespace
