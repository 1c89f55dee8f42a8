// A ready-made world, for games with no engine of their own: bodies, walls and locomotion.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <wits/sim/detail/step.hpp>
#include <wits/world/world.hpp>

/// The ready-made world, for a game with no engine of its own.
namespace wits::sim {

/// The settings of a World.
struct WorldConfig {
  Locomotion locomotion{};  ///< How bodies walk, turn and give up.
  /// Its stuck settings only decide when a path is searched again: `locomotion` gives the answer.
  NavigatorConfig paths{};
  /// Keeps bodies from overlapping. Then each costs time on every step, even at rest.
  bool avoid = false;
  AvoidanceConfig avoidance{};  ///< Used only with `avoid`.

  WITS_FIELDS(locomotion, paths, avoid, avoidance)
};

/// A ready-made world of bodies, walls and locomotion. It is its own adapter, and a value: a copy
/// or a save carries on bit for bit. It handles moves and aiming. For Fire, Eat and the game's own
/// intents, derive from it:
///
///     struct Pasture : wits::sim::World {
///       using World::apply;
///       void apply(wits::EntityId eater, const wits::Eat& eat) { remove(eat.food); }
///     };
///
/// Changing a body that is gone does nothing. Reading one is misuse: ask `alive` first.
class World {
 public:
  /// Its handles are the library's own ids.
  using Handle = EntityId;
  /// Its vectors are the library's own.
  using Vector = Vec3;
  static constexpr Space space{};  ///< Metres, with z up.

  /// Open ground with no bodies, and the default settings.
  World() : World(WorldConfig{}) {}
  /// Open ground with no bodies. Settings that are out of range are misuse.
  explicit World(const WorldConfig& config,
                 std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : config_(detail::expect(valid(config), bad_config) ? config : WorldConfig{}),
        bodies_(memory),
        motions_(memory),
        routes_(config_.paths, memory),
        right_of_way_(memory),
        scratch_(config_.avoidance, memory) {}

  /// Adds a body, and returns its id. The first ids are 0, 1, 2 and so on, and none is given twice.
  EntityId add(Body body) {
    if (!detail::expect(Table::valid(body), "a body's radius is from 0 to 64 m")) return {};
    body.facing = lifted(normalized(ground(body.facing), {1, 0}));
    const EntityId id = bodies_.add(body);
    motions_.resize(bodies_.slot_count());
    scratch_.active.cover(bodies_.slot_count());
    scratch_.active.insert(Table::slot_of(id));
    scratch_.answers.reserve(bodies_.slot_count());
    return id;
  }

  /// Despawn the body's creature first, so that its action exits while the body is there.
  void remove(EntityId id) {
    if (!alive(id)) return;
    apply(id, Stop{});
    motions_[Table::slot_of(id)] = {};
    scratch_.active.erase(Table::slot_of(id));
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
    if (body.position != bodies_[slot].position) {
      motions_[slot].carry = {};
      motions_[slot].in_wall = false;
    }
    bodies_.edit(slot) = body;
    scratch_.active.insert(slot);
  }

  /// How the body's move is going. It is `idle` for a body that is gone.
  MoveStatus move_status(EntityId id) const {
    return alive(id) ? motions_[Table::slot_of(id)].status : MoveStatus::idle;
  }
  /// The corners still ahead of a body that is finding its own way.
  std::span<const Point> path(EntityId id) const { return routes_.path(id); }

  /// Walls block sight and movement. Without a map the ground is open and endless.
  void set_map(const GridMap& map) { routes_.set_map(map); }
  /// The map, or null if there is none. Cells may be edited between steps.
  GridMap* map() { return routes_.map(); }
  /// The map as const, or null if there is none.
  const GridMap* map() const { return routes_.map(); }

  /// Pathfinding moves that end within `radius` of `goal` share one flow field in place of a search
  /// each, if the body is at most a cell wide. The index, below 64, is the caller's own: set it
  /// again to move the goal, or with a radius of zero to drop it. A field spreads only as far as
  /// its bodies, under a budget, and one that it has not reached yet gets a search.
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
    detail::WorldStep(config_.locomotion, config_.avoid, seconds, bodies_, motions_, routes_,
                      right_of_way_, scratch_)
        .run();
    // NOLINTNEXTLINE(modernize-loop-convert): `answer` may add bodies, which moves the array.
    for (std::size_t i = 0; i < scratch_.answers.size(); ++i) {
      const auto next = scratch_.answers[i];
      answer(next.id, next.ticket, next.status);
    }
  }

  /// Whether the body has been added, and not removed.
  bool alive(EntityId id) const { return bodies_.alive(id); }
  /// For the adapter: `body(id).position`.
  Vec3 position(EntityId id) const { return body(id).position; }
  /// For the adapter: `body(id).velocity`.
  Vec3 velocity(EntityId id) const { return body(id).velocity; }
  /// For the adapter: `body(id).facing`.
  Vec3 facing(EntityId id) const { return body(id).facing; }
  /// For the adapter: `body(id).kinds`.
  Kinds kinds(EntityId id) const { return body(id).kinds; }
  /// For the adapter: `body(id).loudness`.
  float loudness(EntityId id) const { return body(id).loudness; }
  /// Whether no wall lies between. Bodies do not block sight.
  bool line_clear(Vec3 from, Vec3 to) const {
    return map() == nullptr || map()->is_clear(from, to);
  }
  /// Whether the body, at its width, can walk the line. Only the map counts, so a derived world
  /// whose `line_clear` sees through a cell has a fence.
  bool walk_clear(EntityId id, Vec3 from, Vec3 to) const {
    if (map() == nullptr) return true;
    const Body& walker = body(id);
    if (from == walker.position && map()->blocked(from)) {
      from = detail::way_out(*map(), from, walker.radius).value_or(from);
    }
    return detail::can_walk(*map(), from, to, walker.radius);
  }
  /// Adding or removing a body reorders the rest, and ends the life of this span.
  std::span<const EntityId> bodies() const {
    return {bodies_.living().data(), bodies_.living().size()};
  }
  /// Visits each body that has changed since the last call. Leave this to the system.
  void take_changed_bodies(auto&& visit) { bodies_.take_changed(visit); }
  /// The same for each of several readers, such as two systems, whatever the others have taken.
  /// False if it has fallen too far behind to be told.
  bool take_changed_bodies(std::uint64_t& bookmark, auto&& visit) {
    return bodies_.take_changed(bookmark, visit);
  }
  /// Starts to fetch a body into the cache. The id may be stale.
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
    if (motion->pathfind && !move.pathfind) {
      routes_.cancel(id);
      motion->passage.detour = {};
    }
    // Going somewhere else, or by a path at last, is a fresh try.
    if (motion->status == MoveStatus::stuck &&
        (distance(move.destination, motion->destination) > 2 ||
         (move.pathfind && !motion->pathfind))) {
      motion->tried_seconds = motion->gained_seconds = 0;
      motion->passage.least_metres_left = detail::huge;
    } else if (motion->passage.crowded) {
      const Point at = position(id);
      motion->passage.least_metres_left +=
          distance(at, move.destination) - distance(at, motion->destination);
    }
    motion->destination = move.destination;
    motion->speed = detail::clamp(move.speed, 0.0F, farthest);
    motion->ticket = move.ticket;
    motion->status = MoveStatus::moving;
    motion->arrive = move.arrive;
    motion->pathfind = move.pathfind;
    motion->coast_seconds = 0;
  }
  /// Ends the body's move.
  void apply(EntityId id, Stop /*intent*/) {
    if (detail::Motion* const motion = wake(id)) routes_.end_move(id, *motion, MoveStatus::idle);
  }
  /// Has the body turn to a point, however it moves.
  void apply(EntityId id, const Aim<Vec3>& aim) {
    if (detail::Motion* const motion = wake(id)) {
      motion->aim = aim.at;
      motion->aiming = true;
    }
  }
  /// Has the body face the way it goes again.
  void apply(EntityId id, ClearAim /*intent*/) {
    if (detail::Motion* const motion = wake(id)) motion->aiming = false;
  }

  WITS_FIELDS(config_, bodies_, motions_, routes_, right_of_way_)

  /// Refuses a loaded world that is damaged, and rebuilds what is not saved.
  Result<> after_load() {
    if (!valid(config_)) return Error{bad_config};
    if (motions_.size() != bodies_.slot_count()) return Error{"the world's moves are damaged"};
    scratch_.active.cover(motions_.size());
    scratch_.active.clear();
    for (std::uint32_t slot = 0; slot < motions_.size(); ++slot) {
      detail::Motion& motion = motions_[slot];
      if (!detail::finite(motion.carry)) motion.carry = {};
      if (!(motion.speed >= 0 && motion.speed <= farthest) || motion.status > MoveStatus::no_path) {
        return Error{"the world's moves are damaged"};
      }
      if (bodies_.in_use(slot)) scratch_.active.insert(slot);
    }
    scratch_.avoidance = Avoidance(config_.avoidance, motions_.memory());
    scratch_.answers.reserve(motions_.size());
    return {};
  }

 protected:
  /// A derived world with fields of its own saves this part too: `WITS_FIELDS(base(), score)`.
  constexpr World& base() { return *this; }

 private:
  friend World* wits_saved_base(World* world) { return world; }

  using Table = detail::BodyTable;

  static constexpr float farthest = 1.0e7F;
  static constexpr const char* bad_config =
      "a world's settings must be finite and not negative, and its braking and horizon above zero";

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
    scratch_.active.insert(Table::slot_of(id));
    return &motions_[Table::slot_of(id)];
  }

  WorldConfig config_;
  Table bodies_;
  detail::Array<detail::Motion> motions_;  ///< By slot.
  detail::Routes routes_;
  detail::RightOfWay right_of_way_;
  detail::StepScratch scratch_;
};

}  // namespace wits::sim
