// The game and other creatures tell a creature things.
#include "game/arena.hpp"

namespace {
namespace events_test {

using namespace arena;

/// Writes down "amounts/dropped" for each think that has any.
void listen(Soldier& soldier, std::string& log) {
  soldier.analyze = [&log](const Percepts& seen) {
    const auto hits = seen.events<Damage>();
    for (const Damage& hit : hits) log += fmt::format("{} ", hit.amount);
    if (!hits.empty() || hits.dropped() != 0) log += fmt::format("/{};", hits.dropped());
  };
}

TEST_CASE_FIXTURE(Arena, "events are read once, in order, each as its own type") {
  Soldier& soldier = add();
  std::string log;
  listen(soldier, log);
  CHECK(ai.tell(soldier.id(), Damage{{}, 3}) == Delivery::queued);
  ai.tell(soldier.id(), Call{});
  ai.tell(soldier.id(), Damage{{}, 1});
  run(3);
  CHECK(log == "3 1 /0;");
}

TEST_CASE_FIXTURE(Arena, "a full inbox keeps the first, and tells both sides what it dropped") {
  ai.set_config({.tick_seconds = 1, .think_seconds = 1, .max_events = 2});
  Soldier& soldier = add();
  std::string log;
  listen(soldier, log);
  for (int i = 1; i <= 5; ++i)
    CHECK(ai.tell(soldier.id(), Damage{{}, i}) == (i <= 2 ? Delivery::queued : Delivery::dropped));
  ai.tell(soldier.id(), Call{});
  run(2);
  CHECK(log == "1 2 /3;");
  CHECK(ai.events_dropped() == 4);
}

TEST_CASE_FIXTURE(Arena, "an event that nobody listens for is unheard, and to read one is misuse") {
  Soldier& soldier = add();
  CHECK(ai.tell(soldier.id(), Gossip{}) == Delivery::unheard);
  CHECK(ai.tell(game.add({}), Damage{}) == Delivery::unheard);
  soldier.analyze = [](const Percepts& seen) { CHECK(seen.events<Gossip>().empty()); };
  CHECK(test::misuse_of([&] { run(); }).starts_with("this event is not one of the creature's"));
}

TEST_CASE_FIXTURE(Arena, "a sleeper that is hit by an unseen attacker wakes, and turns on it") {
  Soldier& soldier = add();
  const EntityId attacker = game.add({blue, {-8, 0}});
  add_distant_player();
  soldier.analyze = [&](const Percepts& seen) {
    soldier.remember<Target>(seen.nearest(blue));
    for (const Damage& hit : seen.events<Damage>())
      soldier.remember<Target>(soldier.context().locate(hit.from));
  };
  soldier.always(Attack{.aim_seconds = 0});
  REQUIRE(run(9) == "");
  REQUIRE(ai.dormant(soldier.id()));
  ai.tell(soldier.id(), Damage{attacker, 5});
  CHECK(run() == "0 aim, 0 fire");
}

TEST_CASE_FIXTURE(Arena, "creatures that tell each other on every tick lose nothing") {
  Soldier* const pair[] = {&add(), &add()};
  std::string logs[2];
  for (int i = 0; i < 2; ++i) {
    listen(*pair[i], logs[i]);
    pair[i]->always(doing([other = pair[1 - i]->id()](Context& self) {
      self.tell(other, Damage{self.id(), static_cast<int>(self.clock().now)});
    }));
  }
  run(4);
  for (const std::string& log : logs) CHECK(log == "0 /0;1 /0;2 /0;");
}

TEST_CASE_FIXTURE(Arena, "an event told from apply is read on the next tick") {
  Soldier& biter = add();
  Soldier& victim = add();
  std::string log;
  listen(victim, log);
  biter.always(doing([](Context& self) { self.send(Eat{}); }));
  int bites = 0;
  game.on_eat = [&](EntityId from) { ai.tell(victim.id(), Damage{from, ++bites}); };
  run(3);
  CHECK(log == "1 /0;2 /0;");
}

TEST_CASE("a Solo is told events, and shows those that it tells") {
  Game game;
  Solo<Soldier> solo(game, game.add({}));
  std::string log;
  listen(*solo, log);
  solo->always(doing([](Context& self) { self.tell(EntityId(7), Call{{1, 2}}); }));
  CHECK(solo.tell(Damage{{}, 4}) == Delivery::queued);
  CHECK(solo.tell(Gossip{}) == Delivery::unheard);
  solo.think(game);
  solo.think(game);
  solo.for_each_told<Call>(
      [&](EntityId to, const Call& call) { log += fmt::format("{} {}", to, call.at.y); });
  CHECK(log == "4 /0;7 2");
}

}  // namespace events_test
}  // namespace
