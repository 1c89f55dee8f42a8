// The open and closed lists of a best-first search on a grid, in a form that can be saved.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/detail/chunked_array.hpp>
#include <wits/navigation/detail/grid_bits.hpp>

namespace wits::detail {

/// Whole numbers, so that equal paths tie exactly. The ratio is the root of 2 to ten places, and
/// both are even so that a step can be shared between two cells.
inline constexpr std::uint64_t straight_cost = 161564;
inline constexpr std::uint64_t diagonal_cost = 228486;

/// The cost across open ground.
WITS_DETAIL_INLINE std::uint64_t octile_cost(GridCell offset) {
  const int x = offset.x < 0 ? -offset.x : offset.x;
  const int y = offset.y < 0 ? -offset.y : offset.y;
  return static_cast<unsigned>(greater(x, y)) * straight_cost +
         static_cast<unsigned>(lesser(x, y)) * (diagonal_cost - straight_cost);
}

/// One way of reaching a cell. A better way is a new record.
struct GridRecord {
  std::uint64_t cost = 0;
  std::uint32_t parent = none;
  std::uint32_t next = none;  ///< In its bucket.
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t bucket = 0;
  std::uint8_t exits = 0;  ///< A bit for each heading to try. None once it has been popped.

  GridCell cell() const { return {x, y}; }
  WITS_FIELDS(cost, parent, next, x, y, bucket, exits)
};

/// A ring of buckets a tenth of a metre wide, last in, first out. Order within a bucket is not
/// exact, so a cell may come out again with a lower cost, and a search must finish the bucket in
/// which it meets its goal. An estimate may exceed that of the last record popped by 400 m.
///
/// The records are the whole state. The rest is an index, which a copy or a load rebuilds.
class GridFrontier {
 public:
  explicit GridFrontier(Memory* memory) : records_(memory), index_(memory) {}

  GridCell size() const { return {width_, height_}; }
  const ChunkedArray<GridRecord>& records() const { return records_; }

  void clear() {
    records_.clear();
    width_ = height_ = 0;
    bucket_ = 0;
    index_.valid = false;
  }

  void begin(GridCell map_size, GridCell start, std::uint64_t estimate) {
    clear();
    width_ = map_size.x;
    height_ = map_size.y;
    bucket_ = bucket_of(estimate);
    prepare();
    push(start, 0, none, all_exits, [&] { return estimate; });
  }

  /// Must come before push and pop, after anything else may have happened to this object.
  void prepare() {
    if (index_.valid) return;
    index_.reset(size());
    for (std::uint32_t i = 0; i < records_.size(); ++i) {
      GridRecord& record = records_[i];
      index_.least(record.cell()) = index_.base + record.cost;
      if (record.exits != 0) link(record, i);
    }
  }

  /// Does nothing if the cell has been reached as cheaply. `remaining()` estimates the rest.
  WITS_DETAIL_INLINE void push(GridCell cell, std::uint64_t cost, std::uint32_t parent,
                               unsigned exits, auto&& remaining) {
    std::uint64_t& least = index_.least(cell);
    if (index_.base + cost >= least) return;
    least = index_.base + cost;
    const auto number = static_cast<std::uint32_t>(records_.size());
    link(records_.push_back({cost, parent, none, static_cast<std::uint16_t>(cell.x),
                             static_cast<std::uint16_t>(cell.y), bucket_of(cost + remaining()),
                             static_cast<std::uint8_t>(exits)}),
         number);
  }

  bool bucket_is_empty() const { return index_.heads[bucket_] == none; }

  /// Moves on to the first bucket that holds something. False if none does.
  WITS_DETAIL_INLINE bool advance() {
    if (!bucket_is_empty()) return true;
    unsigned word = bucket_ / 64U;
    index_.filled[word] &= ~(std::uint64_t{1} << (bucket_ % 64U));
    std::uint64_t bits = index_.filled[word] & (~std::uint64_t{0} << (bucket_ % 64U));
    for (unsigned tried = 0; bits == 0; ++tried) {
      if (tried == words) return false;
      word = (word + 1) % words;
      bits = index_.filled[word];
    }
    bucket_ = static_cast<std::uint16_t>(word * 64 + static_cast<unsigned>(std::countr_zero(bits)));
    return true;
  }

  /// Takes a record from the current bucket, which must hold one, and gives its number. `taken`
  /// has no exits if a better way to its cell has been found since.
  WITS_DETAIL_INLINE std::uint32_t pop(GridRecord& taken) {
    const std::uint32_t number = index_.heads[bucket_];
    GridRecord& record = records_[number];
    taken = record;
    index_.heads[bucket_] = record.next;
    record.exits = 0;
    if (index_.least(taken.cell()) != index_.base + taken.cost) taken.exits = 0;
    return number;
  }

  WITS_FIELDS(records_, width_, height_, bucket_)

  /// Whether what was loaded is safe to search on.
  bool accept_loaded() {
    index_.valid = false;
    for (std::uint32_t i = 0; i < records_.size(); ++i) {
      const GridRecord& record = records_[i];
      if (record.x >= width_ || record.y >= height_ || record.bucket >= buckets ||
          record.cost >= cost_limit || (record.parent >= i && record.parent != none)) {
        return false;
      }
    }
    return bucket_ < buckets;
  }

 private:
  static constexpr unsigned buckets = 4096;
  static constexpr unsigned words = buckets / 64;
  // Above a path through every cell of the largest map at the heaviest weight.
  static constexpr std::uint64_t cost_limit = std::uint64_t{1} << 52U;

  struct Index {
    static constexpr unsigned page_side = 16;

    explicit Index(Memory* memory) : heads(memory), page_of(memory), costs(memory) {}
    Index(const Index& other) : Index(other.heads.memory()) {}
    Index(Index&& other) noexcept : Index(other.heads.memory()) { *this = std::move(other); }
    ~Index() = default;
    Index& operator=(const Index& other) {
      if (this != &other) valid = false;
      return *this;
    }
    Index& operator=(Index&& other) noexcept {
      heads.swap(other.heads);
      page_of.swap(other.page_of);
      costs.swap(other.costs);
      std::swap(filled, other.filled);
      std::swap(base, other.base);
      columns = other.columns;
      valid = std::exchange(other.valid, false);
      return *this;
    }

    void reset(GridCell map_size) {
      if (heads.empty()) heads.assign(buckets, none);
      for (unsigned word = 0; word < words; ++word) {
        for (std::uint64_t& bits = filled[word]; bits != 0; bits &= bits - 1) {
          heads[word * 64 + static_cast<unsigned>(std::countr_zero(bits))] = none;
        }
      }
      // Each search stores its costs below all earlier ones, so nothing needs wiping between them.
      columns = static_cast<unsigned>(map_size.x) / page_side + 1;
      const std::size_t pages =
          std::size_t{columns} * (static_cast<unsigned>(map_size.y) / page_side + 1);
      if (base < cost_limit || pages != page_of.size()) {
        base = 0 - cost_limit;
        page_of.assign(pages, nullptr);
        costs.clear();
      }
      base -= cost_limit;
      valid = true;
    }

    // In pages, so that memory follows the ground searched and not the size of the map.
    WITS_DETAIL_INLINE std::uint64_t& least(GridCell cell) {
      const auto x = static_cast<unsigned>(cell.x);
      const auto y = static_cast<unsigned>(cell.y);
      std::uint64_t*& page = page_of[y / page_side * columns + x / page_side];
      if (page == nullptr) [[unlikely]] {
        page = add_page();
      }
      return page[y % page_side * page_side + x % page_side];
    }

    WITS_DETAIL_NOINLINE std::uint64_t* add_page() {
      static_assert(ChunkedArray<std::uint64_t>::chunk % (std::size_t{page_side} * page_side) == 0);
      const std::size_t first = costs.size();
      for (unsigned i = 0; i < page_side * page_side; ++i) costs.push_back(~std::uint64_t{0});
      return &costs[first];
    }

    Array<std::uint32_t> heads;
    Array<std::uint64_t*> page_of;
    ChunkedArray<std::uint64_t> costs;
    std::uint64_t filled[words] = {};
    std::uint64_t base = 0;
    unsigned columns = 0;
    bool valid = false;
  };

  static std::uint16_t bucket_of(std::uint64_t estimate) {
    return static_cast<std::uint16_t>((estimate >> 14U) % buckets);
  }

  WITS_DETAIL_INLINE void link(GridRecord& record, std::uint32_t number) {
    record.next = index_.heads[record.bucket];
    index_.heads[record.bucket] = number;
    index_.filled[record.bucket / 64U] |= std::uint64_t{1} << (record.bucket % 64U);
  }

  ChunkedArray<GridRecord> records_;
  std::int32_t width_ = 0;
  std::int32_t height_ = 0;
  std::uint16_t bucket_ = 0;
  Index index_;
};

}  // namespace wits::detail
