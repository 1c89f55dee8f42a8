// A growable array on a caller's memory resource.
#pragma once

#include <cstddef>
#include <cstring>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>
#include <wits/core/detail/compiler.hpp>

namespace wits::detail {

using Memory = std::pmr::memory_resource;

// A system has arrays of forty types, which share these.

struct Block {
  void* data;
  std::size_t capacity;  ///< In elements.
};

inline Block allocate_more(Memory* memory, std::size_t had, std::size_t count, std::size_t size,
                           std::size_t alignment) {
  if (count < had + had / 4 + 4) count = had + had / 4 + 4;
  return {memory->allocate(count * size, alignment), count};
}

WITS_DETAIL_NOINLINE inline void give_back(Memory* memory, void* data, std::size_t bytes,
                                           std::size_t alignment) noexcept {
  if (data != nullptr) memory->deallocate(data, bytes, alignment);
}

/// Moves the first `used` elements, as bytes, to a block for at least `count`.
WITS_DETAIL_NOINLINE inline Block regrow(Memory* memory, Block old, std::size_t used,
                                         std::size_t count, std::size_t size,
                                         std::size_t alignment) {
  const Block more = allocate_more(memory, old.capacity, count, size, alignment);
  if (used != 0) std::memcpy(more.data, old.data, used * size);
  give_back(memory, old.data, old.capacity * size, alignment);
  return more;
}

/// Unlike std::pmr::vector, a copy stays on its source's resource, resize asks for no more than
/// it needs the first time, and it compiles several times faster. Assigning a copy keeps the
/// target's resource and capacity, which is what makes snapshots free of allocation.
template <class T>
class Array {
 public:
  using value_type = T;

  Array() : Array(std::pmr::get_default_resource()) {}
  WITS_DETAIL_TRIVIAL explicit Array(Memory* memory) : memory_(memory) {}
  Array(const Array& other) : memory_(other.memory_) { *this = other; }
  Array(Array&& other) noexcept : memory_(other.memory_) { swap(other); }
  WITS_DETAIL_TRIVIAL ~Array() {
    if constexpr (!std::is_trivially_destructible_v<T>) clear();
    give_back(memory_, data_, capacity_ * sizeof(T), alignof(T));
  }

  Array& operator=(const Array& other) {
    if (this == &other) return *this;
    truncate(other.size_);
    reserve(other.size_);
    if constexpr (std::is_trivially_copyable_v<T>) {
      size_ = other.size_;
      if (size_ != 0) std::memcpy(static_cast<void*>(data_), other.data_, size_ * sizeof(T));
      return *this;
    }
    for (std::size_t i = 0, kept = size_; i < kept; ++i) data_[i] = other.data_[i];
    for (; size_ < other.size_; ++size_) new (data_ + size_) T(other.data_[size_]);
    return *this;
  }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }

  WITS_DETAIL_TRIVIAL Memory* memory() const { return memory_; }
  WITS_DETAIL_TRIVIAL std::size_t size() const { return size_; }
  WITS_DETAIL_TRIVIAL std::size_t capacity() const { return capacity_; }
  WITS_DETAIL_TRIVIAL bool empty() const { return size_ == 0; }
  WITS_DETAIL_TRIVIAL T* data() { return data_; }
  WITS_DETAIL_TRIVIAL const T* data() const { return data_; }
  WITS_DETAIL_TRIVIAL T* begin() { return data_; }
  WITS_DETAIL_TRIVIAL const T* begin() const { return data_; }
  WITS_DETAIL_TRIVIAL T* end() { return data_ + size_; }
  WITS_DETAIL_TRIVIAL const T* end() const { return data_ + size_; }
  WITS_DETAIL_TRIVIAL T& operator[](std::size_t i) { return data_[i]; }
  WITS_DETAIL_TRIVIAL const T& operator[](std::size_t i) const { return data_[i]; }
  WITS_DETAIL_TRIVIAL T& back() { return data_[size_ - 1]; }
  WITS_DETAIL_TRIVIAL const T& back() const { return data_[size_ - 1]; }

  WITS_DETAIL_TRIVIAL void reserve(std::size_t count) {
    if (count <= capacity_) return;
    if constexpr (std::is_trivially_copyable_v<T>) {
      const Block grown = regrow(memory_, {data_, capacity_}, size_, count, sizeof(T), alignof(T));
      data_ = static_cast<T*>(grown.data);
      capacity_ = grown.capacity;
    } else {
      move_to_more(count);
    }
  }

  /// New elements that take a resource are given this array's.
  void resize(std::size_t count) {
    truncate(count);
    reserve(count);
    for (std::size_t i = size_; i < count; ++i) {
      if constexpr (std::is_constructible_v<T, Memory*> && !std::is_trivially_copyable_v<T>) {
        new (data_ + i) T(memory_);
      } else {
        new (data_ + i) T();
      }
    }
    size_ = count;
  }

  // NOLINTNEXTLINE(performance-*): `value` may be one of the elements, which can move.
  void assign(std::size_t count, T value) {
    resize(count);
    for (T& element : *this) element = value;
  }

  T& push_back(T value) {
    if (size_ == capacity_) reserve(size_ + 1);
    return *new (data_ + size_++) T(static_cast<T&&>(value));
  }

  void pop_back() { data_[--size_].~T(); }
  WITS_DETAIL_TRIVIAL void clear() { truncate(0); }

  /// Keeps the order of the rest.
  void erase(std::size_t index) {
    for (std::size_t i = index + 1; i < size_; ++i) data_[i - 1] = std::move(data_[i]);
    pop_back();
  }

  void swap(Array& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  WITS_DETAIL_TRIVIAL void truncate(std::size_t count) {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (std::size_t i = count; i < size_; ++i) data_[i].~T();
    }
    if (count < size_) size_ = count;
  }

  void move_to_more(std::size_t count) {
    const Block more = allocate_more(memory_, capacity_, count, sizeof(T), alignof(T));
    T* const grown = static_cast<T*>(more.data);
    for (std::size_t i = 0; i < size_; ++i) {
      new (grown + i) T(static_cast<T&&>(data_[i]));
      data_[i].~T();
    }
    give_back(memory_, data_, capacity_ * sizeof(T), alignof(T));
    data_ = grown;
    capacity_ = more.capacity;
  }

  Memory* memory_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace wits::detail
