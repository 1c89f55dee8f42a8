// The pasture's animals among walls, checked with geometry that shares nothing with the library's.
#include "pasture/pasture.hpp"
#include <doctest/doctest.h>
#include <cmath>
#include <fstream>
#include <iterator>
#include <map>
#include <string>
#include <wits/sim/moving_ai.hpp>

namespace {
namespace pasture_test {

using namespace pasture;

bool crosses_wall(const GridMap& map, Vec3 from, Vec3 to) {
  const int steps = 1 + static_cast<int>(distance(from, to) * 10);
  for (int i = 0; i <= steps; ++i) {
    const Vec3 at = from + (to - from) * (static_cast<float>(i) / static_cast<float>(steps));
    if (map.blocked(static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))))
      return true;
  }
  return false;
}

struct Referee : Observer {
  const GridMap& map;
  int sights = 0;
  int through_walls = 0;

  void perceived(const Context& self, const auto& animal, const Percepts& seen) {
    for (const Sighting& sighting : seen.all()) {
      if (sighting.distance <= animal.senses.hearing && self.kinds(sighting.id) != grass) continue;
      ++sights;
      through_walls += static_cast<int>(crosses_wall(map, self.position(), sighting.position));
    }
  }
};

void check_walls(const GridMap& map, Head head, int ticks) {
  AISystem<Pasture, Sheep, Wolf> ai(ai_config(1));
  const Breeds<Sheep, Wolf> breeds;
  Pasture world(map, OpenGround(map), head, ai, breeds);
  Referee referee{{}, map};
  std::map<EntityId, Vec3> last;
  int walked_through = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    ai.tick(world, referee);
    world.advance(ai, breeds, referee);
    for (const EntityId id : world.bodies()) {
      Vec3& from = last.try_emplace(id, world.position(id)).first->second;
      walked_through += static_cast<int>(crosses_wall(map, from, world.position(id)));
      from = world.position(id);
    }
  }
  CHECK(referee.sights > 1000);
  CHECK(referee.through_walls == 0);
  CHECK(walked_through == 0);
  CHECK(world.catches > 0);
  CHECK(world.tufts_eaten > 0);
}

TEST_CASE("nobody on a pasture strewn with rocks walks or sees through one") {
  GridMap map(30, 30);
  Random random(3);
  for (int cell = 0; cell < 900; ++cell) map.set_blocked(cell % 30, cell / 30, random.chance(0.2F));
  check_walls(map, {40, 4}, 300);
}

#ifdef WITS_SHARED_DIR
TEST_CASE("nobody on a game's map walks or sees through a wall") {
  std::ifstream file(WITS_SHARED_DIR "/maps/lak203d.map");
  const std::string text(std::istreambuf_iterator<char>(file), {});
  check_walls(*read_moving_ai_map(text, "lak203d.map"), {500, 10}, 100);
}
#endif

}  // namespace pasture_test
}  // namespace
