// Turns a value into the bytes of a save, or only into their checksum.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/id.hpp>
#include <wits/save/detail/archive.hpp>

namespace wits::detail::saving {

class Writer final : public Archive {
 public:
  /// With no `out`, the bytes are dropped as they are summed.
  Writer(const Catalogue& types, std::string* out) : Archive(Mode::writing, types), out_(out) {
    bytes(magic);
    word(format_version);
  }

  /// Ends the file, whose root record has been written. Returns its checksum.
  std::uint64_t finish() {
    const std::uint64_t root_size = flushed_ + used_ - head_size;
    for (const std::pmr::string& shape : shapes_) bytes(shape);
    word(root_size);
    flush(used_);
    const std::uint64_t sum = checksum_.value();
    word(sum);
    flush(used_);
    return sum;
  }

  void record(const Record& record) override {
    natural(number_of(record));
    for (const Field& field : record.fields) value(*field.codec, field.at);
  }
  std::size_t count(std::size_t held) override {
    natural(held);
    return held;
  }
  void element(const Codec& codec, void* at, std::size_t /*index*/) override { value(codec, at); }
  std::string_view text(std::string_view held) override {
    natural(held.size());
    bytes(held);
    return held;
  }
  bool absent(bool held) override {
    if (held) natural(0);
    return held;
  }

 private:
  struct Known {
    Open key;
    std::uint32_t number;
  };

  WITS_DETAIL_INLINE void value(const Codec& codec, void* at) {
    if (codec.open != nullptr) {
      if (!expect(depth_ + 2 < max_depth, "a value is nested too deeply to be saved")) return;
      ++depth_;
      codec.open(*this, at);
      --depth_;
    } else if (codec.wire == Wire::vec3 || codec.wire == Wire::vec2 ||
               codec.wire == Wire::float32) {
      const int floats = codec.wire == Wire::vec3 ? 3 : codec.wire == Wire::vec2 ? 2 : 1;
      for (int i = 0; i < floats; ++i) {
        // Processors disagree on the sign and payload of a NaN.
        const auto bits = get<std::uint32_t>(static_cast<const float*>(at) + i);
        word((bits << 1U) > 0xFF000000U ? 0x7FC00000U : bits);
      }
    } else if (codec.wire == Wire::float64) {
      const auto bits = get<std::uint64_t>(at);
      word<std::uint64_t>((bits << 1U) > (0x7FFULL << 53U) ? 0x7FF8ULL << 48U : bits);
    } else {
      natural(whole(codec, at));
    }
  }

  static std::uint64_t whole(const Codec& codec, const void* at) {
    if (codec.wire == Wire::entity) return get<EntityId>(at).value() + 1;
    const std::uint64_t bits = codec.size == 4   ? get<std::uint32_t>(at)
                               : codec.size == 1 ? get<std::uint8_t>(at)
                               : codec.size == 2 ? get<std::uint16_t>(at)
                                                 : get<std::uint64_t>(at);
    if (codec.wire != Wire::integer) return bits;
    const std::uint64_t sign = std::uint64_t{1} << (8U * codec.size - 1);
    const std::uint64_t extended = (bits ^ sign) - sign;
    return (extended << 1U) ^ (0 - (extended >> 63U));
  }

  std::uint32_t number_of(const Record& record) {
    const auto bits = [](Open key) { return std::uint64_t{reinterpret_cast<std::uintptr_t>(key)}; };
    const std::uint32_t found = by_key_.find(
        bits(record.key), [&](std::uint32_t i) { return known_[i].key == record.key; });
    if (found != none) return known_[found].number;
    const std::uint32_t number = describe(record);
    if (record.key != nullptr) {
      known_.push_back({record.key, number});
      by_key_.insert(static_cast<std::uint32_t>(known_.size() - 1),
                     [&](std::uint32_t i) { return bits(known_[i].key); });
    }
    return number;
  }

  /// Equal shapes share a number, so the bytes do not depend on which C++ types are distinct.
  WITS_DETAIL_NOINLINE std::uint32_t describe(const Record& record) {
    const auto add_count = [&](std::size_t count) {
      for (; count >= 0x80; count >>= 7U) shape_ += static_cast<char>(count | 0x80U);
      shape_ += static_cast<char>(count);
    };
    shape_.clear();
    add_count(record.name.size());
    shape_ += record.name;
    add_count(record.fields.size());
    record.for_each([&](std::string_view name, const Field& field) {
      add_count(name.size());
      shape_ += name;
      std::size_t length = 0;
      for (const Codec* part = field.codec; part != nullptr; part = part->element) ++length;
      add_count(length);
      for (const Codec* part = field.codec; part != nullptr; part = part->element)
        shape_ += static_cast<char>(part->wire);
    });
    std::uint32_t index = 0;
    while (index < shapes_.size() && shapes_[index] != shape_) ++index;
    if (index == shapes_.size()) shapes_.push_back({shape_, &memory_});
    return index + 1;
  }

  WITS_DETAIL_INLINE void natural(std::uint64_t value) {
    char* at = room();
    for (; value >= 0x80; value >>= 7U) *at++ = static_cast<char>(value | 0x80U);
    *at++ = static_cast<char>(value);
    used_ = static_cast<std::size_t>(at - buffer_);
  }
  template <class Word>
  WITS_DETAIL_INLINE void word(Word value) {
    char* const at = room();
    if constexpr (std::endian::native == std::endian::little) {
      put(at, value);
    } else {
      for (std::size_t i = 0; i < sizeof value; ++i) at[i] = static_cast<char>(value >> (8 * i));
    }
    used_ += sizeof value;
  }
  void bytes(std::string_view text) {
    while (!text.empty()) {
      char* const at = room();
      const std::size_t copied = text.copy(at, sizeof buffer_ - used_);
      used_ += copied;
      text.remove_prefix(copied);
    }
  }

  /// For at least 16 bytes.
  WITS_DETAIL_INLINE char* room() {
    if (used_ >= block) [[unlikely]]
      flush(block);
    return buffer_ + used_;
  }
  WITS_DETAIL_NOINLINE void flush(std::size_t size) {
    checksum_.add({buffer_, size});
    if (out_ != nullptr) out_->append(buffer_, size);
    flushed_ += size;
    used_ -= size;
    std::memmove(buffer_, buffer_ + size, used_);
  }

  static constexpr std::size_t block = 2048;

  std::string* out_;
  Checksum checksum_;
  std::uint64_t flushed_ = 0;
  std::size_t used_ = 0;
  unsigned depth_ = 0;
  char buffer_[block + 16];

  // Enough for a large game's shapes, so that hashing on every tick allocates nothing.
  std::byte arena_[32768];
  std::pmr::monotonic_buffer_resource memory_{arena_, sizeof arena_};
  Array<Known> known_{&memory_};
  HashIndex by_key_{&memory_};
  std::pmr::string shape_{&memory_};
  std::pmr::vector<std::pmr::string> shapes_{&memory_};
};

}  // namespace wits::detail::saving
