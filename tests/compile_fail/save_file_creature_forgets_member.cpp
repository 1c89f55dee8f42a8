// expect: add every data member to the list
// expect: Animal
#include <wits/data/bestiary.hpp>
#include <wits/save/save.hpp>
#include "support/test_world.hpp"

struct Animal : wits::FileCreature<Animal, wits::Keys<>, wits::Actions<>> {
  int wounds = 0;
  bool tame = false;
  WITS_FIELDS(base(), wounds)
};

auto bytes = wits::save(wits::AISystem<test::World, Animal>());
