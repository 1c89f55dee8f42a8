// Three creatures with their roles swapped. None needs an action of its own.
#pragma once

#include <wits/wits.hpp>

namespace village {

using namespace wits;

inline constexpr Kinds sheep = kind(0), wolf = kind(1), villager = kind(2);

/// Hunts wolves, and fears nothing.
struct HuntingSheep : AIPlayer<HuntingSheep, Keys<Target, Friend>,
                               Actions<Attack, Chase, FlockWithFriends, WanderSimple>> {
  static constexpr Senses senses{
      .interests = sheep | wolf, .sight = 12, .fov_degrees = 240, .hearing = 3};

  float hunger = 0;  ///< Seconds since it last caught anything.

  void roll_stats(Random& random) { hunger = random.uniform(0, 25); }

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(wolf));
    remember<Friend>(seen.nearest(sheep));
    hunger = running<Attack>() ? 0 : hunger + context().elapsed_seconds();
  }

  void choose_action(auto& choice) const {
    if (hunger > 25 && choice.attempt(Attack{.range = 1.4F, .speed = 0, .aim_seconds = 0})) return;
    if (hunger > 25 && choice.attempt(Chase{.speed = 4.5F, .pathfind = true})) return;
    // One that has strayed comes well back, so that it does not dither on the line.
    const bool strayed = distance_from_home() > (running<WanderSimple>() ? 8.0F : 12.0F);
    if (!strayed && choice.attempt(FlockWithFriends{.speed = 1})) return;
    choice.otherwise(WanderSimple{});
  }

  WITS_FIELDS(hunger)
};

/// Plays with anyone who is not a sheep, until it is tired.
struct PlayfulWolf : AIPlayer<PlayfulWolf, Keys<Predator, Friend>,
                              Actions<FleePredator, Play, Wait, WanderSimple>> {
  static constexpr Senses senses{
      .interests = sheep | wolf | villager, .sight = 14, .fov_degrees = 220, .hearing = 4};

  float energy = 0;  ///< Seconds of play left.

  void roll_stats(Random& random) { energy = random.uniform(5, 20); }

  void analyze_world(const Percepts& seen) {
    const Sighting* const ram = seen.nearest(sheep);
    if (ram != nullptr && ram->distance < 3) remember<Predator>(ram);
    remember<Friend>(seen.nearest(villager | wolf));
    if (running<Play>()) energy -= context().elapsed_seconds();
    if (running<Wait>()) energy += 3 * context().elapsed_seconds();
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(FleePredator{.speed = 3.5F})) return;
    if (energy < (running<Wait>() ? 20 : 0) && choice.attempt(Wait{})) return;
    if (choice.attempt(Play{})) return;
    choice.otherwise(WanderSimple{.radius = 8, .speed = 1.5F});
  }

  WITS_FIELDS(energy)
};

/// Hunts sheep with a bow, and plays with wolves between meals.
struct Villager
    : AIPlayer<Villager, Keys<Target, Friend>, Actions<Attack, ReturnHome, Play, WanderSimple>> {
  static constexpr Senses senses{
      .interests = sheep | wolf, .sight = 16, .fov_degrees = 200, .hearing = 4};

  float hunger = 0;  ///< Seconds since the game last told it of a catch.

  void roll_stats(Random& random) { hunger = random.uniform(0, 20); }

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(sheep));
    remember<Friend>(seen.nearest(wolf));
    hunger += context().elapsed_seconds();
  }

  void choose_action(auto& choice) const {
    if (hunger > 20 && choice.attempt(Attack{.range = 7, .pathfind = true})) return;
    if (choice.attempt(ReturnHome{.reach = 6, .leash = 22})) return;
    if (choice.attempt(Play{.radius = 2.5F, .speed = 2})) return;
    choice.otherwise(WanderSimple{});
  }

  WITS_FIELDS(hunger)
};

}  // namespace village
