// A creature that runs whichever bundled action a test hands it, in the ready-made world.
#pragma once

#include <doctest/doctest.h>
#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>

namespace rig {

using namespace wits;

inline constexpr Kinds actor = kind(0), threat = kind(1), food = kind(2), mate = kind(3),
                       prey = kind(4);

/// Reports its hooks to the world as bites of the entities 1001 (enter) and 2000 + reason (exit).
struct Probe {
  float seconds = 0.5F;
  struct State {
    Tick began = 0;
  };
  static void enter(Context& self, State& state) {
    state.began = self.clock().now;
    self.send(Eat{EntityId(1001)});
  }
  Status execute(Context& self, State& state) const {
    return self.clock().seconds_since(state.began) >= seconds ? Status::done : Status::running;
  }
  static void exit(Context& self, State& /*state*/, ExitReason reason) {
    self.send(Eat{EntityId(2000 + static_cast<unsigned>(reason))});
  }
};

using Errand = Sequence<GoTo, Wait, ReturnHome>;
using Probes = Sequence<Probe, GoTo, Probe>;
using Raid = Sequence<Chase, Forage, Attack>;
using Idle = Sequence<Wait, RandomWalk>;

template <class Self, class... A>
struct Runs
    : AIPlayer<Self, Keys<Predator, Food, Friend, Target, LastSeen, Leader, Flock>, Actions<A...>> {
  /// Attempted in order.
  std::vector<AnyAction> wishes;

  void choose_action(auto& choice) const {
    for (const AnyAction& wish : wishes) {
      if (((wish.get<A>() != nullptr && choice.attempt(*wish.get<A>())) || ...)) return;
    }
  }
};

struct Actor : Runs<Actor, FleePredator, GotoFood, FlockWithFriends, WanderSimple, Chase, Attack,
                    Play, Forage, Boids, ReturnHome, GoTo, Patrol, FollowLeader, KeepFormation,
                    SearchLastSeen, Wait, RandomWalk, Errand, Probes, Raid, Idle> {
  Senses senses{
      .interests = actor | threat | food | mate | prey, .sight = 20, .quotas = {{actor, 6}}};

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(threat));
    remember<Food>(seen.nearest(food));
    remember<Friend>(seen.nearest(mate));
    remember<Leader>(seen.nearest(mate));
    remember<Target>(seen.nearest(prey));
    remember<LastSeen>(seen.nearest(prey));
    remember<Flock>(flockmates(seen.all(actor)));
  }
};

struct Stage : sim::World {
  using World::apply;
  using World::World;

  std::vector<EntityId> bites, eaters, shots;
  bool aiming = false;
  bool fenced = false;    ///< Its walls stop feet and not eyes.
  bool unmapped = false;  ///< Only a body that walks into a wall learns of it.

  bool line_clear(Vec3 from, Vec3 to) const { return fenced || World::line_clear(from, to); }
  bool walk_clear(EntityId who, Vec3 from, Vec3 to) const {
    return unmapped || World::walk_clear(who, from, to);
  }

  void apply(EntityId who, const Eat& eat) {
    bites.push_back(eat.food);
    if (!alive(eat.food)) return;
    remove(eat.food);
    eaters.push_back(who);
  }
  void apply(EntityId /*who*/, const Fire<Vec3>& fire) { shots.push_back(fire.target); }
  void apply(EntityId who, const Aim<Vec3>& aim) {
    aiming = true;
    World::apply(who, aim);
  }
  void apply(EntityId who, ClearAim clear) {
    aiming = false;
    World::apply(who, clear);
  }
};

/// Such as "+Chase -Chase:done ".
struct Log : Observer {
  std::string text;

  void entered(const Context& /*self*/, std::string_view action) {
    text.append("+").append(action).append(" ");
  }
  void exited(const Context& /*self*/, std::string_view action, ExitReason reason) {
    constexpr const char* reasons[] = {"done", "failed", "preempted", "dormant", "died", "removed"};
    text.append("-").append(action).append(":");
    text.append(reasons[static_cast<int>(reason)]).append(" ");
  }

  int count(std::string_view part) const {
    int found = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++found;
    return found;
  }
};

struct Column {
  static void command(Squad& squad) { squad.form({.shape = Shape::column}); }
};

struct Rig {
  Stage world;
  AISystem<Stage, Actor, Column> ai;
  Log log;

  explicit Rig(float think_seconds = 0.1F, float tick_seconds = 0.1F, std::uint64_t seed = 0)
      : ai({.seed = seed, .tick_seconds = tick_seconds, .think_seconds = think_seconds}) {}

  EntityId spawn(Point place, std::initializer_list<AnyAction> wishes, Kinds kinds = actor) {
    const EntityId id = put(kinds, place);
    ai.spawn(world, id, Actor{})->wishes = wishes;
    return id;
  }
  Actor& brain(EntityId id) { return *ai.get<Actor>(id); }
  std::string_view doing(EntityId id) { return brain(id).running_name(); }

  /// A body with no brain.
  EntityId put(Kinds kinds, Point place) { return world.add({.kinds = kinds, .position = place}); }
  void walk(EntityId id, Point to, float speed) { world.apply(id, MoveTo<Vec3>{to, speed}); }
  void teleport(EntityId id, Point to) { world.set_body(id, {world.kinds(id), to}); }

  /// Cells from (left, top) to (right, bottom), on a map 60 m square.
  void wall(int left, int top, int right, int bottom) {
    if (world.map() == nullptr) world.set_map(GridMap(60, 60));
    for (int y = top; y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) world.map()->set_blocked(x, y, true);
    }
  }

  NodeId enlist(EntityId id, NodeId parent = {}) { return *ai.add_node({.parent = parent}, id); }

  void tick() {
    ai.tick(world, log);
    world.step(ai);
  }
  void run(float seconds, auto&& after_each_tick) {
    for (Tick left = ai.clock().ticks(seconds); left != 0; --left) {
      tick();
      after_each_tick();
    }
  }
  void run(float seconds) {
    run(seconds, [] {});
  }
  /// Whether an action exited within the time. It stops there.
  bool run_to_exit(float seconds) {
    const std::size_t from = log.text.size();
    for (Tick left = ai.clock().ticks(seconds); left != 0; --left) {
      tick();
      if (log.text.find('-', from) != std::string::npos) return true;
    }
    return false;
  }
  float seconds() const { return ai.clock().seconds_since(0); }

  Vec3 at(EntityId id) const { return world.position(id); }
  float gap(EntityId id, Point place) const { return distance(at(id), place); }
  float gap(EntityId a, EntityId b) const { return distance(at(a), at(b)); }
};

/// Counts the times that a body turns round, and how long it stands while told to move.
struct Gait {
  int reversals = 0;
  float stuck_seconds = 0;
  Vec3 last{};

  void watch(const Rig& r, EntityId id) {
    const Vec3 velocity = r.world.velocity(id);
    if (length(velocity) >= 0.2F) {
      reversals += static_cast<int>(dot(velocity, last) < 0);
      last = velocity;
    } else if (const MoveStatus status = r.world.move_status(id);
               status == MoveStatus::moving || status == MoveStatus::stuck) {
      stuck_seconds += r.ai.clock().tick_seconds;
    }
  }
};

inline constexpr float think_rates[] = {0.1F, 0.5F, 1.0F};

}  // namespace rig
