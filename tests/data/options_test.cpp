// Options in creature files, and the hooks that a game hides.
#include <wits/debug/reflect.hpp>
#include "zoo.hpp"

namespace {
namespace options_test {

using namespace zoo;

TEST_CASE("a file's option that cannot start does not pass for its running sibling") {
  Zoo zoo(R"([species.a]
senses.interests = "wolf"
keys.Predator.nearest = "wolf"
stats.timid = 0
choices = [
  { when = "timid", action = "FleePredator", tuning = { safe_distance = 2, speed = 1 } },
  { action = "FleePredator", tuning.speed = 7 },
])");
  const EntityId id = zoo.spawn("a");
  zoo.wolf_at({5, 0});
  for (const float timid : {0.0F, 1.0F, 1.0F, 0.0F}) {
    zoo[id].set_stat("timid", timid);
    zoo.think();
    CHECK(zoo.doing(id) == "FleePredator");
    CHECK(zoo.speed(id) == 7);
  }
}

TEST_CASE("a file's commitment favours only the running option") {
  Zoo zoo(R"([species.a]
stats.urge = 1
choices = [{ commitment = 0.5, best_of = [
  { score = "urge", action = "Sing", tuning.volume = 1 },
  { score = 2, action = "Sing", tuning.volume = 2 },
] }])");
  const EntityId id = zoo.spawn("a");
  for (const auto& [urge, volume] :
       {std::pair(1.0F, 2.0F), {2.9F, 2.0F}, {3.1F, 1.0F}, {1.4F, 1.0F}}) {
    zoo[id].set_stat("urge", urge);
    zoo.think();
    CHECK(zoo.speed(id) == volume);
  }
}

TEST_CASE("a file's options have names and cooldowns, and formulas know how they ended") {
  Zoo zoo(R"toml([species.a]
stats.since.update = "min(nap.seconds_since, 99)"
stats.done.update = "nap.done + 2 * Wait.failed + 4 * hum.running + 8 * Patrol.done"
choices = [
  { name = "nap", action = "Wait", tuning.seconds = 0.2, cooldown_seconds = 1 },
  { name = "hum", action = "Sing" },
])toml");
  const EntityId id = zoo.spawn("a");
  std::string did;
  for (int i = 0; i < 14; ++i) {
    zoo.think();
    did += zoo.doing(id).empty() ? '.' : zoo.doing(id)[0];
    if (i == 1) CHECK(zoo[id].stat("since") == 99);
    if (i == 7) CHECK(zoo[id].stat("since") == 0.5F);
    if (i == 7) CHECK(zoo[id].stat("done") == 5);
  }
  CHECK(did == "WW.SSSSSSSSSWW");
}

TEST_CASE("a fault in an option's terms is named") {
  const auto choices = [](std::string_view list) {
    return refusal(fmt::format("[species.a]\nchoices = [{}]", list));
  };
  CHECK(choices(R"({ action = "Wait", cooldown_seconds = -1 })") ==
        "zoo.toml:2: 'cooldown_seconds' must be 0 or more");
  CHECK(choices(R"({ action = "Wait", retry = 1 })").ends_with("did you mean 'retry_seconds'?"));
  CHECK(choices(R"({ action = "Wait", name = "x" }, { action = "Sing", name = "x" })") ==
        "zoo.toml:2: 'x' is an option of Wait already");
  CHECK(choices(R"({ action = "Wait", name = "Sing" })").find("cannot be called") !=
        std::string::npos);
  CHECK(choices(R"({ action = "Wait", name = "nap", when = "npa.done" })")
            .ends_with("did you mean 'nap'?"));
}

TEST_CASE("a bare number key is its value as a number, and whether it is set as a condition") {
  const auto holds = [](std::string_view formula, int bites) {
    Zoo zoo(fmt::format(R"([species.a]
keys.Bites.from = "game"
choices = [{{ when = "{}", action = "Wait" }}])",
                        formula));
    const EntityId id = zoo.spawn("a");
    if (bites >= 0) zoo[id].remember<Bites>(static_cast<std::uint8_t>(bites));
    zoo.think();
    return zoo.doing(id) == "Wait";
  };
  for (const char* const is_set : {"Bites", "(Bites)", "not not Bites", "Bites and 1", "0 or Bites",
                                   "if(Bites, 1, 0)", "if(1, Bites, 0)"}) {
    CAPTURE(is_set);
    CHECK(holds(is_set, 0));
    CHECK(!holds(is_set, -1));
  }
  for (const char* const is_high :
       {"Bites > 50", "50 < (Bites)", "not Bites < 50", "Bites * 2 == 200", "min(Bites, 70) == 70",
        "-Bites < -50", "if(1, Bites, 0) > 50"}) {
    CAPTURE(is_high);
    CHECK(holds(is_high, 100));
    CHECK(!holds(is_high, 10));
  }
}

/// Hides every hook that returns something, with one that returns a value.
struct Keen : FileCreature<Keen, Keys<Predator>, Actions<FleePredator, Wait>> {
  auto senses() const {
    auto keener = FileCreature::senses();
    keener.sight *= 3;
    return keener;
  }
  std::string species_name() const {
    return "the remarkably keen " + std::string(FileCreature::species_name());
  }
};

TEST_CASE("a hidden hook may return its answer by value") {
  Bestiary<Keen> bestiary{{{test::wolf, "wolf"}}};
  REQUIRE(load_creature_file(bestiary, R"([species.hare]
senses = { interests = "wolf", sight = 3 }
keys.Predator.nearest = "wolf"
choices = [{ action = "FleePredator" }])",
                             "hare.toml"));
  test::World world;
  AISystem<test::World, Keen> ai;
  const Keen& hare = *ai.spawn(world, world.add({}), *bestiary.create("hare"));
  world.add({.kinds = test::wolf, .position = {8, 0}});
  ai.tick(world);
  CHECK(hare.running<FleePredator>());
  CHECK(detail::species_of(hare) == "the remarkably keen hare");
}

}  // namespace options_test
}  // namespace
