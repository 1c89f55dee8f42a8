// expect: add it to its Keys<...>
// expect: Sheep
// expect: wits::Food
#include "beginner.hpp"

struct Sheep : AIPlayer<Sheep, Keys<Predator>, Actions<WanderSimple>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& seen) { remember<Food>(seen.nearest(kind(0))); }
  void choose_action(auto& choice) const { choice.otherwise(WanderSimple{}); }
};

int main() { play<Sheep>(); }
