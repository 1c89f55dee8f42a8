// AINode: one post in a command tree, with its instincts, queue, state manager and commander.
#pragma once

#include <cstdint>
#include <string_view>
#include <wits/agent/detail/node_mind.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/tree/commander.hpp>
#include <wits/tree/formation.hpp>
#include <wits/tree/state_manager.hpp>

namespace wits {

/// Who takes over a node's children when it dies or is removed.
enum class Succession : std::uint8_t {
  /// Its first child that has a body, or else its first. That child takes its place, commander,
  /// rules, formation and orders. If the child commanded a squad, that post is filled the same way.
  /// Of more than 64 children it is the middle one, so that removing them all takes linear time.
  successor,
  grandparent,  ///< Its parent. If it has none, or that has too little room, a successor.
};

/// The settings of a node, for `AISystem::add_node`.
struct NodeConfig {
  std::string_view name{};                        ///< Unique in its system, unless empty.
  NodeId parent{};                                ///< With no node, it is a root.
  std::uint32_t max_children = ~0U;               ///< An edit that would give it more fails.
  std::uint32_t queue_capacity = 4;               ///< Orders and firing instincts, from 1 to 64.
  Succession succession = Succession::successor;  ///< Who takes over its children.
};

namespace detail {

/// What a formation remembers of its turns and of the way that it came.
struct March {
  Array<Point> trail;  ///< Where its leader has walked, oldest first.
  Vec2 facing{};       ///< At its last turn.
  std::uint32_t ring_shift = 0;
  bool reversed = false;

  WITS_FIELDS(trail, facing, ring_shift, reversed)
};

/// Links are positions in the tree's array of nodes, or `none`.
struct NodeData {
  explicit NodeData(Memory* memory)
      : duties{BehaviorQueue(4, memory), InstinctModule(memory)},
        name(memory),
        manager(memory),
        commander(memory),
        march{Array<Point>(memory)} {}

  NodeMind duties;
  NodeId id{};  ///< While the node is free, its index is `none` and its generation is the next.
  std::uint32_t parent = none;
  std::uint32_t first_child = none;
  std::uint32_t last_child = none;
  std::uint32_t next_sibling = none;
  std::uint32_t previous_sibling = none;
  std::uint32_t child_count = 0;
  std::uint32_t max_children = ~0U;
  Succession succession{};
  bool newcomer = false;        ///< Its parent's commander has not met it yet.
  bool roster_changed = false;  ///< Since its commander last ran.
  bool slots_stale = false;
  bool heir_succeeded = false;  ///< The `heir` took the post, and is not just the grandparent.
  std::uint32_t orders_coming = 0;
  std::uint32_t orders_outdated =
      0;          ///< How many of those were sent before it last changed parent.
  NodeId heir{};  ///< Who took over from the last node that had this index.
  EntityId body{};
  Array<char> name;
  StateManager manager;
  Formation formation{};
  AnyCommander commander;
  March march;

  std::string_view name_text() const { return {name.data(), name.size()}; }

  // A save lists each node's children in place of its links.
  WITS_FIELDS(duties, id, max_children, succession, newcomer, roster_changed, slots_stale,
              heir_succeeded, orders_coming, orders_outdated, heir, body, name, manager, formation,
              commander, march)
};

}  // namespace detail

/// An AISystem makes and links these. A pointer to one lasts until the next node is added, or the
/// system is restored: keep its NodeId.
class AINode : detail::NodeData {
 public:
  /// For the library. Make a node with `AISystem::add_node`.
  explicit AINode(std::pmr::memory_resource* memory) : NodeData(memory) {}

  /// Stays valid until the node is removed.
  NodeId id() const { return NodeData::id; }
  /// Empty if it was given none.
  std::string_view name() const { return name_text(); }
  /// The body of its creature, or nobody for a headquarters.
  EntityId body() const { return NodeData::body; }

  /// No node, for a root.
  NodeId parent() const { return id_at(NodeData::parent); }
  /// The child that joined first, or no node.
  NodeId first_child() const { return id_at(NodeData::first_child); }
  /// The child of its parent that joined next, or no node.
  NodeId next_sibling() const { return id_at(NodeData::next_sibling); }

  /// Not counting their own children.
  std::uint32_t child_count() const { return NodeData::child_count; }
  /// As its NodeConfig said.
  std::uint32_t max_children() const { return NodeData::max_children; }

  /// Its reflexes, to add to or remove from between ticks.
  InstinctModule& instincts() { return duties.instincts; }
  /// Its reflexes, as const.
  const InstinctModule& instincts() const { return duties.instincts; }
  /// Its rules for reports, to change between ticks.
  StateManager& state_manager() { return manager; }
  /// Its rules for reports, and the topics that are going on.
  const StateManager& state_manager() const { return manager; }
  /// Its orders and firing instincts.
  const BehaviorQueue& queue() const { return duties.queue; }

  /// Its commander, or null unless that is a `T`.
  template <class T>
  T* commander() {
    return NodeData::commander.get<T>();
  }
  /// Its commander as const, or null unless that is a `T`.
  template <class T>
  const T* commander() const {
    return NodeData::commander.get<T>();
  }
  /// Its commander's mode, such as the state that its machine is in. Empty if it has none. The view
  /// lasts until the mode changes.
  std::string_view mode() const { return NodeData::commander.mode(); }

 private:
  using Core = detail::NodeData;
  friend struct detail::Facade;
  friend class detail::Array<AINode>;

  AINode(const AINode&) = default;
  AINode(AINode&&) = default;
  AINode& operator=(const AINode&) = default;

  // A node is only ever an element of its tree's array.
  NodeId id_at(std::uint32_t index) const {
    return index != detail::none ? (this - NodeData::id.index)[index].id() : NodeId{};
  }
};

}  // namespace wits
