// The bytes of a save: its frame, its checksum, its shapes and its numbers. See
// docs/save-format.md.
#pragma once

#include <fmt/format.h>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>

namespace wits::detail::saving {

inline constexpr std::string_view magic = "\x89wits\r\n\x1A";
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t head_size = 12;
inline constexpr std::size_t tail_size = 16;
/// How deep values may nest, which bounds the stack that reading a file needs.
inline constexpr unsigned max_depth = 200;

/// A type in a file is any number of `list` and `optional`, then one of the others.
enum class Wire : char {
  boolean = 'b',
  natural = 'u',
  integer = 'i',
  float32 = 'f',
  float64 = 'd',
  entity = 'e',
  vec2 = '2',
  vec3 = '3',
  text = 't',
  record = 'r',
  list = '*',
  optional = '?',
};

constexpr bool wraps(Wire wire) { return wire == Wire::list || wire == Wire::optional; }

/// Whether what was stored as one can be read as the other.
constexpr bool converts(Wire from, Wire to) {
  const auto is_whole = [](Wire wire) { return wire == Wire::natural || wire == Wire::integer; };
  const auto is_real = [](Wire wire) { return wire == Wire::float32 || wire == Wire::float64; };
  return from == to ||
         (is_whole(from) ? is_whole(to) || is_real(to) : is_real(from) && is_real(to));
}

template <class Word>
Word little_endian(const char* bytes) {
  Word word = 0;
  if constexpr (std::endian::native == std::endian::little) {
    std::char_traits<char>::copy(reinterpret_cast<char*>(&word), bytes, sizeof word);
  } else {
    for (std::size_t i = 0; i < sizeof word; ++i)
      word |= Word{static_cast<unsigned char>(bytes[i])} << (8 * i);
  }
  return word;
}

/// Each step is a bijection, so a change within any one word always changes the result.
class Checksum {
 public:
  /// Every piece but the last must be whole words of eight bytes.
  void add(std::string_view bytes) {
    size_ += bytes.size();
    for (; bytes.size() >= 8; bytes.remove_prefix(8)) take(bytes.data());
    char rest[8] = {};
    if (bytes.copy(rest, 8) != 0) take(rest);
  }
  std::uint64_t value() const { return mix(state_ ^ size_); }

 private:
  void take(const char* word) {
    state_ = mix((state_ + golden_gamma) ^ little_endian<std::uint64_t>(word));
  }

  std::uint64_t state_ = 0;
  std::uint64_t size_ = 0;
};

/// Reads bytes that cannot be trusted. After a fault it is empty, and gives zeros.
struct Cursor {
  std::string_view rest;
  bool broken = false;

  std::uint64_t fail() {
    rest = {};
    broken = true;
    return 0;
  }

  std::uint64_t natural() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; !rest.empty(); shift += 7) {
      const std::uint64_t byte = static_cast<unsigned char>(rest.front());
      rest.remove_prefix(1);
      if (shift == 63 && byte > 1) break;
      value |= (byte & 0x7FU) << shift;
      if (byte < 0x80) return value;
    }
    return fail();
  }
  std::int64_t integer() {
    const std::uint64_t folded = natural();
    return static_cast<std::int64_t>((folded >> 1U) ^ (0 - (folded & 1U)));
  }
  std::uint64_t at_most(std::uint64_t limit) {
    const std::uint64_t value = natural();
    return value <= limit ? value : fail();
  }
  /// Every value takes a byte or more, so a count is never above what is left of the file.
  std::size_t count() {
    const std::uint64_t value = natural();
    return static_cast<std::size_t>(value <= rest.size() ? value : fail());
  }
  std::size_t count(Wire wire) {
    return wire == Wire::optional ? std::size_t{at_most(1) != 0} : count();
  }

  std::string_view bytes(std::size_t size) {
    if (size > rest.size()) fail();
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  }
  std::string_view text() { return bytes(count()); }

  template <class Word>
  Word word() {
    const std::string_view taken = bytes(sizeof(Word));
    return taken.empty() ? 0 : little_endian<Word>(taken.data());
  }
  float float32() { return std::bit_cast<float>(word<std::uint32_t>()); }
  double float64() { return std::bit_cast<double>(word<std::uint64_t>()); }
};

struct StoredField {
  std::string_view name;
  std::string_view type;
};

/// What the records of one type hold. Only species, actions and commanders have a name.
struct StoredShape {
  std::string_view name;
  std::vector<StoredField> fields;
};

/// A save whose frame and shapes are sound. It points into the caller's bytes.
struct File {
  static constexpr std::string_view root_type = "r";

  std::string_view root;
  std::vector<StoredShape> shapes;

  static Result<File> open(std::string_view bytes) {
    if (bytes.empty()) return Error{"the save is empty"};
    if (!magic.starts_with(bytes.substr(0, magic.size()))) return Error{"this is not a wits save"};
    if (bytes.size() < head_size + tail_size) return Error{"the save is cut short"};
    const auto version = little_endian<std::uint32_t>(&bytes[magic.size()]);
    if (version != format_version) {
      return Error{fmt::format("the save is of format {}, and this build reads format {}", version,
                               format_version)};
    }
    Checksum checksum;
    checksum.add(bytes.substr(0, bytes.size() - 8));
    if (checksum.value() != little_endian<std::uint64_t>(&bytes[bytes.size() - 8]))
      return Error{"the save is cut short or damaged: its checksum is wrong"};

    const auto root_size = little_endian<std::uint64_t>(&bytes[bytes.size() - tail_size]);
    Cursor in{bytes.substr(head_size, bytes.size() - head_size - tail_size)};
    if (root_size > in.rest.size()) in.fail();
    File file{in.bytes(static_cast<std::size_t>(root_size)), {}};
    while (!in.rest.empty()) file.shapes.push_back(read_shape(in));
    if (in.broken) return Error{"the save's table of shapes is damaged"};
    return file;
  }

  /// Takes the number that a record starts with. Null if there is no record.
  const StoredShape* shape(Cursor& in) const {
    const auto number = static_cast<std::size_t>(in.at_most(shapes.size()));
    return number != 0 ? &shapes[number - 1] : nullptr;
  }

  void skip(Cursor& in, std::string_view type, unsigned depth) const {
    if (depth > max_depth) in.fail();
    const Wire wire{type.front()};
    if (wraps(wire)) {
      for (std::size_t left = in.count(wire); left != 0 && !in.broken; --left)
        skip(in, type.substr(1), depth + 1);
    } else if (wire == Wire::record) {
      const StoredShape* const found = shape(in);
      for (std::size_t i = 0; found != nullptr && i < found->fields.size() && !in.broken; ++i)
        skip(in, found->fields[i].type, depth + 1);
    } else if (wire == Wire::text) {
      in.text();
    } else if (wire == Wire::float32 || wire == Wire::vec3) {
      in.bytes(wire == Wire::vec3 ? 12 : 4);
    } else if (wire == Wire::float64 || wire == Wire::vec2) {
      in.bytes(8);
    } else {
      in.natural();
    }
  }

 private:
  static StoredShape read_shape(Cursor& in) {
    StoredShape shape{in.text(), {}};
    for (std::size_t left = in.count(); left != 0 && !in.broken; --left) {
      const std::string_view type =
          shape.fields.emplace_back(StoredField{in.text(), in.text()}).type;
      if (type.empty() || type.find_first_not_of("*?") != type.size() - 1 ||
          std::string_view("buifde23tr").find(type.back()) == std::string_view::npos) {
        in.fail();
      }
    }
    return shape;
  }
};

}  // namespace wits::detail::saving
