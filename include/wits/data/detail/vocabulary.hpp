// The names that a file may use: the game's kinds, keys and actions.
#pragma once

#include <cstdint>
#include <vector>
#include <wits/data/detail/document.hpp>
#include <wits/data/detail/species.hpp>

namespace wits::detail::files {

class FieldReader;

/// Each list of names has a list of facts beside it. Keys and actions are in the creature's order.
struct Vocabulary {
  enum class Holds : std::uint8_t { sighting, number, other };

  /// Puts an action in `into` and applies `tuning`, which may be null.
  using Tuner = void (*)(FieldReader& reader, const Value* tuning, AnyAction& into);

  Words kind_names{};
  std::vector<Kinds> kinds{};
  Words key_names{};
  std::vector<Holds> keys{};
  Words action_names{};
  std::vector<Tuner> tuners{};
};

}  // namespace wits::detail::files
