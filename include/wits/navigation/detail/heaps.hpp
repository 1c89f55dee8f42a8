// Picks out the walkers that are buried in a heap, such as a crowd that was spawned on one point.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/navigation/detail/wall_limits.hpp>

namespace wits::detail {

/// Counts discs of like size into squares so small that any two in one square overlap. The first
/// two of a square lie on top, and the rest are buried. Those on top are never denser than a few
/// times a packed crowd, which bounds the cost of looking round among them.
class Heaps {
 public:
  /// A search for heaps is not worth making until a cell of a crowd's grid holds more than this.
  static constexpr std::uint32_t crowded_cell = 48;

  explicit Heaps(Memory* memory) : squares_(memory), index_(memory) {}

  void reset(std::size_t count) {
    squares_.clear();
    squares_.reserve(count);
    index_.clear(count);
  }

  /// Adds a disc, and says whether it is buried under earlier ones.
  bool buries(Vec2 at, float radius) {
    // The radius, rounded down to its first two binary digits.
    const auto size = std::bit_cast<std::uint32_t>(greater(radius, least_wall_gap)) & 0xFFC00000U;
    const float per_side = 1 / (1.4F * std::bit_cast<float>(size));
    const auto cell = [&](float metres) {
      return static_cast<std::uint32_t>(floor_to_int(metres * per_side));
    };
    const std::uint64_t key = mix(std::uint64_t{cell(at.x)} << 32U | cell(at.y)) + size;
    const std::uint32_t found =
        index_.find(key, [&](std::uint32_t i) { return squares_[i].key == key; });
    if (found != none) return ++squares_[found].count > 2;
    squares_.push_back({key, 1});
    index_.insert(static_cast<std::uint32_t>(squares_.size() - 1),
                  [&](std::uint32_t i) { return squares_[i].key; });
    return false;
  }

 private:
  struct Square {
    std::uint64_t key = 0;
    std::uint32_t count = 0;
  };

  Array<Square> squares_;
  HashIndex index_;
};

}  // namespace wits::detail
