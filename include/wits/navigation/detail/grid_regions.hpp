// Which open cells of a grid can reach each other, kept exact through edits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/math.hpp>
#include <wits/navigation/detail/grid_bits.hpp>

namespace wits::detail {

/// The map is cut into tiles, and each tile into its connected pieces. An edit redoes one tile,
/// and when it splits or joins regions it relabels only the pieces of the smaller side.
/// Labels depend on the order of edits: compare them, but never save or sort by them.
class GridRegions {
 public:
  explicit GridRegions(Memory* memory) : piece_of_(memory), tiles_(memory) {}

  void reset(const GridBits& bits, int width, int height) {
    size_ = {width, height};
    columns_ = (width + side - 1) / side;
    rows_ = (height + side - 1) / side;
    tiles_.resize(tile_index({0, rows_}));
    piece_of_.assign(tiles_.size() * side * side, wall);
    for (int y = 0; y < rows_; ++y) {
      for (int x = 0; x < columns_; ++x) cut(bits, {x, y}, 0);
    }
    for (std::uint32_t tile = 0; tile < tiles_.size(); ++tile) {
      for (std::uint32_t i = 0; i < tiles_[tile].size(); ++i) {
        if (tiles_[tile][i].region == 0) flood(tile * most_pieces + i, ++last_region_);
      }
    }
  }

  /// 0 for a wall or a cell off the map.
  std::uint64_t region(GridCell cell) const {
    const std::uint32_t id = piece_at(cell);
    return id == no_piece ? 0 : tiles_[id / most_pieces][id % most_pieces].region;
  }

  /// `bits` already shows the cell open.
  void opened(const GridBits& bits, GridCell cell) {
    std::uint32_t largest = no_piece;
    std::uint32_t smaller[4] = {no_piece, no_piece, no_piece, no_piece};
    for (unsigned heading = 0; heading < 4; ++heading) {
      const std::uint32_t id = piece_at(cell + headings[heading]);
      if (id == no_piece || piece(id).region == 0) continue;
      if (largest == no_piece) largest = id;
      if (piece(id).region == piece(largest).region) continue;
      smaller[heading] = smaller_side(largest, id);
      relabel(smaller[heading], 0);  // Out of the contest, until the winner is known.
      if (smaller[heading] == largest) largest = id;
    }
    const std::uint64_t joined = largest == no_piece ? ++last_region_ : piece(largest).region;
    for (const std::uint32_t list : smaller) relabel(list, joined);
    cut(bits, {cell.x / side, cell.y / side}, joined);
  }

  /// `bits` already shows the cell blocked.
  void closed(const GridBits& bits, GridCell cell) {
    cut(bits, {cell.x / side, cell.y / side}, 0);
    for (unsigned first = 0; first < 4; ++first) {
      const std::uint32_t a = piece_at(cell + headings[first]);
      for (unsigned second = 0; second < first && a != no_piece; ++second) {
        const std::uint32_t b = piece_at(cell + headings[second]);
        if (b == no_piece || a == b || piece(a).region != piece(b).region) continue;
        relabel(smaller_side(a, b), ++last_region_);
      }
    }
  }

  /// The cell that `start` can reach which is closest to `goal`, itself perhaps off the map.
  GridCell nearest(GridCell start, GridCell goal, std::uint32_t& work) const {
    const auto squared = [](GridCell a) {
      return std::int64_t{a.x} * a.x + std::int64_t{a.y} * a.y;
    };
    const auto within = [](GridCell a, GridCell low, GridCell high) {
      return GridCell{clamp(a.x, low.x, high.x), clamp(a.y, low.y, high.y)};
    };
    const std::uint64_t wanted = region(start);
    GridCell best = start;
    const auto try_tile = [&](GridCell tile) {
      const GridCell low = tile * side;
      if (squared(within(goal, low, low + GridCell{side - 1, side - 1}) - goal) >=
          squared(best - goal)) {
        return;
      }
      bool holds_any = false;
      for (const Piece& part : tiles_[tile_index(tile)]) holds_any |= part.region == wanted;
      work += holds_any ? 16 : 1;
      for (int i = 0; holds_any && i < side * side; ++i) {
        const GridCell cell = low + GridCell{i % side, i / side};
        if (squared(cell - goal) < squared(best - goal) && region(cell) == wanted) best = cell;
      }
    };
    const GridCell inside = within(goal, {}, size_ - GridCell{1, 1});
    const GridCell middle{inside.x / side, inside.y / side};
    try_tile(middle);
    for (int ring = 1; ring < greater(columns_, rows_); ++ring) {
      if (squared(inside - goal) + squared({(ring - 1) * side, 0}) >= squared(best - goal)) break;
      work += static_cast<std::uint32_t>(ring);
      GridCell tile = middle - GridCell{ring, ring};
      for (int i = 0; i < 8 * ring; tile = tile + headings[i++ / (2 * ring)]) {
        if (tile.x >= 0 && tile.y >= 0 && tile.x < columns_ && tile.y < rows_) try_tile(tile);
      }
    }
    return best;
  }

 private:
  static constexpr int side = 16;
  static constexpr std::uint32_t most_pieces = side * side / 2;
  static constexpr std::uint32_t no_piece = ~0U;
  static constexpr std::uint8_t wall = 255;

  struct Piece {
    std::uint64_t region = 0;
    std::uint16_t edges[4] = {};    // Its cells along the tile's edge at each heading.
    std::uint32_t next = no_piece;  // Floods queue through this, so that they allocate nothing.
    std::uint32_t seen_from = no_piece;
  };

  std::uint32_t tile_index(GridCell tile) const {
    return static_cast<std::uint32_t>(tile.y * columns_ + tile.x);
  }
  Piece& piece(std::uint32_t id) { return tiles_[id / most_pieces][id % most_pieces]; }

  std::uint32_t piece_at(GridCell cell) const {
    if (cell.x < 0 || cell.y < 0 || cell.x >= size_.x || cell.y >= size_.y) return no_piece;
    const std::uint32_t tile = tile_index({cell.x / side, cell.y / side});
    const std::uint8_t local =
        piece_of_[tile * side * side + static_cast<unsigned>(cell.y % side * side + cell.x % side)];
    return local == wall ? no_piece : tile * most_pieces + local;
  }

  /// Finds a tile's pieces afresh. Each keeps its cells' region, or gets `fresh` if they had none.
  void cut(const GridBits& bits, GridCell tile, std::uint64_t fresh) {
    Array<Piece>& pieces = tiles_[tile_index(tile)];
    std::uint8_t* const labels = &piece_of_[std::size_t{tile_index(tile)} * side * side];
    std::uint64_t old_regions[most_pieces];
    std::uint8_t old_labels[side * side];
    for (std::size_t i = 0; i < pieces.size(); ++i) old_regions[i] = pieces[i].region;
    std::memcpy(old_labels, labels, sizeof old_labels);
    std::memset(labels, wall, sizeof old_labels);
    pieces.clear();

    const GridCell low = tile * side;
    const unsigned on_map = (1U << lesser(side, size_.x - low.x)) - 1;
    unsigned open[side] = {};
    for (int y = 0; y < lesser(side, size_.y - low.y); ++y) {
      open[y] = static_cast<unsigned>(bits.word(bits.bit(0, low + GridCell{0, y}))) & on_map;
    }
    for (int y = 0; y < side; ++y) {
      while (open[y] != 0) {
        const int x = std::countr_zero(open[y]);
        const std::uint8_t old = old_labels[y * side + x];
        Piece found = take_piece(open, {x, y}, labels, static_cast<std::uint8_t>(pieces.size()));
        found.region = old == wall ? fresh : old_regions[old];
        pieces.push_back(found);
      }
    }
  }

  /// Moves the cells that `seed` can reach out of `open` and into a piece, a row at a time.
  static Piece take_piece(unsigned (&open)[side], GridCell seed, std::uint8_t* labels,
                          std::uint8_t label) {
    Piece taken;
    const auto add_edge = [&](int heading, unsigned cells) {
      taken.edges[heading] |= static_cast<std::uint16_t>(cells);
    };
    unsigned touched[side] = {};
    touched[seed.y] = 1U << seed.x;
    for (unsigned rows = 1U << seed.y; rows != 0;) {
      const int y = std::countr_zero(rows);
      rows &= rows - 1;
      unsigned run = touched[y] & open[y];
      for (unsigned step = 1, up = open[y], down = open[y]; step < side; step *= 2) {
        run |= (run << step & up) | (run >> step & down);
        up &= up << step;
        down &= down >> step;
      }
      open[y] &= ~run;
      for (unsigned rest = run; rest != 0; rest &= rest - 1) {
        labels[y * side + std::countr_zero(rest)] = label;
      }
      add_edge(0, run >> (side - 1) << y);
      add_edge(1, y == side - 1 ? run : 0);
      add_edge(2, (run & 1U) << y);
      add_edge(3, y == 0 ? run : 0);
      for (int beside = y - 1; beside <= y + 1; beside += 2) {
        if (beside < 0 || beside >= side || (open[beside] & run) == 0) continue;
        touched[beside] |= run;
        rows |= 1U << beside;
      }
    }
    return taken;
  }

  void for_each_neighbour(std::uint32_t id, auto&& visit) {
    const Piece& from = piece(id);
    const int here = static_cast<int>(id / most_pieces);
    const GridCell middle{here % columns_, here / columns_};
    for (unsigned heading = 0; heading < 4; ++heading) {
      const GridCell tile = middle + headings[heading];
      if (from.edges[heading] == 0 || tile.x < 0 || tile.y < 0 || tile.x >= columns_ ||
          tile.y >= rows_) {
        continue;
      }
      std::uint32_t other_id = tile_index(tile) * most_pieces;
      for (Piece& other : tiles_[tile_index(tile)]) {
        if ((other.edges[heading ^ 2U] & from.edges[heading]) != 0) visit(other_id, other);
        ++other_id;
      }
    }
  }

  void relabel(std::uint32_t list, std::uint64_t label) {
    for (std::uint32_t id = list; id != no_piece; id = piece(id).next) piece(id).region = label;
  }

  void flood(std::uint32_t first, std::uint64_t label) {
    piece(first).region = label;
    piece(first).next = no_piece;
    for (std::uint32_t top = first; top != no_piece;) {
      const std::uint32_t from = top;
      top = piece(from).next;
      for_each_neighbour(from, [&](std::uint32_t id, Piece& other) {
        if (other.region == label) return;
        other.region = label;
        other.next = top;
        top = id;
      });
    }
  }

  /// Spreads from both pieces in turn. Gives the one that ran out of room first, with all that it
  /// reached listed through `next`, or `no_piece` if the two met.
  std::uint32_t smaller_side(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t seeds[2] = {a, b};
    std::uint32_t heads[2] = {a, b};
    std::uint32_t tails[2] = {a, b};
    for (const std::uint32_t seed : seeds) {
      piece(seed).seen_from = seed;
      piece(seed).next = no_piece;
    }
    bool met = false;
    unsigned turn = 0;
    for (;; turn ^= 1U) {
      for_each_neighbour(heads[turn], [&](std::uint32_t id, Piece& other) {
        met |= other.seen_from == seeds[turn ^ 1U];
        if (other.seen_from != no_piece) return;
        other.seen_from = seeds[turn];
        other.next = no_piece;
        piece(tails[turn]).next = id;
        tails[turn] = id;
      });
      heads[turn] = piece(heads[turn]).next;
      if (met || heads[turn] == no_piece) break;
    }
    for (const std::uint32_t seed : seeds) {
      for (std::uint32_t id = seed; id != no_piece; id = piece(id).next) {
        piece(id).seen_from = no_piece;
      }
    }
    return met ? no_piece : seeds[turn];
  }

  GridCell size_;
  int columns_ = 0;
  int rows_ = 0;
  std::uint64_t last_region_ = 0;
  Array<std::uint8_t> piece_of_;  // Tile by tile.
  Array<Array<Piece>> tiles_;
};

}  // namespace wits::detail
