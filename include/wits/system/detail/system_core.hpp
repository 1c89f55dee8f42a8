// All that an AISystem holds, whatever its world and species, and what may be done to it when.
#pragma once

#include <any>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <wits/system/detail/commit.hpp>
#include <wits/system/detail/frame_timer.hpp>
#include <wits/system/detail/noises.hpp>
#include <wits/system/detail/waking.hpp>

namespace wits::detail {

enum class Phase : std::uint8_t { between_ticks, beginning, thinking, committing };

struct Intervention {
  EntityId id;
  std::optional<ExitReason> reason{};  ///< Its action exits first, if there is one.
  /// What is then done to it. Null to despawn it.
  void (*control)(SystemState&, std::uint32_t number, Tick stun_ticks, Tick next_tick) = nullptr;
  Tick stun_ticks = 0;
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
        noise_spreader(resource),
        waker(resource),
        earful(resource),
        dispatcher(resource),
        think_order(resource, species.size()),
        outbox(resource),
        committer(resource),
        interventions(resource),
        bestiaries(resource) {}

  SystemState state;
  Memory* memory;

  // Caches and scratch space.
  ThinkRates rates;
  float row_height = 0;  ///< Of the grids. Changing it sorts every body again.
  BodyIndex index;
  PlayerTree players;
  NoiseSpreader noise_spreader;
  Waker waker;
  Earful earful;
  Dispatcher dispatcher;
  ThinkOrder think_order;
  Outbox outbox;
  Committer committer;
  Array<Intervention> interventions;  ///< That have been put off.
  /// By species: where its FileCreatures came from, so that `put_in` can find theirs.
  Array<std::any> bestiaries;
  FrameTimer frame_timer;
  unsigned tick_length_changes = 0;

  // Where the game's own code may be calling from.
  Phase phase = Phase::between_ticks;
  bool skipped = false;  ///< This tick began while paused.
  bool broken = false;   ///< An exception has cut a think of this tick short.
  bool exiting = false;  ///< An intervention is exiting an action.
  bool exiting_has_node = false;
  bool observing = false;      ///< An observer is being told of the commit.
  bool rates_changed = false;  ///< During this commit.
  unsigned intervention_depth = 0;
  unsigned thinks_under_way = 0;  ///< Under the outbox's lock.

  /// Whether the state is whole, and none of the library's code is at work on it.
  bool at_rest() const { return phase == Phase::between_ticks && intervention_depth == 0; }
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
    interventions.clear();
  }

  std::any& bestiary_of(std::uint32_t species) {
    while (bestiaries.size() <= species) bestiaries.push_back({});
    return bestiaries[species];
  }

  Frame frame_of(const WorldView& view) const {
    return {
        state.clock(), state.config.seed,
        &view,         &state.ledger,
        &players,      committer.tree_code != nullptr ? committer.tree_code->commands : nullptr};
  }

  /// The next to begin.
  Tick next_tick() const { return state.now + Tick{phase == Phase::committing && !skipped}; }

  float max_loudness() const { return clamp(state.config.max_loudness, 0.0F, 100.0F); }

  void set_config(const Config& config) {
    if (config.tick_seconds != state.config.tick_seconds && state.now != 0 &&
        ++tick_length_changes == 3) {
      // Not misuse, since a game may change it on purpose now and then.
      std::fputs(
          "wits: warning: Config::tick_seconds keeps changing, which stretches every timer. Keep "
          "it fixed, and give each frame's time to AISystem::advance.\n",
          stderr);
    }
    rates_changed = rates_changed || !(ThinkRates(config) == ThinkRates(state.config));
    if (config.max_loudness != state.config.max_loudness) index.invalidate();
    state.config = config;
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
    state.population.slot(number).due = next_tick();
    state.enrol(number);
  }
};

}  // namespace wits::detail
