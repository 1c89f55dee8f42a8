// All that an AISystem holds, whatever its world and species, and what may be done to it when.
#pragma once

#include <cstdint>
#include <span>
#include <wits/system/detail/commit.hpp>
#include <wits/system/detail/waking.hpp>

namespace wits::detail {

enum class Phase : std::uint8_t { between_ticks, beginning, thinking, committing };

struct Departure {
  EntityId id;
  ExitReason reason{};
};

/// The game's observer, as each species is to call it.
struct Observers {
  const ObserverCode* const* by_species = nullptr;  ///< Null if nobody is watching.
  void* object = nullptr;

  ObserverRef of(std::uint32_t species) const {
    return {by_species != nullptr ? by_species[species] : nullptr, object};
  }
};

struct SystemCore {
  /// A species' number is its position in `species`, which is null where a commander is listed.
  SystemCore(Memory* resource, std::span<const SpeciesType* const> species)
      : state({}, resource, species),
        memory(resource),
        index(resource),
        players(resource),
        waker(resource),
        dispatcher(resource),
        think_order(resource, species.size()),
        outbox(resource),
        committer(resource),
        departures(resource) {}

  SystemState state;
  Memory* memory;

  // Caches and scratch space.
  ThinkRates rates;
  BodyIndex index;
  PlayerTree players;
  Waker waker;
  Dispatcher dispatcher;
  ThinkOrder think_order;
  Outbox outbox;
  Committer committer;
  Array<Departure> departures;  ///< Despawns that have been put off.

  // Where the game's own code may be calling from.
  Phase phase = Phase::between_ticks;
  bool skipped = false;  ///< This tick began while paused.
  bool broken = false;   ///< An exception has cut a think of this tick short.
  bool exiting = false;  ///< A despawned creature's action is exiting.
  bool exiting_has_node = false;
  bool observing = false;      ///< An observer is being told of the commit.
  bool rates_changed = false;  ///< During this commit.
  unsigned despawn_depth = 0;
  unsigned thinks_under_way = 0;  ///< Under the outbox's lock.

  /// Whether the state is whole, and none of the library's code is at work on it.
  bool at_rest() const { return phase == Phase::between_ticks && despawn_depth == 0; }
  bool is_thinking() const { return phase == Phase::beginning || phase == Phase::thinking; }
  /// Whether despawns and tree edits must wait, because a hook may be using a creature or a node.
  bool defers() const { return is_thinking() || exiting; }

  /// Makes a change that thinks do not read, which hooks on several threads may ask for at once.
  auto exclusively(auto&& change) {
    if (phase != Phase::thinking) return change();
    const LockGuard guard(outbox.lock());
    return change();
  }

  /// Call this after `state` has been replaced from outside.
  void forget_caches() {
    index.invalidate();
    state.tree.commanders_stale = true;
    dispatcher.clear();
    committer.courier.clear();
    committer.edits.clear();
    departures.clear();
  }

  Frame frame_of(const WorldView& view) const {
    return {state.clock(),
            state.config.seed,
            &view,
            &state.ledger,
            &players,
            &state.claims,
            committer.tree_code != nullptr ? committer.tree_code->commands : nullptr};
  }

  float max_loudness() const { return clamp(state.config.max_loudness, 0.0F, 100.0F); }

  void set_config(const Config& config) {
    rates_changed = rates_changed || !(ThinkRates(config) == ThinkRates(state.config));
    state.config = config;
    index.invalidate();
    if (phase != Phase::committing) take_up_rates();
  }

  /// Nobody waits out an interval that no longer applies, and sleepers are judged again.
  void take_up_rates() {
    if (!std::exchange(rates_changed, false) || state.population.size() == 0) return;
    state.hasten(ThinkRates(state.config).base);
    state.players_changed = true;
  }

  /// Makes ready for a creature that has been constructed in its place.
  WITS_DETAIL_NOINLINE void enrol(std::uint32_t number, EntityId id) {
    state.population.add(number, id);
    state.population.slot(number).due = state.now + Tick{phase == Phase::committing && !skipped};
    state.enrol(number);
  }
};

}  // namespace wits::detail
