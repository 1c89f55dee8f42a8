// Two teams of troopers, and a game that meddles with them as its seed and the clock say.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>
#include "game/trooper.hpp"

namespace troopers {

struct Yard : sim::World {
  using Intents = wits::Intents<Request<Gesture>>;
  using World::apply;

  Animator animator;
  WITS_FIELDS(base(), animator)

  void apply(EntityId id, const Request<Gesture>& request) { animator.start(id, request); }
  void apply(EntityId id, Abandoned request) { animator.stop(id, request); }
};

struct Skirmish {
  static constexpr EntityId player{0}, first_seat{1};
  static constexpr std::uint32_t seats = 3;

  Yard yard;
  AISystem<Yard, Trooper> ai;

  explicit Skirmish(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : ai({.seed = 1,
            .tick_seconds = 0.1F,
            .close_distance = 10,
            .distant_think_seconds = 0.5F,
            .dormant_distance = 30,
            .awake_seconds = 0.5F,
            .max_events = 2},
           memory) {
    ai.add_player(yard.add({}));
    for (std::uint32_t i = 0; i < seats; ++i)
      yard.add({.kinds = bench, .position = {3 * static_cast<float>(i), 2}});
  }

  EntityId add(Point at, Kinds team = red) {
    const EntityId id = yard.add({.kinds = team, .position = at});
    ai.spawn(yard, id, Trooper{});
    return id;
  }
  Trooper& operator[](EntityId id) { return *ai.get<Trooper>(id); }

  /// The reds outnumber the blues, so they must take turns. One in six is too far off to be awake.
  void muster(std::uint32_t count) {
    ai.set_hostile(red, blue);
    Config config = ai.config();
    config.max_thinks = count / 2;  // So that some have sounds yet to think about.
    ai.set_config(config);
    Random random(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      add({random.uniform(0, 10) + (i % 6 == 5 ? 50.0F : 0.0F), random.uniform(0, 10)},
          i % 4 == 0 ? blue : red);
    }
  }

  void meddle() {
    const Tick now = ai.clock().now;
    Random random(7, now);
    const auto anyone = [&] {
      return EntityId(1 + seats + random.below(static_cast<std::uint32_t>(ai.size())));
    };
    const EntityId someone = anyone();
    for (std::uint32_t i = 1, hurts = random.below(4); i <= hurts; ++i)
      ai.tell(someone, Hurt{anyone(), {1, 2}, now * 4 + i});
    take_a_hand(ai, yard, random, someone, player, first_seat, Observer{});
  }

  void step() {
    yard.step(ai);
    yard.animator.step(ai);
  }
  void tick(int times = 1) {
    for (int i = 0; i < times; ++i) {
      ai.tick(yard);
      step();
    }
  }
  /// It ends with the meddling, so that a save catches what has yet to take effect.
  void play(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      tick();
      meddle();
    }
  }

  std::uint64_t hash() const { return state_hash(ai, yard); }
};

}  // namespace troopers
