// Stable names: short strings held by value, and the names of keys, actions and species.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <wits/core/assert.hpp>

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

/// A type's name without what compilers disagree on: scopes, spaces and `struct`.
template <std::size_t Capacity>
struct BareName {
  char text[Capacity] = {};
  std::size_t size = 0;

  constexpr explicit BareName(std::string_view qualified) {
    const char* first = qualified.data();
    const char* const last = first + qualified.size();
    std::size_t word = 0;  // Where the current, possibly qualified, name starts.
    for (; first != last; ++first) {
      // g++'s word for an anonymous namespace, in front of an enumerator.
      if (std::string_view(first, last).starts_with("<unnamed>::"))
        first += sizeof("<unnamed>") - 1;
      if (*first == ':' || *first == ' ') {
        if (size != 0 && text[size - 1] != '>') size = word;
        continue;
      }
      text[size++] = *first;
      if (*first == '<' || *first == ',') word = size;
    }
  }
};

/// The type's qualified name, as this compiler spells it.
template <class T>
constexpr auto spelling() {
#if defined(__GNUC__) || defined(__clang__)
  const char* first = __PRETTY_FUNCTION__;  // "... [with T = name]" or "... [T = name]"
  const char* const last = first + sizeof(__PRETTY_FUNCTION__) - sizeof("]");
  while (*first++ != '=') {
  }
#else
  const char* first = __FUNCSIG__;  // "... spelling<struct name>(void)"
  const char* const last = first + sizeof(__FUNCSIG__) - sizeof(">(void)");
  while (*first++ != '<') {
  }
#endif
  return std::string_view(first, static_cast<std::size_t>(last - first));
}

template <class T>
inline constexpr BareName<spelling<T>().size()> bare_name_of{spelling<T>()};

template <class T>
constexpr std::string_view find_name() {
  if constexpr (requires { std::string_view(T::stable_name); }) {
    return T::stable_name;
  } else {
    return {bare_name_of<T>.text, bare_name_of<T>.size};
  }
}

}  // namespace detail

/// What saves, traces and creature files call a key, action, intent or species: the type's name
/// without namespaces. To rename the type and keep old saves, give it
/// `static constexpr auto stable_name = "OldName";`.
template <class T>
inline constexpr std::string_view name_of = detail::find_name<T>();

namespace detail {

template <class T>
inline constexpr std::uint64_t name_hash = hash_text(name_of<T>);

/// Tells apart types that share a short name. Unlike an address it holds across shared libraries,
/// but compilers disagree on it, so it must never reach a file, a hash or an order of work.
using TypeId = std::uint64_t;

template <class T>
inline constexpr TypeId type_id = hash_text(spelling<T>()) + sizeof(T);

}  // namespace detail
}  // namespace wits
