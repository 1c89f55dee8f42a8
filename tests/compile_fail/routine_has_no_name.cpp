// expect: a_routine_needs_a_name_so_wrap_it_in_bt_named
#include "routine.hpp"

struct Sheep : WithRoutines<Sheep> {
  static constexpr auto routines() { return bt::sequence(Wait{}); }
};

int main() { play<Sheep>(); }
