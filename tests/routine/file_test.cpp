// Trees and plans in creature files: the syntax, reloading, and what is refused.
#include <string>
#include <wits/debug/routine_graph.hpp>
#include <wits/save/save.hpp>
#include "routine/filed.hpp"

namespace {
namespace file_test {

using namespace rig;
using enum Status;

std::string with_tree(std::string_view fields) {
  return fmt::format(
      "[species.puppet]\nstats = {{ a = 1, b = 2 }}\nchoices = [{{ routine = \"main\" }}]\n"
      "[routines.main]\n{}\n",
      fields);
}
std::string refusal(std::string_view fields) { return Library().load(with_tree(fields)); }

std::string repeated(std::string_view piece, int times) {
  std::string all;
  while (times-- != 0) all += piece;
  return all;
}

TEST_CASE("species share a subtree, each with its own stats") {
  Show show(R"(
    [routines.round]
    sequence = [{ set.laps = "laps + pace" }, "Step"]
    [routines.day]
    repeat = "forever"
    routine = "round"
    [species.puppet]
    stats = { pace = 2, laps.update = "laps" }
    choices = [{ routine = "day" }]
    [species.runner]
    stats = { laps.update = "laps", age = 1, pace = 5 }
    choices = [{ routine = "round" }])");
  const EntityId runner = show.game.add({});
  show.ai.spawn(show.game, runner, *show.bestiary.create("runner"));
  show.ends(0, done);
  show.run(3);
  CHECK(show.self().stat("laps") == 6);
  CHECK(show.ai.get<Puppet>(runner)->stat("laps") == 15);
}

TEST_CASE("the formulas of one `set` all see the stats as they were") {
  Show show(with_tree(R"(sequence = [{ set = { a = "b", b = "a" } }, "Step"])"));
  show.run(2);
  CHECK(show.self().stat("a") == 2);
  CHECK(show.self().stat("b") == 1);
}

TEST_CASE("decorators nest in one order, however they are written") {
  Show first(with_tree("retry = 9\ntimeout_seconds = 2\naction = \"Step\""));
  Show second(with_tree("action = \"Step\"\ntimeout_seconds = 2\nretry = 9"));
  CHECK(graphviz(first.self()) == graphviz(second.self()));
  CHECK(first.run(3) == "+0 0 0 -0(preempted)");
}

TEST_CASE("a file has services, scores and weights, and formulas know how a routine ended") {
  Show show(R"(
    [species.puppet]
    stats.ticks.update = "ticks"
    choices = [
      { when = "main.done", action = "Step", tuning.number = 9 },
      { best_of = [{ score = 1, routine = "main" }, { score = 0.5, action = "Lunge" }] },
    ]
    [routines.main]
    every = { seconds = 1, set.ticks = "ticks + 1" }
    best_of = [
      { score = "ticks", action = "Step", tuning.number = 1 },
      { score = 2.5, random_selector = [{ score = 0, action = "Lunge" }, "Step"] },
    ])");
  CHECK(show.run(3) == "+0 0 0 -0(preempted) +1 1");
  show.ends(1, done);
  CHECK(show.run(2) == "1 -1(done) +9 9");
}

TEST_CASE("a guard that draws random numbers does the same whether or not it is traced") {
  const std::string file = with_tree(R"(reactive_selector = [
    { when = "random < 0.1", action = "Lunge" }, { when = "random < 0.2", action = "Wave" }, "Step"])");
  Show plain(file);
  Show traced(file);
  Tracer tracer;
  for (int tick = 0; tick < 100; ++tick) traced.ai.tick(traced.game, tracer);
  CHECK(traced.game.log == has("preempted"));
  CHECK(plain.run(100) == traced.game.log);
}

TEST_CASE("a reload that lowers a count lets the running round end") {
  Show show(with_tree("repeat = 5\naction = \"Step\""));
  show.ends(0, done);
  show.run(3);
  show.ends(0, running);
  show.run();
  REQUIRE(show.load(with_tree("repeat = 2\naction = \"Step\"")) == "");
  CHECK(show.explain() == has("path    main > Step"));
  show.ends(0, done);
  CHECK(show.run() == "0 -0(done)");
}

constexpr std::string_view commanded = R"(
    [species.puppet]
    routines = ["drill"]
    [routines.drill]
    alongside = ["Wave", { action = "Step", tuning.number = 1 }]
    [commanders.sergeant]
    states = [{ name = "parade", orders = [{ routine = "drill" }] }])";

TEST_CASE("a commander orders a tree by name") {
  Library library;
  Game game;
  AISystem<Game, Puppet, BehaviorStateMachine> ai({.tick_seconds = 1});
  const EntityId body = game.add({});
  ai.spawn(game, body, library.puppet(commanded));
  const NodeId sergeant = *ai.add_node({});
  REQUIRE(ai.add_node({.parent = sergeant}, body));
  REQUIRE(ai.set_commander(sergeant, *library.bestiary.commander("sergeant")));
  Tracer tracer;
  for (int tick = 0; tick < 3; ++tick) ai.tick(game, tracer);
  CHECK(game.log.starts_with("+0 0 +1 1 0 1"));
  CHECK(tracer.explain(body) == has("won     Routine as drill (order"));
}

TEST_CASE("a reload that only retunes goes on, and one that changes the tree exits its leaf once") {
  const auto tree = [](int second, std::string_view more = "") {
    return with_tree(fmt::format(
        R"(sequence = ["Step", {{ action = "Step", tuning.number = {} }}{}])", second, more));
  };
  Show show(tree(1));
  show.ends(0, done);
  show.run();
  const std::string saved = save(show.ai);
  REQUIRE(show.load(tree(2)) == "");
  CHECK(show.run() == "2");
  REQUIRE(show.load(tree(3, R"(, "Wave")")) == "");
  CHECK(show.run(2) == "-2(preempted) +0 0 -0(done) +3 3 3");

  SUBCASE("so does an older save") {
    REQUIRE(load(saved, show.ai));
    REQUIRE(show.bestiary.adopt(show.ai));
    CHECK(show.run(2) == "-1(preempted) +0 0 -0(done) +3 3 3");
  }
  SUBCASE("so does one that removes the routine") {
    REQUIRE(show.load("[species.puppet]") == "");
    CHECK(show.run(2) == "-3(preempted)");
  }
  SUBCASE("one that is refused changes nothing") {
    REQUIRE(show.load(with_tree("sequence = []")) != "");
    CHECK(show.run() == "3");
  }
}

TEST_CASE("a file's plan looks ahead on its stats, and changes them as its steps are done") {
  Show show(R"(
    [species.puppet]
    stats = { rested.update = "rested", light.update = "not f0", age.update = "age + 1" }
    choices = [{ routine = "live" }]
    [routines.live]
    plan = "day"
    tasks.rest = [{ when = "rested", subtasks = [] }, { name = "nap", subtasks = "sleep" }]
    tasks.day = [{ name = "work", subtasks = ["rest", "dig"] }, { subtasks = "idle" }]
    steps.sleep = { action = "Step", tuning.number = 1, set.rested = true }
    steps.dig = { action = "Step", tuning.number = 2, when = "rested", during = "light" }
    steps.idle = "Wave")");
  show.ends(1, done);
  CHECK(show.run(2) == "+1 1 -1(done) +2 2");
  CHECK(show.self().stat("rested") == 1);
  show.game.flags[0] = true;
  CHECK(show.explain() == has("passed  work: a step's condition is false (dig)\n  path    live > "
                              "day > day 2 > idle > Wave"));
}

TEST_CASE("a fault in a tree is refused with its line, and a suggestion") {
  CHECK(refusal(R"(sequnce = ["Step"])") ==
        "troupe.toml:5: unknown field 'sequnce'; did you mean 'sequence'?");
  CHECK(refusal("selector = [\n\"Step\",\n\"Wav\"]") ==
        "troupe.toml:7: unknown action or routine 'Wav'; did you mean 'Wave'?");
  CHECK(refusal(R"(routine = "mian")") == has(":5: unknown routine 'mian'; did you mean 'main'?"));
  CHECK(refusal("sequence = [\n\"Hunt\"]") ==
        has(":6: Hunt needs the key 'Target', which the species 'puppet' never fills"));
  CHECK(refusal("sequence = [\n{ selector = [] }]") == has(":6: a composite needs a branch"));
  CHECK(refusal("parallel = [\"Step\",\n\"Lunge\"]") == has(":6: each branch of a parallel needs"));
  CHECK(refusal("action = \"Step\"\nsequence = [\"Step\"]") ==
        has(":6: a branch has 'action' or 'sequence', not both"));
  CHECK(refusal("when = \"a\"") ==
        has(":4: this branch does nothing; choose from action, routine"));
  CHECK(refusal("action = \"Step\"\naborts = \"both\"") == has(":6: 'aborts' goes with 'when'"));
  CHECK(refusal("action = \"Step\"\nwhen = \"a\"\naborts = \"lower\"") ==
        has(":6: a guard can abort lower branches only"));
  CHECK(refusal("action = \"Step\"\nrepeat = 1.5") == has(":6: 'repeat' takes a whole number"));
  CHECK(refusal("action = \"Step\"\ndelay_seconds = -1") ==
        has(":6: 'delay_seconds' must be 0 or more"));
  CHECK(refusal("best_of = [\"Step\"]") == has(":5: each branch of a best_of needs a score"));
  CHECK(refusal("set.c = 1") == has(":5: unknown stat 'c'"));
  CHECK(refusal("sequence = [3]") == has(":5: 'sequence' takes a table, not a number"));
  CHECK(refusal("action = \"Routine\"") == has(":5: name a routine as routine = \"NAME\""));
  CHECK(refusal("routine = \"other\"\n[routines.other]\nsequence = [\"main\"]") ==
        has(":7: the routines contain each other in a cycle: main has other has main"));
  CHECK(refusal("action = \"Step\"\n[routines.Wave]") ==
        has(":6: a routine cannot be called 'Wave'"));
  CHECK(Library().load(std::string(commanded).replace(commanded.find("routines = "), 1, "#")) ==
        has(":7: no species has the routine 'drill'"));
}

TEST_CASE("a fault in a plan is refused with its line, and a suggestion") {
  const std::string head = "plan = \"day\"\nsteps.dig = \"Step\"\n";
  CHECK(refusal(head + "tasks.day.subtasks = [\"digg\"]") ==
        has(":7: unknown task or step 'digg'; did you mean 'dig'?"));
  CHECK(refusal(head + "tasks.days.subtasks = []") ==
        has(":5: unknown task 'day'; did you mean 'days'?"));
  CHECK(refusal(head + "tasks.day = []") == has(":7: give the task 'day' from 1 to 16 methods"));
  CHECK(refusal(head + "tasks.day = { when = \"f0\", subtasks = [] }") ==
        has(":7: a plan looks ahead, so its formulas can read only stats"));
  CHECK(refusal(head + "tasks = { day.subtasks = [], dig.subtasks = [] }") ==
        has("cannot be called 'dig'"));
  CHECK(refusal(head + "tasks.day.subtasks = []\nbudget = 0") ==
        has(":8: 'budget' must be from 1 to 100000"));
  CHECK(refusal(head) == has("'tasks' is missing"));
}

TEST_CASE("a creature that does not list Routine is told so") {
  struct Plain : FileCreature<Plain, Keys<>, Actions<Step>> {};
  Bestiary<Plain> bestiary({});
  CHECK(
      load_creature_file(bestiary, with_tree("action = \"Step\""), "plain.toml").error().message ==
      has("plain.toml:3: to run a routine, the game's creature must list Routine"));
}

TEST_CASE("a tree is held to its depth and size, however its subtrees multiply") {
  const auto chain = [](int links, std::string_view body) {
    std::string text = "routine = \"r0\"\n";
    for (int i = 0; i < links; ++i)
      text += fmt::format("[routines.r{}]\n", i) + fmt::format(fmt::runtime(body), i + 1) + "\n";
    return refusal(text + fmt::format("[routines.r{}]\naction = \"Step\"", links));
  };
  CHECK(chain(30, "routine = \"r{}\"") == "");
  CHECK(chain(31, "routine = \"r{}\"") == has("at most 32 nodes deep"));
  CHECK(chain(14, R"(sequence = ["r{0}", "r{0}", "r{0}", "r{0}", "r{0}", "r{0}"])") ==
        has("more than 1024 nodes"));
  CHECK(refusal("sequence = [" + repeated("\"Step\",", 63) + "]") == "");
  CHECK(refusal("sequence = [" + repeated("\"Step\",", 64) + "]") == has("at most 63 branches"));
}

}  // namespace file_test
}  // namespace
