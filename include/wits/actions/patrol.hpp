// Patrol: walks a hand-made path, once or round and round.
#pragma once

#include <cstdint>
#include <wits/actions/travel.hpp>
#include <wits/core/inline_vector.hpp>

namespace wits {

/// An interrupted order resumes at its waypoint. So does an own choice, unless it has been drawn
/// well away: then it joins the path at the nearest leg, going the way that it was. It skips a
/// waypoint that it cannot reach, and fails if that is the last of a path, or every one of a loop.
struct Patrol {
  InlineVector<Point, 16> path{};  ///< The waypoints, in order.
  float speed = 1.5F;              ///< In metres a second.
  float reach = 0.5F;              ///< How near counts as at a waypoint, in metres.
  float pause_seconds = 0;         ///< At each waypoint.
  bool loop = true;                ///< If false, it is done at the last waypoint.
  bool from_start = false;         ///< Begin at the first waypoint, wherever it stands.
  bool pathfind = true;            ///< Go round obstacles between waypoints.

  /// How far along the path it is.
  struct State {
    float pause_seconds_left = 0;  ///< At the last waypoint that it reached.
    std::uint8_t waypoint = 0;     ///< The index of the one that it is going to.
    std::uint8_t missed = 0;       ///< In a row.
    WITS_FIELDS(pause_seconds_left, waypoint, missed)
  };

  /// False if it has no path, is already done, or would walk into a danger that it has fled.
  bool can_start(const Context& self) const {
    return !path.empty() && !already_done(self) &&
           (self.notes().empty() || !action_kit::leads_into_danger(self, path[join(self)]));
  }

  /// True at the end of a path that is walked once, unless `from_start`.
  bool already_done(const Context& self) const {
    return !path.empty() && !loop && !from_start &&
           action_kit::within(self, path[path.size() - 1], reach);
  }

  /// Clears any aim, and picks the waypoint to go to first.
  void enter(Context& self, State& state) const {
    self.clear_aim();
    if (path.empty()) return;
    if (!self.resuming()) state.waypoint = join(self);
    note_waypoint(self, state, memory_seconds);
  }

  /// Walks from waypoint to waypoint.
  Status execute(Context& self, State& state) const {
    if (path.empty()) return Status::failed;
    action_kit::count_down(self, state.pause_seconds_left);
    const std::uint8_t before = state.waypoint;
    const Status status = walk(self, state);
    if (status != Status::running)
      note_waypoint(self, state, 0);
    else if (state.waypoint != before)
      note_waypoint(self, state, memory_seconds);
    return status;
  }

  WITS_FIELDS(path, speed, reach, pause_seconds, loop, from_start, pathfind)

 private:
  static constexpr Name topic = "wits.waypoint";
  static constexpr float memory_seconds = 24 * 60 * 60;

  /// A path is known by its first point.
  void note_waypoint(Context& self, const State& state, float seconds) const {
    self.note({topic, {}, path[0], static_cast<float>(state.waypoint), true}, seconds);
  }

  Status walk(Context& self, State& state) const {
    for (std::size_t tried = 0; tried <= path.size(); ++tried) {
      if (state.waypoint >= path.size()) state.waypoint = 0;
      if (!action_kit::run_out(self, state.pause_seconds_left)) break;
      const Status leg = walk_leg(self, state);
      if (leg == Status::running) break;
      if (++state.waypoint == path.size() && !loop) return leg;
      self.stop();
      state.missed = leg == Status::failed ? static_cast<std::uint8_t>(state.missed + 1) : 0;
      if (state.missed >= path.size()) return Status::failed;
      if (leg == Status::done) state.pause_seconds_left = pause_seconds;
    }
    return Status::running;
  }

  /// A loop does not try on every lap what it has just failed to reach, unless that is all it has.
  Status walk_leg(Context& self, const State& state) const {
    const Sighting waypoint{.position = path[state.waypoint]};
    if (loop && state.missed + 1U < path.size() && self.passes_over(waypoint))
      return Status::failed;
    const Status leg =
        action_kit::travel(self, waypoint.position, reach, {.speed = speed, .pathfind = pathfind});
    if (leg == Status::failed && loop) self.pass_over(waypoint, 30);
    return leg;
  }

  /// The waypoint at the end of the nearest leg. The leg that it was on counts as 5 m nearer. Of
  /// two that overlap, as out and back do, the one that is fewer legs from that one wins.
  std::uint8_t join(const Context& self) const {
    if (from_start) return 0;
    const std::size_t count = path.size();
    std::size_t was = count;
    for (const Context::Note& note : self.notes()) {
      if (note.topic == topic && note.place == path[0])
        was = static_cast<std::size_t>(detail::clamp(note.value, 0.0F, 16.0F));
    }
    std::uint8_t best = 0;
    float least = forever;
    for (std::size_t i = 0; i < count; ++i) {
      const Point from = path[i != 0 ? i - 1 : loop ? count - 1 : 0];
      float miss = detail::closest_approach(ground(from), ground(path[i]), ground(self.position()));
      if (was < count) {
        const std::size_t legs =
            detail::lesser((i + count - was) % count, (was + count - i) % count);
        miss += legs == 0 ? -5 : 0.05F * static_cast<float>(legs);
      }
      if (miss < least - 1e-3F) {
        least = miss;
        best = static_cast<std::uint8_t>(i);
      }
    }
    return best;
  }
};

}  // namespace wits
