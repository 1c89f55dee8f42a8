// Whether a type is too large to hold only the members that it lists.
#pragma once

#include <cstddef>
#include <type_traits>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/math.hpp>

namespace wits::detail::saving {

/// Stands for what a type holds before its own members, if it has no base that is saved apart.
struct NoBase {};
struct VirtualTable {
  virtual ~VirtualTable() = default;
};

constexpr std::size_t round_up(std::size_t size, std::size_t to) {
  return (size + to - 1) / to * to;
}

template <class T, std::size_t Extra>
struct Followed {
  WITS_DETAIL_OVERLAPS T first;
  char rest[Extra];
};

/// The size without the padding at its end, in which a derived class may put small members.
template <class T, std::size_t Extra = 1>
constexpr std::size_t data_size() {
  if constexpr (Extra > sizeof(T) || Extra > 64 || sizeof(Followed<T, Extra>) > sizeof(T))
    return sizeof(T) - Extra + 1;
  else
    return data_size<T, Extra + 1>();
}

struct EmptyBase {};
template <class First, class Second>
struct BothBases : First, Second {
  char member;
};

/// Microsoft's layout puts a byte between two empty bases, and nothing in a base's padding.
inline constexpr bool microsoft_layout = sizeof(BothBases<NoBase, EmptyBase>) > 1;

/// Under Microsoft's layout, one more empty base costs a byte beside one that the type has. A
/// member of class type hides a last base from that probe.
template <class T, class... Member>
constexpr bool may_have_empty_bases() {
  if constexpr (std::is_final_v<T> || std::is_union_v<T>) {
    return true;
  } else {
    struct Before : EmptyBase, T {};
    struct After : T, EmptyBase {};
    return sizeof(Before) > sizeof(T) || sizeof(After) > sizeof(T) ||
           (!std::is_standard_layout_v<T> &&
            (std::is_class_v<std::remove_all_extents_t<Member>> || ...));
  }
}

/// The most room that these members can take under Microsoft's layout. A list does not say where
/// one base ends and the next begins, so this tries each place, for up to three bases.
template <class T, class Base, class... Member>
constexpr std::size_t microsoft_size() {
  // In a standard layout, one class has all the members.
  constexpr std::size_t bases = std::is_standard_layout_v<T> ? 0 : 3;
  std::size_t ends[bases + 1] = {};  // By the number of bases that have ended.
  for (std::size_t& end : ends) {
    if (std::is_same_v<Base, VirtualTable>)
      end = round_up(sizeof(Base), alignof(T));
    else if (!std::is_empty_v<Base>)
      end = sizeof(Base);
  }
  [[maybe_unused]] const auto add = [&](std::size_t size, std::size_t alignment) {
    for (std::size_t& end : ends) end = round_up(end, alignment) + size;
    for (std::size_t i = bases; i != 0; --i)
      ends[i] = greater(ends[i], round_up(ends[i - 1], alignof(T)));
  };
  (add(sizeof(Member), alignof(Member)), ...);
  const std::size_t between = may_have_empty_bases<T, Member...>() ? 3 : 0;
  return round_up(ends[bases], alignof(T)) + round_up(between, alignof(T));
}

/// Whether `T` is larger than `Base` and these members, laid out in this order, would be.
template <class T, class Base, class... Member>
constexpr bool outgrows() {
  if constexpr (std::is_empty_v<T>) {
    return false;
  } else if constexpr (microsoft_layout) {
    return sizeof(T) > microsoft_size<T, Base, Member...>();
  } else {
    std::size_t size = std::is_empty_v<Base> ? 0 : data_size<Base>();
    ((size = round_up(size, alignof(Member)) + sizeof(Member)), ...);
    constexpr std::size_t used = data_size<T>();
    return used > (used == sizeof(T) ? round_up(size, alignof(T)) : size);
  }
}

}  // namespace wits::detail::saving
