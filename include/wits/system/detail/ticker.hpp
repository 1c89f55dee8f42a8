// The three phases of a tick, and all else that a system compiles for one type of world.
#pragma once

#include <cstdint>
#include <wits/system/detail/interventions.hpp>

namespace wits::detail {

/// Its members are defined outside it, so that WITS_DECLARE_WORLD can leave them to one file.
template <class W>
struct Ticker : SystemCore {
  Ticker(Memory* resource, std::span<const SpeciesType* const> species, Scan scan);
  Ticker(const Ticker&) = delete;
  Ticker(Ticker&&) noexcept = default;
  Ticker& operator=(Ticker&&) noexcept = default;
  ~Ticker();

  Scan scan_nearest;

  // These return false, after reporting misuse, if it is not the time.
  bool begin(W& world, Jobs jobs);
  bool commit(W& world, Observers observers);
  bool may_change_creatures();
  bool may_spawn(const W& world, EntityId id);

  void think(const W& world, std::size_t first, std::size_t last, Observers observers);
  /// The others think as if nobody were watching, and so keep their short cuts.
  void think_observing_one(const W& world, std::size_t first, std::size_t last, Observers observers,
                           EntityId only) {
    const std::uint32_t number = state.population.find(only);
    const std::size_t end = lesser(last, think_order.numbers.size());
    for (std::size_t at = first; number != none && at < end; ++at) {
      if (think_order.numbers[at] != number) continue;
      think(world, first, at, {});
      think(world, at, at + 1, observers);
      first = at + 1;
      break;
    }
    think(world, first, last, {});
  }
  /// Ends a tick that an exception has cut short.
  void recover();
  void intervene(W& world, const Intervention& what, Observers observers);
  /// Lends a creature that is being spawned a context for `roll`.
  void introduce(const W& world, EntityId id, void* creature, void (*roll)(void*, const Guest&));

  /// Call this before `state` gains a node or a message. See tree_code.hpp.
  void use_tree();
  Result<NodeId> add_node(const NodeConfig& config, EntityId body);
  /// A creature with no node is lent a hidden one. Nothing, after misuse, if it is not the time.
  std::optional<NodeId> node_to_order(EntityId body);
  /// An edit that has to wait is checked now, and again when it is made.
  Result<> edit(const TreeEdit& change);

 private:
  WITS_DETAIL_NOINLINE void open_commit() {
    phase = Phase::committing;
    earful.forget(state.heard, state.population, state.now);
    committer.open(state, outbox, std::exchange(broken, false));
  }

  /// Calls no hook. What is left for the engine, and the despawns that wait, go to the next commit.
  WITS_DETAIL_NOINLINE void close_commit() {
    // A faulty adapter has had its one error by now.
    if constexpr (World<W>) committer.deliver(state, static_cast<W*>(nullptr), think_order, outbox);
    committer.make_edits(state);
    think_order.due.clear();
    state.now += static_cast<Tick>(!skipped);
    phase = Phase::between_ticks;
    take_up_rates();
  }

  WITS_DETAIL_NOINLINE void tie_up_loose_ends(W& world) {
    while (!state.loose_ends.empty()) {
      const LooseEnd end = state.loose_ends.back();
      state.loose_ends.pop_back();
      if (!end.body) continue;
      Slot slot{.id = end.body, .destination = {}};
      slot.set((end.stop ? Slot::move_changed : 0U) | (end.clear_aim ? Slot::aim_cleared : 0U));
      deliver_slot(world, slot);
      if constexpr (TakesRequests<W>) {
        if (end.abandoned != RequestId{} && alive(world, end.body))
          try_apply(world, end.body, Abandoned{end.abandoned});
      }
    }
  }

  void line_up(W& world, Jobs jobs) {
    rates = ThinkRates(state.config);
    if (const float reach = typical_reach(world) * 1.001F;
        reach > row_height * 1.3F || reach * 1.3F < row_height)
      row_height = reach;
    if constexpr (HandsOverBodies<W>) index.update(world, row_height, max_loudness(), jobs);
    players.update(world, state.players);
    const ViewOf<W> view({world, &index, max_loudness()});
    if (committer.tree_code != nullptr)
      committer.tree_code->deliver(dispatcher, state, frame_of(view));
    state.ledger.sweep(state.now, [&](EntityId id) { return is_living_body(world, id); });
    if (!state.ledger.query_line.empty()) state.give_query_turns();
    wake(state.tree.disturbed);
    wake(state.to_wake);
    noise_spreader.spread(state, view.neighbours, rates, frame_of(view));
    waker.wake_near_players(state, view.neighbours, rates, players);
    state.thinks +=
        state.schedule.take(state.now, state.config.max_thinks, state.population, think_order.due);
    think_order.arrange(std::as_const(world), state.population, row_height);
    earful.gather(state.heard, state.population, think_order.due);
  }

  /// That of the commonest species, which the grids are laid out for.
  float typical_reach(const W& world) const {
    const ViewOf<W> view({world, nullptr, max_loudness()});
    const Population& population = state.population;
    std::uint32_t commonest = 0;
    for (std::uint32_t i = 1; i < population.types().size(); ++i)
      commonest = population.count(i) > population.count(commonest) ? i : commonest;
    for (std::uint32_t i = 0; i < population.pages().size(); ++i) {
      const PageEntry& entry = population.pages()[i];
      if (entry.used == 0 || entry.species != commonest) continue;
      const auto first = static_cast<std::uint32_t>(std::countr_zero(entry.used));
      return greater(population.senses(i * page_size + first, frame_of(view)).acuity.reach(1),
                     2.0F);
    }
    return 10;
  }

  void wake(Array<EntityId>& ids) {
    for (const EntityId id : ids) {
      if (const std::uint32_t number = state.population.find(id); number != none)
        state.rouse(number, rates.awake_thinks);
    }
    ids.clear();
  }
};

template <class W>
Ticker<W>::Ticker(Memory* resource, std::span<const SpeciesType* const> species, Scan scan)
    : SystemCore(resource, species), scan_nearest(scan) {}

template <class W>
Ticker<W>::~Ticker() = default;

template <class W>
bool Ticker<W>::begin(W& world, Jobs jobs) {
  recover();
  if (!expect(at_rest() && !observing, "a tick began before the last one's `commit` was over"))
    return false;
  phase = Phase::beginning;
  // If a hook throws before anyone is taken from the schedule, the tick has not happened.
  const ScopeExit undone{[&] {
    if (phase != Phase::beginning) return;
    index.invalidate();
    broken = !think_order.due.empty();
    phase = broken ? Phase::thinking : Phase::between_ticks;
    think_order.numbers.clear();
  }};
  skipped = state.paused;
  outbox.clear();
  dispatcher.orders.clear();
  dispatcher.reports.clear();
  skipped ? think_order.numbers.clear() : line_up(world, jobs);
  phase = Phase::thinking;
  return true;
}

template <class W>
void Ticker<W>::think(const W& world, std::size_t first, std::size_t last, Observers observers) {
  if (!expect(phase == Phase::thinking && first <= last && last <= think_order.numbers.size(),
              "`think` takes a range within what `begin` returned, before `commit`")) {
    return;
  }
  bool returned = false;
  exclusively([&] { ++thinks_under_way; });
  const ScopeExit over{[&] {
    exclusively([&] {
      --thinks_under_way;
      broken = broken || !returned;
    });
  }};
  const ViewOf<W> view({world, &index, max_loudness()});
  const Frame frame = frame_of(view);
  const std::uint32_t* const numbers = think_order.numbers.data();
  bool sound = true;
  for (std::uint32_t i = 0; sound && i < think_order.species.size(); ++i) {
    const std::size_t end = think_order.species[i].first + think_order.species[i].count;
    const std::size_t from = greater<std::size_t>(first, think_order.species[i].first);
    if (from >= lesser(last, end)) continue;
    sound = ThinkBatch<W>(*this, view.neighbours, frame, i, observers)
                .run(numbers + from, numbers + lesser(last, end), numbers + end, scan_nearest);
  }
  returned = true;
}

template <class W>
bool Ticker<W>::commit(W& world, Observers observers) {
  if (!expect(phase == Phase::thinking, "`commit` needs a `begin` before it") ||
      !expect(exclusively([&] { return thinks_under_way == 0; }),
              "`commit` was called before a `think` had returned")) {
    return false;
  }
  open_commit();
  const ScopeExit over{[&] { close_commit(); }};
  if (!state.loose_ends.empty()) tie_up_loose_ends(world);
  committer.courier.flush(world, 0);
  committer.deliver(state, &world, think_order, outbox);
  catch_up(*this, world, observers);
  return true;
}

template <class W>
void Ticker<W>::recover() {
  if (phase != Phase::thinking || !exclusively([&] { return broken && thinks_under_way == 0; }))
    return;
  open_commit();
  close_commit();
}

template <class W>
bool Ticker<W>::may_change_creatures() {
  recover();
  return expect(
      !is_thinking(),
      "spawn, answer, tell, set_config and the like cannot be called between `begin` and `commit`");
}

template <class W>
WITS_DETAIL_NOINLINE bool Ticker<W>::may_spawn(const W& world, EntityId id) {
  return may_change_creatures() && expect(id && alive(world, id), "`spawn` needs a living body") &&
         expect(state.population.find(id) == none,
                "`spawn` was given a body that has a creature already");
}

template <class W>
void Ticker<W>::intervene(W& world, const Intervention& what, Observers observers) {
  recover();
  // A creature that stays must first be rid of the intents that this tick's think left.
  if (defers() || intervention_depth >= max_intervention_depth ||
      (what.control != nullptr && !at_rest())) {
    return exclusively([&] { interventions.push_back(what); });
  }
  intervene_now(*this, world, what, observers);
  if (at_rest()) catch_up(*this, world, observers);
}

template <class W>
void Ticker<W>::introduce(const W& world, EntityId id, void* creature,
                          void (*roll)(void*, const Guest&)) {
  const ViewOf<W> view({world, nullptr, max_loudness()});
  roll(creature, {frame_of(view), id});
}

template <class W>
void Ticker<W>::use_tree() {
  if (committer.tree_code == nullptr) committer.tree_code = &all_tree_code;
}

template <class W>
Result<NodeId> Ticker<W>::add_node(const NodeConfig& config, EntityId body) {
  recover();
  if (is_thinking()) return Error{"a node cannot be added between `begin` and `commit`"};
  if (exiting && exiting_has_node)
    return Error{"a node cannot be added from the exit of a creature that has one"};
  use_tree();
  return detail::add_node(state, config, body);
}

template <class W>
std::optional<NodeId> Ticker<W>::node_to_order(EntityId body) {
  const std::uint32_t number = state.population.find(body);
  if (number == none) return NodeId{};
  if (const std::uint32_t node = state.population.node(number); node != none)
    return state.tree.forest.id_at(node);
  if (!may_change_creatures() ||
      !expect(!(exiting && exiting_has_node),
              "a lone creature cannot be ordered from the exit of one that has a node")) {
    return {};
  }
  use_tree();
  return add_hidden_node(state, number);
}

template <class W>
Result<> Ticker<W>::edit(const TreeEdit& change) {
  recover();
  if (Result<> allowed = check_edit(state.tree.forest, change); !allowed) return allowed;
  if (defers())
    exclusively([&] { committer.edits.push_back(change); });
  else
    make_edit(state, change);
  return {};
}

}  // namespace wits::detail
