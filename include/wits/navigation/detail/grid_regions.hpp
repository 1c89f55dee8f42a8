// Which open cells of a grid can reach each other, kept exact through edits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/core/detail/array.hpp>
#include <wits/navigation/detail/grid_bits.hpp>
#include <wits/navigation/detail/grid_tiles.hpp>

namespace wits::detail {

/// The blocks of level 0 are the tiles, and each block above holds 4 by 4 from the level below. A
/// block knows only the open stretches of its rim, and which of them are joined inside it. An edit
/// redoes one block of each level, up to the first whose rim stays the same, so even the only gate
/// between two halves of a map never costs a flood of either.
class GridRegions {
 public:
  static constexpr int fan = 4;

  explicit GridRegions(Memory* memory) : blocks_(memory), fresh_(memory), joined_(memory) {}

  void reset(const GridBits& bits) {
    std::size_t count = 0;
    top_ = -1;
    for (GridCell size = tiles_for(bits.size());; size = above(size + GridCell{fan - 1, fan - 1})) {
      levels_[++top_] = {size, count};
      count += index_in(size, {0, size.y});
      if (size.x <= 1 && size.y <= 1) break;
    }
    blocks_.resize(count);
    for (int level = 0; level <= top_; ++level) {
      for (int y = 0; y < levels_[level].size.y; ++y) {
        for (int x = 0; x < levels_[level].size.x; ++x) rebuild(bits, level, {x, y});
      }
    }
  }

  /// `bits` already shows the change. Returns how many blocks it redid.
  int flipped(const GridBits& bits, GridCell cell) {
    int level = 0;
    for (GridCell at = tile_of(cell); rebuild(bits, level, at) && level < top_; ++level)
      at = above(at);
    return level + 1;
  }

  /// The same for all cells that can reach each other, until the next edit. 0 for a wall or a cell
  /// off the map.
  std::uint64_t region(const GridBits& bits, GridCell cell) const {
    const GridCell tile = tile_of(cell);
    const TileCells piece = TileCells::open(bits, tile).reached_from(TileCells::only(cell));
    if (piece.empty()) return 0;
    const Block& block = blocks_[index(0, tile)];
    for (unsigned heading = 0; heading < 4; ++heading) {
      for (const Stretch& stretch : block.side(heading)) {
        if (piece.has(first_cell(heading, stretch))) return region_of(0, tile, stretch);
      }
    }
    GridCell last;
    piece.for_each([&](GridCell place) { last = place; });
    return label(0, tile, enclosed | static_cast<unsigned>(last.y * tile_side + last.x));
  }

  /// The level of the block that holds the whole map.
  int top() const { return top_; }
  bool has_block(int level, GridCell at) const {
    return level <= top_ && is_within(at, levels_[level].size);
  }
  /// A block's width in cells.
  static int side_of(int level) { return tile_side << (2 * level); }

  /// Whether a region comes up to the rim of a block, from the inside.
  bool on_rim(std::uint64_t region, int level, GridCell at, std::uint32_t& work) const {
    const Array<Stretch>& rim = blocks_[index(level, at)].rim;
    work += static_cast<std::uint32_t>(rim.size() / 16);
    for (std::size_t i = 0; i < rim.size(); ++i) {
      if (rim[i].first_joined == i && region_of(level, at, rim[i]) == region) return true;
    }
    return false;
  }

  /// A tile's share of the region that holds the cell `member`.
  TileCells cells_of(const GridBits& bits, std::uint64_t region, GridCell member,
                     GridCell tile) const {
    TileCells seeds = tile_of(member) == tile ? TileCells::only(member) : TileCells{};
    for (unsigned heading = 0; heading < 4; ++heading) {
      for (const Stretch& stretch : blocks_[index(0, tile)].side(heading)) {
        if (region_of(0, tile, stretch) != region) continue;
        seeds.add_edge(heading, 1U << (stretch.begin % tile_side));
      }
    }
    return TileCells::open(bits, tile).reached_from(seeds);
  }

 private:
  static constexpr std::uint32_t enclosed = 1U << 31U;
  static constexpr std::uint32_t unnumbered = ~0U;

  /// Open cells in a row along a rim, by their x or y on the map.
  struct Stretch {
    std::uint16_t begin = 0;
    std::uint16_t end = 0;
    std::uint16_t first_joined = 0;  // The first on this rim that it can reach inside the block.
    // The first that it can reach on the rim of the block above, or `enclosed` and a number.
    std::uint32_t above = 0;
  };

  struct Block {
    explicit Block(Memory* memory) : rim(memory) {}
    std::span<const Stretch> side(unsigned heading) const {
      return {rim.data() + starts[heading], rim.data() + starts[heading + 1]};
    }
    void end_side(unsigned heading) {
      starts[heading + 1] = static_cast<std::uint16_t>(rim.size());
    }

    Array<Stretch> rim;  // Side by side, in order of heading.
    std::uint16_t starts[5] = {};
  };

  struct Level {
    GridCell size;
    std::size_t first_block = 0;
  };

  static GridCell above(GridCell at) { return {at.x / fan, at.y / fan}; }
  static GridCell on_side(unsigned heading, int along, int width) {
    const int at = heading < 2 ? width - 1 : 0;
    return heading % 2 == 0 ? GridCell{at, along} : GridCell{along, at};
  }
  static GridCell first_cell(unsigned heading, const Stretch& stretch) {
    return on_side(heading, stretch.begin, tile_side);
  }

  std::size_t index(int level, GridCell at) const {
    return levels_[level].first_block + index_in(levels_[level].size, at);
  }
  std::uint64_t label(int level, GridCell at, std::uint32_t number) const {
    return std::uint64_t{index(level, at) + 1} << 32U | number;
  }

  std::uint64_t region_of(int level, GridCell at, Stretch stretch) const {
    while (level < top_) {
      ++level;
      at = above(at);
      if ((stretch.above & enclosed) != 0) return label(level, at, stretch.above);
      stretch = blocks_[index(level, at)].rim[stretch.above];
    }
    return label(level, at, stretch.first_joined);
  }

  /// Whether the block's rim has changed.
  bool rebuild(const GridBits& bits, int level, GridCell at) {
    level == 0 ? trace(TileCells::open(bits, at), at) : join(level - 1, at * fan);
    Block& block = blocks_[index(level, at)];
    bool same = true;
    for (unsigned i = 0; i < 5; ++i) same = same && block.starts[i] == fresh_.starts[i];
    for (std::size_t i = 0; same && i < block.rim.size(); ++i) {
      const Stretch& was = block.rim[i];
      const Stretch& is = fresh_.rim[i];
      same = was.begin == is.begin && was.end == is.end && was.first_joined == is.first_joined;
    }
    if (!same) block = fresh_;
    fresh_.rim.clear();
    return !same;
  }

  /// Finds a tile's rim.
  void trace(const TileCells& open, GridCell tile) {
    GridCell cells[2 * tile_side];
    for (unsigned heading = 0; heading < 4; ++heading) {
      const int low = (heading % 2 == 0 ? tile.y : tile.x) * tile_side;
      for (unsigned rest = open.edge(heading); rest != 0; rest &= rest + (rest & (0U - rest))) {
        const int begin = std::countr_zero(rest);
        cells[fresh_.rim.size()] = on_side(heading, begin, tile_side);
        fresh_.rim.push_back(
            {static_cast<std::uint16_t>(low + begin),
             static_cast<std::uint16_t>(low + begin + std::countr_one(rest >> begin)),
             static_cast<std::uint16_t>(fresh_.rim.size())});
      }
      fresh_.end_side(heading);
    }
    for (std::size_t i = 0; i + 1 < fresh_.rim.size(); ++i) {
      if (fresh_.rim[i].first_joined != i) continue;
      const TileCells piece = open.reached_from(TileCells::only(cells[i]));
      for (std::size_t j = i + 1; j < fresh_.rim.size(); ++j) {
        if (piece.has(cells[j])) fresh_.rim[j].first_joined = static_cast<std::uint16_t>(i);
      }
    }
  }

  /// One of the blocks that are being joined, and where its stretches start in `joined_`.
  struct Part {
    Block* block = nullptr;
    std::uint32_t first = 0;
  };
  /// Of a forest with a tree for each set of stretches that can reach each other.
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t number = unnumbered;
  };

  std::uint32_t root(const Part& part, const Stretch& stretch) {
    std::uint32_t at = part.first + stretch.first_joined;
    while (joined_[at].parent != at) at = joined_[at].parent = joined_[joined_[at].parent].parent;
    return at;
  }

  /// Finds the rim round the blocks of `level` from `low` on, and points their stretches at it.
  void join(int level, GridCell low) {
    Part parts[fan * fan];
    const auto part_at = [&](GridCell at) -> Part& { return parts[at.y * fan + at.x]; };
    for (int i = 0; i < fan * fan; ++i) {
      const GridCell at{i % fan, i / fan};
      if (!has_block(level, low + at)) continue;
      parts[i] = {&blocks_[index(level, low + at)], static_cast<std::uint32_t>(joined_.size())};
      for (std::size_t left = parts[i].block->rim.size(); left > 0; --left) {
        joined_.push_back({static_cast<std::uint32_t>(joined_.size())});
      }
      if (at.x > 0) sew(part_at(at + headings[2]), parts[i], 0);
      if (at.y > 0) sew(part_at(at + headings[3]), parts[i], 1);
    }
    for (unsigned heading = 0; heading < 4; ++heading) {
      for (int i = 0; i < fan; ++i) add_side(part_at(on_side(heading, i, fan)), heading);
      fresh_.end_side(heading);
    }
    for (const Part& part : parts) {
      if (part.block == nullptr) continue;
      for (Stretch& stretch : part.block->rim) {
        const std::uint32_t set = root(part, stretch);
        stretch.above = joined_[set].number != unnumbered ? joined_[set].number : enclosed | set;
      }
    }
    joined_.clear();
  }

  /// Joins the stretches that face each other, where `b` lies at `heading` from `a`.
  void sew(const Part& a, const Part& b, unsigned heading) {
    const std::span<const Stretch> ours = a.block->side(heading);
    const std::span<const Stretch> theirs = b.block->side(heading + 2);
    for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
      if (ours[i].begin < theirs[j].end && theirs[j].begin < ours[i].end) {
        const std::uint32_t set = root(a, ours[i]);
        joined_[root(b, theirs[j])].parent = set;
      }
      ++(ours[i].end < theirs[j].end ? i : j);
    }
  }

  void add_side(const Part& part, unsigned heading) {
    if (part.block == nullptr) return;
    Array<Stretch>& rim = fresh_.rim;
    for (const Stretch& stretch : part.block->side(heading)) {
      if (rim.size() > fresh_.starts[heading] && rim.back().end == stretch.begin) {
        rim.back().end = stretch.end;
        continue;
      }
      std::uint32_t& number = joined_[root(part, stretch)].number;
      if (number == unnumbered) number = static_cast<std::uint32_t>(rim.size());
      rim.push_back({stretch.begin, stretch.end, static_cast<std::uint16_t>(number)});
    }
  }

  Level levels_[6];
  int top_ = 0;
  Array<Block> blocks_;  // Level by level.

  // Empty between edits.
  Block fresh_;
  Array<Node> joined_;
};

}  // namespace wits::detail
