#include <doctest/doctest.h>
#include <wits/navigation/navigator.hpp>
#include "navigation/reload.hpp"

namespace {
namespace links_test {
using namespace wits;

constexpr EntityId climber{3};
constexpr PathResult::Link ladder{.from = {5, 0, 0}, .to = {5, 0, 4}, .id = 11, .area = 2};
constexpr Point on_the_roof{9, 0, 4};
constexpr Point in_the_yard{-3, 0, 0};

/// A model of a game's own: a yard, a roof 4 m over it, and a ladder that leads only up.
struct Tower {
  bool open = true;
  unsigned changes = 0;
  int slices = 1;  ///< How many a search takes.

  static bool on_a_floor(Point at) { return at.z == 0 || at.z == 4; }
  static bool is_clear(Point from, Point to, float /*radius*/) {
    return on_a_floor(from) && from.z == to.z;
  }
  bool is_open(const PathResult::Link& /*link*/) const { return open; }
  unsigned version() const { return changes; }

  struct Search {
    PathRequest request;
    int done = 0;
    WITS_FIELDS(request, done)

    void begin(const PathRequest& next) { *this = {next}; }
    PathResult resume(const Tower& tower, std::uint32_t budget, std::span<Point> path) {
      if (++done < tower.slices) return {.status = PathStatus::searching, .work = budget};
      if (!on_a_floor(request.from)) return {.status = PathStatus::bad_endpoint};
      path[0] = request.from;
      path[1] = request.to;
      if (request.from.z == request.to.z) return {.status = PathStatus::found, .count = 2};
      if (request.from.z != 0 || !tower.open) return {.status = PathStatus::no_path};
      std::size_t count = request.from == ladder.from ? 0 : 1;
      path[count++] = ladder.from;
      path[count++] = ladder.to;
      if (request.to != ladder.to) path[count++] = request.to;
      return {.status = PathStatus::found, .count = count, .links = {&ladder, 1}};
    }
  };
};

struct Climb {
  Tower tower;
  Navigator<Tower> navigator;
  Point at;
  Steering steering;
  float stride = 0.25F;

  explicit Climb(Point goal = on_the_roof) { navigator.move_to(climber, {.to = goal}); }

  void steer() {
    navigator.update(tower);
    steering = navigator.steer(tower, climber, at, 0.1F);
  }
  void step() {
    steer();
    const Vec3 way = steering.target - at;
    at = length(way) <= stride ? steering.target : Point(at + normalized(way) * stride);
  }
  void walk_to_ladder() {
    for (int i = 0; i < 100; ++i) {
      step();
      if (steering.link) break;
    }
    REQUIRE(steering.link == ladder);
    at = ladder.from;
  }
  MoveStatus finish() {
    step();
    for (int i = 0; i < 5000 && steering.status == MoveStatus::moving; ++i) step();
    return steering.status;
  }
  void set_open(bool open) {
    tower.open = open;
    ++tower.changes;
  }
};

TEST_CASE("a body that only heads for its target climbs a ladder, however slowly") {
  for (const Point goal : {on_the_roof, ladder.to}) {
    for (const float stride : {1.0F / 128, 0.25F, 3.0F}) {
      Climb climb(goal);
      climb.step();
      climb.step();
      REQUIRE(climb.navigator.links(climber).size() == 1);
      climb.walk_to_ladder();
      CHECK(climb.navigator.links(climber).empty());
      climb.stride = stride;
      while (climb.steering.link) {
        REQUIRE(climb.steering.status == MoveStatus::moving);
        climb.step();
      }
      CHECK(climb.at.z == 4);
      climb.stride = 0.25F;
      CHECK(climb.finish() == MoveStatus::arrived);
      CHECK(distance(climb.at, goal) <= 0.25F);
    }
  }
}

TEST_CASE("a link that the engine has taken lasts until the engine ends it") {
  Climb climb;
  climb.walk_to_ladder();
  climb.navigator.take_link(climber);
  for (int i = 0; i < 200; ++i) {
    climb.at = i < 100 ? ladder.from : ladder.to;
    climb.steer();
    REQUIRE(climb.steering.link == ladder);
    REQUIRE(climb.steering.status == MoveStatus::moving);
  }
  climb.navigator.end_link(climber);
  climb.steer();
  CHECK_FALSE(climb.steering.link);
  CHECK(climb.steering.target == on_the_roof);
}

TEST_CASE("a new goal in mid-link is reached from the far end, with no pause on landing") {
  Climb climb;
  climb.walk_to_ladder();
  climb.step();
  const Point other{-20, 0, 4};
  climb.navigator.move_to(climber, {.to = other});
  while (climb.steering.link) climb.step();
  CHECK(climb.steering.target == other);
  CHECK(climb.finish() == MoveStatus::arrived);
}

TEST_CASE("a body that is sent back in mid-link gets across before it has no path") {
  Climb climb;
  climb.walk_to_ladder();
  climb.step();
  climb.navigator.move_to(climber, {.to = in_the_yard});
  CHECK(climb.finish() == MoveStatus::no_path);
  CHECK(climb.at == ladder.to);
}

TEST_CASE("a body does not start on a link while its path is being replaced") {
  for (int steps = 1; steps < 30; ++steps) {
    Climb climb;
    for (int i = 0; i < steps; ++i) climb.step();
    if (climb.steering.link) break;
    climb.tower.slices = 30;
    const Point beyond{20, 0, 0};
    climb.navigator.move_to(climber, {.to = beyond});
    CHECK(climb.finish() == MoveStatus::arrived);
    CHECK(distance(climb.at, beyond) <= 0.25F);
  }
}

TEST_CASE("a goal that jumps about on every frame does not keep a body off a link") {
  Climb climb;
  climb.tower.slices = 3;
  for (int i = 0; i < 200 && climb.at.z < 4; ++i) {
    climb.navigator.move_to(climber, {.to = {30, static_cast<float>(i % 7) * 8, 4}});
    climb.step();
  }
  CHECK(climb.at.z == 4);
}

TEST_CASE("a stop in mid-link waits for the far end, and a cancel does not") {
  Climb climb;
  climb.walk_to_ladder();
  climb.step();
  climb.navigator.stop(climber);
  SUBCASE("left alone") {
    CHECK(climb.finish() == MoveStatus::idle);
    CHECK(climb.at == ladder.to);
  }
  SUBCASE("sent on again") {
    climb.step();
    climb.navigator.move_to(climber, {.to = on_the_roof});
    CHECK(climb.finish() == MoveStatus::arrived);
  }
  SUBCASE("cancelled") {
    climb.navigator.cancel(climber);
    CHECK(climb.finish() == MoveStatus::idle);
    CHECK(climb.at.z < 1);
  }
}

TEST_CASE("a link that closes is not begun, but one that was begun is finished") {
  for (int steps = 2; steps < 30; ++steps) {
    Climb climb;
    for (int i = 0; i < steps; ++i) climb.step();
    const bool begun = climb.steering.link.has_value();
    climb.set_open(false);
    CHECK(climb.finish() == (begun ? MoveStatus::arrived : MoveStatus::no_path));
    CHECK(climb.at.z == (begun ? 4 : 0));
    climb.set_open(true);
    climb.step();
    CHECK(climb.finish() == MoveStatus::arrived);
  }
}

TEST_CASE("a body that fails at a link tries it again, and is stuck when it fails twice") {
  Climb climb;
  climb.tower.slices = 5;
  for (const MoveStatus verdict : {MoveStatus::moving, MoveStatus::stuck, MoveStatus::stuck}) {
    climb.walk_to_ladder();
    climb.navigator.take_link(climber);
    // The search from the top that this starts must not be taken for one from the bottom.
    climb.navigator.move_to(climber, {.to = {climb.navigator.path(climber).back().x + 9, 0, 4}});
    climb.steer();
    climb.steer();
    climb.navigator.end_link(climber);
    climb.steer();
    CHECK_FALSE(climb.steering.link);
    CHECK(climb.steering.status == verdict);
  }
  climb.walk_to_ladder();
  while (climb.steering.link) climb.step();
  CHECK(climb.finish() == MoveStatus::arrived);
}

TEST_CASE("a body whose engine cannot cross links is stuck at one, and free to go elsewhere") {
  Climb climb;
  climb.walk_to_ladder();
  climb.stride = 0;
  CHECK(climb.finish() == MoveStatus::stuck);
  climb.navigator.move_to(climber, {.to = in_the_yard});
  climb.stride = 0.25F;
  CHECK(climb.finish() == MoveStatus::arrived);
}

TEST_CASE("a body that is held up in mid-air is stuck, and goes on when it is let go") {
  Climb climb;
  climb.walk_to_ladder();
  climb.step();
  climb.stride = 0;
  CHECK(climb.finish() == MoveStatus::stuck);
  climb.stride = 0.25F;
  climb.step();
  CHECK(climb.finish() == MoveStatus::arrived);
}

TEST_CASE("a navigator that is reloaded at every step of a climb gives the same steps") {
  Climb kept;
  Climb reloaded;
  for (int i = 0; i < 60; ++i) {
    Navigator<Tower> fresh;
    REQUIRE(test::reload(reloaded.navigator, fresh));
    reloaded.navigator = fresh;
    kept.step();
    reloaded.step();
    REQUIRE(reloaded.at == kept.at);
    REQUIRE(reloaded.steering.link == kept.steering.link);
  }
  CHECK(reloaded.steering.status == MoveStatus::arrived);
}

TEST_CASE("a saved body that is in no known link is refused") {
  Climb climb;
  climb.walk_to_ladder();
  auto& followers =
      test::field_of<detail::Array<detail::PathFollower>>(climb.navigator, "followers");
  test::field_of<std::optional<PathResult::Link>>(followers[0].links(), "latest").reset();
  CHECK_FALSE(climb.navigator.after_load());
}

}  // namespace links_test
}  // namespace
