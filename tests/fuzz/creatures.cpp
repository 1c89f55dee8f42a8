// Creature files. Whatever is accepted must think, and reload under living creatures.
#include <wits/data/creature_file.hpp>
#include <wits/wits.hpp>
#include "fuzz/harness.hpp"
#include "support/test_world.hpp"

namespace {

using namespace wits;

struct Animal
    : FileCreature<Animal, Keys<Predator, Target>,
                   Actions<FleePredator, Chase, WanderSimple, Patrol, Sequence<Wait, GoTo>>> {};

constexpr std::string_view flock = R"toml([species.sheep]
senses = { interests = ["wolf", "sheep"], sight = 10, hearing = 3 }
keys.Predator.nearest = "wolf"
stats.sprint = [3, 5]
stats.age = { start = [0, 10], update = "min(age + elapsed_seconds, 99) / 2" }
choices = [
  { action = "FleePredator", tuning.speed = "sprint * if(Predator.distance < 3, 2, 1)" },
  { action = "WanderSimple", when = "distance_from_home<30 and not Predator", tuning = { radius = 4 } },
  { action = "Patrol", tuning = { path = [[0, 0], [5, 5]], loop = false } },
]

[commanders.pack]
states = [
  { name = "rest", formation.shape = "wedge", orders = [{ action = "WanderSimple", priority = 175 }] },
  { name = "hunt", orders = [{ action = "Chase", tuning.speed = 4, to = "best_placed" }] },
]
transitions = [{ from = "rest", to = "hunt", when.after_seconds = 0.2 }]
)toml";

}  // namespace

std::vector<std::string> fuzz::seeds() { return {std::string(flock)}; }

void fuzz::try_input(std::string_view input) {
  Bestiary<Animal> bestiary{{{test::sheep, "sheep"}, {test::wolf, "wolf"}}};
  const Result<> first = load_creature_file(bestiary, flock, "flock.toml");
  require(static_cast<bool>(first), first.error().message);
  test::World world;
  AISystem<test::World, Animal, BehaviorStateMachine> ai({.tick_seconds = 0.1F});
  world.add({.kinds = test::wolf, .position = {4, 0}});
  const auto live = [&] {
    const EntityId body = world.add({.kinds = test::sheep});
    if (const Result<Animal> sheep = bestiary.create("sheep")) ai.spawn(world, body, *sheep);
    if (const Result<BehaviorStateMachine> machine = bestiary.commander("pack")) {
      const NodeId leader = *ai.add_node({});
      static_cast<void>(ai.set_commander(leader, *machine));
      static_cast<void>(ai.add_node({.parent = leader}, body));
    }
    for (int i = 0; i < 4; ++i) {
      ai.tick(world);
      world.step(ai);
    }
  };
  live();
  const Result<> loaded = load_creature_file(bestiary, input, "fuzz.toml");
  require(loaded || loaded.error().message.starts_with("fuzz.toml"), "an error names the file");
  live();
}
