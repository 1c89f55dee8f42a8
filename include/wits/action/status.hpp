// The small words of acting: how an action is doing, why it ended, and who asked for it.
#pragma once

#include <cstdint>
#include <wits/core/fields.hpp>

// Xlib has `#define Status int`, under which nobody could write `wits::Status`. An alias serves
// Xlib's users as well.
#ifdef Status
#undef Status
using Status = int;
#endif

namespace wits {

/// What an action's `execute` returns.
enum class Status : std::uint8_t {
  running,  ///< Execute it again in the next think.
  done,     ///< It has succeeded, and exits.
  failed,   ///< It exits, and steps aside for a while.
};

/// Why an action exited.
enum class ExitReason : std::uint8_t {
  done,       ///< `execute` said so.
  failed,     ///< `execute` said so, or a key that the action needs was lost.
  preempted,  ///< Another action or an interrupt took over.
  dormant,    ///< The creature fell dormant or was suspended.
  died,       ///< Its body died.
  removed,    ///< The creature was despawned.
};

/// Decides between a creature's own choice, its orders and its instincts. Higher wins. Any value
/// will do: `Priority{175}` is between an order and an instinct.
enum class Priority : std::uint8_t {
  idle = 50,       ///< For an instinct that runs only when nothing else does.
  choice = 100,    ///< The default for a creature's own choice.
  order = 150,     ///< The default for an order.
  instinct = 200,  ///< The default for an instinct.
  forced = 250,    ///< For an order that must outrank instincts, as in a cutscene.
};

/// Who asked for an action.
enum class Source : std::uint8_t {
  choice,    ///< The creature's `choose_action`.
  instinct,  ///< One of its node's instincts.
  order,     ///< The game or a commander.
};

/// How an order ended. Each ends exactly once.
enum class Outcome : std::uint8_t {
  done,       ///< Its action was done.
  failed,     ///< Its action failed, or its target is gone.
  expired,    ///< Its `expires_seconds` passed.
  cancelled,  ///< A later order or an edit of the tree withdrew it.
  rejected,   ///< The creature has no such action, or its queue had no room.
};

/// The answer to `Context::claim` or `Context::reserve`.
enum class ClaimStatus : std::uint8_t {
  pending,  ///< Asked for. Ask again on the next think.
  held,     ///< Granted.
  taken,    ///< Others hold it.
};

/// Numbers every order that a system has given, from 1.
enum class OrderId : std::uint32_t {
  none,  ///< No order.
};

/// A node of a command tree. The default is no node; one whose node was removed is stale.
struct NodeId {
  std::uint32_t index = ~0U;     ///< A later node may reuse it.
  std::uint32_t generation = 0;  ///< Tells apart the nodes that have had one index.

  /// False for no node. A stale id is true: ask `AISystem::node`.
  constexpr explicit operator bool() const { return index != ~0U; }
  /// Whether both name the same node.
  friend constexpr bool operator==(NodeId, NodeId) = default;
  WITS_FIELDS(index, generation)
};

}  // namespace wits
