// What perception costs in a crowd, counted in reads of the engine and calls of the veto.
#include <doctest/doctest.h>
#include <wits/system/ai_system.hpp>
#include "scenes.hpp"

namespace {
namespace crowd_test {

using namespace scenes;

/// The exact search asks for the loudness of each body that it looks at.
struct Counting : test::World {
  mutable std::size_t looks = 0;
  mutable std::size_t rays = 0;
  mutable std::size_t reads = 0;

  float loudness(Handle id) const { return ++looks, World::loudness(id); }
  bool line_clear(Vector from, Vector to) const { return ++rays, World::line_clear(from, to); }
  Vector position(Handle id) const { return ++reads, World::position(id); }
};

constexpr Senses keen{.interests = kind(0), .sight = 70, .fov_degrees = 240};

/// For each of `count` bodies that `place(i)` lays out.
template <class Creature>
double looks_each(int count, const Creature& creature, auto&& place) {
  Counting world;
  AISystem<Counting, Creature> ai;
  for (int i = 0; i < count; ++i) ai.spawn(world, world.add({kind(0), place(i)}), creature);
  ai.tick(world);
  return static_cast<double>(world.looks) / count;
}

TEST_CASE("a veto that refuses a whole crowd looks at each body only a few times") {
  Eye eye;
  eye.senses = keen;
  eye.senses.fov_degrees = 360;
  eye.veto_every = 1;
  const auto ranks = [](int i) {
    const int rank = i / 45;
    return Point{static_cast<float>(i % 45), static_cast<float>(rank)};
  };
  CHECK(looks_each(1000, eye, ranks) < 4 * 1000);
}

TEST_CASE("in a crowd on one point, or nearly, a think looks at few of the others") {
  for (const float spread : {0.0F, 0.01F, 1.0F}) {
    for (const std::uint8_t quota : {std::uint8_t{1}, std::uint8_t{8}}) {
      CAPTURE(spread);
      CAPTURE(quota);
      Eye eye;
      eye.senses = keen;
      eye.senses.quotas[0] = {kind(0), quota};
      Random random(1);
      const auto heap = [&](int i) {
        const Vec3 offset = random.direction() * spread;
        return i == 0 ? Point{900, 900} : Point{3, 3} + offset * random.uniform();
      };
      CHECK(looks_each(4000, eye, heap) < 400);
    }
  }
}

TEST_CASE("a blocked ray leads to the next nearest, and no ray is cast in vain") {
  Counting world;
  world.walls.emplace_back(Vec2{1, -1}, Vec2{1, 1});
  AISystem<Counting, Watcher> ai;
  Watcher watcher;
  watcher.senses = keen;
  const Watcher* const placed = ai.spawn(world, world.add({kind(0)}), watcher);
  for (const Point at : {Point{2, 0}, Point{3, 0.5F}, Point{1, 9}}) world.add({kind(0), at});
  const EntityId in_the_clear = world.add({kind(0), {1, 5}});
  watcher.senses.interests = kind(1);
  ai.spawn(world, world.add({kind(2), {-5, 0}}), watcher);
  ai.tick(world);
  CHECK(placed->view.at(0).at(0).id == in_the_clear);
  CHECK(world.rays == 3);
}

TEST_CASE("bodies that move slowly are read once a tick, and sorted now and then") {
  Counting world;
  Random random(1);
  for (int i = 0; i < 500; ++i) world.add(body({.side = 100}, random));
  AISystem<Counting, Watcher> ai;
  const auto reads_a_tick = [&](float step) {
    world.reads = 0;
    for (int tick = 0; tick < 64; ++tick) {
      for (test::Body& one : world.all) one.position += random.direction() * step;
      ai.tick(world);
    }
    return static_cast<double>(world.reads) / 64 / 500;
  };
  CHECK(reads_a_tick(0.05F) < 1.2);
  CHECK(reads_a_tick(5) < 2.3);
}

}  // namespace crowd_test
}  // namespace
