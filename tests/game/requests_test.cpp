// Actions ask the engine for things, and wait for its answer.
#include "game/arena.hpp"

namespace {
namespace requests_test {

using namespace arena;

TEST_CASE_FIXTURE(Arena, "Ask waits as long as the engine takes, and ends as it answers") {
  Soldier& soldier = add();
  soldier.always(Ask{Clip{7}});
  CHECK(run(20) == "0 clip 7");
  CHECK(ai.answer(soldier.id(), game.tickets[0], Reply::done));
  CHECK(!ai.answer(soldier.id(), game.tickets[0], Reply::refused));
  CHECK(run() == "");
  CHECK(soldier.last_exit<Ask<Clip>>() == ExitReason::done);
}

TEST_CASE_FIXTURE(Arena,
                  "a request that the engine refuses at once fails, and the option steps aside") {
  Soldier& soldier = add();
  soldier.choose = [](auto& choice) {
    choice.attempt(Ask{Clip{7}}, {.retry_seconds = 5}) || choice.attempt(Wait{});
  };
  game.on_request = [&](EntityId id, RequestId ticket) {
    CHECK(ai.answer(id, ticket, Reply::refused));
  };
  CHECK(run(4) == "0 clip 7");
  CHECK(soldier.last_exit<Ask<Clip>>() == ExitReason::failed);
  CHECK(soldier.running<Wait>());
}

TEST_CASE_FIXTURE(Arena, "an answer wakes a creature that thinks slowly") {
  ai.set_config({.tick_seconds = 1, .think_seconds = 1000});
  Soldier& soldier = add();
  soldier.always(Ask{Clip{}});
  run(3);
  ai.answer(soldier.id(), game.tickets[0], Reply::done);
  run();
  CHECK(soldier.last_exit<Ask<Clip>>() == ExitReason::done);
}

TEST_CASE_FIXTURE(
    Arena, "an answer that comes after the action was pre-empted and chosen again is dropped") {
  Soldier& soldier = add();
  soldier.always(Ask{Clip{1}});
  run();
  soldier.always(Wait{});
  CHECK(run() == "0 abandoned 0");
  soldier.always(Ask{Clip{2}});
  CHECK(run() == "0 clip 2");
  CHECK(!ai.answer(soldier.id(), game.tickets[0], Reply::done));
  run(3);
  CHECK(soldier.running<Ask<Clip>>());
}

TEST_CASE_FIXTURE(Arena,
                  "however an action ends, the engine hears once of each request that it left") {
  Soldier& soldier = add();
  bool asked = false;
  soldier.always(doing([&](Context& self) {
    if (std::exchange(asked, true)) return;
    for (int i = 0; i < 3; ++i) self.request(Clip{i});
  }));
  run();
  ai.answer(soldier.id(), game.tickets[1], Reply::done);
  SUBCASE("pre-empted") { soldier.always(Wait{}); }
  SUBCASE("despawned") { ai.despawn(game, soldier.id()); }
  SUBCASE("interrupted") { ai.interrupt(game, soldier.id(), 9); }
  SUBCASE("suspended") { ai.suspend(game, soldier.id()); }
  SUBCASE("dormant") { add_distant_player(); }
  CHECK(run(6) == "0 abandoned 0, 0 abandoned 2");
}

TEST_CASE_FIXTURE(Arena, "the old request is abandoned before the next is made") {
  Soldier& soldier = add();
  soldier.choose = [&](auto& choice) {
    const int clip = soldier.thinks;
    choice.attempt(Ask{Clip{clip}}, {.name = clip == 1 ? "walk" : "roar"});
  };
  CHECK(run(3) == "0 clip 1, 0 abandoned 0, 0 clip 2");
  CHECK(ai.answer(soldier.id(), game.tickets[1], Reply::done));
}

TEST_CASE_FIXTURE(Arena,
                  "a request that is made and left in one think reaches the engine as both") {
  add().always(Do{[](Context& self) {
    CHECK(self.reply(self.request(Clip{4})) == Reply::pending);
    return Status::done;
  }});
  CHECK(run() == "0 clip 4, 0 abandoned 0");
}

TEST_CASE_FIXTURE(Arena, "Ask gives up at its timeout, and can hold off all but an interrupt") {
  Soldier& soldier = add();
  soldier.always(Combo{Ask<Clip>{{1}, 4, true}, Wait{}});
  run();
  soldier.always(Wait{});
  CHECK(run(3) == "");
  CHECK(run() == "0 abandoned 0");
  CHECK(soldier.last_exit<Combo>() == ExitReason::failed);
}

TEST_CASE_FIXTURE(Arena, "a request that the engine does not list is misuse, and is refused") {
  add().always(
      doing([](Context& self) { CHECK(self.reply(self.request(Gossip{})) == Reply::refused); }));
  CHECK(test::misuse_of([&] { CHECK(run() == ""); }).find("the request Gossip") !=
        std::string::npos);
}

TEST_CASE_FIXTURE(Arena, "past sixteen pending requests, the next is refused and never sent") {
  int refused = 0;
  add().always(doing([&](Context& self) {
    for (int i = 0; i < 7; ++i) refused += int{self.reply(self.request(Clip{})) == Reply::refused};
  }));
  run(3);
  CHECK(game.tickets.size() == 16);
  CHECK(refused == 5);
}

TEST_CASE("a Solo makes requests, takes answers and abandons") {
  Game game;
  Solo<Soldier> solo(game, game.add({}));
  solo->always(Ask{Clip{1}});
  solo.think(game);
  CHECK(solo.answer(game.tickets[0], Reply::done));
  solo.think(game);
  CHECK(solo->last_exit<Ask<Clip>>() == ExitReason::done);
  solo.think(game);
  solo.interrupt(game);
  CHECK(game.intents == std::vector<std::string>{"0 clip 1", "0 clip 1", "0 abandoned 1"});
  CHECK(!solo.answer(game.tickets[1], Reply::done));
}

}  // namespace requests_test
}  // namespace
