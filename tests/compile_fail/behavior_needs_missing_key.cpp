// expect: needs a key that the creature lacks
// expect: Sheep
// expect: Graze
// expect: wits::Food
#include <wits/action/behavior.hpp>
#include "beginner.hpp"

struct Graze : Behavior<Food> {
  Status execute(Context& /*self*/, const Sighting& /*food*/) override { return Status::done; }
};
struct Sheep : Simple<Sheep, Graze> {};

int main() { play<Sheep>(); }
