// The crowds as a world for the tracer and the watchdog, side by side.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <vector>
#include <wits/system/ai_system.hpp>
#include "crowd.hpp"

namespace crowd {

inline constexpr wits::Kinds walking = wits::kind(0), arrived = wits::kind(1);

/// Says where a walker is going. The crowd moves it, whatever this asks.
struct Walk {
  wits::Point goal;

  wits::Status execute(wits::Context& self) const {
    self.move_to(goal, {.speed = 1.5F});
    return wits::Status::running;
  }
};

struct StandIn : wits::AIPlayer<StandIn, wits::Keys<>, wits::Actions<Walk>> {
  static constexpr auto stable_name = "Walker";
  static constexpr wits::Senses senses{};
  wits::Point goal;

  static void analyze_world(const wits::Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (context().kinds(context().id()) == walking) choice.otherwise(Walk{goal});
  }
};

class Replay {
 public:
  using Handle = std::uint32_t;
  using Vector = wits::Vec2;
  static constexpr wits::Space space{};

  explicit Replay(const std::vector<const Crowd*>& crowds) {
    int width = 0, height = 0;
    for (const Crowd* crowd : crowds) {
      width += crowd->map().width();
      height = std::max(height, crowd->map().height());
    }
    map_ = wits::GridMap(width, height);
    int left = 0;
    for (const Crowd* crowd : crowds) {
      for (int x = 0; x < crowd->map().width(); ++x) {
        for (int y = 0; y < height; ++y) map_.set_blocked(left + x, y, crowd->map().blocked(x, y));
      }
      for (std::size_t i = 0; i < crowd->walkers().size(); ++i)
        shown_.push_back({crowd, i, {static_cast<float>(left), 0}});
      left += crowd->map().width();
    }
  }

  /// Call it when the crowd sets off.
  void add_stand_ins(const Crowd& crowd, auto& system) const {
    for (Handle body = 0; body < shown_.size(); ++body) {
      const Shown& one = shown_[body];
      if (one.crowd == &crowd)
        system.spawn(*this, body, StandIn{})->goal = lifted(crowd.goal(one.index) + one.offset);
    }
  }

  const wits::GridMap* map() const { return &map_; }
  auto bodies() const { return std::views::iota(Handle{0}, static_cast<Handle>(shown_.size())); }
  bool alive(Handle body) const { return body < shown_.size(); }
  Vector position(Handle body) const { return walker(body).position + shown_[body].offset; }
  Vector velocity(Handle body) const { return walker(body).velocity; }
  Vector facing(Handle body) const { return velocity(body); }
  wits::Kinds kinds(Handle body) const {
    const Shown& one = shown_[body];
    return one.crowd->status(one.index) == wits::MoveStatus::arrived ? arrived : walking;
  }
  static bool line_clear(Vector /*from*/, Vector /*to*/) { return true; }
  static void apply(Handle /*body*/, const wits::MoveTo<Vector>& /*move*/) {}
  static void apply(Handle /*body*/, wits::Stop /*intent*/) {}

 private:
  struct Shown {
    const Crowd* crowd;
    std::size_t index;
    Vector offset;
  };

  const wits::Walker& walker(Handle body) const {
    return shown_[body].crowd->walkers()[shown_[body].index];
  }

  wits::GridMap map_;
  std::vector<Shown> shown_;
};

}  // namespace crowd
