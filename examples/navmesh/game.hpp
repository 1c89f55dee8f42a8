// A 3D game whose actors keep to a navmesh. It knows nothing of creatures.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>
#include "level.hpp"

namespace barn {

/// Never reused.
enum class ActorId : std::uint32_t {};

enum class Tag : std::uint8_t { sheep, wolf, hay };

struct Actor {
  Tag tag{};
  Level::Footing footing;
  glm::vec3 velocity{};
  glm::vec3 forward{1, 0, 0};
  bool in_loft = false;  ///< On the ramp, the floor that it was last on.
  bool destroyed = false;
};

class Game {
 public:
  Level level;
  unsigned climbs = 0;
  unsigned descents = 0;

  const std::vector<ActorId>& active() const { return active_; }
  Actor& operator[](ActorId id) { return actors_[static_cast<std::size_t>(id)]; }
  const Actor& operator[](ActorId id) const { return actors_[static_cast<std::size_t>(id)]; }

  ActorId create(Tag tag, const Level::Footing& footing) {
    actors_.push_back({.tag = tag, .footing = footing, .in_loft = footing.at.y > 1});
    return active_.emplace_back(static_cast<ActorId>(actors_.size() - 1));
  }
  void destroy(ActorId id) {
    (*this)[id].destroyed = true;
    std::erase(active_, id);
  }

  void walk(ActorId id, glm::vec3 towards, float speed, float seconds) {
    Actor& actor = (*this)[id];
    const glm::vec3 from = actor.footing.at;
    const glm::vec3 way = (towards - from) * glm::vec3(1, 0, 1);
    const float left = glm::length(way);
    if (left > 1e-3F) {
      actor.forward = way / left;
      const glm::vec3 stride = actor.forward * std::min(left, speed * seconds);
      actor.footing = level.slide(actor.footing, from + stride);
    }
    actor.velocity = (actor.footing.at - from) / seconds;
    if (actor.in_loft ? actor.footing.at.y < 0.5F
                      : actor.footing.at.y > Level::loft_height - 0.5F) {
      ++(actor.in_loft ? descents : climbs);
      actor.in_loft = !actor.in_loft;
    }
  }

 private:
  std::vector<Actor> actors_;
  std::vector<ActorId> active_;
};

}  // namespace barn
