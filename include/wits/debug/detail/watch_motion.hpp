// What a watchdog makes of one body's movement: standing still, and shuttling.
#pragma once

#include <utility>
#include <wits/blackboard/key.hpp>
#include <wits/debug/detail/watch_timers.hpp>
#include <wits/world/detail/body.hpp>
#include <wits/world/move_status.hpp>

namespace wits::detail {

/// The move that a creature's latest think left in force.
struct AskedMove {
  /// Nearer to its destination than this, a body looks as if it is there.
  static constexpr float there_metres = 0.75F;

  Point destination;
  float speed = 0;
  MoveStatus status = MoveStatus::idle;

  bool asked() const { return status != MoveStatus::idle; }
  float metres_left(Point place) const {
    return status == MoveStatus::arrived ? 0 : distance(place, destination);
  }
  bool urges(Point place) const { return asked() && metres_left(place) > there_metres; }
};

/// Adds up the time that a body spends on one spot while it is told to be elsewhere.
class StandstillWatch {
 public:
  double seconds = 0;
  /// When it last left a spot where it had been held up. That is a queue moving.
  double shuffled = long_ago;
  Point shuffled_from;
  /// When its queue last moved, as of the last time that the watchdog asked.
  double queue_moved = long_ago;

  void step(Point place, const AskedMove& move, double now, double elapsed, float limit_seconds) {
    if (!move.urges(place)) {
      // A pause between two tries does not wipe the slate.
      if (move.asked() || now - urged_ > limit_seconds) restart(place);
      return;
    }
    urged_ = now;
    // A snail is not standing still.
    const float spot_metres = lesser(AskedMove::there_metres, move.speed * limit_seconds / 6);
    if (distance(place, spot_) > spot_metres) {
      if (seconds > 1 && seconds * move.speed > 3 * spot_metres) {
        shuffled = now;
        shuffled_from = spot_;
      }
      restart(place);
    }
    seconds += elapsed;
  }

 private:
  void restart(Point place) {
    spot_ = place;
    seconds = 0;
  }

  Point spot_;
  double urged_ = long_ago;
};

/// Cuts a body's track into legs at each about-turn, and counts the legs that were given up.
class ShuttleWatch {
 public:
  EventTimes turns;
  float leg_metres = 0;  ///< Of the last one.

  void action_finished() { least_left_ = 0; }
  void action_cut_short(double now) { cut_short_ = now; }

  /// True if it has just added to `turns`.
  bool step(const Body& body, const AskedMove& move, double now) {
    // The step that brought it there may be the one on which the move was ended or replaced.
    for (const AskedMove& one : {std::exchange(last_move_, move), move}) {
      if (one.asked()) least_left_ = lesser(least_left_, one.metres_left(body.position));
    }
    const Vec3 stride = body.position - mark_.position;
    if (length_squared(stride) < stride_metres * stride_metres) return false;
    const Vec3 before = std::exchange(heading_, normalized(stride));
    const Body tip = std::exchange(mark_, body);
    return dot(before, heading_) < -0.5F && turn(tip, move, now);
  }

 private:
  static constexpr float stride_metres = 0.15F;
  /// No leg that is quicker than this looks deliberate.
  static constexpr double twitch_seconds = 0.45;

  bool turn(const Body& tip, const AskedMove& move, double now) {
    leg_metres = distance(tip.position, start_.position);
    const bool retraced = distance(tip.position, start_before_) <= greater(leg_metres / 2, 0.3F);
    // Whoever steers at a point ahead, as a follower does, turns well short of it.
    const float near_enough = now - cut_short_ < 1 ? 0 : leg_metres / 2;
    const bool got_there = least_left_ <= greater(near_enough, AskedMove::there_metres);
    const bool strafed = dot(tip.facing, start_.facing) > 0.5F;
    const bool given_up = now - started_ < twitch_seconds || !(got_there || strafed);

    if (!retraced || !(given_up || last_given_up_)) turns.clear();
    start_before_ = std::exchange(start_, tip).position;
    started_ = now;
    least_left_ = forever;
    last_given_up_ = given_up;
    if (!given_up || !move.asked()) return false;
    turns.add(now);
    return true;
  }

  Body mark_;  // Where its last stride ended.
  Vec3 heading_;
  AskedMove last_move_;
  Body start_;  // Of this leg.
  Point start_before_;
  double started_ = long_ago;
  double cut_short_ = long_ago;
  float least_left_ = forever;  // The nearest that it has come to a destination on this leg.
  bool last_given_up_ = false;
};

}  // namespace wits::detail
