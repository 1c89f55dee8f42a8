// Takes a creature out of a system, safely from wherever the game asks.
#pragma once

#include <cstdint>
#include <wits/system/detail/think_batch.hpp>

namespace wits::detail {

/// An exit may despawn another through `apply`, and that one another. Deeper ones wait their turn.
inline constexpr unsigned max_despawn_depth = 32;

/// Calls no hook. The intents of the creature's exit, from `first_chunk` on, go to the courier.
inline void erase_exited(SystemCore& core, std::uint32_t number, ExitReason reason,
                         std::uint32_t first_chunk) {
  Committer& committer = core.committer;
  Slot& slot = core.state.population.slot(number);
  committer.courier.keep(slot);
  core.outbox.for_each(first_chunk, [&](const Letter& letter, std::uint32_t /*address*/) {
    if (!letter.is<JoinLetter>() && !committer.take_message(core.state, letter))
      committer.courier.keep(slot.id, letter);
  });
  core.outbox.clear(first_chunk);
  if (core.phase == Phase::between_ticks && slot.due == dormant) --core.state.sleepers;
  core.think_order.strike(number);
  committer.erase(core.state, number,
                  reason == ExitReason::died ? Outcome::failed : Outcome::cancelled);
}

template <class W>
void despawn_now(SystemCore& core, W& world, Departure departure, Observers observers) {
  const std::uint32_t number = core.state.population.find(departure.id);
  if (number == none) return;
  const ScopedValue depth(core.despawn_depth, core.despawn_depth + 1);
  const std::size_t first_kept = core.committer.courier.size();
  {
    const std::uint32_t first_chunk = core.outbox.size();
    const ScopeExit gone{[&] { erase_exited(core, number, departure.reason, first_chunk); }};
    const ScopedValue exiting(core.exiting, true);
    core.exiting_has_node = core.state.population.node(number) != none;
    const ViewOf<W> view({world, nullptr, core.max_loudness()});
    LetterWriter writer{core.outbox};
    halt_creature(core.state, core.frame_of(view), number, departure.reason, writer, observers);
  }
  core.committer.courier.flush(world, first_kept);
}

/// Makes the edits and despawns that waited, and any that those lead to.
template <class W>
void catch_up(SystemCore& core, W& world, Observers observers) {
  const ScopedValue depth(core.despawn_depth, core.despawn_depth + 1);
  for (std::size_t i = 0;; ++i) {
    core.committer.make_edits(core.state);
    if (i == core.departures.size()) break;
    // It stays listed in case of an exception, but as nobody, in case its body is used again.
    despawn_now(core, world, std::exchange(core.departures[i], {}), observers);
  }
  core.departures.clear();
}

}  // namespace wits::detail
