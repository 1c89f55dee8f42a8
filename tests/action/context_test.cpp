#include <doctest/doctest.h>
#include <array>
#include <limits>
#include <wits/agent/solo.hpp>
#include "support/misuse.hpp"
#include "support/puppet.hpp"

namespace {
namespace context_test {

using namespace wits;
using Log = std::vector<std::string>;

struct Bark {
  int volume = 0;
};
struct Howl {};

struct Yard : test::World {
  using Intents = wits::Intents<Bark>;
  using World::apply;
  void apply(Handle id, const Bark& bark) { note(id, bark.volume == 11 ? "loud bark" : "bark"); }

  /// Goes by way of (5, 5).
  static PathStatus find_path(Vector from, Vector to, auto&& visit) {
    for (const Vector waypoint : {from, Vector{5, 5}, to}) visit(waypoint);
    return PathStatus::found;
  }
};

struct Rig {
  Yard world;
  EntityId self = world.add({test::sheep});
  Solo<test::Puppet> solo{world, self};

  /// The intents that `use` sent.
  Log act(const std::function<void(Context&)>& use) {
    solo.with_context(world, use);
    return std::exchange(world.intents, {});
  }
  Log move(Point to, Move how = {}) {
    return act([&](Context& context) { context.move_to(to, how); });
  }
  MoveStatus status() {
    MoveStatus found{};
    act([&](Context& context) { found = context.move_status(); });
    return found;
  }
  Ticket ticket() const { return world[self].move.ticket; }
};

TEST_CASE_FIXTURE(Rig, "the same move is sent once, and any change sends it again") {
  CHECK(move({5, 0}) == Log{"0 move"});
  CHECK(move({5, 0}).empty());
  CHECK(move({5, 1}).size() == 1);
  CHECK(move({5, 1}, {.speed = 2}).size() == 1);
  CHECK(move({5, 1}, {.speed = 2, .arrive = false}).size() == 1);
  CHECK(move({5, 1}, {.speed = 2, .arrive = false, .pathfind = true}).size() == 1);
  const MoveTo<Vec3>& sent = world[self].move;
  CHECK((sent.destination == Vec3{5, 1} && sent.speed == 2 && !sent.arrive && sent.pathfind));
}

TEST_CASE_FIXTURE(Rig, "only the last move of a think is sent, and only a mover is stopped") {
  CHECK(act([](Context& context) { context.stop(); }).empty());
  CHECK(act([](Context& context) {
          context.move_to({1, 0});
          context.stop();
          context.move_to({2, 0});
        }) == Log{"0 move"});
  CHECK(world[self].move.destination == Vec3{2, 0});
  CHECK(act([](Context& context) { context.stop(); }) == Log{"0 stop"});
  CHECK(move({2, 0}) == Log{"0 move"});
}

TEST_CASE_FIXTURE(Rig, "an answer is kept while the move is repeated") {
  move({5, 0});
  CHECK(status() == MoveStatus::moving);
  solo.answer(ticket(), MoveStatus::stuck);
  CHECK(move({5, 0}).empty());
  CHECK(status() == MoveStatus::stuck);
}

TEST_CASE_FIXTURE(Rig, "a late answer to a replaced or stopped move is dropped") {
  move({5, 0});
  const Ticket old = ticket();
  move({6, 0});
  solo.answer(old, MoveStatus::arrived);
  CHECK(status() == MoveStatus::moving);
  act([](Context& context) { context.stop(); });
  solo.answer(ticket(), MoveStatus::arrived);
  CHECK(status() == MoveStatus::idle);
}

TEST_CASE_FIXTURE(Rig, "a body that is pushed away after it arrived is sent back") {
  move({0.1F, 0});
  solo.answer(ticket(), MoveStatus::arrived);
  CHECK(move({0.1F, 0}).empty());
  world[self].position = {3, 0};
  CHECK(move({0.1F, 0}) == Log{"0 move"});
  CHECK(status() == MoveStatus::moving);
}

TEST_CASE_FIXTURE(Rig, "the engine is never sent to NaN, nor at a speed that is not a number") {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  move({5, 0}, {.speed = nan});
  CHECK(world[self].move.speed == 0);
  CHECK(move({nan, 0}) == Log{"0 stop"});
  CHECK(move({0, 1e30F}).empty());
}

TEST_CASE_FIXTURE(Rig, "intents arrive in order after the move, and the last word on aim stands") {
  CHECK(act([](Context& context) {
          context.clear_aim();
          context.aim({1, 1});
          context.fire({});
          context.send(Bark{11});
          context.send(Eat{});
          context.move_to({1, 0});
        }) == Log{"0 move", "0 clear aim", "0 aim", "0 fire", "0 loud bark", "0 eat"});
  CHECK(act([](Context& context) {
          context.aim({1, 1});
          context.clear_aim();
        }) == Log{"0 aim", "0 clear aim"});
}

TEST_CASE_FIXTURE(Rig, "an intent that the adapter does not handle is misuse that names it") {
  const std::string message = test::misuse_of([&] {
    CHECK(act([](Context& context) {
            context.send(Howl{});
            context.send(Bark{});
          }) == Log{"0 bark"});
  });
  CHECK(message.find("intent Howl:") != std::string::npos);
}

TEST_CASE_FIXTURE(Rig, "the common queries ignore the creature's senses") {
  const EntityId behind = world.add({test::wolf, {-30, 0}, {1, 0, 0}, {0, 2, 0}});
  world.add({test::wolf, {0, 30}});
  const EntityId gone = world.add({test::wolf, {1, 0}});
  world.remove(gone);
  world.walls.push_back({{-5, -1}, {-5, 1}});
  act([&](Context& context) {
    const std::optional<Sighting> closest = context.closest(test::wolf | test::sheep, 30);
    REQUIRE(closest);
    CHECK((closest->id == behind && closest->distance == 30 && closest->velocity.y == 2));
    CHECK_FALSE(context.closest(test::wolf, 29.9F));
    CHECK_FALSE(context.closest(test::grass, forever));
    CHECK_FALSE(context.locate(gone));
    CHECK_FALSE(context.locate(EntityId{}));
    CHECK(context.kinds(behind) == test::wolf);
    CHECK(context.kinds(gone) == Kinds{});
    CHECK_FALSE(context.line_of_sight({-30, 0}));
    CHECK(context.line_of_sight({0, 30}));
    CHECK_FALSE(context.closest_player());
  });
}

TEST_CASE_FIXTURE(Rig, "of bodies equally close, the lowest id is the closest in any order") {
  const EntityId lowest = world.add({test::wolf, {3, 4}});
  for (const Point at : {Point{-3, 4}, Point{0, -5}}) world.add({test::wolf, at});
  for (std::size_t i = 0; i < world.living.size(); ++i) {
    world.living.push_back(world.living.front());
    world.living.erase(world.living.begin());
    act([&](Context& context) { CHECK(context.closest(test::wolf, 5)->id == lowest); });
  }
}

TEST_CASE_FIXTURE(Rig, "a watcher sees a creature only in its range, its cone and the clear") {
  const EntityId guard = world.add({test::wolf, {8, 0}, {-1, 0, 0}});
  const auto seen_with = [&](const Senses& senses) {
    bool seen = false;
    act([&](Context& context) { seen = context.can_see_me(guard, senses); });
    return seen;
  };
  CHECK(seen_with({.fov_degrees = 90}));
  CHECK_FALSE(seen_with({.sight = 7, .hearing = 20}));
  world[guard].facing = {0, 1, 0};
  CHECK_FALSE(seen_with({.fov_degrees = 90}));
  CHECK(seen_with({}));
  world.walls.push_back({{4, -1}, {4, 1}});
  CHECK_FALSE(seen_with({}));
}

TEST_CASE_FIXTURE(Rig, "a path is the engine's, and says when it did not fit") {
  act([](Context& context) {
    std::array<Point, 3> path;
    const PathResult whole = context.find_path({9, 0}, path);
    CHECK((whole.status == PathStatus::found && whole.count == 3 && !whole.truncated));
    CHECK(path[1] == Point{5, 5});
    const PathResult cut = context.find_path({9, 0}, std::span(path).first(2));
    CHECK((cut.count == 2 && cut.truncated));
    CHECK(context.find_path({1e30F, 0}, path).status == PathStatus::bad_endpoint);
  });
}

TEST_CASE_FIXTURE(Rig, "without the engine's paths, only a straight line is found") {
  world.walls.push_back({{4, -1}, {4, 1}});
  solo.with_context(static_cast<test::World&>(world), [](Context& context) {
    std::array<Point, 3> path;
    CHECK(context.find_path({0, 9}, path).count == 2);
    CHECK(context.find_path({9, 0}, path).status == PathStatus::no_path);
  });
}

TEST_CASE_FIXTURE(Rig, "random numbers depend on the seed, the body, the tick and the draw") {
  const EntityId other = world.add({});
  const auto draw = [&](std::uint64_t seed, EntityId body, Tick now, int skip) {
    std::uint64_t bits = 0;
    const std::function<void(Context&)> use = [&](Context& context) {
      for (int i = 0; i <= skip; ++i) bits = context.random().bits();
    };
    Solo<test::Puppet>(world, body, {}, {.now = now}, seed).with_context(world, use);
    return bits;
  };
  const std::uint64_t first = draw(1, self, 1, 0);
  CHECK(draw(1, self, 1, 0) == first);
  for (const std::uint64_t bits :
       {draw(2, self, 1, 0), draw(1, other, 1, 0), draw(1, self, 2, 0), draw(1, self, 1, 1)})
    CHECK(bits != first);
}

}  // namespace context_test
}  // namespace
