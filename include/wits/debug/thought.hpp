// What the tracer keeps of a creature's latest think.
#pragma once

#include <optional>
#include <string_view>
#include <wits/core/array.hpp>
#include <wits/debug/text.hpp>
#include <wits/debug/verdict.hpp>

namespace wits::detail {

/// A key that holds neither is unset.
struct KeyNote {
  Label key;
  std::optional<Label> text = {};
  std::optional<Sighting> sighting = {};
};

/// The views here and below are of string literals.
struct CandidateNote {
  Label action;
  std::string_view source;
  int priority = 0;
  std::string_view outcome;
  Label detail = {};  ///< The keys that a winner needs, an unset key, or what outranked it.

  friend bool operator==(const CandidateNote&, const CandidateNote&) = default;
};

struct ActionNote {
  Label action;
  std::string_view event;  ///< "entered", or the reason for an exit.
  Tick tick = 0;
};

struct Goal {
  Point place;
  std::string_view status;  ///< Empty when it is going nowhere.

  friend bool operator==(const Goal&, const Goal&) = default;
};

struct Thought {
  explicit Thought(Memory* memory) : around(memory), keys(memory), candidates(memory) {}

  std::optional<Tick> tick;
  Body body;
  Senses senses;
  Surroundings around;
  Array<KeyNote> keys;
  Array<CandidateNote> candidates;
};

}  // namespace wits::detail
