// A grid's open cells laid out for lines of sight, which are tested against eight rows at once.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/math.hpp>
#include <wits/core/vec.hpp>
#include <wits/navigation/detail/grid_bits.hpp>
#include <wits/navigation/detail/grid_lines.hpp>

namespace wits::detail {

/// A strip is 32 columns wide, with a word for each row, and one starts at every 16th column. A
/// second copy has x and y swapped, so a line always runs along the rows. Up to about 10 m, a line
/// then lies within eight neighbouring words.
class GridStrips {
 public:
  explicit GridStrips(Memory* memory) : open_(memory) {}

  /// Blocks every cell.
  void reset(int width, int height) {
    rows_[0] = height;
    rows_[1] = width;
    first_[1] = (width / stride + 1) * height;
    open_.assign(word(1, height / stride + 1, band), 0);
  }

  void flip(GridCell cell) {
    for (unsigned copy = 0; copy < 2; ++copy, cell = {cell.y, cell.x}) {
      const int strip = cell.x / stride;
      open_[word(copy, strip, cell.y)] ^= 1U << (cell.x % stride);
      if (strip > 0) open_[word(copy, strip - 1, cell.y)] ^= 1U << (cell.x % stride + stride);
    }
  }

  /// Whether all the cells that `all_on_line` visits are open. Both ends must be on the map.
  WITS_DETAIL_INLINE bool is_clear(Vec2 from, Vec2 to) const {
    const Line line(from, to);
    if (line.high.y - line.low.y >= band || line.high.x - line.low.x >= reach - stride) {
      return is_clear_at_length(from, to);
    }
    const std::uint32_t found = scan(line, line.low.x >> stride_bits, line.low.y);
    // No branch on the answer, which nothing can predict.
    return (found & in_doubt) == 0 ? found == 0 : walk(from, to);
  }

 private:
  static constexpr int stride_bits = 4;
  static constexpr int stride = 1 << stride_bits;
  static constexpr int band = 8;
  static constexpr int reach = 30;  // Columns of a strip that `bit_at` can cover.
  static constexpr std::uint32_t in_doubt = 1U << 31U;

  /// In the axes of the copy whose rows it runs along.
  struct Line {
    WITS_DETAIL_INLINE Line(Vec2 from, Vec2 to) {
      const int ends[] = {line_units(from.x), line_units(from.y), line_units(to.x),
                          line_units(to.y)};
      copy = static_cast<unsigned>(std::abs(ends[3] - ends[1]) > std::abs(ends[2] - ends[0]));
      start = {ends[copy], ends[copy ^ 1U]};
      const GridCell end{ends[copy + 2], ends[copy ^ 3U]};
      low = {lesser(start.x, end.x) >> line_bits, lesser(start.y, end.y) >> line_bits};
      high = {greater(start.x, end.x) >> line_bits, greater(start.y, end.y) >> line_bits};
      // Next to nothing is added to the rise, so that a level line crosses its whole row.
      slope = static_cast<float>(end.x - start.x) / (static_cast<float>(end.y - start.y) + 1e-9F);
      falls = ((end.x - start.x) ^ (end.y - start.y)) < 0;
    }

    /// Where it crosses the low edge of a row, in `line_units` from a column.
    WITS_DETAIL_INLINE float crossing(int row, int column) const {
      return static_cast<float>(start.x - (column << line_bits)) +
             static_cast<float>((row << line_bits) - start.y) * slope;
    }

    unsigned copy = 0;
    GridCell start;  // In `line_units`.
    GridCell low;    // With `high`, the box of cells round it.
    GridCell high;
    float slope = 0;
    bool falls = false;
  };

  std::size_t word(unsigned copy, int strip, int row) const {
    return static_cast<unsigned>(first_[copy] + strip * rows_[copy] + row);
  }

  /// Two to the power of the column, by way of a float's exponent: SSE2 cannot shift each lane by
  /// its own count.
  WITS_DETAIL_INLINE static int bit_at(int units) {
    return static_cast<int>(std::bit_cast<float>(((units >> line_bits) + 127) << 23));
  }

  /// The columns of one strip in which the line meets a wall, over eight rows. What lies beyond the
  /// strip counts as in its first or last column. `in_doubt` is set if the line passes so close to
  /// a corner that rounding could matter. Written without branches, for the compiler to vectorise.
  WITS_DETAIL_INLINE std::uint32_t scan(const Line& line, int strip, int row) const {
    constexpr int unit = 1 << line_bits;
    constexpr int half = unit / 2;
    const std::uint32_t* const open = open_.data() + word(line.copy, strip, row);
    const int left = strip * stride;
    const int enters = row + static_cast<int>(line.falls);
    const int leaves = row + static_cast<int>(!line.falls);
    const int rows = line.high.y - row;
    const int slack = 4 + ((line.high.x - line.low.x) >> stride_bits);
    const auto first = static_cast<float>(greater(line.low.x - left, 0) * unit + half);
    const auto last = static_cast<float>(lesser(line.high.x - left, reach - 1) * unit + half);
    std::uint32_t found = 0;
    for (int i = 0; i < band; ++i) {
      const auto a = static_cast<int>(clamp(line.crossing(enters + i, left), first, last));
      const auto b = static_cast<int>(clamp(line.crossing(leaves + i, left), first, last));
      const int cells = (2 * bit_at(b) - bit_at(a)) & -static_cast<int>(i <= rows);
      const int close =
          (((a + slack) & (unit - 1)) - 2 * slack) | (((b + slack) & (unit - 1)) - 2 * slack);
      found |= (static_cast<std::uint32_t>(cells) & ~open[i]) |
               (static_cast<std::uint32_t>(close) & in_doubt);
    }
    return found;
  }

  WITS_DETAIL_NOINLINE bool is_clear_at_length(Vec2 from, Vec2 to) const {
    const Line line(from, to);
    const auto column = [&](float units) {
      return static_cast<int>(clamp(units / (1 << line_bits), static_cast<float>(line.low.x),
                                    static_cast<float>(line.high.x)));
    };
    for (int row = line.low.y; row <= line.high.y; row += band) {
      const int a = column(line.crossing(row, 0));
      const int b = column(line.crossing(row + band, 0));
      const int last = lesser(greater(a, b) + 1, line.high.x);
      std::uint32_t inside = ~0U;
      for (int strip = greater(lesser(a, b) - 1, line.low.x) / stride;; ++strip, inside = ~1U) {
        const bool ends = last < strip * stride + reach;
        const std::uint32_t found = scan(line, strip, row);
        if ((found & in_doubt) != 0) return walk(from, to);
        if ((found & inside & ~(ends ? 0 : 1U << (reach - 1))) != 0) return false;
        if (ends) break;
      }
    }
    return true;
  }

  /// Only whole numbers can tell on which side of a corner a line passes.
  WITS_DETAIL_NOINLINE bool walk(Vec2 from, Vec2 to) const {
    return all_on_line(from, to, [this](int x, int y) {
      return (open_[word(0, x / stride, y)] >> (x % stride) & 1U) != 0;
    });
  }

  int first_[2] = {};
  int rows_[2] = {};
  Array<std::uint32_t> open_;
};

}  // namespace wits::detail
