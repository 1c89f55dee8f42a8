// The ground of a scene: made from its seed, or taken from a game's map.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>
#include <wits/navigation/grid_map.hpp>

namespace soak {

using namespace wits;

/// Draws from the low end up to, but not including, the high end.
inline int between(Random& random, int low, int high) {
  return low + static_cast<int>(random.below(static_cast<std::uint32_t>(high - low)));
}

template <class T, std::size_t Count>
T one_of(Random& random, const T (&choices)[Count]) {
  return choices[random.below(Count)];
}

struct Block {
  int x = 0, y = 0, width = 1, height = 1;

  void set(GridMap& map, bool blocked) const {
    for (int row = y; row < y + height && row < map.height(); ++row) {
      for (int column = x; column < x + width && column < map.width(); ++column)
        map.set_blocked(column, row, blocked);
    }
  }
};

struct Terrain {
  std::string name;
  GridMap map;
  std::vector<Block> doors = {};  ///< They stand open.
};

inline Terrain boulders(Random& random) {
  Terrain made{"boulders", GridMap(40, 40)};
  for (int left = between(random, 0, 30); left != 0; --left) {
    Block{between(random, 0, 40), between(random, 0, 40), between(random, 1, 6),
          between(random, 1, 6)}
        .set(made.map, true);
  }
  return made;
}

/// Rooms of `side` metres with their walls. Most walls have a door, from one to three metres wide.
inline Terrain rooms(Random& random, std::string name, int side) {
  const int size = 36 / side * side - 1;
  Terrain made{std::move(name), GridMap(size, size)};
  for (int line = side - 1; line < size; line += side) {
    Block{line, 0, 1, size}.set(made.map, true);
    Block{0, line, size, 1}.set(made.map, true);
    for (int start = 0; start < size; start += side) {
      for (const bool upright : {false, true}) {
        if (random.chance(0.25F)) continue;
        const int width = between(random, 1, 4);
        const int along = start + between(random, 0, side - width);
        made.doors.push_back(upright ? Block{line, along, 1, width} : Block{along, line, width, 1});
      }
    }
  }
  for (const Block& door : made.doors) door.set(made.map, false);
  return made;
}

inline Terrain generate(Random& random) {
  switch (random.below(4)) {
    case 0:
      return rooms(random, "halls", 18);
    case 1:
      return rooms(random, "rooms", 9);
    case 2:
      return rooms(random, "warren", 4);
    default:
      return boulders(random);
  }
}

}  // namespace soak
