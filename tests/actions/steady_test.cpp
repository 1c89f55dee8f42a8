// Actions keep a steady course among others: they neither dither nor push where there is no room.
#include "actions/rig.hpp"

namespace {
namespace steady_test {

using namespace rig;

/// Its goal changes sides on every think, for half a minute, and then once more after a rest.
struct Waver {
  static Status execute(Context& self) {
    const Tick now = self.clock().now;
    const bool east = now < 300 ? now % 2 == 0 : now < 400;
    const Point to{east ? 500.0F : -500.0F, 0};
    if (action_kit::may_turn_to(self, to)) self.move_to(to, {.speed = 2});
    return Status::running;
  }
};

struct Waverer : AIPlayer<Waverer, Keys<>, Actions<Waver>> {
  static constexpr Senses senses{};
  static void analyze_world(const Percepts& /*seen*/) {}
  static void choose_action(auto& choice) { choice.otherwise(Waver{}); }
};

TEST_CASE("may_turn_to spaces about-turns out up to four seconds, and forgets them after a calm") {
  sim::World world;
  AISystem<sim::World, Waverer> ai({.tick_seconds = 0.1F, .think_seconds = 0.1F});
  const EntityId id = world.add({.facing = {1, 0, 0}});
  ai.spawn(world, id, Waverer{});
  std::vector<int> turns;
  for (int tick = 0; tick < 410; ++tick) {
    const Vec3 before = world.velocity(id);
    ai.tick(world);
    world.step(ai);
    if (dot(before, world.velocity(id)) < 0) turns.push_back(tick);
  }
  REQUIRE(turns.size() > 6);
  const int tenths[] = {5, 10, 20, 40, 40};
  for (std::size_t i = 0; i < 5; ++i) CHECK(std::abs(turns[i + 1] - turns[i] - tenths[i]) <= 1);
  CHECK(turns.back() == 400);
}

struct Throng : Rig {
  explicit Throng(float think_seconds = 0.1F) : Rig(think_seconds) {
    world = Stage({.avoid = true});
  }
  /// A dead end that opens to the east.
  void alley(int width) {
    wall(0, 9, 30, 10 + width);
    for (int cell = 0; cell < 30 * width; ++cell)
      world.map()->set_blocked(1 + cell % 30, 10 + cell / 30, false);
  }
};

TEST_CASE("a forager whose food is soon gone stands a moment before it strolls") {
  Rig r;
  const EntityId id = r.spawn({10, 10}, {Forage{.bite_seconds = 0.3F}, WanderSimple{}});
  r.put(food, {10.5F, 10});
  r.run(2.5F);
  CHECK(r.world.eaters == std::vector{id});
  CHECK(r.doing(id) == "WanderSimple");
  CHECK(r.gap(id, Point{10, 10}) == 0);
  r.run(1.5F);
  CHECK(r.gap(id, Point{10, 10}) > 0.3F);
}

TEST_CASE("strollers who are hemmed in by their own kind mostly stand") {
  for (const AnyAction& stroll : {AnyAction(WanderSimple{}), AnyAction(RandomWalk(3, 2))}) {
    Throng r;
    r.alley(1);
    const EntityId id = r.spawn({10.5F, 10.5F}, {stroll});
    for (const float x : {9.5F, 11.5F})
      r.world.add({.kinds = actor, .position = {x, 10.5F}, .gives_way = false});
    int pushing = 0;
    r.run(120, [&] { pushing += r.world.move_status(id) == MoveStatus::moving ? 1 : 0; });
    CHECK(pushing < 400);
  }
}

TEST_CASE("food behind a wall that a straight walk has met is not set out for") {
  Rig r;
  r.world.fenced = true;
  r.wall(12, 0, 12, 59);
  const EntityId id = r.spawn({10, 30}, {GotoFood{}, Wait{100}});
  const EntityId first = r.put(food, {16, 30});
  r.run(8);
  r.world.remove(first);
  const int starts = r.log.count("+GotoFood");
  r.put(food, {16, 31});
  r.run(5);
  CHECK(r.log.count("+GotoFood") == starts);
  r.brain(id).wishes = {GotoFood{.pathfind = true}};
  r.run(1);
  CHECK(r.log.count("+GotoFood") > starts);
}

TEST_CASE("the last to flee into a dead end cowers behind the others") {
  Throng r;
  r.alley(1);
  std::vector<EntityId> herd;
  for (const float x : {3.5F, 4.5F}) herd.push_back(r.spawn({x, 10.5F}, {FleePredator{}}));
  r.world.add({.kinds = threat, .position = {9.5F, 10.5F}, .gives_way = false});
  r.run(3);
  int pushing = 0;
  r.run(10, [&] { pushing += r.world.move_status(herd[1]) == MoveStatus::moving ? 1 : 0; });
  CHECK(pushing < 10);
  CHECK(r.at(herd[1]).x < 3.5F);
}

TEST_CASE("one that a faster threat keeps heading off does not run to and fro") {
  Rig r;
  const EntityId id = r.spawn({40, 20}, {FleePredator{.speed = 2.5F, .safe_distance = 12}});
  r.brain(id).senses.fov_degrees = 360;
  r.wall(50, 0, 50, 59);
  for (const float y : {15.0F, 20.0F, 25.0F}) r.put(threat, {49, y});
  const EntityId dog = r.put(threat, {37, 20});
  Gait gait;
  r.run(12, [&] {
    r.walk(dog, r.at(id) + r.world.velocity(id) * 0.8F - Vec3{3, 0, 0}, 6);
    gait.watch(r, id);
  });
  CHECK(gait.reversals < 6);
}

TEST_CASE("a searcher whose comrades fill the way to the spot searches from behind them") {
  Throng r;
  r.alley(2);
  r.world.add({.kinds = prey, .position = {1.7F, 11}, .radius = 0.7F});
  for (const float x : {3.2F, 4.7F})
    r.world.add({.kinds = actor, .position = {x, 11}, .radius = 0.7F});
  const EntityId id =
      r.world.add({.kinds = actor, .position = {12, 11}, .facing = {-1, 0, 0}, .radius = 0.7F});
  r.ai.spawn(r.world, id, Actor{})->wishes = {SearchLastSeen{.radius = 1, .seconds = 60}};
  r.run(5);
  Gait gait;
  r.run(5, [&] { gait.watch(r, id); });
  CHECK(gait.stuck_seconds < 1);
  CHECK(r.at(id).x < 7);
}

TEST_CASE("one who plays and thinks slowly stays near its circle") {
  Rig r(1);
  const EntityId id = r.spawn({12, 10}, {Play{.speed = 5}});
  r.brain(id).senses.fov_degrees = 360;
  const EntityId other = r.put(mate, {10, 10});
  r.run(5);
  float farthest = 0;
  r.run(60, [&] { farthest = std::max(farthest, r.gap(id, other)); });
  CHECK(farthest < 2.5F);
}

TEST_CASE("between two friends who are both too near, it does not tremble") {
  for (const float think_seconds : {0.2F, 0.5F}) {
    Throng r(think_seconds);
    const EntityId id = r.spawn({10, 10}, {FlockWithFriends{.speed = 5}});
    r.brain(id).senses.fov_degrees = 360;
    for (const float x : {8.15F, 11.9F}) r.put(mate, {x, 10});
    Gait gait;
    r.run(20, [&] { gait.watch(r, id); });
    CHECK(gait.reversals < 14);
  }
}

}  // namespace steady_test
}  // namespace
