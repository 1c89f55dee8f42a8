// Suspicion that builds while something is in view and fades when it is not, for stealth games.
#pragma once

#include <wits/core/fields.hpp>
#include <wits/perception/sighting.hpp>

namespace wits {

/// Suspicion that builds while something is in view, and fades while nothing is. Keep one in a
/// creature for each thing that it can grow aware of, and update it on every think.
struct Awareness {
  float rise_seconds = 1;  ///< From nothing to alert, at `at_distance` or closer.
  float fade_seconds = 4;  ///< From alert to nothing.
  float at_distance = 5;   ///< Twice as far away takes twice as long.
  float level = 0;         ///< From 0 to 1.
  bool alert = false;      ///< Set when the level reaches 1, until it is back at 0.

  /// Fills or drains the meter. `seen` is null when it is out of view. Returns `alert`.
  bool update(const Sighting* seen, float elapsed_seconds) {
    float change = -elapsed_seconds / detail::greater(fade_seconds, 1e-6F);
    if (seen != nullptr) {
      const float remoteness = seen->distance / detail::greater(at_distance, 1e-6F);
      change = elapsed_seconds /
               detail::greater(rise_seconds * detail::greater(remoteness, 1.0F), 1e-6F);
    }
    level = detail::clamp(level + change, 0.0F, 1.0F);
    alert = level >= 1 || (alert && level > 0);
    return alert;
  }

  WITS_FIELDS(rise_seconds, fade_seconds, at_distance, level, alert)
};

}  // namespace wits
