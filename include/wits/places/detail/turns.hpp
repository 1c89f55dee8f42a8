// A creature's side of the budget for queries. The system's is SystemState::give_query_turns.
#pragma once

#include <cstdint>
#include <utility>
#include <wits/action/context.hpp>

namespace wits::detail::querying {

/// Whether a query of this much work may run now. If not, the creature gets in line.
inline bool take_turn(Context& self, std::uint32_t work) {
  ThinkState& think = core_of(self);
  const bool in_system = think.frame->players != nullptr;
  if (work == 0 || !in_system) return true;
  const QueryWish wish{self.id(), work, think.turn.layer};
  for (const Note& note : self.notes()) {
    if (!note.replaces(wish.note())) continue;
    if (note.value == 0) return false;
    if (note.value < static_cast<float>(work) || std::exchange(think.turn.queried, true)) break;
    self.note(note, 0);
    return true;
  }
  // If the line is lost, as by a move to another system, it asks again when this lapses.
  self.note(wish.note(), 2);
  self.send(wish);
  return false;
}

}  // namespace wits::detail::querying
