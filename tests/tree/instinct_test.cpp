// Instincts, alone and on a node.
#include "support/misuse.hpp"
#include "troop.hpp"

namespace {
namespace instinct_test {

using namespace troop;

struct Alone {
  Field world;
  Solo<Unit> solo{world, world.add({})};
  InstinctModule instincts;
  BehaviorQueue queue{2};

  void fire() {
    solo.with_context(world, [&](Context& self) { instincts.fire(*solo, self, queue); });
  }
  void see_threat(float distance) { solo->remember<Threat>(Sighting{.distance = distance}); }
};

TEST_CASE_FIXTURE(Alone, "a Behavior as an instinct fires while its key is set and it can start") {
  instincts.set(dodge());
  fire();
  see_threat(4.5F);
  fire();
  CHECK(queue.empty());
  see_threat(1);
  fire();
  fire();
  CHECK(instincts.firing("Dodge"));
  REQUIRE(queue.size() == 1);
  CHECK(queue.top()->target->distance == 1);
  solo->forget<Threat>();
  fire();
  CHECK(queue.empty());
  CHECK(!instincts.firing("Dodge"));
}

TEST_CASE_FIXTURE(Alone, "an instinct can be replaced and removed while it fires") {
  instincts.set({"reflex", Graze{}});
  fire();
  instincts.set({"reflex", Work{}, Priority::idle});
  fire();
  REQUIRE(queue.size() == 1);
  CHECK(queue.top()->action.name() == "Work");
  CHECK(queue.top()->priority == Priority::idle);
  CHECK(instincts.remove("reflex"));
  CHECK(!instincts.remove("reflex"));
  fire();
  CHECK(queue.empty());
}

TEST_CASE_FIXTURE(Alone, "an instinct added late answers a topic that is going on") {
  CHECK(!instincts.prompt("fire", Change::began, Sighting{.position = {3, 4}}));
  instincts.set({.action = Strike{}, .when_reported = "fire"});
  fire();
  REQUIRE(queue.size() == 1);
  CHECK(queue.top()->target->position == Point{3, 4});
  CHECK(instincts.prompt("fire", Change::ended, {}));
  fire();
  CHECK(queue.empty());
}

TEST_CASE_FIXTURE(Alone, "an instinct that its creature cannot have is misuse") {
  instincts.set({"odd", Unlisted{}});
  CHECK(test::misuse_of([&] { fire(); }).find("Actions<...>") != std::string::npos);
  instincts.set({.name = "odd", .when_set = key_id<Food>});
  CHECK(test::misuse_of([&] { fire(); }).find("Keys<...>") != std::string::npos);
}

namespace elsewhere {
struct Threat : Key<Sighting> {};
}  // namespace elsewhere

TEST_CASE_FIXTURE(Alone, "a key is known by its qualified name, and from a file by its short one") {
  see_threat(1);
  KeyId namesake = key_id<elsewhere::Threat>;
  instincts.set({.name = "odd", .when_set = namesake});
  CHECK(test::misuse_of([&] { fire(); }).find("Keys<...>") != std::string::npos);
  CHECK(!instincts.firing("odd"));

  REQUIRE(namesake.after_load());
  instincts.set({.name = "odd", .when_set = namesake});
  fire();
  CHECK(instincts.firing("odd"));
}

TEST_CASE_FIXTURE(Troop, "instinct beats order, order beats own choice, own choice beats idling") {
  const NodeId one = unit();
  node(one).instincts().set({.action = RandomWalk{}, .priority = Priority::idle});
  node(one).instincts().set(dodge());
  tick();
  CHECK(doing(one) == "RandomWalk");
  creature(one).grazes = Priority::choice;
  tick();
  CHECK(doing(one) == "Graze");
  ai.order(one, {Work{}});
  tick();
  CHECK(doing(one) == "Work");
  wolf();
  tick();
  CHECK(doing(one) == "Dodge");
  creature(one).grazes = Priority::instinct;
  tick();
  CHECK(doing(one) == "Dodge");
  creature(one).grazes = Priority::forced;
  tick();
  CHECK(doing(one) == "Graze");
}

TEST_CASE_FIXTURE(Troop, "an instinct answers a child's shout once, to its end") {
  const NodeId leader = unit();
  node(leader).instincts().set({.action = Work{3}, .when_reported = "help"});
  ai.order(unit(leader), {Shout{"help"}});
  tick(3);
  CHECK(did(leader) == "+Work");
  tick(5);
  CHECK(did(leader) == "-Work done");
}

TEST_CASE_FIXTURE(Troop, "a leader's instinct goes on until the last child's report ends") {
  const NodeId leader = unit(NodeId{}, {50, 50});
  node(leader).instincts().set({.action = Strike{}, .when_reported = "wolf"});
  watcher(leader, {0, 0});
  watcher(leader, {20, 0});
  const EntityId first = wolf({1, 0});
  const EntityId second = wolf({21, 0});
  tick(2);
  CHECK(heading_for(leader) == Point{1, 0});
  world[first].position = {-30, 0};
  tick(3);
  CHECK(heading_for(leader) == Point{21, 0});
  world.remove(second);
  tick(2);
  CHECK(did(leader) == "+Strike, -Strike failed");
}

TEST_CASE_FIXTURE(Troop, "an instinct reports a change of subject, and its own removal") {
  const NodeId one = watcher({}, {});
  wolf({3, 0});
  tick(5);
  wolf({1, 0});
  tick(5);
  node(one).instincts().remove("wolf");
  tick(5);
  CHECK(heard({}) == "wolf began, wolf updated, wolf ended");
}

TEST_CASE_FIXTURE(Alone, "a module that waits for a key still notices a new instinct or a topic") {
  instincts.set(dodge());
  fire();
  instincts.set({.action = Graze{}});
  fire();
  CHECK(instincts.firing("Graze"));
  instincts.remove("Graze");
  instincts.set({.action = Strike{}, .when_reported = "fire"});
  instincts.prompt("fire", Change::began, {});
  fire();
  CHECK(queue.empty());
  instincts.prompt("fire", Change::updated, Sighting{});
  fire();
  CHECK(instincts.firing("Strike"));
}

TEST_CASE_FIXTURE(Troop, "an own choice that is running keeps an order of equal rank waiting") {
  const NodeId one = unit();
  creature(one).grazes = Priority::order;
  tick();
  ai.order(one, {Work{}});
  tick(3);
  CHECK(did(one) == "+Graze");
  creature(one).grazes.reset();
  tick();
  CHECK(doing(one) == "Work");
}

}  // namespace instinct_test
}  // namespace
