// How one walker plans its way past its neighbours, trusting them to do their half.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/half_planes.hpp>

#ifndef TUNE
#define TUNE(name, value) value
#endif

namespace wits {

/// A disc on the ground, as avoidance sees it.
struct Walker {
  Vec2 position{};
  Vec2 velocity{};   ///< What it did in the last step.
  Vec2 preferred{};  ///< What it would do with nobody about.
  float radius = 0.5F;
  /// With zero it never gives way: a pillar, or a player whom the engine moves.
  float max_speed = 1.5F;
};

struct AvoidanceConfig {
  /// Collisions further off than this are left for later.
  float horizon_seconds = 1.5F;
  /// Walkers further apart than this, edge to edge, ignore each other. Cost grows with its square.
  float look_ahead_metres = 3;

  WITS_FIELDS(horizon_seconds, look_ahead_metres)
};

namespace detail {

/// The few nearest others, nearest first.
struct Neighbours {
  static constexpr std::size_t capacity = 8;
  struct Entry {
    float order;
    std::uint32_t slot;
  };
  Entry entries[capacity + 1];
  std::size_t count = 0;

  void offer(float order, std::uint32_t slot) {
    std::size_t at = count;
    for (; at > 0 && entries[at - 1].order > order; --at) entries[at] = entries[at - 1];
    entries[at] = {order, slot};
    count += static_cast<std::size_t>(count < capacity);
  }
  const Entry* begin() const { return entries; }
  const Entry* end() const { return entries + count; }
};

/// ORCA (van den Berg, Guy, Lin and Manocha): the velocities that keep `self` at least `room` from
/// `other`, centre to centre, until the horizon.
inline HalfPlane reciprocal_limit(const Walker& self, const Walker& other, float room,
                                  float per_horizon) {
  const Vec2 offset = other.position - self.position;
  const Vec2 closing = self.velocity - other.velocity;
  const float squared = length_squared(offset);
  const Vec2 from_cap = closing - offset * per_horizon;
  const float ahead = dot(from_cap, offset);
  HalfPlane relative;
  if (squared <= room * room) {
    relative.normal = normalized(offset);
    relative.limit = (dot(offset, relative.normal) - room) * TUNE(REL, 1.0F);
  } else if (ahead < 0 && ahead * ahead > room * room * length_squared(from_cap)) {
    relative.normal = normalized(-from_cap);
    relative.limit = (dot(offset, relative.normal) - room) * per_horizon;
  } else {
    const float leg = std::sqrt(squared - room * room);
    const Vec2 side = right_of(offset) * (cross(offset, from_cap) > 0 ? leg : -leg);
    relative.normal = (offset * room + side) * (1 / squared);
  }
  const float share = other.max_speed > 0 ? 0.5F : 1.0F;
  return {relative.normal, dot(self.velocity, relative.normal) - share * relative.excess(closing)};
}

/// ORCA alone freezes in a dense or symmetric crowd, so three habits of people are added: keep
/// right of those in the way, leave room in a queue so that others can get out through it, and
/// press on when held up by anything but a queue. `limits` comes holding the walls.
inline Vec2 plan_velocity(const Walker& self, const Walker* all, const Neighbours& neighbours,
                          float horizon_seconds, Array<HalfPlane>& limits) {
  const float squared_speed = length_squared(self.preferred);
  bool opposed = false;
  bool face_to_face = false;
  for (const auto& neighbour : neighbours) {
    const Walker& other = all[neighbour.slot];
    const Vec2 offset = other.position - self.position;
    const float touch = self.radius + other.radius;
    const float aside = cross(self.preferred, offset);
    const float agreement = dot(self.preferred, other.preferred);
    const bool in_way = (dot(offset, self.preferred) > 0) & (agreement < 0.5F * squared_speed) &
                        (aside * aside < TUNE(LANE, 2.25F) * touch * touch * squared_speed);
    opposed |= in_way;
    face_to_face |=
        in_way & (agreement <= 0) & (length_squared(offset) < TUNE(OD, 4.0F) * touch * touch);
  }

  const float held_up =
      squared_speed > 1e-8F
          ? 1 - clamp(dot(self.velocity, self.preferred) / squared_speed, 0.0F, 1.0F)
          : 0;
  Vec2 wish = self.preferred;
  if (opposed) {
    const float swerve =
        TUNE(BIAS, 0.03F) + TUNE(HB, 1.0F) * held_up * (TUNE(SQ, 1.0F) > 0 ? held_up : 1);
    wish = (wish + right_of(wish) * swerve) / std::sqrt(1 + swerve * swerve);
  }

  Vec2 best = nearest_allowed(limits.data(), limits.size(), wish, self.max_speed);
  const float per_horizon = 1 / horizon_seconds;
  bool queueing = false;
  for (const auto& neighbour : neighbours) {
    const Walker& other = all[neighbour.slot];
    const Vec2 offset = other.position - self.position;
    const float touch = self.radius + other.radius;
    const bool same_way = !face_to_face & (dot(self.preferred, other.preferred) > 0);
    queueing |= same_way & (dot(offset, self.preferred + other.preferred) > 0) &
                (length_squared(offset) < TUNE(QD, 2.9F) * touch * touch);
    const float room =
        touch * (same_way ? 1.05F + TUNE(QPAD, 0.35F) * (TUNE(QH, 0.0F) > 0 ? held_up : 1) : 1.05F);
    const HalfPlane limit = reciprocal_limit(self, other, room, per_horizon);
    if (limit.excess(best) > 0) {
      const auto better =
          nearest_on_edge(limit, limits.data(), limits.size(), wish, self.max_speed);
      // When not all can be kept, the nearer ones count. Contacts make up for the rest.
      if (!better) continue;
      best = *better;
    }
    limits.push_back(limit);
  }
  return queueing ? best : best + (wish - best) * (held_up * TUNE(PRESS, 1.0F));
}

}  // namespace detail
}  // namespace wits
