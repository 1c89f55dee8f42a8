// What a parcel brings into a system.
#pragma once

#include <utility>
#include <vector>
#include <wits/system/ai_system.hpp>

namespace wits {

/// What `put_in` has added to a system.
struct Arrival {
  /// A root, for the caller to attach. No node if a creature came without one.
  NodeId node{};
  std::vector<EntityId> bodies{};  ///< Of all the creatures that came.
  /// Each order that came along: its number in the system that it left, and its number here.
  std::vector<std::pair<OrderId, OrderId>> orders{};
};

}  // namespace wits
