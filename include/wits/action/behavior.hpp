// Behavior: an action written by inheritance.
#pragma once

#include <wits/action/action.hpp>

namespace wits {

/// Derive from `Behavior<the keys it needs>`, and list the class in Actions<...> like any action.
/// As an instinct, it fires whenever its keys are set and `can_start` agrees.
///
/// Each creature runs its own copy, so members can hold state as well as tuning. Choosing it again
/// while it runs leaves that copy alone; to take new tuning, add `void retune(const Derived&)`.
template <class... K>
class Behavior : public detail::BehaviorTag {
 public:
  /// The keys whose values the hooks are given.
  using Needs = wits::Needs<K...>;

  /// Calls no hook: `exit` has run by then.
  virtual ~Behavior() = default;

  /// False makes an attempt fail. It does not stop the action once that runs.
  virtual bool can_start(const Context& /*self*/, const typename K::Value&... /*values*/) const {
    return true;
  }
  /// Called before the first `execute` of each run.
  virtual void enter(Context& /*self*/) {}
  /// Called in each think, until it is done, fails or is displaced.
  virtual Status execute(Context& self, const typename K::Value&... values) = 0;
  /// Called exactly once for each `enter`.
  virtual void exit(Context& /*self*/, ExitReason /*reason*/) {}

 protected:
  /// Only a derived class can be made.
  Behavior() = default;
  /// Protected, so that a copy cannot slice.
  Behavior(const Behavior&) = default;
  /// Protected, so that an assignment cannot slice.
  Behavior& operator=(const Behavior&) = default;
};

}  // namespace wits
