// FleePredator among several threats and in dead ends, and keeping away afterwards.
#include "rig.hpp"

namespace {
namespace escape_test {

using namespace rig;

TEST_CASE("a sheep between two wolves leaves sideways and does not dither") {
  for (const float think : think_rates) {
    for (const float other_x : {5.0F, 5.1F, 8.0F}) {
      for (const float fov : {360.0F, 240.0F}) {
        CAPTURE(think);
        CAPTURE(other_x);
        CAPTURE(fov);
        Rig r(think);
        const EntityId sheep = r.spawn({0, 0}, {FleePredator{}});
        r.world.set_body(sheep, {.kinds = actor, .facing = {0, 1}});
        r.brain(sheep).senses.fov_degrees = fov;
        const EntityId one = r.put(threat, {-5, 0});
        const EntityId two = r.put(threat, {other_x, 0});
        Gait gait;
        r.run(7, [&] {
          gait.watch(r, sheep);
          CHECK(std::min(r.gap(sheep, one), r.gap(sheep, two)) > 4.9F);
        });
        CHECK(gait.reversals == 0);
        CHECK(std::min(r.gap(sheep, one), r.gap(sheep, two)) > 12);
      }
    }
  }
}

TEST_CASE("a sheep that is ringed by wolves leaves by the widest gap") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {FleePredator{}});
  for (const float degrees : {0.0F, 60.0F, 120.0F, 240.0F, 300.0F})
    r.put(threat, rotated(Vec3{6, 0}, degrees));
  r.run(7);
  CHECK(r.at(sheep).x < -15);
}

TEST_CASE("a sheep that is driven towards a second wolf swerves") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {FleePredator{}}, prey);
  r.brain(sheep).senses.sight = 10;
  r.spawn({-3, 0}, {Chase{.speed = 3.8F}}, threat);
  const EntityId waiting = r.put(threat, {25, 0});
  r.run(12, [&] { CHECK(r.gap(sheep, waiting) > 4); });
}

TEST_CASE("a sheep does not forget the wolf behind it on seeing another") {
  for (const float other_x : {7.0F, 18.0F}) {
    for (const float chase_speed : {0.0F, 3.0F}) {
      CAPTURE(other_x);
      CAPTURE(chase_speed);
      Rig r;
      const EntityId sheep =
          r.spawn({0, 0}, {FleePredator{.safe_distance = 9}, WanderSimple{}}, prey);
      r.world.set_body(sheep, {.kinds = prey, .facing = {-1, 0}});
      r.brain(sheep).senses.fov_degrees = 200;
      const EntityId near = r.spawn({-3, 0}, {Chase{.speed = chase_speed}}, threat);
      const EntityId far = r.put(threat, {other_x, 0});
      Gait gait;
      r.run(2, [&] {
        gait.watch(r, sheep);
        CHECK(r.doing(sheep) == "FleePredator");
      });
      CHECK(gait.reversals <= 1);
      CHECK(std::min(r.gap(sheep, near), r.gap(sheep, far)) > 2.5F);
    }
  }
}

/// Open to the right, with the wolf in its mouth.
struct DeadEnd : Rig {
  EntityId sheep;
  EntityId wolf;

  DeadEnd(int width, float think) : Rig(think) {
    wall(10, 19, 18, 19);
    wall(10, 20 + width, 18, 20 + width);
    wall(10, 19, 10, 20 + width);
    const float middle = 20 + static_cast<float>(width) / 2;
    sheep = spawn({15, middle + 0.05F}, {FleePredator{}, Wait{}});
    wolf = put(threat, {18.5F, middle});
  }
};

TEST_CASE("a sheep in a dead end cowers at the back of it") {
  for (const float think : think_rates) {
    for (const int width : {1, 2, 3}) {
      CAPTURE(think);
      CAPTURE(width);
      DeadEnd r(width, think);
      r.run(6);
      CHECK(r.at(r.sheep).x < 12.5F);
      const Point place = r.at(r.sheep);
      r.run(10);
      CHECK(r.gap(r.sheep, place) == 0);
      CHECK(r.world.move_status(r.sheep) == MoveStatus::idle);
      CHECK(r.log.text == "+FleePredator ");
    }
  }
}

TEST_CASE("a cowering sheep bolts when the wolf comes in, if there is room to pass") {
  DeadEnd r(4, 0.1F);
  r.run(6);
  r.walk(r.wolf, {11.5F, 22}, 1.5F);
  r.run(10, [&] { CHECK(r.gap(r.sheep, r.wolf) > 0.7F); });
  CHECK(r.at(r.sheep).x > 19);
}

TEST_CASE("a sheep comes to rest in a pen whose fence it can see through, mapped or not") {
  for (const bool unmapped : {false, true}) {
    CAPTURE(unmapped);
    Rig r;
    r.wall(8, 0, 8, 8);
    r.wall(0, 8, 8, 8);
    r.world.fenced = true;
    r.world.unmapped = unmapped;
    const EntityId sheep = r.spawn({4, 4}, {FleePredator{}});
    r.put(threat, {2, 3});
    r.run(unmapped ? 40 : 5);  // It has to feel its way round a fence that is on no map.
    Gait gait;
    r.run(15, [&] { gait.watch(r, sheep); });
    CHECK(gait.reversals == 0);
    CHECK(gait.stuck_seconds == 0);
  }
}

TEST_CASE("among any rocks and still wolves, a flight ends without running to and fro") {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Rig r(think_rates[seed % 3]);
    for (int rock = 0; rock < 30; ++rock) {
      const auto x = static_cast<int>(random.below(24));
      const auto y = static_cast<int>(random.below(24));
      random.chance(0.5F) ? r.wall(x, y, x + 4, y) : r.wall(x, y, x, y + 4);
    }
    r.world.map()->set_blocked(8, 8, false);
    const EntityId sheep = r.spawn({8.5F, 8.5F}, {FleePredator{}});
    r.brain(sheep).senses.hearing = seed % 2 == 0 ? 20 : 6;
    for (std::uint64_t wolves = 1 + seed % 4; wolves != 0; --wolves) {
      const Vec3 way = random.direction();
      r.put(threat, Point{8.5F, 8.5F} + way * random.uniform(2, 6));
    }
    Gait gait;
    r.run(25, [&] { gait.watch(r, sheep); });
    CHECK(gait.reversals <= 4);
    CHECK(gait.stuck_seconds < 1);
  }
}

TEST_CASE("nothing that a sheep does next takes it straight back to a resting wolf") {
  for (const AnyAction& next : std::initializer_list<AnyAction>{
           GotoFood{}, Forage{}, WanderSimple{.speed = 2}, RandomWalk(6, 2), FlockWithFriends{},
           Play{}, Chase{}, Attack{.range = 1}, ReturnHome{}, GoTo({7, 0}),
           Patrol{.path = {{7, 0}, {-7, 0}}}}) {
    CAPTURE(std::string(next.name()));
    Rig r;
    r.spawn({3, 0}, {FleePredator{.safe_distance = 9}, next});
    r.put(food | mate | prey, {7, 0});
    r.put(threat, {9, 0.5F});
    r.run(60);
    CHECK(r.log.count("+FleePredator") <= 3);
    CHECK(r.log.count(":failed") == 0);
  }
}

TEST_CASE("a sheep passes over the grass by the wolf for grass that is farther off") {
  Rig r;
  r.spawn({5, 0}, {FleePredator{.safe_distance = 9}, Forage{}});
  for (const float y : {-1.0F, 0.0F, 1.0F}) r.put(food, {7, y});
  const EntityId safe = r.put(food, {-12, 0});
  r.put(threat, {9, 0});
  r.run(12);
  CHECK((r.world.bites == std::vector{safe}));
  CHECK(r.log.count("+FleePredator") == 1);
}

TEST_CASE("a sheep goes back to the grass once the wolf has left") {
  Rig r;
  r.spawn({5, 0}, {FleePredator{.safe_distance = 9}, Forage{}});
  r.put(food, {7, 0});
  const EntityId wolf = r.put(threat, {9, 0});
  r.run(5);
  CHECK(r.world.bites.empty());
  r.walk(wolf, {40, 0}, 4);
  r.run(8);
  CHECK(r.world.bites.size() == 1);
}

}  // namespace escape_test
}  // namespace
