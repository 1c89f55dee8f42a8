// Sorting and selection that allocate nothing once their scratch space has grown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/array.hpp>

namespace wits::detail {

/// A 32-bit key, and what it belongs to.
struct Keyed {
  std::uint32_t key = 0;
  std::uint32_t value = 0;
};

/// Radix sort, a byte at a time, skipping bytes in which no key differs.
inline void sort_by_key(Array<Keyed>& items, Array<Keyed>& scratch) {
  std::uint32_t differing = 0;
  for (const Keyed& item : items) differing |= item.key ^ items[0].key;
  scratch.reserve(items.capacity());
  scratch.resize(items.size());
  for (unsigned shift = 0; shift < 32; shift += 8) {
    if (((differing >> shift) & 0xFFU) == 0) continue;
    std::uint32_t starts[257] = {};
    for (const Keyed& item : items) ++starts[((item.key >> shift) & 0xFFU) + 1];
    for (std::size_t digit = 1; digit < 256; ++digit) starts[digit] += starts[digit - 1];
    for (const Keyed& item : items) scratch[starts[(item.key >> shift) & 0xFFU]++] = item;
    items.swap(scratch);
  }
}

/// Wirth's selection: leaves no greater `key(item)` before `nth`, and no lesser one after it.
template <class T>
void select_nth(T* first, T* nth, T* last, auto&& key) {
  const std::ptrdiff_t middle = nth - first;
  for (std::ptrdiff_t low = 0, high = last - first - 1; low < high;) {
    const auto pivot = key(*nth);
    std::ptrdiff_t i = low;
    std::ptrdiff_t j = high;
    while (i <= j) {
      while (key(first[i]) < pivot) ++i;
      while (pivot < key(first[j])) --j;
      if (i <= j) std::swap(first[i++], first[j--]);
    }
    if (j < middle) low = i;
    if (middle < i) high = j;
  }
}

}  // namespace wits::detail
