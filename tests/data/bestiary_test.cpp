#include <wits/debug/tracer.hpp>
#include <wits/save/save.hpp>
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"
#include "zoo.hpp"

namespace {
namespace bestiary_test {

using namespace zoo;

TEST_CASE("a reload retunes a living creature, which keeps its memory, home and action") {
  Zoo zoo(flock);
  const EntityId id = zoo.spawn("sheep", {1, 1});
  const EntityId wolf = zoo.wolf_at({4, 0});
  zoo.think();
  zoo.world[wolf].position = {100, 0};
  const float age = *zoo[id].stat("age");

  REQUIRE(zoo.load(edited(flock, "\"sprint\" }", "\"sprint * 2\" }")) == "");
  struct : Observer {
    int entries = 0;
    void entered(const Context& /*self*/, std::string_view /*action*/) { ++entries; }
  } watcher;
  const float former = zoo.speed(id);
  zoo.system.tick(zoo.world, watcher);
  CHECK(zoo.doing(id) == "FleePredator");
  CHECK(watcher.entries == 0);
  CHECK(zoo.speed(id) == former * 2);
  CHECK(zoo[id].recall<Predator>()->position == Vec3{4, 0, 0});
  CHECK(zoo[id].home() == Vec3{1, 1, 0});
  CHECK(zoo[id].stat("age") == age + 0.1F);
}

TEST_CASE("a reload widens the senses of a living creature") {
  Zoo zoo(edited(flock, "sight = 10", "sight = 1"));
  const EntityId id = zoo.spawn("sheep");
  zoo.wolf_at({90, 0});
  zoo.think(3);
  CHECK(zoo[id].recall<Predator>() == nullptr);
  REQUIRE(zoo.load(edited(flock, "sight = 10", "sight = 100")) == "");
  zoo.think();
  CHECK(zoo[id].recall<Predator>() != nullptr);
}

TEST_CASE("a reload matches stats by name, and rolls those that are new or have a new range") {
  Zoo zoo(
      "[species.a.stats]\nkept = [0, 1]\nedited = [0, 1]\ndropped = 3\n"
      "drive = { start = 0, update = 'drive + 1' }");
  const EntityId id = zoo.spawn("a");
  const EntityId other = zoo.spawn("a");
  zoo.think(5);
  const float kept = *zoo[id].stat("kept");
  REQUIRE(
      zoo.load("[species.a.stats]\nadded = [20, 30]\n"
               "drive = { start = 100, update = 'drive + 2' }\nedited = [8, 9]\nkept = [0, 1]") ==
      "");
  const float added = *zoo[id].stat("added");
  zoo.think();
  CHECK(zoo[id].stat("added") == added);
  CHECK(added >= 20);
  CHECK(zoo[other].stat("added") != added);
  CHECK(zoo[id].stat("kept") == kept);
  CHECK(zoo[id].stat("edited") >= 8);
  CHECK(zoo[id].stat("drive") == 7);
  CHECK_FALSE(zoo[id].stat("dropped").has_value());
}

TEST_CASE("a stat that is set between a reload and the next think is the one that was named") {
  Zoo zoo("[species.a.stats]\nfirst = 1\nsecond = 2");
  const EntityId id = zoo.spawn("a");
  REQUIRE(zoo.load("[species.a.stats]\nsecond = 2\nfirst = 1") == "");
  CHECK(zoo[id].set_stat("second", 9));
  zoo.think();
  CHECK(zoo[id].stat("first") == 1);
  CHECK(zoo[id].stat("second") == 9);
}

TEST_CASE("neither a bad file nor an unchanged one disturbs a running game") {
  const auto hash_after = [](std::string_view reloaded, bool accepted) {
    Zoo zoo(flock);
    for (const float y : {0.0F, 3.0F, 30.0F}) zoo.spawn("sheep", {0, y});
    zoo.wolf_at({4, 0});
    zoo.run(5);
    if (!reloaded.empty()) CHECK(zoo.load(reloaded).empty() == accepted);
    zoo.run(50);
    return state_hash(zoo.system);
  };
  const std::uint64_t undisturbed = hash_after("", true);
  const std::string slower = edited(flock, "[3, 5]", "1");
  CHECK(hash_after(slower, true) != undisturbed);
  CHECK(hash_after(flock, true) == undisturbed);
  CHECK(hash_after(slower + "[species.late]\nsense = 1", false) == undisturbed);
  CHECK(hash_after(slower + "[commanders.late]", false) == undisturbed);
}

TEST_CASE("a reload can add a species and drop any that has had no creature") {
  Zoo zoo("[species.gaot]\n" + std::string(flock));
  zoo.spawn("sheep");
  REQUIRE(zoo.load(flock) == "");
  CHECK_FALSE(zoo.bestiary.create("gaot"));
  CHECK(zoo.bestiary.create("goat").error().message ==
        "the creature file has no species called 'goat'");
  CHECK(zoo.load("[species.goat]").find("the species 'sheep' is gone") != std::string::npos);
  CHECK_FALSE(zoo.bestiary.create("goat"));
  CHECK(zoo.load("[species.goat]\n" + std::string(flock)) == "");
  CHECK(zoo.bestiary.create("goat"));
  CHECK_FALSE(zoo.bestiary.commander("goat"));
}

TEST_CASE(
    "a copy of a creature from before a reload follows the new file, wherever the bestiary is") {
  Zoo zoo(flock);
  const EntityId id = zoo.spawn("sheep");
  const Animal earlier = zoo[id];
  REQUIRE(zoo.load(edited(flock, "stats.sprint = [3, 5]", "stats.wool = 1\nstats.sprint = 7")) ==
          "");
  const Bestiary<Animal> moved = std::move(zoo.bestiary);
  zoo.think();
  zoo[id] = earlier;
  zoo.wolf_at({4, 0});
  zoo.think();
  CHECK(zoo.speed(id) == 7);
}

TEST_CASE("a save goes on exactly once it is adopted, even by a file in another order") {
  const std::string goat = "[species.goat]\nchoices = [{ action = 'Sing' }]\n";
  Zoo first(std::string(flock) + goat);
  first.spawn("sheep");
  const EntityId singer = first.spawn("goat", {0, 3});
  first.wolf_at({4, 0});
  first.run(5);

  Zoo second(goat + std::string(flock));
  second.world = first.world;
  REQUIRE(load(save(first.system), second.system));
  CHECK(second[singer].species_name() == "goat");
  REQUIRE(second.bestiary.adopt(second.system));
  first.run(100);
  second.run(100);
  CHECK(state_hash(second.system) == state_hash(first.system));

  Zoo goatless(flock);
  goatless.world = first.world;
  REQUIRE(load(save(first.system), goatless.system));
  CHECK(goatless.bestiary.adopt(goatless.system).error().message ==
        "the creature file has no species called 'goat'");
  CHECK(test::misuse_of([&] { goatless.think(); }).find("Bestiary::adopt") != std::string::npos);
}

struct Counter : FileCreature<Counter, Keys<>, Actions<Wait>> {
  int thinks = 0;

  void analyze_world(const Percepts& seen) {
    FileCreature::analyze_world(seen);
    ++thinks;
  }

  WITS_FIELDS(base(), thinks)
};

TEST_CASE("a game adds a hook and a member to a file's creature, and both are saved and traced") {
  Bestiary<Counter> bestiary({});
  REQUIRE(load_creature_file(bestiary, "species.a.stats.twice.update = 'twice + 2'", "a.toml"));
  test::World world;
  const EntityId id = world.add({});
  AISystem<test::World, Counter> first({.tick_seconds = 0.1F});
  first.spawn(world, id, *bestiary.create("a"));
  first.tick(world);
  AISystem<test::World, Counter> second;
  REQUIRE(load(save(first), second));
  REQUIRE(bestiary.adopt(second));
  Tracer tracer;
  second.tick(world, tracer);
  CHECK(tracer.explain(id).ends_with("tick 1\n  knows   twice: 4\n  knows   thinks: 2\n"));
  CHECK(second.get<Counter>(id)->thinks == 2);
  CHECK(second.get<Counter>(id)->stat("twice") == 4);
}

TEST_CASE("definitions live in the caller's memory, which reloads and ticks do not grow") {
  test::CountingMemory memory;
  {
    Bestiary<Animal> bestiary({{test::sheep, "sheep"}, {test::wolf, "wolf"}}, &memory);
    REQUIRE(load_creature_file(bestiary, flock, "flock.toml"));
    const std::size_t in_use = memory.bytes_in_use;
    CHECK(in_use > sizeof(AnyAction) * 3);
    REQUIRE(load_creature_file(bestiary, flock, "flock.toml"));
    CHECK(memory.bytes_in_use == in_use);

    test::World world;
    System system({.tick_seconds = 0.1F}, &memory);
    system.spawn(world, world.add({.kinds = test::sheep}), *bestiary.create("sheep"));
    for (int i = 0; i < 5; ++i) system.tick(world);
    const std::size_t allocations = memory.allocations;
    for (int i = 0; i < 50; ++i) system.tick(world);
    CHECK(memory.allocations == allocations);
  }
  CHECK(memory.bytes_in_use == 0);
}

}  // namespace bestiary_test
}  // namespace
