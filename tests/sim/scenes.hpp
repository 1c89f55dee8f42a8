#pragma once
#include <algorithm>
#include <vector>
#include <wits/sim/world.hpp>

/// The maps, and the listener, that the tests of the ready-made world share.
namespace sim_scenes {

using wits::EntityId;
using wits::GridMap;
using wits::MoveStatus;
using wits::Point;
using wits::Ticket;
using wits::Vec3;
using wits::sim::World;
using Move = wits::MoveTo<Vec3>;
using Statuses = std::vector<MoveStatus>;

/// Stands in for an AISystem.
struct Listener {
  float tick_seconds = 0.1F;
  Statuses heard{};
  Ticket ticket{};

  const Listener& clock() const { return *this; }
  void answer(EntityId /*id*/, Ticket answered, MoveStatus status) {
    heard.push_back(status);
    ticket = answered;
  }
  void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step(*this);
  }
  auto count(MoveStatus status) const { return std::count(heard.begin(), heard.end(), status); }
};

/// A wall down column `size / 2`, with a door of `door` cells from row `top`.
inline GridMap two_rooms(int size, int top, int door) {
  GridMap map(size, size);
  for (int y = 0; y < size; ++y) map.set_blocked(size / 2, y, y < top || y >= top + door);
  return map;
}

inline GridMap rubble(wits::Random& random) {
  GridMap map(24, 24);
  for (int cell = 0; cell < 24 * 24; ++cell) {
    map.set_blocked(cell % 24, cell / 24, random.chance(0.2F));
  }
  return map;
}

inline Point open_place(const GridMap& map, wits::Random& random) {
  for (;;) {
    const Point place{random.uniform(0, 24), random.uniform(0, 24)};
    if (map.is_clear(place, place, 0.4F)) return place;
  }
}

}  // namespace sim_scenes
