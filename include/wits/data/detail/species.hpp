// A species as loading leaves it: every name resolved, ready to be run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <wits/agent/instinct.hpp>
#include <wits/core/inline_vector.hpp>
#include <wits/data/detail/formula.hpp>
#include <wits/data/detail/reading.hpp>
#include <wits/routine/detail/definition.hpp>

namespace wits::detail::files {

inline constexpr std::size_t max_stats = 32;
inline constexpr std::size_t max_rules = 64;
inline constexpr std::size_t max_enemy_keys = 64;

template <class K>
concept IsNumberKey = std::is_arithmetic_v<typename K::Value>;

struct StatRule {
  Name name{};
  /// A living creature keeps its value across a reload for as long as this stays the same.
  std::uint32_t id = 0;
  float low = 0;
  float high = 0;
  Formula update = Formula::none;

  float roll(Random& random) const { return low == high ? low : random.uniform(low, high); }
};

/// One field of a type of event, over all that came in this think. It has one of the functions.
struct EventField {
  std::size_t offset = 0;
  float (*sum)(const Context& self, std::size_t offset) = nullptr;
  std::optional<Sighting> (*latest)(const Context& self, std::size_t offset) = nullptr;
};

/// One thing done to a key at each think. A key has a step for each of its sources, and others only
/// if it asks for them, so that a plain key costs one.
struct KeyStep {
  enum class Do : std::uint8_t {
    nearest,
    noise,
    value,
    forget,
    nearest_enemy,
    event,
    best,
    best_tracked,
    track,
    drop_former_enemy,
    note_enemy,
  };

  std::uint32_t key = 0;
  Do what = Do::nearest;
  std::uint8_t fallbacks = 0;  ///< The steps to skip if this one fills the key.
  bool enemies = false;        ///< As well as `kinds`.
  bool is_only_source = false;
  Kinds kinds{};
  Formula when = Formula::none;
  Formula value = Formula::none;  ///< Or the score.
  std::uint32_t index = ~0U;      ///< Of an event field, a sort of noise, or a key to pick from.
  float commitment = 0.25F;
};

/// A float in an action that a formula sets at each attempt.
struct Binding {
  std::size_t offset = 0;
  Formula value = Formula::none;
};

/// An instinct or a choice. A `best_of` is a rule with no action, followed by its options.
struct ActionRule {
  Formula when = Formula::none;
  Formula score = Formula::none;
  float commitment = 0;
  std::uint32_t options = 0;
  std::uint32_t first_binding = 0;
  std::uint32_t last_binding = 0;
  std::uint32_t index = 0;  ///< Of the action, in the creature's list.
  Priority priority = Priority::choice;
  /// By its name, or else by its place among the species' options of that action.
  OptionKey option{};
  float cooldown_seconds = 0;
  std::optional<float> retry_seconds{};
  Name name{};
  AnyAction action{};

  choosing::Terms terms() const { return {name.view(), cooldown_seconds, retry_seconds}; }
};

inline constexpr PreparedSenses blind{};

struct NamedOption {
  Name name{};
  std::uint32_t action = 0;
};

struct StatChange {
  std::uint32_t stat = 0;
  Formula value = Formula::none;
};
/// All its formulas are worked out before any stat changes.
using Effect = InlineVector<StatChange, max_stats>;

struct FilePlan {
  explicit FilePlan(Memory* memory) : tasks(memory), methods(memory), subtasks(memory) {}

  routines::Domain domain;
  Array<routines::Task> tasks;
  Array<routines::Method> methods;
  Array<std::uint8_t> subtasks;
  std::uint32_t facts_read = 0;  ///< A bit for each stat.
};

/// A species' trees and plans. The nodes point into the lists, which a move leaves where they are.
struct RoutineTables {
  explicit RoutineTables(Memory* memory)
      : definitions(memory),
        nodes(memory),
        labels(memory),
        formulas(memory),
        effects(memory),
        leaves(memory),
        plans(memory) {}

  Array<routines::Definition> definitions;
  Array<routines::Node> nodes;
  std::pmr::list<std::pmr::string> labels;
  std::pmr::list<Formula> formulas;
  std::pmr::list<Effect> effects;
  std::pmr::list<ActionRule> leaves;
  std::pmr::list<FilePlan> plans;
};

/// What the Calls of a file's routines do to one type of creature.
struct RoutineHooks {
  using Function = decltype(routines::Call::function);

  Function ask;   ///< Given a Formula.
  Function set;   ///< Given an Effect.
  Function tune;  ///< Given an ActionRule.
  Function sense;
  Function keep;
};

struct Species;

/// Leads to all of a bestiary's species, for as long as the bestiary lasts.
using BestiaryLink = std::weak_ptr<std::pmr::list<Species>*>;

struct Species {
  explicit Species(Memory* memory)
      : terms(memory),
        key_steps(memory),
        rules(memory),
        bindings(memory),
        node_instincts(memory),
        named_options(memory),
        keys(memory),
        noise_sorts(memory),
        readings(memory),
        event_fields(memory),
        routines(memory) {}

  Name name;
  std::uint32_t revision = 0;  ///< Which load it came from, counted from 1.
  bool used = false;           ///< A creature may point to it.
  BestiaryLink bestiary{};
  PreparedSenses senses{};
  Array<Term> terms;
  Array<KeyStep> key_steps;
  Array<ActionRule> rules;
  Array<Binding> bindings;
  Array<Instinct> node_instincts;
  Array<NamedOption> named_options;
  Array<std::uint32_t> keys;  ///< Those that it or the game fills.
  Array<Name> noise_sorts;
  Array<Reading> readings;
  Array<EventField> event_fields;
  InlineVector<StatRule, max_stats> stats;
  RoutineTables routines;

  bool fills(std::size_t key) const {
    bool found = false;
    for (const std::uint32_t one : keys) found = found || one == key;
    return found;
  }
};

inline Species* find_species(std::pmr::list<Species>& all, std::string_view name) {
  for (Species& one : all) {
    if (one.name.view() == name) return &one;
  }
  return nullptr;
}

}  // namespace wits::detail::files
