// What a type's WITS_FIELDS names, and which of its bases have a say in saving it.
#pragma once

#include <string_view>
#include <type_traits>
#include <utility>
#include <wits/core/fields.hpp>
#include <wits/save/detail/layout.hpp>

namespace wits::detail::saving {

/// `Owner` is the class that has the list, which may be a base of the one that was asked.
template <class Class, class... Member>
struct Listed {
  using Owner = Class;
};

struct Lister {
  template <class Owner, class... Member>
  Listed<Owner, Member...> operator()(Owner* /*owner*/, std::string_view /*names*/,
                                      Member&... /*members*/) const {
    return {};
  }
};

template <class T>
using ListOf = decltype(std::declval<T&>().wits_fields(Lister{}));

template <class Base, class T>
concept BaseOf = std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>;

/// The first base that a list names as a whole, as `base()` does, and that holds `Part` unless that
/// is NoBase. Else NoBase.
template <class List, class Part>
struct ListedBase : std::type_identity<NoBase> {};
template <class Owner, class First, class... Rest, class Part>
struct ListedBase<Listed<Owner, First, Rest...>, Part>
    : std::conditional_t<BaseOf<First, Owner> &&
                             (std::is_same_v<Part, NoBase> || std::is_base_of_v<Part, First>),
                         std::type_identity<First>, ListedBase<Listed<Owner, Rest...>, Part>> {};

template <class T>
concept ChecksItself = requires(T& object) { object.after_load(); };

template <class Class, class Function>
Class* declarer_of(Function Class::*member);

/// The class that declares the type's `after_load`. The type itself if that cannot be told.
template <class T>
struct Rebuilder {
  using Type = T;
};
template <class T>
  requires requires { declarer_of(&T::after_load); }
struct Rebuilder<T> {
  using Type = std::remove_pointer_t<decltype(declarer_of(&T::after_load))>;
};

/// The library's class that offers this type a `base()`, or NoBase. Its data is no cache that a
/// game could rebuild, and its `after_load` must be called even if the game hides it.
template <class T>
struct LibraryBase {
  using Type = NoBase;
};
template <class T>
  requires requires(T* object) { wits_saved_base(object); }
struct LibraryBase<T> {
  using Type = std::remove_pointer_t<decltype(wits_saved_base(std::declval<T*>()))>;
};

}  // namespace wits::detail::saving
