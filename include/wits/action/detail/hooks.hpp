// The one place that spells a call to an action's hooks, whichever of them it has.
#pragma once

#include <concepts>
#include <span>
#include <string_view>
#include <type_traits>
#include <wits/action/context.hpp>
#include <wits/blackboard/blackboard.hpp>

namespace wits::detail {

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

/// Asked without naming Routine, which only a game that has routines includes.
template <class A>
concept IsRoutine = requires { typename A::WitsRoutine; };

/// Each hook takes the state after the context, if the action has any.
template <class A>
struct Hooks {
  using State = StateOf<A>;
  static constexpr bool stateful = !std::is_same_v<State, NoState>;

#define WITS_DETAIL_HOOK(hook)                                                                    \
  template <class... Arguments>                                                                   \
  static constexpr bool has_##hook =                                                              \
      stateful ? requires(A& a, Context& c, State& s, const Arguments&... rest) {                 \
        a.hook(c, s, rest...);                                                                    \
      } : requires(A& a, Context& c, const Arguments&... rest) { a.hook(c, rest...); };           \
  template <class... Arguments>                                                                   \
  WITS_DETAIL_TRIVIAL static auto hook([[maybe_unused]] A& action, [[maybe_unused]] State& state, \
                                       [[maybe_unused]] Context& context,                         \
                                       [[maybe_unused]] const Arguments&... rest) {               \
    if constexpr (!has_##hook<Arguments...>)                                                      \
      return;                                                                                     \
    else if constexpr (stateful)                                                                  \
      return action.hook(context, state, rest...);                                                \
    else                                                                                          \
      return action.hook(context, rest...);                                                       \
  }
  WITS_DETAIL_HOOK(enter)
  WITS_DETAIL_HOOK(execute)
  WITS_DETAIL_HOOK(exit)
#undef WITS_DETAIL_HOOK

#define WITS_DETAIL_QUESTION(hook, otherwise)                                                     \
  template <class... Values>                                                                      \
  static constexpr bool has_##hook = requires(const A& a, const Context& c, const Values&... v) { \
    { a.hook(c, v...) } -> std::convertible_to<bool>;                                             \
  };                                                                                              \
  template <class... Values>                                                                      \
  WITS_DETAIL_TRIVIAL static bool hook([[maybe_unused]] const A& action,                          \
                                       [[maybe_unused]] const Context& context,                   \
                                       [[maybe_unused]] const Values&... values) {                \
    if constexpr (has_##hook<Values...>)                                                          \
      return action.hook(context, values...);                                                     \
    else                                                                                          \
      return otherwise;                                                                           \
  }
  WITS_DETAIL_QUESTION(can_start, true)
  WITS_DETAIL_QUESTION(already_done, false)
#undef WITS_DETAIL_QUESTION

  /// The running action was chosen again, perhaps with other tuning. A Behavior keeps its state in
  /// its members, so it is not simply overwritten.
  WITS_DETAIL_TRIVIAL static void retune([[maybe_unused]] A& action,
                                         [[maybe_unused]] const A& chosen) {
    if constexpr (requires { action.retune(chosen); })
      action.retune(chosen);
    else if constexpr (!std::is_base_of_v<BehaviorTag, A>)
      action = chosen;
  }
};

}  // namespace wits::detail
