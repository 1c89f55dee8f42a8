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
  using Needs = wits::Needs<K...>;

  virtual ~Behavior() = default;

  virtual bool can_start(const Context& /*self*/, const typename K::Value&... /*values*/) const {
    return true;
  }
  virtual void enter(Context& /*self*/) {}
  virtual Status execute(Context& self, const typename K::Value&... values) = 0;
  virtual void exit(Context& /*self*/, ExitReason /*reason*/) {}

 protected:
  Behavior() = default;
  Behavior(const Behavior&) = default;
  Behavior& operator=(const Behavior&) = default;
};

}  // namespace wits
