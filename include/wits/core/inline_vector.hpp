// A short list that holds its elements by value, for tuning and messages that must not allocate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <wits/core/assert.hpp>

namespace wits {

/// A short list that holds its items by value, and never allocates. Growing it past `Capacity` is
/// misuse.
template <class T, std::size_t Capacity>
class InlineVector {  // NOLINT(readability-identifier-naming): for the compiler's own copy loop.
 public:
  /// For standard algorithms.
  using value_type = T;

  /// An empty list.
  constexpr InlineVector() = default;
  /// A list of these items.
  constexpr InlineVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  /// `Capacity`.
  static constexpr std::size_t max_size() { return Capacity; }
  /// How many items it holds.
  constexpr std::size_t size() const { return size_; }
  /// Whether it holds none.
  constexpr bool empty() const { return size_ == 0; }
  /// The first item. Items never move.
  constexpr T* begin() { return items_; }
  /// The first item, as const.
  constexpr const T* begin() const { return items_; }
  /// One past the last item.
  constexpr T* end() { return items_ + size_; }
  /// One past the last item, as const.
  constexpr const T* end() const { return items_ + size_; }
  /// The index is not checked.
  constexpr T& operator[](std::size_t i) { return items_[i]; }
  /// The index is not checked.
  constexpr const T& operator[](std::size_t i) const { return items_[i]; }

  /// Adds an item at the end.
  constexpr void push_back(const T& item) {
    if (fits(size_ + std::size_t{1})) items_[size_++] = item;
  }
  /// Drops items from the end, or adds default ones.
  constexpr void resize(std::size_t count) {
    if (!fits(count)) return;
    for (std::size_t i = size_; i < count; ++i) items_[i] = T{};
    size_ = static_cast<std::uint32_t>(count);
  }

 private:
  static constexpr bool fits(std::size_t count) {
    return detail::expect(count <= Capacity, "an InlineVector was given more than it can hold");
  }

  std::uint32_t size_ = 0;
  T items_[Capacity] = {};
};

}  // namespace wits
