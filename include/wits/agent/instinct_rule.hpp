// Instinct: what makes one of a node's reflexes fire, and what it then does.
#pragma once

#include <cstdint>
#include <wits/action/any_action.hpp>

namespace wits {

/// Names a key at run time.
struct KeyId {
  std::uint64_t hash = 0;
  WITS_FIELDS(hash)
};

template <class K>
inline constexpr KeyId key_id{detail::name_hash<K>};

/// It fires while all that it names holds: its action could be attempted, its key is set, and its
/// topic is active. While it fires, its action has one slot in the queue.
struct Instinct {
  Name name{};
  AnyAction action{};  ///< May be empty, for one that only reports.
  Priority priority = Priority::instinct;
  KeyId when_set{};
  /// A topic that the node's own state manager handles. The subject becomes the action's target.
  Name when_reported{};
  /// A topic to report when it begins to fire, when its subject changes, and when it ends.
  Name reports{};

  WITS_FIELDS(name, action, priority, when_set, when_reported, reports)
};

}  // namespace wits
