// A green with a few houses. Nobody dies here: whoever is caught starts again somewhere else.
#pragma once

#include <cstdint>
#include <vector>
#include <wits/sim/world.hpp>
#include "creatures.hpp"

namespace village {

class Village : public sim::World {
 public:
  using World::apply;

  std::uint64_t sheep_caught = 0;
  std::uint64_t wolves_caught = 0;

  explicit Village(auto& ai) : World({.avoid = true}), random_(ai.config().seed) {
    GridMap green(48, 32);
    for (const Vec2 house : {Vec2{8, 6}, Vec2{22, 4}, Vec2{36, 9}, Vec2{13, 22}, Vec2{31, 23}}) {
      for (int cell = 0; cell < 12; ++cell)
        green.set_blocked(static_cast<int>(house.x) + cell % 4,
                          static_cast<int>(house.y) + cell / 4, true);
    }
    set_map(green);
    for (int i = 0; i < 6; ++i) ai.spawn(*this, add({sheep, anywhere()}), HuntingSheep{});
    for (int i = 0; i < 5; ++i) ai.spawn(*this, add({wolf, anywhere()}), PlayfulWolf{});
    for (int i = 0; i < 3; ++i) ai.spawn(*this, add({villager, anywhere()}), Villager{});
  }

  void apply(EntityId hunter, const Fire<Vec3>& shot) { catches_.push_back({hunter, shot.target}); }

  /// The rest of a tick, once the creatures have thought.
  void advance(auto& ai) {
    for (const auto [hunter, prey] : catches_) {
      ++(kinds(prey) == sheep ? sheep_caught : wolves_caught);
      set_body(prey, {kinds(prey), anywhere()});
      if (Villager* const fed = ai.template get<Villager>(hunter)) fed->hunger = 0;
    }
    catches_.clear();
    step(ai);
  }

  WITS_FIELDS(base(), sheep_caught, wolves_caught, random_)

 private:
  struct Catch {
    EntityId hunter;
    EntityId prey;
  };

  Point anywhere() {
    for (;;) {
      const Point place{random_.uniform(0, 48), random_.uniform(0, 32)};
      if (map()->is_clear(place, place, 0.5F)) return place;
    }
  }

  Random random_;
  std::vector<Catch> catches_;  // Empty between ticks.
};

}  // namespace village
