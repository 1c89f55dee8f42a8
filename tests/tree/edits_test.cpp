// Editing the tree, between ticks and within them; and succession.
#include "troop.hpp"

namespace {
namespace edits_test {

using namespace troop;

TEST_CASE_FIXTURE(Troop, "a node knows its name, its parent and its limit") {
  const NodeId top = headquarters({.name = "top", .max_children = 2});
  const NodeId child = unit({"child"});
  REQUIRE(ai.attach(child, top));
  CHECK(ai.find_node("child") == child);
  CHECK(ai.node_of(body(child)) == child);
  CHECK(node(child).parent() == top);
  CHECK(node(top).max_children() == 2);
  CHECK(!node(top).body());
  REQUIRE(ai.detach(child));
  CHECK(!node(child).parent());
  CHECK(node(top).child_count() == 0);
}

TEST_CASE_FIXTURE(Troop, "an edit that cannot be made says why and changes nothing") {
  const NodeId top = headquarters({.name = "top", .max_children = 1});
  const NodeId middle = unit({"middle", top});
  const NodeId bottom = unit({"bottom", middle});
  CHECK(ai.move(bottom, top).error().message == "node 'top' is full: it may have 1 children");
  CHECK(ai.attach(top, bottom).error().message ==
        "putting node 'top' under node 'bottom' would make a cycle");
  CHECK(!ai.move(middle, middle));
  CHECK(!ai.attach(bottom, top));
  CHECK(!ai.add_node({.parent = top}));
  CHECK(!ai.add_node({"top"}));
  CHECK(!ai.add_node({.queue_capacity = 0}));
  CHECK(!ai.add_node({}, body(middle)));
  CHECK(!ai.add_node({}, wolf()));
  CHECK(children(top) == std::vector{middle});
  CHECK(children(middle) == std::vector{bottom});
}

TEST_CASE_FIXTURE(Troop, "a stale id is not mistaken for the node that reuses its place") {
  const NodeId old = headquarters({"old"});
  REQUIRE(ai.remove_node(old));
  const NodeId fresh = unit();
  REQUIRE(fresh.index == old.index);
  CHECK(ai.node(old) == nullptr);
  CHECK(!ai.find_node("old"));
  CHECK(!ai.remove_node(old));
  CHECK(!ai.attach(fresh, old));
  CHECK(!ai.set_commander(old, BehaviorStateMachine()));
  const OrderId order = ai.order(old, {Work{}});
  tick(2);
  CHECK(ends(order) == "cancelled");
}

TEST_CASE_FIXTURE(Troop, "a child that moves drops its parent's orders and keeps the game's") {
  const NodeId from = headquarters();
  const NodeId child = unit(from);
  script(from, [](Squad& squad) { squad.order_all(append(Work{})); });
  tick(2);  // One order is running, and one is on its way.
  ai.order(child, append(Graze{}));
  REQUIRE(ai.move(child, headquarters()));
  tick(2);
  CHECK(heard(from) == "order_cancelled, order_cancelled");
  CHECK(did(child) == "+Work, -Work preempted, +Graze");
}

TEST_CASE_FIXTURE(Troop, "edits between begin and commit wait, and are checked again") {
  const NodeId top = headquarters({.max_children = 1});
  const NodeId first = unit();
  const NodeId second = unit();
  const NodeId doomed = unit();
  tick_with([&] {
    CHECK(ai.attach(first, top));
    CHECK(ai.attach(second, top));
    CHECK(ai.remove_node(doomed));
    CHECK(!ai.attach(top, top));
    CHECK(children(top).empty());
    CHECK(ai.node(doomed) != nullptr);
  });
  CHECK(children(top) == std::vector{first});
  CHECK(ai.node(doomed) == nullptr);
  tick();
  REQUIRE(reports.size() == 1);
  CHECK(reports[0].topic == edit_refused_topic);
  CHECK(reports[0].from == second);
}

TEST_CASE_FIXTURE(Troop, "edits from inside the adapter's apply are made at once") {
  const NodeId leader = unit();
  const NodeId heir = unit(leader);
  const OrderId mission = ai.order(leader, {Strike{}, Sighting{.position = {9, 9}}});
  world.on_move = [&] {
    if (ai.node(leader) == nullptr) return;
    kill(leader);
    for (int i = 0; i < 100; ++i) unit(heir);
    CHECK(node(heir).child_count() == 100);
  };
  tick(3);
  CHECK(doing(heir) == "Strike");
  CHECK(ends(mission).empty());
}

TEST_CASE_FIXTURE(Troop, "an action can move its own node") {
  const NodeId from = headquarters();
  const NodeId to = headquarters();
  const NodeId one = unit(from);
  ai.order(one, {Defect{to}});
  tick();
  CHECK(node(one).parent() == to);
  ai.order(one, {Defect{one}});
  tick(2);
  CHECK(heard({}) == "order_done, order_done, edit_refused");
  ai.order(one, {Defect{}});
  tick();
  CHECK(!node(one).parent());
}

TEST_CASE("the first of three guards leaves during an alarm, and the others hear it once each") {
  for (int way = 0; way < 3; ++way) {
    CAPTURE(way);
    Troop troop;
    const NodeId captain = troop.headquarters();
    const std::vector<NodeId> guards{troop.unit(captain), troop.unit(captain), troop.unit(captain)};
    troop.command(captain, {{"alarm", {{append(Work{1})}}}});
    const auto leave = [&] { REQUIRE(troop.ai.remove_node(guards[0])); };
    way == 0 ? troop.tick_with(leave) : troop.tick();
    if (way == 1) leave();
    way == 2 ? troop.tick_with(leave) : troop.tick();
    troop.tick(4);
    CHECK(troop.did(guards[1]) == "+Work, -Work done");
    CHECK(troop.did(guards[2]) == "+Work, -Work done");
  }
}

TEST_CASE_FIXTURE(Troop, "the leader dies, and a successor carries on the mission") {
  const NodeId top = headquarters();
  const NodeId leader = unit(top);
  const NodeId peer = unit(top);
  const NodeId heir = unit(leader);
  const NodeId soldier = unit(leader);
  command(leader, {{"muster"}, {"march", {{{Graze{}}}}}}, {{"muster", "march"}});
  const OrderId mission = ai.order(leader, {Work{6}});
  tick(3);
  kill(leader);
  CHECK(children(top) == std::vector{heir, peer});
  CHECK(children(heir) == std::vector{soldier});
  CHECK(node(heir).mode() == "march");
  tick(3);
  CHECK(did(heir) == "+Graze, -Graze preempted, +Work again, -Work done");
  CHECK(did(soldier) == "+Graze");
  tick();
  CHECK(ends(mission) == "done");
}

TEST_CASE_FIXTURE(Troop, "messages on their way to a dying leader reach the successor") {
  const NodeId leader = unit();
  const NodeId heir = unit(leader);
  command(leader, {{"calm"}, {"alarm"}}, {{"calm", "alarm", {"help"}}});
  ai.order(unit(leader), {Shout{"help"}});
  tick();
  ai.order(leader, {Work{}});
  kill(leader);
  tick();
  CHECK(node(heir).mode() == "alarm");
  CHECK(doing(heir) == "Work");
}

TEST_CASE_FIXTURE(Troop, "a succession is no all-clear to those above") {
  const NodeId top = headquarters();
  const NodeId leader = unit(top, {50, 0});
  const NodeId heir = unit(leader, {50, 0});
  watcher(leader, {});
  const EntityId raider = wolf();
  tick(4);
  kill(leader);
  for (int i = 0; i < 4; ++i) {
    tick();
    CHECK(wolves_at(top) == 1);
    CHECK(wolves_at(heir) == 1);
  }
  world.remove(raider);
  tick(4);
  CHECK(heard({}) == "wolf began, wolf ended");
}

TEST_CASE_FIXTURE(Troop, "a successor's own post is filled in turn") {
  const NodeId captain = unit();
  const NodeId sergeant = unit(captain);
  const NodeId corporal = unit(sergeant);
  const NodeId soldier = unit(sergeant);
  command(captain, {{"company"}});
  command(sergeant, {{"squad"}});
  kill(captain);
  CHECK(node(sergeant).mode() == "company");
  CHECK(node(corporal).mode() == "squad");
  CHECK(children(sergeant) == std::vector{corporal});
  CHECK(children(corporal) == std::vector{soldier});
}

TEST_CASE_FIXTURE(Troop, "the grandparent takes the orphans and orders them, if it has room") {
  const NodeId top = headquarters({.max_children = 2});
  const NodeId leader = unit({.parent = top, .succession = Succession::grandparent});
  const NodeId first = unit({.parent = leader, .succession = Succession::grandparent});
  const NodeId second = unit(leader);
  command(top, {{"all", {{{Work{}}}}}});
  command(leader, {{"mine", {{{Graze{}}}}}});
  tick(2);
  kill(leader);
  tick(2);
  CHECK(children(top) == std::vector{first, second});
  CHECK(did(second) == "+Graze, -Graze preempted, +Work");
  const NodeId heir = unit(first);
  unit(first);
  kill(first);
  CHECK(children(top) == std::vector{heir, second});
}

TEST_CASE_FIXTURE(Troop, "a node cannot be added between begin and commit") {
  tick_with([&] { CHECK(!ai.add_node({.name = "late"})); });
  CHECK(!ai.find_node("late"));
  CHECK(ai.add_node({.name = "late"}));
}

}  // namespace edits_test
}  // namespace
