// A headquarters with a few scouts under a neural commander, and weights that are set by hand.
#pragma once

#include <string>
#include <vector>
#include <wits/learn/neural_commander.hpp>
#include <wits/system/ai_system.hpp>
#include "support/test_world.hpp"

namespace troop {

using namespace wits;

struct Stand {
  static Status execute(Context& /*self*/) { return Status::running; }
};
struct Salute {
  static Status execute(Context& self) {
    self.report("saluted");
    return Status::done;
  }
};
struct Charge {
  using Needs = wits::Needs<Target>;
  static Status execute(Context& self, const Sighting& foe) {
    self.move_to(foe.position, {.speed = 0.1F});
    return Status::running;
  }
};

struct Scout : AIPlayer<Scout, Keys<Target>, Actions<Stand, Salute, Charge>> {
  static constexpr Senses senses{.interests = test::wolf, .sight = 5};
  void analyze_world(const Percepts& seen) {
    forget<Target>();
    remember<Target>(seen.nearest(test::wolf));
  }
  static void choose_action(auto& /*choice*/) {}
};

inline NeuralConfig config() {
  return {.topics = {"foe", "saluted"},
          .roles = {{"stand", {Stand{}}}, {"charge", {Charge{}}, "foe"}, {"salute", {Salute{}}}},
          .hidden = 1};
}

// The documented layout, for that config.
enum Role : std::size_t { stand, charge, salute };
enum Input : std::size_t {
  bias,
  own_foe,
  any_foe,
  share_foe,
  own_saluted,
  any_saluted,
  share_saluted,
  share_stand,
  share_charge,
  share_salute,
  time_in_role,
  hidden_unit
};

struct Wiring {
  std::vector<float> weights = std::vector<float>(11 + 3 * 3 * 12);

  Wiring& hidden(Input input, float weight) {
    weights[input] = weight;
    return *this;
  }
  Wiring& from(Role now, Role next, Input input, float weight) {
    weights[11 + (now * 3 + next) * 12 + input] = weight;
    return *this;
  }
  Wiring& always(Role next, Input input, float weight) {
    for (const Role now : {stand, charge, salute}) from(now, next, input, weight);
    return *this;
  }
  NeuralCommander commander() const {
    NeuralCommander built = *NeuralCommander::build(config());
    built.set_weights(weights);
    return built;
  }
};

/// Scouts stand 20 m apart along x, so a wolf is seen by one at most.
struct Troop {
  test::World world;
  AISystem<test::World, Scout, NeuralCommander> ai;
  NodeId headquarters;
  std::vector<EntityId> scouts;

  explicit Troop(const NeuralCommander& commander,
                 std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : ai({.tick_seconds = 0.1F}, memory), headquarters(*ai.add_node({})) {
    static_cast<void>(ai.set_commander(headquarters, commander));
    for (int i = 0; i < 3; ++i) enlist();
  }

  void enlist() {
    const EntityId id = world.add({test::sheep, {20.0F * static_cast<float>(scouts.size()), 0}});
    ai.spawn(world, scouts.emplace_back(id), Scout{});
    ai.node(*ai.add_node({.parent = headquarters}, id))
        ->instincts()
        .set({.when_set = key_id<Target>, .reports = "foe"});
  }
  EntityId wolf_by(int scout) {
    return world.add({test::wolf, {20.0F * static_cast<float>(scout), 3}});
  }

  /// Returns how many orders were delivered.
  std::size_t run(int ticks) {
    std::size_t orders = 0;
    for (int i = 0; i < ticks; ++i) {
      ai.tick(world);
      orders += ai.orders().size();
    }
    return orders;
  }

  std::string doing() const {
    std::string text;
    for (const EntityId id : scouts) {
      if (const auto* const scout = ai.get<Scout>(id))
        text.append(text.empty() ? "" : " ").append(scout->running_name());
    }
    return text;
  }
  std::string mode() const { return std::string(ai.node(headquarters)->mode()); }
};

}  // namespace troop
