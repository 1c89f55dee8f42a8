// Paths and avoidance on a game's own walkers, with no AISystem and no ready-made world.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>
#include <wits/navigation/avoidance.hpp>
#include <wits/navigation/navigator.hpp>

namespace crowd {

class Crowd {
 public:
  explicit Crowd(wits::GridMap map) : map_(std::move(map)) {}

  const wits::GridMap& map() const { return map_; }
  const std::vector<wits::Walker>& walkers() const { return walkers_; }
  wits::Vec2 goal(std::size_t walker) const { return goals_[walker]; }
  wits::MoveStatus status(std::size_t walker) const { return statuses_[walker]; }

  void add(wits::Vec2 start, wits::Vec2 goal) {
    navigator_.move_to(wits::EntityId(walkers_.size()), {.to = lifted(goal), .radius = 0.5F});
    walkers_.push_back({.position = start, .radius = 0.5F, .max_speed = 1.5F});
    goals_.push_back(goal);
    statuses_.push_back(wits::MoveStatus::moving);
    velocities_.emplace_back();
  }

  void step(float seconds) {
    navigator_.update(map_);
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      wits::Walker& walker = walkers_[i];
      const wits::Steering steering =
          navigator_.steer(map_, wits::EntityId(i), lifted(walker.position), seconds);
      // Avoidance holds this down to max_speed.
      walker.preferred = (ground(steering.target) - walker.position) / seconds;
      statuses_[i] = steering.status;
    }
    avoidance_.steer(walkers_, seconds, velocities_, {.map = &map_});
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      walkers_[i].velocity = velocities_[i];
      walkers_[i].position += velocities_[i] * seconds;
    }
  }

 private:
  wits::GridMap map_;
  wits::Navigator<wits::GridMap> navigator_;
  wits::Avoidance avoidance_;
  std::vector<wits::Walker> walkers_;
  std::vector<wits::Vec2> goals_;
  std::vector<wits::MoveStatus> statuses_;
  std::vector<wits::Vec2> velocities_;
};

}  // namespace crowd
