// The Box2D game as wits sees it. Neighbours come from Box2D's broad phase.
#pragma once

#include "game.hpp"
#include "pasture/creatures.hpp"

struct Adapter {
  using Handle = farm::Handle;
  using Vector = b2Vec2;
  static constexpr wits::Space space{};
  static constexpr wits::Kinds kinds_by_type[] = {pasture::sheep, pasture::wolf, pasture::grass};
  farm::Game& game;

  bool alive(Handle who) const { return game.exists(who); }
  b2Vec2 position(Handle who) const { return game[who].body->GetPosition(); }
  b2Vec2 velocity(Handle who) const { return game[who].body->GetLinearVelocity(); }
  b2Vec2 facing(Handle who) const { return game[who].heading; }
  wits::Kinds kinds(Handle who) const { return kinds_by_type[static_cast<int>(game[who].type)]; }
  float loudness(Handle who) const { return game[who].type == farm::Type::grass ? 0 : 1; }
  bool line_clear(b2Vec2 from, b2Vec2 to) const { return !game.hits_wall(from, to); }
  bool walk_clear(Handle /*who*/, b2Vec2 from, b2Vec2 to) const { return game.has_room(from, to); }
  void for_each_within(b2Vec2 centre, float radius, auto&& visit) const {
    game.for_each_in({centre - b2Vec2(radius, radius), centre + b2Vec2(radius, radius)}, visit);
  }

  void apply(Handle who, const wits::MoveTo<b2Vec2>& move) {
    game[who].walk = {move.destination, move.speed, move.arrive,
                      static_cast<std::uint16_t>(move.ticket)};
  }
  void apply(Handle who, wits::Stop /*intent*/) { game[who].walk.reset(); }
  void apply(Handle who, const wits::Aim<b2Vec2>& aim) {
    game[who].heading = aim.at - position(who);
  }
  void apply(Handle /*who*/, const wits::Fire<b2Vec2>& bite) {
    game.destroy(wits::to_engine<Adapter>(bite.target));
  }
  void apply(Handle /*who*/, wits::Eat eat) { game.destroy(wits::to_engine<Adapter>(eat.food)); }

  /// Runs the physics, and tells the creatures how their moves are going.
  void step(auto& ai) {
    using enum wits::MoveStatus;
    game.step(ai.clock().tick_seconds, [&](Handle who, const farm::Walk& walk) {
      constexpr wits::MoveStatus by_progress[] = {moving, arrived, stuck};
      ai.answer(who, wits::Ticket{walk.tag}, by_progress[static_cast<int>(walk.progress)]);
    });
  }
};
