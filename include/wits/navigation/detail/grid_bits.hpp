// A grid's open cells as bits, laid out so that one load looks 56 cells ahead in any direction.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/math.hpp>
#include <wits/core/fields.hpp>

namespace wits::detail {

struct GridCell {
  int x = 0;
  int y = 0;
  friend constexpr bool operator==(GridCell, GridCell) = default;
  WITS_FIELDS(x, y)
};

constexpr GridCell operator+(GridCell a, GridCell b) { return {a.x + b.x, a.y + b.y}; }
constexpr GridCell operator-(GridCell a, GridCell b) { return {a.x - b.x, a.y - b.y}; }
constexpr GridCell operator*(GridCell a, int s) { return {a.x * s, a.y * s}; }

constexpr bool is_within(GridCell cell, GridCell size) {
  return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
}
/// Row by row.
constexpr std::size_t index_in(GridCell size, GridCell cell) {
  return static_cast<unsigned>(cell.y * size.x + cell.x);
}

/// Headings 0 to 3 are straight, each a left turn from the last. Heading 4 + h is the diagonal
/// between h and the one to its left.
inline constexpr GridCell headings[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                         {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

constexpr unsigned left_of(unsigned heading) { return (heading + 1) & 3U; }
constexpr unsigned right_of(unsigned heading) { return (heading + 3) & 3U; }

/// Sets of headings, a bit each. Where all ground costs the same, some cheapest path always goes
/// diagonally first and turns only just past a wall's end, so these are all that need trying.
inline constexpr unsigned all_exits = 0xFF;
constexpr unsigned exits_after_straight(unsigned heading, bool left_opens, bool right_opens) {
  return 1U << heading |
         static_cast<unsigned>(left_opens) * (1U << left_of(heading) | 16U << heading) |
         static_cast<unsigned>(right_opens) * (17U << right_of(heading));
}
constexpr unsigned exits_after_diagonal(unsigned first) {
  return 17U << first | 1U << left_of(first);
}

/// Four copies of the map, each turned so that one heading runs towards higher bits. Each has a
/// wall all round it.
class GridBits {
 public:
  /// How many cells past the first a word is sure to hold.
  static constexpr int reach = 56;

  explicit GridBits(Memory* memory) : bytes_(memory) {}

  GridCell size() const { return size_; }

  /// Blocks every cell.
  void reset(int width, int height) {
    size_ = {width, height};
    int used = 64;
    for (unsigned heading = 0; heading < 4; ++heading) {
      const GridCell ahead = headings[heading];
      const GridCell left = headings[left_of(heading)];
      Plane& plane = planes_[heading];
      plane.row = ((ahead.x != 0 ? width : height) + 8) / 8 * 8;
      plane.per_x = ahead.x + left.x * plane.row;
      plane.per_y = ahead.y + left.y * plane.row;
      plane.origin = used + plane.row - (plane.per_x < 0 ? plane.per_x * (width - 1) : 0) -
                     (plane.per_y < 0 ? plane.per_y * (height - 1) : 0);
      used += ((ahead.x != 0 ? height : width) + 2) * plane.row;
    }
    bytes_.assign(static_cast<std::size_t>(used / 8) + 16, 0);
  }

  void flip(GridCell cell) {
    for (unsigned heading = 0; heading < 4; ++heading) {
      const auto at = static_cast<unsigned>(bit(heading, cell));
      bytes_[at / 8] ^= static_cast<std::uint8_t>(1U << (at % 8));
    }
  }

  int bit(unsigned heading, GridCell cell) const {
    const Plane& plane = planes_[heading];
    return plane.origin + cell.x * plane.per_x + cell.y * plane.per_y;
  }
  /// What to add to a bit's number to step to its left. A multiple of 8.
  int row(unsigned heading) const { return planes_[heading].row; }

  /// Bit n is set if the cell n ahead is open. What follows the first wall may be another row.
  WITS_DETAIL_INLINE std::uint64_t word(int first_bit, int bytes_aside = 0) const {
    const std::uint8_t* const at = bytes_.data() + (first_bit >> 3) + bytes_aside;
    std::uint64_t bits = 0;
    if constexpr (std::endian::native == std::endian::little) {
      std::memcpy(&bits, at, sizeof bits);
    } else {
      for (unsigned i = 0; i < 8; ++i) bits |= std::uint64_t{at[i]} << (8 * i);
    }
    return bits >> (first_bit & 7);
  }

  /// The cell must be on the map.
  bool has(GridCell cell) const { return (word(bit(0, cell)) & 1U) != 0; }

  /// The x of the first wall in a row from `from` on, or any past `last_x` if it comes after that.
  int next_wall(GridCell from, int last_x) const {
    for (int run = reach; run == reach && from.x <= last_x && is_within(from, size_);) {
      run = lesser(std::countr_one(word(bit(0, from))), reach);
      from.x += run;
    }
    return from.x;
  }

 private:
  struct Plane {
    int origin = 0;
    int per_x = 0;
    int per_y = 0;
    int row = 0;
  };

  GridCell size_;
  Plane planes_[4];
  Array<std::uint8_t> bytes_;
};

}  // namespace wits::detail
