// Where everything stands: a hamlet for each twenty villagers, side by side on one map.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>
#include <wits/core/name.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/world/kinds.hpp>

namespace colony {

using namespace wits;

inline constexpr Kinds villager = kind(0), wolf = kind(1), tree = kind(2), bush = kind(3),
                       bed = kind(4), bench = kind(5), forge = kind(6), rack = kind(7),
                       woodpile = kind(8), larder = kind(9);

struct Land {
  struct Object {
    Kinds kinds;
    Point position;
    float radius = 0;           ///< At zero it can be walked over.
    std::vector<Point> places;  ///< From which to use it.
    Name tag;
    Name other_tag = {};
  };
  struct Settler {
    std::string_view species;
    Point home;
  };

  GridMap map;
  std::vector<Object> objects;
  std::vector<Settler> villagers;
  std::vector<Point> dens;
};

Land survey(std::uint32_t villagers, std::uint64_t seed);

}  // namespace colony
