// A sheep runs from a wolf, in an engine of twenty lines.
#include <cstdio>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/flock_with_friends.hpp>
#include <wits/actions/goto_food.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/system/ai_system.hpp>

using namespace wits;

constexpr Kinds sheep = kind(0), wolf = kind(1), grass = kind(2);

struct Sheep : AIPlayer<Sheep, Keys<Predator, Food, Friend>,
                        Actions<FleePredator, GotoFood, FlockWithFriends, WanderSimple>> {
  static constexpr Senses senses{
      .interests = wolf | grass | sheep, .sight = 10, .fov_degrees = 240, .hearing = 3};

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(wolf));
    remember<Food>(seen.nearest(grass));
    remember<Friend>(seen.nearest(sheep));
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(FleePredator{})) return;
    if (choice.attempt(GotoFood{})) return;
    if (distance_from_home() < 30 && choice.attempt(FlockWithFriends{.min_gap = 2, .max_gap = 6}))
      return;
    choice.otherwise(WanderSimple{.radius = 5});
  }
};

// Your engine, as wits sees it.
struct Engine {
  using Handle = int;
  using Vector = Vec2;
  static constexpr Space space{};

  struct Entity {
    Kinds kinds;
    Vec2 position, velocity{};
  } entities[3] = {{sheep, {0, 0}}, {wolf, {-2, 0}}, {grass, {14, 3}}};

  static bool alive(int /*entity*/) { return true; }
  Vec2 position(int entity) const { return entities[entity].position; }
  Vec2 velocity(int entity) const { return entities[entity].velocity; }
  Vec2 facing(int entity) const { return velocity(entity); }
  Kinds kinds(int entity) const { return entities[entity].kinds; }
  static bool line_clear(Vec2 /*from*/, Vec2 /*to*/) { return true; }
  static void for_each_within(Vec2 /*centre*/, float /*radius*/, auto&& visit) {
    for (int entity = 0; entity < 3; ++entity) visit(entity);
  }
  void apply(int entity, const MoveTo<Vec2>& move) {
    entities[entity].velocity = normalized(move.destination - position(entity)) * move.speed;
  }
  void apply(int entity, Stop /*intent*/) { entities[entity].velocity = {}; }
};

int main() {
  Engine engine;
  AISystem<Engine, Sheep> ai({.tick_seconds = 0.1F});
  const Sheep* dolly = ai.spawn(engine, 0, Sheep{});
  for (int tick = 0; tick < 40; ++tick) {
    ai.tick(engine);
    for (auto& entity : engine.entities) entity.position += entity.velocity * 0.1F;
    const std::string_view action = dolly->running_name();
    if (tick % 6 == 0)
      std::printf("x = %4.1f  %.*s\n", engine.position(0).x, static_cast<int>(action.size()),
                  action.data());
  }
}
