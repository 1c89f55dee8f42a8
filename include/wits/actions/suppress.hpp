// Suppress: keeps a threat's head down, by firing at where it was last seen.
#pragma once

#include <wits/actions/attack.hpp>
#include <wits/places/words.hpp>

namespace wits {

/// Stands, and is done after `seconds`. It fails out of range, at peace, or if a wall would stop
/// its shots more than `margin` short. A shot names the threat only if that is in the clear.
struct Suppress {
  using Needs = wits::Needs<Threat>;

  float range = 30;
  float seconds = 4;
  float cooldown_seconds = 0.3F;
  float margin = 2.5F;

  struct State {
    float seconds_fired = 0;
    WITS_FIELDS(seconds_fired)
  };

  bool can_start(const Context& self, const Sighting& threat) const {
    const Vec3 line = threat.position - self.position();
    // Nearer than this, a wall that covers the threat is as likely to be its own.
    const float short_by = detail::lesser(margin, length(line) / 3);
    return length(line) <= range && !self.at_peace_with(threat.id) &&
           self.line_of_sight(threat.position - normalized(line) * short_by);
  }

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

  static void exit(Context& self, State& /*state*/, ExitReason /*reason*/) { self.clear_aim(); }

  WITS_FIELDS(range, seconds, cooldown_seconds, margin)
};

}  // namespace wits
