// Terms: what tells one option from another, and when it may be chosen again.
#pragma once

#include <optional>
#include <string_view>

/// What `Choice::attempt` takes beside the action.
namespace wits::choosing {

/// An option is one use of an action: `choice.attempt(Grenade{}, {.name = "frag"})`.
struct Terms {
  /// A change of name exits the action and enters it again. Options of one type that have no name
  /// are known by their order in the think, and a change between them only retunes the action.
  std::string_view name{};
  /// It is not chosen for this long after it ends, for whatever reason.
  float cooldown_seconds = 0;
  /// It steps aside for this long after `execute` fails. By default that is one second, doubling to
  /// sixteen while it fails again as soon as it is back.
  std::optional<float> retry_seconds{};
};

}  // namespace wits::choosing
