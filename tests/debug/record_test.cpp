// What a tracer keeps of orders, values, routines and crowds.
#include <utility>
#include <vector>
#include <wits/actions/use_object.hpp>
#include <wits/actions/wait.hpp>
#include <wits/agent/events.hpp>
#include <wits/perception/awareness.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include "debug/meadow.hpp"

namespace {
namespace record_test {

using namespace meadow;

/// Gives one order to all its children, on one tick.
struct Once {
  Tick at = 0;
  void command(Squad& squad) const {
    if (squad.clock().now == at) squad.order_all({.action = WanderSimple{}});
  }
  WITS_FIELDS(at)
};

struct Flock {
  test::World world;
  AISystem<test::World, Ewe, Once> system{{.tick_seconds = 0.1F}};
  Tracer tracer{named_kinds()};

  NodeId enlist(NodeId parent = {}) {
    const EntityId id = world.add({test::sheep, {static_cast<float>(system.size()), 0}});
    system.spawn(world, id, Ewe{});
    return *system.add_node({.parent = parent}, id);
  }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) system.tick(world, tracer);
  }
};

TEST_CASE_FIXTURE(Flock, "a queued order names its giver and its tick, though the giver has died") {
  const NodeId leader = enlist();
  enlist(leader);
  enlist(leader);
  REQUIRE(system.set_commander(leader, Once{3}));
  SUBCASE("after it arrived") { run(6); }
  SUBCASE("while it was on its way") { run(4); }
  system.despawn(world, EntityId(0), ExitReason::died, tracer);
  world.remove(EntityId(0));
  // Enough other orders for the record of those that are over to be dropped.
  const NodeId loner = enlist();
  for (int i = 0; i < 60; ++i) {
    system.order(loner, {.action = WanderSimple{}});
    run(1);
  }
  CHECK(has(tracer.explain(EntityId(2)), "queued  WanderSimple, from Ewe 0 at tick 3\n"));
  CHECK(has(tracer.explain(EntityId(3)),
            fmt::format("from the game at tick {}\n", system.clock().now - 1)));
}

TEST_CASE_FIXTURE(Flock, "an order from before the tracer came has only the giver's place") {
  const NodeId leader = enlist();
  enlist(leader);
  REQUIRE(system.set_commander(leader, Once{0}));
  for (int i = 0; i < 3; ++i) system.tick(world);
  run(1);
  CHECK(has(tracer.explain(EntityId(1)), "queued  WanderSimple, from its commander\n"));
}

TEST_CASE("a death has its tick even if the corpse stays in the world") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  Tracer tracer;
  scene.run(3, tracer);
  scene.system.despawn(scene.world, ewe, ExitReason::died, tracer);
  scene.run(3, tracer);
  CHECK(has(tracer.explain(ewe), "it died at tick 3"));
}

struct Grudge {
  EntityId against;
  std::vector<float> wounds;
  WITS_FIELDS(against, wounds)
};

struct Insult {
  EntityId from;
  WITS_FIELDS(from)
};

struct Hoarder : AIPlayer<Hoarder, Keys<>, Actions<Wait>> {
  using Events = wits::Events<Insult>;
  static constexpr Senses senses{.interests = test::wolf};

  Awareness suspicion{.level = 0.25F};
  EntityId rival;
  std::vector<Grudge> grudges;
  std::vector<EntityId> flock;
  std::string motto;
  std::pair<int, EntityId> debt{3, EntityId(0)};
  WITS_FIELDS(suspicion, rival, grudges, flock, motto, debt)

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (choice.attempt(Wait{0.1F}, {.name = "nap", .cooldown_seconds = 2})) return;
    choice.attempt(Wait{}, {.name = "rest"});
  }
};

TEST_CASE("every field is shown, bodies are named, and what is left out is marked") {
  test::World world;
  AISystem<test::World, Hoarder> system{{.tick_seconds = 0.1F, .think_seconds = 0.1F}};
  const EntityId id = world.add({test::sheep, {}});
  Hoarder& hoarder = *system.spawn(world, id, Hoarder{});
  hoarder.rival = world.add({test::wolf, {2, 0}});
  hoarder.grudges = {{hoarder.rival, {1.5F, 2}}};
  hoarder.flock.assign(20, id);
  hoarder.motto = std::string(100, 'a');
  Tracer tracer(named_kinds());
  for (int tick = 0; tick < 5; ++tick) system.tick(world, tracer);
  system.tell(id, Insult{hoarder.rival});
  system.tick(world, tracer);
  const std::string text = tracer.explain(id);

  // The page's tests go on from here.
  system.tick(world, tracer);
  system.suspend(world, id, tracer);
  for (int tick = 0; tick < 3; ++tick) system.tick(world, tracer);
  offer_file("values.html", tracer.page());

  CAPTURE(text);
  CHECK(has(text,
            "suspicion: Awareness{rise_seconds=1, fade_seconds=4, at_distance=5, level=0.25, "
            "alert=false}\n"));
  CHECK(has(text, "rival: wolf 1\n"));
  CHECK(has(text, "Its events: Insult{from=wolf 1}\n"));
  CHECK(has(text, "grudges: Grudge{against=wolf 1, wounds=[1.5, 2]}\n"));
  CHECK(has(text, "Hoarder 0; Hoarder 0; \xe2\x80\xa6 and 4 more\n"));
  CHECK(has(text, "debt: pair{first=3, second=Hoarder 0}\n"));
  CHECK(has(text, "aaa\xe2\x80\xa6\n"));
  CHECK(has(text, "Wait as nap (choice, priority 100): cooling down until tick 21\n"));
}

struct Wave {
  static Status execute(Context& self) {
    return self.clock().now % 7 == 0 ? Status::done : Status::running;
  }
};

struct Idler : AIPlayer<Idler, Keys<>, Layers<Layer<UseObject, Wait>, Layer<Wave>>> {
  static constexpr Senses senses{};

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(Routine{"idle"}); }

  static constexpr auto routines() {
    using namespace bt;
    const auto sit = succeed(cooldown(2, UseObject{.tag = "sit"}));
    return std::tuple{named(
        "idle", alongside(repeat(forever, sequence(sit, Wait{0.5F})), repeat(forever, Wave{})))};
  }
};

TEST_CASE("a long run of routines and slots is written afresh when old ticks are dropped") {
  const auto play = [](std::size_t max_bytes) {
    test::World world;
    AISystem<test::World, Idler> system{{.tick_seconds = 0.1F, .think_seconds = 0.1F}};
    std::vector<EntityId> seats;
    for (const float x : {0.0F, 2.0F})
      system.spawn(world, world.add({test::sheep, {x, 0}}), Idler{});
    Tracer tracer({.max_bytes = max_bytes});
    for (int tick = 0; tick < 300; ++tick) {
      if (tick % 20 == 0) {
        const Point place{static_cast<float>(tick % 3), 2};
        seats.push_back(system.add_slot({.place = place, .tags = {"sit"}, .use_seconds = 1}));
        if (seats.size() > 3) system.remove_slot(seats[seats.size() - 4]);
      }
      system.tick(world, tracer);
      world.step(system);
    }
    return tracer.text();
  };
  const std::string whole = play(1'000'000);
  const std::string latest = play(whole.size() / 2);
  CHECK(!has(latest, R"({"tick":0,)"));
  for (const char* text : {R"("cooldown 2 s")", R"("Wave")", R"("sit")", R"("chosen")"})
    CHECK(has(latest, text));
  offer_file("idlers_whole.jsonl", whole);
  offer_file("idlers_latest.jsonl", latest);
}

TEST_CASE("in a crowd, every miss has a reason") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  scene.world.walls = {{{1, 0.1F}, {1, 2}}};
  Random random(3);
  std::vector<EntityId> crowd(200);
  for (EntityId& id : crowd) {
    // Half of them are behind the wall, where no quota is ever filled.
    const bool hidden = random.chance(0.5F);
    const float x = hidden ? random.uniform(4, 7) : random.uniform(-7, 7);
    id = scene.world.add({hidden ? test::wolf : test::grass,
                          {x, hidden ? random.uniform(1, 3) : random.uniform(-7, 0)}});
  }
  Tracer tracer(named_kinds());
  scene.run(1, tracer);
  std::string verdicts;
  for (const EntityId id : crowd) {
    const Kinds kinds = scene.world.kinds(id);
    const Point at = scene.world.position(id);
    const Perceived verdict = tracer.perception(ewe, id, kinds);
    verdicts += fmt::format("{} {} {}\n", ewe, id, verdict);
    if (kinds == test::wolf)
      CHECK(verdict == Perceived::blocked);
    else if (distance(at, Point{}) > 4)
      CHECK(verdict == (at.x > -at.y ? Perceived::quota : Perceived::cone));
  }
  offer_file("crowd.html", tracer.page());
  offer_file("crowd.txt", verdicts);
}

TEST_CASE("of a vast crowd only the nearest are kept, and the rest are said to be unknown") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  for (int i = 1000; i != 0; --i)
    scene.world.add({test::grass, {3 + static_cast<float>(i) / 200, 0}});
  Tracer tracer;
  scene.run(1, tracer);
  CHECK(tracer.perception(ewe, EntityId(1000), test::grass) == Perceived::seen);
  CHECK(tracer.perception(ewe, EntityId(744), test::grass) == Perceived::quota);
  CHECK(tracer.perception(ewe, EntityId(743), test::grass) == Perceived::unknown);
}

}  // namespace record_test
}  // namespace
