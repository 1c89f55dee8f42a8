// A level as a grid of 1 m cells, which may change while creatures cross it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <wits/core/assert.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/core/vec.hpp>
#include <wits/navigation/detail/grid_bits.hpp>
#include <wits/navigation/detail/grid_hashes.hpp>
#include <wits/navigation/detail/grid_lines.hpp>
#include <wits/navigation/detail/grid_regions.hpp>
#include <wits/navigation/detail/grid_strips.hpp>

namespace wits {

class GridSearch;
namespace detail {
class GridFootprint;
}

/// A level as a grid of 1 m cells. Cell (x, y) covers [x, x + 1) by [y, y + 1), heights are
/// ignored, and all that lies outside is blocked. Const members may be called from many threads at
/// once.
class GridMap {
 public:
  /// What a Navigator searches this map with.
  using Search = GridSearch;

  static constexpr int max_side = 8192;   ///< The most cells along a side.
  static constexpr int max_weight = 255;  ///< The most that a cell can cost.

  /// No cells, so everywhere is blocked.
  explicit GridMap(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : weights_(memory),
        bits_(memory),
        borders_(memory),
        strips_(memory),
        regions_(memory),
        hashes_(memory) {}

  /// All open. A side below zero or above `max_side` is misuse.
  GridMap(int width, int height,
          std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : GridMap(width, height, {}, memory) {}

  /// From a weight for each cell, row by row, with 0 for a wall. Much faster than editing each.
  GridMap(int width, int height, std::span<const std::uint8_t> weights,
          std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : GridMap(memory) {
    if (!detail::expect(fits(width, height), "a GridMap's sides are from 0 to 8192")) return;
    const std::size_t count = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    if (!detail::expect(weights.empty() || weights.size() == count,
                        "a GridMap needs one weight for each cell")) {
      return;
    }
    width_ = width;
    height_ = height;
    weights_.assign(count, 1);
    for (std::size_t i = 0; i < weights.size(); ++i) weights_[i] = weights[i];
    rebuild();
  }

  /// In cells, along x.
  int width() const { return width_; }
  /// In cells, along y.
  int height() const { return height_; }
  /// A hash of the cells, so it is also right after a rollback or a load.
  std::uint64_t version() const { return version_; }

  /// What a metre through the cell costs, or 0 if it is blocked.
  int weight(int x, int y) const { return contains(x, y) ? weights_[index(x, y)] : 0; }
  /// Whether the cell is a wall, or outside the map.
  bool blocked(int x, int y) const { return weight(x, y) == 0; }
  /// Whether the cell that holds this place is blocked.
  bool blocked(Point place) const {
    return blocked(detail::floor_to_int(place.x), detail::floor_to_int(place.y));
  }

  /// Opening a wall gives it weight 1. A cell outside the map is misuse.
  void set_blocked(int x, int y, bool wall) {
    set_weight(x, y, wall ? 0 : detail::greater(weight(x, y), 1));
  }

  /// From 1 for plain ground to `max_weight`, or 0 for a wall. Searches are fastest where wide
  /// stretches of ground have one weight.
  void set_weight(int x, int y, int weight) {
    if (!detail::expect(contains(x, y), "the cell is outside the GridMap") ||
        !detail::expect(weight >= 0 && weight <= max_weight, "a weight is from 0 to 255")) {
      return;
    }
    const int old = weights_[index(x, y)];
    if (weight == old) return;
    weights_[index(x, y)] = static_cast<std::uint8_t>(weight);
    const bool was_weighted = heavy_cells_ != 0;
    hashes_.add(detail::tile_of({x, y}), tally(index(x, y), old, weight));
    for (int i = 0; i < 9 && (was_weighted || heavy_cells_ != 0); ++i) {
      mark_border({x + i % 3 - 1, y + i / 3 - 1});
    }
    if (old != 0 && weight != 0) return;
    flip({x, y});
    regions_.flipped(bits_, {x, y});
  }

  /// With no radius, line of sight: it is the same both ways, and stopped by a wall's very corner,
  /// so it never slips between diagonal walls. With one, whether a disc can slide along the line
  /// without overlapping a wall. False for NaN.
  bool is_clear(Point from, Point to, float radius = 0) const {
    return contains(from) && contains(to) && strips_.is_clear(ground(from), ground(to)) &&
           detail::finite(radius) &&
           (radius <= 0 || detail::has_room(bits_, ground(from), ground(to), radius));
  }

  WITS_FIELDS(width_, height_, weights_)

  /// Refuses a loaded map that is damaged, and rebuilds what is not saved.
  Result<> after_load() {
    if (!fits(width_, height_)) return Error{"a grid map's sides must be from 0 to 8192"};
    if (weights_.size() != index(0, height_)) return Error{"a grid map's cells do not fill it"};
    rebuild();
    return {};
  }

 private:
  friend class detail::GridFootprint;

  static bool fits(int width, int height) {
    return width >= 0 && height >= 0 && width <= max_side && height <= max_side;
  }
  bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
  bool contains(Point place) const {
    return detail::finite(place.x) && detail::finite(place.y) && place.x >= 0 && place.y >= 0 &&
           place.x < static_cast<float>(width_) && place.y < static_cast<float>(height_);
  }
  std::size_t index(int x, int y) const { return static_cast<unsigned>(y * width_ + x); }

  void flip(detail::GridCell cell) {
    bits_.flip(cell);
    strips_.flip(cell);
  }

  void mark_border(detail::GridCell cell) {
    if (!contains(cell.x, cell.y)) return;
    const int here = weight(cell.x, cell.y);
    bool border = false;
    for (const detail::GridCell heading : detail::headings) {
      const int there = weight(cell.x + heading.x, cell.y + heading.y);
      border |= here != 0 && there != 0 && there != here;
    }
    if (border != borders_.has(cell)) borders_.flip(cell);
  }

  /// Returns the change to the hash.
  std::uint64_t tally(std::size_t cell, int old_weight, int new_weight) {
    const auto hash = [&](int weight) {
      return detail::mix(std::uint64_t{cell + 1} << 8U | static_cast<unsigned>(weight));
    };
    const std::uint64_t change = hash(old_weight) ^ hash(new_weight);
    version_ ^= change;
    heavy_cells_ += static_cast<int>(new_weight > 1) - static_cast<int>(old_weight > 1);
    return change;
  }

  void rebuild() {
    version_ = detail::mix(static_cast<std::uint64_t>(width_ * (max_side + 1) + height_) << 36U);
    heavy_cells_ = 0;
    bits_.reset(width_, height_);
    borders_.reset(width_, height_);
    strips_.reset(width_, height_);
    hashes_.reset(detail::tiles_for({width_, height_}));
    for (int y = 0; y < hashes_.tiles().y; ++y) {
      for (int x = 0; x < hashes_.tiles().x; ++x) add_tile({x, y});
    }
    for (int y = 0; y < height_ && heavy_cells_ != 0; ++y) {
      for (int x = 0; x < width_; ++x) mark_border({x, y});
    }
    regions_.reset(bits_);
  }

  void add_tile(detail::GridCell tile) {
    const detail::GridCell low = tile * detail::tile_side;
    std::uint64_t hash = 0;
    for (int y = low.y; y < detail::lesser(low.y + detail::tile_side, height_); ++y) {
      for (int x = low.x; x < detail::lesser(low.x + detail::tile_side, width_); ++x) {
        const int weight = weights_[index(x, y)];
        if (weight != 1) hash ^= tally(index(x, y), 1, weight);
        if (weight != 0) flip({x, y});
      }
    }
    hashes_.add(tile, hash);
  }

  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  detail::Array<std::uint8_t> weights_;

  // All worked out from the weights.
  std::uint64_t version_ = 0;
  int heavy_cells_ = 0;
  detail::GridBits bits_;
  detail::GridBits borders_;  // The open cells that have an open neighbour of another weight.
  detail::GridStrips strips_;
  detail::GridRegions regions_;
  detail::GridHashes hashes_;
};

}  // namespace wits
