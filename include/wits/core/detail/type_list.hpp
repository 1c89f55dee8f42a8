// Lists of types: positions in them, and room for any one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <type_traits>
#include <wits/core/detail/compiler.hpp>

namespace wits::detail {

template <class T, class... List>
inline constexpr bool is_one_of = (std::is_same_v<T, List> || ...);

template <class T>
struct Tag {
  using Type = T;
};

constexpr std::size_t largest(std::initializer_list<std::size_t> values) {
  std::size_t most = 1;
  for (const std::size_t value : values) most = value > most ? value : most;
  return most;
}

/// The position of `T` in the list, or the length of the list.
template <class T, class... List>
inline constexpr std::uint8_t index_of = [] {
  std::uint8_t index = 0;
  static_cast<void>(((std::is_same_v<T, List> || (++index, false)) || ...));
  return index;
}();

/// Calls `visit(Tag<T>{})` for the type at `index`, if there is one.
template <class... List>
WITS_DETAIL_INLINE void visit_type([[maybe_unused]] std::size_t index,
                                   [[maybe_unused]] auto&& visit) {
  static_cast<void>(((index == index_of<List, List...> && (visit(Tag<List>{}), true)) || ...));
}

template <class... List>
struct RoomFor {
  alignas(largest({alignof(List)...})) std::byte bytes[largest({sizeof(List)...})];

  template <class T>
  T& as() {
    return *std::launder(reinterpret_cast<T*>(bytes));
  }
  template <class T>
  const T& as() const {
    return *std::launder(reinterpret_cast<const T*>(bytes));
  }
};

}  // namespace wits::detail
