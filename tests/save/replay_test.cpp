#include <algorithm>
#include <cstdint>
#include <fstream>
#include <string>
#include <vector>
#include "save/checks.hpp"
#include "support/test_world.hpp"

namespace {
namespace replay_test {

using namespace cast;
using test::cause;
using test::read;

struct Tracker : AIPlayer<Tracker, Keys<Target>, Actions<Chase>> {
  static constexpr Senses senses{.interests = sheep};
  void analyze_world(const Percepts& seen) { remember<Target>(seen.nearest(sheep)); }
  void choose_action(auto& choice) const { static_cast<void>(choice.attempt(Chase{})); }
};

TEST_CASE("of equidistant targets the same is chosen, in any order of query") {
  test::QueryWorld start;
  const EntityId tracker = start.add({.kinds = hunter});
  for (const Point at : {Point(3, 4), Point(-5, 0), Point(0, 5), Point(4, -3)})
    start.add({.kinds = sheep, .position = at});
  std::vector<std::uint64_t> hashes;
  do {
    test::QueryWorld world = start;
    AISystem<test::QueryWorld, Tracker> ai;
    const Tracker& brain = *ai.spawn(world, tracker, Tracker{});
    ai.tick(world);
    CHECK(brain.recall<Target>()->id == EntityId(1));
    hashes.push_back(state_hash(ai));
  } while (std::next_permutation(start.living.begin(), start.living.end()));
  CHECK(std::ranges::count(hashes, hashes[0]) == 120);
}

std::string next_hashes(Scene& scene) {
  std::string hashes;
  for (int i = 0; i < 1000; ++i) {
    scene.tick();
    hashes += fmt::format("{:016x}\n", scene.hash());
  }
  return hashes;
}

// program.cmake runs these two in turn.
TEST_CASE("one process saves in mid-chase, and runs on" * doctest::skip()) {
  Scene scene;
  stir(scene);
  const Hunter& wolf = *scene.ai.get<Hunter>(scene.spawn<Hunter>({20, 25}));
  scene.tick(10);
  REQUIRE(wolf.running<Chase>());
  std::ofstream("chase.wits", std::ios::binary) << scene.save();
  std::ofstream("chase.hashes", std::ios::binary) << next_hashes(scene);
}

TEST_CASE("a new process loads it, and its next 1,000 hashes match" * doctest::skip()) {
  Scene scene;
  REQUIRE(cause(scene.load(read("chase.wits"))) == "");
  CHECK((next_hashes(scene) == read("chase.hashes")));
}

}  // namespace replay_test
}  // namespace
