// Where thinks leave what they want done, until the commit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <wits/action/detail/letter.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/spin_lock.hpp>

namespace wits::detail {

/// Chunks of letters. Each writer fills a chunk of its own, and takes a lock only for the next.
class Outbox {
 public:
  struct Chunk {
    static constexpr std::uint32_t capacity = 1024;
    std::uint32_t used = 0;
    std::uint32_t number = 0;
    alignas(Letter) std::byte bytes[capacity];
  };

  explicit Outbox(Memory* memory) : chunks_(memory) {}
  Outbox(Outbox&& other) noexcept
      : chunks_(std::move(other.chunks_)), taken_(std::exchange(other.taken_, 0)) {}
  Outbox& operator=(Outbox&& other) noexcept {
    chunks_.swap(other.chunks_);
    std::swap(taken_, other.taken_);
    return *this;
  }
  ~Outbox() {
    for (Chunk* chunk : chunks_) chunks_.memory()->deallocate(chunk, sizeof(Chunk), alignof(Chunk));
  }

  /// In chunks.
  std::uint32_t size() const { return taken_; }
  std::size_t max_letters() const { return chunks_.size() * (Chunk::capacity / sizeof(Letter)); }

  /// Allocates only on a tick that is busier than any before, and one thread at a time.
  Chunk* take() {
    const LockGuard guard(lock_);
    if (taken_ == chunks_.size()) {
      for (std::size_t more = chunks_.size() + 1; more != 0; --more) {
        chunks_.push_back(new (chunks_.memory()->allocate(sizeof(Chunk), alignof(Chunk))) Chunk);
      }
    }
    Chunk* const chunk = chunks_[taken_];
    chunk->used = 0;
    chunk->number = taken_++;
    return chunk;
  }

  /// While thinks run, whoever takes memory from the system's resource must hold this.
  SpinLock& lock() { return lock_; }

  /// Drops the chunks from `first` on.
  void clear(std::uint32_t first = 0) { taken_ = first; }

  /// Calls `visit(letter, address)` from chunk `first` on. One sender's letters come in order.
  void for_each(std::uint32_t first, auto&& visit) const {
    for (const std::uint32_t last = taken_; first != last; ++first) {
      for (std::uint32_t offset = 0; offset != chunks_[first]->used;) {
        const std::uint32_t address = first * Chunk::capacity + offset;
        offset += at(address).size;
        visit(at(address), address);
      }
    }
  }

  const Letter& at(std::uint32_t address) const {
    return *std::launder(reinterpret_cast<const Letter*>(chunks_[address / Chunk::capacity]->bytes +
                                                         address % Chunk::capacity));
  }

 private:
  Array<Chunk*> chunks_;
  std::uint32_t taken_ = 0;
  SpinLock lock_;
};

/// One thread's way into an Outbox.
struct LetterWriter {
  Outbox& outbox;
  Outbox::Chunk* chunk = nullptr;

  template <class T>
  void write(std::uint32_t sender, const T& contents) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= Letter::max_size,
                  "wits: an intent must be trivially copyable and at most 128 bytes");
    constexpr auto size = static_cast<std::uint32_t>(sizeof(Letter) + (sizeof(T) + 7) / 8 * 8);
    if (chunk == nullptr || chunk->used + size > Outbox::Chunk::capacity) chunk = outbox.take();
    std::byte* const at = chunk->bytes + chunk->used;
    new (at) Letter{&letter_type<T>, sender, size};
    if constexpr (!std::is_empty_v<T>) std::memcpy(at + sizeof(Letter), &contents, sizeof(T));
    chunk->used += size;
  }
};

}  // namespace wits::detail
