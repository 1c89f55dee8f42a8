// One fight between two equal squads, from the first step to the last man or the time limit.
#pragma once

#include <cstdint>
#include <string_view>
#include "skirmish/commanders.hpp"
#include "skirmish/soldier.hpp"
#include "support/refuse.hpp"

namespace skirmish {

/// In place of a commander: each man just attacks the nearest enemy.
struct Charge {};

class Fight {
 public:
  static constexpr int squad_size = 5;
  static constexpr float tick_seconds = 0.1F;
  static constexpr std::uint32_t most_ticks = 1200;

  Adapter world;
  AISystem<Adapter, Soldier, Sergeant, Brain> ai;

  Fight(std::uint64_t seed, const auto& blue_commander, const auto& red_commander)
      : world(seed), ai({.seed = seed, .tick_seconds = tick_seconds}) {
    ai.set_hostile(blue, red);
    muster(Side::blue, blue_commander);
    muster(Side::red, red_commander);
  }

  void step(auto&... observer) {
    world.shots.clear();
    ai.tick(world, observer...);
    world.step(
        tick_seconds, [&](entt::entity who, auto ticket, auto how) { ai.answer(who, ticket, how); },
        [&](entt::entity who) { ai.despawn(world, who, ExitReason::died, observer...); });
  }

  bool is_over() const {
    return world.standing(Side::blue) == 0 || world.standing(Side::red) == 0 ||
           ai.clock().now >= most_ticks;
  }

  /// The side with more men standing.
  std::string_view winner() const {
    const int lead = world.lead_of(Side::blue);
    return lead > 0 ? "blue" : lead < 0 ? "red" : "draw";
  }

  /// Plays it to the end, and returns blue's lead.
  int finish() {
    while (!is_over()) step();
    return world.lead_of(Side::blue);
  }

 private:
  template <class Leader>
  void muster(Side side, const Leader& commander) {
    const bool is_blue = side == Side::blue;
    const NodeId squad = example::or_refuse(ai.add_node({.name = is_blue ? "blue" : "red"}));
    if constexpr (Commander<Leader>) example::or_refuse(ai.set_commander(squad, commander));
    for (int i = 0; i < squad_size; ++i) {
      const Vec2 start{is_blue ? 2.5F : level_width - 2.5F, 7 + 4 * static_cast<float>(i)};
      const entt::entity man = world.create(
          {.position = start, .facing = {is_blue ? 1.0F : -1.0F, 0}}, Trooper{.side = side});
      Soldier soldier;
      soldier.charges = !Commander<Leader>;
      soldier.goal = {level_width - start.x, start.y};
      ai.spawn(world, man, soldier);
      example::or_refuse(ai.add_node({.parent = squad}, man));
    }
  }
};

}  // namespace skirmish
