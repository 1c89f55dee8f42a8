// The action concept: a small struct of tuning with an `execute`, and how its hooks are called.
#pragma once

#include <concepts>
#include <type_traits>
#include <wits/action/context.hpp>
#include <wits/action/detail/misspelt.hpp>
#include <wits/blackboard/blackboard.hpp>

namespace wits {

/// The actions that a creature can run.
template <class... A>
struct Actions {};

template <class... K>
class Behavior;

namespace detail {

struct NoState {};

template <class A>
struct StateOfAction {
  using Type = NoState;
};
template <class A>
  requires requires { typename A::State; }
struct StateOfAction<A> {
  using Type = typename A::State;
};
template <class A>
using StateOf = typename StateOfAction<A>::Type;

template <class A>
struct NeedsOfAction {
  using Type = Needs<>;
};
template <class A>
  requires requires { typename A::Needs; }
struct NeedsOfAction<A> {
  using Type = typename A::Needs;
};
template <class A>
using NeedsOf = typename NeedsOfAction<A>::Type;

template <class... K>
inline constexpr std::string_view key_names[] = {name_of<K>..., {}};
template <class... K>
constexpr std::span<const std::string_view> names_of(Needs<K...> /*needs*/) {
  return {key_names<K...>, sizeof...(K)};
}

/// Marks the classes that derive from Behavior.
struct BehaviorTag {};

/// An action with the state of one creature that runs it.
template <class A>
struct Run {
  static constexpr bool stateful = !std::is_same_v<StateOf<A>, NoState>;

  A action{};
  [[no_unique_address]] StateOf<A> state{};

  // Each hook takes the state after the context, if the action has any.
#define WITS_DETAIL_HOOK(hook)                                                          \
  template <class... Arguments>                                                         \
  static constexpr bool has_##hook =                                                    \
      stateful ? requires(A& a, Context& c, StateOf<A>& s, const Arguments&... rest) {  \
        a.hook(c, s, rest...);                                                          \
      } : requires(A& a, Context& c, const Arguments&... rest) { a.hook(c, rest...); }; \
  template <class... Arguments>                                                         \
  WITS_DETAIL_INLINE auto hook([[maybe_unused]] Context& context,                       \
                               [[maybe_unused]] const Arguments&... rest) {             \
    if constexpr (!has_##hook<Arguments...>)                                            \
      return;                                                                           \
    else if constexpr (stateful)                                                        \
      return action.hook(context, state, rest...);                                      \
    else                                                                                \
      return action.hook(context, rest...);                                             \
  }
  WITS_DETAIL_HOOK(enter)
  WITS_DETAIL_HOOK(execute)
  WITS_DETAIL_HOOK(exit)
#undef WITS_DETAIL_HOOK

  /// The running action was chosen again, perhaps with other tuning.
  WITS_DETAIL_INLINE void retune([[maybe_unused]] const A& chosen) {
    if constexpr (requires { action.retune(chosen); })
      action.retune(chosen);
    else if constexpr (!std::is_base_of_v<BehaviorTag, A>)
      action = chosen;
  }
};

template <class A, class... Values>
concept HasCanStart = requires(const A& action, const Context& context, const Values&... values) {
  { action.can_start(context, values...) } -> std::convertible_to<bool>;
};

template <class A, class... Values>
WITS_DETAIL_INLINE bool can_start([[maybe_unused]] const A& action,
                                  [[maybe_unused]] const Context& context,
                                  [[maybe_unused]] const Values&... values) {
  if constexpr (HasCanStart<A, Values...>)
    return action.can_start(context, values...);
  else
    return true;
}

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
  } else if constexpr (!std::is_default_constructible_v<A> || !std::is_copy_assignable_v<A>) {
    static_assert(!Explain,
                  "wits: an action must be default-constructible and copyable, and a Behavior must "
                  "override `execute`");
  } else if constexpr (!std::is_same_v<Status, decltype(std::declval<Run<A>&>().execute(
                                                   std::declval<Context&>(),
                                                   std::declval<typename K::Value>()...))>) {
    static_assert(
        !Explain,
        "wits: an action needs `wits::Status execute(wits::Context&, State& if it has one, "
        "then the value of each key in its Needs)`");
  } else if constexpr (MisspellsEnter<A> ||
                       (WITS_DETAIL_HAS(A, enter) && !Run<A>::template has_enter<>)) {
    static_assert(!Explain,
                  "wits: an action's hook on entry must be public and spelt `void "
                  "enter(wits::Context&, State& if it has one)`");
  } else if constexpr (MisspellsExit<A> ||
                       (WITS_DETAIL_HAS(A, exit) && !Run<A>::template has_exit<ExitReason>)) {
    static_assert(!Explain,
                  "wits: an action's hook on exit must be public and spelt `void "
                  "exit(wits::Context&, State& if it has one, wits::ExitReason)`");
  } else if constexpr (MisspellsCanStart<A> ||
                       (WITS_DETAIL_HAS(A, can_start) && !HasCanStart<A, typename K::Value...>)) {
    static_assert(!Explain,
                  "wits: an action's guard must be public and spelt `bool can_start(const "
                  "wits::Context&, then the value of each key in its Needs) const`");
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

/// The value for an action's first need. A command's target stands in for a sighting,
/// unless the creature has seen the same body since.
template <class K, class Board>
WITS_DETAIL_INLINE const typename K::Value* supply(const Board& board,
                                                   [[maybe_unused]] const Sighting* target) {
  const typename K::Value* const own = board.template get<K>();
  if constexpr (IsSightingKey<K>) {
    if (target != nullptr && (own == nullptr || own->id != target->id || own->time < target->time))
      return target;
  }
  return own;
}

/// Returns `use(values...)`, or `lacking(name of the first unset key)`.
template <class Board, class First, class... Rest>
WITS_DETAIL_INLINE auto with_needs(Needs<First, Rest...> /*needs*/, const Board& board,
                                   const Sighting* target, auto&& use, auto&& lacking) {
  const auto* const value = supply<First>(board, target);
  if (value == nullptr) return lacking(name_of<First>);
  if constexpr (sizeof...(Rest) == 0) {
    return use(*value);
  } else {
    return with_needs(
        Needs<Rest...>{}, board, nullptr, [&](const auto&... rest) { return use(*value, rest...); },
        lacking);
  }
}
template <class Board>
WITS_DETAIL_INLINE auto with_needs(Needs<> /*needs*/, const Board& /*board*/,
                                   const Sighting* /*target*/, auto&& use, auto&& /*lacking*/) {
  return use();
}

}  // namespace detail

/// An action is a copyable struct whose members are its tuning. Only `execute` is required.
///
///     struct Sniff {
///       using Needs = wits::Needs<Food>;    // Their values are passed on, in this order.
///       struct State { int sniffs = 0; };   // One for each creature, fresh at each enter.
///       float speed = 1;
///
///       bool can_start(const Context&, const Sighting& food) const;  // Not asked while it runs.
///       void enter(Context&, State&) const;
///       Status execute(Context&, State&, const Sighting& food) const;
///       void exit(Context&, State&, ExitReason) const;
///     };
///
/// Without a State, the hooks leave that argument out.
template <class A>
concept Action = detail::check_action<A, false>(detail::NeedsOf<A>{});

}  // namespace wits
