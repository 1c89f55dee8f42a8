// Sets a trained network beside the state machine and untrained networks, on unseen seeds.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>
#include <wits/learn/evolution.hpp>
#include "evolve/trial.hpp"
#include "support/jobs/jobs.hpp"
#include "support/summary.hpp"

namespace evolve {

struct Spread {
  double mean = 0;
  double deviation = 0;

  /// There must be two values or more.
  explicit Spread(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    for (const double value : values) mean += value;
    mean /= count;
    for (const double value : values) deviation += (value - mean) * (value - mean);
    deviation = std::sqrt(deviation / (count - 1));
  }
};

inline void describe(example::Summary& summary, const std::string& name,
                     const std::vector<double>& catches) {
  const Spread spread(catches);
  const auto [least, most] = std::minmax_element(catches.begin(), catches.end());
  summary.add(name + "_mean", spread.mean);
  summary.add(name + "_deviation", spread.deviation);
  summary.add(name + "_least", static_cast<int>(*least));
  summary.add(name + "_most", static_cast<int>(*most));
}

/// The seeds are 1 to `seeds`. Each has an untrained network of its own, as random as those that
/// training starts from.
inline example::Summary compare(const wits::NeuralCommander& brain, std::uint32_t seeds,
                                example::Jobs& jobs) {
  const std::vector<float> zeros(brain.weights().size());
  const auto novices =
      example::or_refuse(wits::Evolution::build({.population = seeds + 1, .parents = 1}, zeros));
  const auto by_hand = example::or_refuse(pack::machine());
  std::vector<double> machine(seeds), evolved(seeds), untrained(seeds), lead(seeds);
  jobs.for_ranges(seeds, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      machine[i] = pack::Hunt(i + 1, by_hand).finish();
      evolved[i] = pack::Hunt(i + 1, brain).finish();
      untrained[i] = pack::Hunt(i + 1, brain_with(novices.genome(i + 1))).finish();
      lead[i] = evolved[i] - machine[i];
    }
  });

  example::Summary summary;
  summary.add("seeds", seeds);
  describe(summary, "machine", machine);
  describe(summary, "evolved", evolved);
  describe(summary, "untrained", untrained);
  const double percent = 100 / Spread(machine).mean;
  summary.add("gain_percent", Spread(lead).mean * percent);
  summary.add("gain_standard_error", Spread(lead).deviation / std::sqrt(seeds) * percent);
  summary.add("seeds_won", std::count_if(lead.begin(), lead.end(), [](double d) { return d > 0; }));
  summary.add("seeds_lost",
              std::count_if(lead.begin(), lead.end(), [](double d) { return d < 0; }));
  return summary;
}

}  // namespace evolve
