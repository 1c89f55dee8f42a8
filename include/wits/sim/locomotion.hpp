// How one body of the ready-made world walks, turns, slides along walls and gives up.
#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <wits/core/detail/compiler.hpp>
#include <wits/navigation/detail/wall_limits.hpp>
#include <wits/world/intents.hpp>
#include <wits/world/move_status.hpp>

namespace wits::sim {

/// How every body of a World moves.
struct Locomotion {
  float arrive_radius = 0.25F;  ///< How near counts as arrived, in metres.
  /// In metres a second squared. It shapes arrivals only: a body starts and stops at once.
  float braking = 8;
  /// How fast a body's facing follows its way or its aim.
  float turn_degrees_per_second = 540;
  /// How long a body that passes through its destination carries on, waiting for its next move.
  float coast_seconds = 0.5F;
  /// A body is stuck once it has made under a sixth of its due progress for this long. If other
  /// bodies hold it up, it is stuck once none of them has got anywhere for 2 to 5 times as long.
  float stuck_seconds = 2;
  /// How fast a body at rest steps aside for a crowd.
  float give_way_speed = 1.5F;

  WITS_FIELDS(arrive_radius, braking, turn_degrees_per_second, coast_seconds, stuck_seconds,
              give_way_speed)
};

}  // namespace wits::sim

namespace wits::detail {

/// How a body is getting on among others.
struct Passage {
  enum class Detour : std::uint8_t { unneeded, sought, taken };

  std::uint64_t turn = 0;   ///< At a narrow place: the lower goes first. Zero for none.
  float going_seconds = 0;  ///< Since its turn came.
  /// Good going wears it off slowly, so that jostling does not hide a stall, and then below zero.
  float stalled_seconds = 0;
  float least_metres_left = huge;  ///< Of its way, since it became `crowded`.
  Vec2 aside{};                    ///< The way that it steps while `yielding`, or zero to stand.
  Vec2 exit{};                     ///< The end of the last narrow place on its way.
  float pause_seconds = 0;         ///< Until it may set off again, having stepped aside.
  Vec2 stepped{};                  ///< Its latest `aside`, until the pause is over.
  float waited_seconds = 0;        ///< For others, lately. Going on wears it off.
  bool yielding = false;
  bool gave_way = false;    ///< It has given up a turn to another, and not got through since.
  bool thronged = false;    ///< When it last waited for a turn, it was as one of a crowd.
  bool crowded = false;     ///< Bodies have held it up, and it has not walked freely since.
  bool jammed = false;      ///< It takes turns even where two could pass.
  bool obstructed = false;  ///< It is up against a body that will not or cannot make way.
  Detour detour = Detour::unneeded;

  bool is_halted() const { return stalled_seconds >= 1.5F; }
  bool is_shut_out(float metres_left) const { return is_halted() && metres_left < 4; }

  void time_stall(float share, float seconds) {
    if (yielding) {
      stalled_seconds = greater(stalled_seconds, 0.0F);
    } else if (share < 0.33F) {
      stalled_seconds = lesser(greater(stalled_seconds, 0.0F) + seconds, 2.0F);
    } else {
      stalled_seconds = greater(stalled_seconds - seconds / 2, -1.0F);
      if (stalled_seconds > -1) return;
      crowded = false;
      least_metres_left = huge;
    }
  }

  WITS_FIELDS(turn, going_seconds, stalled_seconds, least_metres_left, aside, exit, pause_seconds,
              stepped, waited_seconds, yielding, crowded, jammed, obstructed, detour, gave_way,
              thronged)
};

/// What a body has been told to do, and how it is going.
struct Motion {
  Point destination;
  float speed = 0;
  Ticket ticket{};
  MoveStatus status = MoveStatus::idle;
  bool arrive = true;
  bool pathfind = false;
  bool aiming = false;
  bool in_wall = false;
  float coast_seconds = 0;
  /// Since it last got anywhere. A new move keeps both, as a chaser sends one on every think.
  float tried_seconds = 0;
  float gained_seconds = 0;
  Point aim;
  /// What rounding took off its steps. Far from the origin that can be the whole of one.
  Vec2 carry;
  Passage passage;

  /// A stuck body keeps trying until it is told otherwise.
  bool under_way() const { return status == MoveStatus::moving || status == MoveStatus::stuck; }

  void finish(MoveStatus how) {
    status = how;
    coast_seconds = tried_seconds = gained_seconds = 0;
    passage = {};
  }

  /// In a crowd, only getting nearer than ever before counts.
  void measure(float metres_left) {
    // Inching into bodies that cannot make way leads nowhere.
    const float worthwhile = passage.is_shut_out(metres_left) ? 0.8F : 0.3F;
    if (metres_left > passage.least_metres_left - worthwhile) return;
    if (passage.least_metres_left < huge) tried_seconds = 0;
    passage.least_metres_left = metres_left;
  }

  /// `share` is the step's progress as a part of what was wanted.
  void judge(float share, float seconds, float stuck_seconds) {
    constexpr float enough = 1.0F / 6;
    const float due = enough * stuck_seconds;
    // One that was sent back is not failing while it uses its turn to win the ground again.
    const bool regaining =
        passage.crowded && passage.turn != 0 && !passage.obstructed && share > 0.8F;
    if (!regaining) tried_seconds += seconds;
    if (passage.crowded) {
      // Being jostled looks like walking, so only `measure` and the queue set the clock back.
      gained_seconds = due;
      if (tried_seconds < stuck_seconds) status = MoveStatus::moving;
      // Traffic on the way may yet untangle. A body that stands, or a full goal, will not.
      const bool hopeless = passage.obstructed || passage.least_metres_left < 3;
      const bool pushing = passage.is_halted() && !passage.yielding;
      const float patience = hopeless && passage.aside == Vec2{} ? (pushing ? 2 : 2.5F) : 5;
      if (tried_seconds >= patience * stuck_seconds && share < enough) status = MoveStatus::stuck;
      return;
    }
    gained_seconds = greater(gained_seconds + share * seconds, -due);
    if (gained_seconds >= due && share >= enough) {
      tried_seconds = gained_seconds = 0;
      status = MoveStatus::moving;
    } else if (tried_seconds >= stuck_seconds && share < enough) {
      status = MoveStatus::stuck;
    }
  }

  WITS_FIELDS(destination, speed, ticket, status, arrive, pathfind, aiming, coast_seconds,
              tried_seconds, gained_seconds, aim, in_wall, carry, passage)
};

/// Where a body wants to go in one step.
struct Wish {
  Vec2 heading;  ///< Of length one, or zero.
  float speed = 0;
  Vec2 target;
  bool last = false;  ///< Reaching `target` ends the move.
};

/// It never steps past `target` unless it is passing through its last one.
WITS_DETAIL_INLINE Wish wish_towards(Vec2 from, Vec2 target, bool last, const Motion& motion,
                                     float braking, float per_second) {
  const float gap = distance(from, target);
  if (!(gap > 1e-6F)) return {{}, 0, target, last};
  float speed = last && !motion.arrive ? motion.speed : lesser(motion.speed, gap * per_second);
  if (speed * speed > 2 * braking * gap && last && motion.arrive) {
    speed = std::sqrt(2 * braking * gap);
  }
  return {(target - from) * (1 / gap), speed, target, last};
}

/// The most that a body turns in one step.
class Turn {
 public:
  explicit Turn(float degrees) : by_(rotated(Vec2{1, 0}, clamp(degrees, 0.0F, 180.0F))) {}

  /// Both are of length one.
  WITS_DETAIL_INLINE Vec2 towards(Vec2 facing, Vec2 goal) const {
    if (dot(facing, goal) >= by_.x - 1e-6F) return goal;
    const float left = cross(facing, goal) >= 0 ? by_.y : -by_.y;
    const Vec2 turned = facing * by_.x - right_of(facing) * left;
    // One Newton step holds the length at one.
    return turned * (1.5F - 0.5F * length_squared(turned));
  }

 private:
  Vec2 by_;
};

/// A quick yes for the usual case: a short step with no wall in the box round it.
inline bool in_the_open(const GridMap& map, Vec2 from, Vec2 to, float radius) {
  const int left = floor_to_int(lesser(from.x, to.x) - radius);
  const int right = floor_to_int(greater(from.x, to.x) + radius);
  const int top = floor_to_int(lesser(from.y, to.y) - radius);
  const int bottom = floor_to_int(greater(from.y, to.y) + radius);
  if (right - left > 2 || bottom - top > 2) return false;
  // Always nine cells, some of them twice, so that there is no loop length to mispredict.
  bool walled = false;
  for (const int y : {top, (top + bottom) / 2, bottom}) {
    for (const int x : {left, (left + right) / 2, right}) walled |= map.blocked(x, y);
  }
  return !walled;
}

/// Where a disc ends up that tries to move by `step`. The line to there crosses no wall.
inline Vec2 slide(const GridMap& map, Vec2 from, Vec2 step, float radius,
                  Array<HalfPlane>& limits) {
  const auto clear = [&](Vec2 to, float width) {
    return map.is_clear(lifted(from), lifted(to), width);
  };
  radius = greater(radius, least_wall_gap);
  if (in_the_open(map, from, from + step, radius) || clear(from + step, radius)) return from + step;
  if (map.blocked(lifted(from))) return from;
  // Limits cost the square of the step, so a long one is first halved down to the wall.
  Vec2 reached = from;
  while (length_squared(step) > 1) {
    step = step / 2;
    if (clear(reached + step, radius)) reached += step;
  }
  const Stride stride{reached, radius, length(step), 1};
  limits.clear();
  add_wall_limits(map, stride, limits);
  const Vec2 to = reached + nearest_allowed(limits.data(), limits.size(), step, stride.top_speed);
  return clear(to, 0) ? to : reached;
}

/// The share of a short step in this direction that the walls let a disc make.
inline float headway(const GridMap& map, Vec2 from, Vec2 way, float radius,
                     Array<HalfPlane>& limits) {
  constexpr float metres = 0.25F;
  return dot(slide(map, from, way * metres, radius, limits) - from, way) / metres;
}

}  // namespace wits::detail
