// The state machine, alone and as a commander; and commanders of other kinds.
#include "support/misuse.hpp"
#include "troop.hpp"

namespace {
namespace behavior_state_machine_test {

using namespace troop;

struct Alone {
  BehaviorStateMachine machine;
  StateManager manager;
  Clock clock{0, 1};
  bool settled = true;

  /// The states that it enters.
  std::string advance(const std::vector<Report>& reports = {}, std::uint32_t children = 3,
                      bool busy = false) {
    std::string entered;
    settled = machine.advance({clock, manager, reports, children, busy}, [&](const State& state) {
      entered += state.name.view();
      return false;
    });
    ++clock.now;
    return entered;
  }
};

TEST_CASE("a machine is checked when it is built, and the error names the state") {
  const auto build = [](const auto& states, std::initializer_list<Transition> transitions) {
    return BehaviorStateMachine::build({states.first, states.second}, transitions).error().message;
  };
  const std::pair<State, State> two{{"a"}, {"b"}};
  CHECK(build(two, {{"a", "hunt"}}) == "there is no state called 'hunt'");
  CHECK(build(two, {{"rest", "a"}}) == "there is no state called 'rest'");
  CHECK(build(std::pair(two.first, two.first), {}) == "the state 'a' is declared twice");
  CHECK(build(std::pair(two.first, State{}), {}) == "a state needs a name");
}

TEST_CASE_FIXTURE(Alone, "a transition waits for each thing that it names") {
  machine = *BehaviorStateMachine::build({{"a"}, {"b"}, {"c"}, {"d"}, {"e"}, {"f"}},
                                         {{"a", "b", {.reported = "wolf", .at_least = 2}},
                                          {"b", "c", {.clear = "wolf"}},
                                          {"c", "d", {.after_seconds = 2}},
                                          {"d", "e", {.orders_over = true}},
                                          {"e", "f", {.fewer_than = 3}}});
  manager.receive({"wolf", Change::began}, clock);
  CHECK(advance() == "a");
  manager.receive({"wolf", Change::began}, clock);
  CHECK(advance() == "b");
  manager.receive({"wolf", Change::ended}, clock);
  CHECK(advance().empty());
  manager.receive({"wolf", Change::ended}, clock);
  CHECK(advance() == "c");
  CHECK(advance().empty());
  CHECK(advance({}, 3, true) == "d");
  CHECK(advance() == "e");
  CHECK(advance({}, 2) == "f");
}

TEST_CASE_FIXTURE(Alone, "a transition that a state asks for on entry comes before later reports") {
  machine = *BehaviorStateMachine::build(
      {{"a"}, {.name = "b", .raises = "next"}, {"c"}, {"d"}, {"x"}},
      {{"a", "b", {"go"}}, {"b", "x", {"late"}}, {"b", "c", {"next"}}, {"c", "d", {"late"}}});
  CHECK(advance({{"go"}, {"late"}}) == "abcd");
}

TEST_CASE_FIXTURE(Alone, "things that happen in one tick are taken in order, each topic once") {
  machine = *BehaviorStateMachine::build(
      {{"a"}, {"b"}, {"c"}}, {{.to = "b", .when = {"halt"}}, {.to = "c", .when = {"charge"}}});
  CHECK(advance({{"charge"}, {"halt"}, {"charge"}}) == "acb");
}

TEST_CASE_FIXTURE(Alone, "states and transitions can be added, replaced and removed as it runs") {
  machine = *BehaviorStateMachine::build({{"a"}});
  CHECK(advance() == "a");
  CHECK(!machine.add_transition({"a", "b"}));
  REQUIRE(machine.set_state({"b"}));
  REQUIRE(machine.add_transition({"a", "b", {"go"}}));
  REQUIRE(machine.replace_transition({"a", "b", {"run"}}));
  CHECK(advance({{"go"}}).empty());
  CHECK(advance({{"run"}}) == "b");
  REQUIRE(machine.set_state({"b"}));
  CHECK(advance() == "b");
  REQUIRE(machine.add_transition({"b", "a"}));
  REQUIRE(machine.remove_transition("b", "a"));
  CHECK(!machine.remove_transition("b", "a"));
  CHECK(advance().empty());
  CHECK(!machine.remove_state("b"));
  REQUIRE(machine.remove_state("a"));
  CHECK(machine.transitions().empty());
}

TEST_CASE_FIXTURE(Troop, "states that bounce for ever are capped, and reported once") {
  const NodeId top = headquarters();
  unit(top);
  command(top, {{"a", {{{Work{}}}}}, {"b", {{{Graze{}}}}}}, {{"a", "b"}, {"b", "a"}});
  tick(5);
  CHECK(ai.orders().size() == BehaviorStateMachine::max_transitions);
  CHECK(heard({}) == "bouncing");
}

TEST_CASE_FIXTURE(Troop, "a state orders all, one by name, the best placed, or its own node") {
  const NodeId top = unit();
  const NodeId first = unit(top, {0, 0});
  const NodeId named = unit({"scout", top}, {10, 0});
  const NodeId closest = unit(top, {20, 0});
  const Order strike{Strike{}, Sighting{.position = {19, 0}}};
  command(top, {{"a",
                 {{{Work{}}},
                  {{Graze{}}, To::one, false, "scout"},
                  {strike, To::best_placed},
                  {{Wait{}}, To::self}}}});
  tick(2);
  CHECK(doing(first) == "Work");
  CHECK(doing(named) == "Graze");
  CHECK(doing(closest) == "Strike");
  CHECK(doing(top) == "Wait");
}

TEST_CASE_FIXTURE(Troop, "a newcomer gets the standing orders, and nobody gets them twice") {
  const NodeId top = headquarters();
  const NodeId veteran = unit(top);
  command(top, {{"a", {{{Work{}}}}}});
  tick(3);
  const NodeId recruit = unit(top);
  tick(3);
  CHECK(did(veteran) == "+Work");
  CHECK(did(recruit) == "+Work");
}

TEST_CASE_FIXTURE(Troop, "an order at the subject follows the report to a new subject") {
  const NodeId top = headquarters();
  watcher(top, {});
  const NodeId hunter = unit(top, {50, 0});
  command(top, {{"calm"}, {"hunt", {{.order = {Strike{}}, .at_subject = true}}}},
          {{"calm", "hunt", {"wolf"}}});
  wolf({3, 0});
  tick(3);
  CHECK(heading_for(hunter) == Point{3, 0});
  wolf({1, 0});
  tick(3);
  CHECK(heading_for(hunter) == Point{1, 0});
  CHECK(did(hunter) == "+Strike");
}

TEST_CASE_FIXTURE(Troop, "a signal goes down through headquarters, and a mission ends in turn") {
  const NodeId top = headquarters();
  const NodeId middle = headquarters({.parent = top});
  const NodeId soldier = unit(middle);
  command(top, {{"war", {{{.signal = "dig"}}}}, {"peace"}}, {{"war", "peace", {"dug"}}});
  command(middle, {{"idle"}, {"dig", {{{Work{3}}}}}, {.name = "rest", .reports = "dug"}},
          {{"idle", "dig", {"dig"}}, {"dig", "rest", {.orders_over = true}}});
  tick(5);
  CHECK(did(soldier) == "+Work, -Work done");
  CHECK(node(middle).mode() == "dig");
  tick();
  CHECK(node(middle).mode() == "rest");
  tick();
  CHECK(node(top).mode() == "peace");
}

TEST_CASE_FIXTURE(Troop, "a commander of another kind takes reports in and gives orders out") {
  const NodeId top = headquarters();
  const NodeId busy = watcher(top, {0, 0});
  const NodeId idle = unit(top, {30, 0});
  ai.order(busy, {Work{}});
  script(top, [](Squad& squad) {
    for (const Report& report : squad.reports()) {
      if (report.topic == "wolf" && report.change == Change::began)
        squad.order(squad.best_placed(report.subject->position, true), {Strike{}, report.subject});
    }
  });
  wolf();
  tick(3);
  CHECK(doing(busy) == "Work");
  CHECK(doing(idle) == "Strike");
  CHECK(node(top).mode() == "scripted");
  CHECK(node(top).commander<Script>() != nullptr);
  CHECK(node(top).commander<BehaviorStateMachine>() == nullptr);
}

TEST_CASE_FIXTURE(Troop, "a commander may not order another's child") {
  const NodeId stranger = unit();
  script(headquarters(), [=](Squad& squad) { squad.order(stranger, {Work{}}); });
  CHECK(test::misuse_of([&] { tick(2); }).find("its children") != std::string::npos);
  CHECK(doing(stranger).empty());
}

TEST_CASE_FIXTURE(Troop, "a machine at rest notices an edit") {
  const NodeId top = headquarters();
  command(top, {{"a"}, {"b"}, {"c"}}, {{"b", "c", {"never"}}});
  auto& machine = *node(top).commander<BehaviorStateMachine>();
  tick(3);
  REQUIRE(machine.add_transition({"a", "b"}));
  tick(3);
  CHECK(node(top).mode() == "b");
  REQUIRE(machine.replace_transition({"b", "c", {.after_seconds = 5}}));
  tick(3);
  CHECK(node(top).mode() == "c");
}

}  // namespace behavior_state_machine_test
}  // namespace
