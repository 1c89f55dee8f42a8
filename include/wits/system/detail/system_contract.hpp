// Checks the types that an AISystem lists, and turns the list into tables.
#pragma once

#include <cstdint>
#include <type_traits>
#include <wits/system/detail/system_core.hpp>
#include <wits/world/world.hpp>

namespace wits::detail {

/// Any type will do for an adapter that has none: check_world has said what is missing.
template <class W>
struct HandleOf {
  using Type = int;
};
template <class W>
  requires requires { typename W::Handle; }
struct HandleOf<W> {
  using Type = typename W::Handle;
};

template <class T>
inline constexpr bool valid_type = valid_creature<T>;
template <Commander T>
  requires(!IsCreature<T>)
inline constexpr bool valid_type<T> = true;

template <class T>
constexpr bool refuse_commander() {
  static_assert(sizeof(T) == 0,
                "wits: a commander must be default-constructible and copyable, and have a public "
                "`void command(wits::Squad&)`");
  return false;
}
template <class T>
  requires(!IsCreature<T> && !Commander<T> && requires { &T::command; })
inline constexpr bool valid_type<T> = refuse_commander<T>();

/// Stops at the first fault, so that there is one error.
template <class First = void, class... Rest>
constexpr bool check_types() {
  if constexpr (std::is_void_v<First>)
    return true;
  else if constexpr (!valid_type<First>)
    return false;
  else
    return check_types<Rest...>();
}

template <class W, class... Types>
constexpr bool check_system() {
  if constexpr (!check_world<W, true>()) {
    return false;
  } else if constexpr (!names_differ<Types...>()) {
    static_assert(sizeof(W) == 0,
                  "wits: two types of an AISystem have one name; give one a `stable_name`");
    return false;
  } else {
    return check_types<Types...>();
  }
}

template <class T>
constexpr const SpeciesType* species_type() {
  if constexpr (IsCreature<T>) return &SpeciesCode<T>::type;
  return nullptr;
}

template <class Watcher, class T>
constexpr const ObserverCode* observer_code() {
  if constexpr (IsCreature<T>) return &creature_observer<Watcher, T>;
  return nullptr;
}

/// A species' number is its position in `Types`, which may also hold commanders.
template <class... Types>
struct SpeciesList {
  static std::span<const SpeciesType* const> types() {
    static constexpr const SpeciesType* all[] = {species_type<Types>()..., nullptr};
    return {all, sizeof...(Types)};
  }

  template <class Watcher>
  static Observers observers([[maybe_unused]] Watcher& observer) {
    if constexpr (is_nobody<Watcher>) {
      return {};
    } else {
      static constexpr const ObserverCode* all[] = {observer_code<Watcher, Types>()..., nullptr};
      return {all, observer_ref(observer).object};
    }
  }

  /// Calls `with(creature)` with its true type.
  static void visit(const Population& population, std::uint32_t number, auto&& with) {
    visit_type<Types...>(population.species(number), [&]<class C>(Tag<C>) {
      if constexpr (IsCreature<C>) with(population.creature<C>(number));
    });
  }
};

}  // namespace wits::detail
