#include <algorithm>
#include <string>
#include <wits/save/origin.hpp>
#include <wits/save/transfer.hpp>
#include "save/checks.hpp"

namespace {
namespace transfer_test {

using namespace cast;
using test::cause;
using test::check_refused;

/// Two systems whose clocks differ, and the way from one's bodies to the other's.
struct Shards {
  Scene here;
  Scene there;
  const Vec3 offset{-100, 0, 0};

  Shards() {
    there.enlist({-50, -50}, {}, "local");
    there.ai.order(there.ai.find_node("local"), {.action = Wait{}});
    there.tick(500);
  }

  /// One body that is to travel, or to be looked at, on both sides.
  EntityId mirror(EntityId id) {
    sim::Body body = here.game.body(id);
    body.position += offset;
    return mirrors.emplace_back(id, there.game.add(body)).second;
  }

  Result<Arrival> put(const std::string& bytes) {
    const auto remap = [&](EntityId id) {
      for (const auto& [old, mirrored] : mirrors) {
        if (old == id) return mirrored;
      }
      return EntityId();
    };
    return put_in(bytes, there.ai, there.game, {.remap = remap}, offset);
  }

  std::vector<std::pair<EntityId, EntityId>> mirrors;
};

/// Ticks until the order's one report, and returns how many that took.
int ticks_until(Scene& scene, OrderId order, Outcome outcome) {
  for (int ticks = 1; ticks <= 200; ++ticks) {
    scene.tick();
    for (const Report& report : scene.ai.reports()) {
      if (report.order == order) return report.outcome == outcome ? ticks : -1;
    }
  }
  return 0;
}

TEST_CASE("a sheep that changes system goes on fleeing, with memories of the same age") {
  Shards shards;
  const EntityId ewe = shards.here.spawn<Sheep>({0, 0});
  const EntityId wolf = shards.here.game.add({.kinds = hunter, .position = {2, 0}});
  shards.here.tick(12);
  const Sheep before = *shards.here.ai.get<Sheep>(ewe);
  REQUIRE(before.running<FleePredator>());
  const EntityId new_ewe = shards.mirror(ewe);
  const EntityId new_wolf = shards.mirror(wolf);

  const Result<Arrival> arrival = shards.put(*take_out(shards.here.ai, ewe));
  REQUIRE(cause(arrival) == "");
  CHECK(shards.here.ai.size() == 0);
  CHECK(arrival->bodies == std::vector{new_ewe});
  CHECK_FALSE(static_cast<bool>(arrival->node));
  const Sheep& after = *shards.there.ai.get<Sheep>(new_ewe);
  CHECK(after.wool == before.wool);
  CHECK(after.home() == before.home() + shards.offset);
  CHECK(*after.recall<Den>() == *before.recall<Den>() + shards.offset);
  CHECK(after.blackboard().time<Den>() == before.blackboard().time<Den>() + 488);
  CHECK(after.recall<Predator>()->id == new_wolf);
  CHECK(after.recall<Predator>()->time == before.recall<Predator>()->time + 488);
  CHECK(shards.there.game.move_status(new_ewe) == MoveStatus::moving);
  shards.there.tick();
  CHECK(after.running<FleePredator>());
}

TEST_CASE("a noise that a sheep has yet to think about goes with it, and to nobody else") {
  Shards shards;
  const EntityId leaver = shards.there.spawn<Sheep>({50, 50});
  const EntityId local = shards.there.spawn<Sheep>({70, 50});
  shards.there.despawn(leaver);  // The newcomer takes its number, below the local's.
  const EntityId ewe = shards.here.spawn<Sheep>({0, 0});
  shards.here.ai.make_noise({.position = {1, 0}});
  shards.here.ai.make_noise({.position = {2, 0}});
  shards.there.ai.make_noise({.position = {71, 50}});
  for (Scene* const scene : {&shards.here, &shards.there}) {
    scene->ai.set_config({.tick_seconds = 0.1F, .max_thinks = 0});
    scene->tick();
  }
  const EntityId new_ewe = shards.mirror(ewe);
  REQUIRE(cause(shards.put(*take_out(shards.here.ai, ewe))) == "");
  shards.there.ai.set_config({.tick_seconds = 0.1F});
  shards.there.tick(2);
  CHECK(shards.there.ai.get<Sheep>(new_ewe)->noises_heard == 2);
  CHECK(shards.there.ai.get<Sheep>(local)->noises_heard == 1);
}

TEST_CASE("a subtree takes its commander, its orders and their timing to another system") {
  Shards shards;
  System& ai = shards.here.ai;
  const NodeId top = *ai.add_node({.name = "top"});
  const NodeId crew = shards.here.enlist({18, 18}, top, "crew");
  const NodeId near_one = shards.here.enlist({19, 19}, crew, "first");
  const NodeId other = shards.here.enlist({0, 0}, crew, "second");
  REQUIRE(cause(ai.set_commander(crew, Foreman{})) == "");
  const OrderId running = ai.order(other, {.action = Occupy(EntityId(0), 3)});
  shards.here.tick(5);
  const OrderId in_flight = ai.order(crew, {.action = Wait{}, .expires_seconds = 5});
  REQUIRE(ai.node(crew)->commander<Foreman>()->favourite == near_one);
  for (const char* name : {"crew", "first", "second"}) shards.mirror(shards.here.body(name));
  Scene unmoved;
  REQUIRE(cause(unmoved.load(shards.here.save())) == "");

  const Result<Arrival> arrival = shards.put(*take_out(ai, crew));
  REQUIRE(cause(arrival) == "");
  CHECK(ai.size() == 0);
  CHECK(ai.node(top)->child_count() == 0);
  System& there = shards.there.ai;
  CHECK(arrival->node == there.find_node("crew"));
  CHECK(there.node(arrival->node)->first_child() == there.find_node("first"));
  CHECK(there.node(there.find_node("first"))->next_sibling() == there.find_node("second"));
  CHECK(there.node(arrival->node)->commander<Foreman>()->favourite == there.find_node("first"));

  const auto renamed = [&](OrderId old) {
    return std::ranges::find(arrival->orders, old, &std::pair<OrderId, OrderId>::first)->second;
  };
  CHECK(ticks_until(shards.there, renamed(running), Outcome::done) ==
        ticks_until(unmoved, running, Outcome::done));
  const int to_expiry = ticks_until(unmoved, in_flight, Outcome::expired);
  CHECK(to_expiry > 0);
  CHECK(ticks_until(shards.there, renamed(in_flight), Outcome::expired) == to_expiry);
  CHECK(there.node(arrival->node)->commander<Foreman>()->finished > 0);
}

TEST_CASE("a parent hears that its orders to a child which was taken out are cancelled") {
  Scene scene;
  const NodeId crew = *scene.ai.add_node({});
  const NodeId porter = scene.enlist({19, 19}, crew);
  REQUIRE(cause(scene.ai.set_commander(crew, Foreman{})) == "");
  int ticks = 0;
  SUBCASE("in flight") { ticks = 1; }
  SUBCASE("running") { ticks = 4; }
  scene.tick(ticks);
  const OrderId order = scene.ai.node(crew)->commander<Foreman>()->awaited;
  REQUIRE(cause(take_out(scene.ai, scene.ai.node(porter)->body())) == "");
  CHECK(ticks_until(scene, order, Outcome::cancelled) > 0);
}

TEST_CASE("a parcel that does not fit is refused, and changes nothing") {
  Shards shards;
  const NodeId node = shards.here.enlist({0, 0}, {}, "local");
  const EntityId body = shards.here.body("local");
  const std::string bytes = *take_out(shards.here.ai, node);
  check_refused(take_out(shards.here.ai, node), "removed");
  check_refused(take_out(shards.here.ai, body), "no creature");

  Scene& there = shards.there;
  std::uint64_t before = there.hash();
  check_refused(put_in(bytes, there.ai, there.game), "a node called 'local'");
  check_refused(put_in(there.save(), there.ai, there.game), "holds no parcel");
  CHECK(there.hash() == before);
  REQUIRE(cause(there.ai.remove_node(there.ai.find_node("local"))) == "");
  before = there.hash();
  check_refused(put_in(bytes, there.ai, there.game), "has a creature already");
  check_refused(
      put_in(bytes, there.ai, there.game, {.remap = [](EntityId) { return EntityId(50); }}),
      "the body 50 is not alive");
  CHECK(there.hash() == before);
  there.ai.set_config({.tick_seconds = 0.5F});
  check_refused(put_in(bytes, there.ai, there.game), "tick lasts 0.1 s");
}

TEST_CASE("shifting the origin moves every place and no direction") {
  Scene scene;
  stir(scene);
  const Vec3 offset{-4096, 1024, 0};
  const Sheep ewe = *scene.ai.get<Sheep>(EntityId(4));
  const Hunter flanker = *scene.ai.get<Hunter>(scene.body("flanker"));
  shift_origin(scene.ai, offset);
  CHECK(scene.ai.get<Sheep>(EntityId(4))->home() == ewe.home() + offset);
  CHECK(*scene.ai.get<Sheep>(EntityId(4))->recall<Den>() == *ewe.recall<Den>() + offset);
  const Sighting& prey = *scene.ai.get<Hunter>(scene.body("flanker"))->recall<Target>();
  CHECK(prey.position == flanker.recall<Target>()->position + offset);
  CHECK(prey.velocity == flanker.recall<Target>()->velocity);
  const AINode& party = *scene.ai.node(scene.ai.find_node("party"));
  CHECK(*party.commander<BehaviorStateMachine>()->states()[0].formation.centre ==
        Point(8, 8) + offset);
  CHECK(party.queue().begin()->action.get<GoTo>()->destination == Point(20, 30) + offset);
}

TEST_CASE("a hunter under orders arrives at the same place after the origin shifts") {
  Scene scene;
  const NodeId node = scene.enlist({0, 0}, {}, "one");
  const OrderId order = scene.ai.order(node, {.action = GoTo({10, 0})});
  scene.tick(10);
  const Vec3 offset{5000, -3000, 0};
  sim::Body body = scene.game.body(scene.body("one"));
  body.position += offset;
  scene.game.set_body(scene.body("one"), body);
  shift_origin(scene.ai, offset);
  resend_moves(scene.ai, scene.game);
  CHECK(ticks_until(scene, order, Outcome::done) > 30);
  CHECK(distance(scene.game.position(scene.body("one")), Point(10, 0) + offset) < 1);
}

}  // namespace transfer_test
}  // namespace
