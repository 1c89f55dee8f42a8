// The words of a behaviour tree. docs/behaviour-trees.md has the rules in full.
#pragma once

#include <string_view>
#include <wits/routine/routine.hpp>

/// The nodes of a behaviour tree. A branch is what one of these returns, an action, or a function
/// of the const creature that returns an action. A condition or a score is a function or a member
/// of the const creature.
namespace wits::bt {

/// What a guard aborts when its test changes: `nothing`; its own branch, `self`, on turning false;
/// a `lower` branch of the selector above it, on turning true; or `both`.
using Aborts = detail::routines::Aborts;

// Composites

/// Runs its branches in turn until one fails. After an interruption it starts from the top.
constexpr auto sequence(const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::sequence}, branches...);
}

/// A sequence that asks again, in each think, the earlier branches that are only conditions.
constexpr auto reactive_sequence(const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::sequence, .reactive = true}, branches...);
}

/// A sequence that, after an interruption, starts again at the branch that was running.
constexpr auto resuming_sequence(const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::sequence, .resumes = true}, branches...);
}

/// Tries its branches in turn until one does not fail.
constexpr auto selector(const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::selector}, branches...);
}

/// A selector that lets an earlier branch take over as soon as that can start.
constexpr auto reactive_selector(const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::selector, .reactive = true}, branches...);
}

/// A selector in a random order. A branch that is not `scored` has a weight of 1.
constexpr auto random_selector(const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::random}, branches...);
}

/// A reactive selector in order of score. The running branch counts as better by `commitment`.
constexpr auto best_of(float commitment, const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::scored, .number = commitment}, branches...);
}

/// A branch of `best_of` or `random_selector`, with a number or a function. At zero it is left out.
constexpr auto scored(auto score, const auto& branch) {
  using namespace detail::routines;
  return holding({.kind = Kind::option}, asks(score), branch);
}

/// Runs branches on different layers at once, until `needed` are done or too many have failed.
constexpr auto parallel(int needed, const auto&... branches) {
  using namespace detail::routines;
  return over({.kind = Kind::parallel, .number = static_cast<float>(needed)}, branches...);
}

/// Ends as `main` does. Until then, each background branch runs again whenever it ends.
constexpr auto alongside(const auto& main, const auto&... background) {
  using namespace detail::routines;
  return over({.kind = Kind::alongside}, main, background...);
}

// Conditions and effects

/// A guard: it fails unless the condition holds. `label` names it in traces.
constexpr auto when(std::string_view label, auto test, const auto& branch,
                    Aborts aborts = Aborts::self) {
  using namespace detail::routines;
  return holding({.kind = Kind::guard, .aborts = aborts, .label = label}, asks(test), branch);
}

/// A leaf that is done or fails at once.
constexpr auto condition(std::string_view label, auto test) {
  using namespace detail::routines;
  return holding({.kind = Kind::condition, .label = label}, asks(test));
}

/// A leaf that calls `change(creature)`, and is done.
constexpr auto effect(auto change) {
  using namespace detail::routines;
  return holding({.kind = Kind::effect}, acts(change));
}

/// A service: calls `change(creature)` as the branch starts, and at this interval while it runs.
constexpr auto every(float seconds, auto change, const auto& branch) {
  using namespace detail::routines;
  return holding({.kind = Kind::service, .number = seconds}, acts(change), branch);
}

// Decorators

/// A subtree, with a name for traces. At the root, it is the name of the routine.
constexpr auto named(std::string_view label, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::named, .label = label}, branch);
}

/// Fails if the branch is done, and is done if the branch fails.
constexpr auto invert(const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::invert}, branch);
}

/// Is done when the branch ends, even if the branch fails.
constexpr auto succeed(const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::succeed}, branch);
}

/// Fails when the branch ends, even if the branch is done.
constexpr auto fail(const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::fail}, branch);
}

/// Until the branch fails, or has been done `times` times, which may be `forever`.
constexpr auto repeat(float times, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::repeat, .number = times}, branch);
}

/// Until the branch is done, or has failed `tries` times, which may be `forever`.
constexpr auto retry(float tries, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::retry, .number = tries}, branch);
}

/// Aborts the branch after this long, and fails.
constexpr auto timeout(float seconds, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::timeout, .number = seconds}, branch);
}

/// Stands for this long first, if the branch could start.
constexpr auto delay(float seconds, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::delay, .number = seconds}, branch);
}

/// Fails for this long after the branch ends, however it ends.
constexpr auto cooldown(float seconds, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::cooldown, .number = seconds}, branch);
}

/// Fails once the branch has started this many times in the creature's life.
constexpr auto limit(float times, const auto& branch) {
  using namespace detail::routines;
  return over({.kind = Kind::limit, .number = times}, branch);
}

/// When the branch ends, however it ends, `action` is entered, executed once and exited.
constexpr auto cleanup(auto action, const auto& branch) {
  using namespace detail::routines;
  return holding({.kind = Kind::cleanup}, Leaf<decltype(action)>{action}, branch);
}

}  // namespace wits::bt
