// The ready-made world's map, and its ways across it: paths, shared fields and detours.
#pragma once

#include <atomic>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <wits/navigation/flow_field.hpp>
#include <wits/navigation/grid_search.hpp>
#include <wits/navigation/navigator.hpp>
#include <wits/sim/body.hpp>
#include <wits/sim/detail/obstructed_map.hpp>
#include <wits/sim/detail/shared_goal.hpp>
#include <wits/sim/locomotion.hpp>

namespace wits::detail {

/// The next straight stretch of a move.
struct Leg {
  Point target;
  bool last = true;
  MoveStatus status = MoveStatus::moving;  ///< Anything else ends the move.
};

/// One search that const callers on any thread take turns at, so that the caller's memory resource
/// need not be thread-safe. It is only scratch: a copy starts empty.
class SharedSearch {
 public:
  explicit SharedSearch(Memory* memory) : memory_(memory), search_(memory) {}
  SharedSearch(const SharedSearch& other) : SharedSearch(other.memory_) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies nothing.
  SharedSearch& operator=(const SharedSearch& /*other*/) { return *this; }
  ~SharedSearch() = default;

  PathResult find_path(const GridMap& map, const PathRequest& request, std::span<Point> path) {
    while (busy_.exchange(true, std::memory_order_acquire)) {
#ifdef __cpp_lib_atomic_wait
      busy_.wait(true, std::memory_order_relaxed);
#endif
    }
    const PathResult result = search_.find_path(map, request, path);
    busy_.store(false, std::memory_order_release);
#ifdef __cpp_lib_atomic_wait
    busy_.notify_one();
#endif
    return result;
  }

 private:
  Memory* memory_;
  GridSearch search_;
  std::atomic<bool> busy_ = false;
};

class Routes {
 public:
  Routes(const NavigatorConfig& config, Memory* memory)
      : map_(memory),
        navigator_(config, memory),
        detours_(config, memory),
        obstructed_(memory),
        goals_(memory),
        search_(memory) {}

  GridMap* map() { return has_map_ ? &map_ : nullptr; }
  const GridMap* map() const { return has_map_ ? &map_ : nullptr; }
  void set_map(const GridMap& map) {
    map_ = map;
    has_map_ = true;
  }

  void share_goal(std::size_t index, Point goal, float radius) {
    if (!expect(index < max_goals, "a world has 64 shared goals, numbered from 0")) return;
    goals_.resize(greater(goals_.size(), index + 1));
    goals_[index].set(goal, radius);
  }

  /// `each_obstacle(visit)` calls `visit(position, radius)` for each body that holds its ground.
  void update(auto&& each_obstacle) {
    obstructed_.reset(map());
    each_obstacle([&](Vec2 at, float radius) { obstructed_.add(at, radius); });
    detours_.update(obstructed_);
    if (!has_map_) return;
    navigator_.update(map_);
    field_work_left_ = navigator_.config().work_per_update;
  }

  void cancel(EntityId id) {
    navigator_.cancel(id);
    detours_.cancel(id);
  }
  void end_move(EntityId id, Motion& motion, MoveStatus how) {
    if (motion.pathfind) cancel(id);
    motion.pathfind = false;
    motion.finish(how);
  }
  std::span<const Point> path(EntityId id) const {
    const std::span<const Point> detour = detours_.path(id);
    return detour.empty() ? navigator_.path(id) : detour;
  }

  Leg next_leg(EntityId id, const sim::Body& body, Motion& motion, float arrive_radius,
               float seconds) {
    const Point from = body.position;
    const Destination destination{motion.destination, body.radius, arrive_radius};
    if (const std::optional<Leg> leg = detour(id, from, destination, motion.passage, seconds)) {
      return *leg;
    }
    if (!has_map_) return {destination.to};
    if (navigator_.path(id).empty()) {
      if (const std::optional<Leg> leg = without_path(id, from, destination)) return *leg;
    }
    navigator_.move_to(id, destination);
    const Steering steering = navigator_.steer(map_, id, from, seconds);
    // It need not stand and wait for a path to a place in plain reach.
    if (!has_ended(steering) && navigator_.path(id).empty() &&
        map_.is_clear(from, destination.to, body.radius)) {
      return {destination.to};
    }
    return leg_of(steering, destination.to);
  }

  float metres_left(EntityId id, const sim::Body& body, const Motion& motion) const {
    const std::size_t shared = shared_goal_for(motion.destination, body.radius);
    Point at = body.position;
    if (motion.pathfind && path(id).empty() && shared < goals_.size() &&
        !goals_[shared].covers(at)) {
      return goals_[shared].metres_left(at);
    }
    float metres = 0;
    for (const Point corner : path(id))
      metres += length(ground(corner - std::exchange(at, corner)));
    return metres + length(ground(motion.destination - at));
  }

  /// Calls `visit(corner)` along a body's way, from `target` on, until it returns false.
  void follow(EntityId id, const sim::Body& body, const Motion& motion, Vec2 target,
              auto&& visit) const {
    const std::span<const Point> corners = path(id);
    for (const Point corner : corners) {
      if (!visit(ground(corner))) return;
    }
    if (!corners.empty()) return;
    const std::size_t shared = shared_goal_for(motion.destination, body.radius);
    if (shared < goals_.size() && target != ground(motion.destination)) {
      for (Point at = body.position; !goals_[shared].covers(at);) {
        const Vec3 way = goals_[shared].direction(at);
        at += way * 0.5F;
        if (way == Vec3{} || !visit(ground(at))) return;
      }
      target = ground(motion.destination);
    }
    visit(target);
  }

  PathStatus find_path(Point from, Point to, auto&& visit) const {
    if (!finite(from) || !finite(to)) return PathStatus::bad_endpoint;
    if (!has_map_) {
      visit(Vec3{from});
      visit(Vec3{to});
      return PathStatus::found;
    }
    Point path[256];
    for (std::size_t first = 0;; first = 1) {
      const PathResult result = search_.find_path(map_, {.from = from, .to = to}, path);
      for (std::size_t i = first; i < result.count; ++i) visit(Vec3{path[i]});
      if (!result.truncated) return result.status;
      from = path[result.count - 1];
    }
  }

  WITS_FIELDS(has_map_, map_, navigator_, goals_, detours_)

  Result<> after_load() const {
    if (goals_.size() > max_goals) return Error{"a world has at most 64 shared goals"};
    return {};
  }

 private:
  static constexpr std::size_t max_goals = 64;

  /// Past the last if there is none. The fields are for bodies that fit in one cell.
  std::size_t shared_goal_for(Point destination, float body_radius) const {
    std::size_t i = body_radius > 0.5F ? goals_.size() : 0;
    while (i < goals_.size() && !goals_[i].covers(destination)) ++i;
    return i;
  }

  static bool has_ended(const Steering& steering) {
    return steering.status == MoveStatus::arrived || steering.status == MoveStatus::no_path;
  }

  static Leg leg_of(const Steering& steering, Point destination) {
    if (has_ended(steering)) return {steering.target, false, steering.status};
    // A path may end short of the destination. Only the navigator knows whether that is arriving.
    return {steering.target, steering.last && ground(steering.target) == ground(destination)};
  }

  /// Follows a shared field, or takes a wide body to where its path can start.
  std::optional<Leg> without_path(EntityId id, Point from, const Destination& destination) {
    const float radius = destination.radius;
    const std::size_t shared = shared_goal_for(destination.to, radius);
    if (shared < goals_.size()) {
      if (goals_[shared].covers(from)) {
        if (map_.is_clear(from, destination.to, radius)) return Leg{destination.to};
      } else if (const Vec3 way = goals_[shared].find_way(map_, from, field_work_left_);
                 way != Vec3{}) {
        navigator_.cancel(id);  // It may have asked for a path before the field got to it.
        return Leg{from + way, false};
      }
    } else if (radius > 0.5F && !GridFootprint(map_, radius).node_at(from)) {
      const auto in_line = [&](Point place) { return map_.is_clear(from, place); };
      if (const auto place = nearest_footing(map_, from, radius, 8, in_line)) {
        return Leg{*place, false};
      }
    }
    return {};
  }

  /// Cells are coarse, so a body first tries to slip past one that holds its ground. If there is no
  /// way round either, it keeps to its own path and looks again later.
  std::optional<Leg> detour(EntityId id, Point from, const Destination& destination,
                            Passage& passage, float seconds) {
    using Detour = Passage::Detour;
    if (passage.detour == Detour::unneeded) {
      if (!passage.obstructed || passage.stalled_seconds < 0.3F) return {};
      passage.detour = Detour::sought;
    }
    detours_.move_to(id, destination);
    obstructed_.set_least_radius(destination.radius);
    const Steering steering = detours_.steer(obstructed_, id, from, seconds);
    obstructed_.set_least_radius(0);
    if (steering.status == MoveStatus::no_path) {
      detours_.cancel(id);
      passage.detour = Detour::unneeded;
      passage.stalled_seconds = 0;
    }
    if (steering.status != MoveStatus::arrived && detours_.path(id).empty()) return {};
    if (std::exchange(passage.detour, Detour::taken) == Detour::sought) {
      passage.least_metres_left = huge;
    }
    navigator_.cancel(id);
    return leg_of(steering, destination.to);
  }

  bool has_map_ = false;
  GridMap map_;
  Navigator<GridMap> navigator_;
  Navigator<ObstructedMap> detours_;
  ObstructedMap obstructed_;
  Array<SharedGoal> goals_;
  std::uint64_t field_work_left_ = 0;  ///< In this step.
  mutable SharedSearch search_;
};

}  // namespace wits::detail
