// FireAtWill: keeps its aim on a target, and fires whenever it has a shot.
#pragma once

#include <wits/actions/attack.hpp>

namespace wits {

/// For the arms of a creature whose legs are busy. An Attack that cannot walk ends at every post
/// that comes between; this goes on. It is never done, and fails only at peace with the target.
struct FireAtWill {
  /// Whom it fires at.
  using Needs = wits::Needs<Target>;
  /// That of its Attack.
  using State = Attack::State;

  Attack attack{.range = 25};  ///< Its `speed` is not used.

  /// True unless it is at peace with the target.
  static bool can_start(const Context& self, const Sighting& target) {
    return !self.at_peace_with(target.id);
  }

  /// Takes up the creature's cooldown, as Attack does.
  static void enter(Context& self, State& state) { Attack::enter(self, state); }

  /// Fires if it has a shot, and otherwise aims at where the target was last seen.
  Status execute(Context& self, State& state, const Sighting& target) const {
    return detail::stand_and_fire(self, attack, state, target) ? Status::running : Status::failed;
  }

  /// Clears its aim.
  static void exit(Context& self, State& state, ExitReason reason) {
    Attack::exit(self, state, reason);
    self.clear_aim();
  }

  WITS_FIELDS(attack)
};

}  // namespace wits
