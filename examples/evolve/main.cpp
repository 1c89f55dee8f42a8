// Trains the wolf pack's commander, or compares a trained one with the state machine.
#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <thread>
#include <wits/learn/evolution.hpp>
#include <wits/learn/weights_file.hpp>
#include "evolve/compare.hpp"
#include "evolve/trial.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/progress.hpp"

namespace {

using example::or_refuse;
using example::refuse;

struct Options {
  std::string out;
  std::string checkpoint;
  std::string compare;
  std::uint64_t seed = 1;
  std::uint32_t population = 150;
  std::uint32_t generations = 100;
  std::uint32_t seeds = 50;
  int threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 256U));
  bool json = false;
};

/// A checkpoint's settings stand, unless a flag asks for others, which is refused.
void resume(wits::Evolution& evolution, const Options& options, const example::Flags& flags) {
  const std::string& path = options.checkpoint;
  wits::Evolution saved;
  or_refuse(wits::load(or_refuse(example::read_file(path)), saved), path + " is no checkpoint");
  if (saved.result().size() != evolution.result().size())
    refuse(path + ": the checkpoint is not for this pack's network");
  if (flags.given("--seed") && saved.config().seed != options.seed)
    refuse(fmt::format("{} was made with --seed {}", path, saved.config().seed));
  if (flags.given("--population") && saved.config().population != options.population)
    refuse(fmt::format("{} was made with --population {}", path, saved.config().population));
  if (saved.generations() > options.generations)
    refuse(fmt::format("{} is already at --generations {}", path, saved.generations()));
  fmt::print(stderr, "resuming after generation {}\n", saved.generations());
  evolution = saved;
}

example::Summary train(const Options& options, const example::Flags& flags, example::Jobs& jobs) {
  wits::Evolution evolution =
      or_refuse(wits::Evolution::build({.seed = options.seed,
                                        .population = options.population,
                                        .parents = std::max(options.population / 6, 1U),
                                        .mutation = 0.35F},
                                       or_refuse(pack::network()).weights()));
  std::error_code unreadable;
  if (std::filesystem::exists(options.checkpoint, unreadable)) resume(evolution, options, flags);

  example::Progress progress("generations", options.generations);
  while (evolution.generations() < options.generations) {
    jobs.for_ranges(evolution.size(), [&](std::size_t first, std::size_t last) {
      evolution.evaluate(first, last, evolve::fitness);
    });
    const wits::Generation done = evolution.breed();
    if (!options.checkpoint.empty())
      or_refuse(example::write_file(options.checkpoint, wits::save(evolution)));
    const std::string catches =
        fmt::format("catches: best {:.0f}, mean {:.2f}", done.best_fitness, done.mean_fitness);
    if (done.number % 10 == 0) {
      progress.clear();
      fmt::print(stderr, "generation {}, {}\n", done.number, catches);
    }
    progress.show(done.number, catches);
  }
  const wits::NeuralCommander brain = evolve::brain_with(evolution.result());
  or_refuse(example::write_file(options.out, wits::save_weights(brain)));

  example::Summary summary;
  summary.add("generations", evolution.generations());
  summary.add("hunts", std::uint64_t{evolution.generations()} * evolution.size());
  summary.add("weights", brain.weights().size());
  summary.add_hash("hash", wits::state_hash(evolution));
  return summary;
}

bool same_file(const std::string& a, const std::string& b) {
  const auto resolved = [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  return !resolved(a).empty() && resolved(a) == resolved(b);
}

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("evolve", "Evolves a network to command the wolves of `pack`.");
  Options options;
  flags.output_file("--out", options.out, "Train, and write the network here");
  flags.output_file("--checkpoint", options.checkpoint,
                    "Keep progress here after each generation, and resume from it if it exists");
  flags.number("--seed", options.seed, "Decides the whole of the training", 0, ~0ULL);
  flags.number("--population", options.population, "Networks in each generation", 2, 10000);
  flags.number("--generations", options.generations, "How many in all", 1, 1000000);
  flags.input_file("--compare", options.compare,
                   "Do not train: set this network beside the state machine, on unseen seeds");
  flags.number("--seeds", options.seeds, "How many to compare on", 2, 10000);
  flags.number("--threads", options.threads, "The result does not depend on it", 1, 256);
  flags.toggle("--json", options.json, "Print the summary as one JSON object");
  flags.excludes("--compare", {"--out", "--checkpoint", "--seed", "--population", "--generations"});
  flags.excludes("--out", {"--seeds"});
  flags.parse(argc, argv);
  if (options.out.empty() && options.compare.empty())
    refuse("give --out FILE to train a network, or --compare FILE to judge one");
  if (!options.checkpoint.empty() && same_file(options.out, options.checkpoint))
    refuse("--out and --checkpoint must be different files");

  example::Jobs jobs(options.threads);
  if (options.compare.empty()) {
    train(options, flags, jobs).print(options.json);
    return 0;
  }
  wits::NeuralCommander brain = or_refuse(pack::network());
  or_refuse(wits::load_weights(or_refuse(example::read_file(options.compare)), brain),
            options.compare);
  evolve::compare(brain, options.seeds, jobs).print(options.json);
}
