// Arithmetic that gives the same bits on every platform, which libm's trigonometry does not.
#pragma once

#include <bit>
#include <cstdint>

// <cmath> is a tenth of the time that it takes to compile a creature.
#ifndef __GNUC__
#include <cmath>
#endif

namespace wits::detail {

inline constexpr float pi = 3.14159265358979F;
inline constexpr float huge = 3.0e38F;

// Not called min and max, which <windows.h> defines as macros.
template <class T>
constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

/// NaN gives `low`, so that the result is always safe to convert to an integer.
template <class T>
constexpr T clamp(T value, T low, T high) {
  const T raised = value > low ? value : low;
  return raised < high ? raised : high;
}

/// Reads the bits, because std::isfinite is always true under fast-math.
constexpr bool finite(float value) {
  return (std::bit_cast<std::uint32_t>(value) & 0x7F800000U) != 0x7F800000U;
}

#ifdef __GNUC__
inline float magnitude(float value) { return __builtin_fabsf(value); }
/// For a sum of squares. Taking the magnitude tells the compiler that errno cannot be set.
inline float root(float squared) { return __builtin_sqrtf(__builtin_fabsf(squared)); }
#else
inline float magnitude(float value) { return std::abs(value); }
inline float root(float squared) { return std::sqrt(squared); }
#endif

/// Rounds down. NaN and values past a billion are clamped.
constexpr std::int32_t floor_to_int(float value) {
  const float bounded = clamp(value, -1.0e9F, 1.0e9F);
  const auto whole = static_cast<std::int32_t>(bounded);
  return whole - static_cast<std::int32_t>(bounded < static_cast<float>(whole));
}

/// Within 1e-6 of the sine, and exact at multiples of 90 degrees.
constexpr float sin_degrees(float degrees) {
  float turn = degrees - 360 * static_cast<float>(floor_to_int((degrees + 90) / 360));
  turn = clamp(turn > 90 ? 180 - turn : turn, -90.0F, 90.0F);
  const double x = static_cast<double>(turn) * 0.017453292519943295;
  const double s = x * x;
  return static_cast<float>(
      x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72 * (1 - s / 110 * (1 - s / 156)))))));
}

constexpr float cos_degrees(float degrees) { return sin_degrees(degrees + 90); }

}  // namespace wits::detail
