// What each node of a behaviour tree does, as exact enters and exits.
#include <tuple>
#include <wits/actions/go_to.hpp>
#include <wits/actions/wait.hpp>
#include <wits/debug/routine_graph.hpp>
#include <wits/debug/watchdog.hpp>
#include <wits/save/save.hpp>
#include "routine/rig.hpp"
#include "support/misuse.hpp"

namespace {
namespace tree_test {

using namespace rig;
using enum Status;

struct Guard : AIPlayer<Guard, Keys<Target>, Actions<Routine, Step, Hunt, Wait, GoTo>> {
  static constexpr Senses senses{};
  static constexpr float hysteresis_seconds = 0;
  Routine wanted;
  unsigned count = 0;
  float zeal = 1;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (flag(7)(*this) && choice.attempt(step(99))) return;
    choice.otherwise(wanted);
  }

  static constexpr auto routines() {
    using namespace bt;
    const auto bump = [](Guard& guard) { ++guard.count; };
    return std::tuple{
        named("guarded", when("alert", flag(0), step(1))),
        named("nested",
              reactive_selector(when("alarm", flag(0), step(1)),
                                named("rounds", cleanup(step(8), cleanup(step(9), step(2)))))),
        named("lower", selector(when("a", flag(0), step(1), Aborts::lower),
                                when("b", flag(1), step(2)), step(3))),
        named("retries", retry(forever, step(1))),
        named("repeats", repeat(forever, step(1))),
        named("thrice", repeat(3, step(1))),
        named("restarts", sequence(step(1), step(2), step(3))),
        named("resumes", resuming_sequence(step(1), step(2), step(3))),
        named("checked", reactive_sequence(condition("fit", flag(0)), step(1), step(2))),
        named("waits", sequence(Wait{1}, Wait{1})),
        named("cools",
              reactive_selector(when("busy", flag(0), step(3)), cooldown(5, step(1)), step(2))),
        named("drive", sequence(step(1), cleanup(step(3), step(2)))),
        named("timed", selector(timeout(2, step(1)), delay(2, step(2)))),
        named("once", selector(limit(2, step(1)), step(2))),
        named("recast",
              sequence(invert(step(1)), succeed(step(2)), selector(fail(step(3)), step(4)))),
        named("served", reactive_selector(every(2, bump, when("on", flag(0), step(1))), step(2))),
        named("counts",
              sequence(effect(bump), [](const Guard& guard) { return step(guard.count); })),
        named("dice", random_selector(scored(3, step(1)), step(2), scored(0, step(3)))),
        named("best", best_of(0.5F, scored(&Guard::zeal, step(1)), scored(2, step(2)))),
        named("hunts", selector(Hunt{{1}}, step(2))),
        named("walks", sequence(GoTo({3, 0}, 1), GoTo({3, 0}, 1), step(1)))};
  }

  WITS_FIELDS(wanted, count, zeal)
};

using Post = Scene<Guard>;

TEST_CASE("a guard that turns false interrupts a move on that think") {
  Post post("guarded");
  CHECK(post.run() == "");
  post.game.flags[0] = true;
  CHECK(post.run(2) == "+1 1 1");
  CHECK(post.game[post.body].moving);
  post.game.flags[0] = false;
  CHECK(post.run() == "-1(preempted)");
  CHECK(!post.game[post.body].moving);
}

TEST_CASE("a later branch exits, deepest node first, before an earlier one enters") {
  Post post("nested");
  post.ends(8, done);
  CHECK(post.run() == "+2 2");
  post.game.flags[0] = true;
  CHECK(post.run() == "-2(preempted) +9 9 -9(preempted) +8 8 -8(done) +1 1");
}

TEST_CASE("a higher branch that fails its checks leaves the running one untouched") {
  Post post("nested");
  post.run();
  post.game.flags[0] = true;
  post.game.cues[1].ready = false;
  CHECK(post.run(2) == "2 2");
}

TEST_CASE("a higher branch that starts and fails steps aside for longer each time") {
  Post post("lower");
  post.run();
  post.game.flags[0] = true;
  post.ends(1, failed);
  std::string tries;
  for (int tick = 0; tick < 9; ++tick)
    tries += post.run().find("+1") != std::string::npos ? 'x' : '.';
  CHECK(tries == "xx.x...x.");
}

TEST_CASE("only a guard that asks to aborts a lower branch, or its own") {
  Post post("lower");
  CHECK(post.run() == "+3 3");
  post.game.flags[1] = true;
  CHECK(post.run() == "3");
  post.game.flags[0] = true;
  CHECK(post.run() == "-3(preempted) +1 1");
  post.game.flags[0] = false;
  CHECK(post.run() == "1");
}

TEST_CASE("a leaf that holds is not aborted until its hold is over") {
  Post post("nested");
  post.game.cues[2].hold_seconds = 3;
  post.run();
  post.game.flags[0] = true;
  CHECK(post.run() == "2");
  post.game.flags[7] = true;
  CHECK(post.run() == "2");
  CHECK(post.run().starts_with("-2(preempted)"));
}

TEST_CASE("an unlimited retry or repeat of what ends at once tries once a think") {
  Post retries("retries");
  retries.ends(1, failed);
  CHECK(retries.run(2) == "+1 1 -1(failed) +1 1 -1(failed)");
  Post repeats("repeats");
  repeats.ends(1, done);
  CHECK(repeats.run(2) == "+1 1 -1(done) +1 1 -1(done)");
  CHECK(repeats.self().running<Routine>());
}

TEST_CASE("a repeat that is aborted counts afresh") {
  Post post("thrice");
  post.ends(1, done);
  post.run(2);
  post.ai.interrupt(post.game, post.body);
  post.run(2);
  CHECK(post.self().running<Routine>());
  post.run();
  CHECK(!post.self().running<Routine>());
  CHECK(post.self().last_exit<Routine>() == ExitReason::done);
}

TEST_CASE("an interrupted sequence restarts or resumes, as its author said") {
  for (const bool resumes : {false, true}) {
    Post post(resumes ? "resumes" : "restarts");
    post.ends(1, done);
    CHECK(post.run() == "+1 1 -1(done) +2 2");
    post.game.flags[7] = true;
    CHECK(post.run() == "-2(preempted) +99 99");
    post.game.flags[7] = false;
    CHECK(post.run() == (resumes ? "-99(preempted) +2 2" : "-99(preempted) +1 1 -1(done) +2 2"));
    post.ends(2, done);
    post.ends(3, done);
    CHECK(post.run() == "2 -2(done) +3 3 -3(done)");
    CHECK(post.run().starts_with("+1"));
  }
}

TEST_CASE("a reactive sequence asks its conditions again, and does not repeat its actions") {
  Post post("checked");
  post.game.flags[0] = true;
  post.ends(1, done);
  CHECK(post.run(2) == "+1 1 -1(done) +2 2 2");
  post.game.flags[0] = false;
  CHECK(post.run() == "-2(preempted)");
}

TEST_CASE("two Wait leaves in a row are each entered and exited") {
  struct Diary : Observer {
    std::string text;
    void entered(const Context& self, std::string_view action) {
      text += fmt::format("{}+{} ", self.clock().now, action);
    }
    void exited(const Context& self, std::string_view action, ExitReason /*reason*/) {
      text += fmt::format("{}-{} ", self.clock().now, action);
    }
  } diary;
  Post post("waits");
  for (int tick = 0; tick < 3; ++tick) post.ai.tick(post.game, diary);
  CHECK(diary.text == "0+Wait 1-Wait 1+Wait 2-Wait ");
}

TEST_CASE("a cooldown ends on time though it is not visited, and the game is paused and loaded") {
  Post post("cools");
  post.ends(1, done);
  CHECK(post.run() == "+1 1 -1(done)");
  post.game.flags[0] = true;
  post.run(2);
  post.ai.set_paused(true);
  post.run(10);
  Post loaded("guarded");
  REQUIRE(load(save(post.ai), loaded.ai).error().message == "");
  loaded.ai.set_paused(false);
  CHECK(loaded.run(2) == "-3(preempted) +2 2 2");
  CHECK(loaded.run() == "-2(preempted) +1 1");
}

TEST_CASE("a cleanup runs once, however its branch ends") {
  Post post("drive");
  post.ends(1, done);
  post.ends(3, done);
  CHECK(post.run() == "+1 1 -1(done) +2 2");
  SUBCASE("done") {
    post.ends(2, done);
    CHECK(post.run() == "2 -2(done) +3 3 -3(done)");
  }
  SUBCASE("aborted") {
    post.game.flags[7] = true;
    CHECK(post.run(2) == "-2(preempted) +3 3 -3(done) +99 99 99");
  }
  SUBCASE("dead") {
    post.game.remove(post.body);
    CHECK(post.run(3) == "-2(died) +3 3 -3(done)");
  }
  SUBCASE("removed") {
    post.ai.despawn(post.game, post.body);
    CHECK(post.run() == "-2(removed) +3 3 -3(done)");
  }
}

TEST_CASE("a timeout aborts its branch, and a delay stands first") {
  Post post("timed");
  CHECK(post.run(2) == "+1 1 1");
  CHECK(post.run(2) == "-1(preempted)");
  CHECK(post.run() == "+2 2");
}

TEST_CASE("a limit counts starts over the creature's life") {
  Post post("once");
  post.game.cues[1].ready = false;
  post.ends(1, done);
  post.ends(2, done);
  post.run(3);
  post.game.cues[1].ready = true;
  CHECK(post.run(3) == "+1 1 -1(done) +1 1 -1(done) +2 2 -2(done)");
}

TEST_CASE("invert, succeed and fail change how a branch ends") {
  Post post("recast");
  post.ends(1, failed);
  post.ends(2, failed);
  post.ends(3, done);
  CHECK(post.run() == "+1 1 -1(failed) +2 2 -2(failed) +3 3 -3(done) +4 4");
}

TEST_CASE("a service runs at its interval, and only while its branch does") {
  Post post("served");
  post.run(3);
  CHECK(post.self().count == 0);
  post.game.flags[0] = true;
  post.run(5);
  CHECK(post.self().count == 3);
}

TEST_CASE("an effect changes the creature once, and a leaf can be tuned from it") {
  Post post("counts");
  CHECK(post.run(2) == "+1 1 1");
  post.self().count = 5;
  CHECK(post.run() == "5");
}

TEST_CASE("a random selector follows its weights, and tries the rest if one fails") {
  Post post("dice");
  post.ends(1, done);
  post.ends(2, done);
  int firsts = 0;
  for (int tick = 0; tick < 400; ++tick) firsts += int{post.run().starts_with("+1")};
  CHECK(firsts > 270);
  CHECK(firsts < 330);
  post.ends(1, failed);
  post.ends(2, failed);
  const std::string both = post.run();
  CHECK((both == "+1 1 -1(failed) +2 2 -2(failed)" || both == "+2 2 -2(failed) +1 1 -1(failed)"));
}

TEST_CASE("a scored branch must beat the running one by its commitment") {
  Post post("best");
  CHECK(post.run() == "+2 2");
  post.self().zeal = 2.9F;
  CHECK(post.run() == "2");
  post.self().zeal = 3.1F;
  CHECK(post.run() == "-2(preempted) +1 1");
}

TEST_CASE("a leaf runs only while it has its keys") {
  Post post("hunts");
  post.self().remember<Target>(Sighting{.position = {5, 0}});
  CHECK(post.run() == "+1 1");
  post.self().forget<Target>();
  CHECK(post.run() == "-1(failed) +2 2");
}

TEST_CASE("a walk to where it already stands is done, and does not fail the sequence") {
  Post post("walks");
  for (int tick = 0; tick < 5; ++tick) {
    post.ai.tick(post.game);
    post.game.step(post.ai);
  }
  CHECK(post.take().starts_with("+1 1"));
}

TEST_CASE("a routine can be ordered by name, and an instinct or a choice outranks it") {
  Post post("waits");
  post.ends(1, done);
  const OrderId order = post.ai.order(post.body, {.action = Routine{"resumes"}});
  CHECK(post.run() == "+1 1 -1(done) +2 2");
  SUBCASE("it resumes after a higher order") {
    post.ai.order(post.body,
                  {.action = step(5), .priority = Priority::forced, .queueing = Queueing::append});
    post.ends(5, done);
    CHECK(post.run(2) == "-2(preempted) +5 5 -5(done) +2 2");
    post.ends(2, done);
    post.ends(3, done);
    post.run();
    bool reported = false;
    for (int tick = 0; tick < 2; ++tick, post.run()) {
      for (const Report& report : post.ai.reports())
        reported = reported || (report.order == order && report.outcome == Outcome::done);
    }
    CHECK(reported);
  }
  SUBCASE("a new order starts from the top") {
    post.ai.order(post.body, {.action = Routine{"resumes"}});
    CHECK(post.run() == "-2(preempted) +1 1 -1(done) +2 2");
  }
  SUBCASE("its target stands in for a leaf's first need") {
    post.ai.order(post.body, {.action = Routine{"hunts"}, .target = Sighting{.position = {5, 0}}});
    post.ends(1, running);
    CHECK(post.run(2) == "-2(preempted) +1 1 1");
  }
}

TEST_CASE("choosing a routine that the creature lacks is misuse, which lists those that it has") {
  Post post("gaurded");
  CHECK(test::misuse_of([&] { post.run(); }) == has("It has: guarded nested"));
}

TEST_CASE("explain gives the running path, and why each branch above it was passed over") {
  Post post("lower");
  post.run();
  post.game.flags[1] = true;
  const std::string text = post.explain();
  CHECK(text == has("runs Step since"));
  CHECK(text == has("won     Routine as lower (choice, priority 100)\n"
                    "  passed  a: its condition is false\n"
                    "  passed  b: it may not abort a lower branch\n"
                    "  path    lower > Step\n"));
  CHECK(Post("hunts").explain() == has("passed  Hunt: a key is unset (Target)\n  path"));
  CHECK(Post("guarded").explain() == has("passed  alert: its condition is false"));
}

TEST_CASE("the watchdog hears of a tree's leaves") {
  Post post("retries");
  post.ends(1, failed);
  Watchdog watchdog;
  for (int tick = 0; tick < 30; ++tick) post.ai.tick(post.game, watchdog);
  REQUIRE(watchdog.count() == 1);
  CHECK(watchdog.findings()[0].sentence == has("last in Step"));
}

TEST_CASE("graphviz draws each tree, and fills the running path") {
  Post post("timed");
  post.run();
  const std::string graph = graphviz(post.self());
  CHECK(graph == has(R"([label="timeout 2 s", style="rounded,filled")"));
  CHECK(graph == has(R"([label="delay 2 s", style="rounded",)"));
  CHECK(graph == has(R"([label="when (aborts lower)\na")"));
  CHECK(graph == has("n0 -> n1;\n"));
}

}  // namespace tree_test
}  // namespace
