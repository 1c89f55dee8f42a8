// What a think costs under orders in a tree of 10,000, against the same unit on its own.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/sim/world.hpp>
#include <wits/system/ai_system.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include "report.hpp"
#include "support/counting_memory.hpp"

namespace {

using namespace wits;

constexpr Kinds sheep = kind(0), wolf = kind(1);
constexpr std::uint32_t fan_out = 10;
constexpr std::uint32_t warm_up_ticks = 2;
constexpr std::uint32_t timed_ticks = 20;

struct Unit : AIPlayer<Unit, Keys<Predator, Friend>, Actions<FleePredator, WanderSimple>> {
  static constexpr Senses senses{
      .interests = wolf | sheep, .sight = 10, .fov_degrees = 240, .hearing = 3};
  static constexpr float hysteresis_seconds = 0;  // A queue has none, and the work must match.

  bool chooses_to_flee = true;

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(wolf));
    remember<Friend>(seen.nearest(sheep));
  }
  void choose_action(auto& choice) const {
    if (chooses_to_flee && choice.attempt(FleePredator{}, Priority::instinct)) return;
    choice.otherwise(WanderSimple{});
  }
};

enum class Setup : std::uint8_t {
  lone,
  ordered,    ///< It wanders under orders, and one unit in ten runs a state machine.
  reporting,  ///< As well, it flees by an instinct, whose reports climb the tree.
};

struct Scene {
  std::uint32_t units = bench::sized(10000U, 400);
  float side = bench::sized(480.0F, 96);  // About the density of the think benchmark.
  test::CountingMemory memory;
  sim::World world;
  AISystem<sim::World, Unit, BehaviorStateMachine> ai{{.tick_seconds = 0.1F}, &memory};

  explicit Scene(Setup setup) {
    Random random(1);
    const auto anywhere = [&] { return Point{random.uniform(0, side), random.uniform(0, side)}; };
    for (std::uint32_t i = 0; i < units; ++i) {
      Unit unit;
      unit.chooses_to_flee = setup != Setup::reporting;
      ai.spawn(world, world.add({sheep, anywhere()}), unit);
    }
    if (setup != Setup::lone) enlist(setup == Setup::reporting);
    for (std::uint32_t i = 0; i < units / 100; ++i) world.add({wolf, anywhere()});
    run(100);
  }

  /// As in the think benchmark, index upkeep, commit and movement are all part of a think's cost.
  void run(std::uint32_t ticks) {
    for (; ticks != 0; --ticks) {
      ai.tick(world);
      world.step(ai);
    }
  }

  void enlist(bool with_instinct) {
    const Order roam{WanderSimple{}};
    const BehaviorStateMachine machine = *BehaviorStateMachine::build(
        {{"muster", {{roam}}}, {"calm"}, {"alarm"}},
        {{"muster", "calm"}, {"calm", "alarm", {"wolf"}}, {"alarm", "calm", {.clear = "wolf"}}});
    std::vector<NodeId> nodes;
    for (const EntityId body : world.bodies()) {
      const std::size_t i = nodes.size();
      nodes.push_back(*ai.add_node({.parent = i != 0 ? nodes[(i - 1) / fan_out] : NodeId{}}, body));
      if (i < units / fan_out) bench::require(bool(ai.set_commander(nodes[i], machine)), "set up");
      if (with_instinct)
        ai.node(nodes[i])->instincts().set({.action = FleePredator{}, .reports = "wolf"});
    }
    ai.order(nodes[0], roam);
  }

  std::uint32_t count_fleeing() const {
    std::uint32_t count = 0;
    ai.for_each_creature([&](EntityId /*body*/, const Unit& unit) {
      count += unit.running<FleePredator>() ? 1U : 0U;
    });
    return count;
  }

  bool all_have_orders() const {
    std::uint32_t orders = 0;
    ai.for_each_node([&](const AINode& node) {
      for (const Command& command : node.queue()) orders += command.source == Source::order ? 1 : 0;
    });
    return orders == units;
  }
};

struct Hunter : AIPlayer<Hunter, Keys<Target>, Actions<Chase>> {
  static constexpr Senses senses = Unit::senses;

  EntityId quarry;  ///< Nobody, if it is left to an order.

  void analyze_world(const Percepts& /*seen*/) {
    if (const auto seen = quarry ? context().perceive(quarry) : std::nullopt)
      remember<Target>(*seen);
  }
  void choose_action(auto& choice) const { choice.attempt(Chase{.speed = 1}); }
};

/// Each unit chases a quarry of its own, which walks ahead of it: by choice, or as an order's
/// target.
struct Hunt {
  std::uint32_t units = bench::sized(10000U, 400);
  sim::World world;
  AISystem<sim::World, Hunter> ai{{.tick_seconds = 0.1F}};

  explicit Hunt(bool ordered) {
    Random random(1);
    const float side = bench::sized(640.0F, 128);
    std::vector<NodeId> nodes;
    for (std::uint32_t i = 0; i < units; ++i) {
      const Point start{random.uniform(0, side), random.uniform(0, side)};
      const Point ahead = start + Vec3{4, 0};
      const EntityId body = world.add({sheep, start});
      const EntityId quarry = world.add({wolf, ahead});
      world.apply(quarry, MoveTo<Vec3>{ahead + Vec3{1000, 0}, 1});
      Hunter hunter;
      if (!ordered) hunter.quarry = quarry;
      ai.spawn(world, body, hunter);
      if (!ordered) continue;
      nodes.push_back(*ai.add_node({.parent = i != 0 ? nodes[(i - 1) / fan_out] : NodeId{}}, body));
      ai.order(nodes.back(), {Chase{.speed = 1}, Sighting{quarry, ahead}});
    }
  }

  void run(std::uint32_t ticks) {
    for (; ticks != 0; --ticks) {
      ai.tick(world);
      world.step(ai);
    }
  }

  bool all_chase() const {
    std::uint32_t count = 0;
    ai.for_each_creature([&](EntityId body, const Hunter& one) {
      count += one.running<Chase>() && world.velocity(body).x > 0.5F ? 1U : 0U;
    });
    return count == units;
  }
};

bench::Case timed(const char* name, auto& scene) {
  return {name, [&] { scene.run(timed_ticks); }, static_cast<double>(scene.units) * timed_ticks,
          [&] { scene.run(warm_up_ticks); }};
}

void require_same_work(const Scene& tree, const Scene& lone) {
  bench::require(tree.all_have_orders(), "every unit is under orders");
  bench::require(tree.ai.thinks() == lone.ai.thinks(), "both sides thought as often");
  const int excess = static_cast<int>(tree.count_fleeing() - lone.count_fleeing());
  bench::require(std::abs(excess) < bench::sized(50, 5), "both sides flee as much");
}

}  // namespace

int main(int argc, char** argv) {
  bench::Report report(argc, argv);
  Scene lone(Setup::lone);
  Scene ordered(Setup::ordered);
  Scene reporting(Setup::reporting);

  constexpr std::size_t rounds = 21;
  constexpr std::size_t ticks = rounds * (warm_up_ticks + timed_ticks);
  const auto allocations = [&] {
    return ordered.memory.allocations + reporting.memory.allocations;
  };
  const std::size_t before = allocations();
  const std::vector<double> ns = report.time(
      {timed("lone", lone), timed("ordered", ordered), timed("with instinct", reporting)}, rounds);
  require_same_work(ordered, lone);
  require_same_work(reporting, lone);

  report.figure("lone_ns", ns[0]);
  report.figure("ordered_ns", ns[1]);
  report.figure("cost_vs_lone", ns[1] / ns[0], bench::at_most(1.5));
  report.figure("cost_vs_lone_with_instinct", ns[2] / ns[0]);
  report.figure("allocations_per_tick", static_cast<double>(allocations() - before) / ticks,
                bench::at_most(0));

  Hunt by_choice(false);
  Hunt by_order(true);
  const std::vector<double> chasing =
      report.time({timed("chasing by choice", by_choice), timed("by order", by_order)}, 11);
  bench::require(by_choice.all_chase() && by_order.all_chase(), "every unit is chasing");
  report.figure("cost_vs_lone_with_target", chasing[1] / chasing[0]);
  return report.print();
}
