// expect: this leaf is not one of the creature's actions
// expect: Chase
#include <wits/actions/chase.hpp>
#include <wits/actions/wait.hpp>
#include <wits/routine/behavior_tree.hpp>
#include "beginner.hpp"

struct Sheep : AIPlayer<Sheep, Keys<Target>, Actions<Routine, Wait>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(Routine{"day"}); }
  static constexpr auto routines() { return bt::named("day", bt::selector(Chase{}, Wait{})); }
};

int main() { play<Sheep>(); }
