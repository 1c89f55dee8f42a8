// A crowd that is spawned on one point.
#include <doctest/doctest.h>
#include <cstddef>
#include <cstdint>
#include <vector>
#include "scenes.hpp"

namespace {
namespace heap_test {

using namespace sim_scenes;

TEST_CASE("a crowd spawned on one point spreads out and walks off, and nobody is stuck") {
  World world{{.avoid = true}};
  for (int i = 0; i < 200; ++i) world.apply(world.add({}), Move{{500, 0}, 2});
  Listener listener;
  listener.run(world, 120);
  CHECK(listener.heard.empty());
  int overlaps = 0;
  for (const EntityId a : world.bodies()) {
    CHECK(world.position(a).x > 1);
    for (const EntityId b : world.bodies())
      overlaps += a != b && distance(world.position(a), world.position(b)) < 0.7F ? 1 : 0;
  }
  CHECK(overlaps == 0);
}

TEST_CASE("right of way costs no more for a larger heap at a door") {
  const GridMap map = two_rooms(40, 20, 1);
  const auto work_for = [&](std::size_t count) {
    wits::Random random(1);
    std::vector<wits::detail::Motion> motions(count);
    std::vector<wits::detail::Traveller> travellers;
    for (wits::detail::Motion& motion : motions) {
      motion.speed = 2;
      motion.status = MoveStatus::moving;
      motion.passage.stalled_seconds = 1;
      const wits::Vec2 at{random.uniform(18, 19.5F), random.uniform(20, 21)};
      travellers.push_back({.motion = &motion, .at = at, .radius = 0.4F, .heading = {1, 0}});
    }
    wits::detail::RightOfWay right_of_way(std::pmr::get_default_resource());
    right_of_way.settle(travellers, &map, [](std::size_t /*i*/, auto&& visit) {
      visit(wits::Vec2{30, 20.5F});
    });
    return right_of_way.work();
  };
  const std::uint64_t few = work_for(200);
  CHECK(few > 0);
  CHECK(work_for(2000) < 2 * few);
}

}  // namespace heap_test
}  // namespace
