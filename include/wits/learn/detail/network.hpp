// A feed-forward network with one hidden layer, which gives the same bits on every platform.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <wits/core/detail/math.hpp>

namespace wits::detail {

/// The outputs read the inputs as well as the hidden units, and there are `outputs` sets of them,
/// of which a run uses one. A change to one set leaves the others' behaviour alone, which makes
/// this far quicker to evolve than a plain layer that is told the set as an input.
///
/// The weights are those of each hidden unit, then of each output of each set: a bias, and then one
/// for each value that it reads.
struct Network {
  static constexpr std::size_t max_hidden = 64;

  std::size_t inputs = 0;
  std::size_t hidden = 0;
  std::size_t outputs = 0;

  constexpr std::size_t weight_count() const {
    return hidden * (inputs + 1) + outputs * outputs * (inputs + hidden + 1);
  }

  /// `values` holds the inputs, with room after them for the hidden units.
  void run(const float* weights, std::size_t set, float* values, float* output) const {
    for (std::size_t i = 0; i < hidden; ++i) {
      // Softsign: shaped like tanh, whose last bit differs between libraries.
      const float sum = weigh(weights, values, inputs);
      values[inputs + i] = sum / (1 + std::abs(sum));
    }
    weights += set * outputs * (inputs + hidden + 1);
    for (std::size_t i = 0; i < outputs; ++i) output[i] = weigh(weights, values, inputs + hidden);
  }

 private:
  static float weigh(const float*& weights, const float* values, std::size_t count) {
    float sum = *weights++;
    for (std::size_t i = 0; i < count; ++i) sum += *weights++ * values[i];
    return sum;
  }
};

/// Far past any useful weight, and low enough that no sum of them overflows.
inline constexpr float gene_limit = 1.0e9F;

inline bool sound_genes(std::span<const float> genes) {
  bool sound = true;
  for (const float gene : genes) sound = sound && finite(gene) && std::abs(gene) <= gene_limit;
  return sound;
}

}  // namespace wits::detail
