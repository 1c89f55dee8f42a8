#include <doctest/doctest.h>
#include <limits>
#include <wits/agent/solo.hpp>
#include "scenes.hpp"
#include "support/puppet.hpp"

namespace {
namespace can_walk_test {

using namespace sim_scenes;

template <class Engine>
bool can_walk(Engine& world, EntityId id, Point to) {
  bool answer = false;
  wits::Solo<test::Puppet>(world, id).with_context(
      world, [&](wits::Context& self) { answer = self.can_walk(to); });
  return answer;
}

TEST_CASE("a wide body cannot walk through a slit that a narrow one can") {
  World world;
  world.set_map(two_rooms(20, 10, 1));
  const EntityId dog = world.add({.position = {5, 10.5F}});
  const EntityId horse = world.add({.position = {5, 10.5F}, .radius = 0.7F});
  CHECK(can_walk(world, dog, {15, 10.5F}));
  CHECK_FALSE(can_walk(world, horse, {15, 10.5F}));
  CHECK(can_walk(world, horse, {8, 10.5F}));
  CHECK_FALSE(can_walk(world, dog, {std::numeric_limits<float>::quiet_NaN(), 1}));
}

TEST_CASE("a fence that can be seen through cannot be walked through") {
  struct Pen : World {
    static bool line_clear(Vec3 /*from*/, Vec3 /*to*/) { return true; }
  } world;
  world.set_map(two_rooms(20, 0, 0));
  CHECK_FALSE(can_walk(world, world.add({.position = {5, 10}}), {15, 10}));
}

TEST_CASE("a body that is pressed into a wall can walk away from it") {
  World world;
  world.set_map(two_rooms(20, 0, 0));
  const EntityId id = world.add({.position = {9.9F, 10}});
  CHECK(can_walk(world, id, {5, 12}));
  CHECK_FALSE(can_walk(world, id, {15, 10}));
}

TEST_CASE("in an engine that does not say, what can be seen can be walked") {
  test::World world;
  world.walls.push_back({{5, -1}, {5, 1}});
  const EntityId id = world.add({});
  CHECK(can_walk(world, id, {4, 0}));
  CHECK_FALSE(can_walk(world, id, {6, 0}));
}

}  // namespace can_walk_test
}  // namespace
