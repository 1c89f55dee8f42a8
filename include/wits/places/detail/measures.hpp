// What each test of a query makes of one place, and what work that takes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <wits/places/detail/sources.hpp>

namespace wits::detail::querying {

using places::Measure;
using places::Test;

inline constexpr float crowding_metres = 8;

constexpr std::uint32_t work_of(Measure measure) {
  return measure == Measure::path       ? 32
         : measure == Measure::game     ? 4
         : measure >= Measure::crowding ? 1
                                        : 0;
}

constexpr std::uint32_t most_work(const Query& query) {
  std::uint32_t each = 0;
  for (const Test& test : query.tests)
    each += work_of(test.measure) * (test.measure == Measure::line && query.width > 0 ? 3 : 1);
  return each * (lesser<std::uint32_t>(query.count, places::max_candidates) + 1);
}

/// To a hundredth of a degree, and the same everywhere: Abramowitz and Stegun's 4.4.45.
inline float degrees_between(Vec2 a, Vec2 b) {
  const float cosine = clamp(dot(normalized(a), normalized(b)), -1.0F, 1.0F);
  const float x = magnitude(cosine);
  const float radians =
      root(1 - x) * (1.5707288F + x * (-0.2121144F + x * (0.074261F - x * 0.0187293F)));
  return cosine < 0 ? 180 - radians * 57.29578F : radians * 57.29578F;
}

inline float bearing(const Test& test, const Scene& scene, Point place) {
  const Point corner = scene.at(test.from, place);
  // With no second anchor it is measured from the way that the body faces.
  Vec3 base = scene.at(test.to, place) - corner;
  if (test.to == Anchor::place) {
    base = test.from == Anchor::target ? scene.view().pose(scene.target->id).body.facing
                                       : scene.self.facing();
  }
  return degrees_between(ground(place - corner), ground(base));
}

/// Of the line, and if the place has a width, of those to its two sides as well.
inline float share_clear(const Test& test, const Query& query, const Scene& scene, Point from,
                         Point to) {
  const auto clear = [&](Vec3 aside) {
    const auto end = [&](Anchor anchor, Point at) {
      return at + Vec3{0, 0, query.height} + (anchor == Anchor::place ? aside : Vec3{});
    };
    return scene.view().line_clear(end(test.from, from), end(test.to, to)) ? 1.0F : 0.0F;
  };
  if (!(query.width > 0)) return clear({});
  const Vec2 way = normalized(ground(to - from)) * (query.width / 2);
  return (clear({}) + clear({-way.y, way.x, 0}) + clear({way.y, -way.x, 0})) / 3;
}

/// Nothing if there is no whole path.
inline std::optional<float> path_metres(const Scene& scene, Point from, Point to) {
  Point corners[64];
  const PathResult path = scene.view().find_path(from, to, corners);
  if (path.status != PathStatus::found || path.count == 0) return {};
  float metres = path.truncated ? distance(corners[path.count - 1], to) : 0;
  for (std::size_t i = 1; i < path.count; ++i) metres += distance(corners[i - 1], corners[i]);
  return metres;
}

inline std::optional<float> measure(const Test& test, const Query& query, const Scene& scene,
                                    const Place& place) {
  const Context& self = scene.self;
  const Point from = scene.at(test.from, place.position);
  const Point to = scene.at(test.to, place.position);
  switch (test.measure) {
    case Measure::distance:
      return distance(from, to);
    case Measure::bearing:
      return bearing(test, scene, place.position);
    case Measure::free:
      return self.is_free(place.id) && !self.passes_over({place.id, place.position}) ? 1 : 0;
    case Measure::crowding: {
      const Pose other = scene.view().pose(
          scene.view().closest(place.position, query.kinds, crowding_metres, self.id()));
      return other.present ? distance(other.body.position, place.position) : crowding_metres;
    }
    case Measure::line:
      return share_clear(test, query, scene, from, to);
    case Measure::game:
      return scene.view().rate_place(self.id(), place.position, test.which);
    default:
      return path_metres(scene, from, to);
  }
}

/// The most that a test can add. Below zero, a weight counts as zero.
constexpr float weight_of(const Test& test) { return clamp(test.weight, 0.0F, world_limit); }

/// What a test adds to the score, or nothing if it rules the place out.
inline std::optional<float> judge(const Test& test, const Query& query, const Scene& scene,
                                  const Place& place) {
  const std::optional<float> value = measure(test, query, scene, place);
  if (!value || !finite(*value) || !(*value >= test.min && *value <= test.max)) return {};
  // A measure with no `max` is scored over the range that it usually has.
  constexpr float usual[] = {0, 180, 1, crowding_metres, 1, 1, 0};
  const float own = usual[static_cast<std::size_t>(test.measure)];
  const float top = test.max < huge ? test.max : own != 0 ? own : 2 * query.radius;
  const float span = greater(test.ideal - test.min, top - test.ideal);
  return weight_of(test) *
         (span > 0 ? clamp(1 - magnitude(*value - test.ideal) / span, 0.0F, 1.0F) : 1);
}

}  // namespace wits::detail::querying
