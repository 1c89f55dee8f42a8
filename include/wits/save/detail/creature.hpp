// The record of one creature: what the system keeps for it, its keys, its action and its members.
#pragma once

#include <fmt/format.h>
#include <bit>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <wits/agent/ai_player.hpp>
#include <wits/blackboard/detail/key_bits.hpp>
#include <wits/save/detail/ledger.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail::saving {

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
    claiming = has(Slot::dealing);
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
    slot.set((asleep ? Slot::asleep : 0U) | (claiming ? Slot::dealing : 0U) |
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

/// Whether the key that comes next was of a type that can still be read. `value` is null for a
/// sighting.
inline bool key_fits(Archive& archive, const Codec* value) {
  for (const StoredField& stored : archive.next_shape().fields) {
    if (stored.name == "value") return value != nullptr && fits(stored.type, *value);
  }
  return value == nullptr;
}

template <class K, class Board>
void open_key(Archive& archive, void* at) {
  auto& board = *static_cast<Board*>(at);
  bool set = archive.count(board.template get<K>() != nullptr ? 1 : 0) != 0;
  if (archive.reads() && set &&
      !key_fits(archive, IsSightingKey<K> ? nullptr : &codec_of<typename K::Value>)) {
    archive.homeless("a value of its old type");
    archive.skip();
    set = false;
  }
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
    static constexpr std::string_view former[] = {former_name<K>..., {}};
    archive.record({.key = &open, .fields = {fields, sizeof...(K)}, .former_names = former});
  }
  static bool has([[maybe_unused]] std::uint64_t key) {
    // NOLINTNEXTLINE(misc-redundant-expression): most keys have only ever had one name.
    return ((key == name_hash<K> || key == hash_text(former_name<K>)) || ...);
  }
};

/// A list of the hashes of the keys' names, so that keys can be reordered. One that is gone is no
/// loss.
template <class... K>
struct Custom<KeyBits<K...>> {
  static void open(Archive& archive, void* at) {
    const Field fields[] = {{&list, &static_cast<KeyBits<K...>*>(at)->bits, "keys"}};
    archive.record({&open, fields});
  }

 private:
  static void open_list(Archive& archive, void* at) {
    static constexpr std::uint64_t hashes[] = {name_hash<K>..., 0};
    auto& bits = *static_cast<std::uint64_t*>(at);
    const std::size_t count = archive.count(static_cast<std::size_t>(std::popcount(bits)));
    if (archive.reads()) bits = 0;
    std::uint64_t left = bits;
    for (std::size_t i = 0; i < count && archive.ok(); ++i, left &= left - 1) {
      std::uint64_t hash = left != 0 ? hashes[std::countr_zero(left)] : 0;
      archive.element(codec_of<std::uint64_t>, &hash, i);
      for (std::size_t key = 0; archive.reads() && key != lesser<std::size_t>(sizeof...(K), 64);
           ++key)
        bits |= std::uint64_t{hashes[key] == hash} << key;
    }
  }
  static constexpr Codec list{Wire::list, &open_list, &codec_of<std::uint64_t>};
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
  MindState& roots = Brain::state(creature);
  StoredNoises heard(resident.state, resident.number);
  const Field fields[] = {
      field(standing.id, "id"),
      field(roots.home, "home"),
      {&moment_codec, &roots.last_think, "last_think"},
      {&moment_codec, &standing.next_think, "next_think"},
      field(standing.asleep, "asleep"),
      field(standing.awake_thinks, "awake_thinks"),
      {&heard_codec, &heard, "heard"},
      field(Brain::board(creature), "keys"),
      field(Brain::actions(creature), "action"),
      field(standing.move, "move"),
      field(standing.ticket, "ticket"),
      field(standing.claiming, "claiming"),
      {&own_codec<C>, &creature, "own"},
      {&sounds_codec, &heard, "sounds"},
      {&plain_list_codec<Note, &Ledger::notes>, &resident, "notes"},
      {&plain_list_codec<RequestRecord, &Ledger::requests>, &resident, "requests"},
      {&plain_list_codec<Control, &Ledger::controls>, &resident, "control"},
      {&InboxCodec<EventsOf<C>>::list, &resident, "events"},
      {&options_codec<StoreOf<C>>, &resident, "options"},
      {&marks_codec, &resident, "marks"}};
  const std::size_t count = std::size(fields) - std::size_t{StoreOf<C>::lane_count == 0};
  archive.record({&open_creature<C>, {fields, count}, {}, saved_name<C>});
  if (archive.changes() && archive.ok()) heard.store(resident.state, resident.number);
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
    archive.cut_short.clear();
    const Archive::Bookmark start = archive.bookmark();
    open_parts(archive, resident, standing, creature);
    if (archive.ok() && archive.bookmark().losses != start.losses &&
        resident.dropped.actions(archive, Doings::of(archive, start), Brain::actions(creature),
                                 resident.number))
      standing.move.reset();
    if (resident.state.ledger.control(resident.number).suspended) standing.next_think = dormant;
    if (const char* const fault = standing.fault(resident)) archive.fail(fault);
    if (!archive.ok()) return;
    new (population.room(resident.number, resident.species)) C(std::move(creature));
    population.add(resident.number, standing.id);
  }
  if (archive.changes()) standing.store(population, resident.number);
}

}  // namespace wits::detail::saving
