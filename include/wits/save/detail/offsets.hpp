// Where a type's listed members truly lie, for a type whose size its list does not explain.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <wits/save/detail/layout.hpp>

namespace wits::detail::saving {

/// Room whose addresses can be compared at compile time. No `T` is ever made in it.
template <class T>
union Shell {
  constexpr Shell() : bytes{} {}
  ~Shell() {}  // NOLINT(modernize-use-equals-default): that would be deleted.

  unsigned char bytes[sizeof(T)];
  T object;
};
template <class T>
inline Shell<T> shell;

struct Extent {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t alignment = 1;
};

template <class T, class Part>
constexpr Extent extent_in(const Part* part, std::size_t size) {
  std::size_t at = 0;
  while (static_cast<const void*>(part) != &shell<T>.bytes[at]) at += alignof(Part);
  return {at, at + size, alignof(Part)};
}

/// Whether only padding lies around `Base` and the listed members, in whatever order they come.
template <class T, class Base>
constexpr bool has_no_gap() {
  Extent base;
  if constexpr (std::is_same_v<Base, VirtualTable>)
    base.last = sizeof(Base);
  else if constexpr (!std::is_empty_v<Base>)
    base = extent_in<T>(static_cast<const Base*>(&shell<T>.object), data_size<Base>());
  // There is no telling how many tables a type has that adds interfaces to its base.
  constexpr bool adds_tables = std::is_polymorphic_v<T> && !std::is_polymorphic_v<Base>;
  return shell<T>.object.wits_fields(
      [&]<class... Member>(const void* /*owner*/, std::string_view /*names*/, Member&... members) {
        const Extent parts[] = {base, extent_in<T>(&members, sizeof(Member))...};
        const auto end_before = [&](std::size_t at) {
          std::size_t end = 0;
          for (const Extent& part : parts) end = greater(end, part.first < at ? part.last : 0);
          return end;
        };
        const auto is_explained = [&](std::size_t at, std::size_t alignment) {
          const std::size_t end = end_before(at);
          return at <= round_up(end, alignment) ||
                 (adds_tables && end <= base.first + sizeof(Base));
        };
        for (const Extent& part : parts) {
          if (!is_explained(part.first, part.alignment)) return false;
        }
        constexpr std::size_t used = data_size<T>();
        return is_explained(used, used == sizeof(T) ? alignof(T) : 1);
      });
}

/// False too for a list that cannot be walked at compile time.
template <class T, class Base>
concept HasNoGap = requires { requires std::bool_constant<has_no_gap<T, Base>()>::value; };

}  // namespace wits::detail::saving
