// The game interrupts, suspends and orders creatures, and runs them at any frame rate.
#include <limits>
#include "game/arena.hpp"

namespace {
namespace control_test {

using namespace arena;

Do swing() {
  return doing([](Context& self) {
    self.hold(60);
    self.move_to({9, 9});
  });
}

TEST_CASE_FIXTURE(Arena, "an interrupt breaks a hold at once, and nothing cuts its stun short") {
  Soldier& soldier = add();
  soldier.always(swing());
  run();
  ai.interrupt(game, soldier.id(), 3);
  CHECK(soldier.last_exit<Do>() == ExitReason::preempted);
  CHECK(run(0) == "0 stop");
  ai.wake(soldier.id());
  ai.tell(soldier.id(), Damage{});
  ai.make_noise({});
  ai.set_config({.tick_seconds = 1, .think_seconds = 2});
  CHECK(run(3) == "");
  CHECK(run() == "0 move");
}

TEST_CASE_FIXTURE(Arena,
                  "two who strike each other on one tick both land, and are both staggered") {
  Soldier* const pair[] = {&add(), &add()};
  int hits = 0;
  for (Soldier* one : pair) one->always(doing([](Context& self) { self.send(Eat{}); }));
  game.on_eat = [&](EntityId from) {
    ++hits;
    ai.interrupt(game, EntityId(1 - from.value()), 2);
  };
  run(3);
  CHECK(hits == 2);
  CHECK(pair[0]->running_name().empty());
  run();
  CHECK(hits == 4);
}

TEST_CASE_FIXTURE(Arena, "an interrupted order resumes where it was") {
  Soldier& soldier = add();
  const OrderId order = ai.order(soldier.id(), {Wait{6}});
  run(4);
  ai.interrupt(game, soldier.id());
  run(3);
  CHECK(soldier.running<Wait>());
  run(2);
  REQUIRE(ai.reports().size() == 1);
  CHECK(ai.reports()[0].order == order);
  CHECK(ai.reports()[0].outcome == Outcome::done);
}

TEST_CASE_FIXTURE(Arena,
                  "nothing but resume makes a suspended creature think, and its events wait") {
  Soldier& soldier = add();
  const EntityId player = game.add({test::player});
  soldier.always(swing());
  run();
  ai.suspend(game, soldier.id());
  CHECK(run(0) == "0 stop");
  CHECK(ai.suspended(soldier.id()));
  CHECK(!ai.dormant(soldier.id()));
  ai.tell(soldier.id(), Damage{});
  ai.order(soldier.id(), {Wait{}});
  ai.interrupt(game, soldier.id());
  ai.keep_awake(soldier.id());
  ai.make_noise({});
  ai.add_player(player);
  run(5);
  ai.remove_player(player);
  CHECK(run(50) == "");
  CHECK(soldier.thinks == 1);

  soldier.analyze = [&](const Percepts& seen) {
    CHECK(seen.events<Damage>().size() == 1);
    CHECK(seen.noises().empty());
    CHECK(soldier.context().elapsed_seconds() == 0);
  };
  ai.resume(game, soldier.id());
  run();
  CHECK(soldier.running<Wait>());
  CHECK(!ai.suspended(soldier.id()));
}

TEST_CASE_FIXTURE(Arena, "suspending and despawning sleepers leaves the others able to wake") {
  Soldier* const all[] = {&add(), &add(), &add()};
  add_distant_player();
  run(2);
  ai.suspend(game, all[0]->id());
  ai.suspend(game, all[1]->id());
  ai.despawn(game, all[0]->id());
  ai.resume(game, all[1]->id());
  run(9);
  game[EntityId(3)].position = {};
  run(2);
  CHECK(!ai.dormant(all[1]->id()));
  CHECK(!ai.dormant(all[2]->id()));
}

TEST_CASE_FIXTURE(Arena, "a suspend and a resume during one tick take effect in that order") {
  Soldier& soldier = add();
  const std::size_t count = ai.begin(game);
  ai.suspend(game, soldier.id());
  ai.resume(game, soldier.id());
  ai.think(game, 0, count);
  ai.commit(game);
  run();
  CHECK(soldier.thinks == 2);
}

TEST_CASE_FIXTURE(Arena, "a script orders a creature that is in no tree, and gives it back") {
  Soldier& soldier = add();
  soldier.always(Ask{Clip{1}});
  run();
  ai.order(soldier.id(), {.action = Wait{}, .priority = Priority::forced});
  CHECK(run(3) == "0 abandoned 0");
  CHECK(!ai.node_of(soldier.id()));
  ai.order(soldier.id(), {.queueing = Queueing::cancel});
  CHECK(run(3) == "0 clip 1");
  CHECK(detail::core_of(ai).state.population.node(0) == detail::none);

  ai.order(game.add({}), {Wait{}});
  run(2);
  REQUIRE(ai.reports().size() == 1);
  CHECK(ai.reports()[0].outcome == Outcome::cancelled);
}

TEST_CASE_FIXTURE(Arena, "a far colony is kept working while others sleep") {
  Soldier& colonist = add();
  const Soldier& deer = add();
  add_distant_player();
  run(3);
  ai.keep_awake(colonist.id());
  run(20);
  CHECK(colonist.thinks == 20);
  CHECK(deer.thinks == 0);
  ai.keep_awake(colonist.id(), false);
  run(2);
  CHECK(ai.dormant(colonist.id()));
}

TEST_CASE("a Solo can be stunned, suspended and ordered") {
  Game game;
  Solo<Soldier> solo(game, game.add({}), {}, {0, 1});
  const auto thinks_in = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) solo.think(game);
    return std::exchange(solo->thinks, 0);
  };
  solo->always(swing());
  thinks_in(1);
  solo.interrupt(game, 3);
  CHECK(solo->running_name().empty());
  CHECK(thinks_in(4) == 1);
  solo.suspend(game);
  solo.order(Wait{});
  CHECK(thinks_in(4) == 0);
  solo.resume();
  CHECK(thinks_in(1) == 1);
  CHECK(solo->running<Wait>());
  solo.order({});
  thinks_in(1);
  CHECK(solo->running<Do>());
}

TEST_CASE("at any frame rate, ten seconds are six hundred ticks") {
  for (const int rate : {7, 24, 30, 60, 144, 1000}) {
    Game game;
    AISystem<Game, Soldier> ai;
    std::uint32_t steps = 0;
    for (int frame = 0; frame < 10 * rate; ++frame)
      ai.advance(game, 1.0F / static_cast<float>(rate), [&] { ++steps; });
    CAPTURE(rate);
    CHECK(ai.clock().now == 600);
    CHECK(steps == 600);
  }
}

TEST_CASE("after a two-second hitch the catch-up is bounded, and no timer jumps") {
  Game game;
  AISystem<Game, Soldier> ai;
  Soldier& soldier = *ai.spawn(game, game.add({}), Soldier{});
  soldier.always(Wait{1});
  CHECK(ai.advance(game, 2) == 15);
  CHECK(ai.advance(game, 1.5F / 60) == 1);
  CHECK(ai.tick_fraction() == doctest::Approx(0.5));
  CHECK(!soldier.last_exit<Wait>());
  ai.set_paused(true);
  CHECK(ai.take_due_ticks(1) == 0);
  ai.set_paused(false);
  for (const float bad : {-1.0F, std::numeric_limits<float>::quiet_NaN()})
    CHECK(test::misuse_of([&] { CHECK(ai.advance(game, bad) == 0); }) ==
          "a frame's time must be 0 or more");
  CHECK(ai.take_due_ticks(0.5F / 60) == 1);
}

TEST_CASE("a pause in mid-frame ends the frame") {
  Game game;
  AISystem<Game, Soldier> ai;
  int steps = 0;
  CHECK(ai.advance(game, 0.1F, [&] { ai.set_paused(++steps == 2); }) == 2);
  CHECK(steps == 2);
}

// What these two print is checked by commands in program.cmake.

void set_tick_lengths(std::initializer_list<float> lengths) {
  Game game;
  AISystem<Game, Soldier> ai;
  for (const float seconds : lengths) {
    ai.set_config({.seed = ai.clock().now, .tick_seconds = seconds});
    ai.tick(game);
  }
  CHECK(ai.clock().now == lengths.size());
}

TEST_CASE("each frame's time is given to set_config" * doctest::skip()) {
  set_tick_lengths({0.016F, 0.017F, 0.015F, 0.033F, 0.016F, 0.018F, 0.016F, 0.015F});
}

TEST_CASE("the tick's length is changed once and back" * doctest::skip()) {
  set_tick_lengths({0.1F, 0.1F, 0.2F, 0.2F, 0.2F, 0.1F, 0.1F, 0.1F});
}

}  // namespace control_test
}  // namespace
