// Ends a creature's action from outside, to despawn, interrupt or suspend it, safely from wherever
// the game asks.
#pragma once

#include <cstdint>
#include <wits/system/detail/think_batch.hpp>

namespace wits::detail {

/// An exit may despawn another through `apply`, and that one another. Deeper ones wait their turn.
inline constexpr unsigned max_intervention_depth = 32;

inline void erase_exited(SystemCore& core, std::uint32_t number, ExitReason reason) {
  if (core.phase == Phase::between_ticks) core.state.uncount_sleeper(number);
  core.think_order.strike(number);
  core.committer.erase(core.state, number,
                       reason == ExitReason::died ? Outcome::failed : Outcome::cancelled);
}

/// Calls no hook. The intents of the creature's exit, from `first_chunk` on, go to the courier.
inline void follow_exit(SystemCore& core, std::uint32_t number, const Intervention& what,
                        std::uint32_t first_chunk) {
  Committer& committer = core.committer;
  Slot& slot = core.state.population.slot(number);
  committer.courier.keep(slot);
  core.outbox.for_each(first_chunk, [&](const Letter& letter, std::uint32_t /*address*/) {
    if (what.control == nullptr && letter.is<JoinLetter>()) return;
    if (!committer.take_message(core.state, letter)) committer.courier.keep(slot.id, letter);
  });
  core.outbox.clear(first_chunk);
  if (what.control != nullptr)
    what.control(core.state, number, what.stun_ticks, core.next_tick());
  else
    erase_exited(core, number, *what.reason);
  core.state.deliver_mail();
}

template <class W>
void intervene_now(SystemCore& core, W& world, Intervention what, Observers observers) {
  const std::uint32_t number = core.state.population.find(what.id);
  if (number == none) return;
  const ScopedValue depth(core.intervention_depth, core.intervention_depth + 1);
  const std::size_t first_kept = core.committer.courier.size();
  {
    const std::uint32_t first_chunk = core.outbox.size();
    const ScopeExit over{[&] { follow_exit(core, number, what, first_chunk); }};
    const ScopedValue exiting(core.exiting, true);
    core.exiting_has_node = core.state.population.node(number) != none;
    const ViewOf<W> view({world, nullptr, core.max_loudness()});
    LetterWriter writer{core.outbox};
    if (what.reason)
      halt_creature(core.state, core.frame_of(view), number, *what.reason, writer, observers);
  }
  core.committer.courier.flush(world, first_kept);
}

/// Makes the edits and interventions that waited, and any that those lead to.
template <class W>
void catch_up(SystemCore& core, W& world, Observers observers) {
  const ScopedValue depth(core.intervention_depth, core.intervention_depth + 1);
  for (std::size_t i = 0;; ++i) {
    core.committer.make_edits(core.state);
    if (i == core.interventions.size()) break;
    // It stays listed in case of an exception, but as nobody, in case its body is used again.
    intervene_now(core, world, std::exchange(core.interventions[i], {}), observers);
  }
  core.interventions.clear();
}

// What is done to a creature that stays. `next_tick` is the next to begin.

/// Files it for the first tick that its control allows, and keeps it thinking for a while then.
inline void set_control(SystemState& state, std::uint32_t number, Control control, Tick next_tick) {
  Slot& slot = state.population.slot(number);
  state.uncount_sleeper(number);
  state.ledger.set_control(number, control, next_tick);
  if (control.stops_thinking(next_tick)) state.heard.clear(number);
  state.schedule.remove(number, slot.due);
  slot.due = control.suspended ? dormant : greater(next_tick, control.stunned_until);
  state.schedule.add(number, slot.due, next_tick);
  state.to_wake.push_back(slot.id);
}

inline void stun(SystemState& state, std::uint32_t number, Tick ticks, Tick next_tick) {
  Control control = state.ledger.control(number);
  control.stunned_until =
      greater(control.stunned_until, next_tick + lesser(ticks, dead - 1 - next_tick));
  set_control(state, number, control, next_tick);
}

inline void suspend(SystemState& state, std::uint32_t number, Tick /*ticks*/, Tick next_tick) {
  Control control = state.ledger.control(number);
  control.suspended = true;
  state.population.slot(number).set(Slot::asleep);  // So that the time does not count as elapsed.
  set_control(state, number, control, next_tick);
}

inline void resume(SystemState& state, std::uint32_t number, Tick /*ticks*/, Tick next_tick) {
  Control control = state.ledger.control(number);
  if (std::exchange(control.suspended, false)) set_control(state, number, control, next_tick);
}

}  // namespace wits::detail
