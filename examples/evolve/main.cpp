// Trains a game's commander, or compares a trained one with the one that is written by hand.
#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <thread>
#include <wits/learn/evolution.hpp>
#include <wits/learn/weights_file.hpp>
#include "evolve/battles.hpp"
#include "evolve/compare.hpp"
#include "evolve/trial.hpp"
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/progress.hpp"

namespace {

using example::or_refuse;
using example::refuse;

/// What there is to know of a game, to evolve its commander.
struct Game {
  wits::NeuralCommander network;
  float (*fitness)(std::span<const float> weights, std::uint64_t seed);
  example::Summary (*compare)(const wits::NeuralCommander&, std::uint32_t seeds, example::Jobs&);
  const char* trials;
  const char* score;
};

Game game_called(const std::string& name) {
  using namespace evolve;
  if (name == "pack") return {or_refuse(pack::network()), fitness, compare, "hunts", "catches"};
  return {skirmish::Brain{}.network, battles::fitness, battles::compare, "fights", "lead"};
}

struct Options {
  std::string game = "pack";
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
    refuse(path + ": the checkpoint is not for the network of --game " + options.game);
  if (flags.given("--seed") && saved.config().seed != options.seed)
    refuse(fmt::format("{} was made with --seed {}", path, saved.config().seed));
  if (flags.given("--population") && saved.config().population != options.population)
    refuse(fmt::format("{} was made with --population {}", path, saved.config().population));
  if (saved.generations() > options.generations)
    refuse(fmt::format("{} is already at --generations {}", path, saved.generations()));
  fmt::print(stderr, "resuming after generation {}\n", saved.generations());
  evolution = saved;
}

example::Summary train(Game& game, const Options& options, const example::Flags& flags,
                       example::Jobs& jobs) {
  wits::Evolution evolution =
      or_refuse(wits::Evolution::build({.seed = options.seed,
                                        .population = options.population,
                                        .parents = std::max(options.population / 6, 1U),
                                        .mutation = 0.35F},
                                       game.network.weights()));
  std::error_code unreadable;
  if (std::filesystem::exists(options.checkpoint, unreadable)) resume(evolution, options, flags);

  example::Progress progress("generations", options.generations);
  while (evolution.generations() < options.generations) {
    jobs.for_ranges(evolution.size(), [&](std::size_t first, std::size_t last) {
      evolution.evaluate(first, last, game.fitness);
    });
    const wits::Generation done = evolution.breed();
    if (!options.checkpoint.empty())
      or_refuse(example::write_file(options.checkpoint, wits::save(evolution)));
    const std::string scores = fmt::format("{}: best {:.0f}, mean {:.2f}", game.score,
                                           done.best_fitness, done.mean_fitness);
    if (done.number % 10 == 0) {
      progress.clear();
      fmt::print(stderr, "generation {}, {}\n", done.number, scores);
    }
    progress.show(done.number, scores);
  }
  game.network.set_weights(evolution.result());
  or_refuse(example::write_file(options.out, wits::save_weights(game.network)));

  example::Summary summary;
  summary.add("generations", evolution.generations());
  summary.add(game.trials, std::uint64_t{evolution.generations()} * evolution.size());
  summary.add("weights", game.network.weights().size());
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
  example::Flags flags("evolve",
                       "Evolves a network to command the wolves of `pack`, or blue in `skirmish`.");
  Options options;
  flags.choice("--game", options.game, "Whose commander", {"pack", "skirmish"});
  flags.output_file("--out", options.out, "Train, and write the network here");
  flags.output_file("--checkpoint", options.checkpoint,
                    "Keep progress here after each generation, and resume from it if it exists");
  flags.number("--seed", options.seed, "Decides the whole of the training", 0, ~0ULL);
  flags.number("--population", options.population, "Networks in each generation", 2, 10000);
  flags.number("--generations", options.generations, "How many in all; for skirmish, 150", 1,
               1000000);
  flags.input_file("--compare", options.compare,
                   "Do not train: set this network beside the hand-written one, on unseen seeds");
  flags.number("--seeds", options.seeds, "How many to compare on; for skirmish, 200", 2, 10000);
  flags.number("--threads", options.threads, "The result does not depend on it", 1, 256);
  flags.toggle("--json", options.json, "Print the summary as one JSON object");
  flags.excludes("--compare", {"--out", "--checkpoint", "--seed", "--population", "--generations"});
  flags.excludes("--out", {"--seeds"});
  flags.parse(argc, argv);
  if (options.game == "skirmish") {
    if (!flags.given("--generations")) options.generations = 150;
    if (!flags.given("--seeds")) options.seeds = 200;
  }
  if (options.out.empty() && options.compare.empty())
    refuse("give --out FILE to train a network, or --compare FILE to judge one");
  if (!options.checkpoint.empty() && same_file(options.out, options.checkpoint))
    refuse("--out and --checkpoint must be different files");

  Game game = game_called(options.game);
  example::Jobs jobs(options.threads);
  if (options.compare.empty()) {
    train(game, options, flags, jobs).print(options.json);
    return 0;
  }
  or_refuse(wits::load_weights(or_refuse(example::read_file(options.compare)), game.network),
            options.compare);
  game.compare(game.network, options.seeds, jobs).print(options.json);
}
