// Writes a grid map's walls into a trace: whole now and then, and otherwise the cells that flip.
#pragma once

#include <fmt/format.h>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/debug/detail/trace_log.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>

namespace wits::detail {

/// It keeps the text of the last whole grid and of the flips since, so that a restart only copies
/// them. The map is read whole again once the flips have grown as long as the grid.
class TraceWalls {
 public:
  explicit TraceWalls(Memory* memory)
      : open_(memory), seen_(memory), grid_(memory), flips_(memory) {}

  /// The next line must stand alone.
  void forget() { written_ = false; }

  /// Returns how many tiles it read.
  std::size_t write(TraceLog& log, const GridMap* map) {
    if (map == nullptr || map->width() == 0 || map->height() == 0) return 0;
    const std::size_t old_flips = flips_.size();
    const std::size_t tiles =
        std::exchange(version_, map->version()) != map->version() ? read({*map, 0}) : 0;
    if (!written_) log.member("walls", grid_);
    const std::string_view flips = std::string_view(flips_).substr(written_ ? old_flips : 0);
    if (!flips.empty()) log.member("flips", fmt::format("\"{}\"", flips));
    written_ = true;
    return tiles;
  }

 private:
  std::size_t read(const GridFootprint& map) {
    const GridCell tiles = map.hashes().tiles();
    bool whole = std::exchange(size_, map.bits().size()) != map.bits().size();
    if (whole) {
      open_.resize(index_in(tiles, {0, tiles.y}));
      seen_.reset({});
    }
    std::size_t count = 0;
    seen_.catch_up(map.hashes(), [&](GridCell tile) {
      ++count;
      const TileCells now = map.fits(tile);
      const TileCells flipped = std::exchange(open_[index_in(tiles, tile)], now) ^ now;
      if (whole) return;
      flipped.for_each([&](GridCell place) {
        append_vlq(flips_, static_cast<std::int64_t>(index_in(size_, tile * tile_side + place)));
      });
      whole = flips_.size() > grid_.size() + 1024;
    });
    if (!whole) return count;
    encode(tiles);
    return open_.size();
  }

  void encode(GridCell tiles) {
    flips_.clear();
    grid_.clear();
    written_ = false;
    fmt::format_to(std::back_inserter(grid_),
                   R"({{"x":0,"y":0,"cell":1,"width":{},"height":{},"runs":")", size_.x, size_.y);
    int run_start = 0;
    unsigned was_open = 1;
    for (int y = 0; y < size_.y; ++y) {
      for (int x = 0; x < size_.x; x += tile_side) {
        const unsigned row = open_[index_in(tiles, tile_of({x, y}))].row(y % tile_side);
        const int cells = lesser(tile_side, size_.x - x);
        for (unsigned changes = (row ^ (row << 1U | was_open)) & ((1U << cells) - 1); changes != 0;
             changes &= changes - 1) {
          const int at = y * size_.x + x + std::countr_zero(changes);
          append_vlq(grid_, at - std::exchange(run_start, at));
        }
        was_open = row >> (cells - 1) & 1U;
      }
    }
    append_vlq(grid_, size_.x * size_.y - run_start);
    grid_ += "\"}";
  }

  GridCell size_;
  std::optional<std::uint64_t> version_;
  Array<TileCells> open_;  // As a reader of the trace has them.
  GridHashes seen_;
  std::pmr::string grid_;
  std::pmr::string flips_;
  bool written_ = false;
};

}  // namespace wits::detail
