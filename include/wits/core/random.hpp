// Counter-based random numbers: each is a pure function of (seed, stream, tick, draw).
#pragma once

#include <cstdint>
#include <wits/core/fields.hpp>
#include <wits/core/vec.hpp>

namespace wits {
namespace detail {

inline constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15ULL;

/// The SplitMix64 finaliser: a bijection in which every input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBULL;
  return x ^ (x >> 31U);
}

}  // namespace detail

/// A seeded source of random numbers. Gives the same numbers on every platform. C++ leaves the
/// order of function arguments and of operands open, so draw twice in one expression only inside
/// braces.
class Random {
 public:
  /// Each seed, stream and tick gives a sequence of its own.
  constexpr explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0,
                            std::uint64_t tick = 0)
      : state_(detail::mix(detail::mix(seed + detail::golden_gamma) ^ stream) ^
               detail::mix(tick + 1)) {}

  /// The next 64 random bits.
  constexpr std::uint64_t bits() { return detail::mix(state_ += detail::golden_gamma); }

  /// A number from `low` to `high`. With the defaults, it is never 1.
  constexpr float uniform(float low = 0, float high = 1) {
    return low +
           (high - low) * (static_cast<float>(static_cast<std::int32_t>(bits() >> 40U)) * 0x1p-24F);
  }

  /// A whole number from 0 to `count` - 1.
  constexpr std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
  }

  /// True with this probability, from 0 to 1.
  constexpr bool chance(float probability) { return uniform() < probability; }

  /// A unit vector on the ground plane.
  constexpr Vec3 direction() { return rotated(Vec3{1, 0, 0}, uniform(0, 360)); }

  WITS_FIELDS(state_)

 private:
  std::uint64_t state_;
};

}  // namespace wits
