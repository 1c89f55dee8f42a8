// Keys: the typed names under which a creature remembers things.
#pragma once

#include <type_traits>
#include <wits/core/name.hpp>
#include <wits/perception/sighting.hpp>

namespace wits {

/// A time, a distance or a count with no limit. It is a huge float, and not infinity.
inline constexpr float forever = detail::huge;

/// A typed name under which a creature remembers a value. Derive a key from this: `struct Bone :
/// Key<Sighting> {};`. Hide `memory_seconds` to say how long a value outlasts the think that set
/// it. By default a sighting does not, and anything else stays.
template <class T>
struct Key {
  /// What the key holds.
  using Value = T;
  /// How long a value outlasts the think that set it.
  static constexpr float memory_seconds = std::is_same_v<T, Sighting> ? 0 : forever;
};

/// The keys that a creature has.
template <class... K>
struct Keys {};

/// The keys that an action needs. Their values are the last arguments of its `execute`.
template <class... K>
struct Needs {};

/// What FleePredator runs from.
struct Predator : Key<Sighting> {
  /// Long enough to keep running with its back turned.
  static constexpr float memory_seconds = 4;
};
/// What GotoFood and Forage walk to.
struct Food : Key<Sighting> {
  static constexpr float memory_seconds = 2;  ///< Long enough to outlast a glance away.
};
/// Whom FlockWithFriends and Play keep company with.
struct Friend : Key<Sighting> {
  static constexpr float memory_seconds = 2;  ///< Long enough to outlast a glance away.
};
/// Prey or an enemy.
struct Target : Key<Sighting> {
  static constexpr float memory_seconds = 4;  ///< Long enough to chase it round a corner.
};

}  // namespace wits
