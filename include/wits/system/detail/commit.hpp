// The commit: what the thinks left behind takes effect, in order of creature number.
#pragma once

#include <cstdint>
#include <wits/system/detail/courier.hpp>
#include <wits/system/detail/think_order.hpp>
#include <wits/system/detail/tree_code.hpp>

namespace wits::detail {

/// Holds nothing that must last from one tick to the next.
class Committer {
 public:
  explicit Committer(Memory* memory)
      : edits(memory), courier(memory), intents_(memory), scratch_(memory) {}

  const TreeCode* tree_code = nullptr;
  Array<TreeEdit> edits;  ///< Put off until the commit.
  Courier courier;

  /// Acts on a letter that is for the system. False if it is an intent for the engine.
  bool take_message(SystemState& state, const Letter& letter) {
    if (letter.type->enter != nullptr) {
      const Postmark from{letter.sender, state.population.slot(letter.sender).id, state.now,
                          state.population.pages().size() * page_size};
      return !letter.type->enter(state.ledger, from, letter);
    }
    if (letter.is<Noise>())
      state.noises.push_back(letter.read<Noise>());
    else if (!is_for_tree(letter))
      return false;
    else if (tree_code != nullptr)
      tree_code->take_message(state, letter, edits);
    return true;
  }

  void erase(SystemState& state, std::uint32_t number, Outcome orders_end) const {
    tree_code != nullptr ? tree_code->erase(state, number, orders_end) : state.erase_lone(number);
  }

  void make_edits(SystemState& state) {
    if (tree_code != nullptr) tree_code->make_edits(state, edits);
  }

  /// Acts on the messages. They go first, because the engine may spawn and despawn from inside
  /// `apply`. In a `broken` tick it is no misuse that some have not thought.
  void open(SystemState& state, const Outbox& outbox, bool broken) {
    take_messages(state, outbox);
    state.deliver_mail();
    state.ledger.notes.tidy(state.now);
    broken_ = broken;
    pages_filed_ = next_intent_ = 0;
    left_ = 0;
  }

  /// Files each thinker for its next think, and hands its intents to the world, or with no world to
  /// the courier. If `apply` throws, another call goes on from there. It may spawn and despawn, so
  /// nothing here keeps a page or a creature across a call to it.
  template <class W>
  void deliver(SystemState& state, W* world, const ThinkOrder& think_order, const Outbox& outbox) {
    for (;;) {
      if (left_ != 0) serve(state, world, think_order.due[pages_filed_ - 1], outbox);
      if (pages_filed_ == think_order.due.size()) return;
      const DuePage& due = think_order.due[pages_filed_];
      if (world != nullptr) think_order.look_ahead(*world, state.population, due);
      left_ = reschedule(state, due, think_order.slots_after(state.population, due, 3));
      ++pages_filed_;
      const std::uint32_t first = due.page * page_size;
      for (std::size_t i = next_intent_; i < intents_.size() && intents_[i].key < first + page_size;
           ++i) {
        left_ |= std::uint64_t{intents_[i].key >= first} << (intents_[i].key % page_size);
      }
    }
  }

 private:
  /// Serves each of `left_` that has not been despawned meanwhile.
  template <class W>
  WITS_DETAIL_INLINE void serve(SystemState& state, W* world, const DuePage& due,
                                const Outbox& outbox) {
    const std::uint32_t first = due.page * page_size;
    const bool has_letters = next_intent_ != intents_.size();
    for (std::uint64_t left = left_; (left_ = left &= due.bits) != 0; left &= left - 1) {
      const auto place = static_cast<std::uint32_t>(std::countr_zero(left));
      Slot& slot = state.population.pages()[due.page].page->slots[place];
      if (slot.due == dead) [[unlikely]] {
        erase(state, first + place, Outcome::failed);
        continue;
      }
      const EntityId id = slot.id;
      courier.send(world, slot);
      while (has_letters && next_intent_ != intents_.size() &&
             intents_[next_intent_].key <= first + place) {
        const Keyed intent = intents_[next_intent_++];
        if (intent.key == first + place && ((due.bits >> place) & 1U) != 0)
          courier.send(world, id, outbox.at(intent.value));
      }
    }
  }

  /// Files a page's thinkers for their next think. Returns those that have died or left an intent
  /// in their slot.
  std::uint64_t reschedule(SystemState& state, const DuePage& due,
                           ThinkOrder::LaterSlots later) const {
    Slot* const slots = state.population.pages()[due.page].page->slots;
    const Tick next_tick = state.now + 1;
    std::uint64_t busy = 0;
    std::uint64_t next = 0;  // Those due on the very next tick, which is often all of them.
    for (std::uint64_t left = due.bits; left != 0; left &= left - 1) {
      const auto i = static_cast<std::uint32_t>(std::countr_zero(left));
      const std::uint64_t bit = left & ~(left - 1);
      Slot& slot = slots[i];
      prefetch(&later.next());
      if ((slot.flags & Slot::has_thought) == 0 || slot.due <= state.now) [[unlikely]] {
        expect(broken_, "`commit` came before `think` had covered every range");
        slot.due = next_tick;
      }
      slot.unset(Slot::has_thought);
      busy |= std::uint64_t{(slot.flags & (Slot::move_changed | Slot::aim_cleared)) != 0} << i;
      if (slot.due == next_tick)
        next |= bit;
      else if (slot.due == dead)
        busy |= bit;
      else if (slot.due == dormant)
        ++state.sleepers;
      else
        state.schedule.add(due.page * page_size + i, slot.due, next_tick);
    }
    state.schedule.add_all(due.page, next, next_tick);
    return busy;
  }

  /// Leaves the rest of the letters in `intents_`.
  void take_messages(SystemState& state, const Outbox& outbox) {
    intents_.clear();
    intents_.reserve(outbox.max_letters());
    outbox.for_each(0, [&](const Letter& letter, std::uint32_t address) {
      intents_.push_back({letter.sender, address});
    });
    sort_by_key(intents_, scratch_);
    std::size_t kept = 0;
    for (const Keyed key : intents_) {
      if (!take_message(state, outbox.at(key.value))) intents_[kept++] = key;
    }
    intents_.resize(kept);
  }

  Array<Keyed> intents_;
  Array<Keyed> scratch_;
  bool broken_ = false;
  std::size_t pages_filed_ = 0;
  std::size_t next_intent_ = 0;
  std::uint64_t left_ = 0;  // Those of the last page filed who have yet to be served.
};

}  // namespace wits::detail
