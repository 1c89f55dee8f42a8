// When the bundled strolls stand instead of setting off.
#pragma once

#include <wits/action/action.hpp>

namespace wits::detail {

inline constexpr Name linger_topic = "wits.linger";

inline void linger(Context& self, float seconds) { self.note({linger_topic}, seconds); }

WITS_DETAIL_INLINE bool lingers(const Context& self) {
  for (const Context::Note& note : self.notes()) {
    if (note.topic == linger_topic) return true;
  }
  return false;
}

/// For a stroll that has fallen behind time. If its own kind have all but stopped the creature, it
/// stands until they have had the time to move on.
WITS_DETAIL_NOINLINE inline bool waits_out_throng(Context& self, float speed) {
  const Vec3 way = normalized(self.destination() - self.position());
  if (dot(self.velocity(), way) > speed / 3 || !self.closest(self.kinds(self.id()), 2.5F))
    return false;
  self.stop();
  linger(self, self.random().uniform(7, 10));
  return true;
}

}  // namespace wits::detail
