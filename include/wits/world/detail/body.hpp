// Reads an engine's bodies into the library's own types.
#pragma once

#include <wits/core/detail/compiler.hpp>
#include <wits/world/kinds.hpp>
#include <wits/world/traits.hpp>

namespace wits::detail {

/// The part of a creature's own body that a think starts from.
struct Body {
  Point position;
  Vec3 facing;  ///< Of length one, or zero to look all round.
};

/// Beyond this a float cannot tell one metre from the next. A body out there, or at NaN, neither
/// perceives nor is perceived.
inline constexpr float world_limit = 1.0e8F;

/// Compares bits, which also catches NaN under fast-math.
constexpr bool in_world(Vec3 at) {
  return std::bit_cast<std::uint32_t>(length_squared(at)) <=
         std::bit_cast<std::uint32_t>(world_limit * world_limit);
}

template <class W>
WITS_DETAIL_INLINE bool alive(const W& world, EntityId id) {
  return world.alive(to_engine<W>(id));
}

/// For an id that may be no handle, such as a token's, which must not be cut down to one.
template <class W>
bool is_living_body(const W& world, EntityId id) {
  return id && from_engine<W>(to_engine<W>(id)) == id && alive(world, id);
}

template <class W>
WITS_DETAIL_INLINE Point position_of(const W& world, EntityId id) {
  return from_engine<W>(world.position(to_engine<W>(id)));
}

template <class W>
WITS_DETAIL_INLINE Vec3 velocity_of(const W& world, EntityId id) {
  const Vec3 velocity = from_engine<W>(world.velocity(to_engine<W>(id)));
  return in_world(velocity) ? velocity : Vec3{};
}

template <class W>
WITS_DETAIL_INLINE Kinds kinds_of(const W& world, EntityId id) {
  return world.kinds(to_engine<W>(id));
}

template <class W>
concept HasLoudness = requires(const W& world, typename std::remove_cvref_t<W>::Handle handle) {
  world.loudness(handle);
};

template <class W>
WITS_DETAIL_INLINE float loudness_of(const W& world, EntityId id, float most) {
  if constexpr (HasLoudness<W>) {
    return clamp(static_cast<float>(world.loudness(to_engine<W>(id))), 0.0F, most);
  } else {
    return lesser(1.0F, most);
  }
}

template <class W>
WITS_DETAIL_INLINE Body body_of(const W& world, EntityId id) {
  Vec3 facing = from_engine<W>(world.facing(to_engine<W>(id)));
  // Most engines give a unit vector, and a root and a division are slow.
  const bool is_unit = magnitude(length_squared(facing) - 1) < 1e-6F;
  if (!is_unit) [[unlikely]]
    assign(facing, normalized(facing));
  return {position_of(world, id), facing};
}

template <class W>
WITS_DETAIL_INLINE bool line_clear(const W& world, Vec3 from, Vec3 to) {
  return world.line_clear(to_engine<W>(from), to_engine<W>(to));
}

template <class W>
WITS_DETAIL_INLINE void prefetch_body(const W& world, EntityId id) {
  if constexpr (requires { world.prefetch(to_engine<W>(id)); }) world.prefetch(to_engine<W>(id));
}

}  // namespace wits::detail
