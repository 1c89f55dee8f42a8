// Delivers a tick's messages, and lets each commander answer them.
#pragma once

#include <cstdint>
#include <wits/core/detail/sort.hpp>
#include <wits/tree/detail/drill.hpp>
#include <wits/tree/squad.hpp>

namespace wits::detail {

/// Holds nothing that must last from one tick to the next.
class Dispatcher {
 public:
  /// Whether the creature with this body has this action.
  using Knows = bool (*)(const void* system, EntityId body, TypeId action);

  explicit Dispatcher(Memory* memory)
      : orders(memory),
        reports(memory),
        handled_(memory),
        sorted_(memory),
        keys_(memory),
        scratch_(memory),
        drill_(memory) {}

  Array<SentOrder> orders;  ///< Delivered in this tick, as are `reports`.
  Array<Report> reports;
  std::uint32_t commanding = none;  ///< The node whose commander is running.

  void clear() {
    orders.clear();
    reports.clear();
    handled_.clear();
  }

  void deliver(Tree& tree, const Frame& frame, Knows knows, const void* system) {
    const std::size_t size = tree.forest.nodes.capacity();
    orders.clear();
    orders.swap(tree.orders);
    reports.clear();
    reports.swap(tree.reports);
    // Room for a busy tick, so that the first battle allocates no more than the march to it.
    tree.orders.reserve(size);
    tree.reports.reserve(2 * size);
    tree.disturbed.reserve(2 * size);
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
    route(tree, node, report, clock, true);
  }

 private:
  /// Gives a report to the node's state manager, and passes on what that escalates. Returns whether
  /// it is handled.
  static bool route(Tree& tree, NodeData& node, Report report, const Clock& clock, bool own) {
    const auto* const before = core_of(node.manager).tally(report.topic);
    const bool witnessed = before != nullptr && before->witnessed;
    const StateManager::Routing routing = node.manager.receive(report, clock, own);
    auto* const tally = core_of(node.manager).tally(report.topic);
    if (witnessed && tally != nullptr && !tally->witnessed) tree.call_witness(node, *tally);
    if (routing.escalated) {
      report.change = *routing.escalated;
      report.from = node.id;
      report.to = tree.forest.id_at(node.parent);
      report.order = OrderId::none;  // Each order has just one report of its own.
      tree.reports.push_back(report);
    }
    return routing.handled;
  }

  void receive(Tree& tree, Report report, const Clock& clock) {
    const bool own = report.from == report.to && report.order == OrderId::none;
    if (!tree.forest.holds(report.to)) {
      // An heir knows what goes on, but a moment would be lost.
      if (report.change != Change::happened) return;
      report.to = tree.forest.heir_of(report.to, own);
      if (!report.to) return;
    }
    NodeData& node = tree.forest[report.to.index];
    if (own)
      handled_.push_back(report);
    else if (route(tree, node, report, clock, false))
      handle(tree, node, report);
  }

  void handle(Tree& tree, NodeData& node, const Report& report) {
    if (node.commander) handled_.push_back(report);
    tree.prompt(node, report);
  }

  /// The node that takes an order, or `none`. A leader's last orders stand under its successor,
  /// but not for a child that has left. A parent hears of an heir, and gives its orders afresh.
  static std::uint32_t receiver(Forest& forest, const SentOrder& sent, Issuer issuer) {
    if (!forest.holds(sent.to))
      return issuer == Issuer::parent ? none : forest.heir_of(sent.to, true).index;
    NodeData& node = forest[sent.to.index];
    const bool outdated = node.orders_outdated != 0;
    node.orders_coming -= lesser(node.orders_coming, 1U);
    node.orders_outdated -= lesser(node.orders_outdated, 1U);
    return outdated && issuer == Issuer::parent ? none : sent.to.index;
  }

  /// Returns how the order ended, unless it is now in a queue.
  std::optional<Outcome> receive(Tree& tree, const SentOrder& sent, const Clock& clock, Knows knows,
                                 const void* system) {
    const Issuer issuer = !sent.from             ? Issuer::game
                          : sent.from == sent.to ? Issuer::self
                                                 : Issuer::parent;
    const std::uint32_t index = receiver(tree.forest, sent, issuer);
    if (index == none) return Outcome::cancelled;
    NodeData& node = tree.forest[index];
    const Order& order = sent.order;
    const TypeId action = core_of(order.action).id();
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
        return !cancels || action == 0 || core_of(command.action).id() == action;
      });
    }
    const bool queues = order.action && !cancels;
    if (queues) {
      const Command command{.action = order.action,
                            .priority = order.priority,
                            .issuer = issuer,
                            .id = static_cast<std::uint32_t>(sent.id),
                            .expires = expires,
                            .target = order.target};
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
              order.target ? order.target->time : sent.time, sent.from, node.id});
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
    // If a commander throws, those after it get their reports on the next tick.
    const ScopeExit finished{[&] {
      commanding = none;
      for (; next < sorted_.size(); ++next) handled_.push_back(sorted_[next]);
    }};
    const std::size_t last = tree.commanders.size() - 1;
    for (std::size_t turn = 0; turn < tree.commanders.size(); ++turn) {
      const NodeData& later = forest[tree.commanders[lesser(turn + 8, last)]];
      prefetch(&later.commander);
      prefetch(&later.roster_changed);
      prefetch(&core_of(later.manager).tallies);
      forest[tree.commanders[lesser(turn + 4, last)]].commander.prefetch_object();
      const std::uint32_t index = tree.commanders[turn];
      while (next < sorted_.size() && sorted_[next].to.index < index) ++next;
      const std::size_t first = next;
      while (next < sorted_.size() && sorted_[next].to.index == index) ++next;
      NodeData& node = forest[index];
      Squad squad(tree, index, frame, {sorted_.data() + first, next - first});
      commanding = index;
      node.commander.command(squad);
      drill_.update(forest, node, *frame.view);
    }
    next = sorted_.size();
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
    handled_.clear();
  }

  Array<Report> handled_;
  Array<Report> sorted_;
  Array<Keyed> keys_;
  Array<Keyed> scratch_;
  Drill drill_;
};

}  // namespace wits::detail
