// Finds out at compile time whether a type's WITS_FIELDS leaves out any of its data.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <wits/save/detail/lists.hpp>
#include <wits/save/detail/offsets.hpp>

namespace wits::detail::saving {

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
/// Whether an aggregate has more members than `I` counts. `Bases` stand for those found so far.
template <class T, class... Bases, std::size_t... I>
constexpr bool has_more_members(std::index_sequence<I...> listed) {
  if constexpr (sizeof...(Bases) < 8 && requires { T{Bases{}..., AnyBase<T>{}}; })
    return has_more_members<T, Bases..., AnyBase<T>>(listed);
  else
    return requires { T{Bases{}..., Anything<I>{}..., Anything<0>{}}; };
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

template <class T, class... Member>
constexpr bool counts_more() {
  if constexpr (std::is_aggregate_v<T>)
    return has_more_members<T>(std::make_index_sequence<(initialisers<Member> + ... + 0)>{});
  else
    return false;
}

template <class T, class Base, class... Member>
constexpr bool leaves_out() {
  if constexpr (counts_more<T, Member...>())
    return true;
  else if constexpr (is_flat_aggregate<T>)
    return false;
  else
    return outgrows<T, Base, Member...>();
}

/// The same for a type that has a list, which need not be in the order of its members.
template <class Base, class T, class... Member>
constexpr bool list_leaves_out(Listed<T, Member...> /*list*/) {
  if constexpr (counts_more<T, Member...>())
    return true;
  else if constexpr (leaves_out<T, Base, Member...>())
    return !HasNoGap<T, Base>;
  else
    return false;
}

template <class T, class Base>
using Under = std::conditional_t<std::is_same_v<Base, NoBase> && std::is_polymorphic_v<T>,
                                 VirtualTable, Base>;

/// Stands for a list from which something could not be taken.
struct NotListed {};

template <class Unwanted, class T, class... Kept>
constexpr NotListed without_one(Listed<T, Kept...> /*kept*/, Listed<void> /*rest*/) {
  return {};
}
template <class Unwanted, class T, class... Kept, class Next, class... Rest>
constexpr auto without_one(Listed<T, Kept...> /*kept*/, Listed<void, Next, Rest...> /*rest*/) {
  if constexpr (std::is_same_v<Next, Unwanted>)
    return Listed<T, Kept..., Rest...>{};
  else
    return without_one<Unwanted>(Listed<T, Kept..., Next>{}, Listed<void, Rest...>{});
}

/// What is left of a list when one member of each type in another has been taken from it.
template <class List, class Other>
constexpr List without(List list, Other /*taken*/) {
  return list;
}
template <class T, class... Member, class Other, class Next, class... Rest>
constexpr auto without(Listed<T, Member...> /*list*/, Listed<Other, Next, Rest...> /*taken*/) {
  return without(without_one<Next>(Listed<T>{}, Listed<void, Member...>{}),
                 Listed<Other, Rest...>{});
}

/// An `after_load` excuses what its own class leaves out, but knows nothing of what a derived class
/// adds. One in a mixin, or one that may call a virtual function, can be meant for derived classes.
template <class T, class Base, class Declarer = typename Rebuilder<T>::Type>
inline constexpr bool is_excused =
    ChecksItself<T> &&
    (!BaseOf<Declarer, T> || !HasFields<Declarer> || std::is_polymorphic_v<Declarer> ||
     (BaseOf<Base, T> && !std::is_base_of_v<Base, Declarer>));

enum class Gap { none, member, base };

/// `own` lists what the type adds to `Base`.
template <class Base, class List>
constexpr Gap gap_beyond([[maybe_unused]] List own) {
  if constexpr (std::is_same_v<List, NotListed>)
    return Gap::base;
  else
    return list_leaves_out<Base>(own) ? Gap::member : Gap::none;
}

template <class T, class Base>
constexpr Gap gap_in() {
  using List = ListOf<T>;
  using Needed = typename LibraryBase<T>::Type;
  // The part that answers for itself.
  using Part = std::conditional_t<ChecksItself<T>, typename Rebuilder<T>::Type, Base>;
  using Whole = typename ListedBase<List, Part>::type;
  if constexpr (BaseOf<Needed, T> &&
                std::is_same_v<typename ListedBase<List, Needed>::type, NoBase>)
    return Gap::base;
  else if constexpr (is_excused<T, Base>)
    return Gap::none;
  else if constexpr (!std::is_same_v<Whole, NoBase>)
    return gap_beyond<Whole>(without(List{}, Listed<T, Whole>{}));
  else if constexpr (ChecksItself<T>)
    return gap_beyond<Part>(without(List{}, ListOf<Part>{}));
  else
    return gap_beyond<Under<T, Base>>(List{});
}

template <class Unsaved, class Base>
constexpr bool refuse_gap() {
  constexpr Gap gap = gap_in<Unsaved, Base>();
  static_assert(gap != Gap::base,
                "wits: this type's WITS_FIELDS leaves out its base; add `base()` to the list, as "
                "in `WITS_FIELDS(base(), each, member)`. If the base is not a sim::World or a "
                "FileCreature, name its members, or define `Base& base() { return *this; }`");
  static_assert(gap != Gap::member,
                "wits: this type's WITS_FIELDS leaves out a member; add every data member to the "
                "list, or rebuild the rest in a `wits::Result<> after_load()` of this type's own");
  return gap == Gap::none;
}

template <class Unsaved, class Base, class Owner, class... Member>
constexpr bool check_list(Listed<Owner, Member...> /*list*/) {
  constexpr bool wrong = sizeof(Unsaved) == 0;
  if constexpr (!std::is_same_v<Owner, Unsaved>) {
    if constexpr (leaves_out<Unsaved, Owner>()) {
      static_assert(wrong,
                    "wits: this type adds members to those in its base's WITS_FIELDS; give it a "
                    "WITS_FIELDS(...) of its own that names the base's and its own. For a "
                    "sim::World or a FileCreature, that is `WITS_FIELDS(base(), each, member)`");
    } else {
      return check_list<Owner, std::conditional_t<std::is_base_of_v<Base, Owner>, Base, NoBase>>(
          Listed<Owner, Member...>{});
    }
  } else if constexpr ((std::is_const_v<Member> || ...)) {
    static_assert(wrong, "wits: a const member cannot be loaded; make it static, or not const");
  } else if constexpr (!ChecksItself<Unsaved>) {
    return refuse_gap<Unsaved, Base>();
  } else {
    return true;  // Unless it is saved: see audit.hpp.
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
