// What the skirmish keeps in its EnTT registry.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/requests.hpp>

namespace skirmish {

using wits::Vec2;

constexpr int full_health = 100, full_magazine = 15, grenades_each = 1;
constexpr float run_speed = 4;
/// Paths keep a little wider of walls than a body needs, which leaves room to pass at a corner.
constexpr float body_radius = 0.25F, path_radius = 0.35F;
constexpr float rifle_range = 24, shot_seconds = 0.3F;
constexpr float throw_range = 15, blast_radius = 4;

enum class Side : std::uint8_t { blue, red };

/// Every entity has one. The fallen and the craters stay, to be drawn.
struct Body {
  Vec2 position{};
  Vec2 velocity{};
  Vec2 facing{};
  bool gone = false;

  bool is_running() const { return length_squared(velocity) > 1; }
  WITS_FIELDS(position, velocity, facing, gone)
};

struct Trooper {
  Side side = Side::blue;
  int health = full_health;
  int rounds = full_magazine;
  int grenades = grenades_each;
  /// Up to 1, by shots that come close while he stands. It spoils his aim, and wears off.
  float pinned = 0;
  float seconds_to_shot = 0;
  std::optional<Vec2> aim{};
  WITS_FIELDS(side, health, rounds, grenades, pinned, seconds_to_shot, aim)
};

/// Where a trooper last fired from, as the other side's map shows it.
struct Blip {
  Vec2 position{};
  float age_seconds = 0;
  WITS_FIELDS(position, age_seconds)
};

struct Walk {
  float speed = 0;
  wits::Ticket ticket{};
  WITS_FIELDS(speed, ticket)
};

/// A reload, or with a place, a throw. It takes effect when it has played to its end.
struct Animation {
  wits::RequestId ticket{};
  float seconds_left = 0;
  std::optional<Vec2> throw_at{};
  WITS_FIELDS(ticket, seconds_left, throw_at)
};

struct Grenade {
  float fuse_seconds = 1.3F;  ///< It goes on counting after the blast.
  WITS_FIELDS(fuse_seconds)
};

}  // namespace skirmish
