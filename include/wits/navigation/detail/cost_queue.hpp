// The cells that a cost field has yet to visit, in rising order of a coarse cost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/result.hpp>
#include <wits/navigation/detail/min_heap.hpp>

namespace wits::detail {

/// A flood pushes just ahead of where it pops, which a short ring of lists serves. A heap takes the
/// rest: steps over heavy ground, and repairs behind the flood.
class CostQueue {
 public:
  static constexpr std::uint64_t drained = ~std::uint64_t{0};

  explicit CostQueue(Memory* memory) : ring_(memory), rest_(memory) {}

  std::size_t size() const { return in_ring_ + rest_.size(); }

  /// Must come before the first push.
  void reset() {
    ring_.resize(ring_size);
    for (Array<std::uint32_t>& list : ring_) {
      list.clear();
      list.reserve(64);
    }
    rest_.clear();
    rest_.reserve(64);
    first_ = in_ring_ = 0;
  }

  void push(std::uint64_t key, std::uint32_t item) {
    if (key - first_ >= ring_size) return rest_.push({key, item});
    list_of(key).push_back(item);
    ++in_ring_;
  }

  /// The least key, or `drained`.
  std::uint64_t least() {
    const std::uint64_t other = rest_.empty() ? drained : rest_.top().key;
    if (in_ring_ == 0) return rest_.empty() ? drained : first_ = other;
    while (first_ < other && list_of(first_).empty()) ++first_;
    return first_ < other ? first_ : other;
  }

  /// `key` is what `least` has just given. Adds what it cost to `work`.
  std::uint32_t pop(std::uint64_t key, std::uint64_t& work) {
    ++work;
    if (!rest_.empty() && rest_.top().key == key) {
      ++work;
      return rest_.pop().item;
    }
    const std::uint32_t item = list_of(key).back();
    list_of(key).pop_back();
    --in_ring_;
    return item;
  }

  WITS_FIELDS(ring_, rest_, first_)

  Result<> after_load() {
    in_ring_ = 0;
    for (const Array<std::uint32_t>& list : ring_) in_ring_ += list.size();
    if (first_ > drained / 2) return Error{"a flow field's queue is damaged"};
    if (ring_.size() == ring_size || (ring_.empty() && rest_.empty())) return {};
    return Error{"a flow field's queue is damaged"};
  }

  bool was_reset() const { return !ring_.empty(); }

 private:
  static constexpr std::size_t ring_size = 16;

  Array<std::uint32_t>& list_of(std::uint64_t key) {
    return ring_[static_cast<std::size_t>(key % ring_size)];
  }

  Array<Array<std::uint32_t>> ring_;
  MinHeap rest_;
  std::uint64_t first_ = 0;  // The ring holds the keys from this on.
  std::size_t in_ring_ = 0;
};

}  // namespace wits::detail
