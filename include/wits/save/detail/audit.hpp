// Checks the lists of derived types that have an `after_load`, wherever a saved value holds one.
// Version 1.0 let these pass, and to hash or shift one loses nothing, so only saving asks.
#pragma once

#include <type_traits>
#include <wits/save/detail/system.hpp>

namespace wits::detail::saving {

/// It does nothing at run time. Parts are only named, so a type may hold a list of itself.
template <class T, class Base = NoBase>
void audit();

template <class... T>
void audit_each() {
  (static_cast<void>(&audit<std::remove_const_t<T>>), ...);
}

template <class T, class Base, class Owner, class... Member>
void audit_list(Listed<Owner, Member...> /*list*/) {
  if constexpr (ChecksItself<Owner>) {
    using Apart = std::conditional_t<std::is_base_of_v<Base, Owner>, Base, NoBase>;
    static_assert(refuse_gap<Owner, Apart>() || sizeof(T) != 0);
  }
  audit_each<Member...>();
}

template <class... K, class... A, class... E>
void audit_parts(Tag<Blackboard<K...>> /*keys*/, Actions<A...> /*actions*/,
                 EventList<E...> /*events*/) {
  audit_each<typename K::Value..., A..., StateOf<A>..., E...>();
}

template <class W, class... Types>
void audit_system(Tag<AISystem<W, Types...>> /*system*/) {
  [[maybe_unused]] const auto one = []<class T>(Tag<T>) {
    if constexpr (IsCreature<T>) {
      audit<T, decltype(player_base(std::declval<T&>()))>();
      audit_parts(Tag<BoardOf<T>>{}, ActionsOf<T>{}, EventsOf<T>{});
    } else {
      audit<T>();
    }
  };
  (one(Tag<Types>{}), ...);
}

template <class T, class Base>
void audit() {
  if constexpr (requires { audit_system(Tag<T>{}); })
    audit_system(Tag<T>{});
  else if constexpr (HasFields<T>)
    audit_list<T, Base>(ListOf<T>{});
  else if constexpr (is_optional<T>)
    audit_each<typename T::value_type>();
  else if constexpr (Resizable<T> || FixedList<T>)
    audit_each<ElementOf<T>>();
}

}  // namespace wits::detail::saving
