#include <doctest/doctest.h>
#include <wits/agent/solo.hpp>
#include "support/centimetre_world.hpp"
#include "support/puppet.hpp"

namespace {
namespace spaces_test {

using namespace wits;

/// A 2D game at 32 pixels a metre.
struct Pixels : test::BaseWorld {
  using Vector = Vec2;
  static constexpr Space space{.units_per_metre = 32};

  Vec2 aimed, fired;

  Vec2 position(Handle id) const { return ground(BaseWorld::position(id)) * 32; }
  Vec2 velocity(Handle id) const { return ground(BaseWorld::velocity(id)) * 32; }
  Vec2 facing(Handle id) const { return ground(BaseWorld::facing(id)); }
  bool line_clear(Vec2 from, Vec2 to) const {
    return BaseWorld::line_clear(lifted(from / 32), lifted(to / 32));
  }
  const std::vector<Handle>& bodies() const { return living; }

  void apply(Handle id, const MoveTo<Vec2>& move) {
    BaseWorld::apply(id, MoveTo<Vec3>{lifted(move.destination / 32), move.speed / 32});
  }
  void apply(Handle /*id*/, Stop /*intent*/) {}
  void apply(Handle /*id*/, const Aim<Vec2>& aim) { aimed = aim.at; }
  void apply(Handle /*id*/, const Fire<Vec2>& fire) { fired = fire.at; }
};

TEST_CASE_TEMPLATE("a creature thinks in metres with z up, whatever the engine does", W, Pixels,
                   test::CentimetreWorld<Up::y>, test::CentimetreWorld<Up::z>) {
  const float height = std::is_same_v<W, Pixels> ? 0 : 3;
  W world;
  const EntityId self = world.add({test::sheep, {1, 2}, {0, 1, 0}});
  const EntityId seen = world.add({test::wolf, {1, 11, height}, {}, {0.5F, 2, 0}});
  world.add({test::wolf, {8, 2}});
  world.walls.push_back({{4, 0}, {4, 4}});
  test::Script script{.want = test::Want::hunt};
  script.on_execute = [&](Context& context) {
    CHECK(distance(context.facing(), {0, 1, 0}) < 1e-6F);
    context.move_to(context.position() + Vec3{2, -4, height}, {.speed = 1.5F});
  };
  Solo puppet(world, self, test::Puppet(script));
  puppet.think(world);

  const Sighting* const target = puppet->template recall<Target>();
  REQUIRE(target != nullptr);
  CHECK(target->id == seen);
  CHECK(target->position == Point{1, 11, height});
  CHECK(target->velocity == Vec3{0.5F, 2, 0});
  CHECK(world[self].move.destination == Vec3{3, -2, height});
  CHECK(world[self].move.speed == 1.5F);
}

TEST_CASE("aim and fire arrive in the engine's units, and a cleared aim need not be handled") {
  Pixels world;
  test::Script script{.on_execute = [](Context& context) {
    context.aim({1, 2});
    context.fire({.position = {3, 4}});
    context.clear_aim();
  }};
  Solo(world, world.add({}), test::Puppet(script)).think(world);
  CHECK(world.aimed == Vec2{32, 64});
  CHECK(world.fired == Vec2{96, 128});
}

}  // namespace spaces_test
}  // namespace
