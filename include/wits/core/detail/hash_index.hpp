// A hash table of 32-bit positions whose keys stay in the caller's own records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/random.hpp>

namespace wits::detail {

inline constexpr std::uint32_t none = ~0U;

/// Costs five to seven bytes an entry. `key_of(position)` gives an entry's 64-bit key, and must
/// keep giving it while the entry is in the table. It cannot be iterated, so no order leaks from
/// it.
class HashIndex {
 public:
  HashIndex() = default;
  explicit HashIndex(Memory* memory) : cells_(memory) {}

  std::size_t size() const { return size_; }

  /// The first position under `key` that `matches`, or `none`.
  std::uint32_t find(std::uint64_t key, auto&& matches) const {
    if (size_ == 0) return none;
    std::size_t at = start(key);
    while (cells_[at] != none && !matches(cells_[at])) at = after(at);
    return cells_[at];
  }

  /// The position that `find` would try first, or `none`.
  std::uint32_t guess(std::uint64_t key) const { return size_ != 0 ? cells_[start(key)] : none; }

  bool has_room(std::size_t count) const { return count * 4 <= cells_.size() * 3; }

  void reserve(std::size_t count, auto&& key_of) {
    if (has_room(count)) return;
    Array<std::uint32_t> old(cells_.memory());
    old.assign(cells_for(count), none);
    old.swap(cells_);
    for (const std::uint32_t entry : old) {
      if (entry != none) place(entry, key_of(entry));
    }
  }

  void insert(std::uint32_t position, auto&& key_of) {
    reserve(++size_, key_of);
    place(position, key_of(position));
  }

  /// `position` must be in the table.
  void erase(std::uint32_t position, auto&& key_of) {
    std::size_t hole = start(key_of(position));
    while (cells_[hole] != position) hole = after(hole);
    // Pull back each later entry that the hole would cut off from its start.
    for (std::size_t at = after(hole); cells_[at] != none; at = after(at)) {
      const std::size_t home = start(key_of(cells_[at]));
      if (hole < at ? home <= hole || home > at : home <= hole && home > at) {
        cells_[hole] = cells_[at];
        hole = at;
      }
    }
    cells_[hole] = none;
    --size_;
  }

  void clear() {
    cells_.assign(cells_.size(), none);
    size_ = 0;
  }

  /// Also makes room for `count`. Unlike `reserve`, it reuses memory left by a larger table.
  void clear(std::size_t count) {
    cells_.assign(cells_for(count), none);
    size_ = 0;
  }

 private:
  static std::size_t cells_for(std::size_t count) { return count * 7 / 4 + 8; }

  std::size_t start(std::uint64_t key) const {
    return static_cast<std::size_t>(((mix(key) >> 32U) * cells_.size()) >> 32U);
  }
  std::size_t after(std::size_t at) const { return at + 1 == cells_.size() ? 0 : at + 1; }
  void place(std::uint32_t position, std::uint64_t key) {
    std::size_t at = start(key);
    while (cells_[at] != none) at = after(at);
    cells_[at] = position;
  }

  Array<std::uint32_t> cells_;
  std::size_t size_ = 0;
};

}  // namespace wits::detail
