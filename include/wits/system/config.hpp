// The settings of an AISystem.
#pragma once

#include <cstdint>
#include <wits/core/fields.hpp>
#include <wits/perception/detail/inbox.hpp>
#include <wits/perception/senses.hpp>

namespace wits {

/// The settings of an AISystem. Distances are in metres. Times are rounded to whole ticks, and an
/// interval is at least one.
struct Config {
  std::uint64_t seed = 0;  ///< Of every random number that creatures and commanders draw.
  /// Time is counted in ticks, so changing this stretches every timer that is running. Never pass
  /// a frame's time here: give it to `AISystem::advance`.
  float tick_seconds = 1.0F / 60;

  /// Between thinks, within `close_distance` of a player, and everywhere if there are no players.
  float think_seconds = 0.1F;
  float close_distance = 20;  ///< Beyond this, the interval between thinks starts to grow.
  /// The interval grows in a straight line to this, at `dormant_distance`. A dormant creature also
  /// notices a player who has come back within this time.
  float distant_think_seconds = 1;
  /// Beyond it a creature is dormant, unless it has an order or was woken lately.
  float dormant_distance = 150;
  /// How long a woken creature thinks at the base rate, wherever it is: at most 255 thinks.
  float awake_seconds = 3;

  /// The most thinks in one tick. Those that must wait are served in turn.
  std::uint32_t max_thinks = ~0U;

  /// A body counts as no louder than this, which bounds the radius of searches.
  float max_loudness = detail::default_max_loudness;
  float max_noise_distance = 200;  ///< No noise carries farther, however loud.

  /// The most AI time that one call of `advance` runs. The rest of a longer frame is dropped.
  float max_catch_up_seconds = 0.25F;
  /// How many unread events a creature's inbox holds: at most 192.
  std::uint32_t max_events = detail::Inboxes::default_capacity;
  /// The most work that spatial queries may take in one tick: a ray is 1, and a path 32.
  std::uint32_t query_work = 8192;

  WITS_FIELDS(seed, tick_seconds, think_seconds, close_distance, distant_think_seconds,
              dormant_distance, awake_seconds, max_thinks, max_loudness, max_noise_distance,
              max_catch_up_seconds, max_events, query_work)
};

}  // namespace wits
