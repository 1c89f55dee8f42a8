// One step of the ready-made world: each body plans, the crowd sorts itself out, and all move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <wits/navigation/avoidance.hpp>
#include <wits/sim/body.hpp>
#include <wits/sim/detail/right_of_way.hpp>
#include <wits/sim/detail/routes.hpp>
#include <wits/sim/locomotion.hpp>

namespace wits::detail {

/// What steps keep only to save time. None of it is saved.
struct StepScratch {
  struct Answer {
    EntityId id;
    Ticket ticket{};
    MoveStatus status = MoveStatus::idle;
  };
  struct Planned {
    std::uint32_t slot;
    Wish wish;
  };

  StepScratch(const AvoidanceConfig& config, Memory* memory)
      : active(memory),
        avoidance(config, memory),
        crowd(memory),
        travellers(memory),
        walkers(memory),
        velocities(memory),
        limits(memory),
        answers(memory) {}

  /// All that may move or turn. A body at rest in it is dropped, unchanged, by the next step.
  SlotSet active;
  std::uint64_t map_version = 0;  ///< When the bodies at rest were last known to be out of walls.
  Avoidance avoidance;
  Array<Planned> crowd;
  Array<Traveller> travellers;
  Array<Walker> walkers;
  Array<Vec2> velocities;
  Array<HalfPlane> limits;
  Array<Answer> answers;  ///< The moves whose status the last step changed.
};

class WorldStep {
 public:
  WorldStep(const sim::Locomotion& config, bool avoid, float seconds, BodyTable& bodies,
            Array<Motion>& motions, Routes& routes, RightOfWay& right_of_way, StepScratch& scratch)
      : config_(config),
        avoid_(avoid),
        seconds_(seconds),
        per_second_(1 / seconds),
        turn_(config.turn_degrees_per_second * seconds),
        map_(routes.map()),
        bodies_(bodies),
        motions_(motions),
        routes_(routes),
        right_of_way_(right_of_way),
        scratch_(scratch) {}

  void run() {
    scratch_.answers.clear();
    routes_.update([&](auto&& visit) {
      if (!avoid_) return;
      for (const EntityId id : bodies_.living()) {
        const std::uint32_t slot = BodyTable::slot_of(id);
        if (holds_ground(slot)) visit(ground(bodies_[slot].position), bodies_[slot].radius);
      }
    });
    if (map_ != nullptr &&
        std::exchange(scratch_.map_version, map_->version()) != map_->version()) {
      for (const EntityId id : bodies_.living()) {
        if (map_->blocked(bodies_[BodyTable::slot_of(id)].position))
          scratch_.active.insert(BodyTable::slot_of(id));
      }
    }
    if (avoid_) move_crowd();
    scratch_.active.for_each([&](std::uint32_t slot) {
      if (avoid_ && bodies_[slot].radius > 0) return;
      const Wish wish = plan(slot);
      move(slot, wish, wish.heading * wish.speed);
    });
  }

 private:
  float give_way_speed(const sim::Body& body) const {
    return body.gives_way && body.radius > 0 ? config_.give_way_speed : 0;
  }

  bool holds_ground(std::uint32_t slot) const {
    const sim::Body& body = bodies_[slot];
    const Motion& motion = motions_[slot];
    return give_way_speed(body) == 0 && body.radius > 0 && finite(body.position) &&
           !(motion.under_way() && motion.speed > 0) && !(motion.coast_seconds > 0);
  }

  void answer_later(std::uint32_t slot) {
    scratch_.answers.push_back({bodies_.id_of(slot), motions_[slot].ticket, motions_[slot].status});
  }

  static bool goes_round(Vec2 velocity, Vec2 preferred) {
    const float squared = length_squared(preferred);
    return 2 * length_squared(velocity) > squared && 3 * dot(velocity, preferred) < squared;
  }

  void move_crowd() {
    scratch_.crowd.clear();
    for (const EntityId id : bodies_.living()) {
      const std::uint32_t slot = BodyTable::slot_of(id);
      if (bodies_[slot].radius > 0) scratch_.crowd.push_back({slot, plan(slot)});
    }
    if (right_of_way_.due(seconds_)) settle_right_of_way();
    scratch_.walkers.clear();
    for (const auto& [slot, wish] : scratch_.crowd) {
      const sim::Body& body = bodies_[slot];
      const Motion& motion = motions_[slot];
      const float top = wish.speed > 0 ? greater(motion.speed, wish.speed) : give_way_speed(body);
      const Vec2 preferred = motion.passage.yielding && !motion.in_wall
                                 ? motion.passage.aside * lesser(top, RightOfWay::aside_speed)
                                 : wish.heading * wish.speed;
      scratch_.walkers.push_back(
          {ground(body.position), ground(body.velocity), preferred, body.radius, top});
    }
    scratch_.velocities.resize(scratch_.walkers.size());
    scratch_.avoidance.steer({scratch_.walkers.data(), scratch_.walkers.size()}, seconds_,
                             {scratch_.velocities.data(), scratch_.velocities.size()},
                             {.map = map_});
    for (std::size_t i = 0; i < scratch_.crowd.size(); ++i) {
      const Vec2 velocity = scratch_.velocities[i];
      const Walker& walker = scratch_.walkers[i];
      Passage& passage = motions_[scratch_.crowd[i].slot].passage;
      // No wall keeps a body at full stride and from all headway: it is going round somebody.
      passage.crowded = passage.crowded || (passage.stalled_seconds > 1 && !passage.yielding &&
                                            goes_round(velocity, walker.preferred));
      // Avoidance can change its mind on every step. Slowing for the turn keeps that from showing,
      // and any part of a safe velocity is safe.
      const bool bounces = dot(velocity, walker.velocity) < 0 &&
                           (passage.crowded || length_squared(velocity - walker.preferred) > 1);
      move(scratch_.crowd[i].slot, scratch_.crowd[i].wish, bounces ? velocity / 4 : velocity);
    }
  }

  void settle_right_of_way() {
    scratch_.travellers.clear();
    for (const auto& [slot, wish] : scratch_.crowd) {
      const bool going = motions_[slot].under_way() && wish.speed > 0;
      if (going && motions_[slot].passage.crowded) {
        motions_[slot].measure(
            routes_.metres_left(bodies_.id_of(slot), bodies_[slot], motions_[slot]));
      }
      scratch_.travellers.push_back({&motions_[slot], ground(bodies_[slot].position),
                                     bodies_[slot].radius, going ? wish.heading : Vec2{},
                                     holds_ground(slot), going && is_walled(slot, wish)});
    }
    right_of_way_.settle({scratch_.travellers.data(), scratch_.travellers.size()}, map_,
                         [&](std::size_t i, auto&& visit) {
                           const auto& [slot, wish] = scratch_.crowd[i];
                           routes_.follow(bodies_.id_of(slot), bodies_[slot], motions_[slot],
                                          wish.target, visit);
                         });
  }

  bool is_walled(std::uint32_t slot, const Wish& wish) {
    const Motion& motion = motions_[slot];
    if (map_ == nullptr || motion.pathfind || !(motion.passage.stalled_seconds > 0)) return false;
    const sim::Body& body = bodies_[slot];
    return headway(*map_, ground(body.position), wish.heading, body.radius, scratch_.limits) <
           1.0F / 6;
  }

  /// A body whose centre is in a wall walks out before all else, until it is clear. At rest, only
  /// one that gives way does, and not from off the map, where a game may have put it aside.
  std::optional<Wish> leave_wall(std::uint32_t slot) {
    Motion& motion = motions_[slot];
    const sim::Body& body = bodies_[slot];
    const Point from = body.position;
    const bool on_map = from.x >= 0 && from.x < static_cast<float>(map_->width()) && from.y >= 0 &&
                        from.y < static_cast<float>(map_->height());
    const float at_rest = on_map ? give_way_speed(body) : 0;
    const float speed = motion.under_way() ? motion.speed : at_rest;
    motion.in_wall = false;
    if (speed == 0 || map_->is_clear(from, from, greater(body.radius, 0.1F))) return {};
    const std::optional<Point> exit = way_out(*map_, from, body.radius);
    if (!exit || *exit == from) return {};
    motion.in_wall = true;
    routes_.cancel(bodies_.id_of(slot));
    const Vec2 way = ground(*exit - from);
    return Wish{normalized(way), lesser(speed, length(way) * per_second_), ground(*exit), false};
  }

  WITS_DETAIL_INLINE Wish plan(std::uint32_t slot) {
    Motion& motion = motions_[slot];
    const sim::Body& body = bodies_[slot];
    const Vec2 from = ground(body.position);
    if (map_ != nullptr && (motion.in_wall || map_->blocked(body.position))) [[unlikely]] {
      if (const std::optional<Wish> out = leave_wall(slot)) return *out;
    }
    if (!motion.under_way()) {
      if (!(motion.coast_seconds > 0)) return {};
      const float share = lesser(motion.coast_seconds * per_second_, 1.0F);
      motion.coast_seconds -= seconds_;
      return {normalized(ground(body.velocity)), motion.speed * share, {}, false};
    }
    Leg leg{motion.destination};
    if (!(length_squared(ground(leg.target) - from) < 1.0e30F)) {
      leg.status = MoveStatus::no_path;
    } else if (motion.pathfind) {
      leg = routes_.next_leg(bodies_.id_of(slot), body, motion, config_.arrive_radius, seconds_);
    }
    if (leg.status != MoveStatus::moving) {
      routes_.end_move(bodies_.id_of(slot), motion, leg.status);
      answer_later(slot);
      return {};
    }
    return wish_towards(from, ground(leg.target), leg.last, motion, config_.braking, per_second_);
  }

  WITS_DETAIL_INLINE void move(std::uint32_t slot, const Wish& wish, Vec2 velocity) {
    const sim::Body& before = bodies_[slot];
    Motion& motion = motions_[slot];
    const Vec2 from = ground(before.position);
    const Vec2 wanted = wish.heading * wish.speed;
    Vec2 to = from;
    if (velocity != Vec2{}) {
      const Vec2 stride = velocity * seconds_ + motion.carry;
      const Vec2 unhindered = from + stride;
      to = map_ == nullptr || motion.in_wall
               ? unhindered
               : slide(*map_, from, stride, before.radius, scratch_.limits);
      motion.carry = to == unhindered && finite(to) ? stride - (to - from) : Vec2{};
      if (to != unhindered) velocity = (to - from) * per_second_;
    }

    // Leaning to the wish keeps a jostled body from spinning, and a blocked one facing its way.
    Vec2 look = velocity == wanted ? wish.heading : normalized(velocity + wanted * 0.5F);
    if (motion.aiming) look = normalized(ground(motion.aim) - to);
    const Vec2 old_facing = ground(before.facing);
    const Vec2 facing = look == Vec2{} || (wish.speed == 0 && !motion.aiming)
                            ? old_facing
                            : turn_.towards(old_facing, look);

    if (velocity != Vec2{} || before.velocity != Vec3{} || facing != old_facing) {
      sim::Body& after = bodies_.edit(slot);
      after.position = lifted(to, before.position.z);
      after.velocity = lifted(velocity);
      after.facing = lifted(facing);
    } else if (!motion.under_way() && !(motion.coast_seconds > 0)) {
      scratch_.active.erase(slot);
    }
    if (motion.under_way()) review(slot, wish, from, velocity);
  }

  WITS_DETAIL_INLINE void review(std::uint32_t slot, const Wish& wish, Vec2 from, Vec2 velocity) {
    Motion& motion = motions_[slot];
    const MoveStatus before = motion.status;
    if (wish.last && reached(slot, wish, from, velocity * seconds_)) {
      routes_.end_move(bodies_.id_of(slot), motion, MoveStatus::arrived);
      if (!motion.arrive) motion.coast_seconds = config_.coast_seconds;
    } else if (wish.speed > 0 || motion.speed == 0) {  // Else it is waiting for its path.
      const float share = wish.speed > 0 ? dot(velocity, wish.heading) / wish.speed : 0;
      if (avoid_) motion.passage.time_stall(share, seconds_);
      motion.judge(share, seconds_, config_.stuck_seconds);
    }
    if (motion.status != before) answer_later(slot);
  }

  /// A body that passes through may do so anywhere along a long step.
  WITS_DETAIL_INLINE bool reached(std::uint32_t slot, const Wish& wish, Vec2 from,
                                  Vec2 moved) const {
    const Vec2 start = from - wish.target;
    const Vec2 miss =
        motions_[slot].arrive ? start + moved : nearest_on_segment(start, start + moved);
    const float radius = greater(config_.arrive_radius, 1e-3F);
    return length_squared(miss) <= radius * radius &&
           (map_ == nullptr || map_->is_clear(lifted(wish.target + miss), lifted(wish.target)));
  }

  sim::Locomotion config_;
  bool avoid_;
  float seconds_;
  float per_second_;
  Turn turn_;
  const GridMap* map_;
  BodyTable& bodies_;
  Array<Motion>& motions_;
  Routes& routes_;
  RightOfWay& right_of_way_;
  StepScratch& scratch_;
};

}  // namespace wits::detail
