// Sorts a crowd by place, in memory that follows its size and not the world's extent.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/vec.hpp>

namespace wits::detail {

/// Square cells wrapped round a ring of buckets. A row of cells stays contiguous, so a box is a few
/// runs of slots. Distant cells share buckets: callers check the distance themselves.
class CrowdGrid {
 public:
  explicit CrowdGrid(Memory* memory) : starts_(memory) {}

  void reserve(std::size_t count) { starts_.reserve(2 * greater<std::size_t>(count, 32) + 2); }

  /// Deals slots from zero in bucket order. `each(visit)` must call `visit(index, position)` for
  /// the same `count` things each time, and `place(index, slot)` hears the outcome.
  void build(std::size_t count, float cell_size, auto&& each, auto&& place) {
    buckets_ = std::bit_ceil(static_cast<std::uint32_t>(greater<std::size_t>(count, 32)));
    // The golden section keeps rows that are close in the world far apart on the ring.
    row_stride_ = static_cast<std::uint32_t>(buckets_ * 0.381966) | 1U;
    per_metre_ = 1 / cell_size;
    starts_.assign(std::size_t{buckets_} + 2, 0);
    each([&](std::size_t, Vec2 at) { ++starts_[bucket(cell(at.x), cell(at.y)) + 2]; });
    std::uint32_t fullest = 0;
    for (std::size_t i = 1; i < starts_.size(); ++i) {
      fullest = greater(fullest, starts_[i]);
      starts_[i] += starts_[i - 1];
    }
    fullest_ = fullest;
    each([&](std::size_t index, Vec2 at) {
      place(index, starts_[bucket(cell(at.x), cell(at.y)) + 1]++);
    });
  }

  /// The most that any one bucket holds.
  std::uint32_t fullest() const { return fullest_; }

  /// Calls `visit(first, last)` on runs of slots that hold everything within a cell's size of
  /// `centre`, each slot once.
  void around(Vec2 centre, auto&& visit) const {
    const std::int32_t x = cell(centre.x);
    const std::int32_t y = cell(centre.y);
    for (std::int32_t row = y - 1; row <= y + 1; ++row) run(bucket(x - 1, row), 3, visit);
  }

  /// The same for a box of any size, except that a slot may come more than once.
  void within(Vec2 low, Vec2 high, auto&& visit) const {
    const std::int64_t columns = std::int64_t{cell(high.x)} - cell(low.x) + 1;
    const std::int64_t rows = std::int64_t{cell(high.y)} - cell(low.y) + 1;
    if (columns * rows >= buckets_) return run(0, buckets_, visit);
    for (std::int32_t row = cell(low.y); row <= cell(high.y); ++row) {
      run(bucket(cell(low.x), row), static_cast<std::uint32_t>(columns), visit);
    }
  }

 private:
  std::int32_t cell(float metres) const { return floor_to_int(metres * per_metre_); }
  std::uint32_t bucket(std::int32_t x, std::int32_t y) const {
    return (static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * row_stride_) &
           (buckets_ - 1);
  }
  void run(std::uint32_t first, std::uint32_t count, auto&& visit) const {
    visit(starts_[first], starts_[lesser(first + count, buckets_)]);
    if (first + count > buckets_) visit(starts_[0], starts_[first + count - buckets_]);
  }

  Array<std::uint32_t> starts_;
  std::uint32_t buckets_ = 0;
  std::uint32_t row_stride_ = 0;
  std::uint32_t fullest_ = 0;
  float per_metre_ = 1;
};

}  // namespace wits::detail
