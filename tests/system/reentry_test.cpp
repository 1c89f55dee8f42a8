// The game's hooks call the system, and throw.
#include <doctest/doctest.h>
#include <algorithm>
#include <memory>
#include <stdexcept>
#include <wits/save/snapshot.hpp>
#include "stage.hpp"
#include "support/misuse.hpp"

namespace {
namespace reentry_test {

using namespace stage;

struct Hook : Observer {
  std::function<void()> on_began = [] {}, on_committed = [] {};
  void began(const auto& /*system*/, const auto& /*world*/) const { on_began(); }
  void committed(const auto& /*system*/, const auto& /*world*/) const { on_committed(); }
};

struct Boss {
  std::function<void(Squad&)> run;
  void command(Squad& squad) const { run(squad); }
};

struct Roller : AIPlayer<Roller, Keys<>, Actions<>> {
  static constexpr Senses senses{};
  std::function<void()> on_spawn = [] {};
  void roll_stats(Random& /*random*/) const { on_spawn(); }
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

/// Calls `act` from one sort of hook, once.
enum class From : std::uint8_t {
  execute,
  exit_in_think,
  exit_in_despawn,
  apply,
  apply_in_despawn,
  commander,
  began,
  committed,
  roll_stats,
  visitor,
};

struct Scene {
  using System = AISystem<Indexed, test::Puppet, Roller, Boss>;
  Indexed world;
  System ai{every_tick};
  std::deque<test::Script> scripts;
  Hook hook;
  NodeId top = *ai.add_node({});
  std::vector<EntityId> all{add(), add(), add()};
  NodeId node = *ai.add_node({.parent = top}, all[1]);

  EntityId add() {
    const EntityId id = world.add({test::sheep});
    ai.spawn(world, id, test::Puppet(scripts.emplace_back()));
    return id;
  }
  void tick() { ai.tick(world, hook); }

  void call(From from, std::function<void()> act) {
    tick();
    // Shared, because a commander outlives this call, and may pass to its node's heir.
    const auto pending = std::make_shared<std::function<void()>>(std::move(act));
    const auto once = [pending](auto&&... /*unused*/) {
      if (*pending) std::exchange(*pending, {})();
    };
    const detail::ScopeExit unhook{[&] {
      scripts[1].on_execute = scripts[1].on_exit = {};
      world.on_eat = {};
      hook = {};
    }};
    const auto eat = [](Context& self) { self.send(Eat{}); };
    test::Script& script = scripts[1];
    if (from == From::execute) script.on_execute = once;
    if (from == From::exit_in_think || from == From::exit_in_despawn) script.on_exit = once;
    if (from == From::exit_in_think) script.want = test::Want::walk;
    if (from == From::apply) script.on_execute = eat;
    if (from == From::apply_in_despawn) script.on_exit = eat;
    if (from == From::commander) REQUIRE(ai.set_commander(top, Boss{once}));
    if (from == From::began) hook.on_began = once;
    if (from == From::committed) hook.on_committed = once;
    world.on_eat = once;
    if (from == From::exit_in_despawn || from == From::apply_in_despawn)
      ai.despawn(world, all[1]);
    else if (from == From::roll_stats)
      ai.spawn(world, world.add({}), Roller{{}, once});
    else if (from == From::visitor)
      ai.for_each_creature([&](EntityId /*body*/, const auto& /*creature*/) { once(); });
    else
      tick();
    CHECK(!*pending);
  }

  /// Everyone thinks once a tick, and in the end each enter has had one exit.
  void check_sound() {
    tick();
    for (test::Script& script : scripts) script.thinks.clear();
    const Tick before = ai.clock().now;
    tick();
    CHECK(ai.clock().now == before + 1);
    std::vector<EntityId> left;
    ai.for_each_creature([&](EntityId body, const test::Puppet& puppet) {
      CHECK(puppet.script->thinks == Ticks{before});
      left.push_back(body);
    });
    for (const EntityId body : left) ai.despawn(world, body);
    for (const test::Script& script : scripts)
      CHECK(std::ranges::count(script.log, '+') == std::ranges::count(script.log, '-'));
  }
};

void from_each_hook(const std::function<void(Scene&, From)>& check) {
  for (int from = 0; from <= static_cast<int>(From::visitor); ++from) {
    CAPTURE(from);
    Scene scene;
    check(scene, static_cast<From>(from));
  }
}

TEST_CASE("any call from any hook works or is misuse, and leaves the system sound") {
  const std::function<void(Scene&)> calls[] = {
      [](Scene& s) { s.tick(); },
      [](Scene& s) { s.ai.think(s.world, 0, 3); },
      [](Scene& s) { s.ai.commit(s.world); },
      [](Scene& s) {
        for (int i = 0; i < 70; ++i) s.add();
      },
      [](Scene& s) {
        for (const EntityId id : s.all) s.ai.despawn(s.world, id);
      },
      [](Scene& s) {
        for (int i = 0; i < 70; ++i) static_cast<void>(s.ai.add_node({}));
      },
      [](Scene& s) { static_cast<void>(s.ai.remove_node(s.node)); },
      [](Scene& s) { static_cast<void>(s.ai.remove_node(s.top)); },
      [](Scene& s) { static_cast<void>(s.ai.set_commander(s.top, Boss{[](Squad& /*squad*/) {}})); },
      [](Scene& s) { s.ai.order(s.node, {test::Walk{{&s.scripts[1]}}}); },
      [](Scene& s) { s.ai.set_config({.tick_seconds = 1, .think_seconds = 1}); },
      [](Scene& s) { s.ai.answer(s.all[1], {}, MoveStatus::arrived); },
      [](Scene& s) { s.ai.wake(s.all[1]), s.ai.make_noise({}), s.ai.add_player(s.all[0]); },
      [](Scene& s) { Snapshot(s.ai).restore(s.ai); },
  };
  for (const auto& call : calls) {
    CAPTURE(&call - calls);
    from_each_hook([&](Scene& scene, From from) {
      test::misuse_of([&] { scene.call(from, [&] { call(scene); }); });
      scene.check_sound();
    });
  }
}

TEST_CASE("ticking from a hook is misuse, but from roll_stats or a visitor") {
  from_each_hook([](Scene& scene, From from) {
    const std::string misuse = test::misuse_of([&] { scene.call(from, [&] { scene.tick(); }); });
    CHECK(misuse.empty() == (from >= From::roll_stats));
  });
}

TEST_CASE("despawning from any hook works, and is done by the time that the outer call returns") {
  from_each_hook([](Scene& scene, From from) {
    scene.call(from, [&] {
      for (const EntityId id : scene.all) scene.ai.despawn(scene.world, id);
    });
    for (const EntityId id : scene.all) CHECK(!scene.ai.contains(id));
    scene.check_sound();
  });
}

TEST_CASE(
    "a chain of despawns, each from the last one's exit or intent, does not use up the stack") {
  constexpr std::uint64_t length = 20000;
  Stage scene(every_tick);
  const auto next = [&](EntityId id) { scene.ai.despawn(scene.world, EntityId(id.value() + 1)); };
  std::function<void(Context&)> on_exit = [&](Context& self) { next(self.id()); };
  SUBCASE("exit") {}
  SUBCASE("intent") {
    on_exit = [](Context& self) { self.send(Eat{}); };
  }
  scene.world.on_eat = next;
  for (std::uint64_t i = 0; i < length; ++i)
    scene[scene.add({static_cast<float>(i) * 20, 0})].on_exit = on_exit;
  scene.run();
  scene.ai.despawn(scene.world, EntityId(0));
  CHECK(scene.ai.size() == 0);
  CHECK(scene[EntityId(length - 1)].log == "+rest rest -rest(removed)");
}

TEST_CASE_FIXTURE(Scene, "spawning the same body from roll_stats is misuse") {
  const EntityId body = world.add({});
  const Roller roller{{}, [&] { ai.spawn(world, body, Roller{}); }};
  CHECK(test::misuse_of([&] {
          CHECK(ai.spawn(world, body, roller) == nullptr);
        }).ends_with("has a creature already"));
  CHECK(ai.size() == 4);
}

void fail() { throw std::runtime_error("script"); }

TEST_CASE("after an exception from any hook, the system ticks on or is restored") {
  from_each_hook([](Scene& scene, From from) {
    CHECK_THROWS_AS(scene.call(from, fail), std::runtime_error);
    scene.add();
    scene.check_sound();
  });
  from_each_hook([](Scene& scene, From from) {
    const Snapshot start(scene.ai);
    CHECK_THROWS_AS(scene.call(from, fail), std::runtime_error);
    start.restore(scene.ai);
    scene.tick();
    CHECK(scene.ai.clock().now == 1);
    CHECK(scene.ai.size() == 3);
  });
}

TEST_CASE_FIXTURE(Scene, "after a job's think throws, the tick may be committed or left") {
  scripts[1].on_execute = [](Context& /*self*/) { fail(); };
  const std::size_t count = ai.begin(world);
  CHECK_THROWS(ai.think(world, 0, count));
  scripts[1].on_execute = {};
  SUBCASE("committed") { ai.commit(world); }
  SUBCASE("left") {}
  check_sound();
}

TEST_CASE_FIXTURE(Scene,
                  "intents that an exception kept from the engine arrive once, on the next tick") {
  for (test::Script& script : scripts) {
    script.on_execute = [](Context& self) {
      if (self.clock().now != 0) return;
      self.move_to({5, 5});
      self.send(Eat{});
    };
  }
  world.on_move = [&](EntityId /*id*/) { fail(); };
  CHECK_THROWS(tick());
  world.on_move = {};
  tick();
  tick();
  CHECK(world.intents ==
        std::vector<std::string>{"0 move", "0 eat", "1 move", "1 eat", "2 move", "2 eat"});
}

TEST_CASE_FIXTURE(Scene, "a commander's exception does not cost the next commander its reports") {
  int heard = 0;
  bool throws = false;
  REQUIRE(ai.set_commander(top, Boss{[&](Squad& /*squad*/) {
                             if (std::exchange(throws, false)) fail();
                           }}));
  REQUIRE(ai.set_commander(
      node, Boss{[&](Squad& squad) { heard += static_cast<int>(squad.reports().size()); }}));
  ai.order(node, {.signal = "go"});
  throws = true;
  CHECK_THROWS(tick());
  tick();
  tick();
  CHECK(heard == 1);
}

}  // namespace reentry_test
}  // namespace
