// How tools watch a tick.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <wits/action/context.hpp>

namespace wits {

/// Why an action could or could not be the one that runs.
enum class Verdict : std::uint8_t {
  eligible,  ///< It runs, unless something later outranks it.
  key_unset,
  cannot_start,  ///< Its `can_start` said no, or an instinct's topic is not active.
  outranked,
  held_off,  ///< The running action is holding, or hysteresis keeps it.
  unknown,   ///< It is not in the creature's Actions<...>.
  cooling_down,
  stepped_aside,  ///< It has just failed, so those below it get their turn.
};

struct Candidate {
  std::string_view action;
  Source source = Source::choice;
  Priority priority = Priority::choice;
  Verdict verdict = Verdict::eligible;
  std::string_view unset_key{};
  std::span<const std::string_view> needs{};  ///< The names of the action's keys.
  std::string_view option{};                  ///< Its name, if it has one. Copy it to keep it.

  // A routine also tells of its parts, with "Routine" as the action. Copy these to keep them.

  std::string_view branch{};  ///< A label or an action. Empty for any other candidate.
  unsigned depth = 0;      ///< Each running path is told from the root down, and starts again at 0.
  std::string_view why{};  ///< Why it was passed over. Empty if it is on a running path.
  std::string_view detail{};  ///< The key, step or task that `why` speaks of.

  // A query tells of each of its candidates, with "Query" as the action. One that was ruled out has
  // the test's measure as its `detail`, and the test's position as its `depth`.

  std::optional<Point> place{};
  float score = 0;
};

/// Derive from this, hide the hooks that you want, and pass it to the tick. A tick with no
/// observer pays nothing for them. All but the last two are called from the threads
/// that think, but for any one creature from one thread, in this order.
struct Observer {
  void perceived(const Context& /*self*/, const auto& /*creature*/, const Percepts& /*seen*/) {}
  void considered(const Context& /*self*/, const Candidate& /*candidate*/) {}
  void exited(const Context& /*self*/, std::string_view /*action*/, ExitReason /*reason*/) {}
  void entered(const Context& /*self*/, std::string_view /*action*/) {}
  void thought(const Context& /*self*/, const auto& /*creature*/) {}

  void began(const auto& /*system*/, const auto& /*world*/) {}
  void committed(const auto& /*system*/, const auto& /*world*/) {}
};

}  // namespace wits
