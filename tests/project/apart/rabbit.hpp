// A species whose think may be compiled only by rabbit.cpp.
#pragma once

#include <wits/actions/wait.hpp>
#include <wits/agent/species.hpp>

#ifndef IN_RABBIT_CPP
#define IN_RABBIT_CPP false
#endif

struct Rabbit : wits::AIPlayer<Rabbit, wits::Keys<>, wits::Actions<wits::Wait>> {
  static constexpr wits::Senses senses{};
  int thinks = 0;

  void analyze_world(const wits::Percepts& seen);
  void choose_action(auto& choice) const {
    static_assert(IN_RABBIT_CPP || sizeof(choice) == 0, "the think was compiled in another file");
    choice.otherwise(wits::Wait{});
  }
};

WITS_DECLARE_SPECIES(Rabbit);
