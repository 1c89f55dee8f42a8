// A tick reaches the command tree through this table, which a system takes up when it is first
// given a node. A program that has none is spared compiling and linking the tree's code.
#pragma once

#include <cstdint>
#include <wits/agent/detail/node_commands.hpp>
#include <wits/system/detail/tree_edits.hpp>
#include <wits/tree/detail/dispatcher.hpp>

namespace wits::detail {

struct TreeCode {
  const CommandSource* commands;
  void (*deliver)(Dispatcher&, SystemState&, const Frame&);
  void (*take_message)(SystemState&, const Letter&, Array<TreeEdit>& edits);
  void (*make_edits)(SystemState&, Array<TreeEdit>& edits);
  void (*erase)(SystemState&, std::uint32_t number, Outcome orders_end);

  static bool knows(const void* system, EntityId body, TypeId action) {
    const Population& population = static_cast<const SystemState*>(system)->population;
    const std::uint32_t number = population.find(body);
    return number != none && population.type(number).repertoire->find(action) != no_action;
  }

  static void take(SystemState& state, const Letter& letter, Array<TreeEdit>& edits) {
    const std::uint32_t node = state.population.node(letter.sender);
    if (letter.is<OutcomeLetter>()) {
      const auto end = letter.read<OutcomeLetter>();
      state.tree.send_outcome(node, Issuer{end.issuer}, end.order, end.outcome, state.now);
    } else if (letter.is<RetireLetter>()) {
      retire_hidden_node(state, node);
    } else if (letter.is<JoinLetter>()) {
      const NodeId parent = letter.read<JoinLetter>().parent;
      edits.push_back({parent ? TreeEdit::Kind::move : TreeEdit::Kind::detach,
                       state.tree.forest.shown_at(node), parent});
    } else if (state.tree.forest.shown_at(node)) {
      Dispatcher::receive_own(state.tree, node, letter.read<ReportLetter>(), state.clock());
    }
  }

  static void make(SystemState& state, Array<TreeEdit>& edits) {
    for (const TreeEdit& edit : edits) {
      if (check_edit(state.tree.forest, edit))
        make_edit(state, edit);
      else
        state.tree.reports.push_back(
            {.topic = edit_refused_topic, .time = state.now, .from = edit.node});
    }
    edits.clear();
  }
};

inline constexpr TreeCode all_tree_code{
    &node_commands,
    [](Dispatcher& dispatcher, SystemState& state, const Frame& frame) {
      dispatcher.deliver(state.tree, frame, &TreeCode::knows, &state);
    },
    TreeCode::take, TreeCode::make,
    [](SystemState& state, std::uint32_t number, Outcome orders_end) {
      state.erase(number, orders_end);
    }};

}  // namespace wits::detail
