// expect: WITS_FIELDS leaves out a member
// expect: Cat
#include <wits/save/save.hpp>
#include "support/test_world.hpp"

struct Cat : wits::AIPlayer<Cat, wits::Keys<>, wits::Actions<>> {
  static constexpr wits::Senses senses{};
  float hunger = 0;
  bool cross = false;
  WITS_FIELDS(hunger)
  void analyze_world(const wits::Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

auto bytes = wits::save(wits::AISystem<test::World, Cat>());
