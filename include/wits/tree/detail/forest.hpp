// The nodes of a system and the links between them. Nothing here recurses.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <wits/core/result.hpp>
#include <wits/tree/ai_node.hpp>

namespace wits::detail {

struct Forest {
  explicit Forest(Memory* memory) : nodes(memory), free(memory), by_name(memory) {}

  Array<AINode> nodes;
  Array<std::uint32_t> free;
  HashIndex by_name;

  NodeData& operator[](std::uint32_t index) { return core_of(nodes[index]); }
  const NodeData& operator[](std::uint32_t index) const { return core_of(nodes[index]); }

  bool holds(NodeId id) const { return id.index < nodes.size() && nodes[id.index].id() == id; }
  NodeId id_at(std::uint32_t index) const { return index != none ? nodes[index].id() : NodeId{}; }

  NodeId find(std::string_view name) const {
    return id_at(
        by_name.find(hash_text(name), [&](std::uint32_t i) { return nodes[i].name() == name; }));
  }

  /// Who now stands in for a node that was removed lately, or no node.
  NodeId heir_of(NodeId id, bool successors_only) const {
    for (int step = 0; step < 8 && id.index < nodes.size() && !holds(id); ++step) {
      const NodeData& vacated = (*this)[id.index];
      if (vacated.id.generation != id.generation + 1) break;
      if (successors_only && !vacated.heir_succeeded) break;
      id = vacated.heir;
    }
    return holds(id) ? id : NodeId{};
  }

  /// Its own, or for a headquarters that of its first descendant with one.
  EntityId first_body(const NodeData& node) const {
    const NodeData* below = &node;
    for (int depth = 0; depth < 8 && !below->body && below->first_child != none; ++depth) {
      below = &(*this)[below->first_child];
    }
    return below->body;
  }

  auto name_key() const {
    return [this](std::uint32_t i) { return hash_text(nodes[i].name()); };
  }

  std::string label(std::uint32_t index) const {
    return nodes[index].name().empty() ? "node " + std::to_string(index)
                                       : error({"node '", nodes[index].name(), "'"}).message;
  }

  /// Why `parent` cannot take `child`, which is `none` for a new node.
  Result<> check_link(std::uint32_t child, NodeId parent) const {
    if (!shows(parent)) return Error{"the parent has been removed, or is no node"};
    const NodeData& above = (*this)[parent.index];
    if (above.child_count >= above.max_children) {
      return error({label(parent.index), " is full: it may have ",
                    std::to_string(above.max_children), " children"});
    }
    if (child != none && within(parent.index, child)) {
      return error(
          {"putting ", label(child), " under ", label(parent.index), " would make a cycle"});
    }
    return {};
  }

  /// The node after `at` in a walk of the subtree of `root` that meets parents first, or `none`.
  std::uint32_t next_below(std::uint32_t root, std::uint32_t at) const {
    if ((*this)[at].first_child != none) return (*this)[at].first_child;
    while (at != root && (*this)[at].next_sibling == none) at = (*this)[at].parent;
    return at != root ? (*this)[at].next_sibling : none;
  }

  /// Climbs from `node` for no more steps than `root` has descendants, so that building a chain
  /// from either end is linear.
  bool within(std::uint32_t node, std::uint32_t root) const {
    for (std::uint32_t below = root; node != none && below != none;
         below = next_below(root, below)) {
      if (node == root) return true;
      node = (*this)[node].parent;
    }
    return false;
  }

  /// Whether the game knows of the node.
  bool shows(NodeId id) const { return holds(id) && !(*this)[id.index].duties.hidden; }
  /// No node, unless the game knows of one at `index`.
  NodeId shown_at(std::uint32_t index) const {
    return shows(id_at(index)) ? id_at(index) : NodeId{};
  }

  /// A hidden node, until it is given to `show`.
  NodeId create(EntityId body) {
    if (free.empty()) {
      free.push_back(static_cast<std::uint32_t>(nodes.size()));
      nodes.resize(nodes.size() + 1);
    }
    const std::uint32_t index = free.back();
    free.pop_back();
    NodeData& node = (*this)[index];
    node.id.index = index;
    node.body = body;
    node.duties.hidden = true;
    return node.id;
  }

  /// The name must be free. The queue keeps room for the orders that it has.
  void show(std::uint32_t index, const NodeConfig& config) {
    NodeData& node = (*this)[index];
    node.duties.hidden = false;
    node.max_children = config.max_children;
    node.succession = config.succession;
    core_of(node.duties.queue)
        .set_capacity(
            greater(config.queue_capacity, static_cast<std::uint32_t>(node.duties.queue.size())));
    for (const char letter : config.name) node.name.push_back(letter);
    if (!config.name.empty()) by_name.insert(index, name_key());
    reserve(node);
  }

  /// Takes now the memory that steady ticks would otherwise ask for.
  static void reserve(NodeData& node) {
    if (node.body)
      core_of(node.duties.queue).commands_to_change().reserve(node.duties.queue.capacity());
    core_of(node.manager).tallies.reserve(node.child_count != 0 ? 8 : 2);
    if (node.body && node.child_count != 0) core_of(node.duties.instincts).reserve_topics(8);
  }

  /// It must have no links.
  void destroy(std::uint32_t index, NodeId heir, bool succeeded = false) {
    NodeData& node = (*this)[index];
    if (!node.name.empty()) by_name.erase(index, name_key());
    const std::uint32_t generation = node.id.generation + 1;
    node = NodeData(nodes.memory());
    node.id.generation = generation;
    node.heir = heir;
    node.heir_succeeded = succeeded;
    free.push_back(index);
  }

  /// Puts a root among the children of `parent`, in front of `before` or else last.
  void link(std::uint32_t child, std::uint32_t parent, std::uint32_t before = none) {
    NodeData& node = (*this)[child];
    NodeData& above = (*this)[parent];
    std::uint32_t& behind = before != none ? (*this)[before].previous_sibling : above.last_child;
    node.parent = parent;
    node.next_sibling = before;
    node.previous_sibling = behind;
    (behind != none ? (*this)[behind].next_sibling : above.first_child) = child;
    behind = child;
    if (++above.child_count == 1) reserve(above);
    above.roster_changed = above.slots_stale = true;
  }

  void unlink(std::uint32_t child) {
    NodeData& node = (*this)[child];
    NodeData& above = (*this)[node.parent];
    (node.previous_sibling != none ? (*this)[node.previous_sibling].next_sibling
                                   : above.first_child) = node.next_sibling;
    (node.next_sibling != none ? (*this)[node.next_sibling].previous_sibling : above.last_child) =
        node.previous_sibling;
    node.parent = node.next_sibling = node.previous_sibling = none;
    --above.child_count;
    above.roster_changed = above.slots_stale = true;
  }
};

}  // namespace wits::detail
