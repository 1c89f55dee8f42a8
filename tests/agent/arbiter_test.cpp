// One brain: a node or an observer changes nothing about what a creature does.
#include <wits/agent/solo.hpp>
#include "support/actor.hpp"

namespace {
namespace arbiter_test {

using namespace actor;

/// Up to four options, which stay the same for a few thinks at a time.
void choose_at_random(Choice<Actor>& choice, std::string& log, std::uint64_t seed) {
  Random dice(seed, 0, choice.creature().context().clock().now / (1 + seed % 4));
  for (int option = 0; option < 4; ++option) {
    const auto attempt = [&]<class One>(One action) {
      constexpr std::string_view names[] = {"", "", "", "x", "y"};
      action.log = &log;
      action.tuning = static_cast<int>(dice.below(9));
      action.status = dice.chance(0.75F) ? Status::running : Status(1 + dice.below(2));
      action.ready = dice.chance(0.7F);
      action.hold_seconds = dice.chance(0.2F) ? 3 : 0;
      const choosing::Terms terms{names[dice.below(5)], dice.chance(0.2F) ? 3.0F : 0.0F};
      return choice.attempt(action, terms, Priority(dice.below(256)));
    };
    const std::uint32_t which = dice.below(5);
    if (which == 0 ? attempt(A{}) : which == 1 ? attempt(B{}) : which == 2 && attempt(C{})) return;
  }
}

struct Watcher : Observer {
  int changes = 0;
  void entered(const Context& /*self*/, std::string_view /*action*/) { ++changes; }
  void exited(const Context& /*self*/, std::string_view /*action*/, ExitReason /*why*/) {
    --changes;
  }
};

enum class Setting : std::uint8_t { lone, node, observer, node_and_observer, node_at_times, solo };

std::string hooks_of(std::uint64_t seed, Setting setting) {
  Stage stage;
  Solo<Actor> solo(stage.world, stage.body, {}, {0, 1});
  Actor& self = setting == Setting::solo ? *solo : stage.self;
  self.choose = [&](Choice<Actor>& choice) { choose_at_random(choice, stage.log, seed); };
  if (setting == Setting::node || setting == Setting::node_and_observer)
    REQUIRE(stage.ai.add_node({}, stage.body));
  const bool watched = setting == Setting::observer || setting == Setting::node_and_observer;
  Watcher watcher;
  Random dice(seed, 1);
  for (int tick = 0; tick < 120; ++tick) {
    if (dice.chance(0.2F)) dice.chance(0.7F) ? self.remember<Mood>(1) : self.forget<Mood>();
    if (dice.chance(0.2F) && setting == Setting::node_at_times) {
      const NodeId node = stage.ai.node_of(stage.body);
      REQUIRE((node ? bool(stage.ai.remove_node(node)) : bool(stage.ai.add_node({}, stage.body))));
    }
    if (setting == Setting::solo)
      solo.think(stage.world);
    else
      watched ? stage.ai.tick(stage.world, watcher) : stage.ai.tick(stage.world);
    stage.log += " |";
  }
  if (watched) CHECK(watcher.changes == int{!self.running_name().empty()});
  return stage.log;
}

TEST_CASE("alone, with an empty node and under an observer, a creature gives the same hooks") {
  std::string all;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    const std::string lone = hooks_of(seed, Setting::lone);
    for (const Setting setting : {Setting::node, Setting::observer, Setting::node_and_observer,
                                  Setting::node_at_times, Setting::solo}) {
      CAPTURE(static_cast<int>(setting));
      REQUIRE(hooks_of(seed, setting) == lone);
    }
    all += lone;
  }
  for (const char* const ending : {"(done)", "(failed)", "(preempted)", "+c"})
    CHECK(all.find(ending) != std::string::npos);
}

TEST_CASE("removing a node ends its running command just as cancelling it does") {
  for (const float hold_seconds : {0.0F, 4.0F}) {
    for (const bool instinct : {false, true}) {
      const auto hooks = [&](bool remove) {
        Stage stage;
        stage.self.choose = [&](auto& choice) { choice.otherwise(stage.a(2)); };
        const NodeId node = *stage.ai.add_node({}, stage.body);
        A action = stage.a(1);
        action.hold_seconds = hold_seconds;
        if (instinct)
          stage.ai.node(node)->instincts().set({"reflex", action});
        else
          stage.ai.order(node, {action});
        stage.run(2);
        if (remove)
          REQUIRE(stage.ai.remove_node(node));
        else if (instinct)
          stage.ai.node(node)->instincts().remove("reflex");
        else
          stage.ai.order(node, {.queueing = Queueing::cancel});
        CHECK(bool(stage.ai.node_of(stage.body)) == !remove);
        return stage.run(6);
      };
      CHECK(hooks(true) == hooks(false));
      CHECK(hooks(true).find("-a1(preempted) +a2") != std::string::npos);
    }
  }
}

TEST_CASE_FIXTURE(Stage, "a creature can be given a node while its last one's order is ending") {
  self.choose = [](auto& /*choice*/) {};
  const NodeId first = *ai.add_node({.name = "post"}, body);
  ai.order(first, {a(1)});
  run();
  REQUIRE(ai.remove_node(first));
  int nodes = 0;
  ai.for_each_node([&](const AINode& /*node*/) { ++nodes; });
  CHECK(nodes == 0);
  const NodeId second = *ai.add_node({.name = "post"}, body);
  ai.order(second, {b()});
  CHECK(run(2) == "-a1(preempted) +b0 b0 b0");
  CHECK(ai.find_node("post") == second);
}

}  // namespace arbiter_test
}  // namespace
