// expect: the value of each key in its Needs
// expect: Graze
#include "beginner.hpp"

struct Graze {
  using Needs = wits::Needs<Food>;
  static Status execute(Context& /*self*/) { return Status::done; }
};
struct Sheep : Simple<Sheep, Graze, Keys<Food>> {};

int main() { play<Sheep>(); }
