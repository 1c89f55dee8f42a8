// What a creature can perceive, and the exact test of whether it perceives a point.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/world/detail/body.hpp>

namespace wits {

/// How many of each of these kinds to notice.
struct Quota {
  Kinds kinds{};           ///< Each has the quota to itself.
  std::uint8_t count = 1;  ///< The nearest this many are noticed.
  WITS_FIELDS(kinds, count)
};

/// What a creature can perceive. A creature is aware of a body that it hears, or that is in sight
/// range and in the cone with a clear line to it. Ranges are in metres.
struct Senses {
  /// The quotas of all interests may add up to this.
  static constexpr unsigned max_sightings = 64;

  Kinds interests{};        ///< It notices only bodies and noises of these kinds.
  float sight = 10;         ///< How far it sees.
  float fov_degrees = 360;  ///< The whole angle of the cone.
  float hearing = 0;        ///< For loudness 1. Sound passes through walls.
  Quota quotas[4] = {};     ///< Of any kind not named here, only the nearest is noticed.

  WITS_FIELDS(interests, sight, fov_degrees, hearing, quotas)
};

namespace detail {

inline constexpr float default_max_loudness = 4;

constexpr unsigned lowest_kind(std::uint32_t bits) {
  return static_cast<unsigned>(std::countr_zero(bits));
}

constexpr unsigned quota_of(const Senses& senses, unsigned kind_number) {
  unsigned count = 1;
  for (const Quota& quota : senses.quotas) {
    if (((quota.kinds.bits >> kind_number) & 1U) != 0) count = quota.count;
  }
  return count;
}

constexpr unsigned total_quota(const Senses& senses) {
  unsigned total = 0;
  for (std::uint32_t left = senses.interests.bits; left != 0; left &= left - 1) {
    total += quota_of(senses, lowest_kind(left));
  }
  return total;
}

/// Senses in the form that the tests below take.
struct Acuity {
  static constexpr float all_round = -4;

  float sight = 0;
  float hearing = 0;
  float cone = all_round;  ///< The cosine of half the angle, times its magnitude.
  Kinds interests;
  Kinds nearest_only;  ///< The interests with a quota of one.

  constexpr Acuity() = default;
  constexpr explicit Acuity(const Senses& senses)
      : sight(clamp(senses.sight, 0.0F, 1.0e6F)),
        hearing(clamp(senses.hearing, 0.0F, 1.0e6F)),
        interests(senses.interests),
        nearest_only(senses.interests) {
    if (senses.fov_degrees < 360) {
      const float cosine = cos_degrees(greater(senses.fov_degrees, 0.0F) / 2);
      cone = cosine * (cosine < 0 ? -cosine : cosine);
    }
    for (const Quota& quota : senses.quotas) {
      if (quota.count != 1) nearest_only.bits &= ~quota.kinds.bits;
    }
  }

  /// The radius outside which nothing is perceived, with room for rounding.
  constexpr float reach(float loudest) const { return greater(sight, hearing * loudest) * 1.0001F; }

  // scan_pass.hpp repeats these sums in the same order, so that it gets the same bits.

  bool in_range(float distance_squared) const { return distance_squared <= sight * sight; }

  /// No root and no angle. A zero facing has no cone.
  bool in_cone(Vec3 facing, Vec3 offset, float distance_squared) const {
    const float ahead = dot(offset, facing);
    return ahead * magnitude(ahead) >= cone_for(facing) * distance_squared;
  }
  float cone_for(Vec3 facing) const { return dot(facing, facing) == 0 ? all_round : cone; }

  bool hears(float distance_squared, float loudness) const {
    const float earshot = hearing * loudness;
    return distance_squared <= earshot * earshot;
  }
};

/// Senses with their acuity, which takes a cosine to work out.
struct PreparedSenses : Senses {
  Acuity acuity{};
};

constexpr PreparedSenses prepared(const Senses& senses) { return {senses, Acuity(senses)}; }

}  // namespace detail
}  // namespace wits
