// How orders travel, wait, resume and end.
#include <array>
#include "troop.hpp"

namespace {
namespace orders_test {

using namespace troop;

TEST_CASE_FIXTURE(Troop, "a two-node system sends exactly these messages") {
  const NodeId shepherd = headquarters({"shepherd"});
  const NodeId dog = unit({"dog", shepherd});
  node(dog).instincts().set(dodge("wolf"));
  command(shepherd, {{"send", {{{Work{4}}}}}, {"calm"}, {"alarm"}},
          {{"send", "calm"}, {"calm", "alarm", {"wolf"}}, {"alarm", "calm", {.clear = "wolf"}}});
  const auto name = [&](NodeId id) { return id ? node(id).name() : "game"; };
  const EntityId raider = wolf({50, 0});
  std::string log;
  for (int now = 0; now < 12; ++now) {
    world[raider].position.x = now == 3 || now == 4 ? 1 : 50;
    const std::string mode(node(shepherd).mode());
    tick();
    for (const SentOrder& sent : ai.orders()) {
      log += fmt::format("{} {} > {}: {}\n", now, name(sent.from), name(sent.to),
                         sent.order.action.name());
    }
    for (const Report& report : ai.reports()) {
      log += fmt::format("{} {} > {}: {} {} at {}\n", now, name(report.from), name(report.to),
                         report.topic.view(), report.change, report.time);
    }
    if (node(shepherd).mode() != mode) log += fmt::format("{} {}\n", now, node(shepherd).mode());
    if (const std::string calls = did(dog); !calls.empty())
      log += fmt::format("{} {}\n", now, calls);
  }
  CHECK(log ==
        "0 calm\n"
        "1 shepherd > dog: Work\n"
        "1 +Work\n"
        "3 -Work preempted, +Dodge\n"
        "4 dog > shepherd: wolf began at 3\n"
        "4 alarm\n"
        "5 shepherd > game: wolf began at 3\n"
        "5 -Dodge failed, +Work again\n"
        "6 dog > shepherd: wolf ended at 5\n"
        "6 calm\n"
        "6 -Work done\n"
        "7 shepherd > game: wolf ended at 5\n"
        "7 dog > shepherd: order_done happened at 6\n");
}

TEST_CASE_FIXTURE(Troop, "each way for an order to end makes one report") {
  const auto outcome = [&](NodeId to, const Order& order) {
    const OrderId id = ai.order(to, order);
    tick(6);
    return ends(id);
  };
  CHECK(outcome(unit(), {Work{2}}) == "done");
  CHECK(outcome(unit(), {Fail{}}) == "failed");
  CHECK(outcome(unit(), {Strike{}}) == "failed");
  CHECK(outcome(unit(), {.action = Work{}, .expires_seconds = 3}) == "expired");
  CHECK(outcome(unit(), {.action = Work{}, .expires_seconds = 0}) == "expired");
  CHECK(outcome(unit(), {Unlisted{}}) == "rejected");
  CHECK(outcome(unit(), {}) == "rejected");
  CHECK(outcome(headquarters(), {Work{}}) == "rejected");
  CHECK(outcome(headquarters(), {.signal = "hello"}) == "done");
  CHECK(outcome(NodeId{}, {Work{}}) == "cancelled");
  CHECK(outcome(unit(), {Work{}}).empty());
}

TEST_CASE_FIXTURE(Troop, "orders replace, append and cancel") {
  const NodeId one = unit();
  const OrderId first = ai.order(one, {Work{}});
  tick();
  const OrderId second = ai.order(one, {Work{}});
  const OrderId third = ai.order(one, append(Graze{}));
  tick(2);
  CHECK(ends(first) == "cancelled");
  CHECK(did(one) == "+Work, -Work preempted, +Work");
  const OrderId stop = ai.order(one, {.action = Work{}, .queueing = Queueing::cancel});
  tick(2);
  CHECK(ends(second) == "cancelled");
  CHECK(ends(stop) == "done");
  CHECK(did(one) == "-Work preempted, +Graze");
  ai.order(one, {.queueing = Queueing::cancel});
  tick(2);
  CHECK(ends(third) == "cancelled");
  CHECK(did(one) == "-Graze preempted");
}

TEST_CASE_FIXTURE(Troop, "a full queue rejects an order, or drops its lowest for a higher one") {
  const NodeId one = unit({.queue_capacity = 2});
  node(one).instincts().set(dodge());
  const OrderId first = ai.order(one, append(Work{}));
  const OrderId second = ai.order(one, append(Work{}));
  const OrderId third = ai.order(one, append(Work{}));
  tick(2);
  CHECK(ends(third) == "rejected");
  ai.order(one, append(Graze{}, Priority{175}));
  tick(2);
  CHECK(ends(second) == "rejected");
  CHECK(ends(first).empty());
  wolf();
  tick(2);
  CHECK(ends(first) == "rejected");
  CHECK(doing(one) == "Dodge");
}

TEST_CASE_FIXTURE(Troop, "after a dodge the same attack resumes") {
  const NodeId one = unit();
  node(one).instincts().set(dodge());
  const OrderId attack = ai.order(one, {Strike{}, sighting(wolf({40, 0}))});
  tick();
  const EntityId threat = wolf();
  tick(2);
  CHECK(!world[body(one)].moving);
  world.remove(threat);
  tick(2);
  CHECK(did(one) == "+Strike, -Strike preempted, +Dodge, -Dodge failed, +Strike again");
  CHECK(world[body(one)].moving);
  CHECK(heading_for(one) == Point{40, 0});
  CHECK(ends(attack).empty());
}

TEST_CASE_FIXTURE(Troop, "an order that expires while it waits does not resume") {
  const NodeId one = unit();
  node(one).instincts().set(dodge());
  const OrderId order = ai.order(one, {.action = Work{}, .expires_seconds = 3});
  tick();
  const EntityId threat = wolf();
  tick(4);
  CHECK(ends(order) == "expired");
  world.remove(threat);
  tick();
  CHECK(did(one) == "+Work, -Work preempted, +Dodge, -Dodge failed");
}

TEST_CASE_FIXTURE(Troop, "a unit in forced retreat keeps retreating under fire") {
  const NodeId one = unit();
  node(one).instincts().set(dodge("wolf"));
  ai.order(one, {.action = Work{}, .priority = Priority::forced});
  tick();
  wolf();
  tick(5);
  CHECK(did(one) == "+Work");
  CHECK(heard({}) == "wolf began");
}

TEST_CASE_FIXTURE(Troop, "a new target does not re-enter an action, and a lost one fails it") {
  const NodeId one = unit();
  const OrderId first = ai.order(one, {Strike{}, sighting(wolf({40, 0}))});
  tick();
  const EntityId prey = wolf({0, 40});
  const OrderId second = ai.order(one, {Strike{}, sighting(prey)});
  tick();
  CHECK(heading_for(one) == Point{0, 40});
  world.remove(prey);
  tick(2);
  CHECK(did(one) == "+Strike, -Strike failed");
  CHECK(ends(first) == "cancelled");
  CHECK(ends(second) == "failed");
}

TEST_CASE_FIXTURE(Troop, "an action holds off an instinct for its window only") {
  const NodeId one = unit();
  node(one).instincts().set(dodge());
  ai.order(one, {Work{.hold_seconds = 3}});
  tick();
  wolf();
  tick(2);
  CHECK(doing(one) == "Work");
  tick();
  CHECK(doing(one) == "Dodge");
}

TEST_CASE_FIXTURE(Troop, "a hold outlasts its order, but not its target") {
  const NodeId one = unit();
  const EntityId prey = wolf({40, 0});
  const OrderId swing = ai.order(one, {Strike{9}, sighting(prey)});
  tick();
  ai.order(one, {Graze{}});
  tick(3);
  CHECK(ends(swing) == "cancelled");
  CHECK(doing(one) == "Strike");
  world.remove(prey);
  tick();
  CHECK(did(one) == "+Strike, -Strike failed, +Graze");
}

TEST_CASE_FIXTURE(Troop, "an order wakes a dormant unit, which stays awake until it is over") {
  ai.add_player(world.add({test::player, {1000, 0}}));
  const NodeId one = watcher({}, {});
  wolf();
  tick(9);
  REQUIRE(ai.dormant(body(one)));
  heard({});
  const OrderId order = ai.order(one, {Work{20}});
  tick(19);
  CHECK(did(one) == "+Work");
  tick(3);
  CHECK(ends(order) == "done");
  CHECK(ai.dormant(body(one)));
  CHECK(heard({}) == "wolf began, order_done, wolf ended");
}

TEST_CASE_FIXTURE(Troop, "death fails a unit's orders and removal cancels them") {
  const std::array nodes{unit(), unit(), unit(), unit()};
  std::vector<OrderId> orders;
  std::vector<EntityId> bodies;
  for (const NodeId id : nodes) {
    orders.push_back(ai.order(id, {Work{}}));
    bodies.push_back(body(id));
  }
  tick();
  kill(nodes[0]);
  world.remove(bodies[1]);
  ai.despawn(world, bodies[2], ExitReason::removed, hooks);
  REQUIRE(ai.remove_node(nodes[3]));
  tick(3);
  const std::array outcomes{"failed", "failed", "cancelled", "cancelled"};
  const std::array reasons{"died", "died", "removed", "preempted"};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    CHECK(ends(orders[i]) == outcomes.at(i));
    CHECK(hooks.take(bodies[i]) == fmt::format("+Work, -Work {}", reasons.at(i)));
  }
}

TEST_CASE_FIXTURE(Troop, "orders go on being obeyed when their numbers wrap round") {
  auto& tree = detail::core_of(ai).state.tree;
  tree.last_order = ~0U - 1;
  const NodeId top = headquarters();
  unit(top);
  script(top, [](Squad& squad) {
    if (squad.clock().now < 3) squad.order_all({Work{1}});
  });
  tick(5);
  CHECK(heard(top) == "order_done, order_done, order_done");
  for (const Report& report : reports) CHECK(report.order != OrderId::none);
}

TEST_CASE_FIXTURE(Troop, "an order that has long been running fails when its key is lost") {
  const NodeId one = unit();
  const EntityId threat = wolf();
  const OrderId order = ai.order(one, {Dodge{}});
  ai.order(one, append(Graze{}));
  tick(5);
  world.remove(threat);
  tick();
  CHECK(did(one) == "+Dodge, -Dodge failed, +Graze");
  tick();
  CHECK(ends(order) == "failed");
}

}  // namespace orders_test
}  // namespace
