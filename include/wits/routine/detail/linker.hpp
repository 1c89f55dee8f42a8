// Checks a routine's nodes, and works out what follows from its outline.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <wits/action/detail/ledger.hpp>
#include <wits/routine/detail/definition.hpp>

namespace wits::detail::routines {

/// One serves all the routines of a species. It calls `fail(node, message)` for each fault.
template <class Fail>
class Linker {
 public:
  constexpr Linker(std::span<const std::string_view> action_names, Fail fail)
      : action_names_(action_names), fail_(fail) {}

  /// `nodes` must have their `end`, and at most `max_nodes` may be linked in all.
  constexpr Definition link(std::span<Node> nodes) {
    nodes_ = nodes;
    shape_ = hash_text(nodes[0].label);
    marks_ = 0;
    measure(0, 0);
    place(0, 0, false);
    for (unsigned at = 0; at < nodes.size(); ++at) chain_children(at);
    all_marks_ += marks_;
    if (all_marks_ > RoutineMark::most) fail_(0, "a species' plans have too many tasks in all");
    return {OptionKey::of_name(nodes[0].label).bits, static_cast<std::uint32_t>(shape_) | 1U,
            nodes};
  }

 private:
  constexpr void blend(std::uint64_t value) { shape_ = mix(shape_ + value + golden_gamma); }
  constexpr void blend_action(const Node& leaf) {
    blend(hash_text(action_names_[leaf.action]) + leaf.layers);
  }
  constexpr std::uint16_t take_marks(std::size_t count) {
    marks_ += count;
    return static_cast<std::uint16_t>(marks_ - count);
  }

  /// From the leaves up.
  constexpr void measure(unsigned at, std::size_t depth) {
    Node& node = nodes_[at];
    if (depth > max_depth) return fail_(at, "a tree can be at most 32 nodes deep");
    blend(std::uint64_t{node.end} << 16U | static_cast<unsigned>(node.kind) << 1U |
          unsigned{node.resumes});
    node.mark = take_marks(1);
    node.span = node.layers;
    if (node.layers != 0) blend_action(node);
    if (node.kind == Kind::plan) measure_plan(node);
    node.pure = node.kind == Kind::condition || node.kind == Kind::sequence ||
                node.kind == Kind::selector ||
                (node.kind >= Kind::guard && node.kind <= Kind::fail);
    const bool at_once = node.kind == Kind::parallel || node.kind == Kind::alongside;
    unsigned children = 0;
    for (unsigned i = at + 1; i != node.end; i = nodes_[i].end, ++children) {
      measure(i, depth + 1);
      const Node& child = nodes_[i];
      if (at_once && (child.span == 0 || (child.span & node.span) != 0))
        fail_(i, "each branch of a parallel needs an action, and layers that no other uses");
      if (node.kind == Kind::scored && child.kind != Kind::option)
        fail_(i, "each branch of a best_of needs a score");
      if (child.kind == Kind::option && node.kind != Kind::scored && node.kind != Kind::random)
        fail_(i, "a score or a weight belongs directly under a best_of or a random_selector");
      node.span |= child.span;
      node.pure = node.pure && child.pure;
    }
    if (node.kind > Kind::condition && children == 0) fail_(at, "a composite needs a branch");
    if (children > max_children) fail_(at, "a composite can have at most 63 branches");
    if (!(node.number >= 0)) fail_(at, "a time, a count or a weight must be 0 or more");
    if (node.kind == Kind::parallel &&
        (node.number < 1 || node.number > static_cast<float>(children))) {
      fail_(at, "a parallel must need at least one of its branches, and no more than it has");
    }
  }

  constexpr void measure_plan(Node& node) {
    const Domain& domain = *node.domain;
    take_marks(PlanMarks::failures + domain.tasks.size());
    for (const Task& task : domain.tasks) {
      blend(hash_text(task.label) + task.methods);
      if (task.methods == 0) blend_action(task.leaf);
      node.span |= task.leaf.layers;
    }
    for (const Method& method : domain.methods) {
      blend(method.subtasks.size());
      for (const std::uint8_t subtask : method.subtasks) blend(subtask);
    }
  }

  /// From the root down. Returns whether a guard here asks a selector above to watch it.
  constexpr bool place(unsigned at, unsigned tip, bool under_selector, std::size_t depth = 0) {
    Node& node = nodes_[at];
    node.tip = static_cast<std::uint8_t>(tip);
    bool asks = node.aborts >= Aborts::lower;
    if (asks && !under_selector)
      fail_(at, "a guard can abort lower branches only if it heads a branch of a selector");
    const bool at_once = node.kind == Kind::parallel || node.kind == Kind::alongside;
    const bool decorates = node.kind >= Kind::guard;
    for (unsigned i = at + 1; i != node.end && depth <= max_depth; i = nodes_[i].end) {
      Node& child = nodes_[i];
      const bool child_asks =
          place(i, at_once ? static_cast<unsigned>(std::countr_zero(child.span)) : tip,
                decorates ? under_selector : node.kind == Kind::selector, depth + 1);
      asks = asks || (decorates && child_asks);
      child.watched = node.kind == Kind::scored ||
                      (node.kind == Kind::selector && (node.reactive || child_asks));
      if (child.watched) child.failure = take_marks(1);
      // So that a change from a plain selector to a reactive one moves no mark unnoticed.
      blend(child.failure);
    }
    return asks;
  }

  /// Gives each child its `gate`. The node has its own already.
  constexpr void chain_children(unsigned at) {
    const Node& node = nodes_[at];
    NodeIndex gate = node.gate;
    if (gate != no_short_cut && (node.aborts == Aborts::self || node.aborts == Aborts::both))
      gate = static_cast<NodeIndex>(at);
    if ((node.kind == Kind::sequence && node.reactive) || node.kind == Kind::scored ||
        node.kind == Kind::parallel || node.kind == Kind::alongside || node.kind == Kind::timeout ||
        node.kind == Kind::service) {
      gate = no_short_cut;
    }
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end) {
      nodes_[child].gate = gate;
      if (!nodes_[child].watched || gate == no_short_cut) continue;
      unsigned head = child;
      while (nodes_[head].kind == Kind::named) ++head;
      gate = nodes_[head].kind == Kind::guard ? static_cast<NodeIndex>(head) : no_short_cut;
    }
  }

  std::span<const std::string_view> action_names_;
  Fail fail_;
  std::span<Node> nodes_{};
  std::uint64_t shape_ = 0;
  std::size_t marks_ = 0;
  std::size_t all_marks_ = 0;
};

}  // namespace wits::detail::routines
