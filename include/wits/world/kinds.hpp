// What sort of thing a body is, as a set of up to 32 kinds that the game defines.
#pragma once

#include <cstdint>
#include <wits/core/assert.hpp>
#include <wits/core/fields.hpp>

namespace wits {

/// A set of the kinds of body that the game defines. Join kinds with `|`. `a & b` is true when they
/// share one.
struct Kinds {
  std::uint32_t bits = 0;  ///< Bit n stands for `kind(n)`.

  /// Whether it holds any kind.
  constexpr explicit operator bool() const { return bits != 0; }
  /// The kinds that are in either.
  friend constexpr Kinds operator|(Kinds a, Kinds b) { return {a.bits | b.bits}; }
  /// The kinds that are in both.
  friend constexpr Kinds operator&(Kinds a, Kinds b) { return {a.bits & b.bits}; }
  /// Whether both hold exactly the same kinds.
  friend constexpr bool operator==(Kinds, Kinds) = default;

  WITS_FIELDS(bits)
};

/// Defines a kind: `inline constexpr Kinds wolf = kind(0);`. Saves keep the number.
constexpr Kinds kind(int number) {
  if (!detail::expect(number >= 0 && number < 32, "kinds are numbered from 0 to 31")) return {};
  return {1U << static_cast<unsigned>(number)};
}

/// All 32 kinds.
inline constexpr Kinds any_kind{~0U};

}  // namespace wits
