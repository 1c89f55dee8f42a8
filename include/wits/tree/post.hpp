// Delivers a tick's messages, and lets each commander answer them.
#pragma once

#include <cstdint>
#include <wits/core/sort.hpp>
#include <wits/tree/squad.hpp>

namespace wits::detail {

/// Holds nothing that must last from one tick to the next.
class Post {
 public:
  /// Whether the creature with this body has the action with this name's hash.
  using Knows = bool (*)(const void* system, EntityId body, std::uint64_t action);

  explicit Post(Memory* memory)
      : orders(memory),
        reports(memory),
        handled_(memory),
        sorted_(memory),
        keys_(memory),
        scratch_(memory) {}

  Array<SentOrder> orders;  ///< Delivered in this tick, as are `reports`.
  Array<Report> reports;

  void deliver(Tree& tree, const Frame& frame, Knows knows, const void* system) {
    const std::size_t size = tree.forest.nodes.capacity();
    orders.clear();
    orders.swap(tree.orders);
    reports.clear();
    reports.swap(tree.reports);
    tree.orders.reserve(size);
    tree.reports.reserve(2 * size);
    tree.disturbed.reserve(2 * size);
    handled_.clear();
    handled_.reserve(2 * size);
    for (const Report& report : reports) receive(tree, report, frame.clock);
    for (const SentOrder& sent : orders) {
      const std::optional<Outcome> outcome = receive(tree, sent, frame.clock, knows, system);
      if (outcome) tree.send_outcome(sent.to, sent.from, sent.id, *outcome, frame.clock.now);
    }
    command(tree, frame);
  }

  /// Takes a report from a node's own think. Its parent hears on the next tick, as does its
  /// commander.
  static void receive_own(Tree& tree, std::uint32_t index, const ReportLetter& letter,
                          const Clock& clock) {
    NodeData& node = tree.forest[index];
    Report report{letter.topic,   letter.change,
                  letter.subject, letter.subject ? letter.subject->time : clock.now,
                  node.id,        node.id};
    if (node.commander) tree.reports.push_back(report);
    escalate(tree, node, report, node.manager.receive(report, clock, true));
  }

 private:
  static void escalate(Tree& tree, const NodeData& node, Report report,
                       const StateManager::Routing& routing) {
    if (!routing.escalated) return;
    report.change = *routing.escalated;
    report.from = node.id;
    report.to = tree.forest.id_at(node.parent);
    report.order = OrderId::none;  // Each order has just one report of its own.
    tree.reports.push_back(report);
  }

  void receive(Tree& tree, Report report, const Clock& clock) {
    Forest& forest = tree.forest;
    if (!report.to) return;
    const bool own = report.from == report.to && report.order == OrderId::none;
    if (!forest.holds(report.to)) {
      // What goes on is announced to the heir afresh, but a moment would be lost.
      if (own || report.change != Change::happened || report.to.index >= forest.nodes.size())
        return;
      const NodeData& vacated = forest[report.to.index];
      if (vacated.id.generation != report.to.generation + 1 || !forest.holds(vacated.heir)) return;
      report.to = vacated.heir;
    }
    NodeData& node = forest[report.to.index];
    if (own) {
      handled_.push_back(report);
      return;
    }
    const StateManager::Routing routing = node.manager.receive(report, clock);
    if (routing.handled) handle(tree, node, report);
    escalate(tree, node, report, routing);
  }

  void handle(Tree& tree, NodeData& node, const Report& report) {
    if (node.commander) handled_.push_back(report);
    const bool goes_on = report.change == Change::ended &&
                         Inside<StateManager>::children_reporting(node.manager, report.topic);
    if (!goes_on && node.duties.instincts.prompt(report.topic, report.change, report.subject)) {
      tree.disturbed.push_back(node.body);
    }
  }

  /// Returns how the order ended, unless it is now in a queue.
  std::optional<Outcome> receive(Tree& tree, const SentOrder& sent, const Clock& clock, Knows knows,
                                 const void* system) {
    if (!tree.forest.holds(sent.to)) return Outcome::cancelled;
    const std::uint32_t index = sent.to.index;
    NodeData& node = tree.forest[index];
    node.orders_coming -= lesser(node.orders_coming, 1U);
    const Issuer issuer = !sent.from             ? Issuer::game
                          : sent.from == sent.to ? Issuer::self
                                                 : Issuer::parent;
    // A leader's last orders stand under its successor, but not for a child that has left.
    if (issuer == Issuer::parent && sent.id <= node.joined_after) return Outcome::cancelled;
    const Order& order = sent.order;
    const std::uint64_t action = Inside<AnyAction>::hash(order.action);
    const Tick expires =
        order.expires_seconds < forever
            ? sent.time + lesser(clock.ticks(order.expires_seconds), never - 1 - sent.time)
            : never;
    const bool cancels = order.queueing == Queueing::cancel;
    if (clock.now >= expires) return Outcome::expired;
    if (!cancels && (order.action ? !knows(system, node.body, action) : order.signal.empty()))
      return Outcome::rejected;

    if (cancels || (order.action && order.queueing == Queueing::replace)) {
      tree.end_orders(index, Outcome::cancelled, clock.now, [&](const Command& command) {
        return !cancels || action == 0 || Inside<AnyAction>::hash(command.action) == action;
      });
    }
    const bool queues = order.action && !cancels;
    if (queues) {
      const Command command{Source::order,  static_cast<std::uint32_t>(sent.id),
                            order.priority, issuer,
                            false,          expires,
                            order.target,   order.action};
      const bool accepted = node.duties.queue.push(command, [&](const Command& dropped) {
        if (dropped.source == Source::order)
          tree.send_outcome(index, dropped.issuer, OrderId{dropped.id}, Outcome::rejected,
                            clock.now);
      });
      if (!accepted) return Outcome::rejected;
      tree.disturbed.push_back(node.body);
    }
    if (!order.signal.empty()) {
      handle(tree, node,
             {order.signal, Change::happened, order.target,
              order.target ? order.target->time : sent.time, sent.from, sent.to});
    }
    return queues ? std::nullopt : std::optional(Outcome::done);
  }

  void command(Tree& tree, const Frame& frame) {
    Forest& forest = tree.forest;
    if (std::exchange(tree.commanders_stale, false)) {
      tree.commanders.clear();
      for (std::uint32_t i = 0; i < forest.nodes.size(); ++i) {
        if (forest[i].commander) tree.commanders.push_back(i);
      }
    }
    sort_handled();
    std::size_t next = 0;
    for (const std::uint32_t index : tree.commanders) {
      while (next < sorted_.size() && sorted_[next].to.index < index) ++next;
      const std::size_t first = next;
      while (next < sorted_.size() && sorted_[next].to.index == index) ++next;
      NodeData& node = forest[index];
      Squad squad(tree, index, frame, {sorted_.data() + first, next - first});
      node.commander.command(squad);
      if (node.roster_changed || node.slots_stale) muster(forest, node);
    }
  }

  void sort_handled() {
    keys_.clear();
    keys_.reserve(handled_.capacity());
    for (const Report& report : handled_)
      keys_.push_back({report.to.index, static_cast<std::uint32_t>(keys_.size())});
    sort_by_key(keys_, scratch_);
    sorted_.clear();
    sorted_.reserve(handled_.capacity());
    for (const Keyed& key : keys_) sorted_.push_back(handled_[key.value]);
  }

  /// Deals the formation's slots, and counts every child as met.
  static void muster(Forest& forest, NodeData& node) {
    const Formation& formation = node.formation;
    Posting base = node.duties.posting;
    if (formation.centre) {
      base = {.assigned = true, .centre = *formation.centre, .facing = formation.facing};
    } else if (node.body) {
      base = {.assigned = true, .leader = node.body};
    }
    base.assigned = base.assigned && formation.shape != Shape::none;
    std::uint32_t slot = 0;
    for (std::uint32_t i = node.first_child; i != none; i = forest[i].next_sibling) {
      NodeData& child = forest[i];
      child.newcomer = false;
      child.duties.posting = base;
      child.duties.posting.offset += formation.offset(slot++, node.child_count);
      child.slots_stale = child.slots_stale || !child.body;
    }
    node.roster_changed = node.slots_stale = false;
  }

  Array<Report> handled_;
  Array<Report> sorted_;
  Array<Keyed> keys_;
  Array<Keyed> scratch_;
};

}  // namespace wits::detail
