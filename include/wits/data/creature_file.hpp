// Loads and reloads a creature file. It compiles toml++, so include it in one source file only.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <wits/agent/detail/contract.hpp>
#include <wits/core/detail/saved_name.hpp>
#include <wits/data/bestiary.hpp>
#include <wits/data/detail/event_fields.hpp>
#include <wits/data/detail/parse_toml.hpp>
#include <wits/data/detail/read_species.hpp>

namespace wits {
namespace detail::files {

/// Of species, of routines, of commanders, and of one commander's states or transitions.
inline constexpr std::size_t max_entries = 256;

/// The entries of a table's field, which may be absent.
inline std::span<const Value> entries(Checker& checker, const Value& table, std::string_view field,
                                      Value::Type type) {
  const Value* const found = table.find(field);
  if (found == nullptr || !checker.is(*found, type)) return {};
  if (found->items.size() <= max_entries) return found->items;
  checker.fail(found->items[max_entries].line, "there are more than {} {}", max_entries, field);
  return {};
}

inline void read_commander(Checker& checker, const Vocabulary& words, const Value& table,
                           BehaviorStateMachine& machine) {
  if (!checker.has_only(table, {"states", "transitions"})) return;
  FieldReader fields(checker, words);
  Words names;
  for (const Value& entry : entries(checker, table, "states", Value::Type::list)) {
    State state;
    fields.read(entry, state);
    const Value* const name = checker.require(entry, "name");
    if (checker.failed()) return;
    if (std::find(names.begin(), names.end(), name->text) != names.end())
      checker.fail(name->line, "the state '{}' is declared twice", name->text);
    names.emplace_back(name->text);
    if (const Result<> added = machine.set_state(state); !added)
      checker.fail(entry.line, "{}", added.error().message);
  }
  if (names.empty())
    checker.fail(table.line, "the commander '{}' has no states", Checker::shown(table.key));
  for (const Value& entry : entries(checker, table, "transitions", Value::Type::list)) {
    Transition transition;
    fields.read(entry, transition);
    for (const Value* const end : {entry.find("from"), checker.require(entry, "to")}) {
      if (end != nullptr) checker.pick(*end, "state", names);
    }
    if (const Result<> added = machine.add_transition(transition); !added)
      checker.fail(entry.line, "{}", added.error().message);
  }
}

/// An order for a routine that no species has could only ever fail.
inline void check_ordered_routines(Checker& checker, const Value& value, const Definitions& file) {
  for (const Value& item : value.items) {
    if (item.key != "tuning") check_ordered_routines(checker, item, file);
  }
  if (value.key != "routine" || value.type != Value::Type::text) return;
  for (const Species& species : file.species) {
    for (const routines::Definition& routine : species.routines.definitions) {
      if (routine.nodes[0].label == value.text) return;
    }
  }
  checker.fail(value.line, "no species has the routine '{0}'; give one routines = [\"{0}\"]",
               value.text);
}

/// Gives keys and actions their present `names`, where a file has the `former` ones.
inline void respell(Value& value, const Words& former, const Words& names) {
  for (std::string* const text : {&value.key, &value.text}) {
    const std::size_t at = position(former, *text);
    if (at < names.size() && position(names, *text) == not_found) *text = names[at];
  }
  for (Value& item : value.items) respell(item, former, names);
}

inline Result<> load(Definitions& live, Vocabulary words, std::string_view text,
                     std::string_view file_name) {
  for (const NamedKinds& named : live.kinds) {
    words.kind_names.push_back(named.name.view());
    words.kinds.push_back(named.kinds);
  }
  Memory* const memory = live.kinds.memory();
  Checker checker(file_name);
  for (const Reading& reading : live.readings) {
    const std::string_view name = words.reading_names.emplace_back(reading.name());
    if (FormulaParser::is_free(name) && !FormulaNames::is_body_property(name)) continue;
    checker.fail(1,
                 "the game's reading cannot be called '{}': use letters, digits and _, and a name "
                 "that formulas do not have already",
                 name);
  }
  Value root = parse_toml(text, checker);
  respell(root, words.former_names, words.key_names + words.action_names);
  checker.has_only(root, {"species", "routines", "commanders"}, "section");
  words.routines = entries(checker, root, "routines", Value::Type::table);
  for (const Value& table : words.routines) {
    checker.name(table.line, table.key);
    if (!FormulaParser::is_free(table.key) ||
        position(words.action_names, table.key) != not_found) {
      checker.fail(table.line,
                   "a routine cannot be called '{}': use letters, digits and _, and a name that no "
                   "action or formula has already",
                   Checker::shown(table.key));
    }
    words.routine_names.emplace_back(table.key);
  }

  Definitions fresh(memory);
  for (const Value& table : entries(checker, root, "species", Value::Type::table)) {
    Species& species = fresh.species.emplace_back(memory);
    species.readings = live.readings;
    for (const Vocabulary::Field& one : words.event_fields)
      species.event_fields.push_back(one.field);
    SpeciesReader(checker, words, *root.find("species"), species).read(table);
  }
  for (const Value& table : entries(checker, root, "commanders", Value::Type::table)) {
    const Name name = checker.name(table.line, table.key);
    read_commander(checker, words, table,
                   fresh.commanders.push_back({name, BehaviorStateMachine(memory)}).machine);
  }
  if (const Value* const commanders = root.find("commanders"); commanders != nullptr)
    check_ordered_routines(checker, *commanders, fresh);
  if (fresh.species.empty() && fresh.commanders.empty())
    checker.fail(1, "the file has no [species.NAME] or [commanders.NAME]");
  for (const Species& old : live.species) {
    if (!old.used || fresh.find(old.name.view()) != nullptr) continue;
    checker.fail(1, "the species '{}' is gone; a reload cannot remove one that has had creatures",
                 old.name.view());
  }
  if (checker.failed()) return checker.error();

  live.species.remove_if([](const Species& old) { return !old.used; });
  if (!live.link) live.link = std::make_shared<std::pmr::list<Species>*>(&live.species);
  for (Species& species : fresh.species) {
    species.bestiary = live.link;
    Species* place = live.find(species.name.view());
    if (place == nullptr) place = &live.species.emplace_back(memory);
    species.revision = place->revision + 1;
    species.used = place->used;
    *place = std::move(species);
  }
  live.commanders = std::move(fresh.commanders);
  return {};
}

template <class K>
inline constexpr Vocabulary::Holds holds = IsSightingKey<K> ? Vocabulary::Holds::sighting
                                           : IsNumberKey<K> ? Vocabulary::Holds::number
                                           : IsTrackKey<K>  ? Vocabulary::Holds::tracks
                                                            : Vocabulary::Holds::other;

template <class Creature, class... K, class... A, class... E>
Vocabulary vocabulary_of(Tag<Blackboard<K...>> /*keys*/, Actions<A...> /*actions*/,
                         EventList<E...> /*events*/) {
  Vocabulary words{.key_names = {name_of<K>...},
                   .keys = {holds<K>...},
                   .action_names = {name_of<A>...},
                   .tuners = {&FieldReader::read_tuning<A>...},
                   .event_names = {name_of<E>...},
                   .former_names = {former_name<K>..., former_name<A>...},
                   .saved_action_names = {saved_name<A>...}};
  (EventFields<E>::list(words.event_fields), ...);
  if constexpr (constexpr std::size_t layers = StoreOf<Creature>::lane_count; layers != 0) {
    words.hooks = &routine_hooks(static_cast<const Creature*>(nullptr));
    words.routine_action = position(words.action_names, "Routine");
    words.layers = StoreOf<Creature>::layers_of;
    // The last only lists the layers.
    if (layers > 1) words.action_names.pop_back();
  }
  return words;
}

}  // namespace detail::files

/// Reads TOML `text` into `bestiary`. `file_name` is only for messages, which read
/// "file:line: cause". An error changes nothing.
///
/// To reload, call it again between ticks. Living creatures keep their memory, home and running
/// action, and follow the new definitions from their next think.
template <class Creature>
Result<> load_creature_file(Bestiary<Creature>& bestiary, std::string_view text,
                            std::string_view file_name) {
  return detail::files::load(detail::core_of(bestiary),
                             detail::files::vocabulary_of<Creature>(
                                 detail::Tag<detail::BoardOf<Creature>>{},
                                 detail::ActionsOf<Creature>{}, detail::EventsOf<Creature>{}),
                             text, file_name);
}

}  // namespace wits
