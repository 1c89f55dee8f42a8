// A ready-made world, for games with no engine of their own: bodies, walls and locomotion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <wits/navigation/avoidance.hpp>
#include <wits/sim/body.hpp>
#include <wits/sim/detail/routes.hpp>
#include <wits/sim/locomotion.hpp>
#include <wits/world/world.hpp>

namespace wits::sim {

struct WorldConfig {
  Locomotion locomotion{};
  /// Its stuck settings only decide when a path is searched again: `locomotion` gives the answer.
  NavigatorConfig paths{};
  /// Keeps bodies from overlapping. Then each costs time on every step, even at rest.
  bool avoid = false;
  AvoidanceConfig avoidance{};

  WITS_FIELDS(locomotion, paths, avoid, avoidance)
};

/// It is its own adapter, and a value: a copy or a save carries on bit for bit. It handles moves
/// and aiming. For Fire, Eat and the game's own intents, derive from it:
///
///     struct Pasture : wits::sim::World {
///       using World::apply;
///       void apply(wits::EntityId eater, const wits::Eat& eat) { remove(eat.food); }
///     };
///
/// Changing a body that is gone does nothing. Reading one is misuse: ask `alive` first.
class World {
 public:
  using Handle = EntityId;
  using Vector = Vec3;
  static constexpr Space space{};

  World() : World(WorldConfig{}) {}
  explicit World(const WorldConfig& config,
                 std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : config_(detail::expect(valid(config), bad_config) ? config : WorldConfig{}),
        bodies_(memory),
        motions_(memory),
        routes_(config_.paths, memory),
        active_(memory),
        avoidance_(config_.avoidance, memory),
        crowd_(memory),
        walkers_(memory),
        velocities_(memory),
        limits_(memory),
        answers_(memory) {}

  /// The first ids are 0, 1, 2 and so on, and none is given twice.
  EntityId add(Body body) {
    if (!detail::expect(Table::valid(body), "a body's radius is from 0 to 64 m")) return {};
    body.facing = lifted(normalized(ground(body.facing), {1, 0}));
    const EntityId id = bodies_.add(body);
    motions_.resize(bodies_.slot_count());
    active_.cover(bodies_.slot_count());
    active_.insert(Table::slot_of(id));
    answers_.reserve(bodies_.slot_count());
    return id;
  }

  void remove(EntityId id) {
    if (!alive(id)) return;
    apply(id, Stop{});
    motions_[Table::slot_of(id)] = {};
    active_.erase(Table::slot_of(id));
    bodies_.remove(id);
  }

  /// The reference lasts until the next `add`.
  const Body& body(EntityId id) const {
    static constexpr Body nobody;
    return detail::expect(alive(id), "this body is gone") ? bodies_[Table::slot_of(id)] : nobody;
  }

  /// Replaces a body, to teleport, turn or disguise it. Its move and aim carry on.
  void set_body(EntityId id, Body body) {
    if (!alive(id) || !detail::expect(Table::valid(body), "a body's radius is from 0 to 64 m")) {
      return;
    }
    const std::uint32_t slot = Table::slot_of(id);
    if (body.facing != bodies_[slot].facing) {
      body.facing = lifted(normalized(ground(body.facing), {1, 0}));
    }
    bodies_.edit(slot) = body;
    active_.insert(slot);
  }

  MoveStatus move_status(EntityId id) const {
    return alive(id) ? motions_[Table::slot_of(id)].status : MoveStatus::idle;
  }
  /// The corners still ahead of a body that is finding its own way.
  std::span<const Point> path(EntityId id) const { return routes_.path(id); }

  /// Walls block sight and movement. Without a map the ground is open and endless.
  void set_map(const GridMap& map) { routes_.set_map(map); }
  /// Null without one. Cells may be edited between steps.
  GridMap* map() { return routes_.map(); }
  const GridMap* map() const { return routes_.map(); }

  /// Pathfinding moves that end within `radius` of `goal` share one flow field in place of a search
  /// each, if the body is at most a cell wide. The index, below 64, is the caller's own: set it
  /// again to move the goal, or with a radius of zero to drop it. Moving the goal to another cell
  /// or editing the map floods the map.
  void share_goal(std::size_t index, Point goal, float radius) {
    routes_.share_goal(index, goal, radius);
  }

  /// Moves every body by one tick of `system`, and tells it which moves have ended.
  void step(auto& system) {
    step(system.clock().tick_seconds,
         [&](EntityId id, Ticket ticket, MoveStatus status) { system.answer(id, ticket, status); });
  }

  /// Once all have moved, `answer(id, ticket, status)` hears of each move whose status changed.
  void step(float seconds, auto&& answer) {
    if (!detail::expect(seconds > 0 && seconds < 1.0e6F, "a step is above zero seconds")) return;
    move_all(seconds);
    // NOLINTNEXTLINE(modernize-loop-convert): `answer` may add bodies, which moves the array.
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      const Answer next = answers_[i];
      answer(next.id, next.ticket, next.status);
    }
  }

  bool alive(EntityId id) const { return bodies_.alive(id); }
  Vec3 position(EntityId id) const { return body(id).position; }
  Vec3 velocity(EntityId id) const { return body(id).velocity; }
  Vec3 facing(EntityId id) const { return body(id).facing; }
  Kinds kinds(EntityId id) const { return body(id).kinds; }
  float loudness(EntityId id) const { return body(id).loudness; }
  bool line_clear(Vec3 from, Vec3 to) const {
    return map() == nullptr || map()->is_clear(from, to);
  }
  /// Only the map counts, so a derived world whose `line_clear` sees through a cell has a fence.
  bool walk_clear(EntityId id, Vec3 from, Vec3 to) const {
    return map() == nullptr || detail::can_walk(*map(), from, to, body(id).radius);
  }
  /// Adding or removing a body reorders the rest, and ends the life of this span.
  std::span<const EntityId> bodies() const {
    return {bodies_.living().data(), bodies_.living().size()};
  }
  void take_changed_bodies(auto&& visit) { bodies_.take_changed(visit); }
  void prefetch(EntityId id) const {
    if (Table::slot_of(id) < bodies_.slot_count()) detail::prefetch(&bodies_[Table::slot_of(id)]);
  }

  /// Visits the start, each corner and the end. Threads that call it at once take turns.
  PathStatus find_path(Vec3 from, Vec3 to, auto&& visit) const {
    return routes_.find_path(from, to, visit);
  }

  /// A destination at NaN is answered with `no_path`.
  void apply(EntityId id, const MoveTo<Vec3>& move) {
    detail::Motion* const motion = wake(id);
    if (motion == nullptr) return;
    if (motion->pathfind && !move.pathfind) routes_.cancel(id);
    motion->destination = move.destination;
    motion->speed = detail::clamp(move.speed, 0.0F, farthest);
    motion->ticket = move.ticket;
    motion->status = MoveStatus::moving;
    motion->arrive = move.arrive;
    motion->pathfind = move.pathfind;
    motion->coast_seconds = 0;
  }
  void apply(EntityId id, Stop /*intent*/) {
    if (detail::Motion* const motion = wake(id)) end_move(id, *motion, MoveStatus::idle);
  }
  void apply(EntityId id, const Aim<Vec3>& aim) {
    if (detail::Motion* const motion = wake(id)) {
      motion->aim = aim.at;
      motion->aiming = true;
    }
  }
  void apply(EntityId id, ClearAim /*intent*/) {
    if (detail::Motion* const motion = wake(id)) motion->aiming = false;
  }

  WITS_FIELDS(config_, bodies_, motions_, routes_)

  Result<> after_load() {
    if (!valid(config_)) return Error{bad_config};
    if (motions_.size() != bodies_.slot_count()) return Error{"the world's moves are damaged"};
    active_.cover(motions_.size());
    active_.clear();
    for (std::uint32_t slot = 0; slot < motions_.size(); ++slot) {
      const detail::Motion& motion = motions_[slot];
      if (!(motion.speed >= 0 && motion.speed <= farthest) || motion.status > MoveStatus::no_path) {
        return Error{"the world's moves are damaged"};
      }
      if (bodies_.in_use(slot)) active_.insert(slot);
    }
    avoidance_ = Avoidance(config_.avoidance, motions_.memory());
    answers_.reserve(motions_.size());
    return {};
  }

 protected:
  /// A derived world with fields of its own saves this part too: `WITS_FIELDS(base(), score)`.
  World& base() { return *this; }

 private:
  using Table = detail::BodyTable;

  static constexpr float farthest = 1.0e7F;
  static constexpr const char* bad_config =
      "a world's settings must be finite and not negative, and its braking and horizon above zero";

  struct Answer {
    EntityId id;
    Ticket ticket{};
    MoveStatus status = MoveStatus::idle;
  };
  struct Step {
    float seconds;
    float per_second;
    detail::Turn turn;
  };
  struct CrowdMember {
    std::uint32_t slot;
    detail::Wish wish;
  };

  static bool valid(const WorldConfig& config) {
    bool sound = config.locomotion.braking > 0 && config.avoidance.horizon_seconds > 0;
    const auto check = [&](auto /*name*/, float value) {
      sound = sound && detail::finite(value) && value >= 0;
    };
    detail::for_each_field(config.locomotion, check);
    detail::for_each_field(config.avoidance, check);
    return sound;
  }

  detail::Motion* wake(EntityId id) {
    if (!alive(id)) return nullptr;
    active_.insert(Table::slot_of(id));
    return &motions_[Table::slot_of(id)];
  }

  void end_move(EntityId id, detail::Motion& motion, MoveStatus how) {
    if (motion.pathfind) routes_.cancel(id);
    motion.pathfind = false;
    motion.finish(how);
  }

  void answer_later(std::uint32_t slot) {
    answers_.push_back({bodies_.id_of(slot), motions_[slot].ticket, motions_[slot].status});
  }

  void move_all(float seconds) {
    const Step step{seconds, 1 / seconds,
                    detail::Turn(config_.locomotion.turn_degrees_per_second * seconds)};
    answers_.clear();
    routes_.update();
    if (config_.avoid) move_crowd(step);
    active_.for_each([&](std::uint32_t slot) {
      if (config_.avoid && bodies_[slot].radius > 0) return;
      const detail::Wish wish = plan(slot, step);
      move(slot, wish, wish.heading * wish.speed, step);
    });
  }

  void move_crowd(const Step& step) {
    crowd_.clear();
    walkers_.clear();
    for (const EntityId id : bodies_.living()) {
      const std::uint32_t slot = Table::slot_of(id);
      const Body& body = bodies_[slot];
      if (body.radius == 0) continue;
      const detail::Wish wish = crowd_.push_back({slot, plan(slot, step)}).wish;
      const float at_rest = body.gives_way ? config_.locomotion.give_way_speed : 0;
      walkers_.push_back({ground(body.position), ground(body.velocity), wish.heading * wish.speed,
                          body.radius, wish.speed > 0 ? motions_[slot].speed : at_rest});
    }
    velocities_.resize(walkers_.size());
    avoidance_.steer({walkers_.data(), walkers_.size()}, step.seconds,
                     {velocities_.data(), velocities_.size()}, {.map = map()});
    for (std::size_t i = 0; i < crowd_.size(); ++i) {
      move(crowd_[i].slot, crowd_[i].wish, velocities_[i], step);
    }
  }

  WITS_DETAIL_INLINE detail::Wish plan(std::uint32_t slot, const Step& step) {
    detail::Motion& motion = motions_[slot];
    const Body& body = bodies_[slot];
    const Vec2 from = ground(body.position);
    if (!motion.under_way()) {
      if (!(motion.coast_seconds > 0)) return {};
      const float share = detail::lesser(motion.coast_seconds * step.per_second, 1.0F);
      motion.coast_seconds -= step.seconds;
      return {normalized(ground(body.velocity)), motion.speed * share, {}, false};
    }
    detail::Leg leg{motion.destination};
    if (!(length_squared(ground(leg.target) - from) < 1.0e30F)) {
      leg.status = MoveStatus::no_path;
    } else if (motion.pathfind && map() != nullptr) {
      leg = routes_.next_leg(bodies_.id_of(slot), body, motion.destination,
                             config_.locomotion.arrive_radius, step.seconds);
    }
    if (leg.status != MoveStatus::moving) {
      end_move(bodies_.id_of(slot), motion, leg.status);
      answer_later(slot);
      return {};
    }
    return detail::wish_towards(from, ground(leg.target), leg.last, motion,
                                config_.locomotion.braking, step.per_second);
  }

  WITS_DETAIL_INLINE void move(std::uint32_t slot, const detail::Wish& wish, Vec2 velocity,
                               const Step& step) {
    const Body& before = bodies_[slot];
    const detail::Motion& motion = motions_[slot];
    const Vec2 from = ground(before.position);
    const Vec2 wanted = wish.heading * wish.speed;
    Vec2 to = from + velocity * step.seconds;
    if (map() != nullptr && velocity != Vec2{}) {
      const Vec2 unhindered = to;
      to = detail::slide(*map(), from, velocity * step.seconds, before.radius, limits_);
      if (to != unhindered) velocity = (to - from) * step.per_second;
    }

    // Leaning to the wish keeps a jostled body from spinning, and a blocked one facing its way.
    Vec2 look = velocity == wanted ? wish.heading : normalized(velocity + wanted * 0.5F);
    if (motion.aiming) look = normalized(ground(motion.aim) - to);
    const Vec2 old_facing = ground(before.facing);
    const Vec2 facing = look == Vec2{} || (wish.speed == 0 && !motion.aiming)
                            ? old_facing
                            : step.turn.towards(old_facing, look);

    if (velocity != Vec2{} || before.velocity != Vec3{} || facing != old_facing) {
      Body& after = bodies_.edit(slot);
      after.position = lifted(to, before.position.z);
      after.velocity = lifted(velocity);
      after.facing = lifted(facing);
    } else if (!motion.under_way() && !(motion.coast_seconds > 0)) {
      active_.erase(slot);
    }
    if (motion.under_way()) review(slot, wish, from, velocity, step);
  }

  WITS_DETAIL_INLINE void review(std::uint32_t slot, const detail::Wish& wish, Vec2 from,
                                 Vec2 velocity, const Step& step) {
    detail::Motion& motion = motions_[slot];
    const MoveStatus before = motion.status;
    if (wish.last && reached(slot, wish, from, velocity * step.seconds)) {
      end_move(bodies_.id_of(slot), motion, MoveStatus::arrived);
      if (!motion.arrive) motion.coast_seconds = config_.locomotion.coast_seconds;
    } else if (wish.speed > 0 || motion.speed == 0) {  // Else it is waiting for its path.
      const float share = wish.speed > 0 ? dot(velocity, wish.heading) / wish.speed : 0;
      motion.judge(share, step.seconds, config_.locomotion.stuck_seconds);
    }
    if (motion.status != before) answer_later(slot);
  }

  /// A body that passes through may do so anywhere along a long step.
  WITS_DETAIL_INLINE bool reached(std::uint32_t slot, const detail::Wish& wish, Vec2 from,
                                  Vec2 moved) const {
    const Vec2 start = from - wish.target;
    const Vec2 miss =
        motions_[slot].arrive ? start + moved : detail::nearest_on_segment(start, start + moved);
    const float radius = detail::greater(config_.locomotion.arrive_radius, 1e-3F);
    return length_squared(miss) <= radius * radius &&
           line_clear(lifted(wish.target + miss), lifted(wish.target));
  }

  WorldConfig config_;
  Table bodies_;
  detail::Array<detail::Motion> motions_;  ///< By slot.
  detail::Routes routes_;

  /// All that may move or turn. A body at rest in it is dropped, unchanged, by the next step.
  detail::SlotSet active_;
  Avoidance avoidance_;
  detail::Array<CrowdMember> crowd_;
  detail::Array<Walker> walkers_;
  detail::Array<Vec2> velocities_;
  detail::Array<detail::HalfPlane> limits_;
  detail::Array<Answer> answers_;
};

}  // namespace wits::sim
