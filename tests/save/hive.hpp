// A game whose types version 1.0 named differently under each compiler. hive_gcc.wits and
// hive_clang.wits are `wits::save(hive.ai, hive.world)` after `hive.start()`, built with the
// headers of 1.0 by g++ 12 and clang 16.
#pragma once

#include <cstdint>
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>
#include <wits/system/ai_system.hpp>

namespace hive {

using namespace wits;

template <class, class>
struct Tally : Key<int> {};

template <class, class>
struct Hum {
  int pitch = 0;
  WITS_FIELDS(pitch)
  Status execute(Context& /*self*/) const { return pitch > 0 ? Status::running : Status::failed; }
};

template <class, class>
struct Queen {
  int turns = 0;
  WITS_FIELDS(turns)
  void command(Squad& /*squad*/) { ++turns; }
};

// g++ spelt the first argument in a way of its own, and clang the second.
using Pollen = Tally<std::int64_t, const char*>;
using Drone = Hum<std::int64_t, const char*>;
using Ruler = Queen<std::int64_t, const char*>;

template <class First, class Second>
struct Insect : AIPlayer<Insect<First, Second>, Keys<Pollen>, Actions<Drone>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};
using Bee = Insect<std::int64_t, const char*>;

struct Hive {
  sim::World world;
  AISystem<sim::World, Bee, Ruler> ai{{.think_seconds = 0}};

  /// One bee, which hums by an instinct for as long as it has pollen.
  void start() {
    const EntityId body = world.add({});
    ai.spawn(world, body, Bee{})->remember<Pollen>(7);
    const NodeId node = *ai.add_node({.name = "queen"}, body);
    static_cast<void>(ai.set_commander(node, Ruler{}));
    ai.node(node)->instincts().set({.action = Drone{440}, .when_set = key_id<Pollen>});
    run();
  }
  void run() {
    for (int i = 0; i < 5; ++i) ai.tick(world);
  }
};

}  // namespace hive
