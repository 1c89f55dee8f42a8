// A parcel is a small system that holds only the creatures and nodes that are on their way.
#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>
#include <wits/save/detail/rewriter.hpp>
#include <wits/save/detail/slot_match.hpp>
#include <wits/save/detail/system.hpp>
#include <wits/save/parcel.hpp>

namespace wits::detail::saving {

/// What a node that stayed behind is called in another system, where it is for ever stale.
inline constexpr NodeId foreign_node{none - 1, 0};

/// Copies creatures and nodes from one state to another of the same types.
class Graft {
 public:
  Graft(const SystemState& from, SystemState& to) : from_(from), to_(to) {}

  /// Makes room for a node. Parents come before their children, and children in order.
  void plan(std::uint32_t index) {
    const NodeData& node = from_.tree.forest[index];
    const NodeId id = to_.tree.forest.create(node.body);
    to_.tree.forest.show(id.index, {.name = node.name_text()});
    order_.push_back(index);
    planned_[index] = {node.id, id};
  }
  const std::vector<std::uint32_t>& planned() const { return order_; }

  bool carries(NodeId id) const { return new_id(id) != foreign_node && id; }
  NodeId new_id(NodeId id) const {
    const auto found = planned_.find(id.index);
    return found != planned_.end() && found->second.first == id ? found->second.second
           : id                                                 ? foreign_node
                                                                : NodeId{};
  }

  void copy_creature(std::uint32_t number) const {
    const std::uint32_t species = from_.population.species(number);
    const SpeciesType& type = from_.population.type(number);
    const void* const creature = from_.population.address(number);
    StoredSlot standing(from_.population, number);
    const std::uint32_t placed = to_.population.next_number(species);
    void* const room = to_.population.room(placed, species);
    type.copy != nullptr ? type.copy(room, creature)
                         : static_cast<void>(std::memcpy(room, creature, type.size));
    to_.population.add(placed, standing.id);
    to_.ledger.copy(from_.ledger, number, placed, standing.id);
    standing.store(to_.population, placed);
    to_.enrol(placed);
    StoredNoises(from_, number).store(to_, placed);
  }

  /// Their creatures must have been copied. Ids are left as they are.
  void copy_nodes() const {
    Forest& forest = to_.tree.forest;
    for (const std::uint32_t index : order_) {
      const NodeData& original = from_.tree.forest[index];
      const std::uint32_t placed = planned_.at(index).second.index;
      NodeData& node = forest[placed];
      // Who succeeded the last node to have this index is a fact about this system.
      const auto heir = std::pair(node.heir, node.heir_succeeded);
      node = original;
      std::tie(node.heir, node.heir_succeeded) = heir;
      clear_links(node);
      Forest::reserve(node);
      if (original.parent != none)
        relink(forest, placed, planned_.at(original.parent).second.index);
      if (node.body) to_.population.set_node(to_.population.find(node.body), placed);
    }
    to_.tree.commanders_stale = true;
  }

 private:
  const SystemState& from_;
  SystemState& to_;
  std::vector<std::uint32_t> order_;
  std::unordered_map<std::uint32_t, std::pair<NodeId, NodeId>> planned_;  // Never iterated.
};

/// Moves the items that match, and keeps the order of both lists.
template <class T>
void move_matching(Array<T>& from, Array<T>& to, auto&& matches) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (matches(from[i], i))
      to.push_back(from[i]);
    else
      from[kept++] = from[i];
  }
  from.resize(kept);
}

/// Moves the subtree under the node `root` into an empty parcel, or with no node, one creature.
inline void pack(SystemState& state, std::uint32_t root, std::uint32_t creature,
                 SystemState& parcel, const Catalogue& catalogue) {
  Tree& tree = state.tree;
  Forest& forest = tree.forest;
  parcel.config.tick_seconds = state.config.tick_seconds;
  parcel.now = state.now;
  const std::size_t earlier_reports = tree.reports.size();
  if (root != none) tree.reparent(root, none, state.now);

  Graft graft(state, parcel);
  std::vector<std::uint32_t> creatures(root == none ? 1 : 0, creature);
  for (std::uint32_t at = root; at != none; at = forest.next_below(root, at)) {
    graft.plan(at);
    if (forest[at].body) creatures.push_back(state.population.find(forest[at].body));
  }
  for (const std::uint32_t number : creatures) graft.copy_creature(number);

  // Its parent's orders stay, to be cancelled where the parent can hear of it.
  const NodeId top = forest.id_at(root);
  if (top) forest[root].orders_coming = forest[root].orders_outdated = 0;
  move_matching(tree.orders, parcel.tree.orders, [&](const SentOrder& sent, std::size_t /*i*/) {
    if (!top || sent.to != top) return graft.carries(sent.to);
    const bool goes = !sent.from || sent.from == top;
    forest[root].orders_coming += goes ? 1 : 0;
    return goes;
  });
  // Whoever was above it here hears its topics end, and the game there hears them begin.
  move_matching(tree.reports, parcel.tree.reports, [&](const Report& report, std::size_t i) {
    return graft.carries(report.to) || (i >= earlier_reports && report.change == Change::began);
  });
  const auto leaves = [&](EntityId id, std::size_t /*i*/) {
    return parcel.population.find(id) != none;
  };
  move_matching(tree.disturbed, parcel.to_wake, leaves);
  move_matching(state.to_wake, parcel.to_wake, leaves);
  graft.copy_nodes();
  ObjectSlots mentioned(state.to_wake.memory());
  const auto mention = [&](EntityId slot) {
    return mentioned.borrow(state.ledger.slots, slot), slot;
  };
  Rewriter(catalogue, {.node = [&](NodeId id) { return graft.new_id(id); }, .slot = mention})
      .element(codec_of<SystemState>, &parcel, 0);
  parcel.ledger.slots = mentioned;

  for (std::size_t i = graft.planned().size(); i-- != 0;) {
    const std::uint32_t index = graft.planned()[i];
    if (forest[index].parent != none) forest.unlink(index);
    forest.destroy(index, {}, false);
  }
  tree.commanders_stale = true;
  for (const std::uint32_t number : creatures) {
    if (root != none) state.population.set_node(number, none);
    state.erase(number, Outcome::cancelled);
  }
}

inline Result<> check_room(const SystemState& parcel, const SystemState& state) {
  if (parcel.config.tick_seconds != state.config.tick_seconds) {
    return Error{
        fmt::format("it comes from a system whose tick lasts {} s, and this one's lasts {} s",
                    parcel.config.tick_seconds, state.config.tick_seconds)};
  }
  for (const AINode& node : parcel.tree.forest.nodes) {
    if (!node.name().empty() && state.tree.forest.find(node.name()))
      return Error{fmt::format("there is a node called '{}' already", quoted(node.name()))};
  }
  return {};
}

/// A queue holds orders' numbers beside instincts', so its types do not show which they are.
inline void renumber(BehaviorQueue& queue, const std::function<OrderId(OrderId)>& new_order) {
  const auto change = [&](std::uint32_t& id) {
    id = static_cast<std::uint32_t>(new_order(OrderId{id}));
  };
  for (Command& command : core_of(queue).commands_to_change()) {
    if (command.source == Source::order) change(command.id);
  }
  if (core_of(queue).running_source() == Source::order) change(core_of(queue).running_id());
}

/// Adds all of a parcel to a state that has room for it. The parcel is used up.
inline Arrival unpack(SystemState& parcel, SystemState& state, Vec3 offset,
                      const Catalogue& catalogue) {
  Arrival arrival;
  Forest& forest = parcel.tree.forest;
  Graft graft(parcel, state);
  for (std::uint32_t root = 0; root < forest.nodes.size(); ++root) {
    if (!forest[root].id || forest[root].parent != none) continue;
    for (std::uint32_t at = root; at != none; at = forest.next_below(root, at)) graft.plan(at);
    if (!arrival.node && forest.shown_at(root)) arrival.node = graft.new_id(forest[root].id);
  }

  std::unordered_map<OrderId, OrderId> numbers{{OrderId::none, OrderId::none}};
  const auto new_order = [&](OrderId old) {
    const auto [entry, is_new] = numbers.try_emplace(old);
    if (is_new) {
      entry->second = OrderId{state.tree.last_order = greater(state.tree.last_order + 1, 1U)};
      arrival.orders.emplace_back(*entry);
    }
    return entry->second;
  };
  const auto new_moment = [&](Tick moment) {
    const std::int64_t moved = std::int64_t{moment} - parcel.now + state.now;
    return moment == never ? never : static_cast<Tick>(clamp<std::int64_t>(moved, 0, dead - 1));
  };
  for (const std::uint32_t index : graft.planned()) renumber(forest[index].duties.queue, new_order);
  Rewriter(catalogue, {offset, new_moment, [&](NodeId id) { return graft.new_id(id); }, new_order,
                       std::int64_t{state.now} - parcel.now,
                       SlotMatch(parcel.ledger, state.ledger.slots, offset)})
      .element(codec_of<SystemState>, &parcel, 0);

  parcel.population.for_each([&](std::uint32_t number) {
    graft.copy_creature(number);
    arrival.bodies.push_back(parcel.population.slot(number).id);
  });
  graft.copy_nodes();
  for (const SentOrder& sent : parcel.tree.orders) state.tree.orders.push_back(sent);
  for (const Report& report : parcel.tree.reports) state.tree.reports.push_back(report);
  for (const EntityId id : parcel.to_wake) state.to_wake.push_back(id);
  return arrival;
}

}  // namespace wits::detail::saving
