#include <doctest/doctest.h>
#include <cmath>
#include <fstream>
#include <iterator>
#include <wits/learn/evolution.hpp>
#include <wits/learn/weights_file.hpp>
#include "learn/troop.hpp"

namespace {
namespace weights_file_test {

using namespace troop;

std::string fixture(const std::string& name) {
  std::ifstream file(WITS_SOURCE_DIR "/tests/learn/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

NeuralCommander trained() { return Wiring().always(charge, own_foe, 1.25F).commander(); }

/// Why the bytes are refused by an untrained commander, which must stay untrained.
std::string refusal(std::string_view bytes, const NeuralConfig& shape = config()) {
  NeuralCommander commander = *NeuralCommander::build(shape);
  const std::string before = save_weights(commander);
  const Result<> loaded = load_weights(bytes, commander);
  CHECK(save_weights(commander) == before);
  return loaded.error().message;
}

TEST_CASE("weights of format 1 still load, and still mean the same") {
  NeuralCommander commander = Wiring().commander();
  REQUIRE(load_weights(fixture("format1.weights"), commander));
  CHECK(save_weights(commander) == save_weights(trained()));
  Troop troop(commander);
  troop.wolf_by(1);
  troop.run(5);
  CHECK(troop.doing() == "Stand Charge Stand");
}

TEST_CASE("a checkpoint of format 1 still loads, and breeds what it did") {
  const float start[] = {1, 2};
  Evolution unbroken = *Evolution::build({.seed = 7, .population = 4, .parents = 2}, start);
  const auto step = [](Evolution& evolution) {
    evolution.evaluate(0, 4, [](auto genome, std::uint64_t /*seed*/) { return genome[0]; });
    evolution.breed();
  };
  step(unbroken);
  Evolution loaded;
  REQUIRE(load(fixture("format1.checkpoint"), loaded));
  step(unbroken);
  step(loaded);
  CHECK(state_hash(loaded) == state_hash(unbroken));
}

TEST_CASE("weights for another commander are refused, with what differs") {
  const std::string bytes = save_weights(trained());
  NeuralConfig other = config();
  other.topics = {"saluted", "foe"};
  CHECK(refusal(bytes, other) ==
        "the network's topics are [foe, saluted], and this commander's are [saluted, foe]");
  other = config();
  other.roles[2].name = "wave";
  CHECK(refusal(bytes, other).starts_with("the network's roles are [stand, charge, salute]"));
  other = config();
  other.hidden = 2;
  CHECK(refusal(bytes, other) == "the network has 1 hidden units, and this commander has 2");
}

TEST_CASE("weights that are cut short or have a flipped bit are refused") {
  const std::string bytes = save_weights(trained());
  for (std::size_t i = 0; i < bytes.size(); i += 5) {
    CHECK(!refusal(bytes.substr(0, i)).empty());
    std::string flipped = bytes;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << (i % 8)));
    CHECK(!refusal(flipped).empty());
  }
}

struct Extended {
  std::uint32_t network_version = 1;
  float novelty = 0;
  WITS_FIELDS(network_version, novelty)
};

TEST_CASE("a sound save that holds something else is refused for what it is") {
  CHECK(refusal(save(Evolution{})) == "this save does not hold a network's weights");
  CHECK(refusal(save(Extended{2})) ==
        "the network is of version 2, and this build reads version 1");
  CHECK(refusal(save(Extended{})).find("novelty") != std::string::npos);
  auto file = detail::WeightsFile::of(trained());
  file.weights[3] = NAN;
  CHECK(refusal(save(file)) == "the network's weights are damaged");
  file.weights = {1};
  CHECK(refusal(save(file)) == "the network's weights are damaged");
  Evolution evolution;
  CHECK(!load(save_weights(trained()), evolution));
}

}  // namespace weights_file_test
}  // namespace
