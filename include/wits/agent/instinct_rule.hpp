// What makes one of a node's reflexes fire, and what the reflex then does.
#pragma once

#include <cstdint>
#include <wits/action/any_action.hpp>
#include <wits/core/result.hpp>

namespace wits {

/// Names a key at run time. Make one with `key_id`.
struct KeyId {
  std::uint64_t hash =
      0;  ///< Of the key's short name, which is all that a file keeps. 0 is no key.
  /// Tells apart keys that share a short name. With zero, as from a file, the name is enough.
  std::uint64_t type = 0;

  WITS_FIELDS(hash)

  /// Leaves only the name, as a file has.
  Result<> after_load() {
    type = 0;
    return {};
  }
};

/// The id of the key `K`, for `Instinct::when_set`.
template <class K>
inline constexpr KeyId key_id{detail::name_hash<K>, detail::type_id<K>};

/// A reflex of a node. It fires while all that it names holds: its action could be attempted, its
/// key is set, and its topic is active. While it fires, its action has one slot in the queue.
struct Instinct {
  Name name{};                             ///< Unique in its node: see `InstinctModule::set`.
  AnyAction action{};                      ///< May be empty, for one that only reports.
  Priority priority = Priority::instinct;  ///< Of its action, in the queue.
  KeyId when_set{};                        ///< A key that must have a value, as `key_id<Predator>`.
  /// A topic that the node's own state manager handles. The subject becomes the action's target.
  Name when_reported{};
  /// A topic to report when it begins to fire, when its subject changes, and when it ends.
  Name reports{};

  WITS_FIELDS(name, action, priority, when_set, when_reported, reports)
};

}  // namespace wits
