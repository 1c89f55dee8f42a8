// Finds the place nearest to a goal that a body can get to, a slice at a time and with no search.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/result.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/detail/grid_tiles.hpp>
#include <wits/navigation/detail/min_heap.hpp>

namespace wits::detail {

/// The map's regions give the cells that a narrow body can reach, nearest to the goal first. A wide
/// one tries each in turn: it floods from there and from the start, a tile at a step and each
/// towards the other, until the floods meet or one runs dry. So a hut that it cannot enter costs
/// the size of the hut, whatever its width and whatever the size of the map.
class GridReach {
 public:
  explicit GridReach(Memory* memory)
      : blocks_(memory),
        fronts_{MinHeap(memory), MinHeap(memory)},
        patches_(memory),
        index_(memory) {}

  void clear() {
    blocks_.clear();
    for (MinHeap& front : fronts_) front.clear();
    if (!patches_.empty()) index_.clear();
    patches_.clear();
    trying_ = start_floods_ = false;
  }

  /// Both are nodes, but the body need not fit at the goal, which may be off the map.
  void begin(const GridFootprint& body, GridCell start, GridCell goal) {
    clear();
    goal_ = goal;
    add_block(body.regions().top(), {});
    if (body.side() > 1) flood(body, from_start, tile_of(start), TileCells::only(start), goal);
  }

  /// Gives nothing if the budget runs out first. With `goal_or_nothing`, any answer but the goal
  /// only means that it is out of reach.
  std::optional<GridCell> advance(const GridFootprint& body, GridCell start, bool goal_or_nothing,
                                  std::uint32_t budget, std::uint32_t& work) {
    const std::uint64_t region = body.region(start);
    while (work < budget) {
      if (!trying_) {
        if (blocks_.empty()) return start;
        if (!find_candidate(body, start, region, work)) continue;
        if (body.side() == 1) return candidate_;
        trying_ = true;
        fronts_[from_candidate].clear();
        work += tile_work(body);
        if (flood(body, from_candidate, tile_of(candidate_), TileCells::only(candidate_), start)) {
          return candidate_;
        }
      } else if (fronts_[from_start].empty() || fronts_[from_candidate].empty()) {
        if (goal_or_nothing) return start;
        trying_ = false;
      } else {
        start_floods_ = !start_floods_;
        const unsigned which = start_floods_ ? from_start : from_candidate;
        const GridCell tile = unpack(fronts_[which].pop().item);
        work += tile_work(body);
        if (flood(body, which, tile, {}, start_floods_ ? candidate_ : start)) return candidate_;
      }
    }
    return {};
  }

  WITS_FIELDS(goal_, candidate_, blocks_, fronts_, patches_, trying_, start_floods_)

  Result<> after_load() {
    const auto fits = [](int value) { return value >= -farthest && value <= farthest; };
    const GridCell largest{GridMap::max_side, GridMap::max_side};
    if (!fits(goal_.x) || !fits(goal_.y) || !is_within(candidate_, largest)) {
      return Error{"a grid search has a goal that cannot be"};
    }
    index_.clear();
    for (std::uint32_t i = 0; i < patches_.size(); ++i) {
      if (find(patches_[i].tile) != none) return Error{"a grid search lists a tile twice"};
      index_.insert(i, key_of());
    }
    return {};
  }

 private:
  static constexpr unsigned from_start = 0;
  static constexpr unsigned from_candidate = 1;
  static constexpr int farthest = 1'000'000'000;  // That `floor_to_int` gives.

  /// What each flood has reached in one tile. The cells of a candidate that failed stay marked.
  struct Patch {
    std::uint32_t tile = 0;
    std::array<TileCells, 2> reached{};
    WITS_FIELDS(tile, reached)
  };

  static std::uint32_t pack(GridCell at, int level = 0) {
    return static_cast<std::uint32_t>(level << 20 | at.y << 10 | at.x);
  }
  static GridCell unpack(std::uint32_t item) {
    return {static_cast<int>(item & 1023U), static_cast<int>(item >> 10U & 1023U)};
  }
  static std::uint64_t squared(GridCell a) {
    return static_cast<std::uint64_t>(std::int64_t{a.x} * a.x + std::int64_t{a.y} * a.y);
  }
  static std::uint32_t tile_work(const GridFootprint& body) {
    return static_cast<std::uint32_t>(6 + body.side() / 2);
  }

  struct KeyOf {
    const Array<Patch>& patches;
    std::uint64_t operator()(std::uint32_t i) const { return patches[i].tile; }
  };
  KeyOf key_of() const { return {patches_}; }
  std::uint32_t find(std::uint32_t tile) const {
    return index_.find(tile, [&](std::uint32_t i) { return patches_[i].tile == tile; });
  }
  TileCells reached(unsigned which, GridCell tile) const {
    const std::uint32_t at = tile.x < 0 || tile.y < 0 ? none : find(pack(tile));
    return at == none ? TileCells{} : patches_[at].reached[which];
  }

  void add_block(int level, GridCell at) {
    const int side = GridRegions::side_of(level);
    const GridCell low = at * side;
    const GridCell closest{clamp(goal_.x, low.x, low.x + side - 1),
                           clamp(goal_.y, low.y, low.y + side - 1)};
    blocks_.push({squared(closest - goal_), pack(at, level)});
  }

  /// Opens the block that may hold the nearest cell that is left. True if it did hold it.
  bool find_candidate(const GridFootprint& body, GridCell start, std::uint64_t region,
                      std::uint32_t& work) {
    const GridRegions& regions = body.regions();
    const MinHeap::Entry block = blocks_.pop();
    const auto level = static_cast<int>(block.item >> 20U);
    const GridCell at = unpack(block.item);
    ++work;
    if (!regions.has_block(level, at)) return false;
    const int side = GridRegions::side_of(level);
    if (at != GridCell{start.x / side, start.y / side} &&
        !regions.on_rim(region, level, at, work)) {
      return false;
    }
    if (level > 0) {
      constexpr int fan = GridRegions::fan;
      for (int i = 0; i < fan * fan; ++i) {
        const GridCell part = at * fan + GridCell{i % fan, i / fan};
        if (regions.has_block(level - 1, part)) add_block(level - 1, part);
      }
      work += 4;
      return false;
    }

    TileCells cells;
    if (body.side() == 1) {
      cells = regions.cells_of(body.bits(), region, start, at);
    } else if (fronts_[from_start].empty()) {
      cells = reached(from_start, at);
    } else {
      cells = body.fits(at).without(reached(from_candidate, at));
      if (!cells.empty()) cells = cells & regions.cells_of(body.bits(), region, start, at);
    }
    work += tile_work(body);
    if (cells.empty()) return false;
    std::uint64_t least = ~std::uint64_t{0};
    cells.for_each([&](GridCell place) {
      const GridCell cell = at * tile_side + place;
      if (squared(cell - goal_) >= least) return;
      least = squared(cell - goal_);
      candidate_ = cell;
    });
    blocks_.push({least, block.item});
    return least <= block.key;
  }

  /// Spreads one flood into a tile, from `seeds` and from the tiles round it. True if the two meet.
  bool flood(const GridFootprint& body, unsigned which, GridCell tile, TileCells seeds,
             GridCell towards) {
    unsigned facing[4];
    for (unsigned heading = 0; heading < 4; ++heading) {
      facing[heading] = reached(which, tile + headings[heading]).edge(heading ^ 2U);
      seeds.add_edge(heading, facing[heading]);
    }
    const TileCells gained = body.fits(tile).without(reached(which, tile)).reached_from(seeds);
    if (gained.empty()) return false;
    std::uint32_t at = find(pack(tile));
    if (at == none) {
      at = static_cast<std::uint32_t>(patches_.size());
      patches_.push_back({pack(tile)});
      index_.insert(at, key_of());
    }
    Patch& patch = patches_[at];
    patch.reached[which] = patch.reached[which] ^ gained;
    for (unsigned heading = 0; heading < 4; ++heading) {
      const GridCell next = tile + headings[heading];
      if ((gained.edge(heading) & ~facing[heading]) != 0 && body.regions().has_block(0, next)) {
        fronts_[which].push({squared(next - tile_of(towards)), pack(next)});
      }
    }
    return !(gained & patch.reached[which ^ 1U]).empty();
  }

  GridCell goal_;
  GridCell candidate_;
  MinHeap blocks_;  // By the least squared distance from the goal that a cell in each may have.
  std::array<MinHeap, 2> fronts_;
  Array<Patch> patches_;
  bool trying_ = false;
  bool start_floods_ = false;
  HashIndex index_;
};

}  // namespace wits::detail
