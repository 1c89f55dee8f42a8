// FleePredator, in the open and among walls.
#include "rig.hpp"

namespace {
namespace flee_test {

using namespace rig;

static_assert(sizeof(detail::Run<FleePredator>) <= 16 && sizeof(detail::Run<GotoFood>) <= 16 &&
                  sizeof(detail::Run<FlockWithFriends>) <= 16 &&
                  sizeof(detail::Run<WanderSimple>) <= 16,
              "a plain sheep's memory budget counts on this");

TEST_CASE("a sheep runs straight away from the wolf, and is done once when it is safe") {
  Rig r;
  const EntityId sheep = r.spawn({3, 4}, {FleePredator{}});
  r.put(threat, {0, 0});
  r.run(10);
  CHECK(r.log.text == "+FleePredator -FleePredator:done ");
  CHECK(r.gap(sheep, Point{9, 12}) < 1);
}

TEST_CASE("a sheep that turns its back on the wolf flees on until the memory fades") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {FleePredator{.speed = 1}, Wait{}});
  r.brain(sheep).senses.fov_degrees = 90;
  r.put(threat, {3, 0});
  r.run(3);
  CHECK(r.doing(sheep) == "FleePredator");
  CHECK(r.brain(sheep).recall<Predator>()->time < 3);
  r.run(3);
  CHECK(r.log.text == "+FleePredator -FleePredator:failed +Wait ");
  CHECK(r.at(sheep).x < -3.9F);
}

TEST_CASE("a sheep that turns its back on the wolf flees on until it is safe") {
  Rig r;
  const EntityId sheep = r.spawn({0, 0}, {FleePredator{}});
  r.brain(sheep).senses.fov_degrees = 90;
  const EntityId wolf = r.put(threat, {3, 0});
  r.run(6);
  CHECK(r.log.text == "+FleePredator -FleePredator:done ");
  CHECK(r.gap(sheep, wolf) >= 15);
}

TEST_CASE("two sheep and a wolf that spawn on one point part, the same way each run") {
  const auto play = [] {
    Rig r;
    const EntityId one = r.spawn({5, 5}, {FleePredator{}}, prey);
    const EntityId two = r.spawn({5, 5}, {FleePredator{}}, prey);
    const EntityId wolf = r.spawn({5, 5}, {Chase{}}, threat);
    r.run(3);
    CHECK(r.gap(one, two) > 1);
    CHECK(r.gap(one, wolf) > 1);
    CHECK(r.gap(two, wolf) > 1);
    CHECK(r.gap(wolf, Point{5, 5}) < 10);
    return std::vector{r.at(one), r.at(two), r.at(wolf)};
  };
  CHECK((play() == play()));
}

TEST_CASE("no action is upset when all that it needs is on the creature's own point") {
  for (const AnyAction& action : std::initializer_list<AnyAction>{
           FleePredator{}, FlockWithFriends{}, Play{}, Boids{}, SearchLastSeen{}}) {
    CAPTURE(std::string(action.name()));
    Rig r;
    const EntityId id = r.spawn({5, 5}, {action});
    r.put(actor | threat | food | mate | prey, {5, 5});
    float farthest = 0;
    r.run(4, [&] { farthest = std::max(farthest, r.gap(id, Point{5, 5})); });
    CHECK(farthest > 0.5F);
    CHECK(r.gap(id, Point{5, 5}) < 17);
  }
}

TEST_CASE("a sheep flees along a wall and not into it") {
  for (const float think : think_rates) {
    for (const float wolf_y : {29.0F, 30.0F, 30.2F}) {
      CAPTURE(think);
      CAPTURE(wolf_y);
      Rig r(think);
      r.wall(30, 0, 30, 59);
      const EntityId sheep = r.spawn({28.5F, 30}, {FleePredator{}});
      const EntityId wolf = r.put(threat, {25, wolf_y});
      r.run(6);
      CHECK(r.gap(sheep, wolf) >= 15);
    }
  }
}

TEST_CASE("a sheep breaks out of a corner") {
  for (const float think : think_rates) {
    for (const Point wolf_at : {Point{4, 4}, Point{5, 2}, Point{3, 6}, Point{2.5F, 2.5F}}) {
      CAPTURE(think);
      CAPTURE(wolf_at.x);
      Rig r(think);
      r.wall(59, 59, 59, 59);
      const EntityId sheep = r.spawn({1, 1}, {FleePredator{}});
      const EntityId wolf = r.put(threat, wolf_at);
      r.run(10);
      CHECK(r.gap(sheep, wolf) >= 15);
    }
  }
}

TEST_CASE("a sheep follows a corridor round its bend") {
  Rig r;
  r.wall(0, 2, 7, 30);
  r.wall(10, 0, 10, 30);
  const EntityId sheep = r.spawn({5, 1}, {FleePredator{}});
  r.put(threat, {2, 1});
  r.run(5);
  CHECK(r.at(sheep).y > 10);
}

TEST_CASE("a sheep runs farther from a wolf that walks after it, and so gains a rest") {
  Rig r;
  const EntityId sheep = r.spawn({5, 0}, {FleePredator{.safe_distance = 10}});
  const EntityId wolf = r.put(threat, {0, 0});
  r.walk(wolf, {100, 0}, 1.5F);
  REQUIRE(r.run_to_exit(20));
  CHECK(r.gap(sheep, wolf) > 12.5F);
  CHECK(r.gap(sheep, wolf) < 15);
}

}  // namespace flee_test
}  // namespace
