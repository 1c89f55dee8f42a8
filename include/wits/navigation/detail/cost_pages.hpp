// A number for each cell of a grid, kept only for the tiles that have been asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/result.hpp>
#include <wits/navigation/detail/grid_tiles.hpp>
#include <wits/navigation/grid_map.hpp>

namespace wits::detail {

class CostPages {
 public:
  static constexpr std::size_t cells_per_page = std::size_t{tile_side} * tile_side;

  explicit CostPages(Memory* memory) : pages_(memory), spare_(memory), page_of_(memory) {}

  GridCell size() const { return size_; }
  std::size_t cell_count() const { return pages_.size() * cells_per_page; }

  /// Drops every page, and keeps the memory.
  void reset(GridCell size) {
    spare_.reserve(spare_.size() + pages_.size());
    for (; !pages_.empty(); pages_.pop_back()) {
      page_of_[pages_.back().tile] = none;
      spare_.push_back(std::move(pages_.back()));
    }
    if (std::exchange(size_, size) != size) clear_index();
  }

  /// Null off the map, and where there is no page. Within a page, rows are `tile_side` apart.
  const std::uint64_t* find(GridCell cell) const {
    if (!is_within(cell, size_)) return nullptr;
    const std::uint32_t page = page_of_[index_in(tiles_for(size_), tile_of(cell))];
    if (page == none) return nullptr;
    return &pages_[page].cells[index_in({tile_side, tile_side}, within_tile(cell))];
  }
  std::uint64_t* find(GridCell cell) {
    return const_cast<std::uint64_t*>(std::as_const(*this).find(cell));
  }

  /// Gives a tile of the map a page of zeros. Those of other pages stay where they are.
  void add(GridCell tile) {
    const auto number = static_cast<std::uint32_t>(index_in(tiles_for(size_), tile));
    page_of_[number] = static_cast<std::uint32_t>(pages_.size());
    pages_.resize(pages_.size() + 1);
    if (!spare_.empty()) {
      pages_.back() = std::move(spare_.back());
      spare_.pop_back();
    }
    spare_.reserve(pages_.size());
    pages_.back().tile = number;
    pages_.back().cells.assign(cells_per_page, 0);
  }

  WITS_FIELDS(size_, pages_)

  Result<> after_load() {
    const Error damaged{"a flow field's cells do not fit a map"};
    if (!is_within(size_, {GridMap::max_side + 1, GridMap::max_side + 1})) return damaged;
    clear_index();
    for (std::uint32_t i = 0; i < pages_.size(); ++i) {
      if (pages_[i].cells.size() != cells_per_page || pages_[i].tile >= page_of_.size() ||
          std::exchange(page_of_[pages_[i].tile], i) != none) {
        return damaged;
      }
    }
    return {};
  }

 private:
  /// Each has a block of its own, so that growing never copies the whole field.
  struct Page {
    explicit Page(Memory* memory) : cells(memory) {}
    Array<std::uint64_t> cells;
    std::uint32_t tile = 0;
    WITS_FIELDS(cells, tile)
  };

  void clear_index() { page_of_.assign(index_in(tiles_for(size_), {0, tiles_for(size_).y}), none); }

  GridCell size_;
  Array<Page> pages_;
  Array<Page> spare_;
  Array<std::uint32_t> page_of_;  // By tile.
};

}  // namespace wits::detail
