// What makes one set of weights fitter than another: the deer that the pack catches with it.
#pragma once

#include <cstdint>
#include <span>
#include "pack/commanders.hpp"
#include "pack/hunt.hpp"

namespace evolve {

inline wits::NeuralCommander brain_with(std::span<const float> weights) {
  wits::NeuralCommander brain = example::or_refuse(pack::network());
  brain.set_weights(weights);
  return brain;
}

/// One hunt is a noisy measure, but for the same time many genomes tried once do better than a few
/// tried often. Training seeds have the top bit set, which keeps small ones for the comparison.
inline float fitness(std::span<const float> weights, std::uint64_t seed) {
  return static_cast<float>(pack::Hunt(seed | 1ULL << 63U, brain_with(weights)).finish());
}

}  // namespace evolve
