// All that a watchdog keeps of one creature, and all that it reads of the library's internals.
#pragma once

#include <wits/actions/timers.hpp>
#include <wits/debug/detail/watch_actions.hpp>
#include <wits/debug/detail/watch_motion.hpp>
#include <wits/system/ai_system.hpp>

namespace wits::detail {

struct Watched {
  explicit Watched(Memory* memory) : other_layers(memory) {}

  EntityId id;
  Label species;
  bool present = true;  ///< It was in the system when the watchdog last looked.
  bool awake = false;   ///< It is alive, and not dormant, stunned or suspended.
  Point place;
  double thought = 0;  ///< When it last did, or was last dormant.
  AskedMove move;
  double destination_set = 0;
  double roamed = 0;  ///< When it last got clear of a place, as one that goes in circles does not.
  Point roamed_to;

  ActionWatch actions;  ///< Of the first layer, which moves the body.
  Array<ActionWatch> other_layers;
  StandstillWatch standstill;
  ShuttleWatch shuttle;
  bool turned = false;   ///< In this tick.
  Tick waits_until = 0;  ///< By its own word. Until then, none of these age.
  Ages orders, claims, requests;
  Episode flickering, failing, standing, shuttling, starving;

  ActionWatch& on_layer(std::size_t layer) {
    return layer - 1 < other_layers.size() ? other_layers[layer - 1] : actions;
  }
  void for_each_layer(auto&& visit) {
    for (std::size_t layer = 0; layer <= other_layers.size(); ++layer)
      visit(on_layer(layer), layer);
  }
};

/// Of a creature that has no Layers<...>, one.
template <class Creature>
inline constexpr std::size_t layer_count = greater<std::size_t>(StoreOf<Creature>::lane_count, 1);

inline AskedMove move_asked_by(const Context& self) {
  const Slot& slot = *core_of(self).slot;
  return {self.destination(), slot.speed, self.move_status()};
}

inline Tick end_of_expected_wait(const Context& self) {
  for (const Context::Note& note : self.notes()) {
    if (note.topic == long_wait_topic) return note.until;
  }
  return 0;
}

/// Calls `visit(claim)` on each that a creature holds of its own accord.
void for_each_claim(const auto& system, auto&& visit) {
  for (const Claim& claim : core_of(system).state.ledger.claims.all()) {
    if (!claim.waiting && claim.tenure != Tenure::game) visit(claim);
  }
}

void for_each_pending_request(const auto& system, EntityId id, auto&& visit) {
  const SystemState& state = core_of(system).state;
  if (state.ledger.requests.covered() == 0) return;
  state.ledger.requests.for_each(state.population.find(id), [&](const RequestRecord& request) {
    if (request.reply == Reply::pending) visit(request);
  });
}

/// Whether the game has it stunned or suspended at this tick.
bool is_held_still(const auto& system, EntityId id, Tick now) {
  const SystemState& state = core_of(system).state;
  return state.ledger.controls.covered() != 0 &&
         state.ledger.control(state.population.find(id)).stops_thinking(now);
}

bool is_in_link(const auto& system, EntityId id) {
  const SystemState& state = core_of(system).state;
  return state.ledger.controls.covered() != 0 &&
         state.ledger.control(state.population.find(id)).in_link;
}

}  // namespace wits::detail
