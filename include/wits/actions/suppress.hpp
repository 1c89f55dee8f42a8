// Suppress: keeps a threat's head down, by firing at where it was last seen.
#pragma once

#include <wits/actions/attack.hpp>
#include <wits/places/words.hpp>

namespace wits {

/// Stands, and is done after `seconds`. It fails out of range, at peace, or if a wall would stop
/// its shots more than `margin` short. A shot names the threat only if that is in the clear.
struct Suppress {
  /// Whom it pins down.
  using Needs = wits::Needs<Threat>;

  float range = 30;               ///< The farthest that it fires, in metres.
  float seconds = 4;              ///< How long it keeps firing.
  float cooldown_seconds = 0.3F;  ///< From one shot to the next. An Attack waits it out too.
  float margin = 2.5F;            ///< In metres.

  /// How long it has gone on.
  struct State {
    float seconds_fired = 0;  ///< Not counting interruptions.
    WITS_FIELDS(seconds_fired)
  };

  /// True if the threat is in range, not at peace, and its shots would land within `margin`.
  bool can_start(const Context& self, const Sighting& threat) const {
    const Vec3 line = threat.position - self.position();
    // Nearer than this, a wall that covers the threat is as likely to be its own.
    const float short_by = detail::lesser(margin, length(line) / 3);
    return length(line) <= range && !self.at_peace_with(threat.id) &&
           self.line_of_sight(threat.position - normalized(line) * short_by);
  }

  /// Stands, aims, and fires whenever the cooldown allows.
  Status execute(Context& self, State& state, const Sighting& threat) const {
    if (!can_start(self, threat)) return Status::failed;
    if (self.action_seconds() > 0) action_kit::count_up(self, state.seconds_fired);
    if (action_kit::run_out(self, seconds - state.seconds_fired)) return Status::done;
    self.stop();
    self.aim(threat.position);
    bool ready = self.action_seconds() > 0;  // The first think only raises the weapon.
    for (const Context::Note& note : self.notes()) ready = ready && note.topic != Attack::next_shot;
    if (!ready) return Status::running;
    const bool is_exposed =
        action_kit::in_view(self, threat) && self.line_of_sight(threat.position);
    self.fire({is_exposed ? threat.id : EntityId{}, threat.position});
    self.note({Attack::next_shot}, cooldown_seconds);
    return Status::running;
  }

  /// Clears its aim.
  static void exit(Context& self, State& /*state*/, ExitReason /*reason*/) { self.clear_aim(); }

  WITS_FIELDS(range, seconds, cooldown_seconds, margin)
};

}  // namespace wits
