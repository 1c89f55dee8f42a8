// Carries out moves on the navmesh, for a game with no path following of its own.
#pragma once

#include <map>
#include <wits/adapters/detour.hpp>
#include <wits/navigation/navigator.hpp>
#include <wits/world/world.hpp>
#include "game.hpp"

namespace barn {

/// It routes every move, asked to or not: a straight line may lead off the loft's edge.
template <class Adapter>
class Legs {
 public:
  explicit Legs(Game& game) : game_(game), mesh_(game.level.query(), game.level.filter()) {}

  void start(ActorId who, const wits::MoveTo<glm::vec3>& move) {
    moves_[who] = move;
    navigator_.move_to(convert(who), {.to = convert(move.destination)});
  }
  void stop(ActorId who) {
    moves_.erase(who);
    navigator_.cancel(convert(who));
    game_[who].velocity = {};
  }

  /// Moves everyone for one tick, and tells `ai` how each move is going.
  void step(auto& ai) {
    const float seconds = ai.clock().tick_seconds;
    navigator_.update(mesh_);
    for (const auto& [who, move] : moves_) {
      const wits::Steering way =
          navigator_.steer(mesh_, convert(who), convert(game_[who].footing.at), seconds);
      game_.walk(who, wits::to_engine<Adapter>(way.target), move.speed, seconds);
      ai.answer(who, move.ticket, way.status);
    }
  }

 private:
  static auto convert(const auto& value) { return wits::from_engine<Adapter>(value); }

  Game& game_;
  wits::DetourNavigation mesh_;
  wits::Navigator<wits::DetourNavigation> navigator_;
  std::map<ActorId, wits::MoveTo<glm::vec3>> moves_;
};

}  // namespace barn
