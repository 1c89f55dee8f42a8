// The utility chooser: the action with the best score wins, in place of the first in a list.
#pragma once

#include <cstddef>
#include <span>
#include <wits/action/status.hpp>
#include <wits/action/terms.hpp>
#include <wits/core/detail/facade.hpp>
#include <wits/core/detail/math.hpp>

namespace wits {

/// Response curves turn a measure into a score from 0 to 1. Each is 0 at `from` and before it, and
/// all but `bell` are 1 at `to` and past it. For a falling curve, put `from` above `to`.
namespace curve {

/// With `from` equal to `to`, a step that is 1 from there on.
constexpr float linear(float x, float from, float to) {
  if (from == to) return x >= to ? 1.0F : 0.0F;
  return detail::clamp((x - from) / (to - from), 0.0F, 1.0F);
}

/// Stays low for long, as a need that can wait.
constexpr float ease_in(float x, float from, float to) {
  const float t = linear(x, from, to);
  return t * t;
}

/// Rises at once, as an alarm.
constexpr float ease_out(float x, float from, float to) {
  const float t = linear(x, from, to);
  return t * (2 - t);
}

/// An S, level at both ends.
constexpr float smooth(float x, float from, float to) {
  const float t = linear(x, from, to);
  return detail::lesser(t * t * (3 - 2 * t), 1.0F);
}

/// 1 halfway and 0 at both ends, as a preferred range.
constexpr float bell(float x, float from, float to) {
  const float t = linear(x, from, to);
  const float arch = 4 * t * (1 - t);
  return arch * arch;
}

}  // namespace curve

/// An action with a score, for `attempt_best`. Multiply curves to make a score that needs all of
/// them. At zero or below, it is never chosen.
template <class A>
struct Option {
  A action;                              ///< With its tuning.
  float score = 0;                       ///< Higher is better.
  Priority priority = Priority::choice;  ///< Against orders and instincts, not other options.
  choosing::Terms terms{};               ///< Its name, cooldown and retry: see `with`.

  /// `Option{Grenade{}, score}.with({.name = "frag", .cooldown_seconds = 8})`
  Option with(const choosing::Terms& its_terms) const {
    return {action, score, priority, its_terms};
  }
};
/// Lets `Option{Wait{}, score}` leave out the type.
template <class A, class... Rest>
Option(A, Rest...) -> Option<A>;

namespace detail {

constexpr float committed(float score, bool running, float commitment) {
  return running ? score * (1 + greater(0.0F, commitment)) : score;
}

/// Calls `attempt(index)` from the highest score down, until one succeeds. It uses up `scores`.
bool attempt_by_score(std::span<float> scores, auto&& attempt) {
  for (;;) {
    std::size_t best = scores.size();
    float highest = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (!(scores[i] > highest)) continue;
      best = i;
      highest = scores[i];
    }
    if (best == scores.size()) return false;
    if (attempt(best)) return true;
    scores[best] = 0;
  }
}

}  // namespace detail

/// For `choose_action`: attempts the options from the best score down, the first listed on a tie.
/// False if none can run. The running option counts as better by the fraction `commitment`, so at
/// 0.25 a rival must score a quarter more to displace it.
template <class First, class... Rest>
bool attempt_best(auto& choice, float commitment, const Option<First>& first,
                  const Option<Rest>&... rest) {
  auto& chooser = detail::core_of(choice);
  // Braces keep the order, so options with no name are known by their place in the list.
  const decltype(chooser.next_key(first.action, {})) keys[] = {
      chooser.next_key(first.action, first.terms), chooser.next_key(rest.action, rest.terms)...};
  const auto* key = keys;
  const auto score = [&]<class A>(const Option<A>& option) {
    return detail::committed(option.score, chooser.template runs<A>(*key++), commitment);
  };
  float scores[] = {score(first), score(rest)...};
  return detail::attempt_by_score(scores, [&](const std::size_t best) {
    std::size_t index = 0;
    const auto attempt = [&](const auto& option) {
      return index++ == best &&
             chooser.attempt(option.action, keys[best], option.terms, option.priority);
    };
    return (attempt(first) || ... || attempt(rest));
  });
}

}  // namespace wits
