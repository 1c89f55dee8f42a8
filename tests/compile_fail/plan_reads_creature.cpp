// expect: it cannot read the creature
#include "routine.hpp"

struct Sheep : WithRoutines<Sheep> {
  static constexpr auto routines() {
    using namespace htn;
    return plan({.name = "day"}, &Sheep::facts,
                task("live", method(
                                 "graze", [](const Sheep& self) { return self.facts.fed; }, "eat")),
                step("eat", Wait{}));
  }
};

int main() { play<Sheep>(); }
