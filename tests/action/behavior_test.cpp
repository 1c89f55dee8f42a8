#include <doctest/doctest.h>
#include <memory>
#include <string>
#include <wits/action/behavior.hpp>
#include <wits/agent/solo.hpp>
#include "support/test_world.hpp"

namespace {
namespace behavior_test {

using namespace wits;

struct Hunger : Key<float> {};

/// The log is shared, so that its use count tells how many copies are alive.
class Graze final : public Behavior<Food, Hunger> {
 public:
  Graze() = default;
  explicit Graze(std::shared_ptr<std::string> log) : log_(std::move(log)) {}

  bool can_start(const Context& /*self*/, const Sighting& /*food*/,
                 const float& hunger) const override {
    return hunger > 5;
  }
  void enter(Context& /*self*/) override { *log_ += "+"; }
  Status execute(Context& /*self*/, const Sighting& /*food*/, const float& /*hunger*/) override {
    *log_ += std::to_string(++bites_);
    return bites_ < 3 ? Status::running : Status::done;
  }
  void exit(Context& /*self*/, ExitReason reason) override {
    *log_ += reason == ExitReason::done ? "." : "!";
  }

 private:
  std::shared_ptr<std::string> log_;
  int bites_ = 0;
};

struct Cow : AIPlayer<Cow, Keys<Hunger, Food>, Actions<Graze>> {
  static constexpr Senses senses{.interests = test::grass};
  std::shared_ptr<std::string> log = std::make_shared<std::string>();

  void analyze_world(const Percepts& seen) { remember<Food>(seen.nearest(test::grass)); }
  void choose_action(auto& choice) const { choice.attempt(Graze(log)); }
};

struct Meadow {
  test::World world;
  Solo<Cow> cow{world, world.add({})};
  EntityId grass = world.add({test::grass, {1, 0}});

  std::string think(int times) {
    for (int i = 0; i < times; ++i) cow.think(world);
    return std::exchange(*cow->log, {});
  }
};

TEST_CASE_FIXTURE(Meadow, "a Behavior keeps its members while it runs, and starts afresh") {
  cow->remember<Hunger>(9);
  CHECK(think(5) == "+123.+12");
}

TEST_CASE_FIXTURE(Meadow, "a Behavior starts only with all its keys, and when it says it can") {
  CHECK(think(1) == "");
  cow->remember<Hunger>(0);
  CHECK(think(1) == "");
  cow->remember<Hunger>(9);
  CHECK(think(1) == "+1");
  cow->remember<Hunger>(0);
  CHECK(think(1) == "2");
  world.remove(grass);
  CHECK(think(2) == "!");
}

TEST_CASE_FIXTURE(Meadow, "a running Behavior is copied and destroyed with its creature") {
  cow->remember<Hunger>(9);
  think(1);
  CHECK(cow->log.use_count() == 2);
  {
    Cow copy = *cow;
    CHECK(copy.running<Graze>());
    CHECK(cow->log.use_count() == 4);
    copy = Cow{};
    CHECK(cow->log.use_count() == 2);
    copy = *cow;
  }
  CHECK(think(2) == "23.");
  CHECK(cow->log.use_count() == 1);
}

}  // namespace behavior_test
}  // namespace
