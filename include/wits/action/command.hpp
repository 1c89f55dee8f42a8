// Command: one entry of a node's queue.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/any_action.hpp>

namespace wits {

/// Who is told how an order ended.
enum class Issuer : std::uint8_t {
  game,    ///< The game, in `AISystem::reports`.
  parent,  ///< The node's parent.
  self,    ///< The node's own commander.
};

/// An order or a firing instinct, waiting or running.
struct Command {
  AnyAction action{};                   ///< With its State, which an interrupted order keeps.
  Source source = Source::order;        ///< An order or an instinct.
  Priority priority = Priority::order;  ///< The highest in the queue runs.
  Issuer issuer = Issuer::game;         ///< Of an order.
  bool started = false;                 ///< It has been entered before, so it will resume.
  /// The order's or the instinct's number. With `source`, unique in a queue.
  std::uint32_t id = 0;
  Tick expires = detail::never;      ///< The tick at which it is dropped.
  std::optional<Sighting> target{};  ///< Stands in for the action's first need.

  WITS_FIELDS(source, id, priority, issuer, started, expires, target, action)
};

}  // namespace wits
