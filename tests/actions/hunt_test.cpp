// Chase, Attack and SearchLastSeen.
#include "rig.hpp"

namespace {
namespace hunt_test {

using namespace rig;

TEST_CASE("a chaser that predicts catches a crossing target sooner") {
  const auto seconds_to_catch = [](float lead_seconds) {
    Rig r;
    r.spawn({0, 0}, {Chase{.speed = 3, .reach = 1, .lead_seconds = lead_seconds}});
    r.walk(r.put(prey, {10, 0}), {10, 100}, 2.2F);
    r.run_to_exit(20);
    CHECK(r.log.text == "+Chase -Chase:done ");
    return r.seconds();
  };
  CHECK(seconds_to_catch(3) < seconds_to_catch(0) - 0.5F);
}

TEST_CASE("a guard gives up once on a target just outside its leash, and goes home") {
  Rig r;
  const EntityId guard = r.spawn({0, 0}, {Chase{.speed = 2, .leash = 10}, ReturnHome{}});
  const EntityId thief = r.put(prey, {6, 0});
  r.walk(thief, {10.4F, 0}, 2);
  r.run(4);
  for (int pace = 0; pace < 20; ++pace) {
    r.teleport(thief, {pace % 2 == 0 ? 9.9F : 10.1F, 0});
    r.run(1);
  }
  CHECK(r.log.text == "+Chase -Chase:failed +ReturnHome -ReturnHome:done ");
  CHECK(r.gap(guard, Point{0, 0}) <= 1);
}

TEST_CASE("when the player hides and then moves, the guard searches where it last saw them") {
  for (const float think : think_rates) {
    CAPTURE(think);
    Rig r(think);
    r.wall(0, 20, 59, 20);
    const EntityId guard = r.spawn({10, 10}, {Chase{}, SearchLastSeen{}});
    const EntityId player = r.put(prey, {16, 10});
    r.run(1);
    r.teleport(player, {16, 22});
    r.walk(player, {50, 22}, 3);
    float closest = forever;
    r.run(3, [&] { closest = std::min(closest, r.gap(guard, Point{16, 10})); });
    CHECK(closest <= 0.5F);
    float farthest = 0;
    r.run(25, [&] { farthest = std::max(farthest, r.gap(guard, Point{16, 10})); });
    CHECK(farthest > 1.5F);
    CHECK(farthest <= 4);
    CHECK(r.log.text.ends_with(" +SearchLastSeen -SearchLastSeen:done "));
    CHECK(std::ranges::count(r.log.text, '+') == 2);
  }
}

TEST_CASE("an order to hunt what is no longer there fails at the spot") {
  for (const AnyAction& action : {AnyAction(Chase{}), AnyAction(Attack{})}) {
    Rig r;
    const EntityId guard = r.spawn({0, 0}, {});
    r.tick();
    r.ai.order(r.enlist(guard), {action, Sighting{r.put(prey, {90, 0}), {18, 0}}});
    r.run_to_exit(10);
    CHECK(r.log.text.ends_with(":failed "));
    CHECK(r.gap(guard, Point{18, 0}) <= 1);
  }
}

TEST_CASE("a newer sighting moves the search and prolongs it") {
  Rig r;
  const EntityId guard = r.spawn({0, 0}, {SearchLastSeen{.radius = 1, .seconds = 8}});
  r.brain(guard).remember<LastSeen>(Sighting{.position = {4, 0}});
  r.run(6);
  r.brain(guard).remember<LastSeen>(Sighting{.position = {4, 8}, .time = r.ai.clock().now});
  REQUIRE(r.run_to_exit(20));
  CHECK(r.seconds() == doctest::Approx(14).epsilon(0.02));
  CHECK(r.gap(guard, Point{4, 8}) <= 1);
}

TEST_CASE("an attacker closes to range, aims, and keeps its rate of fire at any think rate") {
  for (const float think : {0.1F, 0.3F, 0.7F}) {
    CAPTURE(think);
    Rig r(think);
    const EntityId archer = r.spawn({0, 0}, {Attack{.range = 8}});
    const EntityId target = r.put(prey, {14, 0});
    r.run(1.9F);
    CHECK(r.world.shots.empty());
    r.run(3);
    CHECK(r.world.aiming);
    CHECK(r.gap(archer, target) <= 8);
    CHECK(r.gap(archer, target) >= 8 - 3 * think - 0.01F);
    r.world.shots.clear();
    r.run(21);
    CHECK((r.world.shots == std::vector(21, target)));
    r.world.remove(target);
    r.run(1);
    CHECK_FALSE(r.world.aiming);
    CHECK(r.log.text == "+Attack -Attack:failed ");
  }
}

TEST_CASE("an attacker does not fire at what it only hears or remembers") {
  Rig r;
  r.wall(10, 0, 10, 59);
  const EntityId archer = r.spawn({8, 5}, {Attack{}});
  r.brain(archer).senses.hearing = 10;
  const EntityId target = r.put(prey, {12, 5});
  r.run(5);
  r.teleport(target, {4, 5});
  r.tick();
  r.teleport(target, {50, 50});
  r.run(5);
  CHECK(r.world.shots.empty());
  CHECK(r.gap(archer, Point{4, 5}) < 1);
}

TEST_CASE("nothing pre-empts an attacker during the hold after a shot") {
  Rig r;
  const EntityId archer =
      r.spawn({0, 0}, {FleePredator{}, Attack{.aim_seconds = 0, .hold_seconds = 0.8F}});
  r.put(prey, {5, 0});
  r.tick();
  r.put(threat, {-2, 0});
  r.run(0.7F);
  CHECK(r.doing(archer) == "Attack");
  r.run(0.2F);
  CHECK(r.log.text == "+Attack -Attack:preempted +FleePredator ");
  CHECK(r.world.shots.size() == 1);
}

TEST_CASE("a hold as long as the cooldown does not keep an attacker from ever leaving") {
  Rig r;
  const EntityId archer =
      r.spawn({0, 0}, {FleePredator{}, Attack{.aim_seconds = 0, .cooldown_seconds = 0.1F}});
  r.put(prey, {5, 0});
  r.run(1);
  r.put(threat, {-2, 0});
  r.run(0.3F);
  CHECK(r.doing(archer) == "FleePredator");
}

TEST_CASE("an Attack with no speed stands, and starts only with a shot") {
  Rig r;
  const EntityId archer = r.spawn({0, 0}, {Attack{.range = 5, .speed = 0}});
  r.walk(r.put(prey, {-8, 3}), {30, 3}, 2);
  r.run(10);
  CHECK(r.log.text == "+Attack -Attack:failed ");
  CHECK(r.world.shots.size() == 4);
  CHECK(r.gap(archer, Point{0, 0}) == 0);
}

}  // namespace hunt_test
}  // namespace
