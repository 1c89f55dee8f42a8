// expect: void analyze_world(const wits::Percepts&)
// expect: Sheep
#include "beginner.hpp"

struct Sheep : AIPlayer<Sheep, Keys<>, Actions<WanderSimple>> {
  static constexpr Senses senses{};
  void analyse_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.otherwise(WanderSimple{}); }
};

int main() { play<Sheep>(); }
