// All that an AISystem carries from one tick to the next. Copying it is a snapshot.
#pragma once

#include <cstdint>
#include <span>
#include <wits/system/detail/heard.hpp>
#include <wits/tree/detail/tree.hpp>

namespace wits::detail {

/// What the engine has yet to be told about an action that a load left out.
struct LooseEnd {
  EntityId body{};
  bool stop = false;
  bool clear_aim = false;
  RequestId abandoned{};

  WITS_FIELDS(body, stop, clear_aim, abandoned)
};

struct SystemState {
  SystemState(const Config& settings, Memory* memory, std::span<const SpeciesType* const> types)
      : config(settings),
        population(memory, types),
        schedule(memory),
        players(memory),
        noises(memory),
        heard(memory),
        to_wake(memory),
        loose_ends(memory),
        ledger(memory),
        tree(memory) {}

  Config config;
  Tick now = 0;
  std::uint64_t thinks = 0;
  std::uint64_t events_dropped = 0;
  bool paused = false;
  bool players_changed = false;
  Population population;
  Schedule schedule;
  Array<EntityId> players;
  Array<Noise> noises;  ///< To be heard in the next `begin`.
  Heard heard;
  Array<EntityId> to_wake;
  Array<LooseEnd> loose_ends;  ///< For the next commit.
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
      if (slot.due == dormant || slot.due < now + interval ||
          ledger.control(number).stops_thinking(now))
        return;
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
    sleepers += std::uint32_t{is_sleeper(number)};
  }

  /// One that is suspended is not scheduled either, but no player wakes it.
  bool is_sleeper(std::uint32_t number) const {
    return population.slot(number).due == dormant && !ledger.control(number).suspended;
  }
  void uncount_sleeper(std::uint32_t number) { sleepers -= std::uint32_t{is_sleeper(number)}; }

  /// Wakes the creature for its first unread event.
  Delivery tell(EntityId body, const Event& event) {
    const std::uint32_t number = population.find(body);
    if (number == none) return Delivery::unheard;
    const bool first = !ledger.inboxes.has_any(number);
    const Delivery outcome =
        ledger.inboxes.deliver(number, population.type(number).events, event, config.max_events);
    if (first && outcome != Delivery::unheard) to_wake.push_back(body);
    events_dropped += std::uint64_t{outcome == Delivery::dropped};
    return outcome;
  }
  void deliver_mail() {
    for (const Mail& mail : ledger.mail) tell(mail.to, mail.event);
    ledger.mail.clear();
  }

  /// Makes a creature due in the tick that is beginning, in place of its scheduled think.
  void rouse(std::uint32_t number, std::uint8_t awake_thinks) {
    Slot& slot = population.slot(number);
    std::uint8_t& left = population.page(number).awake_thinks[number % page_size];
    left = greater(left, awake_thinks);
    if (slot.due <= now || ledger.control(number).stops_thinking(now)) return;
    uncount_sleeper(number);
    schedule.remove(number, slot.due);
    schedule.add(number, slot.due = now, now);
  }

  /// In order of asking, while their work fits in this tick's budget. Each thinks in this tick.
  WITS_DETAIL_NOINLINE void give_query_turns() {
    Array<QueryWish>& line = ledger.query_line;
    std::uint64_t given = 0;
    std::size_t served = 0;
    for (; served < line.size() && (given == 0 || given + line[served].work <= config.query_work);
         ++served) {
      const QueryWish& wish = line[served];
      const std::uint32_t number = population.find(wish.asker);
      Note* const waiting = ledger.notes.find(
          number, [&](const Note& note) { return note.value == 0 && note.replaces(wish.note()); });
      if (waiting == nullptr) continue;
      // The turn lapses, so that those who no longer wanted one cannot all use theirs at once.
      waiting->value = static_cast<float>(wish.work);
      waiting->until = now + (config.max_thinks == ~0U ? 1 : clock().ticks(2) + 1);
      given += wish.work;
      rouse(number, 0);
    }
    for (std::size_t i = served; i < line.size(); ++i) line[i - served] = line[i];
    line.resize(line.size() - served);
  }

  /// Takes a creature out of the system without running any hook. Its node goes with it.
  void erase(std::uint32_t number, Outcome orders_end) {
    if (const std::uint32_t node = population.node(number); node != none)
      tree.remove(node, orders_end, now);
    erase_lone(number);
  }

  void erase_lone(std::uint32_t number) {
    const Slot& slot = population.slot(number);
    ledger.forget(number, slot.id);
    heard.clear(number);
    schedule.remove(number, slot.due);
    population.remove(number);
  }
};

}  // namespace wits::detail
