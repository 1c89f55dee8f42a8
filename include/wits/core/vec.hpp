// The library's own vectors: metres, with x and y on the ground and z up.
#pragma once

#include <wits/core/detail/math.hpp>

namespace wits {

/// A position or direction on the ground plane, as grid maps and avoidance use.
struct Vec2 {
  float x = 0;
  float y = 0;
  friend constexpr bool operator==(Vec2, Vec2) = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
constexpr Vec2 operator/(Vec2 a, float s) { return {a.x / s, a.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive when `b` points to the left of `a`.
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return detail::root(dot(a, a)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }

/// `a` at length one, or `fallback` when `a` is too short, too long or NaN to have a direction.
inline Vec2 normalized(Vec2 a, Vec2 fallback = {}) {
  const float squared = dot(a, a);
  return squared > 1e-12F && squared < detail::huge ? a * (1 / detail::root(squared)) : fallback;
}

/// A direction, velocity or offset. For a place, use Point.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
  friend constexpr bool operator==(Vec3, Vec3) = default;
};

/// A place in the world. It converts to and from Vec3 freely; the difference is that a saved Point
/// moves when the world's origin is shifted.
struct Point : Vec3 {
  constexpr Point() = default;
  constexpr Point(float at_x, float at_y, float at_z = 0) : Vec3{at_x, at_y, at_z} {}
  constexpr Point(Vec3 at) : Vec3{at.x, at.y, at.z} {}
};

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, float s) { return {a.x * s, a.y * s, a.z * s}; }
constexpr Vec3 operator/(Vec3 a, float s) { return {a.x / s, a.y / s, a.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr float length_squared(Vec3 a) { return dot(a, a); }
inline float length(Vec3 a) { return detail::root(dot(a, a)); }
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
