#include <algorithm>
#include <functional>
#include <string>
#include <vector>
#include <wits/save/snapshot.hpp>
#include "save/checks.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace system_test {

using namespace cast;
using detail::core_of;
using test::cause;
using test::check_refused;
using test::check_twins;
using test::difference;

struct Stirred : Scene {
  Stirred() { stir(*this); }
};

TEST_CASE("a loaded system carries on as the one that was saved, from any tick") {
  Stirred original;
  for (int i = 0; i < 25; ++i) {
    Scene twin;
    twin.populate(99);
    twin.tick(2);
    REQUIRE(cause(twin.load(original.save())) == "");
    check_twins(original, twin, 7);
  }
}

TEST_CASE("loading does not enter a running action again") {
  const Stirred original;
  Scene twin;
  REQUIRE(cause(twin.load(original.save())) == "");
  const EntityId porter = twin.body("porter");
  std::vector<EntityId> changed;
  twin.hooks.on_change = [&](EntityId id, auto... /*what*/) { changed.push_back(id); };
  twin.tick(10);
  CHECK_FALSE(changed.empty());
  CHECK(twin.ai.get<Hunter>(porter)->running<Occupy>());
  CHECK(std::ranges::count(changed, porter) == 0);
}

TEST_CASE("the hash ignores a forgotten key's old value and a stopped move's destination") {
  Stirred one;
  Stirred other;
  other.ai.get<Sheep>(EntityId(4))->remember<Food>(Sighting{.position = {9, 9}});
  CHECK(one.hash() != other.hash());
  for (Scene* scene : {&one, &other}) {
    scene->ai.get<Sheep>(EntityId(4))->forget<Food>();
    core_of(scene->ai).state.population.slot(0).status = MoveStatus::idle;
  }
  core_of(other.ai).state.population.slot(0).destination = {77, 77};
  CHECK(one.hash() == other.hash());
}

TEST_CASE("ids are remapped wherever they are held") {
  const Stirred original;
  const auto up = [](EntityId id) { return EntityId(id.value() + 1000); };
  const auto down = [](EntityId id) { return EntityId(id.value() - 1000); };
  System moved;
  REQUIRE(cause(load(save(original.ai), moved, {.remap = up})) == "");
  const EntityId flanker = original.body("flanker");
  CHECK_FALSE(moved.contains(flanker));
  CHECK(moved.node_of(up(flanker)) == moved.find_node("flanker"));
  CHECK(moved.get<Hunter>(up(flanker))->seen_before.at(0) ==
        up(original.ai.get<Hunter>(flanker)->seen_before.at(0)));
  CHECK(core_of(moved).state.ledger.claims.status(up(original.body("porter")), EntityId(1001), 1) ==
        ClaimStatus::held);
  REQUIRE(cause(load(save(moved), moved, {.remap = down})) == "");
  CHECK(difference(save(moved), save(original.ai)) == "");

  check_refused(load(save(moved), moved, {.remap = [](EntityId) { return EntityId(1); }}),
                "two creatures have one body");
  check_refused(load(save(moved), moved, {.remap = [](EntityId) { return EntityId(); }}),
                "has no body");
}

TEST_CASE("an engine that saves no moves is sent those under way again") {
  Stirred scene;
  const EntityId leader = scene.body("party");
  scene.game.apply(leader, Stop{});
  resend_moves(scene.ai, scene.game);
  CHECK(scene.game.move_status(leader) == MoveStatus::moving);
}

TEST_CASE("a save says which parts it lacks") {
  Stirred scene;
  CHECK(cause(scene.load(save(scene.ai))) == "the save holds no game of this kind");
  CHECK(cause(load(save(scene.game), scene.ai)) == "the save holds no system of this kind");
  check_refused(load(scene.save(), scene.ai), "no place for the field 'game'");
}

TEST_CASE("saving or loading in the middle of a tick is misuse") {
  Stirred scene;
  const std::string bytes = scene.save();
  const Snapshot snapshot(scene.ai);
  scene.ai.begin(scene.game, scene.hooks);
  CHECK(test::misuse_of([&] { CHECK(scene.save().empty()); }).ends_with("between ticks"));
  CHECK(test::misuse_of([&] { CHECK(cause(scene.load(bytes)) != ""); }).ends_with("between ticks"));
  CHECK(test::misuse_of([&] { snapshot.restore(scene.ai); }).ends_with("between ticks"));
}

TEST_CASE("a state that breaks a rule is refused by name, and changes nothing") {
  using State = detail::SystemState;
  static constexpr std::uint32_t top = 0, party = 1, crew = 2, scout = 3, porter = 5, vacant = 6;
  const auto queue = [](State& s) -> auto& {
    return detail::core_of(s.tree.forest[porter].duties.queue).commands_to_change();
  };
  const std::pair<const char*, std::function<void(State&)>> faults[] = {
      {"tick_seconds", [](State& s) { s.config.tick_seconds = 0; }},
      {"clock", [](State& s) { s.now = detail::dormant; }},
      {"next think", [](State& s) { s.population.slot(0).due = detail::dead; }},
      {"one body", [](State& s) { s.population.slot(1).id = s.population.slot(0).id; }},
      {"move is out of range",
       [](State& s) {
         s.population.slot(65).status = MoveStatus::moving, s.population.slot(65).speed = -1;
       }},
      {"status: 9 is out of range", [](State& s) { s.population.slot(0).status = MoveStatus{9}; }},
      {"outcome: 5 is out of range",
       [](State& s) { s.tree.reports.push_back({.outcome = Outcome{5}}); }},
      {"quotas",
       [](State& s) {
         s.population.creature<Hunter>(64).senses.quotas[0] = {sheep, 65};
       }},
      {"cycle", [](State& s) { s.tree.forest.link(top, scout); }},
      {"two parents", [](State& s) { s.tree.forest[crew].first_child = scout; }},
      {"does not exist", [](State& s) { s.tree.forest[crew].first_child = vacant; }},
      {"too many children", [](State& s) { s.tree.forest[party].max_children = 1; }},
      {"wrong id", [](State& s) { s.tree.forest[crew].id.index = 77; }},
      {"vacant nodes", [](State& s) { s.tree.forest.free.push_back(vacant); }},
      {"there twice", [](State& s) { s.tree.forest[crew].name = s.tree.forest[top].name; }},
      {"shares its body", [](State& s) { s.tree.forest[crew].body = s.tree.forest[party].body; }},
      {"creature is missing", [](State& s) { s.tree.forest[crew].body = EntityId(999); }},
      {"damaged queue",
       [](State& s) { s.tree.forest[porter].duties.queue = BehaviorQueue(1U << 30U); }},
      {"damaged queue", [=](State& s) { queue(s).push_back(queue(s)[0]); }},
      {"instinct 'WanderSimple'",
       [](State& s) { s.tree.forest[porter].duties.instincts.set({.action = WanderSimple{}}); }},
      {"instinct 'x'",
       [](State& s) {
         s.tree.forest[porter].duties.instincts.set({.name = "x", .when_set = key_id<Den>});
       }},
      {"claim",
       [](State& s) {
         s.ledger.claims.request({EntityId(999), EntityId(2)});
       }},
  };
  const std::string sound = Stirred().save();
  Scene kept;
  kept.populate(5);
  const std::uint64_t before = kept.hash();
  for (const auto& [expected, spoil] : faults) {
    Scene spoilt;
    REQUIRE(cause(spoilt.load(sound)) == "");
    spoil(core_of(spoilt.ai).state);
    check_refused(kept.load(spoilt.save()), expected);
  }
  CHECK(kept.hash() == before);
}

namespace later {

struct Mud : Key<int> {};

/// It has gained and reordered keys, actions and fields, and been renamed.
struct Ewe : AIPlayer<Ewe, Keys<Den, Mud, Friend, Food, Predator>,
                      Actions<Wait, WanderSimple, FlockWithFriends, GotoFood, FleePredator>> {
  static constexpr auto stable_name = "Sheep";
  static constexpr Senses senses{};
  int lambs = 2;
  std::uint32_t noises_heard = 0;
  float wool = 0;
  WITS_FIELDS(lambs, noises_heard, wool)
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

/// It has lost all but one action.
struct Sheep : AIPlayer<Sheep, Keys<>, Actions<Wait>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

}  // namespace later

TEST_CASE("a save opens after the game adds and reorders species, keys, actions and fields") {
  const Stirred original;
  AISystem<Game, Foreman, Hunter, BehaviorStateMachine, later::Ewe> next;
  REQUIRE(cause(load(save(original.ai), next)) == "");
  REQUIRE(next.size() == original.ai.size());
  original.ai.for_each_creature([&](EntityId id, const Sheep& old) {
    const later::Ewe& ewe = *next.get<later::Ewe>(id);
    CHECK(ewe.running_name() == old.running_name());
    CHECK(ewe.wool == old.wool);
    CHECK(ewe.lambs == 2);
    CHECK(ewe.recall<later::Mud>() == nullptr);
    CHECK((ewe.recall<Friend>() == nullptr) == (old.recall<Friend>() == nullptr));
    CHECK(ewe.blackboard().time<Den>() == old.blackboard().time<Den>());
  });
  CHECK(next.node(next.find_node("party"))->mode() ==
        original.ai.node(next.find_node("party"))->mode());
}

TEST_CASE("a game that has lost species, keys, actions and commanders is told of each") {
  const Stirred original;
  AISystem<Game, later::Sheep, BehaviorStateMachine> next;
  check_refused(load(save(original.ai), next),
                "system.creatures[0].keys: the game has no place for");
  std::vector<std::string> dropped;
  REQUIRE(cause(load(save(original.ai), next, {.dropped = &dropped})) == "");
  for (const char* lost :
       {"field 'Den'", "field 'wool'", "action 'FlockWithFriends'", "species 'Hunter'",
        "commander 'Foreman'", "node whose", "claim whose"}) {
    INFO(std::string(lost));
    CHECK(std::ranges::any_of(
        dropped, [&](const std::string& line) { return line.find(lost) != std::string::npos; }));
  }
  CHECK(next.size() == 13);
  CHECK(next.node(next.find_node("top"))->child_count() == 1);
  CHECK(cause(load(save(next), next)) == "");
}

TEST_CASE("a restored snapshot replays the same ticks, whatever happened since") {
  Stirred scene;
  const Snapshot snapshot(scene.ai);
  const Game world = scene.game;
  scene.tick(30);
  for (int i = 0; i < 70; ++i) scene.enlist({3, 3}, scene.ai.find_node("crew"));
  scene.despawn(scene.body("party"), ExitReason::died);
  scene.tick(3);
  snapshot.restore(scene.ai);
  scene.game = world;
  Stirred unbroken;
  check_twins(scene, unbroken, 60);
}

TEST_CASE("a steady snapshot allocates nothing, and a load uses the system's memory") {
  test::CountingMemory memory;
  Scene scene(&memory);
  const std::size_t at_start = memory.allocations;
  REQUIRE(cause(scene.load(Stirred().save())) == "");
  CHECK(memory.allocations > at_start);
  Snapshot snapshot(scene.ai);
  const std::size_t before = memory.allocations;
  snapshot.take(scene.ai);
  snapshot.restore(scene.ai);
  CHECK(memory.allocations == before);
}

TEST_CASE("a comparison names the first creature and field that differ") {
  const Stirred one;
  Stirred other;
  CHECK(difference(one.save(), other.save()) == "");
  other.game.score = 1e9;
  CHECK(difference(one.save(), other.save()).starts_with("game.score: "));
  other.ai.get<Sheep>(EntityId(9))->forget<Den>();
  CHECK(difference(one.save(), other.save()) ==
        "Sheep 9, system.creatures[5].keys.Den: set against unset");
  Sheep& first = *other.ai.get<Sheep>(EntityId(5));
  const Point home = first.home();
  first.set_home({1.5F, 2});
  const Difference found = **compare_saves(other.save(), one.save());
  CHECK(found.creature == EntityId(5));
  CHECK(found.species == "Sheep");
  CHECK(found.field == "system.creatures[1].home");
  CHECK(found.first == "(1.5, 2, 0)");
  CHECK(found.second == fmt::format("({}, {}, 0)", home.x, home.y));
  check_refused(compare_saves(one.save(), "junk"), "the second save: this is not a wits save");
}

TEST_CASE(
    "a comparison names a creature that only one save has, and a field that only one build has") {
  const Stirred one;
  Stirred other;
  const EntityId extra = other.spawn<Hunter>({1, 1});
  CHECK((*compare_saves(one.save(), other.save()))->creature == extra);
  other.despawn(EntityId(4));
  CHECK(difference(other.save(), one.save()) == "Sheep 4, system.creatures[0]: none against Sheep");

  AISystem<Game, Foreman, Hunter, BehaviorStateMachine, later::Ewe> next;
  REQUIRE(cause(load(save(one.ai), next)) == "");
  CHECK(difference(save(one.ai), save(next)) ==
        "Sheep 4, system.creatures[0].keys.Mud: no such field against a field");
}

}  // namespace system_test
}  // namespace
