// The names of enumerators, as the compiler prints them.
#pragma once

#include <bit>
#include <string_view>
#include <type_traits>
#include <wits/core/name.hpp>

namespace wits::detail {

template <auto Value>
struct Enumerator {};

/// The word that ends a template's last argument. Compilers print a value that has no name as a
/// number, with or without a cast, and that gives nothing.
constexpr std::string_view last_identifier(std::string_view type) {
  const auto in_word = [](char c) {
    return (c >= '0' && c <= '9') || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z') ||
           static_cast<unsigned char>(c) >= 0x80U;
  };
  while (type.back() == '>' || type.back() == ' ') type.remove_suffix(1);
  std::size_t start = type.size();
  while (in_word(type[start - 1])) --start;
  const std::string_view word = type.substr(start);
  const bool is_number = !word.empty() && word[0] >= '0' && word[0] <= '9';
  return is_number || type[start - 1] == ')' ? std::string_view() : word;
}

/// Casting would be no constant outside the range of an enum with no fixed type.
template <class E, int Number>
constexpr E enum_value() {
  return std::bit_cast<E>(static_cast<std::underlying_type_t<E>>(Number));
}

/// Empty if no enumerator has that number. Of several that do, the first.
template <class E, int Number>
constexpr std::string_view enumerator_at() {
  if constexpr (requires { typename Enumerator<enum_value<E, Number>()>; }) {
    constexpr std::string_view name =
        last_identifier(spelling<Enumerator<enum_value<E, Number>()>>());
    return name;
  }
  return {};
}

}  // namespace wits::detail
