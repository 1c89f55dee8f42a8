// A correct creature but for its routines, which each file here writes with one mistake.
#pragma once

#include <wits/actions/wait.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/planner.hpp>
#include "beginner.hpp"

struct Facts {
  bool fed = false;
  WITS_FIELDS(fed)
};

template <class Self>
struct WithRoutines : AIPlayer<Self, Keys<>, Actions<Routine, Wait>> {
  static constexpr Senses senses{};
  Facts facts;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(Routine{"day"}); }
};
