// How one walker plans its way past its neighbours, trusting them to do their half.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/detail/half_planes.hpp>

namespace wits {

/// A disc on the ground, as avoidance sees it.
struct Walker {
  Vec2 position{};      ///< Of its centre.
  Vec2 velocity{};      ///< What it did in the last step.
  Vec2 preferred{};     ///< What it would do with nobody about.
  float radius = 0.5F;  ///< In metres.
  /// With zero it never gives way: a pillar, or a player whom the engine moves.
  float max_speed = 1.5F;
};

/// The settings of an Avoidance.
struct AvoidanceConfig {
  /// Collisions further off than this are left for later.
  float horizon_seconds = 1.5F;
  /// Walkers further apart than this, edge to edge, ignore each other. Cost grows with its square.
  float look_ahead_metres = 2.5F;

  WITS_FIELDS(horizon_seconds, look_ahead_metres)
};

namespace detail {

/// The few nearest others, nearest first.
struct NearestWalkers {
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
    relative.limit = (dot(offset, relative.normal) - room) * per_horizon;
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

constexpr bool both(bool a, bool b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }

/// How a walker stands with its neighbours.
struct Traffic {
  bool opposed = false;       ///< Someone ahead is not going its way.
  bool blocked = false;       ///< And is close.
  bool face_to_face = false;  ///< And is standing or coming at it.
  bool keeps_right = false;   ///< What blocks it is anything but a pillar on its right.
  bool queueing = false;      ///< It is close behind someone, and face to face with nobody.
};

inline Traffic traffic_round(const Walker& self, const Walker* all,
                             const NearestWalkers& neighbours) {
  // Both are squares, in units of the distance at which two walkers touch.
  constexpr float lane = 2.25F;
  constexpr float close_by = 3;
  const float squared_speed = length_squared(self.preferred);
  Traffic is;
  for (const auto& neighbour : neighbours) {
    const Walker& other = all[neighbour.slot];
    const Vec2 offset = other.position - self.position;
    const float touch = self.radius + other.radius;
    const float aside = cross(self.preferred, offset);
    const float agreement = dot(self.preferred, other.preferred);
    const bool close = length_squared(offset) < close_by * touch * touch;
    // In a crowd these tests are coin tosses, so they are joined without branches.
    const bool in_way = both(both(dot(offset, self.preferred) > 0, 2 * agreement < squared_speed),
                             aside * aside < lane * touch * touch * squared_speed);
    const bool leads = both(agreement > 0, dot(offset, self.preferred + other.preferred) > 0);
    is.opposed |= in_way;
    is.blocked |= both(in_way, close);
    is.face_to_face |= both(both(in_way, close), agreement <= 0);
    is.keeps_right |= both(both(in_way, close), !both(other.max_speed == 0, aside < 0));
    is.queueing |= both(leads, close);
  }
  is.queueing = is.queueing && !is.face_to_face;
  return is;
}

/// ORCA alone freezes in a dense or symmetric crowd, so three habits of people are added: keep
/// right of those in the way, leave room in a queue so that others can get out through it, and
/// press on when held up by anything but a queue. `limits` comes holding the walls.
inline Vec2 plan_velocity(const Walker& self, const Walker* all, const NearestWalkers& neighbours,
                          float horizon_seconds, Array<HalfPlane>& limits) {
  const Traffic is = traffic_round(self, all, neighbours);
  const float squared_speed = length_squared(self.preferred);
  const float rates =
      squared_speed > 1e-8F ? dot(self.velocity, self.preferred) / squared_speed : 1;
  const float held_up = 1 - clamp(rates, 0.0F, 1.0F);

  Vec2 wish = self.preferred;
  if (is.opposed) {
    // A pillar will not do its half, so there is no keeping right of one that is on the right.
    const float side = is.blocked && !is.keeps_right ? -1.0F : 1.0F;
    // Two degrees break a tie. Only a near standstill is worth a real swerve, of up to 64.
    const float halted = is.blocked ? held_up * held_up : 0;
    const float swerve = side * (0.03F + 2 * halted * halted);
    wish = (wish + right_of(wish) * swerve) / std::sqrt(1 + swerve * swerve);
    // A swerve must not send one who is sliding round a corner back along the wall.
    const auto slid = [&](Vec2 velocity) {
      return nearest_allowed(limits.data(), limits.size(), velocity, self.max_speed);
    };
    if (is.blocked && !limits.empty() && dot(slid(wish), slid(self.preferred)) < 0)
      wish = self.preferred;
  }

  constexpr float passing_room = 1.03F;
  // The room is whole at half speed already. If it shrank whenever a queue crept on, the queue
  // would close up and spring back like a concertina. Nobody gets out through a file along a wall,
  // and if that left room, the crowd beside it would cut in for ever.
  const bool closes_up = is.face_to_face || !limits.empty();
  const float following_room = passing_room + (closes_up ? 0 : 0.25F * lesser(2 * held_up, 1.0F));
  const float per_horizon = 1 / horizon_seconds;
  Vec2 best = nearest_allowed(limits.data(), limits.size(), wish, self.max_speed);
  for (const auto& neighbour : neighbours) {
    const Walker& other = all[neighbour.slot];
    const float room = (self.radius + other.radius) *
                       (dot(self.preferred, other.preferred) > 0 ? following_room : passing_room);
    const HalfPlane limit = reciprocal_limit(self, other, room, per_horizon);
    if (limit.excess(best) > 0) {
      const auto kept = nearest_on_edge(limit, limits.data(), limits.size(), wish, self.max_speed);
      // When not all can be kept, the nearer ones count. Contacts make up for the rest.
      if (!kept) continue;
      best = *kept;
    }
    limits.push_back(limit);
  }
  if (!is.queueing) return best + (wish - best) * held_up;
  // Only to let someone out does it back away at more than a shuffle.
  constexpr float shuffle = 0.2F;
  const float backwards = -dot(best, self.preferred) / greater(squared_speed, 1e-8F);
  if (!is.opposed && backwards > shuffle) best += self.preferred * (backwards - shuffle);
  // Taking up a change gradually keeps each ripple from growing on its way down the queue.
  return held_up > 0.5F ? best * 0.3F + self.velocity * 0.7F : best;
}

}  // namespace detail
}  // namespace wits
