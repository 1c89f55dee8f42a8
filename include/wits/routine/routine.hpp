// Routine: the action that runs one of a creature's behaviour trees or plans, by name.
#pragma once

#include <cstddef>
#include <string_view>
#include <wits/routine/detail/conduct.hpp>
#include <wits/routine/detail/director.hpp>

namespace wits {

/// `Routine{"patrol"}` can be attempted, scored, ordered or an instinct, like any action. The
/// creature lists Routine in its Actions<...>, and has its trees and plans in a creature file or in
///
///     static constexpr auto routines() { return std::tuple{bt::named("patrol", ...), ...}; }
///
/// It can start if it would start anything, and is done or fails as its root does. Choosing a name
/// that the creature lacks is misuse, and such an order fails.
class Routine {
 public:
  using WitsRoutine = void;

  /// Names no routine, as a place to load one into.
  Routine() = default;
  /// Names a routine with a literal, which is hashed when it is compiled.
  template <std::size_t Size>
  consteval explicit Routine(const char (&name)[Size]) : Routine(std::string_view(name)) {}
  /// Names a routine at run time. The text is not kept.
  constexpr explicit Routine(std::string_view name) : core_(detail::OptionKey::of_name(name)) {}

  /// The routine's name, or empty if the creature has no such routine.
  std::string_view name(const Context& self) const {
    return detail::routines::label_of(self, core_.bits);
  }

  /// True if the tree or the plan would start anything now.
  bool can_start(const Context& self) const {
    return detail::routines::can_start(self, core_.bits);
  }
  /// Gets the tree or the plan ready to start.
  void enter(Context& self) const { detail::routines::enter(self, core_.bits); }
  /// Runs it for one think, and ends as its root does.
  Status execute(Context& self) const { return detail::routines::execute(self, core_.bits); }
  /// Exits each leaf that is running, and runs their cleanups.
  static void exit(Context& self, ExitReason reason) {
    if (detail::Stage* const stage = detail::routines::stage_of(self))
      detail::routines::stop(*stage, reason);
  }

  /// Its name is saved as a hash.
  template <class WitsVisit>
  constexpr auto wits_fields(WitsVisit&& wits_visit) {
    return wits_visit(this, "name", core_.bits);
  }

 private:
  friend struct detail::Facade;
  detail::OptionKey core_;
};

}  // namespace wits
