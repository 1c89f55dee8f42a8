// The records of actions: those that orders and instincts carry, and the one that is running.
#pragma once

#include <fmt/format.h>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <wits/save/detail/library_types.hpp>
#include <wits/system/detail/state.hpp>

namespace wits::detail::saving {

/// An action is a record with its name, wherever it is held. Where species have different actions
/// of that name, an order's also names a `species` that has the one meant.
template <class A>
void record_run(Archive& archive, Open key, Run<A>& run, std::string* species = nullptr) {
  std::uint32_t steps = steps_of<A>();
  const Field fields[] = {field(steps, "steps"),
                          field(run.action, "tuning"),
                          field(run.state, "state"),
                          {&codec_of<std::string>, species, "species"}};
  const Field* const last = fields + (species != nullptr ? 4 : 3);
  archive.record({key, {fields + (steps_of<A>() != 0 ? 0 : 1), last}, {}, saved_name<A>});
}

/// `known` is what the record that comes next is named for, or null. Returns whether that is the
/// action which was stored, and says that there is no place for it if not.
inline bool has_place(Archive& archive, const Alternative* known) {
  const std::string_view name = quoted(archive.next_shape().name);
  std::uint32_t steps = known != nullptr ? known->steps : 0;
  if (steps != 0) archive.peek(field(steps, "steps"));
  if (known != nullptr && steps == known->steps) return archive.ok();
  archive.homeless(
      fmt::format("the action '{}'{}", name, known != nullptr ? ", whose steps have changed" : ""));
  return false;
}

/// What an AnyAction's `open` is given.
struct BoxedAction {
  AnyAction& box;
  std::string* species;
};

template <class A>
void open_boxed(Archive& archive, void* at) {
  const auto [box, species] = *static_cast<BoxedAction*>(at);
  if (archive.reads()) box = A{};
  record_run(archive, species == nullptr ? &open_boxed<A> : nullptr, core_of(box).template run<A>(),
             species);
}

template <class A>
constexpr Alternative boxed_alternative() {
  if constexpr (ActionBox::fits<A>)
    return alternative<A>(&open_boxed<A>);
  else
    return {};
}

/// Stands in for an action that no species had, which can only ever be rejected. Only its name is
/// kept, so that a loaded system has the hash of the one that was saved.
struct UnknownAction {
  using Needs = wits::Needs<>;
  char text[200] = {};
  std::uint8_t size = 0;
};

/// Whether species have different actions of this name.
inline bool is_ambiguous(const Catalogue& catalogue, std::string_view name) {
  const Alternative* first = nullptr;
  for (const std::span<const Alternative> actions : catalogue.actions) {
    const Alternative* const known = find(actions, name);
    if (known != nullptr && first != nullptr && known->id != first->id) return true;
    if (first == nullptr) first = known;
  }
  return false;
}

template <>
struct Custom<AnyAction> {
  static void open(Archive& archive, void* at) {
    auto& box = *static_cast<AnyAction*>(at);
    if (archive.reads()) box = {};
    if (archive.absent(!box)) return;
    if (archive.catalogue.actions.empty()) {
      const char* const rule =
          "an order or instinct can be saved only beside a system, which knows its action";
      if (!expect(archive.reads(), rule)) archive.absent(true);
      return archive.fail(rule);
    }
    archive.reads() ? read(archive, box) : write(archive, box);
  }

 private:
  static void write(Archive& archive, AnyAction& box) {
    const Catalogue& catalogue = archive.catalogue;
    for (std::size_t i = 0; i < catalogue.actions.size(); ++i) {
      for (const Alternative& known : catalogue.actions[i]) {
        if (known.id != core_of(box).id()) continue;
        const bool ambiguous = is_ambiguous(catalogue, known.name);
        std::string species(ambiguous ? catalogue.species[i].name : "");
        BoxedAction boxed{box, ambiguous ? &species : nullptr};
        return known.open(archive, &boxed);
      }
    }
    const auto* const unknown = box.get<UnknownAction>();
    archive.record({.key = nullptr,
                    .name = unknown != nullptr ? std::string_view(unknown->text, unknown->size)
                                               : quoted(box.name())});
  }

  static void read(Archive& archive, AnyAction& box) {
    const StoredShape& shape = archive.next_shape();
    std::string species;
    if (shape.fields.size() > 2) archive.peek(field(species, "species"));
    if (!archive.ok()) return;
    if (!shape.fields.empty()) {
      BoxedAction boxed{box, species.empty() ? nullptr : &species};
      const Alternative* const known = look_up(archive, shape.name, species);
      if (has_place(archive, known)) return known->open(archive, &boxed);
    }
    UnknownAction unknown;
    unknown.size = static_cast<std::uint8_t>(shape.name.copy(unknown.text, sizeof unknown.text));
    box = unknown;
    archive.skip();
  }

  /// In the species that the file names, else in the one that will use it, else in the first.
  static const Alternative* look_up(const Archive& archive, std::string_view name,
                                    std::string_view species) {
    const Catalogue& catalogue = archive.catalogue;
    const std::uint32_t user =
        archive.recipient ? archive.system->population.find(archive.recipient) : none;
    const Alternative* best = nullptr;
    for (std::size_t i = 0; i < catalogue.actions.size(); ++i) {
      const Alternative* const known = find(catalogue.actions[i], name);
      if (known == nullptr) continue;
      if (catalogue.species[i].name == species) return known;
      if (best == nullptr || (user != none && archive.system->population.species(user) == i))
        best = known;
    }
    return best;
  }
};

template <>
struct Custom<SentOrder> {
  static void open(Archive& archive, void* at) {
    NodeId to;
    if (archive.system != nullptr) archive.peek(field(to, "to"));
    const bool known = to && archive.system->tree.forest.holds(to);
    const ScopedValue recipient(archive.recipient,
                                known ? archive.system->tree.forest[to.index].body : EntityId{});
    if (archive.ok()) open_record<SentOrder>(archive, at);
  }
};

/// Takes the record of one of `among`, and returns its position, or `no_action`.
inline std::uint8_t open_choice(Archive& archive, void* at, std::span<const Alternative> among,
                                std::uint8_t held) {
  if (archive.absent(held == no_action)) return no_action;
  const Alternative* const chosen =
      archive.reads() ? find(among, archive.next_shape().name) : &among[held];
  if (archive.reads() && !has_place(archive, chosen)) {
    archive.skip();
    return no_action;
  }
  chosen->open(archive, at);
  return static_cast<std::uint8_t>(chosen - among.data());
}

/// The same for an action's past. That of one which the game no longer has is no loss.
inline std::uint8_t open_past(Archive& archive, void* at, std::span<const Alternative> among,
                              std::uint8_t held) {
  if (!archive.reads() || find(among, archive.next_shape().name) != nullptr)
    return open_choice(archive, at, among, held);
  archive.skip();
  return no_action;
}

template <class A>
void open_only_name(Archive& archive, void* /*at*/) {
  archive.record({&open_only_name<A>, {}, {}, saved_name<A>});
}

/// How an action or one of its options last ended.
template <class A>
void open_ending(Archive& archive, void* at) {
  auto& record = *static_cast<OptionRecord*>(at);
  const Field fields[] = {field(record.option.bits, "option"), field(record.ending, "ended")};
  archive.record({&open_ending<A>, fields, {}, saved_name<A>});
}

template <class... A>
struct Custom<RunStore<A...>> {
  using Store = RunStore<A...>;

  static void open(Archive& archive, void* at) {
    open_with(archive, &open, *static_cast<Store*>(at));
  }

  static void open_with(Archive& archive, Open key, Store& store, const auto&... more) {
    RunState& state = store.state;
    const Field fields[] = {
        {&running_codec, &store, "running"},   {&stamp_codec, &state.entered, "entered"},
        field(state.held_ticks, "held_ticks"), {&displaced_codec, &state.displaced, "displaced"},
        field(state.option.bits, "option"),    more...};
    const std::size_t before = archive.cut_short.size();
    archive.record({key, fields});
    if (archive.cut_short.size() != before && state.running == no_action)
      state = {.entered = state.entered};
  }

 private:
  template <class One>
  static void open_one(Archive& archive, void* at) {
    auto& store = *static_cast<Store*>(at);
    if (archive.reads()) store.template put<One>();
    record_run(archive, &open_one<One>, run_at<One>(store.room.bytes));
  }
  static void open_running(Archive& archive, void* at) {
    static constexpr Alternative all[] = {alternative<A>(&open_one<A>)..., {}};
    const RunState& state = static_cast<Store*>(at)->state;
    const bool was_running = archive.reads() && !archive.next_shape().name.empty();
    const std::size_t before = archive.cut_short.size();
    const bool runs = open_choice(archive, at, all, state.running) != no_action;
    if (was_running && (!runs || archive.cut_short.size() != before))
      archive.cut_short.push_back(&state);
  }
  static void open_displaced(Archive& archive, void* at) {
    static constexpr Alternative all[] = {alternative<A>(&open_only_name<A>)..., {}};
    const std::uint8_t index = open_past(archive, at, all, get<std::uint8_t>(at));
    if (archive.reads()) put(at, index);
  }
  static constexpr Codec running_codec{Wire::record, &open_running};
  static constexpr Codec displaced_codec{Wire::record, &open_displaced};
};

template <class... A>
struct Custom<ActionStore<A...>> {
  using Store = ActionStore<A...>;

  static void open(Archive& archive, void* at) {
    Store& store = *static_cast<Store*>(at);
    const Field exits{&exits_codec, at, "exits"};
    if constexpr (Store::lane_count == 0) {
      Custom<RunStore<A...>>::open_with(archive, &open, store, exits);
    } else {
      Custom<RunStore<A...>>::open_with(archive, &open, store, exits, field(store.lanes, "lanes"),
                                        field(store.shape, "shape"), field(store.led, "led"),
                                        field(store.tips, "tips"));
      for (const RunStore<A...>& lane : store.lanes) {
        if (archive.reads() &&
            ((IsRoutine<A> && lane.state.running == Store::template index<A>) || ...))
          archive.fail("a routine is running as a leaf");
      }
    }
  }

  static constexpr Alternative boxed[] = {boxed_alternative<A>()..., {}};

  /// Of an OptionRecord. One of an action that the game no longer has is read as `no_action`.
  static void open_record(Archive& archive, void* at) {
    static constexpr Alternative all[] = {alternative<A>(&open_ending<A>)..., {}};
    auto& record = *static_cast<OptionRecord*>(at);
    const std::uint8_t action = open_past(archive, at, all, record.action);
    if (archive.reads()) record.action = action;
  }
  static constexpr Codec record_codec{Wire::record, &open_record};

 private:
  static void open_exits(Archive& archive, void* at) {
    const std::span<LastExit> exits = static_cast<Store*>(at)->exits;
    std::size_t held = 0;
    for (const LastExit& one : exits) held += std::size_t{one.how != 0};
    std::uint8_t next = 0;
    for (std::size_t i = 0, count = archive.count(held); i < count && archive.ok(); ++i) {
      OptionRecord record;
      if (!archive.reads()) {
        while (!exits[next].ending()) ++next;
        record = {next, {}, *exits[next].ending()};
        ++next;
      }
      archive.element(record_codec, &record, i);
      if (archive.changes() && record.action != no_action)
        exits[record.action].set(record.ending.time, record.ending.reason);
    }
  }
  static constexpr Codec exits_codec{Wire::list, &open_exits, &record_codec};
};

template <class... A>
struct Custom<ActionModule<A...>> {
  static void open(Archive& archive, void* at) {
    Custom<ActionStore<A...>>::open(archive, &core_of(*static_cast<ActionModule<A...>*>(at)));
  }
};

}  // namespace wits::detail::saving
