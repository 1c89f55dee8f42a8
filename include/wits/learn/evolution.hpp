// Evolution: a seeded genetic algorithm over lists of numbers, for fitness that may be noisy.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/core/detail/array.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/learn/detail/network.hpp>

namespace wits {

/// The settings of an Evolution.
struct EvolutionConfig {
  std::uint64_t seed = 0;         ///< The same seed gives the same result.
  std::uint32_t population = 64;  ///< From 2 to 65,536.
  std::uint32_t parents = 12;     ///< How many of the fittest breed, from 1 to `population` - 1.
  float spread = 1;               ///< The standard deviation of the first genomes about the start.
  float mutation = 0.3F;          ///< The standard deviation added to each gene of a child.

  /// For checking that a checkpoint was made with these settings.
  friend bool operator==(const EvolutionConfig&, const EvolutionConfig&) = default;
  WITS_FIELDS(seed, population, parents, spread, mutation)
};

/// How a generation did. A genome whose fitness was not finite ranks last, and is left out of this.
struct Generation {
  std::uint32_t number = 0;  ///< From 1.
  float best_fitness = 0;    ///< Of its top scorer.
  float mean_fitness = 0;    ///< Over all its genomes.
};

/// Scores a genome; higher is better. All of a generation get one seed, so that they face the same
/// trial, and each generation gets another, so that no trial is learnt by heart.
template <class F>
concept Fitness = requires(F& fitness, std::span<const float> genome, std::uint64_t seed) {
  { fitness(genome, seed) } -> std::convertible_to<float>;
};

/// A generation is `evaluate` over ranges and then `breed`. It is a value: a copy or a save, made
/// while no `evaluate` is running, carries on to the same result.
class Evolution {
 public:
  /// It has no genomes: use `build`, or load a checkpoint into it.
  explicit Evolution(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : genes_(memory), scores_(memory), result_(memory), ranks_(memory), children_(memory) {}

  /// The first genome is `start` itself, and the rest are scattered about it.
  static Result<Evolution> build(
      const EvolutionConfig& config, std::span<const float> start,
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    if (const Result<> valid = validate(config, start); !valid) return valid.error();
    Evolution evolution(memory);
    evolution.config_ = config;
    for (const float gene : start) evolution.result_.push_back(gene);
    evolution.scores_.resize(config.population);
    evolution.genes_.reserve(config.population * start.size());
    Random random(config.seed, Stream::scatter);
    for (std::size_t i = 0; i < config.population; ++i) {
      for (const float gene : start)
        evolution.genes_.push_back(i == 0 ? gene : mutated(gene, config.spread, random));
    }
    return evolution;
  }

  /// As given to `build`, or loaded.
  const EvolutionConfig& config() const { return config_; }
  /// How many generations have been bred.
  std::uint32_t generations() const { return generations_; }
  /// How many genomes there are to evaluate.
  std::size_t size() const { return scores_.size(); }
  /// One of the present generation, by an index below `size()`. It lasts until `breed`.
  std::span<const float> genome(std::size_t index) const {
    if (!detail::expect(index < size(), "`genome` takes an index below `size()`")) return {};
    return {genes_.data() + index * result_.size(), result_.size()};
  }

  /// The average of the last parents, or at first the start. When fitness is noisy this beats the
  /// top scorer, which is mostly lucky. The top scorer is `genome(0)`.
  std::span<const float> result() const { return {result_.data(), result_.size()}; }

  /// Scores the genomes from `first` up to `last`. Cover each once, from any threads in any order;
  /// the result is the same.
  void evaluate(std::size_t first, std::size_t last, Fitness auto&& fitness) {
    if (!detail::expect(first <= last && last <= size(),
                        "`evaluate` takes a range within `size()`")) {
      return;
    }
    const std::uint64_t seed = Random(config_.seed, Stream::trial, generations_).bits();
    for (std::size_t i = first; i < last; ++i) {
      const auto value = static_cast<float>(fitness(genome(i), seed));
      scores_[i] = {true, detail::finite(value), detail::finite(value) ? value : 0};
    }
  }

  /// Replaces the population. The fittest genome stays as it is, and is scored again. Each of the
  /// others is a random blend of two parents, mutated.
  Generation breed() {
    bool scored = size() != 0;
    for (const Score& score : scores_) scored = scored && score.known;
    if (!detail::expect(scored, "`breed` needs every genome to have been evaluated")) return {};
    rank();
    const Generation summary = summarise();
    average_parents();
    Random random(config_.seed, Stream::breeding, generations_);
    children_.clear();
    children_.reserve(genes_.size());
    for (const float gene : genome(ranks_[0])) children_.push_back(gene);
    while (children_.size() < genes_.size()) {
      const std::span<const float> mother = genome(ranks_[random.below(config_.parents)]);
      const std::span<const float> father = genome(ranks_[random.below(config_.parents)]);
      for (std::size_t i = 0; i < mother.size(); ++i) {
        const float blend = mother[i] + (father[i] - mother[i]) * random.uniform();
        children_.push_back(mutated(blend, config_.mutation, random));
      }
    }
    genes_.swap(children_);
    scores_.assign(size(), {});
    ++generations_;
    return summary;
  }

  WITS_FIELDS(config_, generations_, genes_, scores_, result_)
  /// Refuses a checkpoint that is damaged.
  Result<> after_load() const {
    if (genes_.empty() && scores_.empty() && result_.empty()) return {};
    if (Result<> valid = validate(config_, result()); !valid) return valid;
    bool sound = size() == config_.population && genes_.size() == size() * result_.size() &&
                 detail::sound_genes({genes_.data(), genes_.size()});
    for (const Score& score : scores_) sound = sound && detail::finite(score.value);
    if (!sound) return Error{"the population is damaged"};
    return {};
  }

 private:
  enum Stream : std::uint8_t { scatter, trial, breeding };

  struct Score {
    bool known = false;
    bool finite = false;
    float value = 0;
    WITS_FIELDS(known, finite, value)
  };

  static Result<> validate(const EvolutionConfig& config, std::span<const float> start) {
    if (config.population < 2 || config.population > 65536)
      return Error{"a population is from 2 to 65,536 genomes"};
    if (config.parents < 1 || config.parents >= config.population)
      return Error{"there must be at least one parent, and fewer than the population"};
    const float deviations[] = {config.spread, config.mutation};
    if (!detail::sound_genes(deviations) || config.spread < 0 || config.mutation < 0)
      return Error{"spread and mutation are from zero to a billion"};
    if (start.empty() || start.size() > (std::size_t{1} << 28U) / config.population)
      return Error{"a genome needs a gene, and a population holds at most 2^28 of them"};
    if (!detail::sound_genes(start)) return Error{"every gene must be within a billion of zero"};
    return {};
  }

  /// Four uniform draws are near enough to a normal one, and need no logarithm.
  static float mutated(float gene, float deviation, Random& random) {
    float sum = -2;
    for (int draw = 0; draw < 4; ++draw) sum += random.uniform();
    return detail::clamp(gene + sum * 1.7320508F * deviation, -detail::gene_limit,
                         detail::gene_limit);
  }

  void rank() {
    ranks_.resize(size());
    for (std::uint32_t i = 0; i < ranks_.size(); ++i) ranks_[i] = i;
    std::sort(ranks_.begin(), ranks_.end(), [&](std::uint32_t a, std::uint32_t b) {
      if (scores_[a].finite != scores_[b].finite) return scores_[a].finite;
      return scores_[a].value != scores_[b].value ? scores_[a].value > scores_[b].value : a < b;
    });
  }

  Generation summarise() const {
    double total = 0;
    double count = 0;
    for (const Score& score : scores_) {
      total += score.finite ? static_cast<double>(score.value) : 0;
      count += score.finite ? 1 : 0;
    }
    return {generations_ + 1, scores_[ranks_[0]].value,
            static_cast<float>(total / detail::greater(count, 1.0))};
  }

  void average_parents() {
    for (std::size_t i = 0; i < result_.size(); ++i) {
      double total = 0;
      for (std::size_t parent = 0; parent < config_.parents; ++parent)
        total += static_cast<double>(genome(ranks_[parent])[i]);
      result_[i] = static_cast<float>(total / config_.parents);
    }
  }

  EvolutionConfig config_;
  std::uint32_t generations_ = 0;
  detail::Array<float> genes_;  // One genome after another.
  detail::Array<Score> scores_;
  detail::Array<float> result_;

  // Scratch space.
  detail::Array<std::uint32_t> ranks_;
  detail::Array<float> children_;
};

}  // namespace wits
