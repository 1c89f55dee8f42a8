// Command: one entry of a node's queue.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/any_action.hpp>

namespace wits {

/// Who is told how an order ended.
enum class Issuer : std::uint8_t { game, parent, self };

/// An order or a firing instinct, waiting or running.
struct Command {
  AnyAction action{};
  Source source = Source::order;
  Priority priority = Priority::order;
  Issuer issuer = Issuer::game;
  bool started = false;
  /// The order's or the instinct's number. With `source`, unique in a queue.
  std::uint32_t id = 0;
  Tick expires = detail::never;
  std::optional<Sighting> target{};

  WITS_FIELDS(source, id, priority, issuer, started, expires, target, action)
};

}  // namespace wits
