// Boids: flies with a flock, by separation, alignment and cohesion.
#pragma once

#include <initializer_list>
#include <optional>
#include <wits/actions/travel.hpp>

namespace wits {

/// What Boids needs to know of its neighbours.
struct Flockmates {
  Point centre;   ///< Their mean position.
  Vec3 velocity;  ///< Their mean.
  Point nearest;  ///< Where the nearest one is.
  WITS_FIELDS(centre, velocity, nearest)
};

/// The key that Boids needs. Fill it with `remember<Flock>(flockmates(seen.all(bird)))`, and give
/// that kind a Quota.
struct Flock : Key<Flockmates> {
  /// Long enough for a bird with a narrow view to find its mates again without leaving the flock.
  static constexpr float memory_seconds = 2;
};

/// Sums up the neighbours for the key Flock. Nothing if none is in view.
inline std::optional<Flockmates> flockmates(const Sightings& mates) {
  if (mates.empty()) return {};
  const Point nearest = mates[0].position;
  Vec3 offset;
  Vec3 velocity;
  for (const Sighting& mate : mates) {
    offset += mate.position - nearest;
    velocity += mate.velocity;
  }
  const auto count = static_cast<float>(mates.size());
  return Flockmates{nearest + offset / count, velocity / count, nearest};
}

/// Keeps a steady speed over the ground and turns from walls. The last four members are weights,
/// beside a weight of 1 for going straight on.
struct Boids {
  /// The neighbours that it steers by.
  using Needs = wits::Needs<Flock>;

  float speed = 3;        ///< In metres a second.
  float gap = 2;          ///< It shies from a neighbour that is closer.
  float separation = 3;   ///< Away from the nearest neighbour.
  float alignment = 1;    ///< Along the flock's velocity.
  float cohesion = 0.3F;  ///< Towards the flock's centre.
  float homing = 0;       ///< Towards home.

  /// Clears any aim, so that it faces the way it flies.
  static void enter(Context& self) { self.clear_aim(); }

  /// Steers for one think. It never ends by itself.
  Status execute(Context& self, const Flockmates& flock) const {
    if (action_kit::balk(self)) return Status::running;
    const Vec2 here = ground(self.position());
    Vec2 away = normalized(here - ground(flock.nearest));
    if (away == Vec2{}) away = ground(self.random().direction());
    const float crowding = detail::clamp(
        1 - distance(here, ground(flock.nearest)) / detail::greater(gap, 0.01F), 0.0F, 1.0F);
    const Vec2 pull = away * (separation * crowding) +
                      ground(flock.velocity) * (alignment / detail::greater(speed, 0.01F)) +
                      normalized(ground(flock.centre) - here) * cohesion +
                      normalized(ground(self.home()) - here) * homing;
    // The pull acts for the time since the last think, so the think rate does not set the turn.
    const float share = detail::lesser(3 * self.elapsed_seconds(), 1.0F);
    const Vec2 heading = normalized(normalized(ground(self.velocity())) + pull * share, away);
    const float stride = speed * action_kit::horizon_seconds(self);
    const auto flies = [&](std::initializer_list<float> turns) {
      for (const float metres : {stride, stride / 3}) {
        for (const float degrees : turns) {
          const Point to = self.position() + lifted(rotated(heading, degrees) * metres);
          if (!action_kit::can_roam(self, to)) continue;
          if (action_kit::may_turn_to(self, to))
            self.move_to(to, {.speed = speed, .arrive = metres < stride});
          return true;
        }
      }
      return false;
    };
    // In a small room the only long way is often straight back, and then back again.
    if (flies({0, 40, -40, 90, -90}) || flies({135, -135, 180})) return Status::running;
    self.stop();
    return Status::running;
  }

  WITS_FIELDS(speed, gap, separation, alignment, cohesion, homing)
};

}  // namespace wits
