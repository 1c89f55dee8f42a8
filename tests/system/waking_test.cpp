#include <doctest/doctest.h>
#include <limits>
#include "stage.hpp"

namespace {
namespace waking_test {

using namespace stage;

/// A player at the origin, and a creature that has fallen dormant 200 m away.
template <class W>
struct Sleeping : Stage<W> {
  EntityId player = this->add_player();
  EntityId id;
  test::Script& script;

  explicit Sleeping(Kinds kinds = test::sheep)
      : id(this->add({200, 0}, kinds)), script((*this)[id]) {
    this->run(15);
  }
  bool dormant() const { return this->ai.dormant(id); }
};

TEST_CASE_TEMPLATE("beyond the range a creature exits once, stops and is left alone", W, Indexed,
                   Queried, OwnMetric) {
  Stage<W> stage;
  stage.add_player();
  const EntityId id = stage.add();
  stage[id].on_execute = [](Context& context) { context.move_to({500, 0}); };
  stage.run();
  CHECK_FALSE(stage.ai.dormant(id));
  stage.wipe();
  stage.world[id].position = {90.1F, 0};
  stage.run(100);
  CHECK(stage.ai.dormant(id));
  CHECK(stage[id].log == "-rest(dormant)");
  CHECK(stage[id].thinks.empty());
  CHECK(stage.world.intents == std::vector<std::string>{"1 stop"});
  CHECK(stage.ai.thinks() <= (std::is_same_v<W, OwnMetric> ? 13 : 2));
}

TEST_CASE_TEMPLATE("time asleep is told apart from time spent watching", W, Indexed, Queried,
                   OwnMetric) {
  Sleeping<W> stage;
  stage.run(100);
  std::vector<float> elapsed, dormant;
  stage.script.on_execute = [&](Context& context) {
    elapsed.push_back(context.elapsed_seconds() / context.clock().tick_seconds);
    dormant.push_back(context.dormant_seconds() / context.clock().tick_seconds);
  };
  stage.ai.wake(stage.id);
  stage.run(2);
  REQUIRE(elapsed.size() == 2);
  CHECK(elapsed[0] == 0);
  CHECK(dormant[0] > 100);
  CHECK(elapsed[1] == 1);
  CHECK(dormant[1] == 0);
}

TEST_CASE_TEMPLATE("damage wakes a sleeper on the next tick, for a while", W, Indexed, Queried,
                   OwnMetric) {
  Sleeping<W> stage;
  REQUIRE(stage.dormant());
  stage.ai.wake(stage.id);
  stage.run();
  CHECK_FALSE(stage.dormant());
  CHECK(stage.script.thinks == Ticks{15});
  stage.run(50);
  CHECK(stage.script.log == "+rest rest rest rest -rest(dormant)");
}

TEST_CASE_TEMPLATE("a noise in earshot wakes a sleeper on the next tick, and is heard once", W,
                   Indexed, Queried, OwnMetric) {
  for (const Kinds kinds : {test::sheep, test::sheep | test::grass, Kinds{}}) {
    Sleeping<W> stage(kinds);
    stage.ai.make_noise({.position = {200, 9}, .loudness = 2, .source = stage.player});
    stage.run(20);
    CHECK(stage.script.thinks.at(0) == 15);
    REQUIRE(stage.script.noises.size() == 1);
    const Sighting& noise = stage.script.noises[0];
    CHECK((noise.id == stage.player && noise.position == Point{200, 9}));
    CHECK((noise.distance == 9 && noise.time == 15));
  }
}

TEST_CASE_TEMPLATE("a noise that is faint, remote, dull or its own does not", W, Indexed, Queried) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Sleeping<W> stage;
  for (const Noise& noise :
       {Noise{{200, 5.1F}}, Noise{{200, 0, 6}}, Noise{{200, 0}, 0}, Noise{{200, 1}, nan},
        Noise{{nan, 0}}, Noise{{401, 0}, 1e30F}, Noise{{200, 1}, 1, test::grass},
        Noise{{200, 1}, 1, any_kind, stage.id}}) {
    stage.ai.make_noise(noise);
  }
  stage.run(3);
  CHECK(stage.script.thinks.empty());
}

TEST_CASE("a creature's noise is heard by others on the next tick") {
  Stage stage({.tick_seconds = 1, .think_seconds = 1000});
  const EntityId hearer = stage.add({3, 0});
  const EntityId crier = stage.add();
  stage[crier].on_execute = [](Context& context) {
    context.send(Noise{.position = context.position(), .source = context.id()});
  };
  stage.run(3);
  CHECK(stage[hearer].thinks == Ticks{0, 1});
  CHECK(stage[hearer].noises.size() == 1);
  CHECK(stage[crier].noises.empty());
}

TEST_CASE("noises are kept in order for a hearer who must wait, but not for its successor") {
  Stage stage({.max_thinks = 0});
  const EntityId leaves = stage.add();
  const EntityId waits = stage.add();
  for (const float x : {3.0F, 1.0F, 2.0F}) {
    stage.ai.make_noise({.position = {x, 0}});
    stage.run(2);
  }
  stage.ai.despawn(stage.world, leaves);
  const EntityId successor = stage.add();
  stage.ai.set_config(every_tick);
  stage.run(2);
  CHECK(stage[successor].noises.empty());
  const std::vector<Sighting>& noises = stage[waits].noises;
  REQUIRE(noises.size() == 3);
  CHECK((noises[0].distance == 3 && noises[1].distance == 1 && noises[2].time == 4));
}

TEST_CASE("an order wakes a sleeper on the next tick, and keeps it awake") {
  Sleeping<Indexed> stage;
  const NodeId node = *stage.ai.add_node({}, stage.id);
  stage.run(30);
  stage.wipe();
  REQUIRE(stage.dormant());
  stage.ai.order(node, {.action = test::Walk{{&stage.script}}});
  stage.run(60);
  CHECK(stage.script.thinks.at(0) == 45);
  CHECK_FALSE(stage.dormant());
}

TEST_CASE_TEMPLATE("a sleeper wakes when it is in range again", W, Indexed, Queried, OwnMetric) {
  Sleeping<W> stage;
  stage.world[stage.id].position = {89, 0};
  stage.run(10);
  CHECK(stage.script.log == "+rest rest");
}

TEST_CASE_TEMPLATE("players wake a sleeper", W, Indexed, Queried) {
  Sleeping<W> stage;
  SUBCASE("by coming back") {
    stage.world[stage.player].position = {111, 0};
    stage.run(10);
  }
  SUBCASE("at once by joining") {
    stage.add_player({200, 80});
    stage.run();
  }
  SUBCASE("at once by all leaving") {
    stage.ai.add_player(stage.player);
    stage.ai.remove_player(stage.player);
    stage.run();
  }
  SUBCASE("at once by all dying") {
    stage.world.remove(stage.player);
    stage.run();
  }
  CHECK(stage.script.log == "+rest rest");
  CHECK_FALSE(stage.dormant());
}

TEST_CASE("a returning player wakes those at the very edge of its range, on every side") {
  for (const Point at : {Point{0, 0}, Point{10, -7}, Point{-22, 31}}) {
    Stage stage;
    const EntityId player = stage.add_player({1000, 0});
    std::vector<EntityId> ring;
    for (int degrees = 0; degrees < 360; degrees += 3)
      ring.push_back(stage.add(at + rotated(Vec3{89.9F, 0, 0}, static_cast<float>(degrees))));
    stage.run();
    REQUIRE(stage.ai.dormant(ring[0]));
    stage.world[player].position = at;
    stage.run(10);
    for (const EntityId id : ring) REQUIRE_FALSE(stage.ai.dormant(id));
  }
}

TEST_CASE("despawning one sleeper does not strand another") {
  Sleeping<Indexed> stage;
  const EntityId other = stage.add({300, 0});
  stage.run();
  stage.ai.despawn(stage.world, other);
  stage.world[stage.player].position = {200, 0};
  stage.run(10);
  CHECK_FALSE(stage.dormant());
}

TEST_CASE_TEMPLATE("among 1,000 players, the closest and who sleeps are as brute force says", W,
                   Indexed, Queried) {
  Random random(5);
  // On a lattice, so that there are ties.
  const auto anywhere = [&] {
    const auto part = [&](std::uint32_t steps) { return static_cast<float>(random.below(steps)); };
    return Vec3{part(200) - 100, part(200) - 100, part(3)} * 25;
  };
  Stage<W> stage;
  std::vector<EntityId> players(1000);
  std::vector<EntityId> creatures(200);
  std::vector<EntityId> found(players.size() + creatures.size());
  for (EntityId& id : players) id = stage.add_player();
  for (EntityId& id : creatures) {
    id = stage.add(anywhere());
    stage[id].on_execute = [&](Context& context) {
      found[context.id().value()] = context.closest_player()->id;
    };
  }
  for (int round = 0; round < 3; ++round) {
    for (const EntityId id : players) stage.world[id].position = anywhere();
    stage.run(10);
    int asleep = 0;
    for (const EntityId id : creatures) {
      std::pair<float, EntityId> best{forever, {}};
      for (const EntityId player : players) {
        const Vec3 offset = stage.world[player].position - stage.world[id].position;
        best = std::min(best, {length_squared(offset), player});
      }
      REQUIRE(stage.ai.dormant(id) == (best.first > 90 * 90));
      if (stage.ai.dormant(id))
        ++asleep;
      else
        REQUIRE(found[id.value()] == best.second);
    }
    CHECK((asleep > 40 && asleep < 160));
  }
}

}  // namespace waking_test
}  // namespace
