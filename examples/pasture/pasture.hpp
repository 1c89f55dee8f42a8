// The game around the creatures: bites, grass that grows back, lambs, and a person who strolls.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>
#include <wits/sim/world.hpp>
#include "creatures.hpp"
#include "field.hpp"

namespace pasture {

struct Head {
  std::uint32_t sheep = 60;
  std::uint32_t wolves = 3;
};

/// The brains that new sheep and wolves are copied from.
template <class SheepBrain, class WolfBrain>
struct Breeds {
  SheepBrain sheep;
  WolfBrain wolf;
};

inline Config ai_config(std::uint64_t seed) {
  return {.seed = seed,
          .tick_seconds = 0.1F,
          .close_distance = 50,
          .distant_think_seconds = 0.5F,
          .dormant_distance = 200};
}

class Pasture : public sim::World {
 public:
  using World::apply;

  EntityId player;
  std::uint64_t catches = 0;
  std::uint64_t lambs = 0;
  std::uint64_t tufts_eaten = 0;

  Pasture() = default;
  /// `ground` must be of `field`, and not empty.
  Pasture(const GridMap& field, const OpenGround& ground, Head head, auto& ai, const auto& breeds)
      : World({.avoid = has_elbow_room(head.sheep + head.wolves, ground)}) {
    set_map(field);
    Random random(ai.config().seed, placing);
    player = add({.kinds = person, .position = ground.any(random)});
    ai.add_player(player);
    for (const sim::Body& body : scatter(head.sheep, {sheep}, ground, random))
      ai.spawn(*this, add(body), breeds.sheep);
    for (const sim::Body& body : scatter(head.wolves, {wolf}, ground, random))
      ai.spawn(*this, add(body), breeds.wolf);
    for (const sim::Body& body : scatter(head.sheep + 10, tuft({}), ground, random)) add(body);
  }

  /// Of two that bite one tuft in a tick, only the first eats.
  void apply(EntityId /*eater*/, const Eat& eat) {
    if (!alive(eat.food)) return;
    roots_.push_back({position(eat.food)});
    remove(eat.food);
    ++tufts_eaten;
  }
  void apply(EntityId /*biter*/, const Fire<Vec3>& bite) { bitten_.push_back(bite.target); }

  /// The rest of a tick, once the creatures have thought.
  void advance(auto& ai, const auto& breeds, auto& observer) {
    for (const EntityId victim : bitten_) {
      if (!alive(victim)) continue;
      ai.despawn(*this, victim, ExitReason::died, observer);
      remove(victim);
      ++catches;
    }
    bitten_.clear();
    Random random(ai.config().seed, nature, ai.clock().now);
    regrow(ai.clock().tick_seconds);
    lamb(ai, breeds.sheep, random);
    if (!steered_ && move_status(player) != MoveStatus::moving) stroll(random);
    step(ai);
  }

  /// Takes the person over from here on.
  void steer(Vec3 direction) {
    steered_ = true;
    apply(player, MoveTo<Vec3>{position(player) + direction * 2, 5});
  }

  WITS_FIELDS(base(), player, catches, lambs, tufts_eaten, roots_)

  Result<> after_load() {
    if (Result<> sound = World::after_load(); !sound) return sound;
    if (map() == nullptr || !alive(player)) return Error{"the pasture lacks its map or its player"};
    return {};
  }

 private:
  /// Streams of random numbers that no creature's id is.
  static constexpr std::uint64_t placing = ~0ULL - 1, nature = ~0ULL - 2;

  struct Root {
    Point place;
    float seconds = 15;  ///< Until it is a tuft again.
    WITS_FIELDS(place, seconds)
  };

  /// Avoidance costs time even for a dormant body, and cannot help in a crush.
  static bool has_elbow_room(std::uint32_t animals, const OpenGround& ground) {
    return animals <= 5000 && animals <= ground.square_metres() / 2;
  }

  /// Neighbours come together in the list, and so in memory, which spares a huge flock many cache
  /// misses.
  static std::vector<sim::Body> scatter(std::uint32_t count, const sim::Body& model,
                                        const OpenGround& ground, Random& random) {
    std::vector<sim::Body> bodies(count, model);
    for (sim::Body& body : bodies) {
      body.position = ground.any(random);
      if (body.kinds != grass) body.facing = random.direction();
    }
    const auto tile = [](const sim::Body& body) {
      return static_cast<int>(body.position.y / 128) * 64 + static_cast<int>(body.position.x / 128);
    };
    std::ranges::stable_sort(bodies, {}, tile);
    return bodies;
  }

  static sim::Body tuft(Point place) {
    return {.kinds = grass, .position = place, .radius = 0, .loudness = 0};
  }

  void regrow(float seconds) {
    for (Root& root : roots_) {
      root.seconds -= seconds;
      if (root.seconds <= 0) add(tuft(root.place));
    }
    std::erase_if(roots_, [](const Root& root) { return root.seconds <= 0; });
  }

  /// The more are missing from the flock, the likelier a birth beside one of those that are left.
  void lamb(auto& ai, const auto& brain, Random& random) {
    const auto missing = static_cast<float>(catches - lambs);
    if (!random.chance(missing * ai.clock().tick_seconds / 10)) return;
    const EntityId ewe = bodies()[random.below(static_cast<std::uint32_t>(bodies().size()))];
    if (kinds(ewe) != sheep) return;
    ai.spawn(*this, add({sheep, position(ewe), random.direction()}), brain);
    ++lambs;
  }

  void stroll(Random& random) {
    const Point to = position(player) + random.direction() * 15;
    if (!map()->blocked(to)) apply(player, MoveTo<Vec3>{to, 1.4F, true, true});
  }

  std::vector<Root> roots_;
  std::vector<EntityId> bitten_;  // Empty between ticks.
  bool steered_ = false;          // Belongs to the keyboard, not to the game.
};

}  // namespace pasture
