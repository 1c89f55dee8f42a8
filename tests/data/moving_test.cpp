// File creatures under a shift of the origin, a move to another system, and a patch.
#include <optional>
#include <string>
#include <vector>
#include <wits/data/creature_file.hpp>
#include <wits/routine/routine.hpp>
#include <wits/save/origin.hpp>
#include <wits/save/transfer.hpp>
#include "barracks.hpp"

namespace {
namespace moving_test {

using namespace barracks;

constexpr std::string_view resting = R"(
  stats = { age = { start = 5, update = "age + 1" } }
  choices = [{ action = "Wait", tuning.seconds = 100 }])";

std::string cause(const auto& result) { return result ? "" : result.error().message; }

TEST_CASE("a file creature keeps its species when the origin shifts") {
  Barracks camp(resting);
  const EntityId id = camp.spawn();
  camp.ai.tick(camp.world);
  shift_origin(camp.ai, {-1000, 0, 0});
  camp.ai.tick(camp.world);
  CHECK(camp[id].stat("age") == 7);
  CHECK(camp[id].running<Wait>());
  CHECK(camp[id].home() == Point(-1000, 0));
}

TEST_CASE("a file creature arrives with its species in a system that has met its bestiary") {
  Barracks camp(resting);
  const EntityId id = camp.spawn();
  camp.ai.tick(camp.world);
  const std::string parcel = *take_out(camp.ai, id);
  decltype(camp.ai) other(camp.ai.config());
  auto* ai = &camp.ai;
  std::optional<Bestiary<Soldier>> moved;
  SUBCASE("the one that it left, which is now empty") {}
  SUBCASE("even if the bestiary has been moved") { moved.emplace(std::move(camp.bestiary)); }
  SUBCASE("an empty one that was adopted") { REQUIRE(camp.bestiary.adopt(*(ai = &other))); }
  REQUIRE(cause(put_in(parcel, *ai, camp.world, {}, {5, 0})) == "");
  ai->tick(camp.world);
  CHECK(ai->get<Soldier>(id)->stat("age") == 7);
}

TEST_CASE("a system does not use a bestiary that is gone") {
  Barracks camp(resting);
  const EntityId id = camp.add(red, {});
  std::string parcel;
  {
    Barracks former(resting);
    camp.ai.spawn(camp.world, id, *former.bestiary.create("a"));
    parcel = *take_out(camp.ai, id);
  }
  REQUIRE(cause(put_in(parcel, camp.ai, camp.world)) == "");
  REQUIRE(camp.bestiary.adopt(camp.ai));
  camp.ai.tick(camp.world);
  CHECK(camp[id].stat("age") == 6);
}

TEST_CASE("a species that a patch has taken from the file is refused, or left out") {
  Barracks before(std::string(resting) + "\n[species.b]");
  const EntityId id = before.add(red, {});
  before.ai.spawn(before.world, id, *before.bestiary.create("b"));
  REQUIRE(before.ai.add_node({}, id));
  const std::string saved = save(before.ai);
  const std::string parcel = *take_out(before.ai, id);

  Barracks after(resting);
  after.add(red, {});
  REQUIRE(after.bestiary.adopt(after.ai));
  CHECK(cause(put_in(parcel, after.ai, after.world)) ==
        "parcel: the game has no place for the species 'b', which the creature file lacks");
  std::vector<std::string> lost;
  CHECK(put_in(parcel, after.ai, after.world, {.dropped = &lost})->bodies.empty());
  CHECK(lost.size() == 2);

  REQUIRE(load(saved, after.ai));
  CHECK(!after.bestiary.adopt(after.ai));
  after.ai.despawn(after.world, id);
  CHECK(after.bestiary.adopt(after.ai));
}

struct Plain : FileCreature<Plain, Keys<Target, Bed>, Actions<Wait, Routine>> {
  static constexpr auto stable_name = "Guard";
};
/// FileCreature has a field called `name` too.
struct Named : FileCreature<Named, Keys<Bed, Target>, Actions<Routine, Wait>> {
  static constexpr auto stable_name = "Guard";
  Name name = "Bob";
  WITS_FIELDS(base(), name)
};

template <class Creature>
struct Gate {
  Bestiary<Creature> bestiary{{{red, "red"}, {blue, "blue"}}};
  AISystem<Field, Creature> ai{{.tick_seconds = 0.1F}};

  explicit Gate(const std::string& routine) {
    const std::string file = R"(
      [species.a]
      senses = { interests = ["blue"] }
      stats = { age = { start = 5, update = "age + 1" } }
      keys = { Target = { nearest = "enemies" } }
      routines = [")" + routine +
                             "\"]\n[routines." + routine + "]\naction = \"Wait\"";
    REQUIRE(cause(load_creature_file(bestiary, file, "a.toml")) == "");
  }
};

TEST_CASE("a file creature can gain a first field and lose it, and have its keys reordered") {
  Field world;
  const EntityId id = world.add({.kinds = red});
  world.add({.kinds = blue, .position = {3, 0}});
  Gate<Plain> first("salute");
  first.ai.set_hostile(red, blue);
  first.ai.spawn(world, id, *first.bestiary.create("a"));
  first.ai.node(*first.ai.add_node({}, id))->instincts().set({.action = Routine{"salute"}});
  first.ai.tick(world);
  REQUIRE(first.ai.get<Plain>(id)->recall<Target>() != nullptr);

  // The instinct's routine is gone from the file too.
  Gate<Named> second("wave");
  REQUIRE(cause(load(save(first.ai), second.ai)) == "");
  REQUIRE(cause(second.bestiary.adopt(second.ai)) == "");
  const Named& named = *second.ai.get<Named>(id);
  CHECK(named.name == Name("Bob"));
  second.ai.set_hostile(red, blue, false);
  for (int i = 0; i < 2; ++i) second.ai.tick(world);
  CHECK(named.recall<Target>() == nullptr);
  CHECK(named.running_name().empty());

  std::vector<std::string> lost;
  REQUIRE(cause(load(save(second.ai), first.ai, {.dropped = &lost})) == "");
  CHECK(lost == std::vector<std::string>{"system.creatures[0].own: the field 'name'"});
  REQUIRE(cause(first.bestiary.adopt(first.ai)) == "");
  CHECK(first.ai.get<Plain>(id)->stat("age") == 8);
}

}  // namespace moving_test
}  // namespace
