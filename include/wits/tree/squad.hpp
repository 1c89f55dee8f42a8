// Squad: what a commander sees of its node and its children, and how it orders them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <wits/tree/detail/tree.hpp>

namespace wits {

/// A child, as its commander sees it.
struct Member {
  NodeId id;              ///< For `Squad::order`.
  std::string_view name;  ///< Of its node.
  /// Where it is. For a headquarters, where its first descendant with a body is.
  std::optional<Sighting> body;
  bool newcomer = false;  ///< It has joined since the commander last ran.
  bool busy = false;      ///< It has an order, or one is on its way.
};

/// Valid during one call of a commander. Orders reach the children on the next tick.
class Squad {
 public:
  /// The library makes these.
  Squad(detail::Tree& tree, std::uint32_t index, const detail::Frame& frame,
        std::span<const Report> reports)
      : tree_(tree), node_(tree.forest[index]), frame_(frame), reports_(reports) {}

  // Reports in

  /// The present tick, and the length of one.
  const Clock& clock() const { return frame_.clock; }
  /// The reports and signals that the state manager handled this tick, in the order they came.
  std::span<const Report> reports() const { return reports_; }
  /// Holds the topics that are going on, with their counts and subjects.
  const StateManager& state_manager() const { return node_.manager; }

  /// The commander's own node.
  Member leader() const { return member(node_); }
  /// How many children it has.
  std::uint32_t size() const { return node_.child_count; }
  /// Whether a child has joined or been lost since the commander last ran.
  bool roster_changed() const { return node_.roster_changed; }

  /// Calls `visit(const Member&)` on each child, in the order that they joined.
  void for_each_member(auto&& visit) const {
    for_each_child([&](const detail::NodeData& child) { visit(member(child)); });
  }

  /// Whether it or any child has an order, or has one on its way.
  bool busy() const {
    std::uint32_t i = node_.first_child;
    while (i != detail::none && !is_busy(tree_.forest[i])) i = tree_.forest[i].next_sibling;
    return i != detail::none || is_busy(node_);
  }

  /// The child nearest to `place`, from those with no order if `idle_first` and there are any.
  /// No node if none has a body.
  NodeId best_placed(Point place, bool idle_first = false) const {
    NodeId best;
    bool best_busy = true;
    float best_squared = detail::huge;
    for_each_member([&](const Member& child) {
      if (!child.body) return;
      const bool occupied = idle_first && child.busy;
      const float squared = length_squared(child.body->position - place);
      if (best && (occupied != best_busy ? occupied : !(squared < best_squared))) return;
      best = child.id;
      best_busy = occupied;
      best_squared = squared;
    });
    return best;
  }

  /// As Context::world.
  template <class Game>
  const Game& world() const {
    return frame_.view->world<Game>();
  }

  /// This node's own numbers for this tick.
  Random& random() {
    if (!random_) random_.emplace(~frame_.seed, node_.id.index, clock().now);
    return *random_;
  }

  // Orders out

  /// Gives an order to one child, or to `leader().id`. Ordering any other node is misuse. An order
  /// to a stale node, or to no node, is cancelled.
  OrderId order(NodeId to, const Order& order) {
    const bool in_command = !tree_.forest.holds(to) || to == node_.id ||
                            tree_.forest[to.index].parent == node_.id.index;
    if (!detail::expect(in_command, "a commander can order only its own node and its children"))
      return OrderId::none;
    return tree_.send(node_.id, to, order, clock().now);
  }

  /// Gives each child the order, but not the commander's own node.
  void order_all(const Order& to_each) {
    for_each_child([&](const detail::NodeData& child) { order(child.id, to_each); });
  }

  /// Sets the formation, until the next call. This gives the children stations, but no order to go
  /// to them.
  void form(const Formation& formation) {
    node_.formation = formation;
    node_.slots_stale = true;
  }

  /// Tells the parent, or the game if there is none, that something has happened.
  void report(Name topic, const std::optional<Sighting>& subject = {}) {
    tree_.reports.push_back({topic, Change::happened, subject,
                             subject ? subject->time : clock().now, node_.id,
                             tree_.forest.id_at(node_.parent)});
  }

 private:
  void for_each_child(auto&& visit) const {
    for (std::uint32_t i = node_.first_child; i != detail::none; i = tree_.forest[i].next_sibling)
      visit(tree_.forest[i]);
  }

  static bool is_busy(const detail::NodeData& node) {
    return node.orders_coming != 0 || node.duties.has_order();
  }

  Member member(const detail::NodeData& node) const {
    Member found{node.id, node.name_text(), {}, node.newcomer, is_busy(node)};
    const EntityId body = tree_.forest.first_body(node);
    if (const detail::Pose pose = frame_.view->pose(body); pose.present) {
      found.body = Sighting{body, pose.body.position, pose.velocity, 0, clock().now};
    }
    return found;
  }

  detail::Tree& tree_;
  detail::NodeData& node_;
  const detail::Frame& frame_;
  std::span<const Report> reports_;
  std::optional<Random> random_;
};

}  // namespace wits
