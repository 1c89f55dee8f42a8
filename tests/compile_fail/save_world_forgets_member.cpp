// expect: add every data member to the list
// expect: Farm
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>

struct Farm : wits::sim::World {
  int bites = 0;
  double gold = 0;
  WITS_FIELDS(base(), bites)
};

auto bytes = wits::save(Farm());
