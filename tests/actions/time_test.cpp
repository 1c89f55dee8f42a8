// Actions over long times and across interruptions.
#include "rig.hpp"

namespace {
namespace time_test {

using namespace rig;

TEST_CASE("a sentry who is stopped now and then carries on the way he was going") {
  for (const Patrol& beat : {Patrol{.path = {{0, 0}, {30, 0}}, .speed = 3},
                             Patrol{.path = {{0, 0}, {15, 0}, {30, 0}, {15, 0}}, .speed = 3},
                             Patrol{.path = {{0, 0}, {30, 0}, {30, 1}, {0, 1}}, .speed = 3}}) {
    CAPTURE(beat.path[1].x);
    Rig r;
    const EntityId sentry = r.spawn({0, 0}, {});
    std::string ends;
    for (int stop = 0; stop < 16; ++stop) {
      r.brain(sentry).wishes = {beat};
      r.run(3, [&] {
        const float x = r.at(sentry).x;
        const char end = x < 1 ? 'a' : 'b';
        if ((x < 1 || x > 29) && !ends.ends_with(end)) ends += end;
      });
      r.brain(sentry).wishes = {Wait{}};
      r.run(1);
      r.teleport(sentry, {r.at(sentry).x, stop % 2 == 0 ? 2.0F : -1.0F});
    }
    CHECK(ends.starts_with("abab"));
  }
}

TEST_CASE("a sentry who is drawn far off joins the nearest leg, going the way he was") {
  const Patrol beat{.path = {{0, 0}, {20, 0}, {40, 0}, {20, 0}}, .speed = 4};
  Rig r;
  const EntityId sentry = r.spawn({0, 0}, {beat});
  r.run(12);
  REQUIRE(r.world.velocity(sentry).x < 0);
  r.brain(sentry).wishes = {Wait{}};
  r.run(1);
  r.teleport(sentry, {10, 3});
  r.brain(sentry).wishes = {beat};
  r.run(1);
  CHECK(r.world.velocity(sentry).x < 0);
}

TEST_CASE("a timer is right to a second after days of thinks") {
  for (const float tick_seconds : {1.0F / 60, 0.1F}) {
    constexpr float days = 3 * 24 * 3600;
    float up = days;
    float down = days;
    Rig r(tick_seconds, tick_seconds);
    Solo<Actor> solo(r.world, r.put(actor, {}), {},
                     {.now = 20'000'000, .tick_seconds = tick_seconds});
    for (int think = 0; think <= 6000; ++think) {
      solo.with_context(r.world, [&](Context& self) {
        action_kit::count_up(self, up);
        action_kit::count_down(self, down);
      });
    }
    CHECK(std::abs(up - days - 6000 * tick_seconds) < 0.1F);
    CHECK(std::abs(days - down - 6000 * tick_seconds) < 0.1F);
  }
}

TEST_CASE("a wait of a day ends on time") {
  constexpr float day = 24 * 3600;
  Rig r;
  Actor waiter;
  waiter.wishes = {Wait{day}};
  Solo<Actor> solo(r.world, r.put(actor, {}), waiter, {.tick_seconds = 1.0F / 60});
  solo.decide(r.world);
  while (solo->running<Wait>()) {
    solo.clock().now += 73;
    solo.decide(r.world);
  }
  CHECK(std::abs(solo.clock().seconds_since(0) - day) < 1.5F);
}

}  // namespace time_test
}  // namespace
