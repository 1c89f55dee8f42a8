// Attack against targets that move, change, or are named by an order.
#include "rig.hpp"

namespace {
namespace fight_test {

using namespace rig;

constexpr Attack sword{.range = 1.5F, .speed = 4};

Order attack(const Rig& r, const Attack& how, EntityId target) {
  return {how, Sighting{.id = target, .position = r.at(target), .time = r.ai.clock().now}};
}

TEST_CASE("a swordsman keeps his rate of blows on one who walks or runs away") {
  for (const float think : think_rates) {
    for (const float pace : {0.5F, 1.5F, 3.5F}) {
      CAPTURE(think);
      CAPTURE(pace);
      Rig r(think);
      const EntityId knight = r.spawn({0, 0}, {sword});
      r.walk(r.put(prey, {4, 0}), {500, 100}, pace);
      r.run(10);
      r.world.shots.clear();
      Gait gait;
      r.run(20, [&] { gait.watch(r, knight); });
      CHECK(r.world.shots.size() >= 19);
      CHECK(r.world.shots.size() <= 21);
      CHECK(gait.reversals == 0);
      CHECK(r.log.text == "+Attack ");
    }
  }
}

TEST_CASE("a swordsman with a narrow view and a slow swing hits one who dodges about") {
  Rig r;
  r.world = Stage({.avoid = true});
  Attack slow = sword;
  slow.aim_seconds = 0.8F;
  r.brain(r.spawn({0, 0}, {slow})).senses.fov_degrees = 120;
  const EntityId dodger = r.put(prey, {3, 0});
  Random random(1);
  for (int second = 0; second < 30; ++second) {
    r.walk(dodger, r.at(dodger) + random.direction() * 10, 2);
    r.run(1);
  }
  CHECK(r.world.shots.size() >= 25);
}

TEST_CASE("an archer stands while a moving target stays in range") {
  Rig r;
  const EntityId archer = r.spawn({0, 0}, {Attack{}});
  r.walk(r.put(prey, {2, 0}), {7, 0}, 1);
  r.run(8);
  CHECK(r.gap(archer, Point{0, 0}) == 0);
}

TEST_CASE("repeating an order makes a gun fire neither faster nor slower") {
  for (const float every : {0.1F, 0.2F, 0.5F, 2.0F}) {
    for (const bool named : {true, false}) {
      CAPTURE(every);
      CAPTURE(named);
      Rig r;
      const NodeId gun = r.enlist(r.spawn({0, 0}, {}));
      const EntityId foe = r.put(prey, {5, 0});
      constexpr Attack slow{.cooldown_seconds = 3};
      while (r.seconds() < 29.9F) {
        r.ai.order(gun, named ? attack(r, slow, foe) : Order{slow});
        r.run(every);
      }
      CHECK(r.world.shots.size() == 10);
    }
  }
}

TEST_CASE("the cooldown runs on through another action and the death of the target") {
  Rig r;
  const AnyAction cannon = Attack{.aim_seconds = 0, .cooldown_seconds = 4};
  const EntityId gun = r.spawn({0, 0}, {cannon});
  for (int round = 0; round < 8; ++round) {
    const EntityId foe = r.put(prey, {5, 0});
    r.brain(gun).wishes = {cannon};
    r.run(0.7F);
    r.brain(gun).wishes = {Wait{}};
    r.run(0.6F);
    r.world.remove(foe);
    r.brain(gun).wishes = {cannon};
    r.run(0.7F);
  }
  CHECK(r.world.shots.size() == 4);
}

TEST_CASE("an attacker aims afresh at a new target, whether it chose it or was ordered to") {
  for (const bool ordered : {false, true}) {
    CAPTURE(ordered);
    Rig r;
    constexpr Attack rifle{.aim_seconds = 1, .cooldown_seconds = 0.2F};
    const NodeId node = r.enlist(r.spawn({0, 0}, {rifle}));
    const EntityId first = r.put(prey, {8, 0});
    if (ordered) r.ai.order(node, attack(r, rifle, first));
    r.run(3);
    const EntityId second = r.put(prey, {-4, 0});
    if (ordered) r.ai.order(node, attack(r, rifle, second));
    r.world.shots.clear();
    r.run(0.9F);
    CHECK(r.world.shots.empty());
    r.run(0.2F);
    CHECK((r.world.shots == std::vector{second}));
  }
}

TEST_CASE("two enemies who take turns at being the nearest are still shot at") {
  Rig r;
  r.spawn({0, 0}, {Attack{}});
  r.put(prey, {5, 0});
  const EntityId other = r.put(prey, {0, 5});
  r.run(10, [&] { r.teleport(other, {0, r.ai.clock().now % 2 == 0 ? 4.9F : 5.1F}); });
  CHECK(r.world.shots.size() >= 9);
}

TEST_CASE("an ordered target is shot at though others stand nearer") {
  for (const float speed : {0.0F, 3.0F}) {
    Rig r;
    const EntityId archer = r.spawn({0, 0}, {});
    const EntityId mark = r.put(prey, {9, 0});
    for (const float y : {-1.0F, 1.0F, 2.0F}) r.put(prey, {3, y});
    r.ai.order(r.enlist(archer), attack(r, {.speed = speed}, mark));
    r.run(10);
    CHECK((r.world.shots == std::vector(10, mark)));
    CHECK(r.gap(archer, Point{0, 0}) == 0);
  }
}

TEST_CASE("an ordered target is chased past nearer ones, as far as it was last perceived") {
  Rig r;
  const EntityId hound = r.spawn({0, 0}, {});
  const EntityId mark = r.put(prey, {10, 0});
  const EntityId decoy = r.put(prey, {0, 1});
  r.walk(mark, {10, 12}, 3);
  r.ai.order(r.enlist(hound), {Chase{.speed = 2}, Sighting{.id = mark, .position = {10, 0}}});
  r.run(5, [&] { r.teleport(decoy, r.at(hound) + Vec3{0, 1}); });
  r.teleport(mark, {200, 0});
  REQUIRE(r.run_to_exit(10));
  CHECK(r.gap(hound, Point{10, 12}) < 1.5F);
}

TEST_CASE("an order does not let a creature perceive what its senses cannot") {
  Rig r;
  r.wall(10, 0, 10, 59);
  const EntityId turret = r.spawn({7, 5}, {});
  const NodeId node = r.enlist(turret);
  for (const EntityId mark : {r.put(prey, {12, 5}), r.put(prey, {7, 40}), r.put(kind(9), {5, 5})}) {
    r.ai.order(node, attack(r, {.range = 50, .speed = 0, .aim_seconds = 0.2F}, mark));
    CHECK(r.run_to_exit(3));
  }
  CHECK(r.world.shots.empty());
}

TEST_CASE("a turret turns to an ordered target behind its back") {
  Rig r;
  const EntityId turret = r.spawn({0, 0}, {});
  r.brain(turret).senses.fov_degrees = 60;
  r.ai.order(r.enlist(turret), attack(r, {.speed = 0}, r.put(prey, {-5, 0})));
  r.run(3);
  CHECK(r.world.shots.size() == 3);
}

TEST_CASE("a chaser does not fail for aiming into the wall that its target walks towards") {
  Rig r;
  r.wall(20, 0, 30, 59);
  r.spawn({8, 5}, {Chase{.speed = 4, .reach = 1, .lead_seconds = 3, .pathfind = true}});
  r.walk(r.put(prey, {17, 5}), {19.5F, 5}, 2);
  r.run_to_exit(10);
  CHECK(r.log.text == "+Chase -Chase:done ");
}

TEST_CASE("a turret keeps its post through a glimpse of cover, and not through a long one") {
  Rig r;
  r.spawn({10.5F, 10.5F}, {Attack{.speed = 0}});
  r.put(prey, {16.5F, 10.5F});
  r.run(1);
  r.wall(13, 10, 13, 10);
  r.run(0.4F);
  r.world.map()->set_blocked(13, 10, false);
  r.run(1);
  CHECK(r.log.text == "+Attack ");
  r.wall(13, 10, 13, 10);
  r.run(1);
  CHECK(r.log.text == "+Attack -Attack:failed ");
}

}  // namespace fight_test
}  // namespace
