// A growable array whose elements never move, so that no single push has to copy them all.
#pragma once

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/compiler.hpp>

namespace wits::detail {

/// It keeps its memory when it shrinks, and a copy takes only the elements in use.
template <class T>
class ChunkedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  /// This many in a row lie together in memory.
  static constexpr std::size_t chunk = 1024;

  explicit ChunkedArray(Memory* memory) : chunks_(memory) {}
  ChunkedArray(const ChunkedArray& other) : chunks_(other.chunks_.memory()) { *this = other; }
  ChunkedArray(ChunkedArray&& other) noexcept : chunks_(other.chunks_.memory()) { swap(other); }
  ~ChunkedArray() = default;

  ChunkedArray& operator=(const ChunkedArray& other) {
    if (this == &other) return *this;
    size_ = other.size_;
    for (std::size_t first = 0; first < size_; first += chunk) {
      if (first == chunks_.size() * chunk) grow();
      const std::size_t count = size_ - first < chunk ? size_ - first : chunk;
      std::memcpy(static_cast<void*>(&(*this)[first]), &other[first], count * sizeof(T));
    }
    return *this;
  }
  ChunkedArray& operator=(ChunkedArray&& other) noexcept {
    swap(other);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  WITS_DETAIL_INLINE T& operator[](std::size_t i) { return chunks_[i / chunk][i % chunk]; }
  WITS_DETAIL_INLINE const T& operator[](std::size_t i) const {
    return chunks_[i / chunk][i % chunk];
  }

  void clear() { size_ = 0; }
  void resize(std::size_t count) {
    while (size_ < count) push_back({});
    size_ = count;
  }
  WITS_DETAIL_INLINE T& push_back(T value) {
    if (size_ == chunks_.size() * chunk) [[unlikely]] {
      grow();
    }
    return (*this)[size_++] = value;
  }

  void swap(ChunkedArray& other) noexcept {
    chunks_.swap(other.chunks_);
    std::swap(size_, other.size_);
  }

 private:
  WITS_DETAIL_NOINLINE void grow() {
    chunks_.resize(chunks_.size() + 1);
    chunks_.back().resize(chunk);
  }

  Array<Array<T>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace wits::detail
