// GotoFood and Forage.
#include "rig.hpp"

namespace {
namespace food_test {

using namespace rig;

TEST_CASE("GotoFood clears the aim, slows to arrive and stays") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {GotoFood{.speed = 6}});
  r.put(food, {9, 0});
  r.world.aiming = true;
  float last_speed = 0;
  r.run(5, [&] {
    if (r.world.velocity(sheep).x != 0) last_speed = r.world.velocity(sheep).x;
    CHECK(r.at(sheep).x <= 9);
  });
  CHECK_FALSE(r.world.aiming);
  CHECK(last_speed < 4);
  CHECK(r.gap(sheep, Point{9, 0}) <= 0.25F);
  CHECK(r.log.text == "+GotoFood ");
}

TEST_CASE("food that is heard behind a wall is reached by a path, and otherwise given up") {
  for (const bool pathfind : {true, false}) {
    for (const AnyAction& action :
         {AnyAction(GotoFood{.pathfind = pathfind}), AnyAction(Forage{.pathfind = pathfind})}) {
      Rig r;
      r.wall(10, 0, 10, 8);
      const EntityId sheep = r.spawn({8, 5}, {action});
      r.brain(sheep).senses.hearing = 20;
      r.put(food, {12, 5});
      r.run_to_exit(10);
      CHECK(r.log.text.ends_with(":failed ") == !pathfind);
      CHECK((r.at(sheep).x > 11) == pathfind);
    }
  }
}

TEST_CASE("Forage walks up, bites for its time and eats once") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {Forage{.bite_seconds = 2}});
  const EntityId tuft = r.put(food, {5, 0});
  REQUIRE(r.run_to_exit(10));
  CHECK(r.seconds() == doctest::Approx(4.1).epsilon(0.03));
  r.run(3);
  CHECK((r.world.bites == std::vector{tuft}));
  CHECK(r.gap(sheep, Point{4, 0}) < 0.3F);
  CHECK(r.log.text == "+Forage -Forage:done ");
}

TEST_CASE("a Forage with no speed starts only on food in reach") {
  Rig r;
  r.spawn({0, 0}, {Forage{.speed = 0}});
  const EntityId tuft = r.put(food, {2, 0});
  r.run(2);
  CHECK(r.log.text.empty());
  r.teleport(tuft, {0.5F, 0});
  r.run(2);
  CHECK(r.world.eaters.size() == 1);
}

TEST_CASE("of two sheep that reach the last bite in one tick, one eats") {
  Rig r;
  const EntityId first = r.spawn({-4, 0}, {Forage{}});
  r.spawn({4, 0}, {Forage{}});
  r.put(food, {0, 0});
  r.run(5);
  CHECK(r.world.bites.size() == 2);
  CHECK((r.world.eaters == std::vector{first}));
}

TEST_CASE("when food is removed and its slot reused, the action fails and spares the newcomer") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {Forage{}});
  const EntityId tuft = r.put(food, {0.5F, 0});
  r.run(0.9F);
  r.world.remove(tuft);
  const EntityId newcomer = r.put(mate, {0.5F, 0});
  REQUIRE(static_cast<std::uint32_t>(newcomer.value()) == tuft.value());
  r.run(3);
  CHECK(r.log.text == "+Forage -Forage:failed ");
  CHECK(r.world.bites.empty());
  CHECK(r.brain(sheep).recall<Food>() == nullptr);
}

TEST_CASE("food removed after the think that bit it does not pass the bite to a newcomer") {
  Rig r;
  r.spawn({0, 0}, {Forage{.bite_seconds = 0}});
  const EntityId tuft = r.put(food, {0.5F, 0});
  r.ai.think(r.world, 0, r.ai.begin(r.world));
  r.world.remove(tuft);
  const EntityId newcomer = r.put(food, {0.5F, 0});
  r.ai.commit(r.world);
  CHECK((r.world.bites == std::vector{tuft}));
  CHECK(r.world.alive(newcomer));
}

TEST_CASE("a bite begins again when other food takes the place of the first") {
  Rig r;
  r.spawn({0, 0}, {Forage{}});
  const EntityId tuft = r.put(food, {0.5F, 0});
  r.run(0.8F);
  r.world.remove(tuft);
  r.put(food, {0.5F, 0});
  r.run(0.8F);
  CHECK(r.world.bites.empty());
  r.run(0.5F);
  CHECK(r.world.eaters.size() == 1);
}

TEST_CASE("a bite goes on when the eater is nudged out of reach, or nearer to other food") {
  for (const bool other : {false, true}) {
    Rig r;
    const EntityId sheep = r.spawn({0, 0}, {Forage{.reach = 1, .bite_seconds = 1}});
    const EntityId tuft = r.put(food, {0.9F, 0});
    if (other) r.put(food, {-1, 0});
    r.run(0.7F);
    r.teleport(sheep, {-0.3F, 0});
    r.run(0.6F);
    CHECK((r.world.bites == std::vector{tuft}));
  }
}

TEST_CASE("a sheep does not dither between two tufts when the way to each leads nearer the other") {
  Rig r;
  r.world.fenced = true;
  // A lane. The way to the western tuft is by its east end, and the other way round.
  r.wall(0, 18, 26, 18);
  r.wall(14, 22, 59, 22);
  const EntityId sheep = r.spawn({20, 20.5F}, {Forage{.pathfind = true}});
  r.put(food, {17, 17});
  r.put(food, {23.2F, 24});
  Gait gait;
  r.run(25, [&] { gait.watch(r, sheep); });
  CHECK(!r.world.eaters.empty());
  CHECK(gait.reversals <= 3);
}

TEST_CASE("a sheep keeps to a tuft in plain reach when one behind a wall is glimpsed on the way") {
  Rig r(0.5F);
  // A lane, whose wall has a slit too narrow to walk through. The way round is by its east end.
  r.wall(0, 20, 15, 20);
  r.wall(17, 20, 40, 20);
  const EntityId sheep = r.spawn({20, 22}, {GotoFood{.speed = 3, .pathfind = true}});
  r.world.set_body(sheep,
                   {.kinds = actor, .position = {20, 22}, .facing = {-1, 0}, .radius = 0.7F});
  r.brain(sheep).senses.fov_degrees = 360;
  const EntityId tuft = r.put(food, {6, 22});
  r.put(food, {16.5F, 19});
  Gait gait;
  r.run(8, [&] { gait.watch(r, sheep); });
  CHECK(r.gap(sheep, tuft) < 1);
  CHECK(gait.reversals == 0);
}

TEST_CASE("a sheep that is wedged in a gap does not try it for each tuft beyond") {
  Rig r;
  r.world.fenced = true;
  r.wall(20, 0, 20, 19);
  r.wall(20, 21, 20, 59);
  r.wall(24, 20, 59, 20);
  r.wall(21, 18, 59, 18);
  const EntityId sheep = r.spawn({18, 20.5F}, {GotoFood{}});
  r.world.set_body(sheep, {.kinds = actor, .position = {18, 20.5F}, .radius = 0.7F});
  for (const Point tuft : {Point{26, 22}, Point{28, 19.5F}, Point{30, 17}}) r.put(food, tuft);
  Gait gait;
  r.run(10, [&] { gait.watch(r, sheep); });
  CHECK(r.log.count("-GotoFood:failed") == 1);
  CHECK(gait.stuck_seconds < 3);

  r.put(food, {25, 19.5F});
  Gait later;
  r.run(10, [&] { later.watch(r, sheep); });
  CHECK(later.stuck_seconds < 0.5F);
}

TEST_CASE("a tuft that was passed over does not end the walk to one that has gone out of view") {
  Rig r;
  r.world.fenced = true;
  r.wall(20, 0, 20, 59);
  const EntityId sheep = r.spawn({18, 20}, {GotoFood{}});
  r.put(food, {22, 20});
  r.run(8);
  const int failures = r.log.count("-GotoFood:failed");
  const EntityId tuft = r.put(food, {18, 5});
  r.run(1);
  r.brain(sheep).senses.sight = 8;
  r.run(9);
  CHECK(r.gap(sheep, tuft) < 1);
  CHECK(r.log.count("-GotoFood:failed") == failures);
}

TEST_CASE("a tuft that was passed over stays in favour once a way to it has opened") {
  Rig r;
  r.world.fenced = true;
  r.wall(20, 0, 20, 59);
  const EntityId sheep = r.spawn({18, 20.5F}, {GotoFood{.speed = 1}});
  r.put(food, {28, 20.5F});
  REQUIRE(r.run_to_exit(8));
  r.world.map()->set_blocked(20, 20, false);
  r.run(5);
  REQUIRE(r.at(sheep).x > 21);
  r.wall(27, 20, 27, 20);
  r.run(0.5F);
  CHECK(r.doing(sheep) == "GotoFood");
}

}  // namespace food_test
}  // namespace
