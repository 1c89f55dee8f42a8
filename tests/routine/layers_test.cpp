// Several actions at once: who has which layer, and how all of them end.
#include <tuple>
#include <wits/actions/ask.hpp>
#include <wits/debug/watchdog.hpp>
#include <wits/save/save.hpp>
#include "routine/rig.hpp"

namespace {
namespace layers_test {

using namespace rig;
using enum Status;

constexpr EntityId cover(100), token(101);

template <bool OfArms>
struct Hold {
  static Status execute(Context& self) {
    self.claim(OfArms ? token : cover);
    self.aim({1, 1});
    return running;
  }
};
using Crouch = Hold<false>;
using Grip = Hold<true>;

struct Trooper
    : AIPlayer<Trooper, Keys<>, Layers<Layer<Step, Lunge, Crouch>, Layer<Wave, Lunge, Grip>>> {
  static constexpr Senses senses{};
  static constexpr float hysteresis_seconds = 0;
  Routine wanted;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (flag(0)(*this) && choice.attempt(lunge(10))) return;
    if (flag(1)(*this) && choice.attempt(step(11))) return;
    if (flag(2)(*this) && choice.attempt(wave(12))) return;
    if (flag(3)(*this) && choice.attempt(Crouch{})) return;
    if (flag(4)(*this) && choice.attempt(Grip{})) return;
    choice.otherwise(wanted);
  }

  static constexpr auto routines() {
    using namespace bt;
    return std::tuple{
        named("idle", condition("never", 0)), named("both", parallel(2, step(1), wave(2))),
        named("either", sequence(parallel(1, step(1), wave(2)), lunge(3))),
        named("main", alongside(wave(2), step(1))), named("legs", sequence(step(1), wave(2)))};
  }

  WITS_FIELDS(wanted)
};

using Field = Scene<Trooper>;

TEST_CASE("each layer makes its own choice, and only the first moves the body") {
  Field field("idle");
  field.game.flags[1] = field.game.flags[2] = true;
  CHECK(field.run(2) == "+11 11 +12 12 11 12");
  CHECK(field.game[field.body].move.destination.x == 11);
  CHECK(field.self().running<Step>());
  CHECK(field.self().running<Wave>());
  field.game.flags[2] = false;
  CHECK(field.run() == "11 -12(preempted)");
  CHECK(field.game[field.body].moving);
}

TEST_CASE("an action of two layers exits both of the others before it enters") {
  Field field("idle");
  field.game.flags[1] = field.game.flags[2] = true;
  field.run();
  field.game.flags[0] = true;
  CHECK(field.run(2) == "-11(preempted) -12(preempted) +10 10 10");
  field.game.flags[0] = false;
  CHECK(field.run() == "-10(preempted) +11 11 +12 12");
}

TEST_CASE("a layer that holds keeps off an action that needs it") {
  Field field("idle");
  field.game.flags[1] = field.game.flags[2] = true;
  field.game.cues[12].hold_seconds = 2;
  field.run();
  field.game.flags[0] = true;
  CHECK(field.run() == "11 12");
  CHECK(field.run() == "-11(preempted) -12(preempted) +10 10");
}

TEST_CASE("death, dormancy and an interrupt exit every layer, once each") {
  for (const bool in_tree : {false, true}) {
    for (const std::string_view reason : {"died", "dormant", "preempted"}) {
      Field field(in_tree ? "both" : "idle");
      field.game.flags[1] = field.game.flags[2] = !in_tree;
      field.run();
      if (reason == "died") field.game.remove(field.body);
      if (reason == "dormant") field.ai.suspend(field.game, field.body);
      if (reason == "preempted") field.ai.interrupt(field.game, field.body, 10);
      CHECK(field.run(3) ==
            fmt::format("-{1}({0}) -{2}({0})", reason, in_tree ? 1 : 11, in_tree ? 2 : 12));
    }
  }
}

TEST_CASE("each layer has its own claim, and only the second aims") {
  Field field("idle");
  field.game.flags[3] = true;
  field.run(2);
  CHECK(field.game.intents.empty());
  field.game.flags[4] = true;
  field.run(2);
  CHECK(field.game.intents.back() == "0 aim");
  CHECK(field.ai.holds_claim(field.body, cover));
  CHECK(field.ai.holds_claim(field.body, token));
  REQUIRE(load(save(field.ai), field.ai).error().message == "");
  field.game.flags[4] = false;
  field.run();
  CHECK(field.ai.holds_claim(field.body, cover));
  CHECK(!field.ai.holds_claim(field.body, token));
}

TEST_CASE("parallel branches that finish on different thinks are not run again") {
  Field field("both");
  CHECK(field.run() == "+1 1 +2 2");
  field.ends(1, done);
  CHECK(field.run(3) == "1 -1(done) 2 2 2");
  field.ends(2, done);
  CHECK(field.run() == "2 -2(done)");
  CHECK(field.self().last_exit<Routine>() == ExitReason::done);
}

TEST_CASE("when a parallel ends, its other branches exit at once") {
  Field either("either");
  either.run();
  either.ends(2, done);
  CHECK(either.run() == "1 2 -2(done) -1(preempted) +3 3");
  Field both("both");
  both.run();
  both.ends(1, failed);
  CHECK(both.run() == "1 -1(failed) -2(preempted)");
  CHECK(both.self().last_exit<Routine>() == ExitReason::failed);
}

TEST_CASE("a parallel that could not succeed starts nothing") {
  Field field("both");
  field.game.cues[2].ready = false;
  CHECK(field.run(2) == "");
}

TEST_CASE("a background branch runs again until the main one ends") {
  Field field("main");
  field.ends(1, done);
  CHECK(field.run(2) == "+2 2 +1 1 -1(done) 2 +1 1 -1(done)");
  field.ends(1, running);
  field.run();
  field.ends(2, done);
  CHECK(field.run() == "2 -2(done) -1(preempted)");
}

TEST_CASE("a layer that a tree leaves free makes its own choice, until the tree needs it") {
  Field field("legs");
  field.game.flags[2] = true;
  CHECK(field.run() == "+1 1 +12 12");
  field.ends(1, done);
  CHECK(field.run(2) == "1 -1(done) -12(preempted) +2 2 2");
}

TEST_CASE("an order leaves the other layers to choose") {
  Field field("idle");
  field.game.flags[1] = field.game.flags[2] = true;
  field.run();
  field.ai.order(field.body, {.action = step(5)});
  CHECK(field.run(2) == "-11(preempted) +5 5 12 5 12");
  field.ai.order(field.body, {.action = wave(6)});
  CHECK(field.run(2) == "-5(preempted) -12(preempted) +6 6 6");
}

TEST_CASE("explain shows every layer and every running path") {
  const std::string text = Field("both").explain();
  CHECK(text == has("runs Step since tick 0"));
  CHECK(text == has("path    both > Step\n  path    both > Wave\n"));
  CHECK(text == has("layer 2 Wave since tick 0\n"));
  Field field("idle");
  field.game.flags[1] = field.game.flags[2] = true;
  CHECK(field.explain() == has("won     Step (choice, priority 100)\n  won     Wave"));
}

TEST_CASE("the watchdog watches each layer by itself") {
  for (const bool flickers : {false, true}) {
    Field field("idle");
    field.ai.set_config({.tick_seconds = 0.1F, .think_seconds = 0.1F});
    field.game.flags = {false, false, true, true, true};
    Watchdog watchdog;
    for (int tick = 0; tick < 40; ++tick) {
      field.game.flags[2] = !flickers || tick % 2 == 0;
      field.ai.tick(field.game, watchdog);
    }
    REQUIRE(watchdog.count() == (flickers ? 1 : 0));
    if (flickers) CHECK(watchdog.findings()[0].fault == Fault::flicker);
  }
}

}  // namespace layers_test
}  // namespace
