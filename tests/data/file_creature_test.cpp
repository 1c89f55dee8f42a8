#include "zoo.hpp"

namespace {
namespace file_creature_test {

using namespace zoo;

TEST_CASE("a sheep from a file wanders, then flees at its own rolled speed") {
  Zoo zoo(flock);
  const EntityId one = zoo.spawn("sheep");
  const EntityId other = zoo.spawn("sheep", {0, 2});
  zoo.think();
  CHECK(zoo.doing(one) == "WanderSimple");
  zoo.wolf_at({4, 0});
  zoo.think();
  CHECK(zoo.doing(one) == "FleePredator");
  CHECK(zoo.speed(one) == zoo[one].stat("sprint"));
  CHECK(zoo.speed(other) == zoo[other].stat("sprint"));
  CHECK(zoo.speed(one) != zoo.speed(other));
  CHECK(zoo[one].species_name() == "sheep");
}

TEST_CASE("stats are rolled in the file's order, and a constant takes no draw") {
  Zoo zoo("[species.a.stats]\nzeta = [1, 2]\nfixed = 7\nalpha = [10, 20]");
  Animal animal = *zoo.bestiary.create("a");
  Random given(5);
  Random same(5);
  animal.roll_stats(given);
  CHECK(animal.stat("zeta") == same.uniform(1, 2));
  CHECK(animal.stat("alpha") == same.uniform(10, 20));
  CHECK(animal.stat("fixed") == 7);
  CHECK(given.bits() == same.bits());
}

TEST_CASE("the game reads and sets stats by name") {
  Zoo zoo(flock);
  const EntityId id = zoo.spawn("sheep");
  CHECK(zoo[id].set_stat("sprint", 9));
  CHECK_FALSE(zoo[id].set_stat("sprint", std::numeric_limits<float>::quiet_NaN()));
  CHECK_FALSE(zoo[id].set_stat("wool", 1));
  CHECK_FALSE(zoo[id].stat("wool").has_value());
  zoo.wolf_at({4, 0});
  zoo.think();
  CHECK(zoo.speed(id) == 9);
}

TEST_CASE("a choice whose condition fails gives way to the next") {
  Zoo zoo(flock);
  const EntityId id = zoo.spawn("sheep");
  zoo.world[id].position = {40, 0};
  zoo.think();
  CHECK(zoo.doing(id) == "Wait");
}

TEST_CASE("each species keeps its own senses in one system") {
  Zoo zoo(std::string(flock) +
          "[species.mole]\nextends = 'sheep'\nsenses = {sight = 1, hearing = 0}\n" +
          "[species.owl]\nextends = 'sheep'\nsenses = {fov_degrees = 90, hearing = 0}");
  const EntityId sheep = zoo.spawn("sheep");
  const EntityId mole = zoo.spawn("mole");
  const EntityId owl = zoo.spawn("owl");
  const EntityId owl_behind = zoo.spawn("owl", {-9, 0});
  zoo.wolf_at({-4, 0});
  zoo.think();
  CHECK(zoo.doing(sheep) == "FleePredator");
  CHECK(zoo.doing(mole) == "WanderSimple");
  CHECK(zoo.doing(owl) == "WanderSimple");
  CHECK(zoo.doing(owl_behind) == "FleePredator");
}

TEST_CASE("keys are filled from noises and formulas, under conditions, and forgotten") {
  Zoo zoo(R"([species.a]
senses = { interests = "wolf", hearing = 20 }
stats.mood = 0
keys.Alarm.from = "noise"
keys.Bites = { value = "mood * 100", when = "mood != 0" }
keys.Predator = { nearest = "wolf", forget_when = "mood > 2" })");
  const EntityId id = zoo.spawn("a");
  zoo.wolf_at({4, 0});
  zoo.system.make_noise({.position = {0, 7}});
  zoo.think();
  REQUIRE(zoo[id].recall<Alarm>() != nullptr);
  CHECK(zoo[id].recall<Alarm>()->position.y == 7);
  CHECK(zoo[id].recall<Bites>() == nullptr);
  CHECK(zoo[id].recall<Predator>() != nullptr);
  for (const auto& step : {std::pair{1.5F, 150}, {-1.0F, 0}, {3.0F, 255}}) {
    zoo[id].set_stat("mood", step.first);
    zoo.think();
    CHECK(*zoo[id].recall<Bites>() == step.second);
  }
  CHECK(zoo[id].recall<Predator>() == nullptr);
}

TEST_CASE("an instinct outranks an order, which outranks a choice") {
  Zoo zoo(R"([species.a]
senses.interests = "wolf"
keys.Predator.nearest = "wolf"
choices = [{ action = "Wait" }]
instincts = [{ action = "FleePredator" }])");
  const EntityId id = zoo.spawn("a");
  zoo.system.order(*zoo.system.add_node({}, id), {.action = Sing{}});
  zoo.think(2);
  CHECK(zoo.doing(id) == "Sing");
  zoo.wolf_at({4, 0});
  zoo.think();
  CHECK(zoo.doing(id) == "FleePredator");
}

TEST_CASE("best_of takes the best option that can run, and is committed to it") {
  Zoo zoo(R"toml([species.a]
keys.Predator.from = "game"
stats = { song = 0, rest = 0 }
[[species.a.choices]]
commitment = 0.5
best_of = [
  { action = "FleePredator", score = 9 },
  { action = "Patrol", score = 8, when = false },
  { action = "Sing", score = "linear(song, 0, 10)" },
  { action = "Wait", score = "linear(rest, 0, 10)" },
]
[[species.a.choices]]
action = "WanderSimple")toml");
  const EntityId id = zoo.spawn("a");
  const auto with = [&](float song, float rest) {
    zoo[id].set_stat("song", song);
    zoo[id].set_stat("rest", rest);
    zoo.think(10);
    return zoo.doing(id);
  };
  CHECK(with(0, 0) == "WanderSimple");
  CHECK(with(4, 3) == "Sing");
  CHECK(with(4, 5.5F) == "Sing");
  CHECK(with(4, 6.5F) == "Wait");
  CHECK(with(9, 6.5F) == "Wait");
}

TEST_CASE("a formula tunes a step of a sequence, and a Behavior") {
  Zoo zoo(R"([species.a]
stats.pace = 3
choices = [{ action = "Sequence<Wait,Sing>", tuning = { first.seconds = 0, then.volume = "pace * 2" } }]
[species.b]
extends = "a"
choices = [{ action = "GoTo", tuning = { destination = [5, 6], speed = "pace" } }])");
  const EntityId a = zoo.spawn("a");
  const EntityId b = zoo.spawn("b");
  zoo.think(2);
  CHECK(zoo.speed(a) == 6);
  CHECK(zoo.speed(b) == 3);
  CHECK(zoo.world[b].move.destination == Vec3{5, 6, 0});
}

TEST_CASE("a species overrides what it extends, and can put its parent's choices among its own") {
  Zoo zoo(R"([species.ram]
extends = "sheep"
stats = { sprint = 8, age.start = 50 }
keys.Predator = { nearest = "wolf", when = "age > 50" }
keys.Target.nearest = "sheep"
choices = [{ action = "Chase", when = "not Predator" }, { inherit = true }]
)" + std::string(flock));
  const EntityId ram = zoo.spawn("ram");
  const EntityId ewe = zoo.spawn("sheep", {0, 5});
  zoo.think();
  CHECK(zoo.doing(ram) == "Chase");
  CHECK(zoo.doing(ewe) == "WanderSimple");
  zoo.wolf_at({4, 0});
  zoo.think();
  CHECK(zoo.doing(ram) == "Chase");
  zoo.think();
  CHECK(zoo.doing(ram) == "FleePredator");
  CHECK(zoo.speed(ram) == 8);
  CHECK(zoo[ram].stat("age") == 50 + 0.1F + 0.1F);
}

TEST_CASE("a commander from a file hears a node instinct and orders its children") {
  Zoo zoo(R"([species.dog]
senses.interests = "wolf"
keys.Target.nearest = "wolf"
node_instincts = [{ when_set = "Target", reports = "wolf" }]

[[commanders.shepherd.states]]
name = "graze"
orders = [{ action = "Sing", tuning.volume = 2 }]

[[commanders.shepherd.states]]
name = "defend"
orders = [{ action = "Chase", tuning.speed = 6, to = "best_placed", at_subject = true }]

[[commanders.shepherd.transitions]]
from = "graze"
to = "defend"
when.reported = "wolf")");
  const NodeId shepherd = *zoo.system.add_node({});
  REQUIRE(zoo.system.set_commander(shepherd, *zoo.bestiary.commander("shepherd")));
  const EntityId dogs[] = {zoo.spawn("dog"), zoo.spawn("dog", {50, 0})};
  for (const EntityId dog : dogs) {
    const NodeId node = *zoo.system.add_node({.parent = shepherd}, dog);
    for (const Instinct& one : zoo[dog].node_instincts())
      zoo.system.node(node)->instincts().set(one);
  }
  zoo.think(3);
  CHECK(zoo.speed(dogs[1]) == 2);
  zoo.wolf_at({55, 0});
  zoo.think(4);
  CHECK(zoo.system.node(shepherd)->mode() == "defend");
  CHECK(zoo.doing(dogs[0]) == "Sing");
  CHECK(zoo.doing(dogs[1]) == "Chase");
  CHECK(zoo.speed(dogs[1]) == 6);
}

}  // namespace file_creature_test
}  // namespace
