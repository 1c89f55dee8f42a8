// Runs the thinks of one species' share of a range, in batches that share a scan.
#pragma once

#include <cstdint>
#include <wits/agent/detail/by_action.hpp>
#include <wits/agent/detail/commanded_think.hpp>
#include <wits/perception/detail/scan.hpp>
#include <wits/system/detail/waking.hpp>

namespace wits::detail {

/// Chooses and executes with instincts and orders, or with `halt` ends the running action.
template <class C, class W, class Watcher>
WITS_DETAIL_NOINLINE void do_duty(Think<C, W, Watcher> think, NodeMind& duties,
                                  const ExitReason* halt) {
  CommandedThink commanded(think, duties);
  halt != nullptr ? commanded.halt(*halt) : commanded.decide();
  ThinkState& thinking = Inside<Context>::of(think.context());
  thinking.target = nullptr;
  thinking.posting = nullptr;
}

template <class W>
using OnDuty = void (*)(void* creature, Context&, const W&, NodeMind&, const ExitReason* halt);

/// What one thread needs to make creatures think. It writes only to them, their nodes and the
/// outbox.
template <class W, class Watcher>
struct ThinkBatch {
  SystemState& state;
  const Neighbours<W>& neighbours;
  const Frame& frame;
  const ThinkRates& rates;
  Outbox& outbox;
  Watcher& observer;
  const OnDuty<W>* on_duty_by_species;

  /// `limit` is how far it may read ahead in `numbers`.
  template <class C>
  void run(const std::uint32_t* numbers, const std::uint32_t* last, const std::uint32_t* limit,
           Scan scan_nearest) const {
    Batch<C> batch;
    while (numbers != last) {
      LetterWriter writer{outbox};
      numbers = admit(numbers, last, batch, writer);
      if constexpr (HandsOverBodies<W>) scan_nearest(batch.lookers, *neighbours.index);
      think(batch, numbers, limit, writer);
    }
  }

  /// Exits a creature's action and stops it.
  template <class C>
  WITS_DETAIL_NOINLINE void halt(std::uint32_t number, ExitReason reason,
                                 LetterWriter& writer) const {
    Slot& slot = state.population.slot(number);
    C& creature = state.population.template creature<C>(number);
    const Pose pose = frame.view->pose(slot.id);
    const Body body = pose.present ? pose.body : Body{creature.home(), {}};
    Context context({&frame, &slot, &body, &writer, number});
    const Think<C, W, Watcher> think(creature, context, neighbours.world, observer);
    think.start();
    NodeMind* const duties = duties_of(number);
    duties != nullptr ? on_duty(think, creature, number, *duties, &reason) : think.halt(reason);
    think.end();
  }

 private:
  /// In two steps, because a node says where its lists are.
  WITS_DETAIL_INLINE void prefetch_duties(std::uint32_t later, std::uint32_t sooner) const {
    if (const NodeMind* const duties = duties_of(later)) duties->prefetch_self();
    if (const NodeMind* const duties = duties_of(sooner)) duties->prefetch_lists();
  }

  /// Whether distance sets how often creatures think.
  bool is_scaled() const { return HasOwnMetric<W> || !frame.players->all().empty(); }

  WITS_DETAIL_INLINE NodeMind* duties_of(std::uint32_t number) const {
    const std::uint32_t node = state.population.node(number);
    return node != none ? &state.tree.forest[node].duties : nullptr;
  }

  template <class C>
  struct Batch {
    struct Entry {
      C* creature;
      Slot* slot;
      std::uint32_t number;
      Body body;
    };
    ScanBatch lookers;
    Entry thinkers[ScanBatch::capacity];
    const IndexedBody* closest_player = nullptr;  // The last one's: a good guess for its neighbour.
  };

  /// Fills the batch with those who are alive and awake, and schedules each creature's next think.
  /// Returns where it stopped.
  template <class C>
  const std::uint32_t* admit(const std::uint32_t* numbers, const std::uint32_t* last,
                             Batch<C>& batch, LetterWriter& writer) const {
    const W& world = neighbours.world;
    const PageEntry* const pages = state.population.pages().data();
    const bool scaled = is_scaled();
    const Tick now = state.now;
    const Tick base = rates.base;
    unsigned count = 0;
    ScanBatch::Summary summary;
    for (; numbers != last && count != ScanBatch::capacity; ++numbers) {
      const std::uint32_t number = *numbers;
      Page& page = *pages[number / page_size].page;
      Slot& slot = page.slots[number % page_size];
      const EntityId id = slot.id;
      if (!expect((slot.flags & Slot::has_thought) == 0, "two ranges given to `think` overlap"))
        continue;
      slot.unset(Slot::asleep);
      slot.set(Slot::has_thought);
      if (!alive(world, id)) [[unlikely]] {
        slot.due = dead;
        halt<C>(number, ExitReason::died, writer);
        continue;
      }
      const Body body = body_of(world, id);
      if (!in_world(body.position)) [[unlikely]] {
        slot.due = now + base;  // It waits, as it is, for the engine to put it back.
        continue;
      }
      const Tick interval =
          scaled ? interval_of(number, id, {body.position.x, body.position.y, body.position.z},
                               batch.closest_player)
                 : base;
      if (interval == 0) [[unlikely]] {
        // A metric of the engine's own cannot be searched by place, so its sleepers are polled.
        slot.due = HasOwnMetric<W> ? ThinkRates::next(now, rates.slowest, id) : dormant;
        slot.set(Slot::asleep);
        halt<C>(number, ExitReason::dormant, writer);
        continue;
      }
      slot.due = ThinkRates::next(now, interval, id);
      C& creature = page.creatures<C>()[number % page_size];
      auto& thinker = batch.thinkers[count];
      thinker.creature = &creature;
      thinker.slot = &slot;
      thinker.number = number;
      assign(thinker.body.position, body.position);
      assign(thinker.body.facing, body.facing);
      if constexpr (HandsOverBodies<W>) {
        const Acuity& acuity = acuity_of(creature);
        const Kinds kinds = kinds_of(world, id);
        batch.lookers.set(count, body, kinds, acuity);
        summary.add(body, kinds);
        if (!HasFixedSenses<C> || count == 0) summary.add(acuity);
      }
      ++count;
    }
    batch.lookers.count = count;
    batch.lookers.all = summary;
    return numbers;
  }

  /// Meanwhile it asks for the memory of those that come `next`, which is scattered. One
  /// creature's at a time is faster than a batch's at once, which overflows the processor's queue.
  template <class C>
  void think(Batch<C>& batch, const std::uint32_t* next, const std::uint32_t* limit,
             LetterWriter& writer) const {
    const PageEntry* const pages = state.population.pages().data();
    const std::ptrdiff_t ahead = limit - next;
    const bool scaled = is_scaled();
    const bool has_tree = !state.tree.forest.nodes.empty();
    const bool has_noises = !state.heard.hearers.empty();

    const auto horizons = Inside<BoardOf<C>>::horizons(frame.clock);
    ScanResults results;
    Context context({&frame, nullptr, nullptr, &writer});
    ThinkState& thinking = Inside<Context>::of(context);
    ByAction order;
    for (unsigned turn = 0, gathered = 0, count = batch.lookers.count; turn < count; ++turn) {
      if (turn == gathered) [[unlikely]] {
        gathered = count;
        if constexpr (HandsOverBodies<W>)
          gathered = results.gather(neighbours, batch.lookers, turn, state.now);
        order = {};
        for (unsigned i = turn; i < gathered; ++i) order.add(i, *batch.thinkers[i].creature);
      }
      if (turn < ahead) {
        const std::uint32_t number = next[turn];
        const std::uint32_t later =
            next[lesser<std::ptrdiff_t>(turn + ScanBatch::capacity, ahead - 1)];
        Page& page = *pages[number / page_size].page;
        prefetch(pages[later / page_size].page->slots + later % page_size);
        prefetch_object(page.creatures<C>() + number % page_size);
        prefetch_body(neighbours.world, page.slots[number % page_size].id);
        if (has_tree) prefetch_duties(next[lesser<std::ptrdiff_t>(turn + 16, ahead - 1)], number);
        if (scaled) prefetch(page.awake_thinks);
      }
      const unsigned i = order.take();
      const auto& thinker = batch.thinkers[i];
      thinking.turn_to(thinker.slot, &thinker.body, thinker.number);
      const Think<C, W, Watcher> think(*thinker.creature, context, neighbours.world, observer);
      think.start();
      think.perceive_and_analyze(
          neighbours, horizons,
          has_noises ? state.heard.by(thinker.number) : std::span<const Sighting>(),
          [&](const auto& eyes) WITS_DETAIL_INLINE_LAMBDA {
            if constexpr (HandsOverBodies<W>)
              eyes.perceive(batch.lookers, results, i);
            else
              eyes.search(eyes.acuity.interests.bits);
          });
      NodeMind* const duties = has_tree ? duties_of(thinker.number) : nullptr;
      duties != nullptr ? on_duty(think, *thinker.creature, thinker.number, *duties, nullptr)
                        : think.decide();
      think.end();
    }
  }

  /// With no observer, this goes through the table that tree_code.hpp explains.
  template <class C>
  WITS_DETAIL_INLINE void on_duty(const Think<C, W, Watcher>& think, [[maybe_unused]] C& creature,
                                  [[maybe_unused]] std::uint32_t number, NodeMind& duties,
                                  const ExitReason* halt) const {
    if constexpr (std::is_same_v<Watcher, Observer>) {
      on_duty_by_species[state.population.species(number)](&creature, think.context(),
                                                           neighbours.world, duties, halt);
    } else {
      do_duty(think, duties, halt);
    }
  }

  /// Ticks to its next think, or zero if it is to be dormant.
  WITS_DETAIL_NOINLINE Tick interval_of(std::uint32_t number, [[maybe_unused]] EntityId id,
                                        [[maybe_unused]] Vec3 at,
                                        [[maybe_unused]] const IndexedBody*& closest_player) const {
    float distance = 0;
    if constexpr (HasOwnMetric<W>) {
      distance = neighbours.world.think_distance(to_engine<W>(id)) / W::space.units_per_metre;
    } else {
      const PlayerTree::Closest closest = frame.players->closest(at, closest_player);
      closest_player = closest.player;
      distance = root(closest.distance_squared);
    }
    std::uint8_t& awake = state.population.page(number).awake_thinks[number % page_size];
    if (awake != 0) {
      --awake;
      return rates.base;
    }
    if (distance > rates.dormant_distance) {
      const NodeMind* const duties = duties_of(number);
      if (duties == nullptr || !duties->has_order()) return 0;
    }
    return rates.interval(distance);
  }
};

}  // namespace wits::detail
