// The cheapest path across a grid map, at once or a slice at a time.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <wits/core/assert.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/result.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/detail/grid_frontier.hpp>
#include <wits/navigation/detail/grid_reach.hpp>
#include <wits/navigation/detail/grid_route.hpp>
#include <wits/navigation/detail/jump_points.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/navigation/navigation.hpp>

namespace wits {

template <Navigation Nav>
class Navigator;

/// Finds the cheapest path across a GridMap. One search and its scratch memory, which it keeps:
/// reuse it, and give each thread its own. Moves are 8-way and cut no corners. A body wider than a
/// cell needs a free square of whole cells all the way.
class GridSearch {
 public:
  /// A wider body is a bad endpoint.
  static constexpr float max_radius = detail::GridFootprint::max_radius;

  /// It takes its memory as searches need it.
  explicit GridSearch(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : frontier_(memory), reach_(memory), route_(memory) {}

  /// Runs a whole search, and writes the points into `path`. Drops any search under way. Where the
  /// body cannot stand exactly on the goal, the path ends just beside it.
  PathResult find_path(const GridMap& map, const PathRequest& request, std::span<Point> path) {
    begin(request);
    PathResult result = resume(map, most_work, path);
    while (result.status == PathStatus::searching) result = resume(map, most_work, path);
    return result;
  }

  /// Starts a search for `resume` to work on, and drops any that is under way.
  void begin(const PathRequest& request) {
    reset();
    request_ = request;
    begun_ = true;
  }

  /// Works for about `budget`, and writes `path` only when the status is no longer `searching`.
  /// It runs over by one step at most: a node's jumps, or the test of one straight line.
  /// If the map changes between slices the search carries on, so check the path that it gives.
  PathResult resume(const GridMap& map, std::uint32_t budget, std::span<Point> path) {
    PathResult result{.status = PathStatus::searching};
    if (!detail::expect(begun_, "call GridSearch::begin before resume")) return {};
    const detail::GridFootprint body(map, request_.radius);
    budget = detail::lesser(budget, most_work);
    if (frontier_.records().empty() || frontier_.size() != body.bits().size() ||
        (!jumping_ && !is_locating())) {
      start(body, result);
    }
    map_changed_ = map_changed_ || map.version() != version_;
    if (result.status == PathStatus::searching && is_locating()) locate(body, budget, result);
    if (result.status == PathStatus::searching && jumping_ && !is_routing() &&
        explore(body, budget, result.work)) {
      finish(body, result);
    }
    if (result.status == PathStatus::searching && is_routing() &&
        route_.advance(request_, body, frontier_.records(), path.size(), budget, result.work)) {
      result.status = partial_ ? PathStatus::partial : PathStatus::found;
    }
    if (result.status == PathStatus::found || result.status == PathStatus::partial) {
      route_.write(request_.from.z, path, result);
    }
    if (result.status != PathStatus::searching) reset();
    return result;
  }

  WITS_FIELDS(request_, frontier_, version_, goal_x_, goal_y_, arrival_, begun_, partial_, jumping_,
              map_changed_, restarted_, closest_, reach_, route_)

  /// Refuses a loaded search that is damaged.
  Result<> after_load() {
    const std::size_t records = frontier_.records().size();
    const bool goal_fits = is_within(goal(), frontier_.size()) && detail::finite(request_.from);
    const bool stage_fits = is_routing()    ? route_.is_sound(records)
                            : is_locating() ? !jumping_
                                            : arrival_ == detail::none || arrival_ < records;
    if (!frontier_.accept_loaded() || !(records == 0 || goal_fits) || !stage_fits) {
      return Error{"a grid search refers to cells or records that do not exist"};
    }
    if (closest_ >= records) closest_ = 0;
    return {};
  }

 private:
  template <Navigation>
  friend class Navigator;

  using GridCell = detail::GridCell;
  static constexpr std::uint32_t most_work = 1U << 31U;

  // The stages before and after the jumps are values of `arrival_`. A field of their own would keep
  // its old value when a save from 1.0 is loaded over a search that is under way.
  static constexpr std::uint32_t locating = detail::none - 1;
  static constexpr std::uint32_t routing = detail::none - 2;

  bool is_locating() const { return arrival_ == locating; }
  bool is_routing() const { return arrival_ == routing; }
  GridCell goal() const { return {goal_x_, goal_y_}; }

  void reset() {
    frontier_.clear();
    reach_.clear();
    route_.clear();
    arrival_ = detail::none;
    closest_ = 0;
    begun_ = partial_ = map_changed_ = restarted_ = false;
  }

  /// Answers at once what needs no search.
  void start(const detail::GridFootprint& body, PathResult& result) {
    const GridMap& map = body.map();
    const Point from = request_.from;
    const Point to = request_.to;
    result.work += static_cast<std::uint32_t>(body.side() * body.side());
    const std::optional<GridCell> first = body.node_at(from);
    const std::optional<GridCell> last = body.node_at(to);
    if (!first || !detail::finite(from) || !detail::finite(to) ||
        !detail::finite(request_.radius) || request_.radius > max_radius ||
        (!request_.allow_partial && !last)) {
      result.status = PathStatus::bad_endpoint;
      return;
    }
    const bool cut_off = body.region(*first) != body.region(detail::cell_at(to));
    if (cut_off && !request_.allow_partial) {
      result.status = PathStatus::no_path;
      return;
    }
    if (!cut_off && request_.smooth && is_straight(body, result.work)) {
      route_.set(ground(from), ground(to));
      result.status = PathStatus::found;
      return;
    }
    version_ = map.version();
    map_changed_ = false;
    partial_ = cut_off || !last;
    if (!partial_ && body.side() == 1) return aim(body, *first, *last);
    const float half = static_cast<float>(body.side() - 1) / 2;
    reach_.begin(body, *first, last.value_or(detail::cell_at(to - Vec3{half, half, 0})));
    aim(body, *first, last.value_or(*first));
    arrival_ = locating;
    jumping_ = false;
  }

  /// Whether no way can be cheaper than the straight line.
  bool is_straight(const detail::GridFootprint& body, std::uint32_t& work) const {
    const Vec2 from = ground(request_.from);
    const Vec2 to = ground(request_.to);
    work += detail::GridFootprint::line_work(from, to);
    return body.map().is_clear(request_.from, request_.to, body.radius()) &&
           (!body.map_is_weighted() || body.weights_on(from, to).heaviest == 1);
  }

  void aim(const detail::GridFootprint& body, GridCell first, GridCell last) {
    goal_x_ = static_cast<std::uint16_t>(last.x);
    goal_y_ = static_cast<std::uint16_t>(last.y);
    arrival_ = detail::none;
    closest_ = 0;
    jumping_ = true;
    frontier_.begin(body.bits().size(), first, detail::octile_cost(last - first));
  }

  /// Settles on a goal that can be reached, since a search for any other floods all that can.
  void locate(const detail::GridFootprint& body, std::uint32_t budget, PathResult& result) {
    const GridCell first = frontier_.records()[0].cell();
    const std::optional<GridCell> last =
        reach_.advance(body, first, !request_.allow_partial, budget, result.work);
    if (!last) return;
    reach_.clear();
    partial_ = partial_ || *last != goal();
    if (partial_ && !request_.allow_partial) {
      result.status = PathStatus::no_path;
    } else {
      aim(body, first, is_within(*last, frontier_.size()) ? *last : first);
    }
  }

  /// True when there is nothing left to try.
  bool explore(const detail::GridFootprint& body, std::uint32_t budget, std::uint32_t& work) {
    frontier_.prepare();
    if (body.side() > 1) return jump<true, true>(body, budget, work);
    return body.map_is_weighted() ? jump<false, true>(body, budget, work)
                                  : jump<false, false>(body, budget, work);
  }

  template <bool Wide, bool Weighted>
  WITS_DETAIL_NOINLINE bool jump(const detail::GridFootprint& body, std::uint32_t budget,
                                 std::uint32_t& work) {
    constexpr std::uint64_t unreached = ~std::uint64_t{0};
    const GridCell target = goal();
    const detail::ChunkedArray<detail::GridRecord>& records = frontier_.records();
    const auto remaining = [&](const detail::GridRecord& record) {
      return detail::octile_cost(target - record.cell());
    };
    detail::JumpPoints<Wide, Weighted> jumps(body, frontier_, target);
    // In locals, because any store to a record might otherwise be a store to these.
    std::uint32_t spent = work;
    std::uint64_t best = arrival_ == detail::none ? unreached : records[arrival_].cost;
    for (detail::GridRecord record; spent < budget; ++spent) {
      if (frontier_.bucket_is_empty() && (best != unreached || !frontier_.advance())) break;
      const std::uint32_t number = frontier_.pop(record);
      if (record.exits == 0) continue;
      if (restarted_ && remaining(record) < remaining(records[closest_])) closest_ = number;
      if (record.cell() == target) {
        arrival_ = number;
        best = record.cost;
      } else if (best == unreached || record.cost + remaining(record) < best) {
        spent += jumps.expand(record, number) - 1;
      }
    }
    work = spent;
    return spent < budget;
  }

  void finish(const detail::GridFootprint& body, PathResult& result) {
    if (arrival_ == detail::none) {
      // The way was shut in mid-search, or this is a wide body's search from a save of 1.0, which
      // had not made sure of its goal. Only once, or a busy door never lets it end.
      if (!restarted_ && (map_changed_ || body.side() > 1)) {
        restarted_ = true;
        closest_ = 0;
        frontier_.clear();
        return;
      }
      if (!request_.allow_partial) {
        result.status = PathStatus::no_path;
        return;
      }
      partial_ = true;
      arrival_ = closest_;
    }
    const Vec2 centre = body.centre(frontier_.records()[arrival_].cell());
    Vec2 end = partial_ ? centre : ground(request_.to);
    if (!body.map().is_clear(lifted(centre), lifted(end), body.radius())) {
      const float room =
          detail::greater(static_cast<float>(body.side()) / 2 - body.radius() - 1e-3F, 0.0F);
      end = centre + Vec2{detail::clamp(end.x - centre.x, -room, room),
                          detail::clamp(end.y - centre.y, -room, room)};
    }
    route_.begin(arrival_, end);
    arrival_ = routing;
  }

  PathRequest request_;
  detail::GridFrontier frontier_;
  std::uint64_t version_ = 0;
  std::uint16_t goal_x_ = 0;
  std::uint16_t goal_y_ = 0;
  std::uint32_t arrival_ = detail::none;  // The best record at the goal so far.
  bool begun_ = false;
  bool partial_ = false;
  bool jumping_ = false;  // The goal is settled.
  bool map_changed_ = false;
  bool restarted_ = false;
  std::uint32_t closest_ = 0;  // Where a search that has restarted ends if it fails again.
  detail::GridReach reach_;
  detail::GridRoute route_;
};

}  // namespace wits
