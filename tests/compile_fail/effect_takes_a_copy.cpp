// expect: a step's effect is a function of `YourFacts&`
#include "routine.hpp"

struct Sheep : WithRoutines<Sheep> {
  static constexpr auto routines() {
    using namespace htn;
    return plan({.name = "day"}, &Sheep::facts, task("live", method("graze", "eat")),
                step("eat", Wait{}).effect([](Facts now) { now.fed = true; }));
  }
};

int main() { play<Sheep>(); }
