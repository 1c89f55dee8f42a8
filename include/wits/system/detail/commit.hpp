// The commit: what the thinks left behind takes effect, in order of creature number.
#pragma once

#include <cstdint>
#include <wits/agent/detail/deliver.hpp>
#include <wits/system/detail/think_order.hpp>
#include <wits/system/detail/tree_code.hpp>

namespace wits::detail {

/// Holds nothing that must last from one tick to the next.
class Committer {
 public:
  explicit Committer(Memory* memory) : edits(memory), intents_(memory), scratch_(memory) {}

  const TreeCode* tree_code = nullptr;
  Array<TreeEdit> edits;  ///< Put off until the commit.

  /// Acts on a letter that is for the system. False if it is an intent for the engine.
  bool take_message(SystemState& state, const Letter& letter) {
    if (letter.is<Noise>()) {
      state.noises.push_back(letter.read<Noise>());
    } else if (letter.is<ClaimLetter>()) {
      const auto claim = letter.read<ClaimLetter>();
      const EntityId holder = state.population.slot(letter.sender).id;
      claim.target ? state.claims.request(holder, claim.target, claim.limit)
                   : state.claims.release(holder);
    } else if (!is_message(letter)) {
      return false;
    } else if (tree_code != nullptr) {
      tree_code->take_message(state, letter, edits);
    }
    return true;
  }

  void erase(SystemState& state, std::uint32_t number, Outcome orders_end) const {
    tree_code != nullptr ? tree_code->erase(state, number, orders_end) : state.erase_lone(number);
  }

  /// Messages go first, because the engine may spawn and despawn from inside `apply`. For the same
  /// reason nothing here keeps a page or a creature across a call to it.
  template <class W>
  void commit(SystemState& state, W& world, ThinkOrder& think_order, const Outbox& outbox) {
    take_messages(state, outbox);
    const Population& population = state.population;
    const Tick now = state.now;
    state.heard.remove_if([&](std::uint32_t hearer) { return population.slot(hearer).due > now; });
    const Keyed* intent = intents_.begin();
    for (const DuePage& due : think_order.due) {
      think_order.look_ahead(world, population, due);
      const std::uint32_t first = due.page * page_size;
      std::uint64_t left = reschedule(state, due, think_order.slots_after(population, due));
      for (const Keyed* more = intent; more != intents_.end() && more->key < first + page_size;
           ++more) {
        left |= static_cast<std::uint64_t>(more->key >= first) << (more->key % page_size);
      }
      for (; (left &= due.bits) != 0; left &= left - 1) {
        const auto i = static_cast<std::uint32_t>(std::countr_zero(left));
        Slot& slot = population.pages()[due.page].page->slots[i];
        if (slot.due == dead) [[unlikely]] {
          erase(state, first + i, Outcome::failed);
          continue;
        }
        const EntityId id = slot.id;
        deliver_slot(world, slot);
        for (; intent != intents_.end() && intent->key <= first + i; ++intent) {
          if (intent->key == first + i && ((due.bits >> i) & 1U) != 0)
            deliver_letter(world, id, outbox.at(intent->value));
        }
      }
    }
  }

 private:
  /// Files a page's thinkers for their next think. Returns those that have died or left an intent
  /// in their slot.
  static std::uint64_t reschedule(SystemState& state, const DuePage& due, const Slot* later) {
    Slot* const slots = state.population.pages()[due.page].page->slots;
    const Tick next_tick = state.now + 1;
    std::uint64_t busy = 0;
    std::uint64_t next = 0;  // Those due on the very next tick, which is often all of them.
    for (std::uint64_t left = due.bits; left != 0; left &= left - 1) {
      const auto i = static_cast<std::uint32_t>(std::countr_zero(left));
      const std::uint64_t bit = left & ~(left - 1);
      Slot& slot = slots[i];
      prefetch(later + i);
      if (!expect((slot.flags & Slot::has_thought) != 0,
                  "`commit` came before `think` had covered every range")) {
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
};

}  // namespace wits::detail
