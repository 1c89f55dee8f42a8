#include <algorithm>
#include <thread>
#include <vector>
#include <wits/debug/watchdog.hpp>
#include <wits/save/snapshot.hpp>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>
#include "debug/meadow.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace watchdog_test {

using namespace meadow;

using Script = Status (*)(Context&);
using Faults = std::vector<Fault>;

/// Flips every `ticks`.
bool odd(const Context& self, Tick ticks) { return self.clock().now / ticks % 2 == 1; }

Status go(Context& self, Vec3 from_home, float speed = 2) {
  self.move_to(self.home() + from_home, {.speed = speed});
  return Status::running;
}
Status idle(Context& /*self*/) { return Status::running; }
Status fail(Context& /*self*/) { return Status::failed; }
Status finish(Context& /*self*/) { return Status::done; }
Status go_east(Context& self) { return go(self, {30, 0, 0}); }
Status go_west(Context& self) { return go(self, {-30, 0, 0}); }
Status dither(Context& self) { return odd(self, 10) ? go_east(self) : go_west(self); }
Status hog(Context& self) {
  self.claim(EntityId(77));
  return Status::running;
}

struct First {
  Script script = nullptr;
  Status execute(Context& self) const { return script(self); }
};
struct Second {
  Script script = nullptr;
  Status execute(Context& self) const { return script(self); }
};

/// Chooses `first` and `second` by turns. With no script, it chooses nothing.
struct Plot {
  Script first = nullptr;
  Script second = nullptr;
  Tick turn_ticks = 1'000'000;
  bool as_options = false;  ///< Of one action.
};

struct Actor
    : AIPlayer<Actor, Keys<Target>, Actions<First, Second, Attack, GoTo, KeepFormation, Patrol>> {
  static constexpr Senses senses{.interests = test::wolf, .fov_degrees = 360};
  Plot plot;

  void analyze_world(const Percepts& seen) { remember<Target>(seen.nearest(test::wolf)); }
  void choose_action(auto& choice) const {
    if (choice.attempt(Attack{})) return;
    const bool second = odd(context(), plot.turn_ticks);
    if (plot.as_options) {
      choice.attempt(First{plot.first}, {.name = second ? "rifle" : "knife"});
      return;
    }
    if (!second && plot.first != nullptr) choice.otherwise(First{plot.first});
    if (second && plot.second != nullptr) choice.otherwise(Second{plot.second});
  }
};

struct Stage : sim::World {
  using World::apply;
  using World::World;
  void apply(EntityId /*shooter*/, const Fire<Vec3>& shot) { remove(shot.target); }
};

struct Scene {
  Stage world;
  AISystem<Stage, Actor, BehaviorStateMachine> ai{{.tick_seconds = 0.1F}};
  Watchdog watchdog;

  EntityId add(const Plot& plot = {}, Point at = {5, 5}) {
    const EntityId id = world.add({.kinds = test::sheep, .position = at});
    ai.spawn(world, id, Actor{})->plot = plot;
    return id;
  }
  NodeId order(const Order& order, Point at = {5, 5}) {
    const NodeId node = *ai.add_node({}, add({}, at));
    ai.order(node, order);
    return node;
  }
  void build_wall() {
    GridMap map(40, 10);
    for (int y = 0; y < 10; ++y) map.set_blocked(8, y, true);
    world.set_map(map);
  }

  void run(int ticks, auto&& observer) {
    for (int i = 0; i < ticks; ++i) {
      ai.tick(world, observer);
      world.step(ai);
    }
  }
  /// All that have been found, after this many more ticks.
  Faults faults(int ticks) {
    run(ticks, watchdog);
    Faults found;
    for (const Finding& finding : watchdog.findings()) found.push_back(finding.fault);
    return found;
  }
  std::string sentence() const {
    return watchdog.findings().empty() ? "" : watchdog.findings().back().sentence;
  }
};

Faults faults_of(const Plot& plot, int ticks = 700) {
  Scene scene;
  scene.add(plot);
  return scene.faults(ticks);
}

TEST_CASE("flicker is found once, with the creature, the tick and a sentence") {
  Scene scene;
  scene.add({idle});
  const EntityId id = scene.add({idle, idle, 6});
  REQUIRE(scene.faults(700) == Faults{Fault::flicker});
  CHECK(scene.watchdog.findings()[0] ==
        Finding{id, 54, Fault::flicker,
                "Actor 1 changed action 8 times in 4.2 s, last from First to Second."});
  CHECK(faults_of({idle, idle, 6, true}) == Faults{Fault::flicker});
  CHECK(faults_of({idle, nullptr, 3}) == Faults{Fault::flicker});
}

TEST_CASE("slow changes are not flicker, nor is a brisk round of actions that each finish") {
  CHECK(faults_of({idle, idle, 20}).empty());
  CHECK(faults_of({finish, finish, 3}).empty());
}

TEST_CASE("a body shuttles if it turns back short of its goal, under one action or two") {
  CHECK(faults_of({dither}) == Faults{Fault::shuttle});
  CHECK(faults_of({go_east, go_west, 40}) == Faults{Fault::shuttle});
  const Script twitch = [](Context& self) { return go(self, {odd(self, 2) ? 0.5F : -0.5F, 0, 0}); };
  CHECK(faults_of({twitch}) == Faults{Fault::shuttle});
}

TEST_CASE("a patrol, a strafe and a follower on a beat do not shuttle") {
  Scene scene;
  scene.order({Patrol{.path = {{5, 5}, {7.5F, 5}}}});
  const NodeId sentry = scene.order({Patrol{.path = {{5, 20}, {17, 20}}}}, {5, 20});
  const EntityId leader = scene.ai.node(sentry)->body();
  REQUIRE(leader == EntityId(1));
  scene.add({[](Context& self) {
              const Sighting ahead = *self.locate(EntityId(1));
              self.move_to(ahead.position + ahead.velocity, {.speed = 1.4F, .arrive = false});
              return Status::running;
            }},
            {4, 20});
  scene.add({[](Context& self) {
    self.aim(self.home() + Vec3{0, 10, 0});
    return dither(self);
  }});
  CHECK(scene.faults(900).empty());
}

TEST_CASE("a fast patrol that covers its last stride in one step does not shuttle") {
  for (const float metres : {1.4F, 1.6F, 1.8F, 2.0F, 2.4F}) {
    for (const float speed : {3.0F, 5.0F}) {
      CAPTURE(metres);
      CAPTURE(speed);
      Scene scene;
      scene.order({Patrol{.path = {{5, 5}, {5 + metres, 5}}, .speed = speed, .pause_seconds = 1}});
      CHECK(scene.faults(300).empty());
    }
  }
}

TEST_CASE("a body does not stand still for as long as it is in a link") {
  Scene scene;
  scene.build_wall();
  const EntityId id = scene.add({go_east});
  scene.ai.set_in_link(id, true);
  CHECK(scene.faults(200).empty());
  scene.ai.set_in_link(id, false);
  CHECK(scene.faults(50).empty());
  CHECK(scene.faults(20) == Faults{Fault::standstill});
}

TEST_CASE("a body that pushes at a wall stands still, but a snail and an idler do not") {
  Scene scene;
  scene.build_wall();
  scene.add({idle});
  scene.add({[](Context& self) { return go(self, {-4, 0, 0}, 0.05F); }});
  scene.add({go_east});
  CHECK(scene.faults(700) == Faults{Fault::standstill});
  CHECK(has(scene.sentence(), "Actor 2 stood still for 6 s while First sent it 27"));
}

TEST_CASE("a queue is no fault while it moves, and is one when it stops") {
  // The engine holds them all, and lets the front one go every four seconds.
  Scene scene;
  std::vector<std::pair<EntityId, sim::Body>> queue;
  for (int i = 0; i < 8; ++i) {
    const EntityId id = scene.add({go_east}, {static_cast<float>(i), 0});
    queue.emplace_back(id, scene.world.body(id));
  }
  const auto wait = [&](int ticks) {
    for (int i = 0; i < ticks; ++i) {
      scene.run(1, scene.watchdog);
      for (const auto& [id, body] : queue) scene.world.set_body(id, body);
    }
  };
  for (; queue.size() > 3; queue.pop_back()) wait(40);
  CHECK(scene.watchdog.count() == 0);
  wait(200);
  CHECK(scene.faults(0) == Faults(3, Fault::standstill));
}

TEST_CASE("being swept to and fro is a shuttle in a pair, and not in a crush that moves") {
  const auto count_findings = [](int bodies) {
    Scene scene;
    for (int i = 0; i < bodies; ++i) scene.add({go_east});
    for (int tick = 0; tick < 300; ++tick) {
      // Each stands for two seconds, and is then carried 2 m the other way, turning as it goes.
      const bool out = tick / 25 % 2 == 0;
      const float carried = 0.4F * static_cast<float>(std::max(tick % 25 - 19, 0));
      for (const EntityId id : scene.world.bodies()) {
        scene.world.set_body(id, {.position = {out ? carried : 2 - carried, 0},
                                  .facing = {out ? 1.0F : -1.0F, 0, 0}});
      }
      scene.run(1, scene.watchdog);
    }
    return scene.watchdog.count();
  };
  CHECK(count_findings(2) == 2);
  CHECK(count_findings(10) == 0);
}

TEST_CASE("a string of ordered kills is no loop of failures") {
  Scene scene;
  const EntityId id = scene.add();
  for (int i = 0; i < 12; ++i) {
    const EntityId wolf = scene.world.add({.kinds = test::wolf, .position = {8, 5}});
    scene.ai.order(id, {.action = Attack{}, .target = Sighting{wolf, {8, 5}}});
    scene.run(20, scene.watchdog);
    REQUIRE(!scene.world.alive(wolf));
  }
  CHECK(scene.watchdog.count() == 0);
}

TEST_CASE("an action that keeps failing is a loop, but a string of kills is not") {
  CHECK(faults_of({fail}) == Faults{Fault::failure_loop});
  Scene scene;
  scene.add();
  for (int i = 0; i < 12; ++i) {
    const EntityId wolf = scene.world.add({.kinds = test::wolf, .position = {8, 5}});
    scene.run(25, scene.watchdog);
    REQUIRE_FALSE(scene.world.alive(wolf));
  }
  CHECK(scene.faults(0).empty());
}

TEST_CASE("an order that never ends is found, and not those that wait behind it") {
  Scene scene;
  const NodeId node = scene.order({First{idle}});
  scene.ai.order(node, {.action = Second{idle}, .queueing = Queueing::append});
  CHECK(scene.faults(590).empty());
  CHECK(scene.faults(700) == Faults{Fault::endless_order});
  CHECK(scene.sentence() == "Actor 0 has not ended its order to First in 60 s, and runs First.");
}

TEST_CASE("a journey that the engine turns into circles is an endless order") {
  Scene scene;
  const EntityId id = scene.ai.node(scene.order({GoTo({500, 5})}))->body();
  for (int tick = 0; tick < 1300; ++tick) {
    scene.run(1, scene.watchdog);
    scene.world.set_body(id, {.position = rotated(Vec3{2, 0, 0}, 6 * static_cast<float>(tick))});
  }
  CHECK(scene.faults(0) == Faults{Fault::endless_order});
}

TEST_CASE("a long journey, an order that will expire and a standing order are not endless") {
  Scene scene;
  scene.order({GoTo({500, 5})});
  scene.order({.action = First{idle}, .expires_seconds = 200});
  scene.order({Second{idle}});
  scene.watchdog.allow(Fault::endless_order, "Second");
  const NodeId sentry = scene.order({Patrol{.path = {{5, 5}, {15, 5}}}});
  const auto follow =
      BehaviorStateMachine::build({{"follow", {{{KeepFormation{}}}}, {Shape::column, 2}}}, {});
  REQUIRE(scene.ai.set_commander(sentry, *follow));
  const EntityId follower =
      scene.ai.node(*scene.ai.add_node({.parent = sentry}, scene.add()))->body();
  CHECK(scene.faults(900).empty());
  CHECK(scene.ai.get<Actor>(follower)->running<KeepFormation>());
}

TEST_CASE("a claim that is held for a minute is found, and one that is given up in time is not") {
  CHECK(faults_of({hog}) == Faults{Fault::long_claim});
  CHECK(faults_of({hog, idle, 400}, 1300).empty());
}

TEST_CASE("a creature starves under too small a budget, but not asleep, far away or paused") {
  Scene crowded;
  crowded.ai.set_config({.tick_seconds = 0.1F, .max_thinks = 1});
  for (int i = 0; i < 40; ++i) crowded.add({idle});
  CHECK(crowded.faults(100) == Faults(40, Fault::starved));

  Scene scene;
  scene.ai.set_config({.tick_seconds = 0.1F, .distant_think_seconds = 5});
  scene.ai.add_player(scene.world.add({.kinds = test::player}));
  scene.add({idle}, {145, 0});
  const EntityId sleeper = scene.add({idle}, {500, 0});
  CHECK(scene.faults(200).empty());
  CHECK(scene.ai.dormant(sleeper));
  scene.ai.set_paused(true);
  CHECK(scene.faults(200).empty());
}

void add_troupe(Scene& scene) {
  scene.build_wall();
  for (const Plot& plot : {Plot{idle, idle, 6}, Plot{fail}, Plot{dither}, Plot{go_east}}) {
    for (int i = 0; i < 3; ++i) scene.add(plot, {5, 1.5F + 3 * static_cast<float>(i)});
  }
}

TEST_CASE("the findings are the same on any threads, and watching changes nothing") {
  Scene plain, serial, parallel;
  for (Scene* scene : {&plain, &serial, &parallel}) add_troupe(*scene);
  plain.run(150, Observer{});
  serial.run(150, serial.watchdog);
  for (int i = 0; i < 150; ++i) {
    auto& [world, ai, watchdog] = parallel;
    const std::size_t count = ai.begin(world, watchdog);
    std::thread other([&] { parallel.ai.think(parallel.world, 0, count / 2, parallel.watchdog); });
    ai.think(world, count / 2, count, watchdog);
    other.join();
    ai.commit(world, watchdog);
    world.step(ai);
  }
  CHECK(serial.watchdog.count() == 12);
  CHECK(std::ranges::equal(serial.watchdog.findings(), parallel.watchdog.findings()));
  for (const EntityId id : plain.world.bodies())
    CHECK(plain.world.position(id) == serial.world.position(id));
}

TEST_CASE("a game that rolls back on every frame gets the same findings, once") {
  Scene straight, rolling;
  add_troupe(straight);
  add_troupe(rolling);
  straight.run(150, straight.watchdog);
  Snapshot snapshot(rolling.ai);
  for (int frame = 0; frame < 148; ++frame) {
    rolling.run(1, rolling.watchdog);
    snapshot.take(rolling.ai);
    const Stage world = rolling.world;
    rolling.run(2, rolling.watchdog);
    snapshot.restore(rolling.ai);
    rolling.world = world;
  }
  CHECK(std::ranges::equal(straight.watchdog.findings(), rolling.watchdog.findings()));
}

TEST_CASE("a load from another time starts every timer afresh") {
  Scene scene;
  scene.add({hog});
  scene.run(10, scene.watchdog);
  const Snapshot early(scene.ai);
  scene.run(500, scene.watchdog);
  const Snapshot late(scene.ai);
  early.restore(scene.ai);
  CHECK(scene.faults(300).empty());
  late.restore(scene.ai);
  CHECK(scene.faults(590).empty());
  CHECK(scene.faults(20) == Faults{Fault::long_claim});
}

TEST_CASE("memory stays bounded while faulty creatures come and go") {
  test::CountingMemory memory;
  Watchdog watchdog({.failures = 2, .max_findings = 3, .max_creatures = 2}, &memory);
  Scene scene;
  std::size_t allocations = 0;
  for (int round = 0; round < 20; ++round) {
    if (round == 10) allocations = memory.allocations;
    const EntityId ids[] = {scene.add({fail}), scene.add({fail}), scene.add({fail})};
    scene.run(100, watchdog);
    scene.ai.despawn(scene.world, ids[0], ExitReason::died, watchdog);
    scene.ai.despawn(scene.world, ids[1]);
    for (const EntityId id : ids) scene.world.remove(id);
    scene.run(2, watchdog);
  }
  CHECK(memory.allocations == allocations);
  CHECK(watchdog.count() == 40);
  REQUIRE(watchdog.findings().size() == 3);
  CHECK(watchdog.findings().back().tick > 19 * 102);
}

TEST_CASE("a finding is in the trace of its tick") {
  Scene scene;
  scene.add({idle, idle, 6});
  Tracer tracer;
  scene.run(60, scene.watchdog.with(tracer));
  const std::string text = tracer.text();
  const std::size_t line = text.find(R"({"tick":54,)");
  CHECK(has(text.substr(line, text.find('\n', line) - line),
            R"("findings":[{"id":"0","fault":"flicker","sentence":")" + scene.sentence() + "\"}]"));
  CHECK(has(tracer.explain(EntityId(0)), "runs Second"));
  offer_file("findings.html", tracer.page());
}

}  // namespace watchdog_test
}  // namespace
