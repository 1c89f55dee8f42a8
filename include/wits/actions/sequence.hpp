// Sequence: several actions, one after another, as one.
#pragma once

#include <tuple>
#include <type_traits>
#include <wits/action/action.hpp>
#include <wits/core/detail/type_list.hpp>

namespace wits {
namespace detail {

template <class... Have>
Needs<Have...> merged(Needs<Have...> have, Needs<> /*more*/) {
  return have;
}
template <class... Have, class Next, class... Rest>
auto merged(Needs<Have...> have, Needs<Next, Rest...> /*more*/) {
  if constexpr (is_one_of<Next, Have...>)
    return merged(have, Needs<Rest...>{});
  else
    return merged(Needs<Have..., Next>{}, Needs<Rest...>{});
}

/// Calls `use` with those of the values of `All` that `Wanted` names.
template <class... Wanted, class... All>
auto with_subset(Needs<Wanted...> /*wanted*/, Needs<All...> /*all*/, auto&& use,
                 const auto&... values) {
  [[maybe_unused]] const auto tied = std::tie(values...);
  return use(std::get<index_of<Wanted, All...>>(tied)...);
}

/// Calls a step's hook with its State, if it has one.
template <class State>
auto with_state([[maybe_unused]] State& state, auto&& hook) {
  if constexpr (std::is_same_v<State, NoState>)
    return hook();
  else
    return hook(state);
}

}  // namespace detail

/// `Sequence{GoTo(well), Wait{3}, ReturnHome{}}` is done when its last step is, and fails when any
/// step does. The next step begins in the same think, without asking its `can_start`. The sequence
/// needs the keys of all its steps throughout, and `action_seconds` and claims span all of it.
template <class First, class Second, class... Rest>
struct Sequence {
 private:
  template <class A, class... More>
  struct Tail {
    using Type = Sequence<A, More...>;
  };
  template <class A>
  struct Tail<A> {
    using Type = A;
  };
  using Then = typename Tail<Second, Rest...>::Type;
  static_assert(Action<First> && Action<Then>, "wits: each step of a Sequence must be an action");

 public:
  using Needs = decltype(detail::merged(detail::NeedsOf<First>{}, detail::NeedsOf<Then>{}));

  First first{};
  Then then{};  ///< The second step, or a Sequence of all the rest.

  struct State {
    bool past_first = false;
    detail::StateOf<First> first{};
    detail::StateOf<Then> then{};
    WITS_FIELDS(past_first, first, then)
  };

  Sequence() = default;
  Sequence(const First& one, const Second& two, const Rest&... rest)
      : first(one), then(two, rest...) {}

  bool can_start(const Context& self, const auto&... values) const {
    return detail::with_subset(
        detail::NeedsOf<First>{}, Needs{},
        [&](const auto&... own) { return detail::can_start(first, self, own...); }, values...);
  }

  void enter(Context& self, State& state) {
    state.past_first ? enter_step(then, self, state.then) : enter_step(first, self, state.first);
  }

  Status execute(Context& self, State& state, const auto&... values) {
    if (!state.past_first) {
      const Status status = execute_step(first, self, state.first, values...);
      if (status != Status::done) return status;
      exit_step(first, self, state.first, ExitReason::done);
      self.stop();
      state.past_first = true;
      enter_step(then, self, state.then);
    }
    return execute_step(then, self, state.then, values...);
  }

  void exit(Context& self, State& state, ExitReason reason) {
    state.past_first ? exit_step(then, self, state.then, reason)
                     : exit_step(first, self, state.first, reason);
  }

  void retune(const Sequence& chosen) {
    retune_step(first, chosen.first);
    retune_step(then, chosen.then);
  }

  WITS_FIELDS(first, then)

 private:
  template <class A>
  static void enter_step([[maybe_unused]] A& step, [[maybe_unused]] Context& self,
                         [[maybe_unused]] detail::StateOf<A>& state) {
    if constexpr (detail::Run<A>::template has_enter<>)
      detail::with_state(state, [&](auto&... own) { step.enter(self, own...); });
  }

  template <class A>
  static Status execute_step(A& step, Context& self, detail::StateOf<A>& state,
                             const auto&... values) {
    const auto run = [&](const auto&... needed) {
      return detail::with_state(
          state, [&](auto&... own) { return step.execute(self, own..., needed...); });
    };
    return detail::with_subset(detail::NeedsOf<A>{}, Needs{}, run, values...);
  }

  template <class A>
  static void exit_step([[maybe_unused]] A& step, [[maybe_unused]] Context& self,
                        [[maybe_unused]] detail::StateOf<A>& state,
                        [[maybe_unused]] ExitReason reason) {
    if constexpr (detail::Run<A>::template has_exit<ExitReason>)
      detail::with_state(state, [&](auto&... own) { step.exit(self, own..., reason); });
  }

  /// A Behavior keeps its state in its members, so it is not simply overwritten.
  template <class A>
  static void retune_step([[maybe_unused]] A& step, [[maybe_unused]] const A& chosen) {
    if constexpr (requires { step.retune(chosen); })
      step.retune(chosen);
    else if constexpr (!std::is_base_of_v<detail::BehaviorTag, A>)
      step = chosen;
  }
};

}  // namespace wits
