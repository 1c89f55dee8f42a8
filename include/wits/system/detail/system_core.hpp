// The three phases of a tick, and the caches that they share.
#pragma once

#include <cstdint>
#include <wits/system/detail/commit.hpp>
#include <wits/system/detail/think_batch.hpp>

namespace wits::detail {

enum class Phase : std::uint8_t { between_ticks, thinking, committing };

template <class T>
constexpr SpeciesType species_type() {
  if constexpr (IsCreature<T>)
    return SpeciesType::of<T>();
  else
    return {};
}

/// A species' number is its position in `Types`, which may also hold commanders.
template <class W, class... Types>
struct SystemCore {
  static constexpr SpeciesType types[] = {species_type<Types>()..., {}};

  struct Departure {
    EntityId id;
    ExitReason reason{};
  };

  SystemCore(const Config& config, Memory* resource, Scan scan_with)
      : state(config, resource, types, sizeof...(Types)),
        memory(resource),
        scan_nearest(scan_with),
        index(resource),
        players(resource),
        waker(resource),
        post(resource),
        think_order(resource, sizeof...(Types)),
        outbox(resource),
        committer(resource),
        departures(resource) {}

  SystemState state;
  Memory* memory;
  Scan scan_nearest;
  Phase phase = Phase::between_ticks;
  bool skipped = false;  ///< This tick began while paused.
  ThinkRates rates;
  BodyIndex index;
  PlayerTree players;
  Waker waker;
  Dispatcher post;
  ThinkOrder think_order;
  Outbox outbox;
  Committer committer;
  Array<Departure> departures;  ///< Put off until the commit.

  /// Call this before `state` gains a node or a message. See tree_code.hpp.
  void use_tree() {
    static constexpr OnDuty<W> by_species[] = {on_duty<Types>()..., nullptr};
    on_duty_ = by_species;
    committer.tree_code = &all_tree_code;
    deliver_ = [](SystemCore& self, const Frame& frame) {
      self.post.deliver(self.state.tree, frame, &knows, &self);
    };
  }

  /// Call this after `state` has been replaced or changed from outside.
  void forget_caches() {
    index.invalidate();
    state.tree.commanders_stale = true;
    post.orders.clear();
    post.reports.clear();
  }

  /// Calls `visit(creature)` with its true type.
  void visit(std::uint32_t number, auto&& with) const {
    visit_type<Types...>(state.population.species(number), [&]<class C>(Tag<C>) {
      if constexpr (IsCreature<C>) with(state.population.template creature<C>(number));
    });
  }

  std::uint32_t begin(W& world) {
    phase = Phase::thinking;
    skipped = state.paused;
    outbox.clear();
    think_order.due.clear();

    post.orders.clear();
    post.reports.clear();
    if (skipped) {
      think_order.numbers.clear();
      return 0;
    }
    rates = ThinkRates(state.config);
    const float row_height = typical_reach() * 1.001F;
    if constexpr (HandsOverBodies<W>) index.update(world, row_height, max_loudness());
    players.update(world, state.players);
    const ViewOf<W> view = view_of(world, true);
    if (deliver_ != nullptr) deliver_(*this, frame_of(view));
    wake(state.tree.disturbed);
    wake(state.to_wake);
    waker.spread_noises(state, view.neighbours, rates, keenest_hearing,
                        [&](std::uint32_t number) { return acuity(number); });
    waker.wake_near_players(state, view.neighbours, rates, players);
    const std::uint32_t count =
        state.schedule.take(state.now, state.config.max_thinks, state.population, think_order.due);
    think_order.arrange(std::as_const(world), state.population, row_height, index.scratch);
    state.thinks += count;
    return count;
  }

  template <class Watcher>
  void think(const W& world, std::uint32_t first, std::uint32_t last, Watcher& observer) {
    const ViewOf<W> view = view_of(world, true);
    const Frame frame = frame_of(view);
    const ThinkBatch<W, Watcher> turns{state,  view.neighbours, frame,   rates,
                                       outbox, observer,        on_duty_};
    const std::uint32_t* const numbers = think_order.numbers.data();
    for (std::size_t i = 0; i < sizeof...(Types); ++i) {
      const std::uint32_t end = think_order.species[i].first + think_order.species[i].count;
      const std::uint32_t from = greater(first, think_order.species[i].first);
      if (from >= lesser(last, end)) continue;
      visit_type<Types...>(i, [&]<class C>(Tag<C>) {
        if constexpr (IsCreature<C>)
          turns.template run<C>(numbers + from, numbers + lesser(last, end), numbers + end,
                                scan_nearest);
      });
    }
  }

  template <class Watcher>
  void commit(W& world, Watcher& observer) {
    phase = Phase::committing;
    if (!skipped) committer.commit(state, world, think_order, outbox);
    if (committer.tree_code != nullptr) committer.tree_code->make_edits(state, committer.edits);
    for (const Departure& departure : departures)
      despawn(world, departure.id, departure.reason, observer);
    departures.clear();
    think_order.due.clear();
    state.now += static_cast<Tick>(!skipped);
    phase = Phase::between_ticks;
  }

  template <class Watcher>
  void despawn(W& world, EntityId id, ExitReason reason, Watcher& observer) {
    const std::uint32_t number = state.population.find(id);
    if (number == none) return;
    const std::uint32_t first_chunk = outbox.size();
    const ViewOf<W> view = view_of(world, false);
    const Frame frame = frame_of(view);
    LetterWriter writer{outbox};
    visit(number, [&]<class C>(C& /*creature*/) {
      ThinkBatch<W, Watcher>{state, view.neighbours, frame, rates, outbox, observer, on_duty_}
          .template halt<C>(number, reason, writer);
    });
    outbox.for_each(first_chunk, [&](const Letter& letter, std::uint32_t /*address*/) {
      if (!letter.is<JoinLetter>()) committer.take_message(state, letter);
    });
    Slot slot = state.population.slot(number);
    if (phase == Phase::between_ticks && slot.due == dormant) --state.sleepers;
    think_order.strike(number);
    committer.erase(state, number,
                    reason == ExitReason::died ? Outcome::failed : Outcome::cancelled);
    deliver_slot(world, slot);
    outbox.for_each(first_chunk, [&](const Letter& letter, std::uint32_t /*address*/) {
      if (!is_message(letter)) deliver_letter(world, id, letter);
    });
    outbox.clear(first_chunk);
  }

 private:
  const OnDuty<W>* on_duty_ = nullptr;
  void (*deliver_)(SystemCore&, const Frame&) = nullptr;

  template <class C>
  static constexpr OnDuty<W> on_duty() {
    if constexpr (!IsCreature<C>)
      return nullptr;
    else
      return [](void* creature, Context& context, const W& world, NodeMind& duties,
                const ExitReason* halt) {
        Observer nobody;
        do_duty(Think<C, W, Observer>(*static_cast<C*>(creature), context, world, nobody), duties,
                halt);
      };
  }

  /// Where senses can change, any creature might hear a noise as far as it carries.
  static constexpr float keenest_hearing = [] {
    float keenest = 0;
    [[maybe_unused]] const auto take = [&]<class C>(Tag<C>) {
      if constexpr (HasFixedSenses<C>)
        keenest = greater(keenest, fixed_acuity<C>.hearing);
      else if constexpr (IsCreature<C>)
        keenest = 1.0e6F;
    };
    (take(Tag<Types>{}), ...);
    return keenest;
  }();

  float max_loudness() const { return clamp(state.config.max_loudness, 0.0F, 100.0F); }

  ViewOf<W> view_of(const W& world, bool indexed) const {
    return ViewOf<W>({world, indexed ? &index : nullptr, max_loudness()});
  }
  Frame frame_of(const WorldView& view) const {
    return {state.clock(), state.config.seed, &view, &players, &state.claims};
  }

  Acuity acuity(std::uint32_t number) const {
    Acuity found;
    visit(number, [&](const auto& creature) { found = acuity_of(creature); });
    return found;
  }

  /// That of the commonest species, which the grids are laid out for.
  float typical_reach() const {
    const Population& population = state.population;
    std::uint32_t commonest = 0;
    for (std::uint32_t i = 1; i < sizeof...(Types); ++i)
      commonest = population.count(i) > population.count(commonest) ? i : commonest;
    for (std::uint32_t i = 0; i < population.pages().size(); ++i) {
      const PageEntry& entry = population.pages()[i];
      if (entry.used == 0 || entry.species != commonest) continue;
      return greater(
          acuity(i * page_size + static_cast<std::uint32_t>(std::countr_zero(entry.used))).reach(1),
          2.0F);
    }
    return 10;
  }

  static bool knows(const void* self, EntityId body, std::uint64_t action) {
    const auto& ticker = *static_cast<const SystemCore*>(self);
    const std::uint32_t number = ticker.state.population.find(body);
    bool known = false;
    if (number != none)
      ticker.visit(number, [&]<class C>(const C& /*creature*/) {
        known = Inside<ModuleOf<C>>::find(action) != no_action;
      });
    return known;
  }

  void wake(Array<EntityId>& ids) {
    for (const EntityId id : ids) {
      if (const std::uint32_t number = state.population.find(id); number != none)
        state.rouse(number, rates.awake_thinks);
    }
    ids.clear();
  }
};

}  // namespace wits::detail
