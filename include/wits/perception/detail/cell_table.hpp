// Counting sort of points into grid cells, in memory that follows their number and not their
// spread.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/vec.hpp>

namespace wits::detail {

/// A box on the ground plane. It starts empty.
struct Extent {
  float left = huge;
  float right = -huge;
  float bottom = huge;
  float top = -huge;

  WITS_DETAIL_INLINE void add(float x, float y) {
    left = lesser(left, x);
    right = greater(right, x);
    bottom = lesser(bottom, y);
    top = greater(top, y);
  }
  void add(const Extent& other) {
    *this = {lesser(left, other.left), greater(right, other.right), lesser(bottom, other.bottom),
             greater(top, other.top)};
  }
  Extent grown(float by) const { return {left - by, right + by, bottom - by, top + by}; }
};

/// Maps an endless grid onto a table, keeping each row contiguous. Distant cells may share a place,
/// so readers filter by distance; the layout affects speed only. Coordinates are within 4e8.
struct CellLayout {
  float density = 0;  ///< Points a square metre, over the extent.
  float row_height = 0;
  float columns_per_metre = 0;
  float rows_per_metre = 0;
  std::uint32_t stride = 0;
  std::uint32_t mask = 0;

  /// For `count` points among `total`. A rare kind gets more cells than points, to keep them small.
  static std::uint32_t size_for(std::size_t count, std::size_t total) {
    return std::bit_floor(
        static_cast<std::uint32_t>(greater(2 * count, lesser(4 * count, total / 2)) + 256));
  }

  /// Rows are `height` tall, or less in a crowd. Cells are a quarter as wide as tall, or wider
  /// where points are sparse. If the extent still does not fit the table, rows start at
  /// golden-ratio offsets, which spreads any shape evenly.
  static CellLayout fit(std::size_t count, std::size_t total, const Extent& extent, float height) {
    const std::uint32_t size = size_for(count, total);
    const float width = greater(extent.right - extent.left, 0.0F);
    const float depth = greater(extent.top - extent.bottom, 0.0F);
    height = clamp(height, 1.0F, 1.0e7F);
    while (height >= 2 &&
           static_cast<float>(count) > 16 * (width / height + 1) * (depth / height + 1))
      height /= 2;
    const float per_metre = 1 / height;
    const float density = static_cast<float>(count) / ((width + height) * (depth + height));
    for (const float narrowing : {4.0F, 2.0F, 1.0F, 0.5F, 0.25F}) {
      const float columns = width * per_metre * narrowing + 8;
      if ((depth * per_metre + 2) * columns <= static_cast<float>(size)) {
        return {
            density, height, per_metre * narrowing, per_metre, static_cast<std::uint32_t>(columns),
            size - 1};
      }
    }
    return {
        density, height, per_metre, per_metre, static_cast<std::uint32_t>(size * 0.6180339887) | 1U,
        size - 1};
  }

  /// Whether sorting again by `better` would not repay its cost.
  bool as_good_as(const CellLayout& better) const {
    return row_height <= better.row_height * 2 && row_height * 2 >= better.row_height &&
           mask >= better.mask / 2 && columns_per_metre * 2 >= better.columns_per_metre &&
           static_cast<float>(stride) * 5 * better.columns_per_metre >=
               static_cast<float>(better.stride) * 4 * columns_per_metre;
  }

  // Truncating is enough: these need only never decrease.
  std::int32_t row(float y) const { return static_cast<std::int32_t>(y * rows_per_metre); }
  std::int32_t column(float x) const { return static_cast<std::int32_t>(x * columns_per_metre); }

  std::uint32_t cell(std::int32_t in_row, std::int32_t in_column) const {
    return (static_cast<std::uint32_t>(in_row) * stride + static_cast<std::uint32_t>(in_column)) &
           mask;
  }
  WITS_DETAIL_INLINE std::uint32_t cell_at(Vec3 at) const { return cell(row(at.y), column(at.x)); }
};

/// Use: `reset`, count every point, `seal`, then take a place for every point.
class CellTable {
 public:
  explicit CellTable(Memory* memory) : starts_(memory) {}

  const CellLayout& layout() const { return layout_; }
  void reserve(std::size_t count, std::size_t total) {
    starts_.reserve(CellLayout::size_for(count, total) + std::size_t{2});
  }

  /// Returns each cell's count.
  std::uint32_t* reset(const CellLayout& layout) {
    layout_ = layout;
    starts_.resize(layout.mask + std::size_t{3});
    std::memset(starts_.data(), 0, starts_.size() * sizeof(std::uint32_t));
    return counts();
  }
  std::uint32_t* counts() { return starts_.data() + 2; }
  /// Returns how many were counted.
  std::uint32_t seal() {
    std::uint32_t total = 0;
    std::uint32_t bits = 0;
    WITS_DETAIL_UNROLL
    for (std::uint32_t& start : starts_) {
      bits |= start;
      start = total += start;
    }
    fullest_ = bits;
    return total;
  }
  /// At least the fullest cell's count, and less than twice that.
  std::uint32_t fullest() const { return fullest_; }
  /// `places()[cell]++` is a point's position in sorted order.
  std::uint32_t* places() { return starts_.data() + 1; }

  /// A sealed table, by value, so that a loop can keep it in registers.
  struct Reader {
    CellLayout layout;
    const std::uint32_t* starts;
    std::uint32_t count;

    /// Calls `visit(first, last)` for runs of sorted positions that cover the box. They may
    /// overlap.
    WITS_DETAIL_INLINE void for_each_span(const Extent& box, auto&& visit) const {
      const Window window(layout, box);
      if (is_everything(window)) return visit(0U, count);
      for (std::int32_t row = window.first_row; row <= window.last_row; ++row)
        visit_cells(layout.cell(row, window.first_column), window.width, visit);
    }

    /// The same, but they do not overlap, and the middle row comes first.
    WITS_DETAIL_INLINE void for_each_span_once(const Extent& box, auto&& visit) const {
      const Window window(layout, box);
      // Where the box is wider than a row of the table, each row's cells run on into the next's.
      const std::int64_t width = lesser<std::int64_t>(window.width, layout.stride);
      if (is_everything(window) || overlaps(window, width)) return visit(0U, count);
      const auto rows = static_cast<std::int32_t>(window.rows());
      for (std::int32_t i = 0; i < rows; ++i) {
        const std::int32_t row =
            window.first_row + (i < rows - rows / 2 ? rows / 2 + i : rows - 1 - i);
        visit_cells(layout.cell(row, window.first_column),
                    row == window.last_row ? window.width : width, visit);
      }
    }

    struct Window {
      WITS_DETAIL_INLINE Window(const CellLayout& layout, const Extent& box)
          : first_row(layout.row(box.bottom)),
            last_row(layout.row(box.top)),
            first_column(layout.column(box.left)),
            width(std::int64_t{layout.column(box.right)} - first_column + 1) {}

      std::int64_t rows() const { return std::int64_t{last_row} - first_row + 1; }

      std::int32_t first_row;
      std::int32_t last_row;
      std::int32_t first_column;
      std::int64_t width;
    };

    WITS_DETAIL_INLINE bool is_everything(const Window& window) const {
      return count <= 12 || window.rows() * window.width > layout.mask;
    }

    /// Whether two rows share a cell, if all but the last are `width` long.
    WITS_DETAIL_INLINE bool overlaps(const Window& window, std::int64_t width) const {
      if ((window.rows() - 1) * layout.stride + window.width <= layout.mask) return false;
      for (std::int32_t apart = 1; apart < window.rows(); ++apart) {
        if (layout.cell(apart, 0) < width || layout.cell(-apart, 0) < window.width) return true;
      }
      return false;
    }

    WITS_DETAIL_INLINE void visit_cells(std::uint32_t first, std::int64_t cells,
                                        auto& visit) const {
      std::uint32_t last = first + static_cast<std::uint32_t>(cells);
      for (; last > layout.mask + 1; first = 0, last -= layout.mask + 1) [[unlikely]]
        visit(starts[first], count);  // It wraps round the table.
      visit(starts[first], starts[last]);
    }
  };
  Reader reader() const { return {layout_, starts_.data(), starts_[layout_.mask + 1]}; }

 private:
  CellLayout layout_;
  Array<std::uint32_t> starts_;
  std::uint32_t fullest_ = 0;
};

}  // namespace wits::detail
