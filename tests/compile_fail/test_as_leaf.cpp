// expect: wrap a test in bt::condition
#include "routine.hpp"

struct Sheep : WithRoutines<Sheep> {
  static constexpr auto routines() {
    return bt::named("day", bt::sequence([](const Sheep& self) { return self.facts.fed; }, Wait{}));
  }
};

int main() { play<Sheep>(); }
