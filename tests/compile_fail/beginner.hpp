// A first program. Each file here changes one part of it, and must get one error for its mistake.
#pragma once

#include <wits/actions/flee_predator.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/system/ai_system.hpp>

using namespace wits;

struct EngineWithoutQuery {
  using Handle = int;
  using Vector = Vec2;
  static constexpr Space space{};

  bool alive(int entity) const;
  Vec2 position(int entity) const;
  Vec2 velocity(int entity) const;
  Vec2 facing(int entity) const;
  Kinds kinds(int entity) const;
  bool line_clear(Vec2 from, Vec2 to) const;
  void apply(int entity, const MoveTo<Vec2>& move);
  void apply(int entity, Stop intent);
};

struct Engine : EngineWithoutQuery {
  std::span<const int> bodies() const;
};

/// A correct creature that runs one action.
template <class Self, class Action = WanderSimple, class KeyList = Keys<>>
struct Simple : AIPlayer<Self, KeyList, Actions<Action>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(Action{}); }
};

struct Lamb : Simple<Lamb> {};

template <class Creature, class W = Engine>
void play() {
  W engine;
  AISystem<W, Creature> ai;
  ai.spawn(engine, {}, Creature{});
  ai.tick(engine);
  static_cast<void>(ai.add_node({}));
  ai.interrupt(engine, {});
  ai.despawn(engine, {});
}
