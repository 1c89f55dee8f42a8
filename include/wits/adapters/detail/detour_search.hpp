// One search of a navmesh, from its request to its path, a slice at a time.
#pragma once

#include <cstdint>
#include <span>
#include <wits/adapters/detail/detour_frontier.hpp>
#include <wits/adapters/detail/detour_nearest.hpp>
#include <wits/adapters/detail/detour_route.hpp>

namespace wits::detail {

class DetourSearch {
 public:
  explicit DetourSearch(Memory* memory) : frontier_(memory), route_(memory) {}

  void begin(const PathRequest& request) {
    request_ = request;
    restarted_ = false;
    reset();
  }

  /// `version` is the mesh's. Only the last step can run over the budget, by half a unit for each
  /// polygon of the path.
  PathResult resume(const DetourMesh& mesh, std::uint64_t version, std::uint32_t budget,
                    std::span<Point> path) {
    PathResult result{.status = PathStatus::searching};
    if (stage_ != Stage::begun) {
      changed_ = changed_ || version != version_;
      if (!still_stands(mesh, start_) ||
          (stage_ > Stage::placing_goal && !still_stands(mesh, goal_)))
        start_again(path, result);
    }
    version_ = version;
    while (result.status == PathStatus::searching && (result.work == 0 || result.work < budget)) {
      ++result.work;
      switch (stage_) {
        case Stage::begun:
          place_ends(mesh, result);
          break;
        case Stage::placing_goal:
          place_goal(mesh, result);
          break;
        case Stage::exploring:
          explore(mesh, path, result);
          break;
        case Stage::settling:
          settle(mesh, path, result);
          break;
      }
    }
    if (result.status != PathStatus::searching) reset();
    return result;
  }

  WITS_FIELDS(request_, start_, goal_, nearest_, frontier_, version_, best_gap_, best_, next_,
              stage_, goal_moved_, changed_, restarted_)

  Result<> after_load() const {
    if (stage_ <= Stage::placing_goal) return {};
    const auto& nodes = frontier_.nodes();
    if (stage_ <= Stage::settling && best_ < nodes.size() &&
        nodes[0].entry.polygon == start_.polygon) {
      return {};
    }
    return Error{"a navmesh search is at a stage or a node that does not exist"};
  }

 private:
  enum class Stage : std::uint8_t {
    begun,
    placing_goal,  ///< The goal is far off the mesh.
    exploring,
    settling,  ///< The goal is out of reach, and it looks for the nearest place that is not.
  };

  void reset() {
    frontier_.clear();
    start_ = goal_ = {};
    nearest_ = {};
    best_gap_ = huge;
    best_ = next_ = 0;
    stage_ = Stage::begun;
    goal_moved_ = changed_ = false;
  }

  /// A tile may have been rebuilt since the last slice, or a game loaded with its tiles in another
  /// order, in which case a polygon's number means another polygon.
  static bool still_stands(const DetourMesh& mesh, const OnMesh& place) {
    const std::optional<Polygon> polygon = mesh.polygon(place.polygon);
    return polygon && !polygon->is_link() &&
           distance(mesh.closest(place.polygon, place.at), place.at) <= mesh.snap_metres;
  }

  /// On a mesh that never rests, a second try could hold up the queue for ever. A path that is cut
  /// short at its start has the body ask again from the back.
  void start_again(std::span<Point> path, PathResult& result) {
    if (!std::exchange(restarted_, true)) return reset();
    result.status = PathStatus::partial;
    result.truncated = true;
    result.count = path.empty() ? 0 : 1;
    if (!path.empty()) path[0] = start_.at;
  }

  void place_ends(const DetourMesh& mesh, PathResult& result) {
    start_ = mesh.snap(request_.from);
    goal_ = mesh.snap(request_.to);
    goal_moved_ = goal_.polygon == 0;
    if (start_.polygon == 0 ||
        (goal_moved_ && !(request_.allow_partial && DetourMesh::is_in_range(request_.to)))) {
      result.status = PathStatus::bad_endpoint;
      return;
    }
    // Most goals that are off the mesh are only just inside a wall.
    if (goal_moved_) goal_ = mesh.snap(request_.to, 4);
    stage_ = Stage::placing_goal;
    if (goal_.polygon != 0) set_out();
  }

  void place_goal(const DetourMesh& mesh, PathResult& result) {
    if (nearest_.step(mesh, request_.to)) return;
    goal_ = nearest_.found();
    goal_.polygon != 0 ? set_out() : void(result.status = PathStatus::bad_endpoint);
  }

  void set_out() {
    frontier_.start(start_);
    stage_ = Stage::exploring;
  }

  void explore(const DetourMesh& mesh, std::span<Point> path, PathResult& result) {
    const std::uint32_t number = frontier_.expand(mesh, goal_);
    if (number != none) {
      if (frontier_.nodes()[number].entry.polygon == goal_.polygon)
        finish(mesh, number, path, result);
    } else if (changed_ && !restarted_) {
      start_again(path, result);  // The way may have opened behind it.
    } else if (request_.allow_partial) {
      stage_ = Stage::settling;
    } else {
      result.status = PathStatus::no_path;
    }
  }

  void settle(const DetourMesh& mesh, std::span<Point> path, PathResult& result) {
    if (next_ >= frontier_.nodes().size()) return finish(mesh, best_, path, result);
    const std::uint32_t number = next_++;
    const std::optional<Polygon> polygon = mesh.polygon(frontier_.nodes()[number].entry.polygon);
    if (!polygon || polygon->is_link()) return;
    const double gap =
        DetourNearest::squared_gap(mesh.closest(polygon->ref, request_.to), request_.to);
    if (gap < best_gap_) {
      best_gap_ = gap;
      best_ = number;
    }
  }

  void finish(const DetourMesh& mesh, std::uint32_t last, std::span<Point> path,
              PathResult& result) {
    const bool whole = route_.trace(mesh, frontier_, last);
    if (!whole && !restarted_) return start_again(path, result);
    const bool reached = route_.last_polygon() == goal_.polygon;
    const Point end = reached ? goal_.at : mesh.closest(route_.last_polygon(), request_.to);
    route_.write(mesh, start_.at, end, path, result);
    result.status = reached && !goal_moved_ ? PathStatus::found : PathStatus::partial;
    // From its end a search with fresh nodes may get further, unless this one got nowhere.
    const bool may_go_on = frontier_.overflowed() && distance(start_.at, end) > mesh.snap_metres;
    result.truncated = result.truncated || !whole || (!reached && may_go_on);
  }

  PathRequest request_;
  OnMesh start_;
  OnMesh goal_;
  DetourNearest nearest_;
  DetourFrontier frontier_;
  std::uint64_t version_ = 0;
  double best_gap_ = huge;  // While it settles: of `best_`, among the nodes before `next_`.
  std::uint32_t best_ = 0;
  std::uint32_t next_ = 0;
  Stage stage_ = Stage::begun;
  bool goal_moved_ = false;  // Onto the mesh, from further than a place may be.
  bool changed_ = false;
  bool restarted_ = false;

  DetourRoute route_;
};

}  // namespace wits::detail
