// Carries out moves on the navmesh, for a game with no path following of its own.
#pragma once

#include <algorithm>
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
  /// One that is on the ladder or in the air gets across first.
  void stop(ActorId who) { navigator_.stop(convert(who)); }
  void remove(ActorId who) {
    moves_.erase(who);
    navigator_.cancel(convert(who));
  }

  /// Moves everyone for one tick, and tells `ai` how each move is going.
  void step(auto& ai) {
    const float seconds = ai.clock().tick_seconds;
    navigator_.update(mesh_);
    for (const auto& [who, move] : moves_) {
      const wits::Steering way =
          navigator_.steer(mesh_, convert(who), convert(game_[who].at), seconds);
      way.link ? cross(who, *way.link, seconds) : walk(who, way.target, move.speed, seconds);
      ai.answer(who, move.ticket, way.status);
      ai.set_in_link(who, way.link.has_value());
    }
  }

 private:
  static auto convert(const auto& value) { return wits::from_engine<Adapter>(value); }

  /// A straight stride would leave the ground on the heap and at the ramp's ends.
  void walk(ActorId who, wits::Point target, float speed, float seconds) {
    const wits::Point at = convert(game_[who].at);
    const wits::Vec2 way = ground(target - at);
    const wits::Vec2 stride = normalized(way) * std::min(length(way), speed * seconds);
    game_.move(who, wits::to_engine<Adapter>(mesh_.slide(at, at + lifted(stride))), seconds);
  }

  /// The game has the body until its clip ends.
  void cross(ActorId who, const wits::PathResult::Link& link, float seconds) {
    if (!game_[who].clip) {
      navigator_.take_link(convert(who));
      game_.start_clip(who, static_cast<Level::Way>(link.area), wits::to_engine<Adapter>(link.to));
    }
    if (!game_.play_clip(who, seconds)) navigator_.end_link(convert(who));
  }

  Game& game_;
  wits::DetourNavigation mesh_;
  wits::Navigator<wits::DetourNavigation> navigator_;
  std::map<ActorId, wits::MoveTo<glm::vec3>> moves_;
};

}  // namespace barn
