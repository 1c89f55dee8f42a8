// The two files were written once, in format 1, from `cast::stir`. Never write them again: players'
// saves cannot be, and these stand for them.
#include <algorithm>
#include <string>
#include <wits/save/transfer.hpp>
#include "save/checks.hpp"

namespace {
namespace fixture_test {

using namespace cast;
using test::cause;

TEST_CASE("a save of format 1 still opens, whole, and carries on") {
  Scene scene;
  REQUIRE(cause(scene.load(test::read(WITS_SOURCE_DIR "/tests/save/format1.wits"))) == "");
  System& ai = scene.ai;
  CHECK(ai.clock().now == 36);
  CHECK(ai.config().max_thinks == 9);
  CHECK(ai.size() == 17);
  CHECK(scene.game.title == "Hill \xC3\xA9");
  CHECK(scene.game.map()->blocked(4, 15));

  int dormant = 0;
  int fleeing = 0;
  ai.for_each_creature([&](EntityId id, const Sheep& ewe) {
    CHECK((ewe.wool >= 1 && ewe.wool < 2));
    dormant += static_cast<int>(ai.dormant(id));
    fleeing += static_cast<int>(ewe.running<FleePredator>() && ewe.recall<Predator>() != nullptr);
  });
  CHECK(dormant > 0);
  CHECK(fleeing > 0);

  const AINode& party = *ai.node(ai.find_node("party"));
  CHECK(party.parent() == ai.find_node("top"));
  CHECK(party.first_child() == ai.find_node("scout"));
  CHECK(party.mode() == "hunt");
  CHECK(party.queue().begin()->action.get<GoTo>()->destination == Point(20, 30));
  CHECK(ai.node(ai.find_node("crew"))->commander<Foreman>()->favourite == ai.find_node("porter"));
  CHECK(ai.get<Hunter>(scene.body("porter"))->running<Occupy>());

  const detail::SystemState& state = detail::core_of(ai).state;
  CHECK(state.ledger.claims.all().size() == 1);
  CHECK(state.noises.size() == 1);
  CHECK_FALSE(state.heard.empty());
  CHECK_FALSE(state.tree.reports.empty());

  const OrderId to_fly = state.tree.orders.back().id;
  scene.tick(2);
  CHECK(std::ranges::any_of(ai.reports(), [&](const Report& report) {
    return report.order == to_fly && report.outcome == Outcome::rejected;
  }));
  scene.tick(100);
  CHECK_FALSE(ai.get<Hunter>(scene.body("porter"))->running<Occupy>());
}

TEST_CASE("a parcel of format 1 can still be put in") {
  Scene scene;
  for (int i = 0; i < 22; ++i) scene.game.add({});
  const Result<Arrival> arrival =
      put_in(test::read(WITS_SOURCE_DIR "/tests/save/format1.parcel"), scene.ai, scene.game);
  REQUIRE(cause(arrival) == "");
  CHECK(arrival->bodies.size() == 3);
  CHECK(scene.ai.node(arrival->node)->mode() == "hunt");
}

}  // namespace fixture_test
}  // namespace
