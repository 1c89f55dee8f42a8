// Checks an action's type against the contract, and its needs against a creature's keys.
#pragma once

#include <type_traits>
#include <utility>
#include <wits/action/detail/hooks.hpp>
#include <wits/action/detail/misspelt.hpp>

namespace wits {

template <class... K>
class Behavior;

namespace detail {

/// Whether a hook of this type is the one that a Behavior has if it overrides nothing.
template <class Hook>
inline constexpr bool is_default_hook = false;
template <class Function, class... K>
inline constexpr bool is_default_hook<Function Behavior<K...>::*> = true;

#define WITS_DETAIL_LACKS(hook) \
  (!WITS_DETAIL_HAS(A, hook) || requires { requires is_default_hook<decltype(&A::hook)>; })
template <class A>
concept MisspellsEnter =
    WITS_DETAIL_LACKS(enter) &&
    (WITS_DETAIL_HAS(A, on_enter) || WITS_DETAIL_HAS(A, onEnter) || WITS_DETAIL_HAS(A, OnEnter) ||
     WITS_DETAIL_HAS(A, Enter) || WITS_DETAIL_HAS(A, on_start));
template <class A>
concept MisspellsExit =
    WITS_DETAIL_LACKS(exit) &&
    (WITS_DETAIL_HAS(A, on_exit) || WITS_DETAIL_HAS(A, onExit) || WITS_DETAIL_HAS(A, OnExit) ||
     WITS_DETAIL_HAS(A, Exit) || WITS_DETAIL_HAS(A, on_stop));
template <class A>
concept MisspellsCanStart =
    WITS_DETAIL_LACKS(can_start) && (WITS_DETAIL_HAS(A, canStart) || WITS_DETAIL_HAS(A, CanStart) ||
                                     WITS_DETAIL_HAS(A, can_enter) || WITS_DETAIL_HAS(A, can_run));
#undef WITS_DETAIL_LACKS

/// With `Explain`, the first thing that is wrong is a compile error that says what to change.
template <class A, bool Explain, class... K>
constexpr bool check_action(Needs<K...> /*needs*/) {
  if constexpr (!(IsKey<K> && ...)) {
    static_assert(!Explain,
                  "wits: everything in an action's Needs<...> must derive from wits::Key<Value>");
  } else if constexpr (requires { typename A::WitsLayer; }) {
    static_assert(!Explain, "wits: a Layer<...> goes in Layers<...>, in place of Actions<...>");
  } else if constexpr (!std::is_default_constructible_v<A> || !std::is_copy_assignable_v<A>) {
    static_assert(!Explain,
                  "wits: an action must be default-constructible and copyable, and a Behavior must "
                  "override `execute`");
  } else if constexpr (!std::is_same_v<Status, decltype(Hooks<A>::execute(
                                                   std::declval<A&>(), std::declval<StateOf<A>&>(),
                                                   std::declval<Context&>(),
                                                   std::declval<typename K::Value>()...))>) {
    static_assert(
        !Explain,
        "wits: an action needs `wits::Status execute(wits::Context&, State& if it has one, "
        "then the value of each key in its Needs)`");
  } else if constexpr (MisspellsEnter<A> ||
                       (WITS_DETAIL_HAS(A, enter) && !Hooks<A>::template has_enter<>)) {
    static_assert(!Explain,
                  "wits: an action's hook on entry must be public and spelt `void "
                  "enter(wits::Context&, State& if it has one)`");
  } else if constexpr (MisspellsExit<A> ||
                       (WITS_DETAIL_HAS(A, exit) && !Hooks<A>::template has_exit<ExitReason>)) {
    static_assert(!Explain,
                  "wits: an action's hook on exit must be public and spelt `void "
                  "exit(wits::Context&, State& if it has one, wits::ExitReason)`");
  } else if constexpr (MisspellsCanStart<A> ||
                       (WITS_DETAIL_HAS(A, can_start) &&
                        !Hooks<A>::template has_can_start<typename K::Value...>)) {
    static_assert(!Explain,
                  "wits: an action's guard must be public and spelt `bool can_start(const "
                  "wits::Context&, then the value of each key in its Needs) const`");
  } else if constexpr (!Hooks<A>::template has_already_done<typename K::Value...> &&
                       requires(A& action, const Context& self,
                                const typename K::Value&... values) {
                         action.already_done(self, values...);
                       }) {
    static_assert(!Explain, "wits: an action's `already_done` must be const, and return a bool");
  } else {
    return true;
  }
  return false;
}

template <class Creature, class Action, class MissingKey, bool Has>
constexpr bool require_need() {
  static_assert(Has,
                "wits: this action needs a key that the creature lacks; add the key to the "
                "creature's Keys<...>");
  return Has;
}

/// Stops at the first missing key, so that there is one error.
template <class Creature, class A, class Board, class First, class... Rest>
constexpr bool check_needs(Needs<First, Rest...> /*needs*/) {
  if constexpr (!require_need<Creature, A, First, Board::template has_key<First>>())
    return false;
  else if constexpr (sizeof...(Rest) == 0)
    return true;
  else
    return check_needs<Creature, A, Board>(Needs<Rest...>{});
}
template <class Creature, class A, class Board>
constexpr bool check_needs(Needs<> /*needs*/) {
  return true;
}

}  // namespace detail
}  // namespace wits
