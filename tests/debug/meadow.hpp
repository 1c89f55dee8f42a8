// The creatures and the scene that the debugging tests share.
#pragma once

#include <doctest/doctest.h>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/goto_food.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/debug/tracer.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include "support/test_world.hpp"

namespace meadow {

using namespace wits;

struct Ewe : AIPlayer<Ewe, Keys<Predator, Food>, Actions<FleePredator, GotoFood, WanderSimple>> {
  static constexpr Senses senses{
      .interests = test::wolf | test::grass, .sight = 10, .fov_degrees = 90, .hearing = 2};

  EntityId trusted{};
  float daydreams = 0;  ///< The chance of overlooking anything.
  WITS_FIELDS(trusted, daydreams)

  bool ignores(const Sighting& other, Kinds /*kinds*/) const {
    return other.id == trusted || context().random().chance(daydreams);
  }
  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(test::wolf));
    remember<Food>(seen.nearest(test::grass));
  }
  void choose_action(auto& choice) const {
    if (choice.attempt(FleePredator{})) return;
    if (choice.attempt(GotoFood{})) return;
    choice.otherwise(WanderSimple{});
  }
};

template <class World = test::World>
struct Meadow {
  World world;
  AISystem<World, Ewe, BehaviorStateMachine> system{{.tick_seconds = 0.1F}};

  /// It faces along x.
  EntityId add_ewe(Point at = {}, const Ewe& ewe = {}) {
    const EntityId id = world.add({test::sheep, at});
    system.spawn(world, id, ewe);
    return id;
  }

  void scatter(int ewes, const Ewe& ewe = {}) {
    Random random(7);
    const auto spot = [&] { return Point{random.uniform(0, 30), random.uniform(0, 30)}; };
    for (int i = 0; i < ewes; ++i) add_ewe(spot(), ewe);
    for (int i = 0; i < 12; ++i) world.add({i % 4 == 0 ? test::wolf : test::grass, spot()});
    world.walls = {{{15, 5}, {15, 25}}};
  }

  void run(int ticks, auto&& observer) {
    for (int i = 0; i < ticks; ++i) {
      system.tick(world, observer);
      world.step(system);
    }
  }
};

inline TraceConfig named_kinds() {
  return {.kinds = {{test::sheep, "sheep"}, {test::wolf, "wolf"}, {test::grass, "grass"}}};
}

/// tests/inspector names a folder, to check these files with the page's reader and with dot.
inline void offer_file(const std::string& name, std::string_view text) {
  if (const char* const folder = std::getenv("WITS_TEST_OUTPUT")) {
    CHECK((std::ofstream(folder + ('/' + name), std::ios::binary) << text).good());
  }
}

inline bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace meadow
