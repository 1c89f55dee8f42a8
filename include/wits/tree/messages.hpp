// The messages that nodes share: orders go down and reports go up, one tick a hop.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/behavior_queue.hpp>

namespace wits {

/// What a new order does to those that a node already has.
enum class Queueing : std::uint8_t {
  replace,  ///< They are cancelled.
  append,   ///< They stay. It waits its turn, or with a higher priority pre-empts them.
  cancel,   ///< Those with this order's type of action are cancelled; with no action, all.
};

/// What the game or a commander tells a node to do.
struct Order {
  AnyAction action{};  ///< It must be in the receiver's `Actions<...>`.
  /// Stands in for the action's first need, and is Context::target. If it is a body that then
  /// vanishes, the order fails.
  std::optional<Sighting> target{};
  /// Against its other orders, its instincts and its own choice.
  Priority priority = Priority::order;
  Queueing queueing = Queueing::replace;  ///< What becomes of its earlier orders.
  float expires_seconds = forever;        ///< Counted from when it is given.
  /// A topic for the receiver's own commander and instincts, with the target as its subject. This
  /// is how a command travels down through headquarters. With no action, it is done on arrival and
  /// leaves the queue alone.
  Name signal{};

  WITS_FIELDS(action, target, priority, queueing, expires_seconds, signal)
};

/// An order on its way.
struct SentOrder {
  OrderId id{};   ///< The report of its end has this too.
  NodeId from{};  ///< No node, if the game gave it.
  NodeId to{};    ///< The receiver.
  Tick time = 0;  ///< When it was given.
  Order order{};  ///< As it was given.

  WITS_FIELDS(id, from, to, time, order)
};

/// News that goes up the tree, from a node to its parent or from a root to the game.
struct Report {
  Name topic{};                       ///< The game's word for what it is about, such as "enemy".
  Change change = Change::happened;   ///< Whether it is a moment, a start or an end.
  std::optional<Sighting> subject{};  ///< The body or the place that it is about.
  Tick time = 0;  ///< When it was first known. Passing it up does not make it fresher.
  NodeId from{};  ///< The node that sent it on its last hop.
  NodeId to{};    ///< No node, if it is for the game.
  /// If it tells how an order ended: which one, and how. The topic is then topic_of(outcome).
  OrderId order = OrderId::none;
  Outcome outcome = Outcome::done;  ///< Meaningless unless `order` names one.

  WITS_FIELDS(topic, change, subject, time, from, to, order, outcome)
};

/// The topic of the report that ends an order: "order_done", "order_failed" and so on.
constexpr Name topic_of(Outcome outcome) {
  constexpr const char* topics[] = {"order_done", "order_failed", "order_expired",
                                    "order_cancelled", "order_rejected"};
  return topics[static_cast<int>(outcome)];
}

/// Reported when a state machine keeps changing state within one tick, and is stopped.
inline constexpr Name bouncing_topic = "bouncing";
/// Reported to the game when a tree edit that was put off until the commit cannot be made.
inline constexpr Name edit_refused_topic = "edit_refused";

}  // namespace wits
