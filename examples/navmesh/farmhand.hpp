// A farmhand whose round leads up the ladder and off the loft. He knows nothing of either.
#pragma once

#include <wits/wits.hpp>
#include "level.hpp"

namespace barn {

struct Farmhand : wits::AIPlayer<Farmhand, wits::Keys<>, wits::Actions<wits::Patrol>> {
  static constexpr wits::Senses senses{};

  static void analyze_world(const wits::Percepts& /*seen*/) {}
  static void choose_action(auto& choice) {
    // In the library's axes, where y is the game's -z.
    choice.otherwise(wits::Patrol{.path = {{14, -20, 0},
                                           {26, -20, Level::loft_height},
                                           {26, -14, Level::loft_height},
                                           {9, -14, 0}}});
  }
};

}  // namespace barn
