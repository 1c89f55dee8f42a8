// The navmesh game as wits sees it. The library indexes its actors.
#pragma once

#include "legs.hpp"
#include "pasture/creatures.hpp"

namespace barn {

using namespace wits;

inline constexpr Kinds farmhand = kind(4);

struct Adapter {
  using Handle = ActorId;
  using Vector = glm::vec3;
  static constexpr Space space{.up = Up::y};
  static constexpr Kinds kinds_by_tag[] = {pasture::sheep, pasture::wolf, pasture::grass, farmhand};
  Game& game;
  Legs<Adapter> legs{game};

  bool alive(Handle who) const { return !game[who].destroyed; }
  Vector position(Handle who) const { return game[who].at; }
  Vector velocity(Handle who) const { return game[who].velocity; }
  Vector facing(Handle who) const { return game[who].forward; }
  Kinds kinds(Handle who) const { return kinds_by_tag[static_cast<int>(game[who].tag)]; }
  float loudness(Handle who) const { return game[who].tag == Tag::hay ? 0 : 1; }
  const std::vector<Handle>& bodies() const { return game.active(); }
  bool line_clear(Vector from, Vector to) const {  // At eye height.
    return !game.level.blocks(from + Vector(0, 0.8F, 0), to + Vector(0, 0.8F, 0));
  }
  bool walk_clear(Handle /*who*/, Vector from, Vector to) const {
    return game.level.leads_straight(from, to);
  }

  void apply(Handle who, const MoveTo<Vector>& move) { legs.start(who, move); }
  void apply(Handle who, Stop /*intent*/) { legs.stop(who); }
  void apply(Handle who, const Aim<Vector>& aim) { game[who].forward = aim.at - position(who); }
  void apply(Handle /*who*/, const Fire<Vector>& bite) { remove(bite.target); }
  void apply(Handle /*who*/, Eat eat) { remove(eat.food); }

  void remove(EntityId id) {
    legs.remove(to_engine<Adapter>(id));
    game.destroy(to_engine<Adapter>(id));
  }
};

}  // namespace barn
