// The arbiter: pure functions that say which of the claims on a creature wins.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/detail/think_state.hpp>

namespace wits::detail {

/// Whether an own choice beats the top of the queue. On a tie, only if it is the one running.
constexpr bool outranks(Priority own, bool own_is_running, std::optional<Priority> top) {
  return !top || own > *top || (own == *top && own_is_running);
}

struct Contest {
  Bid own =
      Bid::nothing;  ///< The creature's own choice, which has outranked the top if there is one.
  Bid top = Bid::nothing;  ///< Of the queue. A lone creature's is empty.
  bool able = false;       ///< An action is running, and has all that it needs.
  bool held = false;
  bool blocked = false;  ///< The winner needs a layer that another action is holding.
};

enum class Ruling : std::uint8_t { keep, retune, switch_action, stop };

constexpr Ruling arbitrate(const Contest& contest) {
  const Bid winner = contest.own != Bid::nothing ? contest.own : contest.top;
  if (contest.own == Bid::retuned) return Ruling::retune;
  if (winner == Bid::running) return Ruling::keep;
  if (contest.able && (contest.held || contest.blocked || winner == Bid::returning))
    return Ruling::keep;
  if (winner == Bid::retuned) return Ruling::retune;
  return winner == Bid::nothing || contest.blocked ? Ruling::stop : Ruling::switch_action;
}

}  // namespace wits::detail
