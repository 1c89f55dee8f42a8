// The library's own vectors: metres, with x and y on the ground and z up.
#pragma once

#include <wits/core/detail/math.hpp>

namespace wits {

/// A position or direction on the ground plane, as grid maps and avoidance use.
struct Vec2 {
  float x = 0;  ///< Along the ground.
  float y = 0;  ///< Along the ground, to the left of x.
  /// Exact, with no tolerance.
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// The sum.
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
/// The way from `b` to `a`.
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
/// The opposite way.
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
/// Scales `a`. The number goes on the right.
constexpr Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
/// Divides each part, with no check for zero.
constexpr Vec2 operator/(Vec2 a, float s) { return {a.x / s, a.y / s}; }
/// Adds `b` to `a`.
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
/// Positive when the two are less than a right angle apart.
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the left of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// For comparing lengths without a square root.
constexpr float length_squared(Vec2 a) { return dot(a, a); }
/// It has the same bits on every platform.
inline float length(Vec2 a) { return detail::root(dot(a, a)); }
/// The length of `a - b`.
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }

/// `a` at length one, or `fallback` when `a` is too short, too long or NaN to have a direction.
inline Vec2 normalized(Vec2 a, Vec2 fallback = {}) {
  const float squared = dot(a, a);
  return squared > 1e-12F && squared < detail::huge ? a * (1 / detail::root(squared)) : fallback;
}

/// A direction, velocity or offset. For a place, use Point.
struct Vec3 {
  float x = 0;  ///< Along the ground.
  float y = 0;  ///< Along the ground, to the left of x.
  float z = 0;  ///< Up.
  /// Exact, with no tolerance.
  friend constexpr bool operator==(Vec3, Vec3) = default;
};

/// A place in the world. It converts to and from Vec3 freely; the difference is that a saved Point
/// moves when the world's origin is shifted.
struct Point : Vec3 {
  /// The origin.
  constexpr Point() = default;
  /// On the ground, unless a height is given.
  constexpr Point(float at_x, float at_y, float at_z = 0) : Vec3{at_x, at_y, at_z} {}
  /// Takes a vector as a place.
  constexpr Point(Vec3 at) : Vec3{at.x, at.y, at.z} {}
};

/// The sum.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
/// The way from `b` to `a`.
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
/// The opposite way.
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
/// Scales `a`. The number goes on the right.
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
/// Divides each part, with no check for zero.
constexpr Vec3 operator/(Vec3 a, float s) { return {a.x / s, a.y / s, a.z / s}; }
/// Adds `b` to `a`.
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
/// Positive when the two are less than a right angle apart.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// For comparing lengths without a square root.
constexpr float length_squared(Vec3 a) { return dot(a, a); }
/// It has the same bits on every platform.
inline float length(Vec3 a) { return detail::root(dot(a, a)); }
/// Height counts. For the distance along the ground, pass each through `ground`.
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }

/// `a` at length one, or `fallback` when `a` is too short, too long or NaN to have a direction.
inline Vec3 normalized(Vec3 a, Vec3 fallback = {}) {
  const float squared = dot(a, a);
  return squared > 1e-12F && squared < detail::huge ? a * (1 / detail::root(squared)) : fallback;
}

/// Drops the height.
constexpr Vec2 ground(Vec3 a) { return {a.x, a.y}; }
/// Adds a height.
constexpr Vec3 lifted(Vec2 a, float z = 0) { return {a.x, a.y, z}; }

/// `a` turned from x towards y. The result has the same bits on every platform.
constexpr Vec2 rotated(Vec2 a, float degrees) {
  const float c = detail::cos_degrees(degrees);
  const float s = detail::sin_degrees(degrees);
  return {a.x * c - a.y * s, a.x * s + a.y * c};
}
/// `a` turned about the z axis.
constexpr Vec3 rotated(Vec3 a, float degrees) { return lifted(rotated(ground(a), degrees), a.z); }

namespace detail {
/// A whole-struct copy can go through the stack as one wide load after narrow stores, which stalls.
constexpr void assign(Vec3& to, const Vec3& from) {
  to.x = from.x;
  to.y = from.y;
  to.z = from.z;
}

constexpr bool finite(Vec2 a) { return finite(a.x) && finite(a.y); }
constexpr bool finite(Vec3 a) { return finite(a.x) && finite(a.y) && finite(a.z); }
}  // namespace detail

}  // namespace wits
