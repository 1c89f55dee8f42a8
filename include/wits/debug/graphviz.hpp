// Graphviz source for command trees and state machines: render it with `dot -Tsvg`.
#pragma once

#include <fmt/format.h>
#include <string>
#include <string_view>
#include <wits/debug/detail/dot.hpp>
#include <wits/debug/format.hpp>
#include <wits/system/ai_system.hpp>
#include <wits/tree/behavior_state_machine.hpp>

namespace wits {
namespace detail {

inline std::string dot_label(const Assignment& assignment) {
  const Order& order = assignment.order;
  std::string text = order.queueing == Queueing::cancel ? "cancel " : "";
  text += order.action           ? order.action.name()
          : order.signal.empty() ? "orders"
                                 : order.signal.view();
  const bool named = assignment.to == To::one && !assignment.child.empty();
  return fmt::format("{}: {}", named ? assignment.child.view() : enumerator_name(assignment.to),
                     text);
}

inline std::string dot_label(const When& when) {
  std::string label;
  if (when.at_least > 1)
    add_dot_line(label, fmt::format("{} report {}", when.at_least, when.reported));
  else
    add_dot_line(label, when.reported.view());
  if (!when.clear.empty()) add_dot_line(label, fmt::format("no {}", when.clear));
  if (when.after_seconds > 0) add_dot_line(label, fmt::format("after {} s", when.after_seconds));
  if (when.orders_over) add_dot_line(label, "orders over");
  if (when.fewer_than != When{}.fewer_than)
    add_dot_line(label, fmt::format("fewer than {} children", when.fewer_than));
  return label;
}

}  // namespace detail

/// Every node of a system, with its commander's mode and its creature's action. A headquarters is
/// dashed.
template <class W, class... Types>
std::string graphviz(const AISystem<W, Types...>& system) {
  const auto& core = detail::core_of(system);
  std::string out = fmt::format("digraph tree {{\n  rankdir=LR;\n{}", detail::dot_style);
  system.for_each_node([&](const AINode& node) {
    std::string label;
    detail::add_dot_line(label, node.name());
    if (!node.mode().empty()) detail::add_dot_line(label, fmt::format("[{}]", node.mode()));
    if (node.body()) {
      detail::visit_creature(
          system, core.state.population.find(node.body()), [&](const auto& creature) {
            detail::add_dot_line(label,
                                 fmt::format("{} {}", detail::species_of(creature), node.body()));
            detail::add_dot_line(label, creature.running_name());
          });
    }
    out += fmt::format("  n{} [label=\"{}\"{}];\n", node.id().index, label,
                       node.body() ? "" : ", style=\"rounded,dashed\"");
    if (node.parent()) out += fmt::format("  n{} -> n{};\n", node.parent().index, node.id().index);
  });
  return out + "}\n";
}

/// The states with the orders that they give, and the transitions. The current state is filled.
inline std::string graphviz(const BehaviorStateMachine& machine) {
  std::string out = fmt::format("digraph machine {{\n{}", detail::dot_style);
  const auto node_of = [&](const Name& name) {
    for (const State& state : machine.states()) {
      if (state.name == name) return fmt::format("s{}", &state - machine.states().data());
    }
    return std::string("any");
  };
  for (const State& state : machine.states()) {
    std::string label;
    detail::add_dot_line(label, state.name.view());
    for (const Assignment& assignment : state.orders)
      detail::add_dot_line(label, detail::dot_label(assignment));
    if (state.formation.shape != Shape::none)
      detail::add_dot_line(label, fmt::format("form {}", state.formation.shape));
    if (!state.reports.empty())
      detail::add_dot_line(label, fmt::format("report {}", state.reports));
    if (!state.raises.empty()) detail::add_dot_line(label, fmt::format("raise {}", state.raises));
    const bool current = state.name.view() == machine.mode();
    out += fmt::format("  {} [label=\"{}\"{}];\n", node_of(state.name), label,
                       current ? ", style=\"rounded,filled\", fillcolor=lightyellow" : "");
  }
  bool from_any = false;
  for (const Transition& transition : machine.transitions()) {
    from_any = from_any || transition.from.empty();
    out += fmt::format("  {} -> {} [label=\"{}\"];\n", node_of(transition.from),
                       node_of(transition.to), detail::dot_label(transition.when));
  }
  if (from_any) out += "  any [label=\"any other state\", shape=plaintext];\n";
  return out + "}\n";
}

}  // namespace wits
