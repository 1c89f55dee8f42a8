// expect: Predator
// expect: FleePredator
#include <wits/routine/behavior_tree.hpp>
#include "beginner.hpp"

struct Sheep : AIPlayer<Sheep, Keys<>, Actions<Routine, FleePredator>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(Routine{"day"}); }
  static constexpr auto routines() { return bt::named("day", FleePredator{}); }
};

int main() { play<Sheep>(); }
