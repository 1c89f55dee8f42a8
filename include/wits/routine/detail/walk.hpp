// What one walk of a tree knows: which branches run, and what must give way before another starts.
#pragma once

#include <cstdint>
#include <string_view>
#include <wits/routine/detail/planner.hpp>

namespace wits::detail::routines {

class Walk {
 public:
  /// Exits a running branch, deepest node first.
  WITS_DETAIL_NOINLINE void abort(unsigned at, ExitReason reason = ExitReason::preempted) {
    if (!is_active(at)) return;
    const Node& node = nodes_[at];
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end) {
      if (node.resumes && is_active(child)) marks_.update(node.mark, child);
      abort(child, reason);
    }
    drop_tip(at);
    if (node.kind == Kind::action) stage_.vacate_leaves(node.layers, reason);
    if (node.kind == Kind::plan) Planner(stage_, node, true).abort(reason);
    close(node);
  }

  /// Forgets where its sequences and plans were interrupted.
  void forget_progress() {
    for (const Node& node : std::span(nodes_, nodes_[0].end)) {
      if (!node.resumes) continue;
      node.kind == Kind::plan ? Plan(*node.domain, marks_, node.mark).discard()
                              : marks_.clear(node.mark);
    }
  }

  /// Tells the observer of each running path.
  WITS_DETAIL_NOINLINE void report_paths() {
    for (const NodeIndex tip : std::span(stage_.tips, stage_.code.count)) {
      unsigned depth = 0;
      const auto tell = [&](std::string_view label) {
        if (!label.empty()) report(stage_, label, {}, depth++);
      };
      for (unsigned at = 0; at < tip && at != nodes_[0].end; ++at) {
        const Node& node = nodes_[at];
        if (tip > node.end) continue;
        tell(node.kind == Kind::action ? action_name(stage_, node) : node.label);
        if (node.kind == Kind::plan) Planner(stage_, node, true).for_each_label(tell);
        if (node.kind == Kind::delay && tip == at + 1) tell("a delay");
      }
    }
  }

 protected:
  WITS_DETAIL_INLINE Walk(Stage& stage, const Definition& definition)
      : stage_(stage),
        marks_(stage.marks),
        nodes_(definition.nodes.data()),
        explains_(stage.think().observer.code != nullptr) {
    marks_.shape = definition.shape;
  }

  WITS_DETAIL_INLINE bool is_active(unsigned at) const {
    const unsigned size = nodes_[at].end - at;
    for (unsigned i = 0; i < stage_.code.count; ++i) {
      if (stage_.tips[i] - 1U - at < size) return true;
    }
    return false;
  }
  /// `at` must be active.
  WITS_DETAIL_INLINE bool is_held(unsigned at) const {
    return stage_.hold_of_leaves(nodes_[at].span) != 0;
  }
  WITS_DETAIL_INLINE bool is_tip(unsigned at) const {
    return stage_.tips[nodes_[at].tip] == at + 1;
  }
  void drop_tip(unsigned at) {
    if (is_tip(at)) stage_.tips[nodes_[at].tip] = 0;
  }

  /// A node has passed its checks and is about to change something. False if the walk only asks,
  /// and then the caller answers `running`.
  bool begin() {
    if (asking_) return false;
    ++events_;
    if (doomed_ != no_node) abort(std::exchange(doomed_, no_node));
    for (unsigned i = 0; i < service_count_; ++i) {
      if (services_[i] != no_node)
        nodes_[std::exchange(services_[i], no_node)].call(stage_.creature());
    }
    return true;
  }
  /// As `begin`, for a node that will then be the deepest one running.
  bool begin_at(unsigned at) {
    if (!begin()) return false;
    stage_.tips[nodes_[at].tip] = static_cast<NodeIndex>(at + 1);
    return true;
  }

  /// A node that had begun is over, however it ended.
  void close(const Node& node) {
    switch (node.kind) {
      case Kind::cleanup:
        return run_once(stage_, node);
      case Kind::cooldown:
        return marks_.set(node.mark, 1);
      case Kind::random:
      case Kind::parallel:
      case Kind::alongside:
      case Kind::repeat:
      case Kind::retry:
      case Kind::timeout:
      case Kind::delay:
      case Kind::service:
        return marks_.clear(node.mark);
      default:
        return;
    }
  }

  WITS_DETAIL_INLINE Status refuse(unsigned at, const Refusal& refusal) const {
    if (explains_) [[unlikely]] {
      stage_.refused = nodes_ + at;
      report(stage_, label_of(at), refusal);
    }
    return Status::failed;
  }

  /// Its own, or the first beneath it.
  WITS_DETAIL_NOINLINE std::string_view label_of(unsigned at) const {
    for (const Node& node : std::span(nodes_ + at, nodes_ + nodes_[at].end)) {
      if (!node.label.empty()) return node.label;
      if (node.kind == Kind::action) return action_name(stage_, node);
    }
    return "an effect";
  }

  Stage& stage_;
  Marks& marks_;
  const Node* nodes_;
  bool explains_;
  bool asking_ = false;
  NodeIndex doomed_ = no_node;  ///< The running branch that a higher one is being tried against.
  unsigned events_ = 0;         ///< Counts nodes that begin, and those that end by themselves.
  unsigned service_count_ = 0;
  NodeIndex services_[max_depth + 1];  ///< Those above the node in hand that have yet to run.
};

}  // namespace wits::detail::routines
