// The action concept: a small struct of tuning with an `execute`.
#pragma once

#include <wits/action/detail/action_contract.hpp>

namespace wits {

/// The actions that a creature can run.
template <class... A>
struct Actions {};

/// An action is a copyable struct whose members are its tuning. Only `execute` is required.
///
///     struct Sniff {
///       using Needs = wits::Needs<Food>;    // Their values are passed on, in this order.
///       struct State { int sniffs = 0; };   // One for each creature, fresh at each enter.
///       float speed = 1;
///
///       bool can_start(const Context&, const Sighting& food) const;  // Not heeded while it runs.
///       bool already_done(const Context&, const Sighting& food) const;  // See Sequence.
///       void enter(Context&, State&) const;
///       Status execute(Context&, State&, const Sighting& food) const;
///       void exit(Context&, State&, ExitReason) const;
///       void retune(const Sniff& chosen);   // When chosen again. Without it, it is assigned.
///     };
///
/// Without a State, the hooks leave that argument out.
template <class A>
concept Action = detail::check_action<A, false>(detail::NeedsOf<A>{});

}  // namespace wits
