// The part of a creature that the serial phases of a tick read.
#pragma once

#include <cstdint>
#include <wits/core/fields.hpp>
#include <wits/core/time.hpp>
#include <wits/world/intents.hpp>
#include <wits/world/move_status.hpp>

namespace wits::detail {

/// What the commit needs of a creature, kept apart from it so that the serial phases stay small.
/// Most thinks only move, so a move is written here and not to the Outbox.
struct Slot {
  static constexpr std::uint8_t arrive = 1;
  static constexpr std::uint8_t pathfind = 2;
  static constexpr std::uint8_t dealing = 4;  ///< Its action has made a claim or a request.
  static constexpr std::uint8_t asleep = 8;
  // These are set only during a tick.
  static constexpr std::uint8_t move_changed = 16;
  static constexpr std::uint8_t aim_cleared = 32;
  static constexpr std::uint8_t has_thought = 64;
  static constexpr std::uint8_t has_heard = 128;

  EntityId id;
  Point destination;
  float speed = 0;
  Tick due = 0;  ///< The next think, or one of the values in schedule.hpp.
  std::uint16_t ticket = 0;
  MoveStatus status = MoveStatus::idle;
  std::uint8_t flags = 0;

  void set(unsigned bits) { flags = static_cast<std::uint8_t>(flags | bits); }
  void unset(unsigned bits) { flags = static_cast<std::uint8_t>(flags & ~bits); }

  /// An answer to a move that has been replaced or stopped is dropped.
  void answer(Ticket to, MoveStatus with) {
    if (to == Ticket{ticket} && status != MoveStatus::idle && with != MoveStatus::idle)
      status = with;
  }

  WITS_FIELDS(id, destination, speed, due, ticket, status, flags)
};

}  // namespace wits::detail
