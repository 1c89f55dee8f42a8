// Finds out at compile time whether a type's WITS_FIELDS leaves out any of its data.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>
#include <wits/core/fields.hpp>
#include <wits/save/detail/layout.hpp>

namespace wits::detail::saving {

template <class Owner, class... Member>
struct Listed {};

struct Lister {
  template <class Owner, class... Member>
  Listed<Owner, Member...> operator()(Owner* /*owner*/, std::string_view /*names*/,
                                      Member&... /*members*/) const {
    return {};
  }
};

template <class T>
using ListOf = decltype(std::declval<T&>().wits_fields(Lister{}));

template <class T>
concept ChecksItself = requires(T& object) { object.after_load(); };

template <std::size_t>
struct Anything {
  template <class To>
  operator To() const;
};
template <class T>
struct AnyBase {
  template <class To>
    requires(std::is_base_of_v<To, T> && !std::is_same_v<To, T>)
  operator To() const;
};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#endif
/// Whether an aggregate has more members than `I` counts.
template <class T, std::size_t... I>
constexpr bool has_more_members(std::index_sequence<I...> /*listed*/) {
  if constexpr (requires { T{AnyBase<T>{}, Anything<I>{}...}; })
    return requires { T{AnyBase<T>{}, Anything<I>{}..., Anything<0>{}}; };
  else
    return requires { T{Anything<I>{}..., Anything<0>{}}; };
}
template <class T>
inline constexpr bool is_flat_aggregate = std::is_aggregate_v<T> && !requires { T{AnyBase<T>{}}; };
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// An aggregate takes an initialiser for each element of an array.
template <class Member>
inline constexpr std::size_t initialisers =
    sizeof(Member) / sizeof(std::remove_all_extents_t<Member>);  // NOLINT(bugprone-sizeof-*)

template <class T, class Base, class... Member>
constexpr bool leaves_out() {
  if constexpr (std::is_aggregate_v<T>) {
    if (has_more_members<T>(std::make_index_sequence<(initialisers<Member> + ... + 0)>{}))
      return true;
    if (is_flat_aggregate<T>) return false;
  }
  return outgrows<T, Base, Member...>();
}

template <class T, class Base>
using Under = std::conditional_t<std::is_same_v<Base, NoBase> && std::is_polymorphic_v<T>,
                                 VirtualTable, Base>;

template <class Unsaved, class Base, class Owner, class... Member>
constexpr bool check_list(Listed<Owner, Member...> /*list*/) {
  constexpr bool wrong = sizeof(Unsaved) == 0;
  if constexpr (!std::is_same_v<Owner, Unsaved>) {
    if constexpr (leaves_out<Unsaved, Owner>()) {
      static_assert(wrong,
                    "wits: this type adds members to those in its base's WITS_FIELDS; give it a "
                    "WITS_FIELDS(...) of its own that names the base's and its own");
    } else {
      return check_list<Owner, std::conditional_t<std::is_base_of_v<Base, Owner>, Base, NoBase>>(
          Listed<Owner, Member...>{});
    }
  } else if constexpr ((std::is_const_v<Member> || ...)) {
    static_assert(wrong, "wits: a const member cannot be loaded; make it static, or not const");
  } else if constexpr (!ChecksItself<Unsaved> &&
                       leaves_out<Unsaved, Under<Unsaved, Base>, Member...>()) {
    static_assert(wrong,
                  "wits: this type's WITS_FIELDS leaves out a member; name them all, in the order "
                  "that they are declared, or rebuild the rest in `wits::Result<> after_load()`");
  } else {
    return true;
  }
  return false;
}

/// False, after one compile error that says what to add, if saving `Unsaved` would lose data.
/// `Base` is a part of it that is saved apart.
template <class Unsaved, class Base = NoBase>
constexpr bool check_complete() {
  if constexpr (!std::is_class_v<Unsaved>) {
    static_assert(
        sizeof(Unsaved) == 0,
        "wits: this type cannot be saved; keep an EntityId, a NodeId or an index in place "
        "of a pointer");
    return false;
  } else if constexpr (HasFields<Unsaved>) {
    return check_list<Unsaved, Base>(ListOf<Unsaved>{});
  } else {
    constexpr bool has_data = leaves_out<Unsaved, Under<Unsaved, Base>>();
    static_assert(
        !has_data,
        "wits: this type has data that a save would lose; add `WITS_FIELDS(each, member)` "
        "to its public part");
    return !has_data;
  }
}

}  // namespace wits::detail::saving
