// The game whose saves are in files/.
#pragma once

#include <array>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>
#include "release/names.hpp"

inline std::string read_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(WITS_SOURCE_DIR "/tests/" + path, std::ios::binary).rdbuf();
  return bytes.str();
}

struct Hideout : Key<Cover> {};
struct Ammo : Key<int> {};
struct Scared : Key<bool> {
  static constexpr float memory_seconds = 6;
};

/// Stands on a spot that it has claimed, and fails if another has it.
struct Occupy {
  EntityId spot{};
  float seconds = 5;
  WITS_FIELDS(spot, seconds)

  struct State {
    Moment until;
    WITS_FIELDS(until)
  };

  void enter(Context& self, State& state) const {
    if (!self.resuming()) state.until = self.clock().now + self.clock().ticks(seconds);
  }
  Status execute(Context& self, State& state) const {
    if (self.claim(spot) == ClaimStatus::taken) return Status::failed;
    return self.clock().now < state.until ? Status::running : Status::done;
  }
};

/// Cannot be interrupted at first. Its tuning has each sort of value that a file can give.
struct Taunt {
  Team team = Team::red;
  Kinds at{};
  Cover from{};
  Name line{};
  int times = 1;
  WITS_FIELDS(team, at, from, line, times)

  static void enter(Context& self) { self.hold(3); }
  static Status execute(Context& self) {
    return self.action_seconds() < 4 ? Status::running : Status::done;
  }
};

using Errand = Sequence<Wait, GoTo, ReturnHome>;
using AllKeys =
    Keys<Predator, Food, Friend, Flock, Leader, Target, LastSeen, Hideout, Ammo, Scared>;
using AllActions = Actions<FleePredator, GotoFood, Forage, FlockWithFriends, Play, Boids,
                           FollowLeader, Chase, Attack, SearchLastSeen, WanderSimple, RandomWalk,
                           GoTo, ReturnHome, Patrol, KeepFormation, Wait, Errand, Occupy, Taunt>;

/// Each bundled action is a role. The creature file has a species for each, "role0" and so on.
inline constexpr std::array<std::string_view, 18> roles{
    "FleePredator", "GotoFood",
    "Forage",       "FlockWithFriends",
    "Play",         "Boids",
    "FollowLeader", "Chase",
    "Attack",       "SearchLastSeen",
    "WanderSimple", "RandomWalk",
    "GoTo",         "ReturnHome",
    "Patrol",       "KeepFormation",
    "Wait",         "Sequence<Wait,GoTo,ReturnHome>"};

/// Calls `use` with the action of a role, tuned to go on for a long time.
void with_role(int role, Point home, auto&& use) {
  const auto offer = [&](const auto& action) {
    if (role-- == 0) use(action);
  };
  offer(FleePredator{.speed = 0.5F, .safe_distance = 60});
  offer(GotoFood{.speed = 0.6F, .pathfind = true});
  offer(Forage{.speed = 5, .reach = 2, .bite_seconds = 9, .pathfind = true});
  offer(FlockWithFriends{.min_gap = 1, .max_gap = 9, .speed = 1.5F});
  offer(Play{.radius = 3, .speed = 2, .turn_seconds = 4});
  offer(Boids{.speed = 1, .gap = 3, .separation = 2, .alignment = 2, .cohesion = 1, .homing = 1});
  offer(FollowLeader{.gap = 3, .speed = 0.7F});
  offer(Chase{.speed = 0.8F, .reach = 1, .leash = 40, .lead_seconds = 2, .pathfind = true});
  offer(Attack{.range = 5, .speed = 2, .aim_seconds = 0.5F, .cooldown_seconds = 2});
  offer(SearchLastSeen{.speed = 4, .radius = 3, .seconds = 30});
  offer(WanderSimple{.radius = 3, .speed = 0.9F});
  offer(RandomWalk(2, 0.8F, 3));
  offer(GoTo(home + Vec3{0, 12}, 0.9F, 1));
  offer(ReturnHome{.speed = 0.4F, .reach = 0.5F, .leash = 1});
  offer(Patrol{.path = {home, home + Vec3{2, 0}, home + Vec3{2, -4}}, .pause_seconds = 0.5F});
  offer(KeepFormation{.speed = 1});
  offer(Wait{8});
  offer(Errand{Wait{1}, GoTo(home + Vec3{0, 12}, 0.7F), ReturnHome{.speed = 3}});
}

struct Actor : AIPlayer<Actor, AllKeys, AllActions> {
  static constexpr Senses senses{
      .interests = game::prop | game::foe, .sight = 9, .hearing = 2, .quotas = {{game::prop, 3}}};
  int role = -1;
  Team team = Team::blue;
  Awareness awareness{};
  int noises = 0;
  std::vector<EntityId> met;
  WITS_FIELDS(role, team, awareness, noises, met)

  void analyze_world(const Percepts& seen) {
    const Sighting* const prop = seen.nearest(game::prop);
    remember<Predator>(prop);
    remember<Food>(prop);
    remember<Friend>(prop);
    remember<Leader>(prop);
    remember<LastSeen>(prop);
    remember<Flock>(flockmates(seen.all(game::prop)));
    remember<Target>(seen.nearest(game::prop | game::foe));
    remember<Hideout>(Cover{home(), 1.5F});
    remember<Ammo>(30 - noises);
    if (awareness.update(prop, context().elapsed_seconds())) remember<Scared>(true);
    if (prop != nullptr && met.empty()) met.push_back(prop->id);
    noises += static_cast<int>(seen.noises().size());
  }

  void choose_action(auto& choice) const {
    with_role(role, home(), [&](const auto& action) { choice.attempt(action); });
  }
};

struct Extra : FileCreature<Extra, AllKeys, AllActions> {
  int cues = 0;
  WITS_FIELDS(base(), cues)

  void analyze_world(const Percepts& seen) {
    remember<Flock>(flockmates(seen.all(game::prop)));
    FileCreature::analyze_world(seen);
    ++cues;
  }
};

/// Keeps one child at work, and counts how often it has finished.
struct Foreman {
  OrderId awaited{};
  NodeId worker{};
  int finished = 0;
  WITS_FIELDS(awaited, worker, finished)

  void command(Squad& squad) {
    for (const Report& report : squad.reports()) {
      if (report.order != awaited || awaited == OrderId::none) continue;
      awaited = {};
      ++finished;
    }
    if (awaited != OrderId::none || squad.size() == 0) return;
    worker = squad.best_placed({0, 0});
    awaited = squad.order(worker, {.action = Wait{2}});
  }
};

struct Level : sim::World {
  using World::apply;
  using World::World;
  void apply(EntityId /*who*/, const Fire<Vec3>& /*shot*/) { ++shots; }
  void apply(EntityId /*who*/, const Eat& /*bite*/) { ++bites; }

  int shots = 0;
  int bites = 0;
  WITS_FIELDS(base(), shots, bites)
};

using Minds = AISystem<Level, Actor, Extra, BehaviorStateMachine, NeuralCommander, Foreman>;

struct Game {
  Bestiary<Extra> bestiary{
      {{game::actor, "actor"}, {game::prop, "prop"}, {game::foe, "foe"}, {game::person, "person"}}};
  Level level;
  Minds minds{{.tick_seconds = ai::tick_seconds}};

  Result<> read_creatures(std::string_view text = read_file("release/files/creatures.toml")) {
    return load_creature_file(bestiary, text, "creatures.toml");
  }

  /// With no `dropped`, so whatever has no home fails it.
  Result<> open(std::string_view bytes) {
    if (Result<> read = read_creatures(); !read) return read;
    if (Result<> loaded = load(bytes, minds, level); !loaded) return loaded;
    return bestiary.adopt(minds);
  }

  EntityId add_actor(Point at, int role = -1) {
    const EntityId id = level.add({.kinds = game::actor, .position = at});
    minds.spawn(level, id, Actor{})->role = role;
    return id;
  }

  EntityId add_extra(Point at, std::string_view species) {
    const EntityId id = level.add({.kinds = game::actor, .position = at});
    minds.spawn(level, id, *bestiary.create(species));
    return id;
  }

  /// Gives nodes all that the creature file has for them.
  void appoint_from_file() {
    for (const char* const name : {"drill", "captain"}) {
      const NodeId id = *minds.add_node({.name = name});
      static_cast<void>(minds.set_commander(id, *bestiary.commander(name)));
    }
    const Extra scout = *bestiary.create("scout");
    AINode& node = *minds.node(*minds.add_node({.name = "scout"}, add_extra({1, 1}, "scout")));
    for (const Instinct& instinct : scout.node_instincts()) node.instincts().set(instinct);
  }

  /// Makes it a place to put the parcel in: it has the bodies, and no creature.
  void await_parcel() {
    for (int i = 0; i < 64; ++i) level.add({.position = {static_cast<float>(i), 0}});
    run(50);
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      minds.tick(level);
      level.step(minds);
    }
  }

  AINode& node(std::string_view name) { return *minds.node(minds.find_node(name)); }

  std::string_view doing(EntityId id) const {
    const Actor* const actor = minds.get<Actor>(id);
    return actor != nullptr ? actor->running_name() : minds.get<Extra>(id)->running_name();
  }
};
