// A system's command trees: posting messages, and the edits that must keep messages straight.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/tree/forest.hpp>

namespace wits::detail {

struct Tree {
  explicit Tree(Memory* memory)
      : forest(memory),
        orders(memory),
        reports(memory),
        disturbed(memory),
        commanders(memory),
        line(memory) {}

  Forest forest;
  Array<SentOrder> orders;  ///< In flight, as are `reports`.
  Array<Report> reports;
  std::uint32_t last_order = 0;
  Array<EntityId> disturbed;  ///< Creatures whose queue has changed, to be woken.

  // Caches and scratch space.
  Array<std::uint32_t> commanders;
  bool commanders_stale = true;
  Array<std::uint32_t> line;

  OrderId send(NodeId from, NodeId to, const Order& order, Tick now) {
    orders.push_back({OrderId{++last_order}, from, to, now, order});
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

  /// Makes `parent` the parent of a node, or with `none` makes it a root. The edit must be valid.
  void reparent(std::uint32_t index, std::uint32_t parent, Tick now) {
    end_orders(index, Outcome::cancelled, now,
               [](const Command& command) { return command.issuer == Issuer::parent; });
    leave(index);
    forest[index].joined_after = OrderId{last_order};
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
    std::uint32_t heir = node.parent;
    if (to_grandparent) {
      while (node.first_child != none) reparent(node.first_child, node.parent, now);
    } else if (node.first_child != none) {
      heir = promote(index, now);
    }
    end_orders(index, outcome, now);
    leave(index);
    commanders_stale = commanders_stale || node.commander;
    forest.destroy(index, forest.id_at(heir));
  }

 private:
  /// Tells the parent that each topic which this node has raised began or ended.
  void announce(std::uint32_t index, Change change) {
    NodeData& node = forest[index];
    for (const auto& tally : Inside<StateManager>::tallies(node.manager)) {
      if (tally.raised())
        reports.push_back(
            {tally.topic, change, tally.subject, tally.time, node.id, forest.id_at(node.parent)});
    }
  }

  void leave(std::uint32_t index) {
    if (forest[index].parent == none) return;
    announce(index, Change::ended);
    forest.unlink(index);
  }

  void join(std::uint32_t index, std::uint32_t parent, std::uint32_t before = none) {
    if (parent == none) return;
    forest.link(index, parent, before);
    announce(index, Change::began);
  }

  std::uint32_t successor_of(std::uint32_t index) const {
    for (std::uint32_t child = forest[index].first_child; child != none;
         child = forest[child].next_sibling) {
      if (forest[child].body) return child;
    }
    return forest[index].first_child;
  }

  /// Fills the post at `index`, and each post that this empties, from the bottom up.
  std::uint32_t promote(std::uint32_t index, Tick now) {
    line.clear();
    line.push_back(index);
    do {
      line.push_back(successor_of(line.back()));
    } while (forest[index].commander && forest[line.back()].commander &&
             forest[line.back()].first_child != none);
    for (std::size_t i = line.size() - 1; i != 0; --i) hand_over(line[i - 1], line[i], now);
    return line[1];
  }

  /// The heir takes the post. The one who held it is left with no links.
  void hand_over(std::uint32_t from, std::uint32_t to, Tick now) {
    NodeData& old = forest[from];
    NodeData& heir = forest[to];
    const bool has_mission = old.duties.has_order() && heir.body;
    if (has_mission) end_orders(to, Outcome::cancelled, now);
    leave(to);
    join(to, old.parent, from);
    while (old.first_child != none) {
      const std::uint32_t child = old.first_child;
      leave(child);
      join(child, to);
    }
    heir.max_children = greater(greater(heir.max_children, old.max_children), heir.child_count);
    heir.duties.posting = old.duties.posting;
    heir.newcomer =
        old.newcomer || old.orders_coming != 0 || (old.duties.has_order() && !has_mission);
    heir.joined_after = OrderId{last_order};
    heir.roster_changed = heir.slots_stale = true;
    if (old.commander) {
      heir.commander.swap(old.commander);
      old.commander.reset();
      heir.formation = old.formation;
      commanders_stale = true;
    }
    for (const Rule& rule : Inside<StateManager>::rules(old.manager)) heir.manager.set_rule(rule);
    if (has_mission) inherit_orders(from, to, now);
    end_orders(from, Outcome::failed, now);
    // The heir's own orders came from the post that it now holds.
    for (Command& command : Inside<BehaviorQueue>::commands(heir.duties.queue)) {
      if (!has_mission && command.issuer == Issuer::parent) command.issuer = Issuer::self;
    }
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
