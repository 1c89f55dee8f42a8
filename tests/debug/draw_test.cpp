#include <cmath>
#include <map>
#include <vector>
#include <wits/debug/draw.hpp>
#include "debug/meadow.hpp"

namespace {
namespace draw_test {

using namespace meadow;

struct Sketch {
  std::map<Mark, std::vector<std::pair<Vec3, Vec3>>> lines;
  void operator()(Vec3 from, Vec3 to, Mark mark) { lines[mark].emplace_back(from, to); }
};

TEST_CASE("the cone and the range of hearing are drawn to scale") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  Sketch sketch;
  draw(scene.system, scene.world, ewe, sketch);
  float widest = 0;
  for (const auto& [from, to] : sketch.lines.at(Mark::cone)) {
    CHECK(length(to) == doctest::Approx(10));
    widest = std::max(widest, std::abs(std::atan2(to.y, to.x)));
  }
  CHECK(widest == doctest::Approx(detail::pi / 4));
  float round = 0;
  for (const auto& [from, to] : sketch.lines.at(Mark::hearing)) round += distance(from, to);
  CHECK(round == doctest::Approx(4 * detail::pi).epsilon(0.01));
  CHECK(sketch.lines.size() == 2);
}

TEST_CASE("a target becomes a memory at the place where it was last seen") {
  Meadow<> scene;
  scene.add_ewe();
  const EntityId wolf = scene.world.add({test::wolf, {5, 0}});
  for (const Mark expected : {Mark::target, Mark::memory}) {
    scene.system.tick(scene.world);
    scene.world[wolf].position = {50, 0};
    Sketch sketch;
    draw(scene.system, scene.world, sketch);
    CHECK(sketch.lines.at(expected) == std::vector{std::pair(Vec3{}, Vec3{5, 0, 0})});
    CHECK(sketch.lines.at(Mark::path).back().second == scene.world[EntityId(0)].move.destination);
    CHECK(sketch.lines.size() == 4);
  }
}

struct UprightWorld : test::World {
  static constexpr Space space{.up = Up::y, .units_per_metre = 100};
  static std::vector<Vec3> path(EntityId /*body*/) { return {{0, 0, 700}}; }
};

TEST_CASE("lines come in the engine's axes and units, by its path and past a headquarters") {
  Meadow<UprightWorld> scene;
  const EntityId leader = scene.add_ewe({0, 300, 800});
  const EntityId ewe = scene.add_ewe();
  const NodeId top = *scene.system.add_node({}, leader);
  REQUIRE(scene.system.add_node({.parent = *scene.system.add_node({.parent = top})}, ewe));
  scene.system.tick(scene.world);
  Sketch sketch;
  draw(scene.system, scene.world, ewe, sketch);
  for (const auto& [from, to] : sketch.lines.at(Mark::cone)) {
    CHECK(to.y == 0);
    CHECK(length(to) == doctest::Approx(1000));
  }
  CHECK(sketch.lines.at(Mark::link).at(0).second == Vec3{0, 300, 800});
  CHECK(sketch.lines.at(Mark::path).at(1).first == Vec3{0, 0, 700});

  scene.world.remove(ewe);
  sketch.lines.clear();
  draw(scene.system, scene.world, ewe, sketch);
  CHECK(sketch.lines.empty());
}

}  // namespace draw_test
}  // namespace
