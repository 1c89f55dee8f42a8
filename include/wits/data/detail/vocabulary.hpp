// The names that a file may use: the game's kinds, keys, actions, readings and events.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <wits/data/detail/document.hpp>
#include <wits/data/detail/species.hpp>

namespace wits::detail::files {

class FieldReader;

/// Each list of names has a list of facts beside it. Keys and actions are in the creature's order.
struct Vocabulary {
  enum class Holds : std::uint8_t { sighting, number, tracks, other };

  struct Field {
    std::string_view event;
    std::string name;  ///< With dots if it is in a nested struct, and empty for the count.
    EventField field;
  };

  /// Puts an action in `into` and applies `tuning`, which may be null. A routine's is its name.
  using Tuner = void (*)(FieldReader& reader, const Value* tuning, AnyAction& into);

  Words kind_names{};
  std::vector<Kinds> kinds{};
  Words key_names{};
  std::vector<Holds> keys{};
  Words action_names{};
  std::vector<Tuner> tuners{};
  Words reading_names{};
  Words event_names{};
  std::vector<Field> event_fields{};
  /// Of the keys, and then of the actions: see `former_name`.
  Words former_names{};
  Words saved_action_names{};  ///< What a routine's shape is made from.

  // These three are only for a creature that lists Routine.
  const RoutineHooks* hooks = nullptr;
  std::size_t routine_action = not_found;
  std::span<const std::uint8_t> layers{};  ///< Of each action.

  Words routine_names{};
  std::span<const Value> routines{};

  std::size_t pick_routine(Checker& checker, const Value& name) const {
    if (hooks == nullptr)
      checker.fail(name.line,
                   "to run a routine, the game's creature must list Routine in its Actions<...>");
    const std::size_t index = checker.pick(name, "routine", routine_names);
    return checker.failed() ? not_found : index;
  }

  std::size_t event_field(std::string_view event, std::string_view name) const {
    for (std::size_t i = 0; i < event_fields.size(); ++i) {
      if (event_fields[i].event == event && event_fields[i].name == name) return i;
    }
    return not_found;
  }
};

inline void check_filled(Checker& checker, const Vocabulary& words, const Species& species,
                         std::uint32_t line, std::size_t key,
                         std::string_view reader = "this formula") {
  if (species.fills(key)) return;
  checker.fail(line,
               "{} reads the key '{}', which the species '{}' never fills; add it to its keys",
               reader, words.key_names[key], species.name.view());
}

}  // namespace wits::detail::files
