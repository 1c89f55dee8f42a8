// The three phases of a tick, in one type of world.
#pragma once

#include <cstdint>
#include <wits/system/detail/despawn.hpp>

namespace wits::detail {

template <class W>
struct Ticker : SystemCore {
  Ticker(Memory* resource, std::span<const SpeciesType* const> species, Scan scan)
      : SystemCore(resource, species), scan_nearest(scan) {}

  Scan scan_nearest;

  /// False, after reporting misuse, if a tick is under way.
  bool begin(W& world) {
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
    skipped ? think_order.numbers.clear() : line_up(world);
    phase = Phase::thinking;
    return true;
  }

  void think(const W& world, std::size_t first, std::size_t last, Observers observers) {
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

  /// False, after reporting misuse, if it is not the time.
  bool commit(W& world, Observers observers) {
    if (!expect(phase == Phase::thinking, "`commit` needs a `begin` before it") ||
        !expect(exclusively([&] { return thinks_under_way == 0; }),
                "`commit` was called before a `think` had returned")) {
      return false;
    }
    open_commit();
    const ScopeExit over{[&] { close_commit(); }};
    committer.courier.flush(world, 0);
    committer.deliver(state, &world, think_order, outbox);
    catch_up(*this, world, observers);
    return true;
  }

  /// Ends a tick that an exception has cut short.
  void recover() {
    if (phase != Phase::thinking || !exclusively([&] { return broken && thinks_under_way == 0; }))
      return;
    open_commit();
    close_commit();
  }

 private:
  void open_commit() {
    phase = Phase::committing;
    committer.open(state, outbox, std::exchange(broken, false));
  }

  /// Calls no hook. What is left for the engine, and the despawns that wait, go to the next commit.
  void close_commit() {
    committer.deliver(state, static_cast<W*>(nullptr), think_order, outbox);
    committer.make_edits(state);
    think_order.due.clear();
    state.now += static_cast<Tick>(!skipped);
    phase = Phase::between_ticks;
    take_up_rates();
  }

  void line_up(W& world) {
    rates = ThinkRates(state.config);
    const float row_height = typical_reach() * 1.001F;
    if constexpr (HandsOverBodies<W>) index.update(world, row_height, max_loudness());
    players.update(world, state.players);
    const ViewOf<W> view({world, &index, max_loudness()});
    if (committer.tree_code != nullptr)
      committer.tree_code->deliver(dispatcher, state, frame_of(view));
    wake(state.tree.disturbed);
    wake(state.to_wake);
    waker.spread_noises(state, view.neighbours, rates, keenest_hearing());
    waker.wake_near_players(state, view.neighbours, rates, players);
    state.thinks +=
        state.schedule.take(state.now, state.config.max_thinks, state.population, think_order.due);
    think_order.arrange(std::as_const(world), state.population, row_height, index.scratch);
  }

  /// Where senses can change, any creature might hear a noise as far as it carries.
  float keenest_hearing() const {
    float keenest = 0;
    for (const SpeciesType* const type : state.population.types()) {
      if (type == nullptr) continue;
      keenest = greater(
          keenest, type->fixed_senses != nullptr ? type->fixed_senses->acuity.hearing : 1.0e6F);
    }
    return keenest;
  }

  /// That of the commonest species, which the grids are laid out for.
  float typical_reach() const {
    const Population& population = state.population;
    std::uint32_t commonest = 0;
    for (std::uint32_t i = 1; i < population.types().size(); ++i)
      commonest = population.count(i) > population.count(commonest) ? i : commonest;
    for (std::uint32_t i = 0; i < population.pages().size(); ++i) {
      const PageEntry& entry = population.pages()[i];
      if (entry.used == 0 || entry.species != commonest) continue;
      const auto first = static_cast<std::uint32_t>(std::countr_zero(entry.used));
      return greater(population.acuity(i * page_size + first).reach(1), 2.0F);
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

}  // namespace wits::detail
