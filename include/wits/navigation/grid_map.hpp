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
      : weights_(memory), bits_(memory), strips_(memory), regions_(memory) {}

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

  /// From 1 for plain ground to `max_weight`, or 0 for a wall. While any weight is above 1,
  /// searches use A*, which can be tens of times slower.
  void set_weight(int x, int y, int weight) {
    if (!detail::expect(contains(x, y), "the cell is outside the GridMap") ||
        !detail::expect(weight >= 0 && weight <= max_weight, "a weight is from 0 to 255")) {
      return;
    }
    const int old = weights_[index(x, y)];
    if (weight == old) return;
    weights_[index(x, y)] = static_cast<std::uint8_t>(weight);
    tally(index(x, y), old, weight);
    if (old != 0 && weight != 0) return;
    flip({x, y});
    if (old == 0) {
      regions_.opened(bits_, {x, y});
    } else {
      regions_.closed(bits_, {x, y});
    }
  }

  /// With no radius, line of sight: it is the same both ways, and stopped by a wall's very corner,
  /// so it never slips between diagonal walls. With one, whether a disc can slide along the line
  /// without overlapping a wall. False for NaN.
  bool is_clear(Point from, Point to, float radius = 0) const {
    return contains(from) && contains(to) && strips_.is_clear(ground(from), ground(to)) &&
           detail::finite(radius) && (radius <= 0 || has_room(ground(from), ground(to), radius));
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

  bool has_room(Vec2 from, Vec2 to, float radius) const {
    return detail::all_under_disc(from, to, radius,
                                  [this](int x, int y) { return !blocked(x, y); });
  }

  void flip(detail::GridCell cell) {
    bits_.flip(cell);
    strips_.flip(cell);
  }

  void tally(std::size_t cell, int old_weight, int new_weight) {
    const auto hash = [&](int weight) {
      return detail::mix(std::uint64_t{cell + 1} << 8U | static_cast<unsigned>(weight));
    };
    version_ ^= hash(old_weight) ^ hash(new_weight);
    heavy_cells_ += static_cast<int>(new_weight > 1) - static_cast<int>(old_weight > 1);
  }

  void rebuild() {
    version_ = detail::mix(static_cast<std::uint64_t>(width_ * (max_side + 1) + height_) << 36U);
    heavy_cells_ = 0;
    bits_.reset(width_, height_);
    strips_.reset(width_, height_);
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        const int weight = weights_[index(x, y)];
        if (weight != 1) tally(index(x, y), 1, weight);
        if (weight != 0) flip({x, y});
      }
    }
    regions_.reset(bits_, width_, height_);
  }

  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  detail::Array<std::uint8_t> weights_;

  // All worked out from the weights.
  std::uint64_t version_ = 0;
  int heavy_cells_ = 0;
  detail::GridBits bits_;
  detail::GridStrips strips_;
  detail::GridRegions regions_;
};

}  // namespace wits
