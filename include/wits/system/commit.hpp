// The commit: what the thinks left behind takes effect, in order of creature number.
#pragma once

#include <cstdint>
#include <wits/agent/deliver.hpp>
#include <wits/system/lineup.hpp>
#include <wits/system/tree_edits.hpp>
#include <wits/tree/post.hpp>

namespace wits::detail {

/// Holds nothing that must last from one tick to the next.
class Committer {
 public:
  explicit Committer(Memory* memory) : edits(memory), intents_(memory), scratch_(memory) {}

  Array<TreeEdit> edits;  ///< Put off until the commit.

  /// Acts on a letter that is for the system. False if it is an intent for the engine.
  bool take_message(SystemState& state, const Letter& letter) {
    const std::uint32_t node = state.population.node(letter.sender);
    if (letter.is<Noise>()) {
      state.noises.push_back(letter.read<Noise>());
    } else if (letter.is<ClaimLetter>()) {
      const auto claim = letter.read<ClaimLetter>();
      const EntityId holder = state.population.slot(letter.sender).id;
      claim.target ? state.claims.request(holder, claim.target, claim.limit)
                   : state.claims.release(holder);
    } else if (letter.is<OutcomeLetter>()) {
      const auto end = letter.read<OutcomeLetter>();
      state.tree.send_outcome(node, Issuer{end.issuer}, end.order, end.outcome, state.now);
    } else if (letter.is<ReportLetter>()) {
      if (node != none)
        Post::receive_own(state.tree, node, letter.read<ReportLetter>(), state.clock());
    } else if (letter.is<JoinLetter>()) {
      const NodeId parent = letter.read<JoinLetter>().parent;
      edits.push_back({parent ? TreeEdit::Kind::move : TreeEdit::Kind::detach,
                       state.tree.forest.id_at(node), parent});
    } else {
      return false;
    }
    return true;
  }

  /// Messages go first, because the engine may spawn and despawn from inside `apply`. For the same
  /// reason nothing here keeps a page or a creature across a call to it.
  template <class W>
  void commit(SystemState& state, W& world, Lineup& lineup, const Outbox& outbox) {
    take_messages(state, outbox);
    const Population& population = state.population;
    const Tick now = state.now;
    state.heard.remove_if([&](std::uint32_t hearer) { return population.slot(hearer).due > now; });
    const Keyed* intent = intents_.begin();
    for (const DuePage& due : lineup.due) {
      for (std::uint64_t left = due.bits; left != 0; left &= (left - 1) & due.bits) {
        const auto i = static_cast<std::uint32_t>(std::countr_zero(left));
        const std::uint32_t number = due.page * page_size + i;
        Slot& slot = population.slot(number);
        if (!expect((slot.flags & Slot::yet_to_think) == 0,
                    "`commit` came before `think` had covered every range")) {
          slot.unset(Slot::yet_to_think);
          slot.due = now + 1;
        }
        if (slot.due >= dead) [[unlikely]] {
          state.sleepers += static_cast<std::uint32_t>(slot.due == dormant);
          if (slot.due == dead) {
            state.erase(number, Outcome::failed);
            continue;
          }
        }
        state.schedule.add(number, slot.due, now + 1);
        const EntityId id = slot.id;
        deliver_slot(world, slot);
        for (; intent != intents_.end() && intent->key <= number; ++intent) {
          if (intent->key == number && ((due.bits >> i) & 1U) != 0)
            deliver_letter(world, id, outbox.at(intent->value));
        }
      }
    }
  }

  void make_edits(SystemState& state) {
    for (const TreeEdit& edit : edits) {
      if (check_edit(state.tree.forest, edit))
        make_edit(state, edit);
      else
        state.tree.reports.push_back(
            {.topic = edit_refused_topic, .time = state.now, .from = edit.node});
    }
    edits.clear();
  }

 private:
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
