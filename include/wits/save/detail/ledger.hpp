// The records of what a system keeps for only some creatures: noises, options, events and the like.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <wits/save/detail/actions.hpp>
#include <wits/save/detail/dropped.hpp>

namespace wits::detail::saving {

/// A place in a system's commit order, which may be vacant.
struct CreaturePlace {
  SystemState& state;
  std::uint32_t number;
  Dropped& dropped;
  std::uint32_t species = 0;
};

/// What a creature has heard and not yet thought about, as its think would be given it.
struct StoredNoises {
  StoredNoises(const SystemState& state, std::uint32_t number)
      : noises(state.noises.memory()), sounds(noises.memory()) {
    state.heard.list(number, noises, sounds);
  }

  void store(SystemState& state, std::uint32_t number) const {
    state.heard.clear(number);
    for (std::size_t i = 0; i < noises.size(); ++i)
      state.heard.add(number, noises[i].distance, sounds[i], noises[i].time);
  }

  Array<Sighting> noises;
  Array<Noise> sounds;
};

inline void open_heard(Archive& archive, void* at) {
  auto& [noises, sounds] = *static_cast<StoredNoises*>(at);
  for (std::size_t i = 0, count = archive.count(noises.size()); i < count && archive.ok(); ++i) {
    if (archive.reads()) noises.push_back({});
    archive.element(codec_of<Sighting>, &noises[i], i);
    // Until `open_sounds`, of which an older save has none.
    if (archive.reads()) sounds.push_back({.position = noises[i].position, .source = noises[i].id});
  }
}
inline constexpr Codec heard_codec{Wire::list, &open_heard, &codec_of<Sighting>};

inline void open_sounds(Archive& archive, void* at) {
  Array<Noise>& sounds = static_cast<StoredNoises*>(at)->sounds;
  if (archive.count(sounds.size()) != sounds.size()) return archive.fail("its noises do not match");
  for (std::size_t i = 0; i < sounds.size() && archive.ok(); ++i)
    archive.element(codec_of<Noise>, &sounds[i], i);
}
inline constexpr Codec sounds_codec{Wire::list, &open_sounds, &codec_of<Noise>};

/// A creature's list in one of the ledger's tables. `keeps(item)` says whether one that has been
/// read has a place in the game.
template <class T>
void open_ledger_list(Archive& archive, ListsByCreature<T>& table, std::uint32_t number,
                      const Codec& codec, auto&& keeps, std::size_t most = max_ledger_list) {
  const std::size_t count = archive.count(table.count(number));
  std::size_t i = 0;
  if (!archive.reads())
    return table.for_each(number, [&](T& item) { archive.element(codec, &item, i++); });
  if (count > most) return archive.fail("the list is too long");
  for (; i < count && archive.ok(); ++i) {
    T item{};
    archive.element(codec, &item, i);
    if (archive.ok() && keeps(item)) table.add(number, item);
  }
}

template <class Store>
void open_options(Archive& archive, void* at) {
  const auto& resident = *static_cast<CreaturePlace*>(at);
  open_ledger_list(archive, resident.state.ledger.options, resident.number,
                   Custom<Store>::record_codec,
                   [](const OptionRecord& record) { return record.action != no_action; });
}
template <class Store>
inline constexpr Codec options_codec{Wire::list, &open_options<Store>,
                                     &Custom<Store>::record_codec};

template <class T, auto Table>
void open_plain_list(Archive& archive, void* at) {
  const auto& resident = *static_cast<CreaturePlace*>(at);
  open_ledger_list(archive, resident.state.ledger.*Table, resident.number, codec_of<T>,
                   [](const T& /*item*/) { return true; });
}
template <class T, auto Table>
inline constexpr Codec plain_list_codec{Wire::list, &open_plain_list<T, Table>, &codec_of<T>};

template <>
struct Custom<RoutineMark> {
  static void open(Archive& archive, void* at) {
    auto& mark = *static_cast<RoutineMark*>(at);
    const Field fields[] = {field(mark.shape, "shape"),
                            field(mark.index, "index"),
                            {&stamp_codec, &mark.time, "time"},
                            field(mark.value, "value")};
    archive.record({&open, fields});
  }
};

inline void open_marks(Archive& archive, void* at) {
  const auto& resident = *static_cast<CreaturePlace*>(at);
  // Those of a routine that has changed stay until another starts.
  open_ledger_list(
      archive, resident.state.ledger.marks, resident.number, codec_of<RoutineMark>,
      [](const RoutineMark& mark) { return mark.value != 0; }, 2 * RoutineMark::most);
}
inline constexpr Codec marks_codec{Wire::list, &open_marks, &codec_of<RoutineMark>};

/// An event is a record with its type's name.
template <class E>
void open_event(Archive& archive, void* at) {
  auto& event = *static_cast<Event*>(at);
  if (archive.reads()) event = Event::of(E{});
  E contents = event.dropped == 0 ? event.as<E>() : E{};
  const Field fields[] = {field(contents, "event"), field(event.dropped, "dropped")};
  archive.record({&open_event<E>, fields, {}, saved_name<E>});
  if (archive.changes())
    std::memcpy(event.bytes, static_cast<const void*>(&contents), sizeof contents);
}

template <class Listed>
struct InboxCodec;
template <class... E>
struct InboxCodec<EventList<E...>> {
  static void open_one(Archive& archive, void* at) {
    static constexpr Alternative all[] = {alternative<E>(&open_event<E>)..., {}};
    if (archive.absent(false)) return;
    const Alternative* const named =
        archive.reads() ? find(all, archive.next_shape().name) : nullptr;
    for (const Alternative& known : all) {
      if (archive.reads() ? &known == named : known.id == static_cast<Event*>(at)->type)
        return known.open(archive, at);
    }
    archive.homeless(fmt::format("the event '{}'", quoted(archive.next_shape().name)));
    archive.skip();
  }
  static constexpr Codec one{Wire::record, &open_one};

  static void open_list(Archive& archive, void* at) {
    const auto& resident = *static_cast<CreaturePlace*>(at);
    open_ledger_list(archive, resident.state.ledger.inboxes, resident.number, one,
                     [](const Event& event) { return event.type != 0; });
  }
  static constexpr Codec list{Wire::list, &open_list, &one};
};

}  // namespace wits::detail::saving
