// All that an AISystem carries from one tick to the next. Copying it is a snapshot.
#pragma once

#include <cstdint>
#include <span>
#include <wits/action/detail/claims.hpp>
#include <wits/system/detail/schedule.hpp>
#include <wits/tree/detail/tree.hpp>

namespace wits::detail {

/// Noises that creatures have heard and not yet thought about, in order of hearer and then time.
struct Heard {
  Array<std::uint32_t> hearers;
  Array<Sighting> noises;

  WITS_DETAIL_INLINE std::span<const Sighting> by(std::uint32_t number) const {
    if (hearers.empty()) return {};
    const std::size_t first = first_from(number);
    return {noises.data() + first, first_from(number + 1) - first};
  }

  void remove_if(auto&& is_done) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < hearers.size(); ++i) {
      if (is_done(hearers[i])) continue;
      hearers[kept] = hearers[i];
      noises[kept++] = noises[i];
    }
    hearers.resize(kept);
    noises.resize(kept);
  }

  WITS_FIELDS(hearers, noises)

 private:
  std::size_t first_from(std::uint32_t number) const {
    std::size_t low = 0;
    for (std::size_t high = hearers.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (hearers[middle] < number)
        low = middle + 1;
      else
        high = middle;
    }
    return low;
  }
};

struct SystemState {
  SystemState(const Config& settings, Memory* memory, std::span<const SpeciesType* const> types)
      : config(settings),
        population(memory, types),
        schedule(memory),
        players(memory),
        noises(memory),
        heard{Array<std::uint32_t>(memory), Array<Sighting>(memory)},
        to_wake(memory),
        claims(memory),
        ledger(memory),
        tree(memory) {}

  Config config;
  Tick now = 0;
  std::uint64_t thinks = 0;
  bool paused = false;
  bool players_changed = false;
  Population population;
  Schedule schedule;
  Array<EntityId> players;
  Array<Noise> noises;  ///< To be heard in the next `begin`.
  Heard heard;
  Array<EntityId> to_wake;
  Claims claims;
  Ledger ledger;
  Tree tree;
  std::uint32_t sleepers = 0;  ///< A cache: at least how many are dormant.

  Clock clock() const { return {now, config.tick_seconds}; }

  /// Null for a lone creature.
  WITS_DETAIL_INLINE NodeMind* node_mind(std::uint32_t number) {
    const std::uint32_t node = population.node(number);
    return node != none ? &tree.forest[node].duties : nullptr;
  }

  void drop_player(EntityId id) {
    for (std::size_t i = players.size(); i-- != 0;) {
      if (players[i] == id) players.erase(i);
    }
  }

  /// Makes every creature that is not dormant due within `interval`.
  void hasten(Tick interval) {
    population.for_each([&](std::uint32_t number) {
      Slot& slot = population.slot(number);
      if (slot.due == dormant || slot.due < now + interval) return;
      schedule.remove(number, slot.due);
      schedule.add(number, slot.due = ThinkRates::next(now, interval, slot.id) - 1, now);
    });
  }

  /// Files a new creature, whose Slot::due is set.
  void enrol(std::uint32_t number) {
    const Tick due = population.slot(number).due;
    schedule.cover(population.pages().size());
    ledger.notes.make_room(population.pages().size() * page_size);
    schedule.add(number, due, now);
    sleepers += static_cast<std::uint32_t>(due == dormant);
  }

  /// Makes a creature due in the tick that is beginning, in place of its scheduled think.
  void rouse(std::uint32_t number, std::uint8_t awake_thinks) {
    Slot& slot = population.slot(number);
    std::uint8_t& left = population.page(number).awake_thinks[number % page_size];
    left = greater(left, awake_thinks);
    if (slot.due <= now) return;
    sleepers -= static_cast<std::uint32_t>(slot.due == dormant);
    schedule.remove(number, slot.due);
    schedule.add(number, slot.due = now, now);
  }

  /// Takes a creature out of the system without running any hook. Its node goes with it.
  void erase(std::uint32_t number, Outcome orders_end) {
    if (const std::uint32_t node = population.node(number); node != none)
      tree.remove(node, orders_end, now);
    erase_lone(number);
  }

  void erase_lone(std::uint32_t number) {
    const Slot& slot = population.slot(number);
    claims.release(slot.id);
    ledger.forget(number);
    if (!heard.by(number).empty())
      heard.remove_if([=](std::uint32_t hearer) { return hearer == number; });
    schedule.remove(number, slot.due);
    population.remove(number);
  }
};

}  // namespace wits::detail
