// A small game with every kind of state that a save holds. The format-1 fixture was written from
// these types, so they may gain fields, keys and actions, but must not lose any.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>
#include "game/trooper.hpp"

namespace cast {

using namespace wits;

inline constexpr Kinds sheep = kind(0), hunter = kind(1), grass = kind(2), person = kind(3);

struct Den : Key<Point> {
  static constexpr float memory_seconds = 30;
};

struct Sheep : AIPlayer<Sheep, Keys<Predator, Food, Friend, Den>,
                        Actions<FleePredator, GotoFood, FlockWithFriends, WanderSimple>> {
  static constexpr Senses senses{
      .interests = hunter | grass | sheep, .sight = 8, .fov_degrees = 240, .hearing = 3};

  float wool = 0;
  std::uint16_t noises_heard = 0;
  WITS_FIELDS(wool, noises_heard)

  void roll_stats(Random& random) { wool = random.uniform(1, 2); }

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(hunter));
    remember<Food>(seen.nearest(grass));
    remember<Friend>(seen.nearest(sheep));
    if (recall<Den>() == nullptr) remember<Den>(context().position());
    noises_heard = static_cast<std::uint16_t>(noises_heard + seen.noises().size());
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(FleePredator{}) || choice.attempt(GotoFood{})) return;
    if (distance_from_home() < 10 && choice.attempt(FlockWithFriends{})) return;
    choice.otherwise(WanderSimple{.radius = 3});
  }
};

/// Claims a spot and stands on it for a while.
struct Occupy : Behavior<> {
  EntityId spot;
  float seconds = 3;
  Moment until;
  WITS_FIELDS(spot, seconds, until)

  Occupy() = default;
  Occupy(EntityId where, float how_long) : spot(where), seconds(how_long) {}

  void enter(Context& self) override { until = self.clock().now + self.clock().ticks(seconds); }
  Status execute(Context& self) override {
    if (self.claim(spot) == ClaimStatus::taken) return Status::failed;
    return self.clock().now >= until ? Status::done : Status::running;
  }
};

/// No species has it.
struct Fly {
  static Status execute(Context& /*self*/) { return Status::done; }
};

using Errand = Sequence<GoTo, Wait>;

/// Its vector makes it a species that cannot be copied as bytes.
struct Hunter
    : AIPlayer<Hunter, Keys<Target>,
               Actions<Attack, Chase, GoTo, Wait, Patrol, KeepFormation, Occupy, Errand>> {
  Senses senses{.interests = sheep, .sight = 9};
  std::vector<EntityId> seen_before;
  WITS_FIELDS(senses, seen_before)

  void analyze_world(const Percepts& seen) {
    const Sighting* const prey = seen.nearest(sheep);
    remember<Target>(prey);
    if (prey != nullptr && seen_before.size() < 3) seen_before.push_back(prey->id);
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(Chase{.speed = 3.5F}) || choice.attempt(KeepFormation{})) return;
    choice.otherwise(Patrol{.path = {home(), home() + Vec3{6, 6}}});
  }
};

/// Gives one child an errand at a time, and waits to hear how it ended.
struct Foreman {
  OrderId awaited{};
  NodeId favourite{};
  std::int32_t finished = -1;
  WITS_FIELDS(awaited, favourite, finished)

  void command(Squad& squad) {
    for (const Report& report : squad.reports()) {
      if (report.order == awaited) awaited = {};
    }
    if (awaited != OrderId::none || squad.size() == 0) return;
    favourite = squad.best_placed({20, 20});
    awaited = squad.order(favourite, {.action = Errand{GoTo({20, 20}, 4, 25), Wait{1}}});
    ++finished;
  }
};

/// Bites are only noted, so that whoever runs it decides who dies.
struct Game : sim::World {
  std::string title;
  double score = 0;
  std::optional<Vec2> wind;
  troopers::Animator animator;
  WITS_FIELDS(base(), title, score, wind, animator)

  using Intents = wits::Intents<Request<troopers::Gesture>>;
  using World::apply;
  using World::World;
  void apply(EntityId /*who*/, const Fire<Vec3>& /*bite*/) { score += 0.1; }
  void apply(EntityId id, const Request<troopers::Gesture>& asked) { animator.start(id, asked); }
  void apply(EntityId id, Abandoned request) { animator.stop(id, request); }
};

using System = AISystem<Game, Sheep, Hunter, BehaviorStateMachine, Foreman, troopers::Trooper>;

inline BehaviorStateMachine hunting_party() {
  return *BehaviorStateMachine::build(
      {{.name = "march",
        .orders = {{{.action = KeepFormation{}, .expires_seconds = 20}}},
        .formation = {.shape = Shape::wedge, .centre = Point(8, 8)}},
       {.name = "hunt", .orders = {{.order = {.action = Attack{.range = 2}}, .at_subject = true}}},
       {.name = "never", .orders = {{{.action = Fly{}}}}}},
      {{"march", "hunt", {.reported = "prey"}}, {"hunt", "march", {.after_seconds = 4}}});
}

/// The one observer, so that the think loop is compiled once.
struct Hooks : Observer {
  std::function<void(EntityId, std::string_view action, bool entering)> on_change;

  void entered(const Context& self, std::string_view action) const {
    if (on_change) on_change(self.id(), action, true);
  }
  void exited(const Context& self, std::string_view action, ExitReason /*reason*/) const {
    if (on_change) on_change(self.id(), action, false);
  }
};

struct Scene {
  /// A small budget of search, so that a path is often half found.
  Game game{sim::WorldConfig{.paths = {.work_per_update = 12}}};
  System ai;
  Hooks hooks;

  explicit Scene(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : ai({.tick_seconds = 0.1F}, memory) {}

  template <class Creature>
  EntityId spawn(Point at) {
    const EntityId id =
        game.add({.kinds = std::is_same_v<Creature, Sheep> ? sheep : hunter, .position = at});
    ai.spawn(game, id, Creature{});
    return id;
  }

  EntityId recruit(Point at, Kinds team) {
    const EntityId id = game.add({.kinds = team, .position = at});
    ai.spawn(game, id, troopers::Trooper{});
    return id;
  }

  /// Adds two teams at war, and returns the bench that they share.
  EntityId muster() {
    ai.set_hostile(troopers::red, troopers::blue);
    for (int i = 0; i < 5; ++i)
      recruit({4 + static_cast<float>(i), 7}, i == 4 ? troopers::blue : troopers::red);
    return game.add({.kinds = troopers::bench, .position = {10, 9}});
  }

  NodeId enlist(Point at, NodeId parent, std::string_view name = {}) {
    const NodeId id = *ai.add_node({.name = name, .parent = parent}, spawn<Hunter>(at));
    ai.node(id)->instincts().set({.when_set = key_id<Target>, .reports = "prey"});
    return id;
  }

  /// A walled field of 40 m, with sheep both near a player and dormant, and two squads.
  void populate(std::uint64_t seed = 1) {
    ai.set_config({.seed = seed,
                   .tick_seconds = 0.1F,
                   .close_distance = 10,
                   .distant_think_seconds = 0.5F,
                   .dormant_distance = 32,
                   .max_thinks = 9});
    GridMap map(40, 40);
    for (int i = 4; i < 34; ++i) map.set_blocked(i, 15, true);
    game.set_map(map);
    game.title = "Hill \xC3\xA9";
    game.wind = Vec2{1, -2};
    ai.add_player(game.add({.kinds = person, .position = {5, 5}}));
    Random random(seed);
    const auto anywhere = [&] { return Point{random.uniform(1, 39), random.uniform(17, 39)}; };
    for (int i = 0; i < 3; ++i) game.add({.kinds = grass, .position = anywhere(), .radius = 0});
    for (int i = 0; i < 14; ++i) spawn<Sheep>(anywhere());

    const NodeId top = *ai.add_node({.name = "top", .max_children = 3});
    const NodeId party = enlist({6, 8}, top, "party");
    const NodeId crew = *ai.add_node({.name = "crew", .parent = top});
    enlist({8, 6}, party, "scout");
    enlist({10, 18}, party, "flanker");
    enlist({20, 4}, crew, "porter");
    static_cast<void>(ai.set_commander(party, hunting_party()));
    static_cast<void>(ai.set_commander(crew, Foreman{}));
    ai.node(top)->state_manager().set_rule({.topic = "prey", .max_age_seconds = 5});
  }

  void tick(int times = 1) {
    for (int i = 0; i < times; ++i) {
      ai.tick(game, hooks);
      game.step(0.1F, [&](auto... answer) { ai.answer(answer...); });
      game.animator.step(ai);
    }
  }
  void despawn(EntityId id, ExitReason reason = ExitReason::removed) {
    ai.despawn(game, id, reason, hooks);
  }

  EntityId body(std::string_view node) const { return ai.node(ai.find_node(node))->body(); }
  std::string save() const { return wits::save(ai, game); }
  Result<> load(std::string_view bytes, const LoadOptions& options = {}) {
    return wits::load(bytes, ai, game, options);
  }
  std::uint64_t hash() const { return state_hash(ai, game); }
};

/// Something of every kind is under way, queued or in flight when this returns.
inline void stir(Scene& scene) {
  System& ai = scene.ai;
  scene.populate();
  scene.tick(25);
  scene.despawn(EntityId(6));
  scene.game.remove(EntityId(6));
  static_cast<void>(ai.remove_node(*ai.add_node({})));
  const NodeId porter = ai.find_node("porter");
  ai.order(porter, {.action = Occupy(EntityId(1), 9),
                    .priority = Priority::forced,
                    .queueing = Queueing::append});
  ai.node(porter)->instincts().set({.action = Chase{}, .when_reported = "whistle"});
  scene.tick(8);
  ai.order(ai.find_node("party"), {.action = GoTo({20, 30}), .expires_seconds = 60});
  scene.game.add({.kinds = hunter, .position = scene.game.position(EntityId(5)) + Vec3{1, 0}});
  scene.game.share_goal(0, {2, 2}, 1);
  scene.tick(2);
  ai.make_noise({.position = {20, 28}, .loudness = 8});
  scene.tick();
  ai.make_noise({.position = {3, 30}, .loudness = 2});
  ai.order(porter, {.target = Sighting{.position = {1, 2}, .time = 30}, .signal = "whistle"});
  ai.order(porter, {.action = Fly{}});
  ai.wake(EntityId(4));
  ai.node(ai.find_node("flanker"))->instincts().remove("prey");
  static_cast<void>(ai.detach(ai.find_node("flanker")));
  static_cast<void>(ai.attach(ai.find_node("flanker"), ai.find_node("party")));
}

}  // namespace cast
