// expect: add it to its Actions<...>
// expect: FleePredator
#include "beginner.hpp"

struct Sheep : Simple<Sheep, WanderSimple, Keys<Predator>> {
  void choose_action(auto& choice) const { choice.attempt(FleePredator{}); }
};

int main() { play<Sheep>(); }
