// Weights files, training checkpoints, and saves of a squad under a network. Whatever is accepted
// must command, or breed.
#include <wits/learn/evolution.hpp>
#include <wits/learn/weights_file.hpp>
#include "fuzz/harness.hpp"
#include "fuzz/unframed.hpp"
#include "learn/troop.hpp"

namespace {

troop::Troop hunting(const wits::NeuralCommander& network) {
  troop::Troop squad(network);
  squad.wolf_by(1);
  squad.run(5);
  return squad;
}

}  // namespace

std::vector<std::string> fuzz::seeds() {
  const auto network = troop::Wiring().always(troop::charge, troop::any_foe, 1).commander();
  const float start[] = {1, 2, 3};
  return {unframed(save_weights(network)), unframed(save(hunting(network).ai)),
          unframed(save(*wits::Evolution::build({}, start)))};
}

void fuzz::try_input(std::string_view input) {
  const std::string bytes = reframed(input);
  wits::NeuralCommander network = troop::Wiring().commander();
  if (load_weights(bytes, network)) hunting(network);
  if (troop::Troop squad(network); load(bytes, squad.ai)) squad.run(5);
  if (wits::Evolution evolution; load(bytes, evolution) && evolution.size() != 0) {
    evolution.evaluate(0, evolution.size(),
                       [](auto genome, std::uint64_t /*seed*/) { return genome[0]; });
    evolution.breed();
    require(static_cast<bool>(load(save(evolution), evolution)), "a checkpoint loads");
  }
}
