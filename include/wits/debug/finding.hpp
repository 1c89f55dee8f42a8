// What a Watchdog finds, and how much it puts up with first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/core/time.hpp>

namespace wits {

/// The sorts of thing that a Watchdog finds.
enum class Fault : std::uint8_t {
  flicker,        ///< It keeps changing between a few actions.
  shuttle,        ///< It keeps turning back before it gets anywhere.
  standstill,     ///< It is told to move, and does not.
  failure_loop,   ///< Its actions keep failing, to no effect.
  endless_order,  ///< An order stays in its queue, and the end comes no nearer.
  long_claim,     ///< It has held one claim or reservation for too long.
  long_request,   ///< The engine has not answered.
  starved,        ///< It is awake, and gets no think.
};

/// One fault of one creature.
struct Finding {
  EntityId creature;     ///< Its body.
  Tick tick = 0;         ///< When the fault was found.
  Fault fault{};         ///< What sort it is.
  std::string sentence;  ///< It names the creature, and has no control characters.

  /// Compares every member, as a test of determinism needs.
  friend bool operator==(const Finding&, const Finding&) = default;
  WITS_FIELDS(creature, tick, fault, sentence)
};

/// How much a Watchdog puts up with. Times are AI time. A count is kept between 2 and 16.
struct WatchdogConfig {
  /// This many changes back to a recent action, within this time, are flicker.
  std::uint32_t flicker_changes = 8;
  float flicker_seconds = 6;  ///< The time for `flicker_changes`.
  /// This many turns back over the same ground, within this time, are a shuttle.
  std::uint32_t shuttle_turns = 6;
  float shuttle_seconds = 60;  ///< The time for `shuttle_turns`.
  /// This many failures that got the body nowhere, within this time, are a loop.
  std::uint32_t failures = 6;
  float failure_seconds = 60;  ///< The time for `failures`.

  float standstill_seconds = 6;  ///< How long a body may stand while it is told to move.
  float queue_seconds = 60;      ///< In place of `standstill_seconds`, in a queue that moves.
  float order_seconds = 60;      ///< A journey to one place does not count, however long.
  float claim_seconds = 60;      ///< How long one claim or reservation may be held.
  float request_seconds = 30;    ///< How long the engine may take to answer.
  float starved_seconds = 2;     ///< Beyond the longest interval that the system's Config sets.

  std::size_t max_findings = 1000;  ///< Older ones are dropped.
  /// Creatures beyond this are not watched. Each takes about 1 KB.
  std::size_t max_creatures = 100'000;

  WITS_FIELDS(flicker_changes, flicker_seconds, shuttle_turns, shuttle_seconds, failures,
              failure_seconds, standstill_seconds, queue_seconds, order_seconds, claim_seconds,
              request_seconds, starved_seconds, max_findings, max_creatures)
};

}  // namespace wits
