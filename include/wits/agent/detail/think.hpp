// One think of a creature of any species, in one world.
#pragma once

#include <span>
#include <wits/agent/detail/species_code.hpp>
#include <wits/perception/detail/perceive.hpp>

namespace wits::detail {

/// Perceives, analyzes, chooses and executes. `look(perceiver)` fills the percepts, from a scan or
/// by searching. The caller unbinds the creature.
template <class W>
WITS_DETAIL_INLINE void think_once(const SpeciesType& type, void* creature, Context& context,
                                   const Neighbours<W>& neighbours, const Tick* horizons,
                                   PreparedSenses& room, std::span<const Sighting> noises,
                                   auto&& look) {
  const ThinkState& think = core_of(context);
  type.begin_think(creature, context, horizons);
  Percepts seen;
  core_of(seen).noises = noises;
  const PreparedSenses& senses = type.senses(creature, room);
  look(Perceiver<W>{neighbours,
                    context.id(),
                    *think.body,
                    senses,
                    senses.acuity,
                    context.clock().now,
                    {type.ignores, creature},
                    seen});
  if (think.observer.code != nullptr) [[unlikely]]
    think.observer.code->perceived(think.observer.object, context, creature, seen);
  type.think(creature, context, seen);
}

}  // namespace wits::detail
