#include <limits>
#include <wits/agent/solo.hpp>
#include <wits/agent/utility.hpp>
#include "zoo.hpp"

namespace {
namespace utility_test {

using namespace zoo;

TEST_CASE("response curves have their shapes, and fall when their ends are swapped") {
  CHECK(curve::linear(3, 2, 6) == 0.25F);
  CHECK(curve::linear(3, 6, 2) == 0.75F);
  CHECK(curve::ease_in(4, 2, 6) == 0.25F);
  CHECK(curve::ease_out(4, 2, 6) == 0.75F);
  CHECK(curve::smooth(3, 2, 6) == 0.15625F);
  CHECK(curve::bell(4, 2, 6) == 1);
  CHECK(curve::bell(3, 2, 6) == curve::bell(5, 2, 6));
  CHECK(curve::bell(7, 2, 6) == 0);
  CHECK(curve::linear(1.9F, 2, 2) == 0);
  CHECK(curve::linear(2, 2, 2) == 1);
}

TEST_CASE("response curves stay from 0 to 1 for any input") {
  for (const auto shape : {curve::linear, curve::ease_in, curve::ease_out, curve::smooth}) {
    CHECK(shape(-forever, 0, 1) == 0);
    CHECK(shape(forever, 0, 1) == 1);
    CHECK(shape(std::numeric_limits<float>::quiet_NaN(), 0, 1) == 0);
    float before = 0;
    for (int step = 1; step <= 100; ++step) {
      const float now = shape(static_cast<float>(step), 0, 100);
      CHECK((now > before && now <= 1));
      before = now;
    }
  }
}

struct Bard : AIPlayer<Bard, Keys<Predator>, Actions<FleePredator, Sing, Wait, WanderSimple>> {
  static constexpr Senses senses{.interests = test::wolf};
  float song = 0;
  float rest = 0;

  void analyze_world(const Percepts& seen) { remember<Predator>(seen.nearest(test::wolf)); }

  void choose_action(auto& choice) const {
    if (attempt_best(choice, 0.5F, Option{FleePredator{}, 9}, Option{Sing{}, song},
                     Option{Wait{}, rest}))
      return;
    choice.otherwise(WanderSimple{});
  }
};

struct Stage {
  test::World world;
  Solo<Bard> bard{world, world.add({})};

  /// What it does once hysteresis has had time to lapse.
  std::string with(float song, float rest) {
    bard->song = song;
    bard->rest = rest;
    for (int i = 0; i < 10; ++i) bard.think(world);
    return std::string(bard->running_name());
  }
};

TEST_CASE("the best option that can run wins, and the first on a tie") {
  CHECK(Stage().with(1, 2) == "Wait");
  CHECK(Stage().with(2, 2) == "Sing");
  Stage stage;
  stage.world.add({.kinds = test::wolf, .position = {3, 0}});
  CHECK(stage.with(1, 2) == "FleePredator");
}

TEST_CASE("an option with no score above zero is never chosen") {
  CHECK(Stage().with(0, -1) == "WanderSimple");
  CHECK(Stage().with(std::numeric_limits<float>::quiet_NaN(), 0.1F) == "Wait");
}

TEST_CASE("commitment keeps the running option until a rival is clearly better") {
  Stage stage;
  CHECK(stage.with(4, 3) == "Sing");
  CHECK(stage.with(4, 5.9F) == "Sing");
  CHECK(stage.with(4, 6.1F) == "Wait");
  CHECK(stage.with(8, 6.1F) == "Wait");
  CHECK(stage.with(0, 0) == "WanderSimple");
}

}  // namespace utility_test
}  // namespace
