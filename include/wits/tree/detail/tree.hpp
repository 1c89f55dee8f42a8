// A system's command trees: posting messages, and the edits that must keep messages straight.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/core/inline_vector.hpp>
#include <wits/tree/detail/forest.hpp>

namespace wits::detail {

struct Tree {
  explicit Tree(Memory* memory)
      : forest(memory), orders(memory), reports(memory), disturbed(memory), commanders(memory) {}

  Forest forest;
  Array<SentOrder> orders;  ///< In flight, as are `reports`.
  Array<Report> reports;
  std::uint32_t last_order = 0;
  Array<EntityId> disturbed;  ///< Creatures whose queue has changed, to be woken.

  // A cache: the nodes that have a commander.
  Array<std::uint32_t> commanders;
  bool commanders_stale = true;

  OrderId send(NodeId from, NodeId to, const Order& order, Tick now) {
    last_order = greater(last_order + 1, 1U);  // It may wrap, but not to `none`.
    orders.push_back({OrderId{last_order}, from, to, now, order});
    if (forest.holds(to)) ++forest[to.index].orders_coming;
    return OrderId{last_order};
  }

  void send_outcome(NodeId from, NodeId to, OrderId order, Outcome outcome, Tick now) {
    reports.push_back({topic_of(outcome), Change::happened, {}, now, from, to, order, outcome});
  }

  /// Tells whoever now stands where the order's giver stood.
  void send_outcome(std::uint32_t index, Issuer issuer, OrderId order, Outcome outcome, Tick now) {
    const NodeData& node = forest[index];
    const NodeId to = issuer == Issuer::parent ? forest.id_at(node.parent)
                      : issuer == Issuer::self ? node.id
                                               : NodeId{};
    send_outcome(node.id, to, order, outcome, now);
  }

  /// Ends each queued order of a node that `matches`.
  void end_orders(std::uint32_t index, Outcome outcome, Tick now, auto&& matches) {
    NodeData& node = forest[index];
    const std::size_t before = node.duties.queue.size();
    node.duties.queue.remove_if([&](const Command& command) {
      if (command.source != Source::order || !matches(command)) return false;
      send_outcome(index, command.issuer, OrderId{command.id}, outcome, now);
      return true;
    });
    if (node.duties.queue.size() != before) disturbed.push_back(node.body);
  }
  void end_orders(std::uint32_t index, Outcome outcome, Tick now) {
    end_orders(index, outcome, now, [](const Command& /*command*/) { return true; });
  }

  /// Passes a report that a node has handled to its instincts.
  void prompt(NodeData& node, Report report) {
    if (!node.body) return;
    const auto* const tally = core_of(node.manager).tally(report.topic);
    if (report.change != Change::happened && tally != nullptr && tally->handled) {
      report.change = Change::updated;  // One child has changed, but the topic goes on.
      report.subject = tally->subject;
    }
    if (node.duties.instincts.prompt(report.topic, report.change, report.subject))
      disturbed.push_back(node.body);
  }

  /// Reports go up on change only, so when the one whose subject a node followed falls silent, a
  /// child that still reports the topic is made to repeat itself.
  void call_witness(NodeData& node, Tally& tally) {
    for (std::uint32_t i = node.first_child; i != none; i = forest[i].next_sibling) {
      const auto* const told = core_of(forest[i].manager).tally(tally.topic);
      if (told == nullptr || !told->raised()) continue;
      tally.witnessed = true;
      tally.witness = forest[i].id;
      if (told->subject.value_or(Sighting{}).id != tally.subject.value_or(Sighting{}).id)
        reports.push_back(
            {tally.topic, Change::updated, told->subject, told->time, forest[i].id, node.id});
      return;
    }
  }

  /// Makes `parent` the parent of a node, or with `none` makes it a root. The edit must be valid.
  void reparent(std::uint32_t index, std::uint32_t parent, Tick now) {
    end_orders(index, Outcome::cancelled, now,
               [](const Command& command) { return command.issuer == Issuer::parent; });
    leave(index);
    forest[index].orders_outdated = forest[index].orders_coming;
    forest[index].duties.posting = {};
    forest[index].newcomer = true;
    join(index, parent);
  }

  /// Removes a node and lets another take over. Orders that nobody inherits end with `outcome`.
  void remove(std::uint32_t index, Outcome outcome, Tick now) {
    const NodeData& node = forest[index];
    const bool to_grandparent = node.succession == Succession::grandparent && node.parent != none &&
                                node.child_count <= forest[node.parent].max_children -
                                                        forest[node.parent].child_count +
                                                        std::uint64_t{1};
    const bool succeeded = !to_grandparent && node.first_child != none;
    const std::uint32_t heir = succeeded ? promote(index, outcome, now) : node.parent;
    if (!succeeded) {
      while (node.first_child != none) reparent(node.first_child, node.parent, now);
      end_orders(index, outcome, now);
      leave(index);
    }
    commanders_stale = commanders_stale || node.commander;
    forest.destroy(index, forest.id_at(heir), succeeded);
  }

 private:
  static constexpr std::uint32_t widest_by_seniority = 64;
  static constexpr std::size_t most_promotions =
      16;  // So that a deep chain is not walked each time.

  /// Calls `tell(report)` for each topic that this node has raised.
  void for_each_raised(std::uint32_t index, Change change, auto&& tell) {
    NodeData& node = forest[index];
    for (const auto& tally : core_of(node.manager).tallies) {
      if (!tally.raised()) continue;
      tell(Report{tally.topic, change, change == Change::began ? tally.subject : std::nullopt,
                  tally.time, node.id, forest.id_at(node.parent)});
    }
  }

  // Whoever is above a node, be it the game, hears each of its topics begin and end.
  void leave(std::uint32_t index) {
    for_each_raised(index, Change::ended, [&](const Report& report) { reports.push_back(report); });
    if (forest[index].parent != none) forest.unlink(index);
  }
  void join(std::uint32_t index, std::uint32_t parent, std::uint32_t before = none) {
    if (parent != none) forest.link(index, parent, before);
    for_each_raised(index, Change::began, [&](const Report& report) { reports.push_back(report); });
  }

  /// A successor knows at once what its squad is reporting, so those above it see no gap.
  void adopt(std::uint32_t child, std::uint32_t heir) {
    forest.link(child, heir);
    for_each_raised(child, Change::began, [&](const Report& report) {
      if (forest[heir].manager.receive(report, {report.time}).handled) prompt(forest[heir], report);
    });
  }

  std::uint32_t successor_of(std::uint32_t index) const {
    const std::uint32_t count = forest[index].child_count;
    std::uint32_t first = forest[index].first_child;
    for (std::uint32_t skip = count > widest_by_seniority ? count / 2 : 0; skip != 0; --skip)
      first = forest[first].next_sibling;
    for (std::uint32_t child = first; child != none; child = forest[child].next_sibling) {
      if (forest[child].body) return child;
    }
    return first;
  }

  /// Fills the post at `index`, and each post that this empties, from the bottom up.
  std::uint32_t promote(std::uint32_t index, Outcome outcome, Tick now) {
    InlineVector<std::uint32_t, most_promotions + 1> line{index};
    std::uint32_t last = index;
    do {
      line.push_back(last = successor_of(last));
    } while (forest[index].commander && forest[last].commander &&
             forest[last].first_child != none && line.size() < line.max_size());
    leave(last);
    for (std::size_t i = line.size() - 1; i != 0; --i)
      hand_over(line[i - 1], line[i], outcome, now);
    return line[1];
  }

  /// The heir, which has no parent, takes the post. The one who held it is left with no links.
  void hand_over(std::uint32_t from, std::uint32_t to, Outcome outcome, Tick now) {
    NodeData& old = forest[from];
    NodeData& heir = forest[to];
    // The heir's own orders came from the post that it now holds.
    for (Command& command : core_of(heir.duties.queue).commands_to_change()) {
      if (command.issuer == Issuer::parent) command.issuer = Issuer::self;
    }
    const bool has_mission = old.duties.has_order() && heir.body;
    if (has_mission) end_orders(to, Outcome::cancelled, now);
    for (const Rule& rule : core_of(old.manager).rules) heir.manager.set_rule(rule);
    while (old.first_child != none) {
      const std::uint32_t child = old.first_child;
      leave(child);
      adopt(child, to);
    }
    join(to, old.parent, from);
    heir.max_children = greater(greater(heir.max_children, old.max_children), heir.child_count);
    heir.succession = old.succession;
    heir.duties.posting = old.duties.posting;
    heir.newcomer =
        old.newcomer || old.orders_coming != 0 || (old.duties.has_order() && !has_mission);
    heir.orders_outdated = heir.orders_coming;
    heir.roster_changed = heir.slots_stale = true;
    if (old.commander) {
      heir.commander.swap(old.commander);
      old.commander.reset();
      heir.formation = old.formation;
      heir.march = old.march;
      commanders_stale = true;
    }
    if (has_mission) inherit_orders(from, to, now);
    end_orders(from, outcome, now);
    leave(from);
  }

  void inherit_orders(std::uint32_t from, std::uint32_t to, Tick now) {
    forest[from].duties.queue.remove_if([&](const Command& command) {
      return command.source == Source::order &&
             forest[to].duties.queue.push(command, [&](const Command& dropped) {
               if (dropped.source == Source::order)
                 send_outcome(to, dropped.issuer, OrderId{dropped.id}, Outcome::rejected, now);
             });
    });
    disturbed.push_back(forest[to].body);
  }
};

}  // namespace wits::detail
