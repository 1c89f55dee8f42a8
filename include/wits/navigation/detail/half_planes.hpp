// The velocity nearest to a wish that a set of half-planes and a top speed allow.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <wits/core/vec.hpp>

namespace wits::detail {

/// Allows each v with dot(v, normal) <= limit. The normal has length one.
struct HalfPlane {
  Vec2 normal;
  float limit = 0;

  constexpr float excess(Vec2 v) const { return dot(v, normal) - limit; }
};

constexpr Vec2 right_of(Vec2 v) { return {v.y, -v.x}; }

inline Vec2 no_longer_than(Vec2 v, float top) {
  const float squared = length_squared(v);
  return squared > top * top ? v * (top / std::sqrt(squared)) : v;
}

/// One step of incremental linear programming: the point on the border of `edge` nearest to `wish`
/// that `planes` and the top speed allow, if there is one.
inline std::optional<Vec2> nearest_on_edge(HalfPlane edge, const HalfPlane* planes,
                                           std::size_t count, Vec2 wish, float top_speed) {
  const float half_chord_squared = top_speed * top_speed - edge.limit * edge.limit;
  if (!(half_chord_squared >= 0)) return std::nullopt;
  const Vec2 foot = edge.normal * edge.limit;
  const Vec2 along = right_of(edge.normal);
  float high = std::sqrt(half_chord_squared);
  float low = -high;
  for (std::size_t i = 0; i < count; ++i) {
    const float slope = dot(along, planes[i].normal);
    const float room = -planes[i].excess(foot);
    if (std::abs(slope) < 1e-6F) {
      if (room < -1e-6F) return std::nullopt;
      continue;
    }
    const float crossing = room / slope;
    high = lesser(high, slope > 0 ? crossing : high);
    low = greater(low, slope > 0 ? low : crossing);
  }
  if (low > high) return std::nullopt;
  return foot + along * clamp(dot(wish, along), low, high);
}

/// For half-planes that all allow standing still, which is the answer if rounding leaves no other.
inline Vec2 nearest_allowed(const HalfPlane* planes, std::size_t count, Vec2 wish,
                            float top_speed) {
  Vec2 best = no_longer_than(wish, top_speed);
  for (std::size_t i = 0; i < count; ++i) {
    if (planes[i].excess(best) <= 0) continue;
    best = nearest_on_edge(planes[i], planes, i, wish, top_speed).value_or(Vec2{});
  }
  return best;
}

}  // namespace wits::detail
