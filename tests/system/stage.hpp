// Puppets in a system, on the three sorts of engine that scheduling tells apart.
#pragma once

#include <deque>
#include <wits/system/ai_system.hpp>
#include "support/centimetre_world.hpp"
#include "support/puppet.hpp"

namespace stage {

using namespace wits;
using Ticks = std::vector<Tick>;

/// Hands over its bodies, and lets a test act from inside `apply`.
struct Indexed : test::World {
  std::function<void(Handle)> on_move, on_eat;

  using World::apply;
  void apply(Handle id, const MoveTo<Vector>& move) {
    World::apply(id, move);
    if (on_move) on_move(id);
  }
  void apply(Handle id, Eat eat) {
    World::apply(id, eat);
    if (on_eat) on_eat(id);
  }
};

using Queried = test::CentimetreWorld<Up::y>;

/// Only x counts as distance.
struct OwnMetric : test::CentimetreWorld<Up::z> {
  float think_distance(Handle id) const { return static_cast<float>(position(id).x); }
};

/// In ticks: every 2 within 10 m, every 10 at 90 m, dormant beyond, and awake for 6.
inline constexpr Config paced{.tick_seconds = 0.125F,
                              .think_seconds = 0.25F,
                              .close_distance = 10,
                              .distant_think_seconds = 1.25F,
                              .dormant_distance = 90,
                              .awake_seconds = 0.75F};
inline constexpr Config every_tick{.think_seconds = 0};

template <class W = Indexed>
struct Stage {
  W world;
  AISystem<W, test::Puppet> ai;
  std::deque<test::Script> scripts;  ///< One for each body.

  explicit Stage(const Config& config = paced) : ai(config) {}

  test::Script& operator[](EntityId id) { return scripts.at(id.value()); }

  EntityId add_body(Kinds kinds, Point at) {
    scripts.emplace_back();
    return world.add({kinds, at});
  }
  EntityId add(Point at = {}, Kinds kinds = test::sheep) {
    const EntityId id = add_body(kinds, at);
    ai.spawn(world, id, test::Puppet(scripts.back()));
    return id;
  }
  EntityId add_player(Point at = {}) {
    const EntityId id = add_body(test::player, at);
    ai.add_player(id);
    return id;
  }

  void run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) ai.tick(world);
  }
  /// Forgets what has happened so far.
  void wipe() {
    for (test::Script& script : scripts) {
      script.log.clear();
      script.thinks.clear();
    }
    world.intents.clear();
  }
};

}  // namespace stage
