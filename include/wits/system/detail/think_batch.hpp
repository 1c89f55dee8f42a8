// Runs the thinks of one species' share of a range, in batches that share a scan.
#pragma once

#include <cstdint>
#include <wits/agent/detail/by_action.hpp>
#include <wits/agent/detail/think.hpp>
#include <wits/perception/detail/scan.hpp>
#include <wits/system/detail/system_core.hpp>

namespace wits::detail {

/// Exits a creature's action and stops it.
WITS_DETAIL_NOINLINE inline void halt_creature(SystemState& state, const Frame& frame,
                                               std::uint32_t number, ExitReason reason,
                                               LetterWriter& writer, Observers observers) {
  const Population& population = state.population;
  Slot& slot = population.slot(number);
  const SpeciesType& type = population.type(number);
  const Pose pose = frame.view->pose(slot.id);
  const Body body = pose.present ? pose.body : Body{type.home(population.address(number)), {}};
  Context context(
      {&frame, &slot, &body, &writer, observers.of(population.species(number)), number});
  core_of(context).node = state.node_mind(number);
  const ScopeExit over{[&] { core_of(context).unbind(); }};
  type.halt(population.address(number), context, reason);
}

/// What one thread needs to make creatures think. It writes only to them, their nodes and the
/// outbox.
template <class W>
class ThinkBatch {
 public:
  ThinkBatch(SystemCore& core, const Neighbours<W>& neighbours, const Frame& frame,
             std::uint32_t species, Observers observers)
      : state_(core.state),
        rates_(core.rates),
        earful_(core.earful),
        neighbours_(neighbours),
        frame_(frame),
        type_(*core.state.population.types()[species]),
        species_(species),
        observers_(observers),
        writer_{core.outbox} {
    type_.horizons(frame.clock, horizons_);
  }

  /// `limit` is how far it may read ahead in `numbers`. False if it stopped at a misuse.
  bool run(const std::uint32_t* numbers, const std::uint32_t* last, const std::uint32_t* limit,
           Scan scan_nearest) {
    while (numbers != last && sound_) {
      numbers = admit(numbers, last);
      if constexpr (HandsOverBodies<W>) scan_nearest(lookers_, *neighbours_.index, nullptr, 0);
      think(numbers, last, limit, scan_nearest);
    }
    return sound_;
  }

 private:
  struct Entry {
    std::byte* creature;
    Slot* slot;
    std::uint32_t number;
    Body body;
    bool waking;
  };

  /// Whether distance sets how often creatures think.
  bool is_scaled() const { return HasOwnMetric<W> || !frame_.players->all().empty(); }

  /// Fills the batch with those who are alive and awake, and schedules each creature's next think.
  /// Returns where it stopped.
  const std::uint32_t* admit(const std::uint32_t* numbers, const std::uint32_t* last) {
    const W& world = neighbours_.world;
    const PageEntry* const pages = state_.population.pages().data();
    const bool scaled = is_scaled();
    const Tick now = state_.now;
    const Tick base = rates_.base;
    const std::size_t size = type_.size;
    const PreparedSenses* const fixed = type_.fixed_senses;
    unsigned count = 0;
    ScanBatch::Summary summary;
    if (fixed != nullptr) summary.add(fixed->acuity);
    for (; numbers != last && count != ScanBatch::capacity; ++numbers) {
      const std::uint32_t number = *numbers;
      Page& page = *pages[number / page_size].page;
      Slot& slot = page.slots[number % page_size];
      const EntityId id = slot.id;
      if (!expect((slot.flags & Slot::has_thought) == 0, "two ranges given to `think` overlap")) {
        sound_ = false;
        break;
      }
      const bool was_asleep = (slot.flags & Slot::asleep) != 0;
      slot.unset(Slot::asleep);
      slot.set(Slot::has_thought);
      if (!alive(world, id)) [[unlikely]] {
        slot.due = dead;
        halt_creature(state_, frame_, number, ExitReason::died, writer_, observers_);
        continue;
      }
      const Body body = body_of(world, id);
      if (!in_world(body.position)) [[unlikely]] {
        slot.due = now + base;  // It waits, as it is, for the engine to put it back.
        continue;
      }
      const Tick interval = scaled ? interval_of(number, page, id, body.position) : base;
      if (interval == 0) [[unlikely]] {
        // A metric of the engine's own cannot be searched by place, so its sleepers are polled.
        slot.due = HasOwnMetric<W> ? ThinkRates::next(now, rates_.slowest, id) : dormant;
        slot.set(Slot::asleep);
        if (!was_asleep)
          halt_creature(state_, frame_, number, ExitReason::dormant, writer_, observers_);
        continue;
      }
      slot.due = ThinkRates::next(now, interval, id);
      Entry& entry = entries_[count];
      entry.creature = page.bytes(number % page_size * size);
      entry.slot = &slot;
      entry.number = number;
      entry.waking = was_asleep;
      assign(entry.body.position, body.position);
      assign(entry.body.facing, body.facing);
      if constexpr (HandsOverBodies<W>) {
        const Acuity& acuity =
            (fixed != nullptr ? *fixed
                              : type_.own_senses(entry.creature, senses_, {frame_, id, number}))
                .acuity;
        const Kinds kinds = kinds_of(world, id);
        lookers_.set(count, id, body, kinds, acuity);
        summary.add(body, kinds);
        if (fixed == nullptr) summary.add(acuity);
      }
      ++count;
    }
    lookers_.count = count;
    lookers_.all = summary;
    return numbers;
  }

  /// Meanwhile it asks for the memory of those that come `next`, which is scattered. One
  /// creature's at a time is faster than a batch's at once, which overflows the processor's queue.
  void think(const std::uint32_t* next, const std::uint32_t* last, const std::uint32_t* limit,
             [[maybe_unused]] Scan scan_nearest) {
    if (lookers_.count == 0) return;
    const PageEntry* const pages = state_.population.pages().data();
    const auto ahead = static_cast<std::size_t>(limit - next);
    const bool scaled = is_scaled();
    const bool has_tree = !state_.tree.forest.nodes.empty();
    const std::size_t size = type_.size;
    const std::ptrdiff_t running_at =
        reinterpret_cast<const std::byte*>(&type_.activity(entries_[0].creature)) -
        entries_[0].creature;

    ScanResults results;
    Context context({&frame_, nullptr, nullptr, &writer_, observers_.of(species_)});
    ThinkState& thinking = core_of(context);
    const ScopeExit even_if_it_throws{[&] { thinking.unbind(); }};
    ByAction order;
    for (unsigned turn = 0, gathered = 0, count = lookers_.count; turn < count; ++turn) {
      if (turn == gathered) [[unlikely]] {
        gathered = count;
        if constexpr (HandsOverBodies<W>) {
          gathered = results.gather(neighbours_, lookers_, turn, state_.now,
                                    type_.ignores == nullptr ? scan_nearest : nullptr);
        }
        order = {};
        for (unsigned i = turn; i < gathered; ++i)
          order.add(i, static_cast<unsigned>(entries_[i].creature[running_at]));
      }
      if (turn < ahead) {
        const std::uint32_t number = next[turn];
        const std::uint32_t later =
            next[lesser<std::size_t>(turn + ScanBatch::capacity, ahead - 1)];
        Page& page = *pages[number / page_size].page;
        prefetch(pages[later / page_size].page->slots + later % page_size);
        prefetch_bytes(page.bytes(number % page_size * size), size);
        prefetch_body(neighbours_.world, page.slots[number % page_size].id);
        // Past `last`, another thread may be changing a node's lists.
        if (has_tree && next + turn < last)
          prefetch_nodes(next[lesser<std::size_t>(turn + 16, ahead - 1)], number);
        state_.ledger.notes.prefetch_head(number);
        if (scaled) prefetch(page.awake_thinks);
      }
      const unsigned i = order.take();
      const Entry& entry = entries_[i];
      thinking.turn_to(entry.slot, &entry.body, entry.number);
      thinking.waking = entry.waking;
      thinking.guarded = state_.ledger.options.has_any(entry.number);
      if (has_tree) thinking.turn_to_node(state_.node_mind(entry.number));
      think_once(type_, entry.creature, context, neighbours_, horizons_, senses_,
                 (entry.slot->flags & Slot::has_heard) != 0 ? earful_.of(entry.number) : Hearing{},
                 [&](const Perceiver<W>& eyes) WITS_DETAIL_INLINE_LAMBDA {
                   if constexpr (HandsOverBodies<W>)
                     return eyes.take(results[i]);
                   else
                     return Unsettled{eyes.acuity.interests.bits};
                 });
      thinking.unbind();
    }
  }

  /// In two steps, because a node says where its lists are.
  WITS_DETAIL_INLINE void prefetch_nodes(std::uint32_t later, std::uint32_t sooner) const {
    if (const NodeMind* const node = state_.node_mind(later)) node->prefetch_self();
    if (const NodeMind* const node = state_.node_mind(sooner)) node->prefetch_lists();
  }

  /// Ticks to its next think, or zero if it is to be dormant.
  WITS_DETAIL_INLINE Tick interval_of(std::uint32_t number, Page& page,
                                      [[maybe_unused]] EntityId id, [[maybe_unused]] Vec3 at) {
    float distance = 0;
    if constexpr (HasOwnMetric<W>)
      distance = neighbours_.world.think_distance(to_engine<W>(id)) / W::space.units_per_metre;
    else
      distance = frame_.players->distance_from(at, closest_player_);
    std::uint8_t& awake = page.awake_thinks[number % page_size];
    if (awake != 0) {
      --awake;
      return rates_.base;
    }
    return distance > rates_.dormant_distance && may_sleep(number) ? 0 : rates_.interval(distance);
  }

  WITS_DETAIL_NOINLINE bool may_sleep(std::uint32_t number) const {
    const NodeMind* const node = state_.node_mind(number);
    return (node == nullptr || !node->has_order()) && !state_.ledger.control(number).kept_awake;
  }

  SystemState& state_;
  const ThinkRates& rates_;
  const Earful& earful_;
  const Neighbours<W>& neighbours_;
  const Frame& frame_;
  const SpeciesType& type_;
  std::uint32_t species_;
  Observers observers_;
  LetterWriter writer_;
  bool sound_ = true;
  const IndexedBody* closest_player_ = nullptr;  // The last one's: a good guess for its neighbour.
  PreparedSenses senses_;
  Tick horizons_[max_keys];
  ScanBatch lookers_;
  Entry entries_[ScanBatch::capacity];
};

}  // namespace wits::detail
