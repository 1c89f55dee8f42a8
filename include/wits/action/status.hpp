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

enum class Status : std::uint8_t { running, done, failed };

/// `failed` is also given when a key that the action needs is lost.
enum class ExitReason : std::uint8_t { done, failed, preempted, dormant, died, removed };

/// Higher wins. Any value will do: `Priority{175}` is between an order and an instinct.
enum class Priority : std::uint8_t {
  idle = 50,
  choice = 100,
  order = 150,
  instinct = 200,
  forced = 250
};

enum class Source : std::uint8_t { choice, instinct, order };

/// How an order ended. Each ends exactly once.
enum class Outcome : std::uint8_t { done, failed, expired, cancelled, rejected };

enum class ClaimStatus : std::uint8_t {
  pending,  ///< Asked for. Ask again on the next think.
  held,
  taken,  ///< Others hold it.
};

/// Numbers every order that a system has given, from 1.
enum class OrderId : std::uint32_t { none };

/// A node of a command tree. The default is no node; one whose node was removed is stale.
struct NodeId {
  std::uint32_t index = ~0U;
  std::uint32_t generation = 0;

  constexpr explicit operator bool() const { return index != ~0U; }
  friend constexpr bool operator==(NodeId, NodeId) = default;
  WITS_FIELDS(index, generation)
};

}  // namespace wits
