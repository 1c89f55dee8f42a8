// Squares of 16 by 16 cells as rows of bits, in which a flood fills a whole row at a step.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <wits/core/detail/math.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/detail/grid_bits.hpp>

namespace wits::detail {

inline constexpr int tile_bits = 4;
inline constexpr int tile_side = 1 << tile_bits;

constexpr GridCell tile_of(GridCell cell) { return {cell.x >> tile_bits, cell.y >> tile_bits}; }
constexpr GridCell within_tile(GridCell cell) { return cell - tile_of(cell) * tile_side; }
constexpr GridCell tiles_for(GridCell size) {
  return tile_of(size + GridCell{tile_side - 1, tile_side - 1});
}

/// A set of one tile's cells.
struct TileCells {
  std::array<std::uint16_t, tile_side> rows{};

  /// Those that are the lowest cell of an open square, `side` cells wide. None off the map.
  static TileCells open(const GridBits& bits, GridCell tile, int side = 1) {
    TileCells cells;
    const GridCell low = tile * tile_side;
    if (!is_within(low, bits.size())) return cells;
    const GridCell room = bits.size() - low;
    const std::uint64_t on_map = (std::uint64_t{1} << lesser(room.x, 2 * tile_side)) - 1;
    for (int y = 0; y < tile_side && y + side <= room.y; ++y) {
      std::uint64_t row = on_map;
      for (int i = 0; i < side; ++i) row &= bits.word(bits.bit(0, low + GridCell{0, y + i}));
      for (int i = 1; i < side; ++i) row &= row >> 1U;
      cells.add_row(y, static_cast<unsigned>(row));
    }
    return cells;
  }

  /// A cell is named by its place on the map, or in the tile.
  static TileCells only(GridCell cell) {
    TileCells cells;
    cells.add_row(within_tile(cell).y, 1U << within_tile(cell).x);
    return cells;
  }
  bool has(GridCell cell) const {
    return (row(within_tile(cell).y) >> within_tile(cell).x & 1U) != 0;
  }
  bool empty() const { return rows == TileCells{}.rows; }

  unsigned row(int y) const { return rows[static_cast<unsigned>(y)]; }
  void add_row(int y, unsigned cells) {
    rows[static_cast<unsigned>(y)] |= static_cast<std::uint16_t>(cells);
  }

  /// Visits places in the tile, row by row.
  void for_each(auto&& visit) const {
    for (int y = 0; y < tile_side; ++y) {
      for (unsigned rest = row(y); rest != 0; rest &= rest - 1) {
        visit(GridCell{std::countr_zero(rest), y});
      }
    }
  }

  /// The cells along the edge that lies at a straight heading, with x or y rising by the bit.
  unsigned edge(unsigned heading) const {
    const int at = heading < 2 ? tile_side - 1 : 0;
    if (heading % 2 == 1) return row(at);
    unsigned cells = 0;
    for (int y = 0; y < tile_side; ++y) cells |= (row(y) >> at & 1U) << y;
    return cells;
  }
  void add_edge(unsigned heading, unsigned cells) {
    const int at = heading < 2 ? tile_side - 1 : 0;
    if (heading % 2 == 1) return add_row(at, cells);
    for (; cells != 0; cells &= cells - 1) add_row(std::countr_zero(cells), 1U << at);
  }

  /// The cells that can be walked to from any of `seeds` without leaving this set.
  TileCells reached_from(TileCells seeds) const {
    TileCells reached;
    unsigned waiting = 0;
    for (int y = 0; y < tile_side; ++y) waiting |= static_cast<unsigned>(seeds.row(y) != 0) << y;
    while (waiting != 0) {
      const int y = std::countr_zero(waiting);
      waiting &= waiting - 1;
      unsigned run = seeds.row(y) & row(y);
      for (unsigned step = 1, up = row(y), down = row(y); step < tile_side; step *= 2) {
        run |= (run << step & up) | (run >> step & down);
        up &= up << step;
        down &= down >> step;
      }
      reached.add_row(y, run);
      for (int next = y - 1; next <= y + 1; next += 2) {
        if (next < 0 || next >= tile_side || (run & row(next) & ~reached.row(next)) == 0) continue;
        seeds.add_row(next, run);
        waiting |= 1U << next;
      }
    }
    return reached;
  }

  friend TileCells operator&(TileCells a, const TileCells& b) {
    for (std::size_t y = 0; y < tile_side; ++y) a.rows[y] &= b.rows[y];
    return a;
  }
  friend TileCells operator^(TileCells a, const TileCells& b) {
    for (std::size_t y = 0; y < tile_side; ++y) a.rows[y] ^= b.rows[y];
    return a;
  }
  TileCells without(const TileCells& other) const { return *this ^ (*this & other); }

  WITS_FIELDS(rows)
};

}  // namespace wits::detail
