// A priority queue that can be saved.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>

namespace wits::detail {

/// Not std::push_heap, whose layout, and so the hash of a save, depends on the standard library.
class MinHeap {
 public:
  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t item = 0;
    WITS_FIELDS(key, item)
  };

  explicit MinHeap(Memory* memory) : entries_(memory) {}

  std::size_t size() const { return entries_.size(); }
  bool empty() const { return entries_.empty(); }
  const Entry& top() const { return entries_[0]; }
  void clear() { entries_.clear(); }
  void reserve(std::size_t count) { entries_.reserve(count); }

  void push(Entry entry) {
    entries_.push_back(entry);
    rise(size() - 1, entry);
  }

  Entry pop() {
    const Entry least = entries_[0];
    const Entry last = entries_.back();
    entries_.pop_back();
    if (empty()) return least;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size(); child = 2 * hole + 1) {
      child += static_cast<std::size_t>(child + 1 < size() &&
                                        entries_[child + 1].key < entries_[child].key);
      entries_[hole] = entries_[child];
      hole = child;
    }
    rise(hole, last);
    return least;
  }

  WITS_FIELDS(entries_)

 private:
  void rise(std::size_t hole, Entry entry) {
    for (; hole > 0 && entry.key < entries_[(hole - 1) / 2].key; hole = (hole - 1) / 2) {
      entries_[hole] = entries_[(hole - 1) / 2];
    }
    entries_[hole] = entry;
  }

  Array<Entry> entries_;
};

}  // namespace wits::detail
