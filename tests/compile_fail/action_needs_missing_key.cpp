// expect: needs a key that the creature lacks
// expect: Sheep
// expect: FleePredator
// expect: wits::Predator
#include "beginner.hpp"

struct Sheep : Simple<Sheep, FleePredator, Keys<Food>> {};

int main() { play<Sheep>(); }
