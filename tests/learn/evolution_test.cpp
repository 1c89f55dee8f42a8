#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <set>
#include <thread>
#include <vector>
#include <wits/learn/evolution.hpp>
#include <wits/save/save.hpp>
#include "support/misuse.hpp"

namespace {
namespace evolution_test {

using namespace wits;
using Genome = std::span<const float>;

const std::vector<float> origin(4);

/// Highest at (0, 1, 2, 3).
float hill(Genome genome, std::uint64_t /*seed*/) {
  float height = 0;
  float top = 0;
  for (const float gene : genome) {
    height -= (gene - top) * (gene - top);
    ++top;
  }
  return height;
}

float misty_hill(Genome genome, std::uint64_t seed) {
  return hill(genome, seed) + Random(seed, std::bit_cast<std::uint32_t>(genome[0])).uniform(-2, 2);
}

Evolution fresh(std::uint64_t seed = 1) {
  return *Evolution::build({.seed = seed, .population = 24, .parents = 6}, origin);
}

void run(Evolution& evolution, int generations, auto&& fitness) {
  for (int i = 0; i < generations; ++i) {
    evolution.evaluate(0, evolution.size(), fitness);
    evolution.breed();
  }
}

std::vector<float> copy_of(Genome genome) { return {genome.begin(), genome.end()}; }

TEST_CASE("evolution climbs a hill, and never loses its best genome") {
  Evolution evolution = fresh();
  float best = hill(origin, 0);
  for (std::uint32_t number = 1; number <= 30; ++number) {
    evolution.evaluate(0, evolution.size(), hill);
    const Generation done = evolution.breed();
    CHECK(done.number == number);
    CHECK(done.best_fitness >= best);
    CHECK(done.mean_fitness < done.best_fitness);
    CHECK(hill(evolution.genome(0), 0) == done.best_fitness);
    best = done.best_fitness;
  }
  CHECK(hill(evolution.result(), 0) > -0.1F);
}

TEST_CASE("when fitness is noisy, the result is truly fitter than the top scorer") {
  float result = 0;
  float top_scorer = 0;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Evolution evolution = fresh(seed);
    run(evolution, 30, misty_hill);
    result += hill(evolution.result(), 0);
    top_scorer += hill(evolution.genome(0), 0);
  }
  CHECK(result > top_scorer / 1.5F);
}

TEST_CASE("the first genomes are the start, and others scattered about it by the spread") {
  const float start[] = {10};
  const Evolution evolution = *Evolution::build({.population = 2001, .spread = 3}, start);
  CHECK(evolution.genome(0)[0] == 10);
  CHECK(evolution.result()[0] == 10);
  float squares = 0;
  for (std::size_t i = 1; i < evolution.size(); ++i)
    squares += (evolution.genome(i)[0] - 10) * (evolution.genome(i)[0] - 10);
  CHECK(std::abs(std::sqrt(squares / 2000) - 3) < 0.15F);
}

TEST_CASE("a generation shares one trial seed, and the next has another") {
  Evolution evolution = fresh();
  std::set<std::uint64_t> seeds;
  run(evolution, 5, [&](Genome /*genome*/, std::uint64_t seed) {
    seeds.insert(seed);
    return 0.0F;
  });
  CHECK(seeds.size() == 5);
}

TEST_CASE("threads and the order of evaluation do not change evolution, and the seed does") {
  Evolution serial = fresh();
  Evolution other_seed = fresh(2);
  Evolution parallel = fresh();
  run(serial, 5, misty_hill);
  run(other_seed, 5, misty_hill);
  for (int generation = 0; generation < 5; ++generation) {
    std::thread upper([&] { parallel.evaluate(11, 24, misty_hill); });
    for (std::size_t i = 11; i != 0; --i) parallel.evaluate(i - 1, i, misty_hill);
    upper.join();
    parallel.breed();
  }
  CHECK(state_hash(parallel) == state_hash(serial));
  CHECK(copy_of(other_seed.result()) != copy_of(serial.result()));
}

TEST_CASE("a checkpoint from the middle of a generation resumes to the same result") {
  Evolution unbroken = fresh();
  run(unbroken, 8, misty_hill);

  Evolution first = fresh();
  run(first, 3, misty_hill);
  first.evaluate(0, 10, misty_hill);
  Evolution resumed;
  REQUIRE(load(save(first), resumed));
  resumed.evaluate(10, resumed.size(), misty_hill);
  resumed.breed();
  run(resumed, 4, misty_hill);
  CHECK(state_hash(resumed) == state_hash(unbroken));
}

struct Score {
  bool known = false;
  WITS_FIELDS(known)
};
struct Forged {
  EvolutionConfig config{.population = 3, .parents = 1};
  std::vector<float> genes{1, 2, 3};
  std::vector<Score> scores{3};
  std::vector<float> result{0};
  WITS_FIELDS(config, genes, scores, result)
};

TEST_CASE("a checkpoint whose parts disagree is refused, and changes nothing") {
  Evolution evolution;
  REQUIRE(load(save(Forged{}), evolution));
  const std::uint64_t before = state_hash(evolution);
  for (const Forged& forged :
       {Forged{.genes = {1, 2}}, Forged{.genes = {1, 2, NAN}}, Forged{.scores = {}},
        Forged{.result = {}}, Forged{.config = {.population = 3, .parents = 3}},
        Forged{.genes = {}, .scores = {}, .result = {0}}}) {
    CHECK(!load(save(forged), evolution));
  }
  CHECK(state_hash(evolution) == before);
}

TEST_CASE("a genome whose fitness is not finite ranks below the worst that is") {
  for (const float bad : {NAN, std::numeric_limits<float>::infinity()}) {
    Evolution evolution = *Evolution::build({.population = 4, .parents = 1}, origin);
    const std::vector<float> sound = copy_of(evolution.genome(2));
    evolution.evaluate(0, 4, [&](Genome genome, std::uint64_t /*seed*/) {
      return copy_of(genome) == sound ? -5.0F : bad;
    });
    const Generation done = evolution.breed();
    CHECK(done.best_fitness == -5);
    CHECK(done.mean_fitness == -5);
    CHECK(copy_of(evolution.result()) == sound);
  }
}

TEST_CASE("settings that cannot evolve are errors that name the setting") {
  const auto complaint = [](const EvolutionConfig& config, Genome start = origin) {
    return Evolution::build(config, start).error().message;
  };
  CHECK(complaint({.population = 1}).find("population") != std::string::npos);
  CHECK(complaint({.parents = 0}).find("parent") != std::string::npos);
  CHECK(complaint({.population = 12, .parents = 12}).find("parent") != std::string::npos);
  CHECK(complaint({.spread = -1}).find("spread") != std::string::npos);
  CHECK(complaint({.mutation = NAN}).find("mutation") != std::string::npos);
  CHECK(complaint({}, {}).find("gene") != std::string::npos);
  CHECK(complaint({}, std::vector<float>{NAN}).find("gene") != std::string::npos);
}

TEST_CASE("breeding before all are scored, or a range past the end, is misuse") {
  Evolution evolution = fresh();
  run(evolution, 1, hill);
  evolution.evaluate(0, 23, hill);
  CHECK(!test::misuse_of([&] { evolution.breed(); }).empty());
  CHECK(!test::misuse_of([&] { evolution.evaluate(23, 25, hill); }).empty());
  CHECK(!test::misuse_of([&] { evolution.genome(24); }).empty());
  CHECK(!test::misuse_of([] { Evolution().breed(); }).empty());
  CHECK(evolution.generations() == 1);
}

TEST_CASE("evolution gives the same bits on every platform") {
  Evolution evolution = fresh();
  run(evolution, 10, misty_hill);
  CHECK(std::bit_cast<std::uint32_t>(evolution.result()[3]) == 1076056018U);
}

}  // namespace evolution_test
}  // namespace
