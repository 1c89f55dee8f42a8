// Patrol: walks a hand-made path, once or round and round.
#pragma once

#include <cstdint>
#include <wits/actions/travel.hpp>
#include <wits/core/inline_vector.hpp>

namespace wits {

/// An interrupted order resumes at its waypoint. Otherwise it joins the path at the nearest leg, so
/// an own choice also carries on from where it is. It skips a waypoint that it cannot reach, and
/// fails if that is the last of a path, or every one of a loop.
struct Patrol {
  InlineVector<Point, 16> path{};
  float speed = 1.5F;
  float reach = 0.5F;
  float pause_seconds = 0;  ///< At each waypoint.
  bool loop = true;         ///< If false, it is done at the last waypoint.
  bool from_start = false;  ///< Begin at the first waypoint, wherever it stands.
  bool pathfind = true;

  struct State {
    float pause_seconds_left = 0;
    std::uint8_t waypoint = 0;
    std::uint8_t missed = 0;  ///< In a row.
    WITS_FIELDS(pause_seconds_left, waypoint, missed)
  };

  bool can_start(const Context& self) const {
    return !path.empty() &&
           (loop || from_start || !action_kit::within(self, path[path.size() - 1], reach));
  }

  bool already_done(const Context& self) const { return !path.empty() && !can_start(self); }

  void enter(Context& self, State& state) const {
    self.clear_aim();
    if (!self.resuming() && !from_start) state.waypoint = join(ground(self.position()));
  }

  Status execute(Context& self, State& state) const {
    if (path.empty()) return Status::failed;
    state.pause_seconds_left -= self.elapsed_seconds();
    for (std::size_t tried = 0; tried <= path.size(); ++tried) {
      if (!action_kit::run_out(self, state.pause_seconds_left)) break;
      if (state.waypoint >= path.size()) state.waypoint = 0;
      const Status leg = action_kit::travel(self, path[state.waypoint], reach,
                                            {.speed = speed, .pathfind = pathfind});
      if (leg == Status::running) break;
      if (++state.waypoint == path.size() && !loop) return leg;
      self.stop();
      state.missed = leg == Status::failed ? static_cast<std::uint8_t>(state.missed + 1) : 0;
      if (state.missed >= path.size()) return Status::failed;
      if (leg == Status::done) state.pause_seconds_left = pause_seconds;
    }
    return Status::running;
  }

  WITS_FIELDS(path, speed, reach, pause_seconds, loop, from_start, pathfind)

 private:
  /// The waypoint at the end of the nearest leg.
  std::uint8_t join(Vec2 here) const {
    std::uint8_t best = 0;
    float least = forever;
    for (std::size_t i = 0; i < path.size(); ++i) {
      const Vec2 from = ground(path[i != 0 ? i - 1 : loop ? path.size() - 1 : 0]);
      const Vec2 leg = ground(path[i]) - from;
      const float along = dot(here - from, leg) / detail::greater(length_squared(leg), 1e-6F);
      const float miss = distance(here, from + leg * detail::clamp(along, 0.0F, 1.0F));
      if (miss < least - 1e-3F) {
        least = miss;
        best = static_cast<std::uint8_t>(i);
      }
    }
    return best;
  }
};

}  // namespace wits
