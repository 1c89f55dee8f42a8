// Formations and followers on real ground: lanes, bends, turns and ways that are shut.
#include <doctest/doctest.h>
#include <algorithm>
#include <vector>
#include <wits/debug/watchdog.hpp>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>

namespace {
namespace formation_test {

using namespace wits;

struct Man : AIPlayer<Man, Keys<Leader>, Actions<GoTo, KeepFormation, FollowLeader>> {
  static constexpr Senses senses{.interests = kind(1), .sight = 30, .fov_degrees = 360};
  void analyze_world(const Percepts& seen) { remember<Leader>(seen.nearest(kind(1))); }
  static void choose_action(auto& /*choice*/) {}
};

struct Former {
  Formation formation;
  bool formed = false;
  void command(Squad& squad) {
    if (!std::exchange(formed, true)) squad.form(formation);
  }
};

struct Parade {
  sim::World world{{.avoid = true}};
  AISystem<sim::World, Man, Former> ai;
  Watchdog watchdog;
  EntityId leader;
  NodeId squad;
  std::vector<EntityId> men;
  int failures = 0;

  explicit Parade(Point at, float think_seconds = 0.1F)
      : ai({.tick_seconds = 0.1F, .think_seconds = think_seconds}),
        leader(world.add({.kinds = kind(1), .position = at})) {
    world.set_map(GridMap(80, 41));
    ai.spawn(world, leader, Man{});
    squad = *ai.add_node({}, leader);
  }

  void enlist(Point at, const AnyAction& duty, float radius = 0.4F) {
    men.push_back(world.add({.kinds = kind(0), .position = at, .radius = radius}));
    ai.spawn(world, men.back(), Man{});
    ai.order(*ai.add_node({.parent = squad}, men.back()), {duty});
  }
  void form(const Formation& formation, std::uint32_t count) {
    REQUIRE(ai.set_commander(squad, Former{formation}));
    for (std::uint32_t i = 0; i < count; ++i) {
      enlist(world.position(leader) + lifted(formation.offset(i, count)), KeepFormation{});
    }
  }
  void fill(int left, int top, int right, int bottom, bool wall = true) {
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) world.map()->set_blocked(x, y, wall);
    }
  }

  void run(int seconds, auto&& after_each_tick) {
    for (int tick = 0; tick < 10 * seconds; ++tick) {
      ai.tick(world, watchdog);
      world.step(ai);
      for (const Report& report : ai.reports()) failures += report.topic == "order_failed" ? 1 : 0;
      after_each_tick();
    }
  }
  void run(int seconds) {
    run(seconds, [] {});
  }
  void march(Point to, int seconds) {
    ai.order(squad, {GoTo(to)});
    run(seconds);
    CHECK(distance(world.position(leader), to) < 1);
  }

  Vec3 at(std::size_t man) const { return world.position(men[man]); }
  float gap(std::size_t man) const { return distance(at(man), world.position(leader)); }
  bool all_men(auto&& test) const {
    return std::all_of(men.begin(), men.end(), [&](EntityId id) { return test(world.body(id)); });
  }
  void check_settled() const {
    CHECK(all_men([](const sim::Body& man) { return length(man.velocity) < 0.1F; }));
    CHECK(failures == 0);
    for (const Finding& finding : watchdog.findings()) FAIL_CHECK(finding.sentence);
  }
};

constexpr Shape shapes[] = {Shape::line, Shape::wedge, Shape::column, Shape::ring};

TEST_CASE("a formation closes up to follow its leader into a lane, and opens out beyond it") {
  for (const Shape shape : shapes) {
    for (const int width : {1, 3}) {
      CAPTURE(static_cast<int>(shape));
      CAPTURE(width);
      Parade parade({14, 20.5F}, width == 1 ? 0.1F : 0.5F);
      parade.fill(20, 19 - width / 2, 45, 21 + width / 2);
      parade.fill(20, 20 - width / 2, 45, 20 + width / 2, false);
      const Formation formation{shape};
      parade.form(formation, 6);
      parade.march({40, 20.5F}, 22);
      CHECK(parade.all_men([&](const sim::Body& man) {
        return man.position.x > 25 && std::abs(man.position.y - 20.5F) < 1.5F;
      }));
      parade.check_settled();
      parade.march({70, 20.5F}, 22);
      for (std::uint32_t slot = 0; slot < 6; ++slot) {
        const Point place =
            parade.world.position(parade.leader) + lifted(formation.offset(slot, 6));
        CHECK_FALSE(parade.all_men(
            [&](const sim::Body& man) { return distance(man.position, place) > 1; }));
      }
      parade.check_settled();
    }
  }
}

TEST_CASE("as a formation closes up, those who fall back in the file do not walk backwards") {
  for (const Shape shape : {Shape::line, Shape::wedge}) {
    CAPTURE(static_cast<int>(shape));
    Parade parade({14, 20.5F});
    parade.fill(24, 0, 45, 40);
    parade.fill(24, 20, 45, 20, false);
    parade.form({shape}, 8);
    parade.ai.order(parade.squad, {GoTo({60, 20.5F})});
    float metres_back = 0;
    parade.run(20, [&] {
      for (const EntityId id : parade.men)
        metres_back += std::max(-parade.world.velocity(id).x, 0.0F) / 10;
    });
    CHECK(metres_back < 8);
    CHECK(parade.all_men([](const sim::Body& man) { return man.position.x > 24; }));
  }
}

TEST_CASE("round the bends of a corridor, a formation keeps to its leader's trail") {
  Parade parade({12, 20.5F});
  parade.fill(20, 10, 40, 30);
  parade.fill(20, 20, 30, 20, false);
  parade.fill(30, 20, 30, 23, false);
  parade.fill(23, 23, 30, 23, false);
  parade.form({Shape::wedge}, 6);
  parade.march({27, 23.5F}, 25);
  CHECK(parade.all_men([](const sim::Body& man) { return man.position.x > 20; }));
  for (std::size_t i = 0; i < 6; ++i) {
    for (std::size_t j = 0; j < i; ++j) CHECK(distance(parade.at(i), parade.at(j)) > 1);
  }
  parade.check_settled();

  // Nobody can get past anybody, so the men go out first.
  parade.march({8, 20.5F}, 40);
  for (std::size_t i = 0; i < 6; ++i) CHECK(parade.gap(i) < 9);
  parade.check_settled();
}

TEST_CASE("when a formation turns about, each man keeps to his own side") {
  for (const Shape shape : shapes) {
    for (const std::uint32_t count : {4U, 7U}) {
      CAPTURE(static_cast<int>(shape));
      CAPTURE(count);
      Parade parade({30, 20});
      parade.form({shape}, count);
      parade.march({40, 20}, 8);
      const auto along = [&](std::size_t man) {
        return shape == Shape::column ? parade.at(man).x : parade.at(man).y;
      };
      std::vector<std::pair<std::size_t, std::size_t>> in_order;
      for (std::size_t i = 0; i < count; ++i) {
        for (std::size_t j = 0; j < count; ++j) {
          if (along(i) + 1.9F < along(j)) in_order.emplace_back(i, j);
        }
      }
      int crossings = 0;
      parade.ai.order(parade.squad, {GoTo({15, 20})});
      parade.run(18, [&] {
        for (const auto& [i, j] : in_order) crossings += along(i) > along(j) ? 1 : 0;
      });
      CHECK(crossings == 0);
      parade.check_settled();
    }
  }
}

TEST_CASE("a post between a man and his leader does not move his station") {
  Parade parade({30.5F, 20.5F});
  parade.form({Shape::wedge, 4}, 2);
  parade.fill(28, 22, 28, 22);
  parade.run(5);
  CHECK(distance(parade.at(0), {26.5F, 24.5F}) < 0.1F);
}

TEST_CASE("a formation with its back to a wall stands on its leader's side of it") {
  Parade parade({21.5F, 20.5F});
  parade.fill(20, 5, 20, 35);
  REQUIRE(parade.ai.set_commander(parade.squad, Former{{Shape::wedge}}));
  for (const float y : {12.0F, 18.0F, 24.0F, 30.0F}) parade.enlist({32, y}, KeepFormation{});
  parade.run(15);
  for (std::size_t i = 0; i < 4; ++i) CHECK((parade.at(i).x > 21 && parade.gap(i) < 9));
  parade.check_settled();
}

TEST_CASE("a man who cannot reach his station or his leader says so once") {
  for (const AnyAction& duty : {AnyAction(KeepFormation{}), AnyAction(FollowLeader{})}) {
    Parade parade({30, 20});
    REQUIRE(parade.ai.set_commander(parade.squad, Former{{Shape::column}}));
    parade.enlist({12, 20}, FollowLeader{});
    parade.run(1);
    parade.fill(20, 0, 20, 40);
    parade.ai.order(parade.ai.node_of(parade.men[0]), {duty});
    parade.run(30);
    CHECK(parade.failures == 1);
    CHECK(parade.world.move_status(parade.men[0]) == MoveStatus::idle);
  }
}

TEST_CASE("a follower too wide for its leader's gap goes round by the gate") {
  Parade parade({15, 10.5F});
  parade.fill(20, 0, 20, 40);
  parade.fill(20, 10, 20, 10, false);
  parade.fill(20, 17, 20, 19, false);
  parade.enlist({12, 10.5F}, FollowLeader{}, 0.8F);
  parade.march({32, 10.5F}, 25);
  CHECK(parade.gap(0) < 2.5F);
  parade.check_settled();
}

TEST_CASE("a follower goes round a rank of bodies that its leader is beyond") {
  Parade parade({30, 20});
  for (int y = 12; y < 29; ++y) {
    parade.world.add({.position = {22, static_cast<float>(y)}, .gives_way = false});
  }
  parade.enlist({15, 20}, FollowLeader{});
  parade.run(20);
  CHECK(parade.gap(0) < 2.5F);
  parade.check_settled();
}

TEST_CASE("followers in a corridor come to rest, and do not shove their leader along it") {
  Parade parade({16, 20.5F});
  parade.fill(20, 19, 60, 21);
  parade.fill(20, 20, 60, 20, false);
  for (const float y : {17.0F, 19.0F, 21.0F, 23.0F}) parade.enlist({13, y}, FollowLeader{});
  parade.march({35, 20.5F}, 30);
  for (std::size_t i = 0; i < 4; ++i) CHECK(parade.gap(i) < 8);
  parade.check_settled();
}

}  // namespace formation_test
}  // namespace
