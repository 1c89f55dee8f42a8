// expect: a_method_names_a_task_or_step_that_its_plan_lacks
#include "routine.hpp"

struct Sheep : WithRoutines<Sheep> {
  static constexpr auto routines() {
    using namespace htn;
    return plan({.name = "day"}, &Sheep::facts, task("live", method("graze", "aet")),
                step("eat", Wait{}));
  }
};

int main() { play<Sheep>(); }
