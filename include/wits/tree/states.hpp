// The parts that a BehaviorStateMachine is declared from.
#pragma once

#include <cstdint>
#include <wits/core/inline_vector.hpp>
#include <wits/tree/formation.hpp>
#include <wits/tree/messages.hpp>

namespace wits {

/// Who gets the order of an Assignment.
enum class To : std::uint8_t {
  all,          ///< Every child, and any that joins while the state lasts.
  one,          ///< The child with the assignment's `child` as its name, or else the first.
  best_placed,  ///< The child nearest to the order's target, or with none, to the leader.
  self,         ///< The commander's own node.
};

/// An order that a state gives when it is entered.
struct Assignment {
  Order order{};    ///< What to do.
  To to = To::all;  ///< Who does it.
  /// Its target is the machine's subject: that of the last report to cause a transition. If that
  /// report moves on to another subject, the order is given again.
  bool at_subject = false;
  Name child{};  ///< The name of a node, for `To::one`.

  WITS_FIELDS(order, to, at_subject, child)
};

/// A mode of a group. Orders from the state before stay, unless this one's replace or cancel them.
struct State {
  Name name{};                           ///< Unique in its machine. It is the commander's mode.
  InlineVector<Assignment, 4> orders{};  ///< Given on entry, in turn.
  Formation formation{};                 ///< Held while the state lasts.
  bool form_at_subject = false;          ///< Centre the formation where the subject was reported.
  Name reports{};                        ///< Told to the parent on entry.
  Name raises{};  ///< Told to this machine on entry, ahead of any other report.

  WITS_FIELDS(name, orders, formation, form_at_subject, reports, raises)
};

/// The condition of a Transition. It holds when all that it names holds, so an empty one always
/// does.
struct When {
  Name reported{};  ///< The topic has just happened, or `at_least` reporters say that it goes on.
  std::uint32_t at_least = 1;      ///< How many must report `reported`.
  Name clear{};                    ///< Nobody says that the topic goes on.
  float after_seconds = 0;         ///< In the state.
  bool orders_over = false;        ///< Neither the node nor any child has an order.
  std::uint32_t fewer_than = ~0U;  ///< Children.

  WITS_FIELDS(reported, at_least, clear, after_seconds, orders_over, fewer_than)
};

/// A change from one state to another. Of those that hold, the first to be declared is taken.
struct Transition {
  Name from{};  ///< Empty for every state but `to`.
  Name to{};    ///< The state to enter.
  When when{};  ///< Its condition.

  WITS_FIELDS(from, to, when)
};

}  // namespace wits
