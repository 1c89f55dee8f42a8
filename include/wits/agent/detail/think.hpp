// One think of a creature of any species, in one world.
#pragma once

#include <wits/agent/detail/species_code.hpp>
#include <wits/perception/detail/perceive.hpp>

namespace wits::detail {

/// If the creature has perceived a body that it passes over, looks again for the next best.
template <class W>
WITS_DETAIL_NOINLINE void look_past_passed_over(const Context& context, Perceiver<W> eyes) {
  bool any = false;
  for (const Note& note : context.notes())
    any = any || (note.subject && note.topic == passed_over_topic);
  if (!any) return;
  std::uint32_t kinds = 0;
  for (const Sighting& sighting : eyes.seen.all()) {
    if (context.passes_over(sighting)) kinds |= context.kinds(sighting.id).bits;
  }
  if (kinds == 0) return;

  struct Fussy {
    const Context& context;
    Veto own;
  };
  const Fussy fussy{context, eyes.veto};
  eyes.veto = {[](const void* at, const Sighting& sighting, Kinds its_kinds) {
                 const auto& [self, own] = *static_cast<const Fussy*>(at);
                 return self.passes_over(sighting) ||
                        (own.ignores != nullptr && own.ignores(own.creature, sighting, its_kinds));
               },
               &fussy};
  PerceptStore& store = core_of(eyes.seen);
  store.found = store.size = 0;
  eyes.search(eyes.acuity.interests.bits);
  eyes.veto = fussy.own;
  store.last_resorts = kinds & eyes.acuity.interests.bits & ~store.found;
  eyes.search(store.last_resorts);
}

/// Perceives, analyzes, chooses and executes. `look(perceiver)` takes what a scan has found, and
/// returns what is Unsettled. The caller unbinds the creature.
template <class W>
WITS_DETAIL_INLINE void think_once(const SpeciesType& type, void* creature, Context& context,
                                   const Neighbours<W>& neighbours, const Tick* horizons,
                                   PreparedSenses& room, Hearing heard, auto&& look) {
  const ThinkState& think = core_of(context);
  const PreparedSenses* senses = type.fixed_senses;
  if (type.begin_think != nullptr) {
    type.begin_think(creature, context, horizons);
    senses = &type.senses(creature, room, {*think.frame, context.id(), think.sender});
  }
  Percepts seen;
  core_of(seen).heard = heard;
  // Made afresh for the rare paths, so that the common one keeps it in registers.
  const auto eyes = [&]() WITS_DETAIL_INLINE_LAMBDA {
    return Perceiver<W>{neighbours,
                        context.id(),
                        *think.body,
                        *senses,
                        senses->acuity,
                        context.clock().now,
                        {type.ignores, creature},
                        seen};
  };
  if (const Unsettled rest = look(eyes()); rest.kinds != 0) eyes().search(rest.kinds, rest.refused);
  if (think.frame->ledger->notes.has_any(think.sender)) [[unlikely]]
    look_past_passed_over(context, eyes());
  type.think(creature, context, horizons, seen);
}

}  // namespace wits::detail
