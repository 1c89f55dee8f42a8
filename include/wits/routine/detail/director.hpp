// The choosing and the halting of a creature that has lanes.
#pragma once

#include <wits/agent/detail/species_code.hpp>
#include <wits/routine/detail/conduct.hpp>
#include <wits/routine/detail/outline.hpp>

namespace wits {
class Routine;
}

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
  static constexpr bool needs_keys[] = {!std::is_same_v<NeedsOf<A>, Needs<>>...};
  static constexpr LaneCode value{RunLanes<A...>::lane_count, sizeof(RunStore<A...>),
                                  RunLanes<A...>::layers_of, already_done};
};

template <class C>
struct Director {
  static constexpr unsigned layers = StoreOf<C>::lane_count;

  WITS_DETAIL_INLINE static void decide(C& creature, Context& context) {
    Stage stage = stage_of(creature, context);
    decide_first(creature, context);
    auto& store = Brain::actions(creature);
    store.activity = static_cast<std::uint8_t>(store.tips[0] + store.state.running);
    if constexpr (layers > 1) {
      for (unsigned layer = 1; layer < layers; ++layer) {
        if ((stage.taken_before(layer) >> layer & 1U) == 0) decide_for(layer, creature, stage);
      }
      stage.head.report_thought();
    }
  }

  /// In most thinks a walk of the tree would change nothing and come to the running leaf. Then this
  /// asks only that leaf's gates, and executes it. Nothing may be holding, or watching.
  template <class R = Routine>
  WITS_DETAIL_INLINE static bool takes_short_cut(C& creature, const void* tuning, Context& context,
                                                 Status& status) {
    using namespace routines;
    auto& store = Brain::actions(creature);
    auto& lane = store.lanes[0];
    if (store.state.running != StoreOf<C>::template index<R> || store.led != 1 ||
        lane.state.held_ticks != 0)
      return false;
    const std::uint32_t id = core_of(*static_cast<const R*>(tuning)).bits;
    const Definition* const routine = find(definitions_of(creature), &Definition::id, id);
    const unsigned at = store.tips[0] - 1U;
    if (routine == nullptr || routine->shape != store.shape || at >= routine->nodes.size())
      return false;
    const Node& leaf = routine->nodes[at];
    ThinkState& think = core_of(context);
    Stage& stage = *think.stage;
    if (leaf.kind != Kind::action || leaf.action != lane.state.running ||
        !gates_stand(routine->nodes.data(), at, &creature, think))
      return false;
    if (const void* values[max_needs];
        LaneCodeOf<StoreOf<C>>::needs_keys[leaf.action] &&
        abilities_of(creature).gather(leaf.action, nullptr, values) != all_met) {
      return false;
    }
    core_of(run_at<R>(store.room.bytes).action).bits = id;
    {
      const Tuning tuned(stage, leaf);
      const ScopedValue walking(stage.walking, true);
      const ScopedValue run(think.run, &lane.state);
      status = lane.resume(tuned.action(), Brain::board(creature), context);
    }
    store.state.held_ticks = lane.state.held_ticks;
    if (status != Status::running) [[unlikely]]
      status = conclude_leaf(stage, *routine, status);
    return true;
  }

  static void halt(C& creature, Context& context, ExitReason reason) {
    Stage stage = stage_of(creature, context);
    stage.head.halt(reason);
    for (unsigned lane = 0; lane < layers; ++lane) stage.vacate(lane, reason);
  }

  /// A creature file's routines can change at any time, so an instinct waits for one that it lacks.
  template <class R = Routine>
  static bool lacks_routine(const C& creature, const AnyAction& action) {
    const R* const routine = action.get<R>();
    return routine != nullptr && !is_from_file &&
           routines::find(routines::definitions_of(creature), &routines::Definition::id,
                          core_of(*routine).bits) == nullptr;
  }

 private:
  static constexpr bool is_from_file = requires(const C& creature) { file_routines(creature); };

  WITS_DETAIL_INLINE static Stage stage_of(C& creature, Context& context) {
    return {mind_of(creature, context), LaneCodeOf<StoreOf<C>>::value, Brain::actions(creature),
            routines::definitions_of(creature), is_from_file};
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
