// Runs the thinks of one species' share of a range, in batches that share a scan.
#pragma once

#include <cstdint>
#include <wits/agent/commanded_think.hpp>
#include <wits/system/waking.hpp>

namespace wits::detail {

/// What one thread needs to make creatures think. It writes only to them, their nodes and the
/// outbox.
template <class W, class Watcher>
struct Turns {
  SystemState& state;
  const Neighbours<W>& neighbours;
  const Frame& frame;
  const Pace& pace;
  Outbox& outbox;
  Watcher& observer;

  /// `limit` is how far it may read ahead in `numbers`.
  template <class C>
  void run(const std::uint32_t* numbers, const std::uint32_t* last, const std::uint32_t* limit,
           Scan scan_nearest) const {
    const Population& population = state.population;
    const W& world = neighbours.world;
    Lookers lookers;
    std::uint32_t thinkers[Lookers::capacity];
    const IndexedBody* closest_player = nullptr;
    while (numbers != last) {
      LetterWriter writer{outbox};
      lookers.count = lookers.wanted = 0;
      for (; numbers != last && lookers.count != Lookers::capacity; ++numbers) {
        const std::uint32_t number = *numbers;
        Slot& slot = population.slot(number);
        if (!expect((slot.flags & Slot::yet_to_think) != 0, "two ranges given to `think` overlap"))
          continue;
        slot.unset(Slot::yet_to_think | Slot::asleep);
        if (!alive(world, slot.id)) [[unlikely]] {
          slot.due = dead;
          halt<C>(number, ExitReason::died, writer);
          continue;
        }
        const Body body = body_of(world, slot.id);
        if (!in_world(body.position)) [[unlikely]] {
          slot.due = state.now + pace.base;  // It waits, as it is, for the engine to put it back.
          continue;
        }
        const Tick interval = interval_of(number, slot, body, closest_player);
        if (interval == 0) [[unlikely]] {
          // A metric of the engine's own cannot be searched by place, so its sleepers are polled.
          slot.due = HasOwnMetric<W> ? Pace::next(state.now, pace.slowest, slot.id) : dormant;
          slot.set(Slot::asleep);
          halt<C>(number, ExitReason::dormant, writer);
          continue;
        }
        slot.due = Pace::next(state.now, interval, slot.id);
        thinkers[lookers.count] = number;
        lookers.add(body, kinds_of(world, slot.id), acuity_of(population.creature<C>(number)));
      }
      if constexpr (HandsOverBodies<W>) scan_nearest(lookers, *neighbours.index);
      for (unsigned i = 0; i < lookers.count; ++i) {
        if (limit - numbers > i) prefetch_thinker<C>(numbers[i]);
        if (limit - numbers > i + Lookers::capacity)
          prefetch(&population.slot(numbers[i + Lookers::capacity]));
        think<C>(thinkers[i], lookers, i, writer);
      }
    }
  }

  /// Exits a creature's action and stops it.
  template <class C>
  WITS_DETAIL_NOINLINE void halt(std::uint32_t number, ExitReason reason,
                                 LetterWriter& writer) const {
    Slot& slot = state.population.slot(number);
    C& creature = state.population.template creature<C>(number);
    const Body body = frame.view->pose(slot.id).value_or(Pose{{creature.home(), {}}, {}, {}}).body;
    Context context({&frame, &slot, &body, &writer, number});
    Think<C, W, Watcher> think(creature, context, neighbours.world, observer);
    Duties* const duties = duties_of(number);
    duties != nullptr ? CommandedThink(think, *duties).halt(reason) : think.halt(reason);
  }

 private:
  WITS_DETAIL_INLINE Duties* duties_of(std::uint32_t number) const {
    const std::uint32_t node = state.population.node(number);
    return node != none ? &state.tree.forest[node].duties : nullptr;
  }

  template <class C>
  WITS_DETAIL_INLINE void prefetch_thinker(std::uint32_t number) const {
    const auto* const bytes =
        reinterpret_cast<const char*>(&state.population.template creature<C>(number));
    for (std::size_t offset = 0; offset < lesser<std::size_t>(sizeof(C), 256); offset += 64)
      prefetch(bytes + offset);
    prefetch(bytes + lesser<std::size_t>(sizeof(C), 256) - 1);
    prefetch_body(neighbours.world, state.population.slot(number).id);
  }

  /// Ticks to its next think, or zero if it is to be dormant.
  WITS_DETAIL_INLINE Tick interval_of(std::uint32_t number, [[maybe_unused]] const Slot& slot,
                                      [[maybe_unused]] const Body& body,
                                      [[maybe_unused]] const IndexedBody*& closest_player) const {
    float distance = 0;
    if constexpr (HasOwnMetric<W>) {
      distance = neighbours.world.think_distance(to_engine<W>(slot.id)) / W::space.units_per_metre;
    } else {
      if (frame.players->all().empty()) return pace.base;
      const PlayerTree::Closest closest = frame.players->closest(body.position, closest_player);
      closest_player = closest.player;
      distance = std::sqrt(closest.distance_squared);
    }
    std::uint8_t& awake = state.population.page(number).awake_thinks[number % page_size];
    if (awake != 0) {
      --awake;
      return pace.base;
    }
    if (distance > pace.dormant_distance) {
      const Duties* const duties = duties_of(number);
      if (duties == nullptr || !duties->has_order()) return 0;
    }
    return pace.interval(distance);
  }

  template <class C>
  WITS_DETAIL_INLINE void think(std::uint32_t number, const Lookers& lookers, unsigned i,
                                LetterWriter& writer) const {
    const Body body = lookers.body(i);
    Context context({&frame, &state.population.slot(number), &body, &writer, number});
    Think<C, W, Watcher> think(state.population.template creature<C>(number), context,
                               neighbours.world, observer);
    think.perceive_and_analyze(neighbours, state.heard.by(number), [&](const auto& eyes) {
      if constexpr (HandsOverBodies<W>)
        eyes.perceive(lookers, i);
      else
        eyes.search(eyes.acuity.interests.bits);
    });
    Duties* const duties = duties_of(number);
    duties != nullptr ? CommandedThink(think, *duties).decide() : think.decide();
  }
};

}  // namespace wits::detail
