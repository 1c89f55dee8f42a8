// The actions that go places: WanderSimple, RandomWalk, GoTo, ReturnHome and Patrol.
#include "rig.hpp"

namespace {
namespace roam_test {

using namespace rig;

TEST_CASE("two sheep that share a wander definition go their own ways") {
  Rig r;
  const WanderSimple shared{.radius = 5};
  const EntityId one = r.spawn({0, 0}, {shared});
  const EntityId two = r.spawn({0, 0}, {shared});
  r.run(4);
  CHECK(r.gap(one, two) > 0.5F);
  // Each has held one straight step.
  CHECK(length(r.at(one)) == doctest::Approx(4));
  CHECK(length(r.at(two)) == doctest::Approx(4));
}

TEST_CASE("no action gives up its move for the time that the body spends in a link") {
  for (const AnyAction& action :
       {AnyAction(WanderSimple{}), AnyAction(RandomWalk{}), AnyAction(SearchLastSeen{})}) {
    for (const bool in_link : {true, false}) {
      CAPTURE(action.name());
      Rig r;
      const EntityId id = r.spawn({0, 0}, {action});
      r.brain(id).remember<LastSeen>(Sighting{.position = {4, 0}});
      r.run(1);
      REQUIRE(r.world.move_status(id) == MoveStatus::moving);
      const auto move_of = [&] { return detail::core_of(r.ai).state.population.slot(0); };
      const detail::Slot before = move_of();
      r.ai.set_in_link(id, in_link);
      r.world.set_body(id, {actor, r.at(id) + Vec3{0.2F, 0, 0}});
      for (int tick = 0; tick < 100; ++tick) r.ai.tick(r.world);  // The body is held still.
      const bool kept = move_of().ticket == before.ticket && move_of().status == before.status;
      CHECK(kept == in_link);
    }
  }
}

TEST_CASE("a wanderer is drawn back towards home") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {WanderSimple{.radius = 2, .speed = 4}});
  r.teleport(sheep, {60, 0});
  r.run(25);
  r.run(100, [&] { CHECK(length(r.at(sheep)) < 12); });
}

TEST_CASE("a wanderer in a small room spends little time against its walls") {
  Rig r;
  r.wall(6, 0, 6, 6);
  r.wall(0, 6, 6, 6);
  const EntityId sheep = r.spawn({3, 3}, {WanderSimple{}});
  float walked = 0;
  r.run(100, [&] { walked += length(r.world.velocity(sheep)) / 10; });
  CHECK(walked > 80);
}

TEST_CASE("a random walk at idle priority mills about, and gives way to any own choice") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {GotoFood{}});
  r.teleport(id, {50, 0});
  r.ai.node(r.enlist(id))->instincts().set({.action = RandomWalk{}, .priority = Priority::idle});
  int resting = 0;
  r.run(60, [&] {
    resting += static_cast<int>(r.world.velocity(id) == Vec3{});
    CHECK(r.gap(id, Point{50, 0}) <= 3);
  });
  CHECK(resting > 150);
  CHECK(resting < 450);
  r.put(food, {60, 0});
  r.run(1);
  CHECK(r.log.text == "+RandomWalk -RandomWalk:preempted +GotoFood ");
}

TEST_CASE("GoTo goes round a wall and is done once") {
  for (const float think : think_rates) {
    Rig r(think);
    r.wall(10, 0, 10, 15);
    const EntityId id = r.spawn({5, 5}, {GoTo({15, 5})});
    r.run(20);
    CHECK(r.gap(id, Point{15, 5}) <= 0.5F);
    CHECK(r.log.text == "+GoTo -GoTo:done ");
  }
}

TEST_CASE("GoTo fails where there is no way, and for a destination that is not a number") {
  for (const Point to : {Point{15, 5}, Point{std::nanf(""), 0}}) {
    Rig r;
    r.wall(10, 0, 10, 59);
    r.spawn({5, 5}, {GoTo(to)});
    r.run_to_exit(10);
    CHECK(r.log.text == "+GoTo -GoTo:failed ");
  }
}

TEST_CASE("GoTo is done on the engine's word when its reach is too fine") {
  Rig r;
  r.spawn({0, 0}, {GoTo({3, 0, 1}, 2, 0)});
  r.run_to_exit(10);
  CHECK(r.log.text == "+GoTo -GoTo:done ");
}

TEST_CASE("GoTo takes a new destination without entering again, and prefers an order's target") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {GoTo({50, 0})});
  r.run(1);
  r.brain(id).wishes = {GoTo({0, 6})};
  r.run(5);
  CHECK(r.log.text == "+GoTo -GoTo:done ");
  CHECK(r.gap(id, Point{0, 6}) <= 0.5F);
  r.ai.order(r.enlist(id), {GoTo({50, 0}), Sighting{.position = {-6, 6}}});
  REQUIRE(r.run_to_exit(10));
  CHECK(r.gap(id, Point{-6, 6}) <= 0.5F);
}

TEST_CASE("ReturnHome starts beyond its leash and goes all the way") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {ReturnHome{.leash = 10}});
  r.teleport(id, {9, 0});
  r.run(1);
  CHECK(r.log.text.empty());
  r.teleport(id, {11, 0});
  r.run(10);
  CHECK(r.log.text == "+ReturnHome -ReturnHome:done ");
  CHECK(length(r.at(id)) <= 1);
}

constexpr Patrol square{.path = {{10, 10}, {20, 10}, {20, 20}, {10, 20}}, .speed = 4};

/// The waypoints of `square` that are visited, as digits.
std::string visits(Rig& r, EntityId id, float seconds) {
  std::string seen;
  r.run(seconds, [&] {
    for (std::size_t i = 0; i < square.path.size(); ++i) {
      const auto digit = static_cast<char>('0' + i);
      if (r.gap(id, square.path[i]) < 0.6F && !seen.ends_with(digit)) seen += digit;
    }
  });
  return seen;
}

TEST_CASE("a patrol goes round and round at any think rate") {
  for (const float think : think_rates) {
    Rig r(think);
    CHECK(visits(r, r.spawn({10, 10}, {square}), 30).starts_with("012301230"));
  }
}

TEST_CASE("a path that does not loop pauses at each waypoint and is done at the last") {
  Rig r;
  Patrol once = square;
  once.loop = false;
  once.pause_seconds = 2;
  const EntityId id = r.spawn({6, 10}, {once});
  CHECK(visits(r, id, 13) == "012");
  CHECK(visits(r, id, 20) == "3");
  CHECK(r.log.text == "+Patrol -Patrol:done ");
}

TEST_CASE("a patrol joins at the nearest leg, unless told to begin at the start") {
  for (const bool from_start : {false, true}) {
    Rig r;
    Patrol patrol = square;
    patrol.from_start = from_start;
    CHECK(visits(r, r.spawn({22, 12}, {patrol}), 7).substr(0, 2) == (from_start ? "01" : "23"));
  }
}

TEST_CASE("an ordered patrol resumes at its waypoint, wherever the interruption left it") {
  Rig r;
  const EntityId id = r.spawn({10, 10}, {});
  const NodeId node = r.enlist(id);
  r.ai.order(node, {square});
  CHECK(visits(r, id, 3.5F) == "01");
  r.ai.order(node, {GoTo({8, 14}, 8), {}, Priority::forced, Queueing::append});
  CHECK(visits(r, id, 9).starts_with("23"));
  CHECK(r.log.text == "+Patrol -Patrol:preempted +GoTo -GoTo:done +Patrol ");
}

TEST_CASE("a patrol skips a waypoint that it cannot reach, and fails if it can reach none") {
  Rig r;
  r.wall(18, 18, 22, 22);
  const EntityId id = r.spawn({10, 10}, {square});
  CHECK(visits(r, id, 20).starts_with("01301"));
  r.wall(30, 0, 30, 59);
  r.teleport(id, {40, 15});
  r.run_to_exit(30);
  CHECK(r.log.text == "+Patrol -Patrol:failed ");
}

TEST_CASE("a patrol of one point stands there, and one of none fails") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {Patrol{.path = {{3, 0}}}});
  r.run(5);
  CHECK(r.gap(id, Point{3, 0}) <= 0.5F);
  r.ai.order(r.enlist(id), {Patrol{}});
  r.tick();
  CHECK(r.log.text == "+Patrol -Patrol:preempted +Patrol -Patrol:failed ");
}

TEST_CASE("two seconds cover the same ground at 30 and 240 ticks a second, at each think rate") {
  for (const AnyAction& action : std::initializer_list<AnyAction>{
           FleePredator{.speed = 2, .safe_distance = 50}, GotoFood{}, Forage{}, FlockWithFriends{},
           WanderSimple{.speed = 2}, Chase{.speed = 2}, Attack{.speed = 2}, Play{.speed = 2},
           Boids{.speed = 2}, GoTo({30, 0}), FollowLeader{.speed = 2}, SearchLastSeen{},
           Patrol{.path = {{30, 0}}, .speed = 2}}) {
    for (const float ticks_a_second : {30.0F, 240.0F}) {
      for (const float think : think_rates) {
        CAPTURE(std::string(action.name()));
        CAPTURE(ticks_a_second);
        CAPTURE(think);
        Rig r(think, 1 / ticks_a_second);
        const EntityId id = r.spawn({0, 0}, {action});
        r.put(actor | threat | food | mate | prey, {18, 0});
        float walked = 0;
        r.run(2, [&] { walked += length(r.world.velocity(id)) / ticks_a_second; });
        CHECK(walked == doctest::Approx(4).epsilon(0.02));
      }
    }
  }
}

TEST_CASE("a stroller that is hemmed in pauses, and does not keep pushing") {
  Rig r;
  r.world = Stage({.avoid = true});
  const EntityId id = r.spawn({0, 0}, {RandomWalk{}});
  for (int i = 0; i < 6; ++i) {
    const Point at = rotated(Vec3{0.82F, 0, 0}, 60 * static_cast<float>(i));
    r.world.add({.position = at, .gives_way = false});
  }
  int ticks_pushing = 0, longest = 0;
  r.run(60, [&] {
    ticks_pushing = r.world.move_status(id) == MoveStatus::idle ? 0 : ticks_pushing + 1;
    longest = std::max(longest, ticks_pushing);
  });
  CHECK(longest > 0);
  CHECK(longest < 20);
}

}  // namespace roam_test
}  // namespace
