// The ready-made world's map, and its three ways across it: own paths, shared fields, at once.
#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <wits/navigation/flow_field.hpp>
#include <wits/navigation/grid_search.hpp>
#include <wits/navigation/navigator.hpp>
#include <wits/sim/body.hpp>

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
        goals_(memory),
        fields_(memory),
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
    goals_[index] = {goal, radius};
  }

  void update() {
    if (!has_map_) return;
    navigator_.update(map_);
    fields_.resize(goals_.size());
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      if (goals_[i].radius > 0) fields_[i].update(map_, goals_[i].place);
    }
  }

  void cancel(EntityId id) { navigator_.cancel(id); }
  std::span<const Point> path(EntityId id) const { return navigator_.path(id); }

  Leg next_leg(EntityId id, const sim::Body& body, Point destination, float arrive_radius,
               float seconds) {
    const Point from = body.position;
    const std::size_t shared = shared_goal_for(destination, body.radius);
    if (shared < goals_.size() && path(id).empty()) {
      if (goals_[shared].covers(from)) {
        if (map_.is_clear(from, destination, body.radius)) return {destination};
      } else if (const Vec3 way = fields_[shared].direction(from); way != Vec3{}) {
        return {from + way, false};
      }
    }
    navigator_.move_to(id, {destination, body.radius, arrive_radius});
    const Steering steering = navigator_.steer(map_, id, from, seconds);
    if (steering.status == MoveStatus::arrived || steering.status == MoveStatus::no_path) {
      return {from, false, steering.status};
    }
    // It need not stand and wait for a path to a place in plain reach.
    if (path(id).empty() && map_.is_clear(from, destination, body.radius)) return {destination};
    // A path may end short of the destination. Only the navigator knows whether that is arriving.
    return {steering.target, steering.last && ground(steering.target) == ground(destination)};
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

  WITS_FIELDS(has_map_, map_, navigator_, goals_)

  Result<> after_load() const {
    if (goals_.size() > max_goals) return Error{"a world has at most 64 shared goals"};
    return {};
  }

 private:
  static constexpr std::size_t max_goals = 64;

  struct Goal {
    Point place;
    float radius = 0;
    bool covers(Point point) const { return radius > 0 && length(ground(point - place)) <= radius; }
    WITS_FIELDS(place, radius)
  };

  /// Past the last if there is none. The fields are for bodies that fit in one cell.
  std::size_t shared_goal_for(Point destination, float body_radius) const {
    std::size_t i = body_radius > 0.5F ? goals_.size() : 0;
    while (i < goals_.size() && !goals_[i].covers(destination)) ++i;
    return i;
  }

  bool has_map_ = false;
  GridMap map_;
  Navigator<GridMap> navigator_;
  Array<Goal> goals_;
  Array<FlowField> fields_;  ///< Follows from the map and the goals.
  mutable SharedSearch search_;
};

}  // namespace wits::detail
