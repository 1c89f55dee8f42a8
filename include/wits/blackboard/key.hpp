// Keys: the typed names under which a creature remembers things.
#pragma once

#include <type_traits>
#include <wits/core/name.hpp>
#include <wits/perception/sighting.hpp>

namespace wits {

inline constexpr float forever = detail::huge;

/// Derive a key from this: `struct Bone : Key<Sighting> {};`. Hide `memory_seconds` to say how long
/// a value outlasts the think that set it. By default a sighting does not, and anything else stays.
template <class T>
struct Key {
  using Value = T;
  static constexpr float memory_seconds = std::is_same_v<T, Sighting> ? 0 : forever;
};

/// The keys that a creature has.
template <class... K>
struct Keys {};

/// The keys that an action needs. Their values are the last arguments of its `execute`.
template <class... K>
struct Needs {};

struct Predator : Key<Sighting> {
  static constexpr float memory_seconds = 4;
};
struct Food : Key<Sighting> {
  static constexpr float memory_seconds = 2;
};
struct Friend : Key<Sighting> {
  static constexpr float memory_seconds = 2;
};
/// Prey or an enemy.
struct Target : Key<Sighting> {
  static constexpr float memory_seconds = 4;
};

}  // namespace wits
