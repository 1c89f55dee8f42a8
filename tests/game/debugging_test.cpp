// `explain`, traces, drawing and the watchdog show what passes between a game and its creatures.
#include <wits/debug/draw.hpp>
#include <wits/debug/tracer.hpp>
#include <wits/debug/watchdog.hpp>
#include "game/arena.hpp"

namespace {
namespace debugging_test {

using namespace arena;

struct Traced : Arena {
  Tracer tracer{{.kinds = {{blue, "blue"}, {red, "red"}}}};
  Soldier& soldier = add();

  void tick(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) ai.tick(game, tracer);
  }
  void shows(const std::string& key, const std::string& value) const {
    const std::string words = tracer.explain(soldier.id());
    CHECK_MESSAGE(words.find(key + ": " + value + '\n') != std::string::npos, words);
    CHECK(tracer.text().find('"' + key + '"') != std::string::npos);
  }
};

TEST_CASE_FIXTURE(Traced, "events are shown for the think that reads them, with those dropped") {
  ai.set_config({.tick_seconds = 1, .think_seconds = 1, .max_events = 1});
  for (int i = 0; i < 3; ++i) ai.tell(soldier.id(), Damage{EntityId(7), 30});
  tick();
  shows("Its events", "Damage{from=body 7, amount=30}; 2 Damage dropped");
  tick();
  shows("Its events", "unset");
}

TEST_CASE_FIXTURE(Traced, "a request is shown with its answer") {
  soldier.always(Ask{Clip{}});
  tick(2);
  shows("Its requests", "Clip pending");
  ai.answer(soldier.id(), game.tickets[0], Reply::refused);
  tick();
  shows("Its requests", "Clip refused");
}

TEST_CASE_FIXTURE(Traced, "what it holds and what it waits for are shown") {
  ai.seize(game.add({}), token);
  soldier.always(doing([](Context& self) {
    self.reserve(cover, {.role = "cover"});
    self.reserve(token, {.wait = true});
  }));
  tick(2);
  shows("Its claims", "holds body 1001 as cover; waits for body 1000");
}

TEST_CASE_FIXTURE(Traced, "its enemies are shown by name, and then the peace") {
  ai.set_hostile(red, blue | green);
  tick();
  shows("Its team", "red");
  shows("Its enemies", "blue; kind 6");
  ai.set_hostile(red, blue | green, false);
  tick();
  shows("Its enemies", "none");
}

TEST_CASE_FIXTURE(Traced, "each track is shown and drawn, and a sound is shown with its sort") {
  soldier.analyze = [&](const Percepts& seen) { track<Foes>(soldier, seen, blue); };
  game.add({blue, {-2, 0}});
  game.add({blue, {5, 0}});
  const EntityId gone = game.add({blue, {9, 0}});
  tick();
  game[gone].position = {90, 0};
  ai.make_noise({.position = {1, 0}, .loudness = 2.5F, .sort = "shot"});
  tick();
  shows("Foes",
        "heard blue 1 at 2.0 m; seen blue 2 at 5.0 m; remembered body 3 at 9.0 m, as of 1.0 s ago");
  shows("Its sounds", "shot of loudness 2.5");
  std::string lines;
  draw(ai, game, [&](Vec3 /*from*/, Vec3 to, Mark mark) {
    if (mark == Mark::target || mark == Mark::memory)
      lines += fmt::format("{} {};", mark == Mark::target ? "target" : "memory", to.x);
  });
  CHECK(lines == "target -2;target 5;memory 9;");
}

TEST_CASE_FIXTURE(Traced, "a stun, a suspension, a link and being kept awake are shown") {
  soldier.always(Wait{});
  ai.keep_awake(soldier.id());
  tick();
  shows("Kept awake", "true");
  ai.set_in_link(soldier.id(), true);
  tick();
  shows("In a link", "true");
  ai.interrupt(game, soldier.id(), 5, tracer);
  tick();
  CHECK(tracer.explain(soldier.id()).starts_with("Soldier 0 is stunned"));
  CHECK(tracer.explain(soldier.id()).find("Wait, preempted") != std::string::npos);
  ai.suspend(game, soldier.id(), tracer);
  tick();
  CHECK(tracer.explain(soldier.id()).starts_with("Soldier 0 is suspended"));
  for (const char* state : {"\"stunned\"", "\"suspended\""})
    CHECK(tracer.text().find(state) != std::string::npos);
}

struct Watched : Arena {
  Watchdog watchdog;
  Soldier& soldier = add();

  std::string findings_in(int seconds) {
    std::string all;
    for (int i = 0; i < seconds; ++i) {
      ai.tick(game, watchdog);
      for (const Finding& found : watchdog.latest()) all += found.sentence;
    }
    return all;
  }
};

TEST_CASE_FIXTURE(Watched, "the watchdog names, once, a request that the engine never answers") {
  soldier.always(Ask{Clip{}});
  CHECK(findings_in(29) == "");
  CHECK(findings_in(99) ==
        "Soldier 0 has had no answer to its request Clip in 30 s, and runs Ask<Clip>.");
  CHECK(watchdog.findings()[0].fault == Fault::long_request);
}

TEST_CASE_FIXTURE(Watched, "a request that is answered in time, or is allowed, is no fault") {
  bool answers = true;
  SUBCASE("answered, and the answer kept") {
    soldier.always(doing([](Context& self) {
      if (self.clock().now % 25 == 0) self.request(Clip{});
    }));
  }
  SUBCASE("within the timeout that it states") {
    soldier.always(Ask{Clip{}, 120.0F});
    answers = false;
  }
  SUBCASE("allowed") {
    soldier.always(Ask{Clip{}});
    watchdog.allow(Fault::long_request, "Ask<Clip>");
    answers = false;
  }
  for (int i = 0; i < 4; ++i) {
    CHECK(findings_in(25) == "");
    if (answers) CHECK(ai.answer(soldier.id(), game.tickets.back(), Reply::done));
  }
}

TEST_CASE_FIXTURE(Watched, "the watchdog names a reservation that has no end in sight") {
  Context::Reservation terms;
  std::string expected;
  SUBCASE("held") { expected = "Do"; }
  SUBCASE("kept for ever") {
    terms.keep_seconds = forever;
    expected = "Wait";
  }
  SUBCASE("kept for a set time") { terms.keep_seconds = 90; }
  soldier.always(doing([&](Context& self) { self.reserve(cover, terms); }));
  ai.reserve(soldier.id(), token);
  CHECK(findings_in(2) == "");
  if (terms.keep_seconds != 0) soldier.always(Wait{});
  if (!expected.empty())
    expected = "Soldier 0 has held its reservation of 1001 for 60 s, and runs " + expected + '.';
  CHECK(findings_in(99) == expected);
}

TEST_CASE_FIXTURE(Watched, "a creature that the game has stunned or suspended is not at fault") {
  ai.order(soldier.id(), {Ask{Clip{}}});
  CHECK(findings_in(3) == "");
  SUBCASE("stunned") { ai.interrupt(game, soldier.id(), 90, watchdog); }
  SUBCASE("suspended") { ai.suspend(game, soldier.id(), watchdog); }
  CHECK(findings_in(90) == "");
  ai.resume(game, soldier.id());
  CHECK(findings_in(9) == "");
  CHECK(soldier.running<Ask<Clip>>());
}

}  // namespace debugging_test
}  // namespace
