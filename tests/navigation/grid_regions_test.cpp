#include <doctest/doctest.h>
#include <map>
#include <vector>
#include <wits/navigation/detail/grid_footprint.hpp>
#include "navigation/grids.hpp"

namespace {
namespace grid_regions_test {
using namespace wits;
using detail::GridCell;

/// A number for each cell, the same for those that can reach each other, and 0 for a wall.
std::vector<int> flood(const GridMap& map) {
  const GridCell size{map.width(), map.height()};
  std::vector<int> labels(detail::index_in(size, {0, size.y}));
  for (int first = 0; first < size.x * size.y; ++first) {
    for (std::vector open{GridCell{first % size.x, first / size.x}}; !open.empty();) {
      const GridCell cell = open.back();
      open.pop_back();
      if (map.blocked(cell.x, cell.y) || labels[detail::index_in(size, cell)] != 0) continue;
      labels[detail::index_in(size, cell)] = first + 1;
      for (unsigned heading = 0; heading < 4; ++heading) {
        open.push_back(cell + detail::headings[heading]);
      }
    }
  }
  return labels;
}

TEST_CASE("regions stay exact at every level as single cells split and join them") {
  Random random(5);
  for (const GridCell size : {GridCell{9, 7}, {40, 35}, {270, 70}, {12, 1100}}) {
    const float walls = size.x == 12 ? 0.25F : 0.4F;
    GridMap map = test::random_map(random, size.x, size.y, walls);
    const detail::GridFootprint inside(map, 0);
    for (int round = 0; round < 12; ++round) {
      for (int edit = 0; edit < size.x * size.y / 40; ++edit) {
        const int x = test::below(random, size.x);
        map.set_blocked(x, test::below(random, size.y), random.chance(walls));
      }
      const std::vector<int> labels = flood(map);
      std::map<int, std::uint64_t> region_of{{0, 0}};
      std::map<std::uint64_t, int> label_of{{0, 0}};
      bool agree = true;
      for (int i = 0; i < size.x * size.y; ++i) {
        const int label = labels[static_cast<unsigned>(i)];
        const std::uint64_t region = inside.region({i % size.x, i / size.x});
        agree = agree && region_of.emplace(label, region).first->second == region &&
                label_of.emplace(region, label).first->second == label;
      }
      REQUIRE(agree);
    }
  }
}

TEST_CASE("the only gate between two halves of a map redoes one block of each level") {
  constexpr int side = 1024;
  GridMap map(side, side);
  for (int y = 0; y < side; ++y) map.set_blocked(500, y, y != 20);
  detail::GridBits bits = detail::GridFootprint(map, 0).bits();
  detail::GridRegions regions = detail::GridFootprint(map, 0).regions();
  for (const bool open : {false, true}) {
    bits.flip({500, 20});
    CHECK(regions.flipped(bits, {500, 20}) == 4);
    CHECK((regions.region(bits, {0, 0}) == regions.region(bits, {side - 1, side - 1})) == open);
  }
  bits.flip({100, 100});
  CHECK(regions.flipped(bits, {100, 100}) == 1);
}

TEST_CASE("a copy of a map's hashes finds just the tiles that differ now") {
  Random random(8);
  GridMap map = test::random_map(random, 200, 90, 0.1F);
  const detail::GridFootprint inside(map, 0);
  detail::GridHashes seen = inside.hashes();
  for (int round = 0; round < 50; ++round) {
    const GridMap before = map;
    for (int edit = 0; edit < round % 7; ++edit) {
      const int x = test::below(random, 200);
      const int y = test::below(random, 90);
      map.set_weight(x, y, test::below(random, 3));
      if (edit % 3 == 2) map.set_weight(x, y, before.weight(x, y));
    }
    std::vector<bool> expected(std::size_t{13} * 6);
    for (int i = 0; i < 200 * 90; ++i) {
      if (map.weight(i % 200, i / 200) == before.weight(i % 200, i / 200)) continue;
      expected[detail::index_in({13, 6}, detail::tile_of({i % 200, i / 200}))] = true;
    }
    std::vector<bool> found(expected.size());
    seen.catch_up(inside.hashes(), [&](GridCell tile) {
      found[detail::index_in({13, 6}, tile)] = true;
    });
    REQUIRE(found == expected);
  }
}

}  // namespace grid_regions_test
}  // namespace
