// Sequence: several actions, one after another, as one.
#pragma once

#include <cstddef>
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

}  // namespace detail

/// `Sequence{GoTo(well), Wait{3}, ReturnHome{}}` is done when its last step is, and fails when any
/// step does. The next step begins in the same think, without asking its `can_start`. The sequence
/// needs the keys of all its steps throughout, and `action_seconds` and claims span all of it.
///
/// It can start if its first step can. A step that will not start only because its work is done, as
/// a GoTo at its destination, says so with `already_done`, and then the next step is asked.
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
  /// Every key that any step needs, once each.
  using Needs = decltype(detail::merged(detail::NeedsOf<First>{}, detail::NeedsOf<Then>{}));

  /// For creature files, which tune the steps as a list.
  static constexpr std::size_t wits_steps = 2 + sizeof...(Rest);

  First first{};  ///< The first step.
  Then then{};    ///< The second step, or a Sequence of all the rest.

  /// Which step is running, and the State of each.
  struct State {
    bool past_first = false;         ///< The first step is done.
    detail::StateOf<First> first{};  ///< That of the first step.
    detail::StateOf<Then> then{};    ///< That of the rest.
    bool between_steps = false;      ///< Lasts only if the first step's exit throws.
    WITS_FIELDS(past_first, first, then, between_steps)
  };

  /// With each step's default tuning.
  Sequence() = default;
  /// From its steps, in order.
  Sequence(const First& one, const Second& two, const Rest&... rest)
      : first(one), then(two, rest...) {}

  /// Asks the first step that is not already done.
  bool can_start(const Context& self, const auto&... values) const {
    return may_start(first, self, values...) ||
           (is_done(first, self, values...) && may_start(then, self, values...));
  }

  /// True if every step is.
  bool already_done(const Context& self, const auto&... values) const {
    return is_done(first, self, values...) && is_done(then, self, values...);
  }

  /// Enters the current step, which is the first unless an order is resuming.
  void enter(Context& self, State& state) {
    state.between_steps = false;
    state.past_first ? static_cast<void>(detail::Hooks<Then>::enter(then, state.then, self))
                     : static_cast<void>(detail::Hooks<First>::enter(first, state.first, self));
  }

  /// Executes the current step, and goes on to the next if that is done.
  Status execute(Context& self, State& state, const auto&... values) {
    if (!state.past_first) {
      const Status status = execute_step(first, state.first, self, values...);
      if (status != Status::done) return status;
      state.past_first = state.between_steps = true;
      detail::Hooks<First>::exit(first, state.first, self, ExitReason::done);
    }
    if (state.between_steps) {
      self.stop();
      enter(self, state);
    }
    return execute_step(then, state.then, self, values...);
  }

  /// Exits the current step.
  void exit(Context& self, State& state, ExitReason reason) {
    if (!state.past_first)
      detail::Hooks<First>::exit(first, state.first, self, reason);
    else if (!state.between_steps)
      detail::Hooks<Then>::exit(then, state.then, self, reason);
  }

  /// Gives each step its new tuning.
  void retune(const Sequence& chosen) {
    detail::Hooks<First>::retune(first, chosen.first);
    detail::Hooks<Then>::retune(then, chosen.then);
  }

  WITS_FIELDS(first, then)

 private:
  template <class A>
  static bool may_start(const A& step, const Context& self, const auto&... values) {
    const auto ask = [&](const auto&... own) {
      return detail::Hooks<A>::can_start(step, self, own...);
    };
    return detail::with_subset(detail::NeedsOf<A>{}, Needs{}, ask, values...);
  }

  template <class A>
  static bool is_done(const A& step, const Context& self, const auto&... values) {
    const auto ask = [&](const auto&... own) {
      return detail::Hooks<A>::already_done(step, self, own...);
    };
    return detail::with_subset(detail::NeedsOf<A>{}, Needs{}, ask, values...);
  }

  template <class A>
  static Status execute_step(A& step, detail::StateOf<A>& state, Context& self,
                             const auto&... values) {
    const auto run = [&](const auto&... own) {
      return detail::Hooks<A>::execute(step, state, self, own...);
    };
    return detail::with_subset(detail::NeedsOf<A>{}, Needs{}, run, values...);
  }
};

}  // namespace wits
