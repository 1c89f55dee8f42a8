// expect: void choose_action(auto& choice) const
// expect: Sheep
#include "beginner.hpp"

struct Sheep : Simple<Sheep> {
  void choose_action(auto& choice) { choice.otherwise(WanderSimple{}); }
};

int main() { play<Sheep>(); }
