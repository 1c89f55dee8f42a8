#include <doctest/doctest.h>
#include <cmath>
#include <wits/learn/weights_file.hpp>
#include "learn/troop.hpp"
#include "support/misuse.hpp"

namespace {
namespace readings_test {

using namespace troop;

NeuralConfig with_readings(float commitment_seconds = 0) {
  return {.roles = {{"stand", {Stand{}}}, {"drill", {Stand{}}}},
          .hidden = 0,
          .readings = {"unused", "north"},
          .commitment_seconds = commitment_seconds};
}

/// Has a child drill while it is more than a metre north. Its `scale` spoils that reading.
struct Surveyor {
  NeuralCommander network = NeuralCommander();
  float scale = 1;

  static Surveyor make(const NeuralConfig& config = with_readings()) {
    Surveyor made{*NeuralCommander::build(config)};
    // An output has a bias, two shares, the time in the role and the two readings.
    std::vector<float> weights(made.network.weights().size());
    for (const std::size_t drill : {6U, 18U}) {
      weights[drill] = -1;
      weights[drill + 4] = 100;
      weights[drill + 5] = 1;
    }
    made.network.set_weights(weights);
    return made;
  }

  void command(Squad& squad) {
    network.command(squad, [&](const Member& child, std::span<float> readings) {
      CHECK(readings.size() == 2);
      readings[1] = child.body->position.y * scale;
    });
  }
  std::string_view mode() const { return network.mode(); }

  WITS_FIELDS(network, scale)
};

struct Camp {
  test::World world;
  AISystem<test::World, Scout, Surveyor, NeuralCommander> ai{{.tick_seconds = 0.1F}};
  NodeId headquarters = *ai.add_node({});
  EntityId scout = enlist();

  explicit Camp(const auto& commander) { REQUIRE(ai.set_commander(headquarters, commander)); }

  EntityId enlist() {
    const EntityId id = world.add({test::sheep, {0, 0}});
    ai.spawn(world, id, Scout{});
    REQUIRE(ai.add_node({.parent = headquarters}, id));
    return id;
  }
  std::string mode_after(int ticks, float north) {
    world[scout].position = {0, north};
    for (int i = 0; i < ticks; ++i) ai.tick(world);
    return std::string(ai.node(headquarters)->mode());
  }
};

TEST_CASE("a child's role follows the game's readings of that child") {
  Camp camp(Surveyor::make());
  CHECK(camp.mode_after(1, 0) == "stand");
  CHECK(camp.mode_after(1, 2) == "drill");
  camp.enlist();
  camp.enlist();
  CHECK(camp.mode_after(1, 2) == "stand");
}

TEST_CASE("a reading that is not finite counts as zero, and a huge one still counts") {
  for (const float scale : {NAN, INFINITY, 1e38F}) {
    Surveyor surveyor = Surveyor::make();
    surveyor.scale = scale;
    CHECK(Camp(surveyor).mode_after(1, 2) == (std::isfinite(scale) ? "drill" : "stand"));
  }
}

TEST_CASE("a child keeps a new role for the commitment, even through a save") {
  Camp camp(Surveyor::make(with_readings(1)));
  CHECK(camp.mode_after(1, 2) == "drill");
  Camp loaded(Surveyor{});
  REQUIRE(load(save(camp.ai), loaded.ai));
  for (Camp* const one : {&camp, &loaded}) {
    CHECK(one->mode_after(9, 0) == "drill");
    CHECK(one->mode_after(1, 0) == "stand");
  }
}

TEST_CASE("a commitment ends when its role loses its subject") {
  NeuralConfig stubborn = config();
  stubborn.commitment_seconds = 1;
  NeuralCommander commander = *NeuralCommander::build(stubborn);
  commander.set_weights(Wiring().always(charge, bias, 1).weights);
  Troop troop(commander);
  const EntityId wolf = troop.wolf_by(0);
  troop.run(12);
  REQUIRE(troop.mode() == "charge");
  troop.world[wolf].position = {0, 50};
  troop.run(3);
  CHECK(troop.mode() == "stand");
}

TEST_CASE("readings that have no name, or one name, and a commitment below zero are refused") {
  NeuralConfig bad = with_readings();
  bad.readings = {"north", ""};
  CHECK(NeuralCommander::build(bad).error().message == "a reading needs a name");
  bad.readings = {"north", "north"};
  CHECK(NeuralCommander::build(bad).error().message == "the reading 'north' is listed twice");
  CHECK(!NeuralCommander::build(with_readings(-1)));
  CHECK(!NeuralCommander::build(with_readings(NAN)));
}

TEST_CASE("weights load only into a commander with the same readings") {
  const std::string bytes = save_weights(Surveyor::make().network);
  NeuralConfig other = with_readings();
  NeuralCommander same = *NeuralCommander::build(other);
  REQUIRE(load_weights(bytes, same));
  CHECK(Camp(Surveyor{same}).mode_after(1, 2) == "drill");
  other.readings = {"north", "unused"};
  NeuralCommander swapped = *NeuralCommander::build(other);
  CHECK(load_weights(bytes, swapped).error().message ==
        "the network's readings are [unused, north], and this commander's are [north, unused]");
}

TEST_CASE("a network that is never given its readings is misuse, and orders nobody") {
  Camp camp(Surveyor::make().network);
  CHECK(test::misuse_of([&] { camp.ai.tick(camp.world); }).find("command(squad, read)") !=
        std::string::npos);
  CHECK(camp.ai.node(camp.headquarters)->mode().empty());
}

}  // namespace readings_test
}  // namespace
