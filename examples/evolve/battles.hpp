// Blue's commander in `skirmish`, tried against red's sergeant.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>
#include "skirmish/fight.hpp"
#include "support/jobs/jobs.hpp"
#include "support/summary.hpp"

namespace evolve::battles {

using skirmish::Brain;
using skirmish::Fight;
using skirmish::Sergeant;

/// By how many men blue wins. Training seeds have the top bit set, as the pack's do.
inline float fitness(std::span<const float> weights, std::uint64_t seed) {
  Brain brain;
  brain.network.set_weights(weights);
  return static_cast<float>(Fight(seed | 1ULL << 63U, brain, Sergeant{}).finish());
}

/// The seeds are 1 to `seeds`. On each, a sergeant also leads blue, to show what an even match is.
inline example::Summary compare(const wits::NeuralCommander& network, std::uint32_t seeds,
                                example::Jobs& jobs) {
  std::vector<int> evolved(seeds), sergeant(seeds);
  jobs.for_ranges(seeds, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      evolved[i] = Fight(i + 1, Brain{network}, Sergeant{}).finish();
      sergeant[i] = Fight(i + 1, Sergeant{}, Sergeant{}).finish();
    }
  });
  example::Summary summary;
  summary.add("seeds", seeds);
  const auto describe = [&](const std::string& name, const std::vector<int>& leads) {
    summary.add(name + "_won", std::ranges::count_if(leads, [](int lead) { return lead > 0; }));
    summary.add(name + "_drew", std::ranges::count(leads, 0));
    summary.add(name + "_lost", std::ranges::count_if(leads, [](int lead) { return lead < 0; }));
  };
  describe("evolved", evolved);
  describe("sergeant", sergeant);
  return summary;
}

}  // namespace evolve::battles
