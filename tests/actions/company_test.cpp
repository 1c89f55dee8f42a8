// The actions that keep company: FlockWithFriends, Play, Boids, FollowLeader and KeepFormation.
#include "rig.hpp"

namespace {
namespace company_test {

using namespace rig;

/// The move that a sheep at the origin first asks for.
struct FirstMove : Observer {
  Point to;
  void thought(const Context& self, const auto& /*creature*/) { to = self.destination(); }

  FirstMove(Point mate_at, Vec3 velocity) {
    Rig r;
    r.spawn({0, 0}, {FlockWithFriends{.min_gap = 2, .max_gap = 6}});
    r.world.add({.kinds = mate, .position = mate_at, .velocity = velocity});
    r.world.aiming = true;
    r.ai.tick(r.world, *this);
    CHECK_FALSE(r.world.aiming);
  }
};

TEST_CASE("beyond max_gap a sheep runs to where its friend will be in a second") {
  CHECK(distance(FirstMove({8, 0}, {0, 2}).to, {8, 2}) < 1e-4F);
}

TEST_CASE("inside min_gap a sheep goes to that point pushed min_gap away from the friend") {
  CHECK(distance(FirstMove({1, 0}, {0, 2}).to, {-1, 2}) < 1e-4F);
}

TEST_CASE("between the gaps a sheep copies its friend's displacement") {
  CHECK(distance(FirstMove({4, 0}, {1, 2}).to, {1, 2}) < 1e-4F);
  CHECK(distance(FirstMove({4, 0}, {0, 0.51F}).to, {0, 0.51F}) < 1e-4F);
}

TEST_CASE("beside a slow friend a sheep wanders, and still keeps the gap") {
  CHECK(length(FirstMove({4, 0}, {0, 0.5F}).to) == doctest::Approx(2));
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {FlockWithFriends{}});
  const EntityId other = r.put(mate, {4, 0});
  float walked = 0;
  r.run(60, [&] {
    walked += length(r.world.velocity(sheep)) / 10;
    CHECK(r.gap(sheep, other) > 1.7F);
    CHECK(r.gap(sheep, other) < 6.3F);
  });
  CHECK(walked > 30);
  CHECK(r.log.text == "+FlockWithFriends ");
}

TEST_CASE("a playing creature comes up to its friend and runs round it both ways") {
  for (const float think : think_rates) {
    CAPTURE(think);
    Rig r(think);
    const EntityId pup = r.spawn({12, 0}, {Play{}});
    r.put(mate, {0, 0});
    r.run(6);
    float left = 0;
    float right = 0;
    r.run(20, [&] {
      const float turning = cross(normalized(ground(r.at(pup))), ground(r.world.velocity(pup)));
      (turning > 0 ? left : right) += std::abs(turning) / 10;
      CHECK(length(r.at(pup)) < 4);
    });
    CHECK(left > 10);
    CHECK(right > 10);
  }
}

TEST_CASE("boids that start at rest come to fly one way, together and apart") {
  for (const float think : {0.1F, 0.5F}) {
    CAPTURE(think);
    Rig r(think);
    Random random(4);
    std::vector<EntityId> birds(12);
    for (EntityId& bird : birds)
      bird = r.spawn({random.uniform(0, 12), random.uniform(0, 12)}, {Boids{}});
    r.run(25);
    Vec3 mean;
    float closest = forever;
    for (const EntityId bird : birds) {
      mean += r.world.velocity(bird) / 12;
      CHECK(r.gap(bird, birds[0]) < 15);
      for (const EntityId other : birds) {
        if (other != bird) closest = std::min(closest, r.gap(bird, other));
      }
    }
    CHECK(length(mean) > 2.4F);
    CHECK(closest > 0.5F);
  }
}

TEST_CASE("boids turn from walls and keep flying") {
  Rig r;
  r.wall(20, 0, 20, 59);
  r.wall(0, 20, 20, 20);
  const EntityId bird = r.spawn({5, 5}, {Boids{}});
  r.spawn({7, 6}, {Boids{}});
  float flown = 0;
  r.run(40, [&] { flown += length(r.world.velocity(bird)) / 10; });
  CHECK(flown > 110);
}

TEST_CASE("a follower keeps its gap at the leader's pace, and stops when the leader does") {
  for (const float think : think_rates) {
    CAPTURE(think);
    Rig r(think);
    const EntityId dog = r.spawn({-10, 0}, {FollowLeader{}});
    const EntityId leader = r.put(mate, {0, 0});
    r.walk(leader, {30, 0}, 2);
    r.run(10);
    r.run(4, [&] { CHECK(std::abs(r.gap(dog, leader) - 2) < 0.4F); });
    r.run(6);
    CHECK(r.gap(dog, leader) < 2.5F);
    CHECK(length(r.world.velocity(dog)) == 0);
  }
}

TEST_CASE("a follower finds a leader that has gone behind a wall, and fails when it is gone") {
  Rig r;
  r.wall(20, 0, 20, 15);
  const EntityId dog = r.spawn({15, 5}, {FollowLeader{}});
  const EntityId leader = r.put(mate, {17, 5});
  r.run(1);
  r.teleport(leader, {25, 5});
  r.run(12);
  CHECK(r.gap(dog, leader) < 2.5F);
  r.world.remove(leader);
  r.run(1);
  CHECK(r.log.text == "+FollowLeader -FollowLeader:failed ");
}

TEST_CASE("soldiers take their stations and hold them on the march") {
  for (const float think : think_rates) {
    CAPTURE(think);
    Rig r(think);
    const NodeId squad = r.enlist(r.spawn({0, 0}, {GoTo({60, 0})}));
    REQUIRE(r.ai.set_commander(squad, Column{}));
    const EntityId first = r.spawn({3, 6}, {KeepFormation{}});
    const EntityId second = r.spawn({-9, -4}, {KeepFormation{}});
    r.enlist(first, squad);
    r.enlist(second, squad);
    for (const float seconds : {15.0F, 25.0F}) {
      r.run(seconds);
      const Vec3 leader = r.at(r.ai.node(squad)->body());
      CHECK(r.gap(first, leader - Vec3{2, 0}) < 0.5F);
      CHECK(r.gap(second, leader - Vec3{4, 0}) < 0.5F);
    }
  }
}

TEST_CASE("without a station KeepFormation is not chosen, and an order for it fails") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {KeepFormation{}});
  r.run(1);
  CHECK(r.log.text.empty());
  r.ai.order(r.enlist(id), {KeepFormation{}});
  r.run(1);
  CHECK(r.log.text == "+KeepFormation -KeepFormation:failed ");
}

TEST_CASE("followers who find the leader's heel taken soon stand, and do not shove") {
  Rig r;
  r.world = Stage({.avoid = true});
  r.wall(0, 18, 30, 18);
  r.wall(0, 22, 30, 22);
  r.wall(30, 18, 30, 22);
  r.world.add({.kinds = mate, .position = {29.5F, 20.5F}, .gives_way = false});
  std::vector<EntityId> followers;
  for (int file = 0; file < 3; ++file) {
    for (int rank = 0; rank < 5; ++rank) {
      const Point at{static_cast<float>(20 + rank), 19.5F + static_cast<float>(file)};
      followers.push_back(r.spawn(at, {FollowLeader{}}));
    }
  }
  r.run(3);
  int moving = 0;
  r.run(30, [&] {
    for (const EntityId id : followers)
      moving += static_cast<int>(r.world.move_status(id) == MoveStatus::moving);
  });
  CHECK(moving < 300);
}

TEST_CASE("a lamb with a narrow view does not forget the friend that it romps round") {
  Rig r;
  const EntityId lamb = r.spawn({0, 0}, {Play{}});
  r.brain(lamb).senses.fov_degrees = 90;
  r.put(mate, {3, 0});
  r.run(30);
  CHECK(r.log.text == "+Play ");
}

TEST_CASE("a lamb whose friend has slipped away does not tremble where it last saw it") {
  Rig r;
  const EntityId lamb = r.spawn({0, 0}, {Play{.speed = 5}});
  const EntityId other = r.put(mate, {2, 0});
  r.run(0.5F);
  r.teleport(other, {100, 0});
  Gait gait;
  r.run(3, [&] { gait.watch(r, lamb); });
  CHECK(gait.reversals <= 2);
}

TEST_CASE("a lamb does not tremble between a near friend and a far one that it sees by turns") {
  Rig r;
  const EntityId lamb = r.spawn({0, 0}, {Play{}});
  const EntityId other = r.put(mate, {3, 0});
  Gait gait;
  bool is_far = false;
  r.run(4, [&] {
    is_far = !is_far;
    r.teleport(other, r.at(lamb) + Vec3{is_far ? -9.0F : 3.5F, 0, 0});
    gait.watch(r, lamb);
  });
  CHECK(gait.reversals <= 4);
}

}  // namespace company_test
}  // namespace
