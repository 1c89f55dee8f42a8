// How tools watch a tick.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <wits/action/context.hpp>

namespace wits {

/// Why an action could or could not be the one that runs.
enum class Verdict : std::uint8_t {
  eligible,       ///< It runs, unless something later outranks it.
  key_unset,      ///< A key that it needs has no value.
  cannot_start,   ///< Its `can_start` said no, or an instinct's topic is not active.
  outranked,      ///< Something of a higher priority runs.
  held_off,       ///< The running action is holding, or hysteresis keeps it.
  unknown,        ///< It is not in the creature's Actions<...>.
  cooling_down,   ///< It ended less than its `cooldown_seconds` ago.
  stepped_aside,  ///< It has just failed, so those below it get their turn.
};

/// An action, a branch or a place that a think weighed, as `Observer::considered` is told of it.
struct Candidate {
  std::string_view action;                    ///< The name of its type.
  Source source = Source::choice;             ///< Who asked for it.
  Priority priority = Priority::choice;       ///< As it was asked for.
  Verdict verdict = Verdict::eligible;        ///< Whether it could run, or why not.
  std::string_view unset_key{};               ///< The key at fault, if the verdict is `key_unset`.
  std::span<const std::string_view> needs{};  ///< The names of the action's keys.
  std::string_view option{};                  ///< Its name, if it has one. Copy it to keep it.
  Tick ready = 0;  ///< When an option that is cooling down or has stepped aside may start again.

  // A routine also tells of its parts, with "Routine" as the action. Copy these to keep them.

  std::string_view branch{};  ///< A label or an action. Empty for any other candidate.
  unsigned depth = 0;      ///< Each running path is told from the root down, and starts again at 0.
  std::string_view why{};  ///< Why it was passed over. Empty if it is on a running path.
  std::string_view detail{};  ///< The key, step or task that `why` speaks of.

  // A query tells of each of its candidates, with "Query" as the action. One that was ruled out has
  // the test's measure as its `detail`, and the test's position as its `depth`.

  /// Where a query's candidate is. Nothing for any other candidate.
  std::optional<Point> place{};
  float score = 0;  ///< Of a query's candidate.
};

/// The hooks through which a tool watches a tick. Derive from this, hide the hooks that you want,
/// and pass it to the tick. A tick with no observer pays nothing for them. All but the last two are
/// called from the threads that think, but for any one creature from one thread, in this order.
struct Observer {
  /// The creature has looked round, and this is what it noticed.
  void perceived(const Context& /*self*/, const auto& /*creature*/, const Percepts& /*seen*/) {}
  /// An own choice, an instinct, an order or a part of one has been weighed.
  void considered(const Context& /*self*/, const Candidate& /*candidate*/) {}
  /// An action has exited.
  void exited(const Context& /*self*/, std::string_view /*action*/, ExitReason /*reason*/) {}
  /// An action has been entered.
  void entered(const Context& /*self*/, std::string_view /*action*/) {}
  /// The think is over.
  void thought(const Context& /*self*/, const auto& /*creature*/) {}

  /// `AISystem::begin` has run, and nobody has thought yet. It is called on the thread that ticks.
  void began(const auto& /*system*/, const auto& /*world*/) {}
  /// `AISystem::commit` has run. It is called on the thread that ticks.
  void committed(const auto& /*system*/, const auto& /*world*/) {}
};

}  // namespace wits
