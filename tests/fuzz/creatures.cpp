// Creature files. Whatever is accepted must think, and reload under living creatures.
#include <wits/actions/ask.hpp>
#include <wits/agent/events.hpp>
#include <wits/blackboard/tracks.hpp>
#include <wits/data/creature_file.hpp>
#include <wits/routine/layers.hpp>
#include <wits/wits.hpp>
#include "fuzz/harness.hpp"
#include "support/test_world.hpp"

namespace {

using namespace wits;

enum class Clip : std::uint8_t { bleat, stagger };

struct PlayClip {
  Clip clip = Clip::bleat;
  float rate = 1;
  WITS_FIELDS(clip, rate)
};

struct Damage {
  float amount = 0;
  EntityId attacker{};
  Point where{};
  WITS_FIELDS(amount, attacker, where)
};

struct Field : test::World {
  using Intents = wits::Intents<Request<PlayClip>>;
  using World::apply;
  void apply(Handle id, const Request<PlayClip>& /*request*/) { note(id, "clip"); }
  void apply(Handle id, Abandoned /*request*/) { note(id, "abandoned"); }
};

struct Foes : TrackKey<3> {};
struct Fear : Key<std::uint8_t> {};

struct Animal
    : FileCreature<Animal, Keys<Predator, Target, Foes, Fear>,
                   Layers<Layer<FleePredator, Chase, WanderSimple, Patrol, Sequence<Wait, GoTo>>,
                          Layer<Ask<PlayClip>>>> {
  using Events = wits::Events<Damage>;
};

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

constexpr std::string_view war = R"toml([species.sheep]
senses = { interests = ["wolf", "sheep"], sight = 10, hearing = 9 }
keys.Foes = [{ track = ["enemies", "sheep"] }, { from = "Damage.attacker" }]
keys.Fear = [{ value = "Damage.amount", when = "Damage" }, { value = "Foes.count" }]
keys.Predator = [
  { from = "noise", sort = "howl" },
  { nearest = "enemies", forget_when = "not Predator.is_enemy" },
  { from = "Damage.where" },
]
keys.Target = [
  { best = "Foes", score = "it.size * it.is_enemy / (it.distance + it.age_seconds)", commitment = 0.25 },
  { best = "sheep", score = "it.is_free" },
  { from = "Damage.attacker" },
]
stats.pain.update = "pain + Damage.amount * Damage.count"
choices = [
  { name = "reel", when = "Fear > 2", action = "Ask<PlayClip>", tuning.what = { clip = "stagger", rate = "pain" }, cooldown_seconds = 1 },
  { when = "size > Target.size and reel.seconds_since < 2", action = "Chase", retry_seconds = 0 },
  { action = "Sequence<Wait,GoTo>", tuning.steps = [{ seconds = 0.1 }, { speed = "size" }] },
]
)toml";

constexpr std::string_view drill = R"toml([species.sheep]
senses = { interests = "wolf", sight = 10 }
keys = { Target.nearest = "wolf", Predator.nearest = "wolf" }
stats = { fed.update = "fed", pace = [1, 2], near.update = "Target.distance < 4" }
routines = "graze"
choices = [{ routine = "day", retry_seconds = 0 }]

[routines.day]
reactive_selector = [
  { when = "Damage", aborts = "lower", limit = 2, cleanup = "WanderSimple", parallel = ["FleePredator", "Ask<PlayClip>"], needed = 1 },
  { cooldown_seconds = 0.2, timeout_seconds = 0.1, alongside = ["Ask<PlayClip>", { action = "Chase", tuning.speed = "pace" }] },
  { name = "idle", repeat = "forever", resuming_sequence = [{ condition = "pace > 0" }, "graze", { set.fed = 0 }] },
  { every = { seconds = 0.1, set.pace = "pace + 1" }, delay_seconds = 0.1, retry = 2, random_selector = [{ score = 2, invert = true, routine = "graze" }] },
  { best_of = [{ score = "random", succeed = true, action = "Patrol" }], commitment = 0.5 },
]

[routines.graze]
plan = "eat"
budget = 50
resumes = true
tasks.eat = [{ name = "full", when = "fed > 2", subtasks = [] }, { subtasks = ["roam", "later", "eat"] }]
steps.roam = { action = "Sequence<Wait,GoTo>", tuning.first.seconds = 0, during = "not near", set.fed = "fed + 1" }

[commanders.pack]
states = [{ name = "rest", orders = [{ routine = "graze", expires_seconds = 0.2 }] }]
)toml";

}  // namespace

std::vector<std::string> fuzz::seeds() {
  return {std::string(flock), std::string(war), std::string(drill)};
}

void fuzz::try_input(std::string_view input) {
  Bestiary<Animal> bestiary{{{test::sheep, "sheep"}, {test::wolf, "wolf"}}};
  bestiary.add_reading<Field>("size", [](const Field& game, EntityId body) {
    require(game.alive(body), "a reading is of a body in the world");
    return body.value();
  });
  const Result<> first = load_creature_file(bestiary,
                                            input.size() % 3 == 0   ? flock
                                            : input.size() % 3 == 1 ? war
                                                                    : drill,
                                            "first.toml");
  require(static_cast<bool>(first), first.error().message);
  Field world;
  AISystem<Field, Animal, BehaviorStateMachine> ai({.tick_seconds = 0.1F});
  ai.set_hostile(test::sheep, test::wolf, true);
  const EntityId wolf = world.add({.kinds = test::wolf, .position = {4, 0}});
  const auto live = [&] {
    const EntityId body = world.add({.kinds = test::sheep});
    if (const Result<Animal> sheep = bestiary.create("sheep")) ai.spawn(world, body, *sheep);
    if (const Result<BehaviorStateMachine> machine = bestiary.commander("pack")) {
      const NodeId leader = *ai.add_node({});
      static_cast<void>(ai.set_commander(leader, *machine));
      static_cast<void>(ai.add_node({.parent = leader}, body));
    }
    for (int i = 0; i < 4; ++i) {
      if (i == 1) ai.tell(body, Damage{3, wolf, {1, 1}});
      if (i == 2) ai.make_noise({.position = {2, 2}, .sort = "howl"});
      ai.tick(world);
      world.step(ai);
    }
  };
  live();
  const Result<> loaded = load_creature_file(bestiary, input, "fuzz.toml");
  require(loaded || loaded.error().message.starts_with("fuzz.toml"), "an error names the file");
  live();
}
