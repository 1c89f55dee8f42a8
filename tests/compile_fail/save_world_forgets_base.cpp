// expect: add `base()` to the list
// expect: Barn
#include <optional>
#include <vector>
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>

struct Barn : wits::sim::World {
  int bites = 0;
  WITS_FIELDS(bites)
};

struct Estate {
  std::vector<std::optional<Barn>> barns;
  WITS_FIELDS(barns)
};

auto bytes = wits::save(Estate());
