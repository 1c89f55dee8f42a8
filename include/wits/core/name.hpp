// Stable names: short strings held by value, and the names of keys, actions and species.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <wits/core/assert.hpp>
#include <wits/core/detail/type_name.hpp>

namespace wits {

/// A label for a state, a report or a rule. It holds its text, so messages need no pointers.
class Name {
 public:
  static constexpr std::size_t capacity = 31;  ///< The most bytes that a name holds.

  /// The empty name.
  constexpr Name() = default;
  /// Copies the text, so that a literal can be passed for a Name.
  constexpr Name(const char* text) : Name(std::string_view(text)) {}
  /// More than `capacity` bytes is misuse: check text from a file first.
  constexpr Name(std::string_view text) {
    if (!detail::expect(text.size() <= capacity, "a Name holds at most 31 bytes")) return;
    for (const char letter : text) text_[size_++] = letter;
  }

  /// The text, which lasts as long as this Name and has no terminating zero.
  constexpr std::string_view view() const { return {text_, size_}; }
  /// Whether it has no text.
  constexpr bool empty() const { return size_ == 0; }

  /// Compares the text, byte for byte.
  friend constexpr bool operator==(const Name& a, const Name& b) { return a.view() == b.view(); }

 private:
  char text_[capacity] = {};
  std::uint8_t size_ = 0;
};

namespace detail {

/// 64-bit FNV-1a.
constexpr std::uint64_t hash_text(std::string_view text) {
  std::uint64_t hash = 0xCBF29CE484222325ULL;
  for (const char letter : text)
    hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3ULL;
  return hash;
}

template <class T>
constexpr std::string_view find_former_name() {
  if constexpr (requires { std::string_view(T::stable_name); }) {
    return T::stable_name;
  } else {
    return {bare_name_of<T>.text, bare_name_of<T>.size};
  }
}

template <class T>
constexpr std::string_view find_name() {
  if constexpr (requires { std::string_view(T::stable_name); } ||
                (std::is_class_v<T> && bare_name_of<T>.plain)) {
    return find_former_name<T>();
  } else {
    return {common_name_of<T>.text, common_name_of<T>.size};
  }
}

}  // namespace detail

/// What saves, traces and creature files call a key, action, intent or species: the type's name
/// without namespaces, with template arguments spelt as docs/platforms.md says. To rename the type
/// and keep old saves, give it `static constexpr auto stable_name = "OldName";`.
template <class T>
inline constexpr std::string_view name_of = detail::find_name<T>();

namespace detail {

template <class T>
inline constexpr std::uint64_t name_hash = hash_text(name_of<T>);

/// What version 1.0 called a type under this compiler, and so what its files do. It differs from
/// `name_of` for some template arguments: g++ had "Count<int>" for `Count<std::int64_t>`. Another
/// type may have that name now, so try every `name_of` first.
template <class T>
inline constexpr std::string_view former_name = find_former_name<T>();

/// Tells apart types that share a short name. Unlike an address it holds across shared libraries,
/// but compilers disagree on it, so it must never reach a file, a hash or an order of work.
using TypeId = std::uint64_t;

template <class T>
inline constexpr TypeId type_id = hash_text(spelling<T>()) + sizeof(T);

}  // namespace detail
}  // namespace wits
