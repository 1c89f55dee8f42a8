// What outlasts one run of an action: notes, and bodies that are passed over.
#include <functional>
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include "rig.hpp"

namespace {
namespace notes_test {

using namespace rig;

constexpr Kinds clover = kind(5);

struct Grazer : AIPlayer<Grazer, Keys<Food>, Actions<Wait>> {
  static constexpr Senses senses{.interests = food | clover, .sight = 10, .fov_degrees = 180};
  EntityId refused{};

  bool ignores(const Sighting& other, Kinds /*kinds*/) const { return other.id == refused; }
  void analyze_world(const Percepts& seen) { remember<Food>(seen.nearest(food | clover)); }
  static void choose_action(auto& /*choice*/) {}
};

struct Alone {
  Stage world;
  Solo<Grazer> solo{world, world.add({.kinds = actor})};

  EntityId put(Kinds kinds, Point place) { return world.add({.kinds = kinds, .position = place}); }
  void act(const std::function<void(Context&)>& use) { solo.with_context(world, use); }

  /// Such as "a1 b2 ".
  std::string notes() {
    std::string text;
    act([&](Context& self) {
      for (const Context::Note& note : self.notes())
        text.append(note.topic.view()).append(std::to_string(std::lround(note.value))).append(" ");
    });
    return text;
  }
  EntityId nearest() {
    solo.think(world);
    return solo->recall<Food>()->id;
  }
};

TEST_CASE("a note is read from the next think until it lapses") {
  Alone a;
  a.act([](Context& self) {
    self.note({.topic = "a", .value = 1}, 0.3F);
    self.note({.topic = "b", .value = 2}, forever);
    CHECK(self.notes().empty());
  });
  CHECK(a.notes() == "a1 b2 ");
  CHECK(a.notes() == "a1 b2 ");
  CHECK(a.notes() == "b2 ");
}

TEST_CASE("a note replaces the one with its topic and subject, and if it says so its place") {
  Alone a;
  a.act([](Context& self) {
    self.note({"a", EntityId(1), Point{0, 0}, 1}, 9);
    self.note({"a", EntityId(1), Point{5, 0}, 2}, 9);
    self.note({"b", EntityId(1), {}, 3}, 9);
    self.note({"a", {}, Point{0, 0}, 4, true}, 9);
    self.note({"a", {}, Point{5, 0}, 5, true}, 9);
    self.note({"a", {}, Point{0, 0}, 0, true}, 0);
  });
  CHECK(a.notes() == "a2 b3 a5 ");
}

TEST_CASE("a creature with too many notes drops those that would lapse first") {
  Alone a;
  a.act([](Context& self) {
    self.note({.topic = "kept"}, 1000);
    for (std::uint64_t i = 0; i < 100; ++i) self.note({"x", EntityId(i)}, 10);
  });
  const std::string notes = a.notes();
  CHECK(notes.starts_with("kept"));
  CHECK(std::ranges::count(notes, ' ') == 64);
}

TEST_CASE("a body that is passed over is the nearest only when there is no other") {
  for (const Kinds other_kind : {food, clover}) {
    Alone a;
    const EntityId near = a.put(food, {2, 0});
    const EntityId far = a.put(other_kind, {8, 0});
    a.act([&](Context& self) { self.pass_over(*self.locate(near), 10); });
    CHECK(a.nearest() == far);
    a.solo->refused = far;
    CHECK(a.nearest() == near);
    a.solo->refused = {};
    CHECK(a.nearest() == far);
    a.world.set_body(near, {food, {6, 0}});
    CHECK(a.nearest() == near);
  }
}

TEST_CASE("a second look ignores quotas, and heeds range, cone, interests and veto") {
  Alone a;
  const EntityId near = a.put(food, {2, 0});
  const EntityId far = a.put(food, {8, 0});
  a.solo->refused = a.put(food, {3, 0});
  const EntityId unseen[] = {a.solo->refused, a.put(food, {11, 0}), a.put(food, {-2, 0}),
                             a.put(prey, {1, 0}), EntityId()};
  a.act([&](Context& self) {
    const Sightings all = self.perceive_all(food | prey);
    REQUIRE(all.size() == 2);
    CHECK(all[0].id == near);
    CHECK(all[1].id == far);
    CHECK(self.perceive(far)->distance == 8);
    for (const EntityId id : unseen) CHECK_FALSE(self.perceive(id));
  });
}

struct Gunner : AIPlayer<Gunner, Keys<Target>, Actions<Attack, Wait>> {
  static constexpr Senses senses{.interests = prey};
  bool firing = true;

  void analyze_world(const Percepts& seen) { remember<Target>(seen.nearest(prey)); }
  void choose_action(auto& choice) const {
    if (!firing || !choice.attempt(Attack{.aim_seconds = 0, .cooldown_seconds = 5}))
      choice.otherwise(Wait{});
  }

  WITS_FIELDS(firing)
};

TEST_CASE("a cooldown survives a save, a rollback and a move, and not the creature") {
  using System = AISystem<Stage, Gunner>;
  Stage world;
  const EntityId gun = world.add({.kinds = actor});
  world.add({.kinds = prey, .position = {5, 0}});
  const auto ticks_to_shot = [&](System& ai) {
    ai.get<Gunner>(gun)->firing = true;
    int ticks = 0;
    for (world.shots.clear(); world.shots.empty() && ticks < 100; ++ticks) ai.tick(world);
    return ticks;
  };
  System ai({.tick_seconds = 0.1F});
  ai.spawn(world, gun, Gunner{});
  REQUIRE(ticks_to_shot(ai) == 1);
  ai.get<Gunner>(gun)->firing = false;
  for (int tick = 0; tick < 10; ++tick) ai.tick(world);

  System next({.tick_seconds = 0.1F});
  SUBCASE("a save") {
    REQUIRE(load(save(ai), next));
    CHECK(ticks_to_shot(next) == 40);
  }
  SUBCASE("a rollback") {
    const Snapshot<System> before(ai);
    CHECK(ticks_to_shot(ai) == 40);
    before.restore(ai);
    CHECK(ticks_to_shot(ai) == 40);
  }
  SUBCASE("a move") {
    for (int tick = 0; tick < 300; ++tick) next.tick(world);
    REQUIRE(put_in(*take_out(ai, gun), next, world));
    CHECK(ticks_to_shot(next) == 40);
  }
  SUBCASE("a new creature in its place") {
    ai.despawn(world, gun, ExitReason::removed);
    ai.spawn(world, gun, Gunner{});
    CHECK(ticks_to_shot(ai) == 1);
  }
}

}  // namespace notes_test
}  // namespace
