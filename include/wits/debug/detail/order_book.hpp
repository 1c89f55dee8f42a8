// Who gave each order, and when. A queue keeps neither.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <wits/core/detail/hash_index.hpp>
#include <wits/debug/detail/text.hpp>
#include <wits/tree/ai_node.hpp>
#include <wits/tree/messages.hpp>

namespace wits::detail {

/// An entry of a queue. An instinct has no giver.
struct CommandNote {
  Label action;
  Source source = Source::order;
  Priority priority = Priority::order;
  /// As it was named then. For an order from before the book was opened it is only "the game",
  /// "its commander" or "itself", and there is no tick.
  Label giver = {};
  std::optional<Tick> given = {};
  EntityId giver_body = {};
  NodeId giver_node = {};

  friend bool operator==(const CommandNote&, const CommandNote&) = default;
};

/// Its work is in proportion to the orders that are sent.
class OrderBook {
 public:
  explicit OrderBook(Memory* memory) : entries_(memory), index_(memory) {}

  /// Call it after each commit. `name(node)` gives a Label.
  void update(const auto& system, auto&& name) {
    // Those still on their way are noted now, since their givers may not live to see them arrive.
    const Array<SentOrder>& coming = core_of(system).state.tree.orders;
    for (const SentOrder& sent : system.orders()) note(sent, system.node(sent.from), name);
    for (const SentOrder& sent : coming) note(sent, system.node(sent.from), name);
    if (entries_.size() < sweep_at_) return;

    const auto keep = [&](std::uint32_t id) {
      if (const std::uint32_t at = position(id); at != none) entries_[at].live = true;
    };
    for (const SentOrder& sent : coming) keep(static_cast<std::uint32_t>(sent.id));
    // These include the hidden node of each creature that is ordered outside any tree.
    const Array<AINode>& nodes = core_of(system).state.tree.forest.nodes;
    for (const AINode& node : nodes) {
      for (const Command& command : node.queue()) {
        if (command.source == Source::order) keep(command.id);
      }
    }
    sweep();
    sweep_at_ = 2 * entries_.size() + nodes.size() / 2 + least_sweep;
  }

  CommandNote describe(const Command& command) const {
    CommandNote note{command.action.name(), command.source, command.priority};
    if (command.source != Source::order) return note;
    const std::uint32_t at = position(command.id);
    // After a load, the number may be that of another game's order.
    if (at == none || entries_[at].action != core_of(command.action).id()) {
      note.giver = Label(command.issuer == Issuer::game     ? "the game"
                         : command.issuer == Issuer::parent ? "its commander"
                                                            : "itself");
      return note;
    }
    const Entry& entry = entries_[at];
    note.giver = entry.giver;
    note.given = entry.time;
    note.giver_body = entry.body;
    note.giver_node = entry.from;
    return note;
  }

 private:
  static constexpr std::size_t least_sweep = 16;

  struct Entry {
    std::uint32_t id = 0;
    TypeId action = 0;
    Tick time = 0;
    NodeId from = {};
    EntityId body = {};
    Label giver = {};
    bool live = false;
  };

  std::uint32_t position(std::uint32_t id) const {
    return index_.find(id, [&](std::uint32_t i) { return entries_[i].id == id; });
  }

  void add(const Entry& entry) {
    entries_.push_back(entry);
    index(entries_.size() - 1);
  }
  void index(std::size_t at) {
    index_.insert(static_cast<std::uint32_t>(at),
                  [&](std::uint32_t i) { return std::uint64_t{entries_[i].id}; });
  }

  void note(const SentOrder& sent, const AINode* giver, auto&& name) {
    if (!sent.order.action || sent.order.queueing == Queueing::cancel) return;
    Entry entry{static_cast<std::uint32_t>(sent.id), core_of(sent.order.action).id(), sent.time,
                sent.from};
    const std::uint32_t at = position(entry.id);
    if (at != none && entries_[at].time == entry.time && entries_[at].from == entry.from &&
        entries_[at].action == entry.action)
      return;
    entry.giver =
        giver != nullptr ? name(*giver) : Label(sent.from ? "a removed node" : "the game");
    if (giver != nullptr) entry.body = giver->body();
    at != none ? void(entries_[at] = entry) : add(entry);
  }

  void sweep() {
    index_.clear();
    std::size_t kept = 0;
    for (Entry& entry : entries_) {
      if (!std::exchange(entry.live, false)) continue;
      entries_[kept] = entry;
      index(kept++);
    }
    entries_.resize(kept);
  }

  Array<Entry> entries_;
  HashIndex index_;
  std::size_t sweep_at_ = least_sweep;
};

}  // namespace wits::detail
