// A valley with a pack and some deer in it. A deer that is caught is replaced by another.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>
#include <wits/learn/neural_commander.hpp>
#include <wits/sim/world.hpp>
#include <wits/system/ai_system.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include "pack/animals.hpp"
#include "support/refuse.hpp"

namespace pack {

struct Valley : sim::World {
  using World::apply;
  void apply(EntityId /*hunter*/, const Eat& eat) {
    if (std::find(fallen.begin(), fallen.end(), eat.food) == fallen.end())
      fallen.push_back(eat.food);
  }

  std::vector<EntityId> fallen;  ///< In this tick.
};

class Hunt {
 public:
  static constexpr float width = 120, height = 80;
  static constexpr float tick_seconds = 0.2F;
  static constexpr std::uint32_t usual_ticks = 900;

  template <Commander T>
  Hunt(std::uint64_t seed, const T& commander)
      : ai({.seed = seed, .tick_seconds = tick_seconds}), random_(seed) {
    const Point den{width / 2, height / 2};
    const EntityId old_one = world.add({.kinds = alpha, .position = den});
    ai.spawn(world, old_one, Alpha{});
    leader = example::or_refuse(ai.add_node({.name = "alpha"}, old_one));
    example::or_refuse(ai.set_commander(leader, commander));
    for (int i = 0; i < 5; ++i) add_wolf(den + random_.direction() * 3);
    for (int i = 0; i < 6; ++i) add_deer();
  }

  template <class Watcher = Observer>
  void step(Watcher&& observer = {}) {
    ai.tick(world, observer);
    for (const EntityId prey : world.fallen) {
      if (!world.alive(prey)) continue;
      ++catches;
      last_kill = world.position(prey);
      ai.despawn(world, prey, ExitReason::died, observer);
      world.remove(prey);
      add_deer();
    }
    world.fallen.clear();
    world.step(ai);
    // A deer hears a wolf from 5 m when it is still, 10 m at a trot and 15 m at a sprint.
    for (const EntityId id : wolves_) {
      sim::Body body = world.body(id);
      body.loudness = 1 + length(body.velocity) / wolf_trot;
      world.set_body(id, body);
    }
  }

  /// Runs for the usual three minutes, and returns the catches.
  std::uint32_t finish() {
    while (ai.clock().now < usual_ticks) step();
    return catches;
  }

  Valley world;
  AISystem<Valley, Wolf, Alpha, Deer, BehaviorStateMachine, NeuralCommander> ai;
  NodeId leader;
  std::uint32_t catches = 0;
  std::optional<Point> last_kill;

 private:
  void add_wolf(Point place) {
    const EntityId id = wolves_.emplace_back(world.add({.kinds = wolf, .position = place}));
    ai.spawn(world, id, Wolf{});
    const NodeId node = example::or_refuse(ai.add_node({.parent = leader}, id));
    InstinctModule& instincts = ai.node(node)->instincts();
    instincts.set({.when_set = key_id<Target>, .reports = "prey"});
    instincts.set({.when_set = key_id<Ready>, .reports = "ready"});
    instincts.set({.when_set = key_id<Close>, .reports = "close"});
    instincts.set({.when_set = key_id<Bolting>, .reports = "bolting"});
    instincts.set({.when_set = key_id<Flagging>, .reports = "flagging"});
    instincts.set({.when_set = key_id<Tired>, .reports = "tired"});
    instincts.set({.name = "pant", .action = Rest{}, .when_set = key_id<Winded>});
  }

  /// Out of the wolves' sight, if a few tries find such a place.
  void add_deer() {
    Point place;
    for (int attempt = 0; attempt < 20; ++attempt) {
      place = {random_.uniform(10, width - 10), random_.uniform(10, height - 10)};
      const auto too_close = [&](EntityId id) { return distance(world.position(id), place) < 25; };
      if (std::none_of(wolves_.begin(), wolves_.end(), too_close)) break;
    }
    ai.spawn(world, world.add({.kinds = deer, .position = place}), Deer{});
  }

  Random random_;
  std::vector<EntityId> wolves_;
};

}  // namespace pack
