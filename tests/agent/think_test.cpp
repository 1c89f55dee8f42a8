#include <doctest/doctest.h>
#include <wits/agent/solo.hpp>
#include "support/puppet.hpp"

namespace {
namespace think_test {

using namespace wits;
using test::Puppet;
using test::Want;

/// A tick is an eighth of a second, so hysteresis lasts four.
struct Rig {
  test::World world;
  test::Script script;
  EntityId self = world.add({test::sheep, {1, 2}});
  Solo<Puppet> puppet{world, self, Puppet(script), {.tick_seconds = 0.125F}};

  std::string think(Want want, int times = 1) {
    script.want = want;
    for (int i = 0; i < times; ++i) puppet.think(world);
    return script.take();
  }
};

TEST_CASE_FIXTURE(Rig, "a new winner exits the old action, enters, and executes in one think") {
  CHECK(think(Want::rest, 2) == "+rest rest rest");
  CHECK(think(Want::walk) == "-rest(preempted) +walk walk");
  CHECK(think(Want::nothing, 2) == "-walk(preempted)");
}

TEST_CASE_FIXTURE(Rig, "an action that ends exits at once, and is entered afresh if chosen again") {
  script.status = Status::done;
  CHECK(think(Want::rest) == "+rest rest -rest(done)");
  script.status = Status::failed;
  CHECK(think(Want::rest) == "+rest rest -rest(failed)");
}

TEST_CASE_FIXTURE(Rig, "a change of action stops the old one's move") {
  script.on_execute = [](Context& context) { context.move_to({9, 9}); };
  think(Want::walk);
  script.on_execute = [](Context& context) { CHECK(context.move_status() == MoveStatus::idle); };
  think(Want::rest);
  CHECK(world.intents == std::vector<std::string>{"0 move", "0 stop"});
}

TEST_CASE_FIXTURE(Rig, "a new target does not enter the action again") {
  world.add({test::wolf, {5, 2}});
  CHECK(think(Want::hunt) == "+hunt hunt");
  const EntityId closer = world.add({test::wolf, {2, 2}});
  CHECK(think(Want::hunt) == "hunt");
  CHECK(puppet->recall<Target>()->id == closer);
}

TEST_CASE_FIXTURE(Rig, "an action whose target has vanished fails") {
  const EntityId prey = world.add({test::wolf, {5, 2}});
  think(Want::hunt);
  world.remove(prey);
  CHECK(think(Want::hunt) == "-hunt(failed) +rest rest");
}

TEST_CASE_FIXTURE(Rig, "a target is remembered where it was last seen, until the memory fades") {
  const EntityId prey = world.add({test::wolf, {5, 2}});
  think(Want::hunt);
  world[prey].position = {50, 2};
  float age = 0;
  script.on_execute = [&](Context& /*context*/) { age = puppet->age_seconds<Target>(); };
  think(Want::hunt, 32);
  CHECK(age == 4);
  REQUIRE(puppet->running<test::Hunt>());
  CHECK(puppet->recall<Target>()->position == Point{5, 2});
  CHECK(think(Want::hunt) == "-hunt(failed) +rest rest");
  CHECK(age == forever);
}

TEST_CASE_FIXTURE(Rig, "a creature on a threshold does not flicker") {
  think(Want::rest);
  std::string log;
  for (int i = 0; i < 5; ++i) log += think(i % 2 == 0 ? Want::walk : Want::rest) + ",";
  CHECK(log == "-rest(preempted) +walk walk,walk,walk,walk,walk,");
  CHECK(think(Want::rest) == "-walk(preempted) +rest rest");
}

TEST_CASE_FIXTURE(Rig, "hysteresis delays nothing new, and keeps no action that cannot go on") {
  const EntityId prey = world.add({test::wolf, {5, 2}});
  think(Want::rest);
  think(Want::walk);
  CHECK(think(Want::hunt) == "-walk(preempted) +hunt hunt");
  world.remove(prey);
  CHECK(think(Want::walk) == "-hunt(failed) +walk walk");
}

TEST_CASE_FIXTURE(Rig, "a holding action is not pre-empted until its time is up") {
  const EntityId prey = world.add({test::wolf, {5, 2}});
  script.on_execute = [](Context& context) { context.hold(0.375F); };
  think(Want::hunt);
  script.on_execute = {};
  SUBCASE("by another") { CHECK(think(Want::walk, 3) == "hunt hunt -hunt(preempted) +walk walk"); }
  SUBCASE("by nothing") { CHECK(think(Want::nothing, 3) == "hunt hunt -hunt(preempted)"); }
  SUBCASE("but can finish, and its hold ends with it") {
    script.status = Status::done;
    CHECK(think(Want::walk) == "hunt -hunt(done)");
    script.status = Status::running;
    CHECK(think(Want::walk) == "+walk walk");
    CHECK(think(Want::rest) == "-walk(preempted) +rest rest");
  }
  SUBCASE("but can lose its target") {
    world.remove(prey);
    CHECK(think(Want::walk) == "-hunt(failed) +walk walk");
  }
}

TEST_CASE_FIXTURE(Rig, "a creature whose body has died exits once and sends nothing") {
  think(Want::rest);
  script.on_exit = [](Context& context) { context.fire({}); };
  world.remove(self);
  CHECK(think(Want::walk, 3) == "-rest(died)");
  CHECK(world.intents.empty());
}

TEST_CASE_FIXTURE(Rig, "an action is told the real time since the last think, and since it began") {
  think(Want::rest, 2);
  puppet.clock().now += 7;
  script.on_execute = [](Context& context) {
    CHECK(context.elapsed_seconds() == 1);
    CHECK(context.action_seconds() == 1.125F);
  };
  CHECK(think(Want::rest) == "rest");
}

TEST_CASE_FIXTURE(Rig, "home is where it was spawned, until it is set") {
  world[self].position = {4, 6};
  float metres = 0;
  script.on_execute = [&](Context& /*context*/) { metres = puppet->distance_from_home(); };
  think(Want::rest);
  CHECK(metres == 5);
  puppet->set_home({4, 7});
  think(Want::rest);
  CHECK(metres == 1);
}

TEST_CASE_FIXTURE(Rig, "a copy of a living creature does not exit what it never entered") {
  think(Want::walk);
  script.want = Want::rest;
  Solo<Puppet>(world, world.add({}), *puppet).think(world);
  CHECK(script.take() == "+rest rest");
}

TEST_CASE_FIXTURE(Rig, "deciding alone works from the blackboard as it stands") {
  script.want = Want::hunt;
  puppet->remember<Target>(Sighting{});
  puppet.decide(world);
  puppet->forget<Target>();
  puppet.decide(world);
  CHECK(script.take() == "+hunt hunt -hunt(failed) +rest rest");
  CHECK(script.thinks.empty());
}

struct Diary : Observer {
  std::string text;

  void perceived(const Context& /*self*/, const auto& /*creature*/, const Percepts& /*seen*/) {
    text += "perceived ";
  }
  void considered(const Context& /*self*/, const Candidate& candidate) {
    text += std::string(candidate.action) + (candidate.verdict == Verdict::eligible ? "? " : "/");
    text += candidate.unset_key.empty() ? "" : std::string(candidate.unset_key) + " ";
  }
  void exited(const Context& /*self*/, std::string_view action, ExitReason /*reason*/) {
    text += "-" + std::string(action) + " ";
  }
  void entered(const Context& /*self*/, std::string_view action) {
    text += "+" + std::string(action) + " ";
  }
  void thought(const Context& /*self*/, const auto& /*creature*/) { text += "thought"; }
};

TEST_CASE_FIXTURE(Rig, "an observer hears each step of a think in order") {
  think(Want::walk);
  script.want = Want::hunt;
  Diary diary;
  puppet.think(world, diary);
  CHECK(diary.text == "perceived Hunt/Target Rest? -Walk +Rest thought");
}

/// Overlooks wolves while it walks, and sees less when it rests.
struct Dreamer : AIPlayer<Dreamer, Keys<Target>, Actions<test::Rest, test::Walk>> {
  test::Script* script = nullptr;
  bool noticed = false;

  Senses senses() const {
    return {.interests = test::wolf, .sight = running<test::Rest>() ? 2.0F : 10.0F};
  }
  bool ignores(const Sighting& /*sighting*/, Kinds kinds) const {
    return running<test::Walk>() && kinds == test::wolf;
  }
  void analyze_world(const Percepts& seen) { noticed = seen.nearest(any_kind) != nullptr; }
  void choose_action(auto& choice) const {
    if (script->want == Want::walk) CHECK(choice.attempt(test::Walk{{script}}));
    choice.otherwise(test::Rest{{script}});
  }
};

TEST_CASE_FIXTURE(Rig, "senses and the veto can depend on the running action") {
  const EntityId prey = world.add({test::wolf, {6, 2}});
  Solo<Dreamer> dreamer(world, self);
  dreamer->script = &script;
  const auto notices = [&](Want next) {
    script.want = next;
    dreamer.think(world);
    return dreamer->noticed;
  };
  CHECK(notices(Want::rest));
  CHECK_FALSE(notices(Want::rest));
  world[prey].position = {2, 2};
  CHECK(notices(Want::walk));
  CHECK_FALSE(notices(Want::walk));
}

}  // namespace think_test
}  // namespace
