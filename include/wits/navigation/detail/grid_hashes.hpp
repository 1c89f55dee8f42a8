// Hashes of any box of a grid's tiles, which tell where it has changed without a list of edits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/navigation/detail/grid_bits.hpp>

namespace wits::detail {

/// A Fenwick tree in two dimensions, under exclusive or. It follows from the cells alone, so it is
/// also right after a rollback or a load, and for a map that takes another's place.
class GridHashes {
 public:
  explicit GridHashes(Memory* memory) : sums_(memory) {}

  GridCell tiles() const { return tiles_; }

  void reset(GridCell tiles) {
    tiles_ = tiles;
    sums_.assign(index_in(tiles, {0, tiles.y}), 0);
  }

  void add(GridCell tile, std::uint64_t change) {
    for (int y = tile.y; y < tiles_.y; y |= y + 1) {
      for (int x = tile.x; x < tiles_.x; x |= x + 1) sums_[index_in(tiles_, {x, y})] ^= change;
    }
  }

  /// Of the tiles from `low` up to but not including `end`, both from zero to `tiles()`.
  std::uint64_t of(GridCell low, GridCell end) const {
    return below(end) ^ below({low.x, end.y}) ^ below({end.x, low.y}) ^ below(low);
  }

  /// Becomes a copy of `now`, and calls `visit(tile)` for each tile that differed: for all, if the
  /// sizes did. Any two tiles always come in the same order.
  void catch_up(const GridHashes& now, auto&& visit) {
    const bool all = tiles_ != now.tiles_;
    if (all) *this = now;
    if (!sums_.empty()) catch_up(now, {}, tiles_, all, visit);
  }

 private:
  std::uint64_t below(GridCell end) const {
    std::uint64_t sum = 0;
    for (int y = end.y; y > 0; y &= y - 1) {
      for (int x = end.x; x > 0; x &= x - 1) sum ^= sums_[index_in(tiles_, {x - 1, y - 1})];
    }
    return sum;
  }

  void catch_up(const GridHashes& now, GridCell low, GridCell end, bool all, auto& visit) {
    const std::uint64_t change = all ? 0 : of(low, end) ^ now.of(low, end);
    if (!all && change == 0) return;
    const GridCell size = end - low;
    if (size == GridCell{1, 1}) {
      if (!all) add(low, change);
      visit(low);
    } else if (size.x > size.y) {
      catch_up(now, low, {low.x + size.x / 2, end.y}, all, visit);
      catch_up(now, {low.x + size.x / 2, low.y}, end, all, visit);
    } else {
      catch_up(now, low, {end.x, low.y + size.y / 2}, all, visit);
      catch_up(now, {low.x, low.y + size.y / 2}, end, all, visit);
    }
  }

  GridCell tiles_;
  Array<std::uint64_t> sums_;
};

}  // namespace wits::detail
