// expect: a Layer<...> goes in Layers<...>
#include <wits/routine/layers.hpp>
#include "beginner.hpp"

struct Sheep : AIPlayer<Sheep, Keys<>, Actions<Layer<WanderSimple>>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

int main() { play<Sheep>(); }
