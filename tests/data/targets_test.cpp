// Teams, and targets picked by a formula. See Barracks::think for saves and reloads.
#include "barracks.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace targets_test {

using namespace barracks;

const std::string eyes = "senses = { interests = ['red', 'blue', 'green'], sight = 20 }\n";

TEST_CASE("one species serves both sides, and drops an enemy with whom peace is made") {
  Barracks game(eyes + "keys.Target.nearest = 'enemies'\nstats.foe.update = 'Target.is_enemy'");
  const EntityId id = game.spawn(red);
  const EntityId foe = game.spawn(blue, {9, 0});
  game.add(red, {1, 0});
  const EntityId stranger = game.add(green, {0, 12});
  game.think();
  CHECK(game.subject(id) == foe);
  CHECK(game.subject(foe) == EntityId(2));
  CHECK(game[id].stat("foe") == 1);

  game.ai.set_hostile(red, blue, false);
  game.think();
  CHECK(game[id].recall<Target>() == nullptr);
  CHECK(game[id].stat("foe") == 0);

  game.ai.set_hostile(red, green, true);
  game.think();
  CHECK(game.subject(id) == stranger);
  game.world[stranger].kinds = red;
  game.think();
  CHECK(game[id].recall<Target>() == nullptr);
}

TEST_CASE("a soldier has the nearest enemy, or else whoever hit him, until they are at peace") {
  Barracks game(eyes + R"(keys.Target = [{ nearest = "enemies" }, { from = "Damage.attacker" }])");
  const EntityId id = game.spawn();
  const EntityId sniper = game.add(blue, {90, 0});
  const EntityId hunter = game.add(green, {80, 0});
  game.ai.tell(id, Damage{1, hunter});
  game.think(3);
  CHECK(game.subject(id) == hunter);

  game.ai.tell(id, Damage{1, sniper});
  game.think(2);
  CHECK(game.subject(id) == sniper);
  game.ai.set_hostile(red, blue, false);
  game.think();
  CHECK(game[id].recall<Target>() == nullptr);

  game.ai.set_hostile(red, blue, true);
  const EntityId close = game.add(blue, {5, 0});
  game.ai.tell(id, Damage{1, sniper});
  game.think();
  CHECK(game.subject(id) == close);
}

constexpr const char* by_threat =
    R"(keys.Target = { best = "enemies", score = "it.threat / it.distance", commitment = 0.25 })";

TEST_CASE("the target is picked by its score, and kept until another is better by the commitment") {
  Barracks game(eyes + by_threat);
  const EntityId id = game.spawn();
  const EntityId pawn = game.add(blue, {5, 0}, 10);
  const EntityId tank = game.add(blue, {10, 0}, 40);
  game.add(green, {1, 0}, 999);
  for (const auto& [threat, picked] :
       {std::pair(10, tank), {24, tank}, {26, pawn}, {17, pawn}, {15, tank}}) {
    game.world.threats[pawn.value()] = threat;
    game.think();
    CHECK(game.subject(id) == picked);
  }
  REQUIRE(game.read(eyes + zoo::edited(by_threat, "it.threat", "1")) == "");
  game.think();
  CHECK(game.subject(id) == pawn);
}

TEST_CASE("a species' own quotas limit what it picks from") {
  Barracks game(
      std::string("senses = { interests = 'blue', quotas = [{ kinds = 'blue', count = 2 }] }\n") +
      by_threat);
  const EntityId id = game.spawn();
  game.add(blue, {1, 0}, 1);
  const EntityId second = game.add(blue, {2, 0}, 10);
  game.add(blue, {3, 0}, 100);
  game.think();
  CHECK(game.subject(id) == second);
}

TEST_CASE("colonists each take a bed that is free, and one goes without") {
  Barracks game(R"toml(senses.interests = "bed"
keys.Bed = { best = "bed", score = "it.is_free / (1 + it.distance)" }
choices = [{ action = "Rest", retry_seconds = 0 }])toml");
  const EntityId colonists[] = {game.spawn(), game.spawn(), game.spawn()};
  const EntityId beds[] = {game.add(bed, {2, 0}), game.add(bed, {6, 0})};
  game.think(6);
  CHECK(game.subject<Bed>(colonists[0]) == beds[0]);
  CHECK(game.subject<Bed>(colonists[1]) == beds[1]);
  CHECK(game[colonists[1]].running<Rest>());
  CHECK(game[colonists[2]].recall<Bed>() == nullptr);
}

constexpr const char* tracker = R"toml(
keys.Target = { best = "Foes", score = "it.threat" }
keys.Foes.track = "enemies"
stats.known.update = "Foes.count + 10 * (not Foes)"
)toml";

TEST_CASE("a key tracks several enemies, which are counted and picked from while out of view") {
  Barracks game(eyes + tracker);
  const EntityId id = game.spawn();
  game.think();
  CHECK(game[id].stat("known") == 10);

  const EntityId pawn = game.add(blue, {5, 0}, 1);
  const EntityId tank = game.add(blue, {10, 0}, 5);
  game.add(green, {1, 0}, 9);
  game.think();
  CHECK(game[id].stat("known") == 2);
  CHECK(game.subject(id) == tank);

  game.world[pawn].position = game.world[tank].position = {99, 0};
  game.world.threats[pawn.value()] = 7;
  game.think();
  CHECK(game[id].stat("known") == 2);
  REQUIRE(game.subject(id) == pawn);
  CHECK(game[id].recall<Target>()->position == Point{5, 0});

  game.ai.set_hostile(red, blue, false);
  game.think();
  CHECK(game[id].stat("known") == 10);
  CHECK(game[id].recall<Target>() == nullptr);
}

TEST_CASE("an unseen attacker is tracked beside the enemies in view, if he is one") {
  Barracks game(eyes + zoo::edited(tracker, R"(.track = "enemies")",
                                   R"( = [{ track = "enemies" }, { from = "Damage.attacker" }])"));
  const EntityId id = game.spawn();
  game.add(blue, {5, 0}, 1);
  const EntityId sniper = game.add(blue, {90, 0}, 5);
  for (const EntityId attacker : {sniper, game.add(green, {80, 0}, 9)}) {
    game.ai.tell(id, Damage{1, attacker});
    game.think();
    CHECK(game[id].stat("known") == 2);
    CHECK(game.subject(id) == sniper);
  }
}

TEST_CASE("a steady tick with readings, events and tracks allocates nothing") {
  Barracks game(eyes + tracker + "stats.pain.update = 'Damage.amount + health'");
  test::CountingMemory memory;
  AISystem<Field, Soldier> ai({.tick_seconds = 0.1F}, &memory);
  ai.set_hostile(red, blue, true);
  const EntityId id = game.add(red, {});
  const Soldier& soldier = *ai.spawn(game.world, id, *game.bestiary.create("a"));
  const EntityId foe = game.add(blue, {5, 0});
  std::size_t allocations = 0;
  for (int i = 0; i < 30; ++i) {
    if (i == 10) allocations = memory.allocations;
    ai.tell(id, Damage{1, foe});
    ai.tick(game.world);
  }
  CHECK(memory.allocations == allocations);
  CHECK(soldier.stat("pain") == 101);
}

}  // namespace targets_test
}  // namespace
