// A 3D game whose actors keep to a navmesh. It knows nothing of creatures.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <optional>
#include <vector>
#include "level.hpp"

namespace barn {

/// Never reused.
enum class ActorId : std::uint32_t {};

enum class Tag : std::uint8_t { sheep, wolf, hay, farmhand };

/// A climb or a jump that is being played.
struct Clip {
  Level::Way way{};
  glm::vec3 from{};
  glm::vec3 to{};
  float share = 0;

  float seconds() const { return way == Level::Way::ladder ? 3 : 1; }

  glm::vec3 place() const {
    if (way == Level::Way::jump) {
      const float height = std::lerp(from.y, to.y, share * share) + 4 * share * (1 - share);
      return {std::lerp(from.x, to.x, share), height, std::lerp(from.z, to.z, share)};
    }
    // The top fifth of the way is the step between the ladder and the loft.
    const bool rises = to.y > from.y;
    const glm::vec3 foot = rises ? from : to, head = rises ? to : from;
    const glm::vec3 top_rung{foot.x, head.y, foot.z};
    const float up = 5 * (rises ? share : 1 - share);
    return up < 4 ? glm::mix(foot, top_rung, up / 4) : glm::mix(top_rung, head, up - 4);
  }
};

struct Actor {
  Tag tag{};
  glm::vec3 at{};
  std::optional<Clip> clip{};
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
  unsigned ladder_trips = 0;
  unsigned jumps = 0;

  const std::vector<ActorId>& active() const { return active_; }
  Actor& operator[](ActorId id) { return actors_[static_cast<std::size_t>(id)]; }
  const Actor& operator[](ActorId id) const { return actors_[static_cast<std::size_t>(id)]; }

  ActorId create(Tag tag, glm::vec3 at) {
    actors_.push_back({.tag = tag, .at = at, .in_loft = at.y > Level::loft_height / 2});
    return active_.emplace_back(static_cast<ActorId>(actors_.size() - 1));
  }
  void destroy(ActorId id) {
    (*this)[id].destroyed = true;
    std::erase(active_, id);
  }

  void move(ActorId id, glm::vec3 to, float seconds) {
    Actor& actor = (*this)[id];
    const glm::vec3 stride = (to - actor.at) * glm::vec3(1, 0, 1);
    if (glm::length(stride) > 1e-3F) actor.forward = glm::normalize(stride);
    actor.velocity = (to - actor.at) / seconds;
    actor.at = to;
    if (actor.in_loft ? to.y < 0.5F : to.y > Level::loft_height - 0.5F) {
      ++(actor.in_loft ? descents : climbs);
      actor.in_loft = !actor.in_loft;
    }
  }

  void start_clip(ActorId id, Level::Way way, glm::vec3 to) {
    (*this)[id].clip = Clip{way, (*this)[id].at, to};
    ++(way == Level::Way::ladder ? ladder_trips : jumps);
  }
  /// False when it has ended.
  bool play_clip(ActorId id, float seconds) {
    std::optional<Clip>& clip = (*this)[id].clip;
    clip->share = std::min(clip->share + seconds / clip->seconds(), 1.0F);
    move(id, clip->place(), seconds);
    if (clip->share == 1) clip.reset();
    return clip.has_value();
  }

 private:
  std::vector<Actor> actors_;
  std::vector<ActorId> active_;
};

}  // namespace barn
