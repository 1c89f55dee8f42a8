// What each action does when it can see a place and cannot get there.
#include "rig.hpp"

namespace {
namespace no_way_test {

using namespace rig;

/// A fence runs down x = 15.
struct Pen : Rig {
  explicit Pen(bool unmapped = false) {
    wall(15, 0, 15, 59);
    world.fenced = true;
    world.unmapped = unmapped;
  }
};

TEST_CASE("food behind a fence is passed over for food in the pen, however much of it there is") {
  for (const bool pathfind : {true, false}) {
    for (const int tufts : {1, 30}) {
      CAPTURE(pathfind);
      CAPTURE(tufts);
      Pen r;
      r.spawn({13, 10}, {Forage{.pathfind = pathfind}});
      for (int i = 0; i < tufts; ++i) r.put(food, {17.5F, 7 + static_cast<float>(i) / 5});
      const EntityId inside = r.put(food, {3, 10});
      r.run(16);
      CHECK((r.world.bites == std::vector{inside}));
    }
  }
}

TEST_CASE("each action that goes to a body passes over one behind a fence for the next") {
  for (const bool unmapped : {false, true}) {
    for (const AnyAction& action : std::initializer_list<AnyAction>{
             GotoFood{}, GotoFood{.pathfind = true}, Chase{}, Chase{.pathfind = true},
             Attack{.range = 1}, Attack{.range = 1, .pathfind = true}, Play{.radius = 1},
             FlockWithFriends{.min_gap = 1, .max_gap = 2.5F}}) {
      CAPTURE(std::string(action.name()));
      CAPTURE(unmapped);
      Pen r(unmapped);
      const EntityId id = r.spawn({13, 10}, {action});
      r.put(food | mate | prey, {18, 10});
      const EntityId inside = r.put(food | mate | prey, {5, 10});
      r.run(12);
      CHECK(r.gap(id, inside) < 3);
    }
  }
}

TEST_CASE("with nothing else to go for, an action fails once and lets the next choice run") {
  for (const AnyAction& action : std::initializer_list<AnyAction>{
           GotoFood{}, Forage{}, Forage{.pathfind = true}, Chase{}, Chase{.pathfind = true},
           Attack{.range = 1}, Play{.radius = 1}}) {
    CAPTURE(std::string(action.name()));
    Pen r;
    const EntityId id = r.spawn({13, 10}, {action, Wait{}});
    r.put(food | mate | prey, {18, 10});
    r.run(25);
    CHECK(r.log.count(":failed") == 1);
    CHECK(r.doing(id) == "Wait");
  }
}

TEST_CASE("no action goes on pushing at a fence") {
  for (const bool unmapped : {false, true}) {
    for (const AnyAction& action : std::initializer_list<AnyAction>{
             FlockWithFriends{.min_gap = 1, .max_gap = 2}, Play{}, Boids{}, WanderSimple{},
             RandomWalk{}, SearchLastSeen{.pathfind = false}, SearchLastSeen{},
             Patrol{.path = {{10, 10}, {20, 10}}, .pathfind = false}}) {
      CAPTURE(std::string(action.name()));
      CAPTURE(unmapped);
      Pen r(unmapped);
      const EntityId id = r.spawn({13, 10}, {action});
      r.put(actor | mate | prey, {17.5F, 10});
      Gait gait;
      r.run(60, [&] { gait.watch(r, id); });
      CHECK(gait.stuck_seconds < (unmapped ? 20 : 5));
    }
  }
}

TEST_CASE("food that was passed over is eaten as soon as the gate opens") {
  Pen r;
  r.spawn({13, 10.5F}, {Forage{.pathfind = true}, Wait{}});
  r.put(food, {18, 10.5F});
  r.run(5);
  r.world.map()->set_blocked(15, 10, false);
  r.run(4);
  CHECK(r.world.bites.size() == 1);
}

TEST_CASE("an order to go for what was passed over is tried, and fails by itself") {
  Pen r;
  const EntityId id = r.spawn({13, 10}, {Chase{.pathfind = true}});
  const EntityId hare = r.put(prey, {18, 10});
  r.put(prey, {18, 12});
  r.run(2);
  r.world.map()->set_blocked(15, 3, false);
  r.ai.order(r.enlist(id), {Chase{.reach = 1, .pathfind = true}, Sighting{hare, {18, 10}}});
  REQUIRE(r.run_to_exit(15));
  CHECK(r.log.text.ends_with("-Chase:done "));
}

TEST_CASE("a wide body does not stroll at a gap that only its eyes fit through") {
  for (const AnyAction& action : {AnyAction(WanderSimple{}), AnyAction(RandomWalk(6))}) {
    Rig r;
    for (int i = 0; i <= 6; i += 2) {
      r.wall(6, i, 6, i);
      r.wall(i, 6, i, 6);
    }
    const EntityId ox = r.spawn({3, 3}, {action});
    r.world.set_body(ox, {.kinds = actor, .position = {3, 3}, .radius = 0.9F});
    Gait gait;
    r.run(100, [&] { gait.watch(r, ox); });
    CHECK(gait.stuck_seconds == 0);
    CHECK(gait.reversals > 5);
  }
}

}  // namespace no_way_test
}  // namespace
