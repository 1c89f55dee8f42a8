// The choosing and the halting of a creature that has lanes.
#pragma once

#include <wits/agent/detail/species_code.hpp>
#include <wits/routine/detail/outline.hpp>
#include <wits/routine/detail/stage.hpp>

namespace wits::detail {

template <class A, class... K>
constexpr LaneCode::Question already_done_of(Needs<K...> /*needs*/) {
  return [](const void* action, const Context& self, [[maybe_unused]] Values values) {
    return Hooks<A>::already_done(
        *static_cast<const A*>(action), self,
        *static_cast<const typename K::Value*>(values[index_of<K, K...>])...);
  };
}

template <class Store>
struct LaneCodeOf;
template <class... A>
struct LaneCodeOf<ActionStore<A...>> {
  static constexpr LaneCode::Question already_done[] = {already_done_of<A>(NeedsOf<A>{})...};
  static constexpr LaneCode value{Lanes<A...>::lane_count, sizeof(RunStore<A...>),
                                  Lanes<A...>::layers_of, already_done};
};

template <class C>
struct Director {
  static constexpr unsigned layers = StoreOf<C>::lane_count;

  WITS_DETAIL_INLINE static void decide(C& creature, Context& context) {
    Stage stage = stage_of(creature, context);
    decide_first(creature, context);
    if constexpr (layers > 1) {
      for (unsigned layer = 1; layer < layers; ++layer) {
        if ((stage.taken_before(layer) >> layer & 1U) == 0) decide_for(layer, creature, stage);
      }
      stage.head.report_thought();
    }
  }

  static void halt(C& creature, Context& context, ExitReason reason) {
    Stage stage = stage_of(creature, context);
    stage.head.halt(reason);
    for (unsigned lane = 0; lane < layers; ++lane) stage.vacate(lane, reason);
  }

 private:
  WITS_DETAIL_INLINE static Stage stage_of(C& creature, Context& context) {
    return {mind_of(creature, context), LaneCodeOf<StoreOf<C>>::value, Brain::actions(creature),
            routines::definitions_of(creature)};
  }

  static void decide_for(unsigned layer, const C& creature, Stage& stage) {
    const ScopedValue guarded(stage.think().guarded, true);
    const ScopedValue<const Sighting*> target(stage.think().target, nullptr);
    stage.set_led(layer, false);
    stage.as_mind(layer, [&](const Mind& mind) {
      typename ChooserOf<C>::Room tuning;
      Choice<C> choice(creature, stage.context(), tuning, Brain::actions(creature).lanes[layer]);
      creature.choose_action(choice);
      mind.act(core_of(choice).close(), tuning.bytes);
    });
  }
};

}  // namespace wits::detail
