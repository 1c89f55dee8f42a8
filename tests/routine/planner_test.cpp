// What a plan does as its facts change under it.
#include <tuple>
#include <wits/debug/routine_graph.hpp>
#include "routine/rig.hpp"

namespace {
namespace planner_test {

using namespace rig;
using enum Status;

struct Facts {
  bool has_axe = false;
  bool wet = false;
  bool safe = true;
  int coins = 0;
  int wood = 0;
  WITS_FIELDS(has_axe, wet, safe, coins, wood)
};

int asked = 0;

struct Worker : AIPlayer<Worker, Keys<>, Actions<Routine, Step>> {
  static constexpr Senses senses{};
  static constexpr float hysteresis_seconds = 0;
  Routine wanted;
  Facts facts;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (flag(7)(*this) && choice.attempt(step(99))) return;
    if (choice.attempt(wanted)) return;
    choice.otherwise(step(50));
  }

  static constexpr auto chores(const htn::PlanConfig& settings) {
    using htn::method;
    const auto has_axe = [](const Facts& known) { return ++asked, known.has_axe; };
    return htn::plan(
        settings, &Worker::facts,
        htn::task("get wood", method("chop", has_axe, "walk", "fell"),
                  method(
                      "buy", [](const Facts& known) { return known.coins > 0; }, "pay"),
                  method("gather", &Facts::safe, "walk", "pick")),
        htn::step("walk", step(1)),
        htn::step("fell", step(2)).during(&Facts::has_axe).effect([](Facts& known) {
          known.wood += 5;
        }),
        htn::step("pay", step(3)).effect([](Facts& known) { --known.coins, ++known.wood; }),
        htn::step("pick", step(4)).effect([](Facts& known) { ++known.wood; }));
  }

  static constexpr auto routines() {
    using htn::method;
    using htn::plan;
    using htn::task;
    const auto is_dry = [](const Facts& known) { return !known.wet; };
    return std::tuple{
        chores({"chores"}),
        chores({.name = "job", .resumes = true}),
        bt::named("day", bt::sequence(step(10), chores({"errand"}), step(11))),
        plan({"camp"}, &Worker::facts, task("camp", method("cross and light", "cross", "light")),
             task("cross", method("swim", "wade"), method("bridge", "walk")),
             htn::step("wade", step(1)).effect([](Facts& known) { known.wet = true; }),
             htn::step("walk", step(2)), htn::step("light", step(3)).when(is_dry)),
        plan({.name = "spiral", .budget = 20}, &Worker::facts,
             task("begin", method("go", "ponder")), task("ponder", method("more", "ponder", "act")),
             htn::step("act", step(1))),
        plan({"scout"}, &Worker::facts,
             task("scout", method("look first", "look", htn::later, "decide")),
             task("decide", method("swing", &Facts::has_axe, "fell")), htn::step("look", step(1)),
             htn::step("fell", step(2))),
        plan({"borrow"}, &Worker::facts,
             task("chop", method("own", &Facts::has_axe, "fell"),
                  method("borrow", "take", "fell", "give back")),
             htn::step("take", step(1)).effect([](Facts& known) { known.has_axe = true; }),
             htn::step("fell", step(2)),
             htn::step("give back", step(3)).effect([](Facts& known) { known.has_axe = false; }))};
  }
};

using Camp = Scene<Worker>;

TEST_CASE("a planner goes back when its first choice makes a later step impossible") {
  Camp camp("camp");
  camp.ends(2, done);
  CHECK(camp.run(2) == "+2 2 -2(done) +3 3");
}

TEST_CASE("a better method replaces the plan, and a worse one never does") {
  Camp camp("chores");
  camp.self().facts.coins = 1;
  CHECK(camp.run() == "+3 3");
  camp.self().facts.safe = false;
  camp.run();
  camp.self().facts.safe = true;
  CHECK(camp.run() == "3");
  camp.self().facts.has_axe = true;
  CHECK(camp.run() == "-3(preempted) +1 1");
}

TEST_CASE("a new plan that begins with the running step does not enter it again") {
  Camp camp("chores");
  camp.run();
  camp.self().facts.has_axe = true;
  CHECK(camp.run() == "1");
  camp.ends(1, done);
  CHECK(camp.run(2) == "1 -1(done) +2 2");
}

TEST_CASE("a step whose condition to go on fails exits once, and a new plan starts") {
  Camp camp("chores");
  camp.self().facts = {.has_axe = true, .coins = 1};
  camp.ends(1, done);
  camp.run(2);
  camp.self().facts.has_axe = false;
  CHECK(camp.run(2) == "-2(preempted) +3 3 3");
}

TEST_CASE("a plan of one step that finishes at once runs once on that think") {
  Camp camp("chores");
  camp.self().facts.coins = 5;
  camp.ends(3, done);
  CHECK(camp.run() == "+3 3 -3(done)");
  CHECK(camp.self().facts.coins == 4);
  CHECK(camp.self().facts.wood == 1);
  CHECK(camp.self().last_exit<Routine>() == ExitReason::done);
}

TEST_CASE("with no plan the next option runs, and it tries again later") {
  Camp camp("chores");
  camp.self().facts.safe = false;
  CHECK(camp.run(2) == "+50 50 50");
  camp.self().facts.coins = 1;
  CHECK(camp.run() == "-50(preempted) +3 3");
}

TEST_CASE("a step that fails steps aside, so that another method gets its turn") {
  Camp camp("chores");
  camp.ai.set_config({.tick_seconds = 0.25F, .think_seconds = 0.25F});
  camp.self().facts.coins = 1;
  camp.ends(3, failed);
  CHECK(camp.run(3) == "+3 3 -3(failed) +1 1 1");
}

TEST_CASE("it does not plan again while nothing that it read has changed") {
  Camp camp("chores");
  camp.ends(1, done);
  camp.run();
  asked = 0;
  CHECK(camp.run(5) == "+4 4 4 4 4 4");
  const int on_entering = std::exchange(asked, 0);
  camp.run(50);
  CHECK(asked == 0);
  CHECK(on_entering <= 2);
  camp.self().facts.wet = true;
  camp.run();
  CHECK(asked != 0);
}

TEST_CASE("a task that recurses for ever is stopped by the budget, and named") {
  Camp camp("spiral");
  CHECK(camp.explain() == has("passed  go: the budget ran out (ponder)"));
  CHECK(camp.run() == "50");
}

TEST_CASE("what follows `later` is planned only on getting there") {
  Camp camp("scout");
  CHECK(camp.run() == "+1 1");
  camp.self().facts.has_axe = true;
  camp.ends(1, done);
  CHECK(camp.run(2) == "1 -1(done) +2 2");
}

TEST_CASE("a better method that the plan's own steps open does not replace it") {
  Camp camp("borrow");
  for (const unsigned leaf : {1U, 2U, 3U}) camp.ends(leaf, done);
  camp.run();
  camp.self().facts.coins = 1;
  CHECK(camp.explain() == has("passed  own: the plan's own steps opened it"));
  CHECK(camp.run() == "+3 3 -3(done)");
  CHECK(!camp.self().facts.has_axe);
}

TEST_CASE("an interrupted plan that is the creature's own choice resumes if its author said so") {
  for (const bool resumes : {false, true}) {
    Camp camp(resumes ? "job" : "chores");
    camp.ends(1, done);
    camp.run(2);
    camp.game.flags[7] = true;
    CHECK(camp.run() == "-4(preempted) +99 99");
    camp.game.flags[7] = false;
    CHECK(camp.run() == (resumes ? "-99(preempted) +4 4" : "-99(preempted) +1 1 -1(done)"));
  }
}

TEST_CASE("a plan can be a leaf of a tree") {
  Camp camp("day");
  for (const unsigned leaf : {10U, 1U, 4U}) camp.ends(leaf, done);
  CHECK(camp.run() == "+10 10 -10(done) +1 1 -1(done)");
  CHECK(camp.run() == "+4 4 -4(done) +11 11");
}

TEST_CASE("explain says why each better method was passed over") {
  CHECK(Camp("chores").explain() == has("passed  chop: its condition is false\n"
                                        "  passed  buy: its condition is false\n"
                                        "  path    chores > gather > walk > Step\n"));
  CHECK(Camp("camp").explain() == has("passed  swim: a step's condition is false (light)\n"));
}

TEST_CASE("graphviz draws a domain") {
  const std::string graph = graphviz(Worker{});
  CHECK(graph == has("n0m0 [label=\"chop\", shape=ellipse];\n  n0t0 -> n0m0 [style=dashed];"));
  CHECK(graph == has("n0m0 -> n0t2 [label=\"2\"];"));
  CHECK(graph == has("[label=\"2, later\"];"));
}

}  // namespace planner_test
}  // namespace
