// expect: a tree's condition or score is a const member
#include "routine.hpp"

struct Sheep : WithRoutines<Sheep> {
  bool is_fed() { return facts.fed; }
  static constexpr auto routines() {
    return bt::named("day", bt::when("fed", &Sheep::is_fed, Wait{}));
  }
};

int main() { play<Sheep>(); }
