// Wait and Sequence, and how actions begin and end.
#include <wits/agent/solo.hpp>
#include "rig.hpp"
#include "support/test_world.hpp"

namespace {
namespace sequence_test {

using namespace rig;

static_assert(std::is_same_v<Raid::Needs, Needs<Target, Food>>);
static_assert(std::is_same_v<decltype(Sequence{GoTo{}, Wait{}, ReturnHome{}}), Errand>);
static_assert(name_of<Errand> == "Sequence<GoTo,Wait,ReturnHome>");

constexpr EntityId entered(1001);
constexpr EntityId exited(ExitReason reason) {
  return EntityId(2000 + static_cast<unsigned>(reason));
}

TEST_CASE("Wait stands still for its time") {
  for (const float think : think_rates) {
    Rig r(think);
    const EntityId id = r.spawn({0, 0}, {Wait{2}});
    REQUIRE(r.run_to_exit(5));
    CHECK(r.seconds() > 2);
    CHECK(r.seconds() < 2.11F + think);
    CHECK(length(r.at(id)) == 0);
  }
}

TEST_CASE("a sequence starts when its first steps are done already, unless all of them are") {
  test::World world;
  Solo<Actor>(world, world.add({})).with_context(world, [](const Context& self) {
    const GoTo here({0, 0});
    CHECK(Sequence{here, Wait{1}}.can_start(self));
    CHECK(Sequence{here, ReturnHome{}, Patrol{.path = {{0, 0}}, .loop = false}, Wait{1}}.can_start(
        self));
    CHECK(Sequence{Sequence{here, ReturnHome{}}, GoTo({5, 0})}.can_start(self));
    CHECK(!Sequence{here, ReturnHome{}}.can_start(self));
    CHECK(!Sequence{here, KeepFormation{}}.can_start(self));
    CHECK(!Sequence{ReturnHome{.leash = 20}, Wait{1}}.can_start(self));
    CHECK(!Sequence{Patrol{}, Wait{1}}.can_start(self));
  });
}

TEST_CASE("a sequence runs its steps in order, each with its own time") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {Errand{GoTo({6, 0}), Wait{3}, ReturnHome{}}});
  r.run(3);
  r.run(2.5F, [&] { CHECK(r.gap(id, Point{5.6F, 0}) < 0.1F); });
  REQUIRE(r.run_to_exit(5));
  CHECK(r.log.text.ends_with(":done "));
  CHECK(length(r.at(id)) <= 1);
}

TEST_CASE("each step that is entered is exited once, with the right reason") {
  Rig r;
  r.wall(10, 0, 10, 59);
  const auto done = exited(ExitReason::done);
  const EntityId id = r.spawn({5, 5}, {FleePredator{}, Probes{Probe{}, GoTo({7, 5}), Probe{}}});
  SUBCASE("to the end") {
    r.run_to_exit(5);
    CHECK((r.world.bites == std::vector{entered, done, entered, done}));
  }
  SUBCASE("when a step fails") {
    r.brain(id).wishes = {Probes{Probe{}, GoTo({17, 5}), Probe{}}};
    r.run_to_exit(10);
    CHECK((r.world.bites == std::vector{entered, done}));
    CHECK(r.log.text.ends_with(":failed "));
  }
  SUBCASE("when it is pre-empted in its last step") {
    r.run(1.5F);
    r.put(threat, {7, 2});
    r.tick();
    CHECK((r.world.bites == std::vector{entered, done, entered, exited(ExitReason::preempted)}));
  }
  SUBCASE("when the creature is despawned, while its body can still take the exit's intents") {
    r.tick();
    r.ai.despawn(r.world, id, ExitReason::removed, r.log);
    r.world.remove(id);
    r.run(1);
    CHECK((r.world.bites == std::vector{entered, exited(ExitReason::removed)}));
    CHECK(std::ranges::count(r.log.text, '-') == 1);
  }
}

TEST_CASE("each step of a sequence is given its own keys") {
  Rig r;
  r.spawn({0, 0}, {Raid{Chase{.reach = 1}, Forage{.bite_seconds = 0}, Attack{}}});
  const EntityId target = r.put(prey, {5, 0});
  const EntityId tuft = r.put(food, {5, 4});
  r.put(food, {5, 15});
  r.run(3.8F);
  CHECK((r.world.bites == std::vector{tuft}));
  CHECK((r.world.shots == std::vector{target}));
}

TEST_CASE("a Behavior in a sequence keeps its state when the sequence is chosen again") {
  Rig r;
  const EntityId id = r.spawn({40, 0}, {Idle{Wait{1}, RandomWalk(2)}});
  r.run(30, [&] { CHECK(r.gap(id, Point{40, 0}) <= 2); });
  CHECK(r.gap(id, Point{40, 0}) > 0);
}

TEST_CASE("an ordered sequence resumes at the step that was interrupted") {
  Rig r;
  const EntityId id = r.spawn({0, 0}, {});
  const NodeId node = r.enlist(id);
  r.ai.order(node, {Errand{GoTo({6, 0}), Wait{0}, ReturnHome{}}});
  r.run(4);
  r.ai.order(node, {Wait{1}, {}, Priority::forced, Queueing::append});
  r.run(4, [&] { CHECK(r.world.velocity(id).x <= 0); });
  CHECK(length(r.at(id)) <= 1);
}

TEST_CASE("one action is pre-empted and another completes, with one exit each") {
  Rig r;
  r.spawn({0, 0}, {Forage{}, WanderSimple{}});
  r.run(1);
  r.put(food, {3, 0});
  r.run(8);
  CHECK(r.log.text == "+WanderSimple -WanderSimple:preempted +Forage -Forage:done +WanderSimple ");
}

}  // namespace sequence_test
}  // namespace
