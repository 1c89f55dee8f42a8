// The record of one creature: what the system keeps for it, its keys, its action and its members.
#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <wits/agent/ai_player.hpp>
#include <wits/save/detail/library_types.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail::saving {

/// A place in a system's commit order, which may be vacant.
struct CreaturePlace {
  SystemState& state;
  std::uint32_t number;
  std::uint32_t species = 0;
};

/// A move that has not been stopped.
struct StoredMove {
  Point destination;
  float speed = 0;
  bool arrive = false;
  bool pathfind = false;
  MoveStatus status = MoveStatus::moving;
  WITS_FIELDS(destination, speed, arrive, pathfind, status)
};

/// A creature's Slot, without the bytes that mean nothing between ticks.
struct StoredSlot {
  EntityId id;
  Tick next_think = dormant;
  bool asleep = false;
  std::uint8_t awake_thinks = 0;
  std::optional<StoredMove> move;
  std::uint16_t ticket = 0;
  bool claiming = false;

  StoredSlot() = default;
  StoredSlot(const Population& population, std::uint32_t number) {
    const Slot& slot = population.slot(number);
    const auto has = [&](unsigned flag) { return (slot.flags & flag) != 0; };
    id = slot.id;
    next_think = slot.due;
    asleep = has(Slot::asleep);
    awake_thinks = population.page(number).awake_thinks[number % page_size];
    if (slot.status != MoveStatus::idle)
      move = {slot.destination, slot.speed, has(Slot::arrive), has(Slot::pathfind), slot.status};
    ticket = slot.ticket;
    claiming = has(Slot::claiming);
  }

  void store(const Population& population, std::uint32_t number) const {
    const StoredMove going =
        move.value_or(StoredMove{.destination = {}, .status = MoveStatus::idle});
    Slot& slot = population.slot(number);
    slot.destination = going.destination;
    slot.speed = going.speed;
    slot.status = going.status;
    slot.due = next_think;
    slot.ticket = ticket;
    slot.flags = 0;
    slot.set((asleep ? Slot::asleep : 0U) | (claiming ? Slot::claiming : 0U) |
             (going.arrive ? Slot::arrive : 0U) | (going.pathfind ? Slot::pathfind : 0U));
    population.page(number).awake_thinks[number % page_size] = awake_thinks;
  }

  /// Why a creature that has been read cannot be added, or null.
  const char* fault(const CreaturePlace& at) const {
    const Population& population = at.state.population;
    const std::uint32_t page = at.number / page_size;
    if (!id) return "a creature has no body";
    if (population.find(id) != none) return "two creatures have one body";
    if (next_think == dead) return "a creature's next think is out of range";
    if (move && !(move->speed >= 0 && move->speed <= world_limit && finite(move->destination)))
      return "a creature's move is out of range";
    if (page < population.pages().size() && population.pages()[page].species != at.species)
      return "two species share a block of 64 places";
    return nullptr;
  }
};

inline void open_heard(Archive& archive, void* at) {
  const auto& resident = *static_cast<CreaturePlace*>(at);
  Heard& heard = resident.state.heard;
  const std::span<const Sighting> held = heard.by(resident.number);
  const std::size_t count = archive.count(held.size());
  for (std::size_t i = 0; i < count && archive.ok(); ++i) {
    if (archive.reads()) heard.hearers.push_back(resident.number);
    archive.element(codec_of<Sighting>,
                    archive.reads() ? &heard.noises.push_back({}) : const_cast<Sighting*>(&held[i]),
                    i);
  }
}
inline constexpr Codec heard_codec{Wire::list, &open_heard, &codec_of<Sighting>};

/// The value of any key but a sighting, which has its own time.
template <class K, class Board>
void open_dated(Archive& archive, void* at) {
  auto& board = *static_cast<Board*>(at);
  auto& value = const_cast<typename K::Value&>(*board.template get<K>());
  Tick time = board.template time<K>();
  const Field fields[] = {field(value, "value"), {&moment_codec, &time, "time"}};
  archive.record({&open_dated<K, Board>, fields});
  if (archive.changes()) board.template set<K>(typename K::Value(value), time);
}
template <class K, class Board>
inline constexpr Codec dated_codec{Wire::record, &open_dated<K, Board>};

template <class K, class Board>
void open_key(Archive& archive, void* at) {
  auto& board = *static_cast<Board*>(at);
  const bool set = archive.count(board.template get<K>() != nullptr ? 1 : 0) != 0;
  if (archive.reads())
    set ? board.template set<K>(typename K::Value(), 0) : board.template clear<K>();
  if (!set) return;
  if constexpr (IsSightingKey<K>)
    archive.element(codec_of<Sighting>, const_cast<Sighting*>(board.template get<K>()), 0);
  else
    archive.element(dated_codec<K, Board>, at, 0);
}
template <class K, class Board>
inline constexpr Codec key_codec{Wire::optional, &open_key<K, Board>, &codec_of<Sighting>};

template <class... K>
struct Custom<Blackboard<K...>> {
  static void open(Archive& archive, [[maybe_unused]] void* at) {
    const Field fields[] = {{&key_codec<K, Blackboard<K...>>, at, name_of<K>}..., {}};
    archive.record({&open, {fields, sizeof...(K)}});
  }
  static bool has([[maybe_unused]] std::uint64_t key) { return ((key == name_hash<K>) || ...); }
};

template <class A>
void open_only_name(Archive& archive, void* /*at*/) {
  archive.record({&open_only_name<A>, {}, {}, name_of<A>});
}

/// Takes the record of one of `among`, and returns its position, or `no_action`.
inline std::uint8_t open_choice(Archive& archive, void* at, std::span<const Alternative> among,
                                std::uint8_t held) {
  if (archive.absent(held == no_action)) return no_action;
  const Alternative* const chosen =
      archive.reads() ? find(among, archive.next_shape().name) : &among[held];
  if (chosen == nullptr) {
    archive.homeless(fmt::format("the action '{}'", quoted(archive.next_shape().name)));
    archive.skip();
    return no_action;
  }
  chosen->open(archive, at);
  return static_cast<std::uint8_t>(chosen - among.data());
}

template <class... A>
struct Custom<ActionModule<A...>> {
  using Module = Inside<ActionModule<A...>>;

  static void open(Archive& archive, void* at) {
    ActionTimer& timer = Module::timer(*static_cast<ActionModule<A...>*>(at));
    const Field fields[] = {{&running_codec, at, "running"},
                            {&moment_codec, &timer.entered, "entered"},
                            field(timer.held_ticks, "held_ticks"),
                            {&displaced_codec, &timer.previous, "displaced"}};
    archive.record({&open, fields});
  }

  static constexpr Alternative boxed[] = {boxed_alternative<A>()..., {}};

 private:
  template <class One>
  static void open_one(Archive& archive, void* at) {
    auto& module = *static_cast<ActionModule<A...>*>(at);
    if (archive.reads()) Module::put(module, Run<One>{});
    open_run<One>(archive, &Module::template current<One>(module));
  }
  static void open_running(Archive& archive, void* at) {
    static constexpr Alternative all[] = {{name_of<A>, &open_one<A>}..., {}};
    open_choice(archive, at, all, Module::timer(*static_cast<ActionModule<A...>*>(at)).running);
  }
  static void open_displaced(Archive& archive, void* at) {
    static constexpr Alternative all[] = {{name_of<A>, &open_only_name<A>}..., {}};
    const std::uint8_t index = open_choice(archive, at, all, get<std::uint8_t>(at));
    if (archive.reads()) put(at, index);
  }
  static constexpr Codec running_codec{Wire::record, &open_running};
  static constexpr Codec displaced_codec{Wire::record, &open_displaced};
};

template <class C, class K, class A>
AIPlayer<C, K, A> player_base(const AIPlayer<C, K, A>&);

template <class C>
inline constexpr Codec own_codec{Wire::record,
                                 &open_record<C, decltype(player_base(std::declval<C&>()))>};

template <class C>
void open_creature(Archive& archive, void* at);

template <class C>
void open_parts(Archive& archive, CreaturePlace& resident, StoredSlot& standing, C& creature) {
  Roots& roots = Brain::roots(creature);
  const Field fields[] = {field(standing.id, "id"),
                          field(roots.home, "home"),
                          {&moment_codec, &roots.last_think, "last_think"},
                          {&moment_codec, &standing.next_think, "next_think"},
                          field(standing.asleep, "asleep"),
                          field(standing.awake_thinks, "awake_thinks"),
                          {&heard_codec, &resident, "heard"},
                          field(Brain::board(creature), "keys"),
                          field(Brain::module(creature), "action"),
                          field(standing.move, "move"),
                          field(standing.ticket, "ticket"),
                          field(standing.claiming, "claiming"),
                          {&own_codec<C>, &creature, "own"}};
  archive.record({&open_creature<C>, fields, {}, name_of<C>});
}

template <class C>
void open_creature(Archive& archive, void* at) {
  static_assert(std::is_default_constructible_v<C>,
                "wits: to be saved, a creature needs a default constructor");
  auto& resident = *static_cast<CreaturePlace*>(at);
  Population& population = resident.state.population;
  StoredSlot standing = archive.reads() ? StoredSlot() : StoredSlot(population, resident.number);
  if (!archive.reads()) {
    open_parts(archive, resident, standing, population.creature<C>(resident.number));
  } else if constexpr (std::is_default_constructible_v<C>) {
    C creature = C();
    open_parts(archive, resident, standing, creature);
    if (const char* const fault = standing.fault(resident)) archive.fail(fault);
    if (!archive.ok()) return;
    new (population.add(resident.number, resident.species, standing.id)) C(std::move(creature));
  }
  if (archive.changes()) standing.store(population, resident.number);
}

}  // namespace wits::detail::saving
