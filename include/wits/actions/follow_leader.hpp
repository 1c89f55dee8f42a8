// FollowLeader: stays at the leader's heel.
#pragma once

#include <optional>
#include <wits/actions/travel.hpp>

namespace wits {

/// Whom FollowLeader follows. Kept until it is forgotten or its body is gone.
struct Leader : Key<Sighting> {
  /// A leader who is out of view is still the leader.
  static constexpr float memory_seconds = forever;
};

/// Keeps `gap` from the leader, at the leader's pace. It knows where the leader is without seeing
/// it, and finds a path when it cannot walk straight there. It fails if there is none.
struct FollowLeader {
  /// Whom it follows.
  using Needs = wits::Needs<Leader>;

  float gap = 2;    ///< In metres.
  float speed = 4;  ///< The most that it uses to catch up.

  /// Clears any aim, so that it faces the way it walks.
  static void enter(Context& self) { self.clear_aim(); }

  /// Follows for one think. It is never done.
  Status execute(Context& self, const Sighting& known) const {
    const Sighting leader = self.locate(known.id).value_or(known);
    if (is_resting(leader) && action_kit::within(self, leader.position, gap + 4)) {
      if (is_shoving(self)) detail::note_crowded_out(self);
      if (detail::is_crowded_out(self)) {
        self.stop();
        return Status::running;
      }
    }
    const bool close = action_kit::within(self, leader.position, gap + 0.4F);
    if (const auto next = close ? std::nullopt : next_in_file(self, leader.position)) {
      return heel(self, *next, 0.75F * gap);
    }
    // A leader may stand where a wider follower does not fit, so from close by sight is enough.
    if (!(close ? self.line_of_sight(leader.position) : self.can_walk(leader.position))) {
      // One that has only just slipped through a gap may be back in reach in a moment.
      const bool patient = self.move_status() == MoveStatus::no_path && !is_resting(leader) &&
                           action_kit::within(self, leader.position, 2 * gap);
      if (self.move_status() >= MoveStatus::stuck && !patient) return Status::failed;
      if (self.move_status() != MoveStatus::moving ||
          action_kit::may_turn_to(self, leader.position))
        self.move_to(leader.position, {.speed = speed, .pathfind = true});
      return Status::running;
    }
    return heel(self, leader, gap);
  }

  WITS_FIELDS(gap, speed)

 private:
  static bool is_resting(const Sighting& body) { return length_squared(body.velocity) < 0.01F; }

  Status heel(Context& self, const Sighting& ahead, float metres) const {
    const Vec3 out = lifted(normalized(ground(self.position() - ahead.position), {1, 0}));
    const Point place = ahead.position + out * metres;
    if (action_kit::within(self, ahead.position, metres + 0.4F) &&
        (is_resting(ahead) || !self.can_walk(place))) {
      self.stop();
      return Status::running;
    }
    if (is_resting(ahead) && action_kit::within(self, place, 3) && is_shoving(self))
      detail::note_crowded_out(self);
    return action_kit::keep_up(self, place, ahead.velocity, speed);
  }

  /// There is room for only so many at the leader's heel.
  bool is_shoving(const Context& self) const {
    const Vec3 way = normalized(self.destination() - self.position());
    return self.move_status() == MoveStatus::moving && dot(self.velocity(), way) <= speed / 10 &&
           !self.in_link() && detail::is_behind_comrade(self, self.destination(), gap);
  }

  /// In a corridor only one can be at the leader's heel. The rest would shove him, and he the
  /// leader, so each follows the one in front.
  std::optional<Sighting> next_in_file(const Context& self, Point leader) const {
    const Vec3 way = normalized(leader - self.position());
    const auto hemmed_in = [&](Point place) {
      const Vec3 beside{-way.y * 0.8F, way.x * 0.8F, 0};
      return !self.can_walk(place, place + beside) && !self.can_walk(place, place - beside);
    };
    if (!action_kit::within(self, leader, 8 * gap) || !hemmed_in(leader)) return {};
    const std::optional<Sighting> next = self.closest(self.kinds(self.id()), gap);
    const bool in_front = next && dot(next->position - self.position(), way) > 0 &&
                          hemmed_in(next->position) && self.can_walk(next->position);
    return in_front ? next : std::nullopt;
  }
};

}  // namespace wits
