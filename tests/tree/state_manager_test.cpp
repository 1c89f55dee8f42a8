// The state manager, alone and in a tree.
#include "troop.hpp"

namespace {
namespace state_manager_test {

using namespace troop;

Report wolf_report(std::uint32_t child, Change change, std::uint64_t subject = 9) {
  return {"wolf", change, Sighting{EntityId(subject)}, 0, {child}};
}

TEST_CASE("a state manager's rules choose whether to handle and whether to escalate") {
  StateManager manager;
  const auto route = [&](const Report& report) {
    const StateManager::Routing routing = manager.receive(report, {});
    return std::pair(routing.handled, routing.escalated.has_value());
  };
  const Report noise{"noise"};
  const Report finished{.topic = "order_done", .order = OrderId{1}};
  CHECK(route(noise) == std::pair(true, true));
  CHECK(route(finished) == std::pair(true, false));
  manager.set_rule({.handle = false});
  CHECK(route(noise) == std::pair(false, true));
  CHECK(route(finished) == std::pair(true, false));
  manager.set_rule({"noise", true, false});
  CHECK(route(noise) == std::pair(true, false));
  manager.set_rule({"noise", false, false});
  CHECK(route(noise) == std::pair(false, false));
  CHECK(manager.remove_rule("noise"));
  CHECK(!manager.remove_rule("noise"));
  CHECK(route(noise) == std::pair(false, true));
}

TEST_CASE("many children with one topic make one beginning and one end") {
  StateManager manager;
  CHECK(manager.receive(wolf_report(1, Change::began, 7), {}).escalated == Change::began);
  CHECK(!manager.receive(wolf_report(2, Change::began, 8), {}).escalated);
  CHECK(manager.count("wolf") == 2);
  CHECK(manager.subject("wolf")->id == EntityId(7));
  CHECK(manager.receive(wolf_report(1, Change::updated, 6), {}).escalated == Change::updated);
  CHECK(!manager.receive(wolf_report(1, Change::ended), {}).escalated);
  CHECK(manager.receive(wolf_report(2, Change::ended), {}).escalated == Change::ended);
  CHECK(manager.count("wolf") == 0);
  CHECK(!manager.subject("wolf"));
}

TEST_CASE("what was escalated is seen to its end, whatever the rule has become") {
  StateManager manager;
  manager.receive(wolf_report(1, Change::began), {});
  manager.set_rule({"wolf", false, false});
  const StateManager::Routing routing = manager.receive(wolf_report(1, Change::ended), {});
  CHECK(routing.handled);
  CHECK(routing.escalated == Change::ended);
}

TEST_CASE("a node's own report does not make it count children that it ignores") {
  StateManager manager;
  manager.set_rule({"wolf", false, true});
  manager.receive(wolf_report(1, Change::began, 7), {});
  manager.receive(wolf_report(0, Change::began, 8), {}, true);
  CHECK(manager.count("wolf") == 1);
  CHECK(manager.subject("wolf")->id == EntityId(8));
}

TEST_CASE_FIXTURE(Troop, "a report climbs a level a tick with its first time, and dies a rumour") {
  std::vector<NodeId> chain{headquarters()};
  for (int i = 0; i < 4; ++i) chain.push_back(headquarters({.parent = chain.back()}));
  for (const NodeId id : chain) node(id).state_manager().set_rule({.max_age_seconds = 3});
  watcher(chain.back(), {});
  wolf();
  tick(3);
  CHECK(wolves_at(chain[3]) == 1);
  CHECK(wolves_at(chain[2]) == 0);
  tick(9);
  CHECK(wolves_at(chain[2]) == 1);
  CHECK(wolves_at(chain[1]) == 0);
  CHECK(reports.size() == 4);
  for (const Report& report : reports) CHECK(report.time == 0);
}

TEST_CASE_FIXTURE(Troop, "when the first witness falls silent, another's subject goes up") {
  const NodeId top = headquarters();
  const NodeId middle = headquarters({.parent = top});
  watcher(middle, {0, 0});
  watcher(middle, {20, 0});
  const EntityId first = wolf({1, 0});
  const EntityId second = wolf({21, 0});
  tick(3);
  CHECK(node(top).state_manager().subject("wolf")->id == first);
  world.remove(first);
  tick(4);
  CHECK(node(top).state_manager().subject("wolf")->id == second);
  CHECK(heard(top) == "wolf began, wolf updated");
}

TEST_CASE_FIXTURE(Troop, "a child that moves takes its reports along") {
  const NodeId left = headquarters();
  const NodeId right = headquarters();
  const NodeId scout = watcher(left, {});
  wolf();
  tick();  // Its report is still on the way.
  REQUIRE(ai.move(scout, right));
  tick();
  CHECK(wolves_at(left) == 0);
  CHECK(wolves_at(right) == 1);
  kill(scout);
  tick();
  CHECK(wolves_at(right) == 0);
}

}  // namespace state_manager_test
}  // namespace
