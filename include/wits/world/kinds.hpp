// What sort of thing a body is, as a set of up to 32 kinds that the game defines.
#pragma once

#include <cstdint>
#include <wits/core/assert.hpp>
#include <wits/core/fields.hpp>

namespace wits {

/// Join kinds with `|`. `a & b` is true when they share one.
struct Kinds {
  std::uint32_t bits = 0;

  constexpr explicit operator bool() const { return bits != 0; }
  friend constexpr Kinds operator|(Kinds a, Kinds b) { return {a.bits | b.bits}; }
  friend constexpr Kinds operator&(Kinds a, Kinds b) { return {a.bits & b.bits}; }
  friend constexpr bool operator==(Kinds, Kinds) = default;

  WITS_FIELDS(bits)
};

/// Defines a kind: `inline constexpr Kinds wolf = kind(0);`. Saves keep the number.
constexpr Kinds kind(int number) {
  if (!detail::expect(number >= 0 && number < 32, "kinds are numbered from 0 to 31")) return {};
  return {1U << static_cast<unsigned>(number)};
}

inline constexpr Kinds any_kind{~0U};

}  // namespace wits
