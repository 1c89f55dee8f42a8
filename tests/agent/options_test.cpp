// Options: two of one type, cooldowns, stepping aside, and how each last ended.
#include <wits/agent/solo.hpp>
#include "support/actor.hpp"

namespace {
namespace options_test {

using namespace actor;
using Ticks = std::vector<int>;

TEST_CASE_FIXTURE(Stage, "an option that cannot start does not pass for its running sibling") {
  bool knife_reaches = false;
  self.choose = [&](auto& choice) {
    choice.attempt(a(1, Status::running, knife_reaches)) || choice.attempt(a(2));
  };
  CHECK(run(3) == "+a2 a2 a2 a2");
  knife_reaches = true;
  CHECK(run() == "a1");
}

TEST_CASE_FIXTURE(Stage,
                  "an option that a condition lets in above does not pass for the running one") {
  bool has_knife = false;
  self.choose = [&](auto& choice) {
    if (has_knife && choice.attempt(a(1, Status::failed, false))) return;
    if (!choice.attempt(a(2))) choice.otherwise(b());
  };
  CHECK(run() == "+a2 a2");
  for (const bool has : {true, true, false, true, false}) {
    has_knife = has;
    CHECK(run() == "a2");
  }
}

TEST_CASE_FIXTURE(Stage, "new tuning that could not start still only retunes the running option") {
  int tuning = 1;
  self.choose = [&](auto& choice) {
    if (!choice.attempt(a(tuning, Status::running, tuning == 1))) choice.otherwise(b());
  };
  CHECK(run() == "+a1 a1");
  tuning = 2;
  CHECK(run(2) == "a2 a2");
}

TEST_CASE_FIXTURE(Stage, "a change of name exits the action and enters it again") {
  std::string weapon = "knife";
  self.choose = [&](auto& choice) {
    choice.attempt(a(weapon == "knife" ? 1 : 2), {.name = weapon});
  };
  CHECK(run(2) == "+a1 a1 a1");
  CHECK(self.running<A>("knife"));
  weapon = "rifle";
  CHECK(run() == "-a1(preempted) +a2 a2");
  CHECK(!self.running<A>("knife"));
  weapon = "knife";
  CHECK(run() == "a2");  // Hysteresis holds between options too,
  weapon = "axe";
  CHECK(run() == "-a2(preempted) +a2 a2");  // but not against a new one.
}

TEST_CASE_FIXTURE(Stage, "each option has its own cooldown, counted from its end") {
  self.choose = [&](auto& choice) {
    choice.attempt(a(1, Status::done), {.name = "frag", .cooldown_seconds = 5}) ||
        choice.attempt(a(2, Status::done), {.cooldown_seconds = 3}) || choice.attempt(b());
  };
  SUBCASE("named") { CHECK(ticks_with("+a1", 12) == Ticks{0, 5, 10}); }
  SUBCASE("unnamed") { CHECK(ticks_with("+a2", 9) == Ticks{1, 4, 7}); }
}

TEST_CASE_FIXTURE(Stage,
                  "a cooldown does not end the run that it follows, and follows a pre-emption") {
  bool alarm = false;
  self.choose = [&](auto& choice) {
    (alarm && choice.attempt(b())) || choice.attempt(a(1), {.cooldown_seconds = 4});
  };
  CHECK(run(3) == "+a1 a1 a1 a1");
  alarm = true;
  run();
  alarm = false;
  CHECK(ticks_with("+a1", 8) == Ticks{3});
}

TEST_CASE_FIXTURE(Stage,
                  "a failing option steps aside for ever longer, and those below get their turn") {
  self.choose = [&](auto& choice) { choice.attempt(a(1, Status::failed)) || choice.attempt(b()); };
  CHECK(ticks_with("+a1", 64) == Ticks{0, 1, 3, 7, 15, 31, 47, 63});
  CHECK(run(2) == "+b0 b0 b0");
}

TEST_CASE_FIXTURE(Stage, "any number of failing options of one type let the last resort run") {
  self.choose = [&](auto& choice) {
    for (int i = 0; i < 9; ++i) {
      if (choice.attempt(a(i, Status::failed), {.retry_seconds = 30})) return;
    }
    choice.otherwise(b());
  };
  CHECK(ticks_with("b0", 12) == Ticks{9, 10, 11});
}

TEST_CASE_FIXTURE(Stage, "a given retry is kept to, and the last resort never steps aside") {
  self.choose = [&](auto& choice) {
    if (!choice.attempt(a(1, Status::failed), {.retry_seconds = 3}))
      choice.otherwise(b(0, Status::failed));
  };
  SUBCASE("retry") { CHECK(ticks_with("+a1", 10) == Ticks{0, 3, 6, 9}); }
  SUBCASE("last resort") { CHECK(ticks_with("+b0", 6) == Ticks{1, 2, 4, 5}); }
}

TEST_CASE_FIXTURE(Stage, "an option that is away for a while comes back with a clean record") {
  bool wanted = true;
  self.choose = [&](auto& choice) { wanted&& choice.attempt(a(1, Status::failed)); };
  run(8);
  wanted = false;
  run(20);
  wanted = true;
  CHECK(ticks_with("+a1", 4) == Ticks{0, 1, 3});
}

TEST_CASE_FIXTURE(Stage, "an option that only lost its key may start again at once") {
  self.choose = [&](auto& choice) { choice.attempt(C{{&log}}, {.name = "c", .retry_seconds = 9}); };
  self.remember<Mood>(1);
  run();
  self.forget<Mood>();
  CHECK(run() == "-c0(failed)");
  self.remember<Mood>(1);
  CHECK(run() == "+c0 c0");
}

TEST_CASE_FIXTURE(Stage, "a failing instinct steps aside for orders, and goes on reporting") {
  self.choose = [](auto& /*choice*/) {};
  const NodeId node = *ai.add_node({}, body);
  ai.node(node)->instincts().set({.action = a(1, Status::failed), .reports = "enemy"});
  ai.order(node, {b()});
  CHECK(ticks_with("+a1", 15) == Ticks{0, 1, 3, 7});
  CHECK(self.running<B>());
  CHECK(ai.node(node)->state_manager().count("enemy") == 1);
}

TEST_CASE_FIXTURE(Stage, "a creature knows how and when each action and each named option ended") {
  CHECK(!self.last_exit<A>());
  self.choose = [&](auto& choice) {
    CHECK(self.seconds_since<A>() == forever);
    choice.attempt(a(1, Status::done), {.name = "roar"});
  };
  run();
  self.choose = [&](auto& choice) { choice.attempt(a(2, Status::failed), {.name = "leap"}); };
  run();
  CHECK(self.last_exit<A>() == ExitReason::failed);
  CHECK(!self.last_exit<B>());
  bool asked = false;
  self.choose = [&](auto& /*choice*/) {
    CHECK(self.last_exit<A>("roar") == ExitReason::done);
    CHECK(self.seconds_since<A>("roar") == 2);
    CHECK(self.seconds_since<A>() == 1);
    CHECK(!self.last_exit<A>("bite"));
    CHECK(!self.last_exit<B>("roar"));
    asked = true;
  };
  run();
  CHECK(asked);
}

TEST_CASE_FIXTURE(Stage, "a creature in a despawned one's place does not inherit its cooldowns") {
  const auto choose = [&](auto& choice) {
    choice.attempt(a(1, Status::done), {.cooldown_seconds = 99});
  };
  self.choose = choose;
  run(2);
  ai.despawn(world, body);
  ai.spawn(world, body, Actor{})->choose = choose;
  CHECK(ticks_with("+a1", 3) == Ticks{0});
}

TEST_CASE_FIXTURE(Stage, "commitment favours the running option, and not others of its type") {
  float first = 1;
  std::string_view names[2];
  SUBCASE("unnamed") {}
  SUBCASE("named") { names[0] = "knife", names[1] = "rifle"; }
  self.choose = [&](auto& choice) {
    attempt_best(choice, 0.5F, Option{a(1), first}.with({.name = names[0]}),
                 Option{a(2), 2.0F}.with({.name = names[1]}));
  };
  CHECK(run() == "+a2 a2");
  first = 2.9F;
  CHECK(run() == "a2");
  first = 3.1F;
  CHECK(run().ends_with("a1"));
  first = 1.4F;
  CHECK(run(2) == "a1 a1");
}

TEST_CASE_FIXTURE(Stage, "a scored option that is cooling down gives way to the next best") {
  self.choose = [&](auto& choice) {
    attempt_best(choice, 0, Option{b(), 1.0F},
                 Option{a(1, Status::done), 2.0F}.with({.cooldown_seconds = 4}));
  };
  CHECK(ticks_with("+a1", 9) == Ticks{0, 4, 8});
}

TEST_CASE_FIXTURE(Stage, "a Solo keeps cooldowns too, and a copy has its own") {
  Solo<Actor> solo(world, body, {}, {0, 1});
  solo->choose = [&](auto& choice) { choice.attempt(a(1, Status::done), {.cooldown_seconds = 2}); };
  solo.think(world);
  Solo<Actor> copy = solo;
  for (Solo<Actor>* one : {&solo, &copy}) {
    log.clear();
    one->decide(world);
    CHECK(log.empty());
    one->decide(world);
    CHECK(log == "+a1 a1 -a1(done)");
  }
}

TEST_CASE_FIXTURE(Stage, "an observer is told each option's name, and why it was passed over") {
  struct Verdicts : Observer {
    std::string all;
    void considered(const Context& /*self*/, const Candidate& one) {
      all += fmt::format("{}:{} ", one.option, one.verdict);
    }
  } verdicts;
  self.choose = [&](auto& choice) {
    choice.attempt(a(1, Status::done), {.name = "frag", .cooldown_seconds = 9}) ||
        choice.attempt(a(2, Status::failed), {.name = "leap", .retry_seconds = 9}) ||
        choice.attempt(b(), {.name = "rest"});
  };
  run(2);
  ai.tick(world, verdicts);
  CHECK(verdicts.all == "frag:cooling_down leap:stepped_aside rest:eligible ");
}

}  // namespace options_test
}  // namespace
