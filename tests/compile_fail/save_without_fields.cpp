// expect: has data that a save would lose
// expect: Nap
#include <wits/save/save.hpp>
#include "support/test_world.hpp"

struct Nap {
  float seconds = 1;
  wits::Status execute(wits::Context& /*self*/) const { return wits::Status::running; }
};

struct Cat : wits::AIPlayer<Cat, wits::Keys<>, wits::Actions<Nap>> {
  static constexpr wits::Senses senses{};
  void analyze_world(const wits::Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

auto bytes = wits::save(wits::AISystem<test::World, Cat>());
