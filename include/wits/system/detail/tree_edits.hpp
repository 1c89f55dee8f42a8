// The edits that a game can make to its command trees, checked before anything changes.
#pragma once

#include <cstdint>
#include <wits/system/detail/state.hpp>

namespace wits::detail {

struct TreeEdit {
  enum class Kind : std::uint8_t { attach, detach, move, remove };
  Kind kind{};
  NodeId node;
  NodeId parent{};
};

inline Result<> check_edit(const Forest& forest, const TreeEdit& edit) {
  if (!forest.shows(edit.node)) return Error{"the node has been removed, or is no node"};
  const NodeId parent = forest.nodes[edit.node.index].parent();
  if (edit.kind == TreeEdit::Kind::attach && parent) {
    return error({forest.label(edit.node.index), " is under ", forest.label(parent.index),
                  " already: move it instead"});
  }
  const bool links = edit.kind == TreeEdit::Kind::attach || edit.kind == TreeEdit::Kind::move;
  return links && !(parent && parent == edit.parent)
             ? forest.check_link(edit.node.index, edit.parent)
             : Result<>{};
}

/// Lends a queue to a creature that has no node.
inline NodeId add_hidden_node(SystemState& state, std::uint32_t number) {
  const NodeId id = state.tree.forest.create(state.population.slot(number).id);
  state.population.set_node(number, id.index);
  return id;
}

/// Takes it away again, unless it has been given something to do meanwhile.
inline void retire_hidden_node(SystemState& state, std::uint32_t index) {
  const NodeData& node = state.tree.forest[index];
  if (!node.duties.hidden || node.orders_coming != 0) return;
  state.population.set_node(state.population.find(node.body), none);
  state.tree.forest.destroy(index, {});
}

/// If one of its commands is running, the creature keeps a hidden node, so that the action ends as
/// it would had the command been cancelled.
inline void remove_node(SystemState& state, std::uint32_t index) {
  NodeData& node = state.tree.forest[index];
  const std::uint32_t number = node.body ? state.population.find(node.body) : none;
  CommandQueue rest = core_of(node.duties.queue).emptied();
  if (number != none) state.population.set_node(number, none);
  state.tree.remove(index, Outcome::cancelled, state.now);
  if (number == none || rest.running_source() == Source::choice) return;
  core_of(state.tree.forest[add_hidden_node(state, number).index].duties.queue) = std::move(rest);
}

/// The edit must have passed its check.
inline void make_edit(SystemState& state, const TreeEdit& edit) {
  const AINode& node = state.tree.forest.nodes[edit.node.index];
  if (edit.kind == TreeEdit::Kind::remove) {
    remove_node(state, edit.node.index);
  } else if (!(node.parent() == edit.parent)) {
    state.tree.reparent(edit.node.index, edit.parent.index, state.now);
  }
}

inline Result<NodeId> add_node(SystemState& state, const NodeConfig& config, EntityId body) {
  Forest& forest = state.tree.forest;
  const std::uint32_t number = body ? state.population.find(body) : none;
  if (body && number == none)
    return Error{"a node's body must be a creature that this system has spawned"};
  const std::uint32_t had = body ? state.population.node(number) : none;
  if (forest.shown_at(had))
    return error({"that creature is the body of ", forest.label(had), " already"});
  if (!config.name.empty() && forest.find(config.name))
    return error({"there is a node called '", config.name, "' already"});
  if (config.queue_capacity < 1 || config.queue_capacity > 64)
    return Error{"a node's queue_capacity must be from 1 to 64"};
  if (config.parent) {
    if (const Result<> room = forest.check_link(none, config.parent); !room) return room.error();
  }
  const NodeId id = had != none ? forest.id_at(had) : forest.create(body);
  forest.show(id.index, config);
  if (body) state.population.set_node(number, id.index);
  state.tree.reparent(id.index, config.parent.index, state.now);
  return id;
}

}  // namespace wits::detail
