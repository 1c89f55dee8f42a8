#include <doctest/doctest.h>
#include <cmath>
#include <wits/learn/evolution.hpp>
#include <wits/save/transfer.hpp>
#include "learn/troop.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace neural_commander_test {

using namespace troop;

NeuralCommander witness_charges() { return Wiring().always(charge, own_foe, 1).commander(); }

NeuralCommander scrambled(std::uint64_t seed) {
  Wiring wiring;
  Random random(seed);
  for (float& weight : wiring.weights) weight = random.uniform(-1, 1);
  return wiring.commander();
}

TEST_CASE("with zero weights every child gets the first role, once") {
  Troop troop(Wiring().commander());
  CHECK(troop.mode().empty());
  CHECK(troop.run(20) == 3);
  CHECK(troop.doing() == "Stand Stand Stand");
  CHECK(troop.mode() == "stand");
}

TEST_CASE("the network knows which child reports a topic, and when it stops") {
  Troop troop(witness_charges());
  const EntityId wolf = troop.wolf_by(1);
  troop.run(5);
  CHECK(troop.doing() == "Stand Charge Stand");
  CHECK(troop.mode() == "stand");
  troop.wolf_by(2);
  troop.world[wolf].position = {20, 50};
  troop.run(5);
  CHECK(troop.doing() == "Stand Stand Charge");
}

TEST_CASE("the network can wait until enough of the squad agrees") {
  Troop troop(Wiring().always(charge, share_foe, 1).always(charge, bias, -1.5F).commander());
  troop.wolf_by(0);
  troop.run(5);
  CHECK(troop.doing() == "Stand Stand Stand");
  troop.wolf_by(2);
  troop.run(5);
  CHECK(troop.doing() == "Charge Charge Charge");
  CHECK(troop.mode() == "charge");
}

TEST_CASE("a role is not given while its topic has no subject, and follows the subject") {
  Troop troop(Wiring().always(charge, bias, 9).commander());
  troop.run(5);
  CHECK(troop.doing() == "Stand Stand Stand");
  const EntityId first = troop.wolf_by(0);
  troop.run(5);
  CHECK(troop.world[troop.scouts[2]].move.destination == Vec3{0, 3});
  troop.world[first].position = {0, 4};
  troop.world.add({test::wolf, {0, -2}});
  troop.run(5);
  CHECK(troop.world[troop.scouts[2]].move.destination == Vec3{0, -2});
}

TEST_CASE("children that report the same can be split between roles") {
  Troop troop(Wiring()
                  .from(stand, charge, any_foe, 1)
                  .from(stand, charge, share_charge, -2)
                  .from(charge, charge, bias, 1)
                  .commander());
  troop.wolf_by(2);
  troop.run(9);
  CHECK(troop.doing() == "Charge Stand Stand");
}

TEST_CASE("the time in a role reaches the outputs through a hidden unit") {
  // The input is 0.5 after one second, where the unit's output is one half.
  Troop troop(Wiring()
                  .hidden(time_in_role, 2)
                  .from(stand, charge, hidden_unit, 1)
                  .from(stand, charge, bias, -0.51F)
                  .from(charge, charge, bias, 1)
                  .commander());
  troop.wolf_by(0);
  troop.run(11);
  CHECK(troop.mode() == "stand");
  troop.run(1);
  CHECK(troop.mode() == "charge");
}

TEST_CASE("an order that has ended is given again") {
  Troop troop(Wiring().always(salute, bias, 1).commander());
  CHECK(troop.run(10) >= 3 * 3);
}

TEST_CASE("something that happened is an input for one tick") {
  for (const Input input : {own_saluted, any_saluted, share_saluted}) {
    Troop troop(Wiring().always(salute, bias, 1).always(stand, input, 2).commander());
    std::string modes;
    for (int tick = 0; tick < 4; ++tick) {
      troop.run(1);
      modes += troop.mode() + " ";
    }
    CHECK(modes == "salute salute stand salute ");
  }
}

TEST_CASE("a newcomer in a lost child's slot starts afresh, and the others are left alone") {
  Troop troop(witness_charges());
  troop.wolf_by(0);
  troop.wolf_by(2);
  troop.run(5);
  troop.ai.despawn(troop.world, troop.scouts[2]);
  troop.enlist();
  CHECK(troop.run(5) == 1);
  CHECK(troop.doing() == "Charge Stand Stand");
}

TEST_CASE("a network put in charge of a standing squad orders it, in formation") {
  Troop troop(NeuralCommander{});
  CHECK(troop.run(3) == 0);
  NeuralConfig lined = config();
  lined.formation = {.shape = Shape::line, .centre = Point{}};
  REQUIRE(troop.ai.set_commander(troop.headquarters, *NeuralCommander::build(lined)));
  troop.run(3);
  CHECK(troop.doing() == "Stand Stand Stand");
  struct Stations : Observer {
    int count = 0;
    void thought(const Context& self, const Scout& /*scout*/) { count += self.station() ? 1 : 0; }
  } stations;
  troop.ai.tick(troop.world, stations);
  CHECK(stations.count == 3);
}

TEST_CASE("a saved system carries on under its network as if unbroken") {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Troop unbroken(scrambled(seed));
    unbroken.wolf_by(1);
    unbroken.run(7);
    Troop loaded(NeuralCommander{});
    loaded.world = unbroken.world;
    REQUIRE(load(save(unbroken.ai), loaded.ai));
    CHECK(loaded.run(30) == unbroken.run(30));
    CHECK(state_hash(loaded.ai) == state_hash(unbroken.ai));
  }
}

TEST_CASE("a squad that moves to another system, and is renumbered, stays under its network") {
  Troop troop(witness_charges());
  // The first scout rejoins last, so the order of the children is not that of their ids.
  const NodeId first = troop.ai.node_of(troop.scouts[0]);
  REQUIRE(troop.ai.detach(first));
  REQUIRE(troop.ai.attach(first, troop.headquarters));
  const EntityId wolf = troop.wolf_by(0);
  troop.run(5);
  const std::string parcel = *take_out(troop.ai, troop.headquarters);
  REQUIRE(put_in(parcel, troop.ai, troop.world));
  REQUIRE(load(save(troop.ai), troop.ai));
  CHECK(troop.run(5) == 0);
  CHECK(troop.doing() == "Charge Stand Stand");
  troop.world[wolf].position = {40, 3};
  troop.run(5);
  CHECK(troop.doing() == "Stand Stand Charge");
}

TEST_CASE("a steady tick under a network allocates nothing") {
  test::CountingMemory memory;
  Troop troop(Wiring().always(salute, bias, 1).always(stand, own_saluted, 2).commander(), &memory);
  troop.run(20);
  const auto before = memory.allocations;
  CHECK(troop.run(50) > 20);
  CHECK(memory.allocations == before);
}

TEST_CASE("evolution teaches a network to send only the witness") {
  const auto fitness = [](std::span<const float> weights, std::uint64_t seed) {
    Troop troop(Wiring{{weights.begin(), weights.end()}}.commander());
    const std::uint32_t witness = Random(seed).below(3);
    troop.wolf_by(static_cast<int>(witness));
    troop.run(5);
    float right = 0;
    for (std::uint32_t i = 0; i < 3; ++i)
      right += troop.ai.get<Scout>(troop.scouts[i])->running<Charge>() == (i == witness) ? 1.F : 0;
    return right;
  };
  Evolution evolution = *Evolution::build({.population = 40, .parents = 6}, Wiring().weights);
  CHECK(fitness(evolution.result(), 0) == 2);
  while (evolution.generations() < 15) {
    evolution.evaluate(0, evolution.size(), fitness);
    evolution.breed();
  }
  for (std::uint64_t seed = 0; seed < 9; ++seed) CHECK(fitness(evolution.result(), seed) == 3);
}

TEST_CASE("a faulty config is an error that names the fault") {
  const auto complaint = [](const NeuralConfig& faulty) {
    return NeuralCommander::build(faulty).error().message;
  };
  CHECK(complaint({}) == "a neural commander needs a role to give");
  CHECK(complaint({.roles = {{"a"}}, .hidden = 65}) ==
        "a neural commander has at most 64 hidden units");
  CHECK(complaint({.topics = {""}, .roles = {{"a"}}}) == "a topic needs a name");
  CHECK(complaint({.topics = {"t", "t"}, .roles = {{"a"}}}) == "the topic 't' is listed twice");
  CHECK(complaint({.roles = {{"a"}, {}}}) == "a role needs a name");
  CHECK(complaint({.roles = {{"a"}, {"a"}}}) == "the role 'a' is listed twice");
  CHECK(complaint({.topics = {"foe"}, .roles = {{"a", {}, "fo"}}}) ==
        "the role 'a' is about 'fo', which is not one of the topics");
}

TEST_CASE("too few weights, or one at NaN, is misuse that changes nothing") {
  NeuralCommander commander = Wiring().commander();
  std::vector<float> weights(commander.weights().size(), 1);
  CHECK(!test::misuse_of([&] { commander.set_weights(std::span(weights).first(5)); }).empty());
  weights.back() = NAN;
  CHECK(!test::misuse_of([&] { commander.set_weights(weights); }).empty());
  CHECK(commander.weights()[0] == 0);
}

}  // namespace neural_commander_test
}  // namespace
