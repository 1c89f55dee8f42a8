// Graphviz source for behaviour trees and plans: render it with `dot -Tsvg`.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <wits/debug/detail/dot.hpp>
#include <wits/debug/detail/routine_outline.hpp>
#include <wits/routine/routine.hpp>

namespace wits {
namespace detail::routines {

class Graph {
 public:
  explicit Graph(std::span<const std::string_view> actions) : actions_(actions) {}

  std::string text() const {
    return fmt::format("digraph routines {{\n  rankdir=LR;\n  ordering=out;\n{}{}}}\n", dot_style,
                       out_);
  }

  /// `tips` is empty unless it is running.
  void add(const Definition& routine, std::span<const NodeIndex> tips) {
    const std::span<const Node> nodes = routine.nodes;
    for (std::size_t at = 0; at < nodes.size(); ++at) {
      const Node& node = nodes[at];
      const std::string id = fmt::format("n{}", first_ + at);
      bool runs = false;
      for (const NodeIndex tip : tips) runs = runs || (at < tip && tip <= node.end);
      box(id, {title(node), node.label}, node.kind == Kind::action, runs);
      for (std::size_t child = at + 1; child != node.end; child = nodes[child].end)
        out_ += fmt::format("  {} -> n{};\n", id, first_ + child);
      if (node.kind == Kind::plan) add_domain(id, *node.domain);
    }
    first_ += nodes.size();
  }

 private:
  void box(std::string_view id, std::initializer_list<std::string_view> lines, bool is_action,
           bool runs = false) {
    std::string label;
    for (const std::string_view line : lines) add_dot_line(label, line);
    out_ += fmt::format("  {} [label=\"{}\", style=\"{}{}\", fillcolor=lightyellow];\n", id, label,
                        is_action ? "solid" : "rounded", runs ? ",filled" : "");
  }

  std::string title(const Node& node) const {
    std::string words = word_for(node);
    if (has_action(node)) (words += words.empty() ? "" : " ") += actions_[node.action];
    return words;
  }

  /// A task's edges are its methods, best first, and a method's are its subtasks in turn.
  void add_domain(std::string_view id, const Domain& domain) {
    out_ += fmt::format("  {0} -> {0}t0;\n", id);
    for (std::size_t i = 0; i < domain.tasks.size(); ++i) {
      const Task& task = domain.tasks[i];
      const bool is_step = task.methods == 0;
      box(fmt::format("{}t{}", id, i), {task.label, is_step ? actions_[task.leaf.action] : ""},
          is_step);
    }
    for (std::size_t i = 0; i < domain.methods.size(); ++i) {
      const Method& method = domain.methods[i];
      const std::string own = fmt::format("{}m{}", id, i);
      std::string label;
      add_dot_line(label, method.label);
      out_ += fmt::format("  {} [label=\"{}\", shape=ellipse];\n  {}t{} -> {} [style=dashed];\n",
                          own, label, id, method.task, own);
      unsigned count = 0;
      bool is_later = false;
      for (const std::uint8_t subtask : method.subtasks) {
        is_later = is_later || subtask == later;
        if (subtask == later) continue;
        out_ += fmt::format("  {} -> {}t{} [label=\"{}{}\"];\n", own, id, subtask, ++count,
                            is_later ? ", later" : "");
      }
    }
  }

  std::span<const std::string_view> actions_;
  std::size_t first_ = 0;
  std::string out_;
};

}  // namespace detail::routines

/// Each of a creature's trees and plans. Actions have square corners, and the running path is
/// filled.
template <detail::IsCreature Creature>
std::string graphviz(const Creature& creature) {
  using namespace detail::routines;
  static_assert(detail::StoreOf<Creature>::lane_count != 0,
                "wits: this creature does not list Routine");
  const auto& lanes = detail::Brain::actions(creature);
  Graph graph(action_names(detail::ActionsOf<Creature>{}));
  for (const Definition& routine : definitions_of(creature))
    graph.add(
        routine,
        std::span(lanes.tips).first(routine.shape == lanes.shape ? std::size(lanes.tips) : 0));
  return graph.text();
}

}  // namespace wits
