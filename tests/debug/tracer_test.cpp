#include <cmath>
#include <thread>
#include <wits/actions/wait.hpp>
#include "debug/meadow.hpp"
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace tracer_test {

using namespace meadow;

TEST_CASE_TEMPLATE("each reason for missing a body is told apart", World, test::World,
                   test::QueryWorld) {
  Meadow<World> scene;
  World& world = scene.world;
  world.walls = {{{1, 0.4F}, {1, 2}}};
  const std::pair<EntityId, Perceived> expected[] = {
      {world.add({test::wolf, {2.5F, 0}}), Perceived::vetoed},
      {world.add({test::wolf, {3, 2}}), Perceived::blocked},
      {world.add({test::wolf, {5, 0}}), Perceived::seen},
      {world.add({test::wolf, {7, -1}}), Perceived::quota},
      {world.add({test::wolf, {-3, 0}}), Perceived::cone},
      {world.add({test::wolf, {11, 0}}), Perceived::range},
      {world.add({test::grass, {-1, 0}}), Perceived::heard},
      {world.add({test::player, {3, 0}}), Perceived::ignored}};
  Ewe trusting;
  trusting.trusted = expected[0].first;
  const EntityId ewe = scene.add_ewe({}, trusting);
  Tracer tracer;
  CHECK(tracer.perception(ewe, expected[2].first, test::wolf) == Perceived::unknown);
  scene.run(1, tracer);
  for (const auto& [other, verdict] : expected) {
    CHECK(tracer.perception(ewe, other, world.kinds(other)) == verdict);
  }
}

TEST_CASE("a crowd of one kind does not hide why another was missed") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  EntityId farthest_grass;
  for (int i = 24; i < 64; ++i)
    farthest_grass = scene.world.add({test::grass, {static_cast<float>(i) / 8, 0}});
  const EntityId wolf = scene.world.add({test::wolf, {-9, 0}});
  Tracer tracer(named_kinds());
  scene.run(1, tracer);
  CHECK(tracer.perception(ewe, wolf, test::wolf) == Perceived::cone);
  CHECK(tracer.perception(ewe, farthest_grass, test::grass) == Perceived::quota);
  CHECK(has(tracer.explain(ewe), "wolf 41 at 9.0 m (cone) and more"));
}

TEST_CASE("explain says what won, what lost and why, and what is known") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  scene.world.add({test::grass, {6, 0}});
  const EntityId wolf = scene.world.add({test::wolf, {-4, 0}});
  Tracer tracer(named_kinds());
  scene.system.tick(scene.world, tracer);
  CHECK(tracer.explain(ewe) ==
        "Ewe 0 runs GotoFood since tick 0; it last thought at tick 0\n"
        "  lost    FleePredator (choice, priority 100): Predator is unset\n"
        "  won     GotoFood (choice, priority 100)\n"
        "  knows   Predator: unset\n"
        "  knows   Food: grass 1 at 6.0 m\n"
        "  knows   trusted: nobody\n"
        "  knows   daydreams: 0\n"
        "  noticed grass 1 at 6.0 m (seen)\n"
        "  missed  wolf 2 at 4.0 m (cone)\n");

  scene.world[wolf].position = {4, 0};
  scene.system.tick(scene.world, tracer);
  scene.world[wolf].position = {-4, 0};
  scene.system.make_noise({.position = {0, 1.5F}});
  scene.system.tick(scene.world, tracer);
  const std::string text = tracer.explain(ewe);
  CHECK(has(text, "runs FleePredator since tick 1"));
  CHECK(has(text, "before  GotoFood, preempted at tick 1"));
  CHECK(has(text, "Predator: wolf 2 at 4.0 m, as of 0.1 s ago"));
  CHECK(has(text, "heard   a noise at 1.5 m"));
  CHECK(tracer.explain(wolf) == "Body 2 is not a traced creature\n");
}

TEST_CASE("an order is recorded with what it outranked, its target and its report") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  const EntityId grass = scene.world.add({test::grass, {-5, 0}});
  const NodeId node = *scene.system.add_node({.name = "bellwether"}, ewe);
  Tracer tracer(named_kinds());
  scene.system.order(node, {.action = GotoFood{}, .target = Sighting{grass, {-5, 0}}});
  scene.run(1, tracer);
  const std::string text = tracer.explain(ewe);
  CHECK(has(text, "lost    WanderSimple (choice, priority 100): outranked by GotoFood"));
  CHECK(has(text, "won     GotoFood (order, priority 150)"));
  CHECK(has(text, "Its target: grass 1 at 5.0 m"));
  CHECK(has(text, "order   GotoFood, of tick 0"));

  scene.world.remove(grass);
  scene.run(3, tracer);
  CHECK(has(tracer.explain(ewe), "report  order_failed"));
  CHECK(has(tracer.text(), R"("bellwether")"));
  CHECK(has(tracer.text(), R"("messages":)"));
}

TEST_CASE("explain says when an instinct's action is not one of the creature's") {
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  scene.system.node(*scene.system.add_node({}, ewe))->instincts().set({.action = Wait{}});
  Tracer tracer;
  CHECK(has(test::misuse_of([&] { scene.run(1, tracer); }), "an instinct's action"));
  CHECK(has(tracer.explain(ewe), "Wait (instinct, priority 200): not one of its actions"));
}

TEST_CASE("dormancy, death and removal are recorded, with or without the tracer at hand") {
  Meadow<> scene;
  const EntityId sleeper = scene.add_ewe();
  const EntityId victim = scene.add_ewe({500, 0});
  const EntityId leaver = scene.add_ewe({500, 5});
  Tracer tracer;
  scene.run(2, tracer);
  scene.system.add_player(scene.world.add({test::player, {500, 0}}));
  scene.world.remove(victim);
  scene.system.despawn(scene.world, leaver);
  scene.run(4, tracer);
  CHECK(has(tracer.explain(sleeper), "Ewe 0 is dormant"));
  CHECK(has(tracer.explain(sleeper), "WanderSimple, dormant at tick 2"));
  CHECK(tracer.explain(victim) == "Ewe 1 is not a traced creature: it died at tick 2\n");
  CHECK(tracer.explain(leaver) == "Ewe 2 is not a traced creature: it was removed at tick 2\n");
  for (const char* word : {R"("died")", R"("removed")", R"("gone":)"})
    CHECK(has(tracer.text(), word));
}

TEST_CASE("only the watched are traced, with the bodies round them") {
  Meadow<> scene;
  const EntityId watched = scene.add_ewe({-100, 0});
  scene.scatter(60);
  Tracer all;
  Tracer one({.everyone = false});
  one.watch(watched);
  scene.run(20, all);
  scene.run(20, one);
  CHECK(has(one.explain(watched), "Ewe 0 runs"));
  CHECK(has(one.explain(EntityId(1)), "not a traced"));
  CHECK(one.text().size() * 4 < all.text().size());
  one.unwatch(watched);
  scene.run(1, one);
  CHECK(has(one.explain(watched), "not a traced"));

  Tracer few({.max_creatures = 2});
  few.watch(EntityId(50));
  scene.run(1, few);
  CHECK(has(few.explain(EntityId(50)), "Ewe 50 runs"));
  CHECK(has(few.explain(EntityId(1)), "not a traced"));
}

/// Bodies come and go, orders flow, and a leader dies.
void run_eventful(Meadow<test::QueryWorld>& scene, Tracer& tracer, int ticks) {
  auto& [world, system] = scene;
  if (system.size() == 0) {
    scene.scatter(8);
    const NodeId top = *system.add_node({.name = "flock"}, EntityId(0));
    for (const std::uint64_t id : {1U, 2U}) REQUIRE(system.add_node({.parent = top}, EntityId(id)));
  }
  for (int i = 0; i < ticks; ++i) {
    const Tick now = system.clock().now;
    Random random(now);
    if (now % 7 == 0) {
      world.remove(world.living.back());
      world.add({test::wolf, {random.uniform(0, 30), random.uniform(0, 30)}});
      const Order order{.action = WanderSimple{}, .expires_seconds = 0.3F};
      system.order(system.node_of(EntityId(2)), order);
    }
    if (now == 560) world.remove(EntityId(0));
    if (now == 599) {
      // Wherever the ewes have roamed, the last tick has grass seen, over quota, heard and behind.
      const EntityId ewe(3);
      for (const float ahead : {3.0F, 5.0F, -1.0F, -5.0F})
        world.add({test::grass, world.position(ewe) + normalized(world.facing(ewe)) * ahead});
    }
    scene.run(1, tracer);
  }
}

TEST_CASE("a long run keeps its latest ticks, in bounded memory") {
  constexpr std::size_t limit = 24'000;
  test::CountingMemory memory;
  {
    Meadow<test::QueryWorld> scene;
    TraceConfig config = named_kinds();
    config.max_bytes = limit;
    Tracer tracer(config, &memory);
    run_eventful(scene, tracer, 250);
    const std::size_t settled = memory.bytes_in_use;
    run_eventful(scene, tracer, 350);
    CHECK(memory.bytes_in_use < settled + limit / 2);
    const std::string text = tracer.text();
    CHECK(text.size() < limit + 200);
    CHECK(text.size() > limit * 3 / 4);
    CHECK(has(text, R"({"tick":599,)"));
    CHECK(has(text.substr(text.find('\n'), 40), R"("restart":true)"));
    CHECK(has(text, R"("Ewe")"));  // Names first given in the ticks that were dropped.
    offer_file("latest.jsonl", text);
  }
  CHECK(memory.bytes_in_use == 0);
}

TEST_CASE("a long run that fits is kept whole") {
  Meadow<test::QueryWorld> scene;
  Tracer tracer(named_kinds());
  run_eventful(scene, tracer, 600);
  CHECK(tracer.text().ends_with("{\"ticks\":600}\n"));
  offer_file("whole.jsonl", tracer.text());
  std::string verdicts;
  for (const EntityId other : scene.world.living) {
    for (std::uint64_t ewe = 1; ewe < 8; ++ewe) {
      const Perceived verdict = tracer.perception(EntityId(ewe), other, scene.world.kinds(other));
      if (ewe != other.value()) verdicts += fmt::format("{} {} {}\n", ewe, other, verdict);
    }
  }
  offer_file("verdicts.txt", verdicts);
}

TEST_CASE("a paused tick is not recorded") {
  Meadow<> scene;
  scene.add_ewe();
  Tracer tracer;
  scene.run(2, tracer);
  scene.system.set_paused(true);
  scene.run(5, tracer);
  CHECK(tracer.text().ends_with("{\"ticks\":2}\n"));
}

TEST_CASE("tracing changes nothing, on one thread or three, even where a veto draws at random") {
  const auto play = [](auto&& observer, std::size_t threads) {
    Meadow<> scene;
    Ewe dreamer;
    dreamer.daydreams = 0.3F;
    scene.scatter(40, dreamer);
    for (int tick = 0; tick < 40; ++tick) {
      const std::size_t count = scene.system.begin(scene.world, observer);
      std::vector<std::thread> workers;
      workers.reserve(threads);
      for (std::size_t i = 0; i < threads; ++i) {
        workers.emplace_back([&, i] {
          scene.system.think(scene.world, count * i / threads, count * (i + 1) / threads, observer);
        });
      }
      for (std::thread& worker : workers) worker.join();
      scene.system.commit(scene.world, observer);
      scene.world.step(scene.system);
    }
    std::string state;
    for (const test::Body& body : scene.world.all) state += fmt::format("{}", body.position);
    return state;
  };
  test::CountingMemory memory;  // It is not safe for threads.
  Tracer serial;
  Tracer parallel({}, &memory);
  const std::string untraced = play(Observer{}, 1);
  CHECK(play(serial, 1) == untraced);
  CHECK(play(parallel, 3) == untraced);
  CHECK(serial.text() == parallel.text());
}

TEST_CASE("names stay text in a page and in a terminal") {
  constexpr std::string_view name = "</script><b>\"\\\x1b[2J\xff\xc2\x9b\xc3\xa9";
  Meadow<> scene;
  const EntityId ewe = scene.add_ewe();
  scene.world.add({test::wolf, {3, 0}});
  REQUIRE(scene.system.add_node({.name = name}, ewe));
  Tracer tracer({.title = name, .kinds = {{test::wolf, name}}});
  scene.run(1, tracer);
  offer_file("names.html", tracer.page());
  CHECK(!has(tracer.text(), "<"));
  CHECK(has(tracer.text(),
            "\"\\u003c/script>\\u003cb>\\u0022\\u005c\\u001b[2J\xef\xbf\xbd\\u009b\xc3\xa9\""));
  CHECK(has(tracer.page(), "x-wits-trace\">" + tracer.text() + "</script>"));
  CHECK(has(tracer.explain(ewe), "</script><b>\"\\\\x1b[2J\xef\xbf\xbd\\x9b\xc3\xa9 1"));
}

TEST_CASE("a long name is cut between letters, and the cut is marked") {
  const auto title = [](const std::string& text) { return Tracer({.title = text}).text(); };
  CHECK(has(title(std::string(63, 'a')), '"' + std::string(63, 'a') + '"'));
  CHECK(has(title(std::string(64, 'a')), '"' + std::string(60, 'a') + "\xe2\x80\xa6\""));
  CHECK(has(title(std::string(59, 'a') + "\xc3\xa9 and so on"),
            '"' + std::string(59, 'a') + "\xe2\x80\xa6\""));
}

TEST_CASE("a body at NaN does not harm the trace") {
  Meadow<> scene;
  scene.scatter(3);
  Tracer tracer;
  scene.run(1, tracer);
  scene.world[EntityId(0)].position = scene.world[EntityId(0)].facing = {std::nanf(""), 1e30F, 0};
  scene.run(2, tracer);
  CHECK(has(tracer.explain(EntityId(1)), "last thought at tick 2"));
  CHECK(tracer.text().ends_with("{\"ticks\":3}\n"));
}

}  // namespace tracer_test
}  // namespace
