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

struct Order {
  AnyAction action{};
  /// Stands in for the action's first need, and is Context::target. If it is a body that then
  /// vanishes, the order fails.
  std::optional<Sighting> target{};
  Priority priority = Priority::order;
  Queueing queueing = Queueing::replace;
  float expires_seconds = forever;  ///< Counted from when it is given.
  /// A topic for the receiver's own commander and instincts, with the target as its subject. This
  /// is how a command travels down through headquarters. With no action, it is done on arrival and
  /// leaves the queue alone.
  Name signal{};

  WITS_FIELDS(action, target, priority, queueing, expires_seconds, signal)
};

/// An order on its way.
struct SentOrder {
  OrderId id{};
  NodeId from{};  ///< No node, if the game gave it.
  NodeId to{};
  Tick time = 0;
  Order order{};

  WITS_FIELDS(id, from, to, time, order)
};

struct Report {
  Name topic{};
  Change change = Change::happened;
  std::optional<Sighting> subject{};
  Tick time = 0;  ///< When it was first known. Passing it up does not make it fresher.
  NodeId from{};
  NodeId to{};  ///< No node, if it is for the game.
  /// If it tells how an order ended: which one, and how. The topic is then topic_of(outcome).
  OrderId order = OrderId::none;
  Outcome outcome = Outcome::done;

  WITS_FIELDS(topic, change, subject, time, from, to, order, outcome)
};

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
