// A short list that holds its elements by value, for tuning and messages that must not allocate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <wits/core/assert.hpp>

namespace wits {

/// Growing it past `Capacity` is misuse.
template <class T, std::size_t Capacity>
class InlineVector {  // NOLINT(readability-identifier-naming): for the compiler's own copy loop.
 public:
  using value_type = T;

  constexpr InlineVector() = default;
  constexpr InlineVector(std::initializer_list<T> items) {
    for (const T& item : items) push_back(item);
  }

  static constexpr std::size_t max_size() { return Capacity; }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T* begin() { return items_; }
  constexpr const T* begin() const { return items_; }
  constexpr T* end() { return items_ + size_; }
  constexpr const T* end() const { return items_ + size_; }
  constexpr T& operator[](std::size_t i) { return items_[i]; }
  constexpr const T& operator[](std::size_t i) const { return items_[i]; }

  constexpr void push_back(const T& item) {
    if (fits(size_ + std::size_t{1})) items_[size_++] = item;
  }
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
