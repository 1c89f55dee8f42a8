// Formations, claims and dice.
#include <set>
#include "troop.hpp"

namespace {
namespace squad_test {

using namespace troop;

TEST_CASE("each shape puts its slots where its name says") {
  const auto slots = [](Shape shape, std::uint32_t count) {
    std::vector<Vec2> list(count);
    for (std::uint32_t i = 0; i < count; ++i) list[i] = Formation{shape, 2}.offset(i, count);
    return list;
  };
  CHECK(slots(Shape::line, 3) == std::vector<Vec2>{{-2, 2}, {-2, 0}, {-2, -2}});
  CHECK(slots(Shape::wedge, 4) == std::vector<Vec2>{{-4, 4}, {-2, 2}, {-2, -2}, {-4, -4}});
  CHECK(slots(Shape::column, 2) == std::vector<Vec2>{{-2, 0}, {-4, 0}});
  CHECK(slots(Shape::ring, 4) == std::vector<Vec2>{{2, 0}, {0, 2}, {-2, 0}, {0, -2}});
  const std::vector<Vec2> wide = slots(Shape::ring, 40);
  CHECK(distance(wide[0], wide[1]) == doctest::Approx(2).epsilon(0.01));
}

TEST_CASE_FIXTURE(Troop, "a formation turns with its leader, and closes up when one is lost") {
  const NodeId leader = unit(NodeId{}, {10, 10});
  world[body(leader)].facing = {0, 1, 0};
  const NodeId left = unit(leader);
  const NodeId middle = unit(leader);
  const NodeId right = unit(leader);
  command(leader, {{"march", {{{KeepFormation{}}}}, {Shape::line, 2}}});
  tick(2);
  CHECK(heading_for(left) == Point{8, 8});
  CHECK(heading_for(middle) == Point{10, 8});
  CHECK(heading_for(right) == Point{12, 8});
  kill(middle);
  tick();
  CHECK(heading_for(left) == Point{9, 8});
  CHECK(heading_for(right) == Point{11, 8});
}

TEST_CASE_FIXTURE(Troop, "formations nest through a headquarters with no body") {
  const NodeId top = headquarters();
  const NodeId middle = headquarters({.parent = top});
  const NodeId soldier = unit(middle);
  command(top, {{"camp", {}, {Shape::column, 10, Point{50, 5}}}});
  command(middle, {{"camp", {{{KeepFormation{}}}}, {Shape::column, 1}}});
  tick(2);
  CHECK(heading_for(soldier) == Point{39, 5});
  REQUIRE(ai.detach(soldier));
  const OrderId lost = ai.order(soldier, {KeepFormation{}});
  tick(2);
  CHECK(ends(lost) == "failed");
}

TEST_CASE_FIXTURE(Troop, "a ring can form round what was reported") {
  const NodeId top = headquarters();
  const NodeId scout = watcher(top, {});
  command(top, {{"search"}, {"circle", {{{KeepFormation{}}}}, {Shape::ring, 3}, true}},
          {{"search", "circle", {"wolf"}}});
  wolf({4, 1});
  tick(3);
  CHECK(heading_for(scout) == Point{7, 1});
}

TEST_CASE_FIXTURE(Troop, "of three who claim a spot for two in one tick, two get it") {
  const std::vector<NodeId> units{unit(), unit(), unit()};
  for (const NodeId id : units) ai.order(id, {TakeCover{EntityId(77), 2}});
  tick();
  for (const NodeId id : units) CHECK(!world[body(id)].moving);
  tick();
  CHECK(world[body(units[0])].moving);
  CHECK(world[body(units[1])].moving);
  CHECK(did(units[2]) == "+TakeCover, -TakeCover failed");
}

TEST_CASE("a claim is released however its action exits") {
  for (int way = 0; way < 5; ++way) {
    CAPTURE(way);
    Troop troop;
    const NodeId holder = troop.unit();
    const NodeId rival = troop.unit(NodeId{}, {50, 0});
    const Order cover{TakeCover{EntityId(77)}};
    troop.node(holder).instincts().set(dodge());
    troop.ai.order(holder, cover);
    troop.ai.order(rival, cover);
    troop.tick(3);
    REQUIRE(troop.doing(rival).empty());
    if (way == 0) troop.wolf();
    if (way == 1) troop.ai.order(holder, {TakeCover{EntityId(78)}});
    if (way == 2) troop.kill(holder);
    if (way == 3) troop.world.remove(troop.body(holder));
    if (way == 4) REQUIRE(troop.ai.remove_node(holder));
    troop.tick();
    troop.ai.order(rival, cover);
    troop.tick(2);
    CHECK(troop.world[troop.body(rival)].moving);
  }
}

TEST_CASE_FIXTURE(Troop, "a spot stays taken when others give up theirs") {
  const NodeId quitter = unit();
  const NodeId holder = unit();
  const NodeId rival = unit();
  ai.order(quitter, {TakeCover{EntityId(77)}});
  ai.order(holder, {TakeCover{EntityId(78)}});
  tick(2);
  kill(quitter);
  ai.order(rival, {TakeCover{EntityId(78)}});
  tick(2);
  CHECK(did(holder) == "+TakeCover");
  CHECK(did(rival) == "+TakeCover, -TakeCover failed");
}

TEST_CASE("a commander's random numbers differ by draw, node and tick, and not by run") {
  const auto draws = [] {
    Troop troop;
    std::vector<std::uint64_t> all;
    for (int node = 0; node < 2; ++node) {
      troop.script(troop.headquarters(), [&](Squad& squad) {
        for (int draw = 0; draw < 2; ++draw) all.push_back(squad.random().bits());
      });
    }
    troop.tick(2);
    return all;
  };
  const std::vector<std::uint64_t> first = draws();
  CHECK(std::set(first.begin(), first.end()).size() == 8);
  CHECK(first == draws());
}

struct Counter {
  int ticks = 0;
  void command(Squad& /*squad*/) { ++ticks; }
  std::string mode() const { return std::string(40, '.') + std::to_string(ticks); }
};

TEST_CASE("a commander's mode may be a string that it makes") {
  Field world;
  AISystem<Field, Counter> ai;
  const NodeId one = *ai.add_node({});
  const NodeId other = *ai.add_node({});
  REQUIRE(ai.set_commander(one, Counter{}));
  REQUIRE(ai.set_commander(other, Counter{7}));
  const std::string dots(40, '.');

  const std::string_view first = ai.node(one)->mode();
  CHECK(ai.node(other)->mode() == dots + "7");
  CHECK(ai.node(one)->mode().data() == first.data());
  CHECK(first == dots + "0");
  ai.tick(world);
  CHECK(ai.node(one)->mode() == dots + "1");
}

}  // namespace squad_test
}  // namespace
