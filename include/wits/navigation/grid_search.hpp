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
#include <wits/navigation/detail/grid_route.hpp>
#include <wits/navigation/detail/jump_points.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/navigation/navigation.hpp>

namespace wits {

template <Navigation Nav>
class Navigator;

/// Finds the cheapest path across a GridMap. One search and its scratch memory, which it keeps:
/// reuse it, and give each thread its own. Moves are 8-way and cut no corners. A body wider than a
/// cell needs a free square of whole cells all the way; if only its width keeps it from the goal,
/// it searches all the ground it can reach.
class GridSearch {
 public:
  /// A wider body is a bad endpoint.
  static constexpr float max_radius = detail::GridFootprint::max_radius;

  /// It takes its memory as searches need it.
  explicit GridSearch(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : frontier_(memory), route_(memory) {}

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
  /// The first and last slices can run over, to find the nearest reachable cell and to smooth.
  /// If the map changes between slices the search carries on, so check the path that it gives.
  PathResult resume(const GridMap& map, std::uint32_t budget, std::span<Point> path) {
    PathResult result{.status = PathStatus::searching};
    if (!detail::expect(begun_, "call GridSearch::begin before resume")) return {};
    const detail::GridFootprint body(map, request_.radius);
    if (frontier_.records().empty() || frontier_.size() != GridCell{map.width(), map.height()}) {
      start(body, result);
    }
    if (result.status == PathStatus::searching) {
      map_changed_ = map_changed_ || map.version() != version_;
      if (explore(body, detail::lesser(budget, most_work), result.work)) finish(body, result);
    }
    if (result.status != PathStatus::searching) {
      route_.write(request_, body, path, result);
      reset();
    }
    return result;
  }

  WITS_FIELDS(request_, frontier_, version_, goal_x_, goal_y_, arrival_, begun_, partial_, jumping_,
              map_changed_, restarted_)

  /// Refuses a loaded search that is damaged.
  Result<> after_load() {
    const GridCell size = frontier_.size();
    const bool goal_fits = goal_x_ < size.x && goal_y_ < size.y && detail::finite(request_.from);
    if (!frontier_.accept_loaded() || !(frontier_.records().empty() || goal_fits) ||
        (arrival_ != detail::none && arrival_ >= frontier_.records().size())) {
      return Error{"a grid search refers to cells or records that do not exist"};
    }
    return {};
  }

 private:
  template <Navigation>
  friend class Navigator;

  using GridCell = detail::GridCell;
  static constexpr std::uint32_t most_work = 1U << 31U;

  GridCell goal() const { return {goal_x_, goal_y_}; }

  void reset() {
    frontier_.clear();
    arrival_ = detail::none;
    begun_ = partial_ = map_changed_ = restarted_ = false;
  }

  /// Answers at once what needs no search.
  void start(const detail::GridFootprint& body, PathResult& result) {
    const GridMap& map = body.map();
    const Point from = request_.from;
    const Point to = request_.to;
    result.work += static_cast<std::uint32_t>(body.side() * body.side());
    const std::optional<GridCell> first = body.node_at(from);
    if (!first || !detail::finite(from) || !detail::finite(to) ||
        !detail::finite(request_.radius) || request_.radius > max_radius ||
        (!request_.allow_partial && !body.node_at(to))) {
      result.status = PathStatus::bad_endpoint;
      return;
    }
    GridCell target = detail::cell_at(to);
    partial_ = body.regions().region(*first) != body.regions().region(target);
    if (partial_ && !request_.allow_partial) {
      result.status = PathStatus::no_path;
      return;
    }
    if (!partial_ && request_.smooth && !body.map_is_weighted()) {
      result.work += body.line_work(ground(from), ground(to));
      if (map.is_clear(from, to, body.radius())) {
        route_.set(ground(from), ground(to));
        result.status = PathStatus::found;
        return;
      }
    }
    if (partial_) target = body.regions().nearest(*first, target, result.work);
    const std::optional<GridCell> last = body.node_at(
        partial_ ? Point{static_cast<float>(target.x) + 0.5F, static_cast<float>(target.y) + 0.5F}
                 : to);
    partial_ = partial_ || !last;
    goal_x_ = static_cast<std::uint16_t>(last.value_or(target).x);
    goal_y_ = static_cast<std::uint16_t>(last.value_or(target).y);
    version_ = map.version();
    arrival_ = detail::none;
    map_changed_ = false;
    jumping_ = last.has_value() && !body.map_is_weighted();
    frontier_.begin({map.width(), map.height()}, *first, detail::octile_cost(goal() - *first));
  }

  /// True when there is nothing left to try.
  bool explore(const detail::GridFootprint& body, std::uint32_t budget, std::uint32_t& work) {
    frontier_.prepare();
    if (jumping_) {
      return body.side() == 1 ? jump<false>(body, budget, work) : jump<true>(body, budget, work);
    }
    return expand_all(budget, work, [&](const detail::GridRecord& from, std::uint32_t number) {
      body.for_each_step(from.cell(), from.exits,
                         [&](GridCell next, std::uint64_t cost, unsigned exits) {
                           frontier_.push(next, from.cost + cost, number, exits,
                                          [&] { return detail::octile_cost(goal() - next); });
                         });
      return static_cast<std::uint32_t>(1 + body.side());
    });
  }

  template <bool Wide>
  bool jump(const detail::GridFootprint& body, std::uint32_t budget, std::uint32_t& work) {
    detail::JumpPoints<Wide> jumps(body, frontier_, goal());
    return expand_all(budget, work, [&](const detail::GridRecord& from, std::uint32_t number) {
      return jumps.expand(from, number);
    });
  }

  bool expand_all(std::uint32_t budget, std::uint32_t& work, auto&& expand) {
    const GridCell target = goal();
    for (detail::GridRecord record; work < budget; ++work) {
      if (arrival_ != detail::none ? frontier_.bucket_is_empty() : !frontier_.advance()) {
        return true;
      }
      const std::uint32_t number = frontier_.pop(record);
      if (record.exits == 0) continue;
      if (record.cell() == target) {
        arrival_ = number;
      } else if (arrival_ == detail::none ||
                 record.cost + detail::octile_cost(target - record.cell()) <
                     frontier_.records()[arrival_].cost) {
        work += expand(record, number) - 1;
      }
    }
    return false;
  }

  void finish(const detail::GridFootprint& body, PathResult& result) {
    if (arrival_ == detail::none) {
      // The way may have been missed while it was shut. Only once, or a busy door never lets it
      // end.
      if (map_changed_ && !restarted_) {
        restarted_ = true;
        frontier_.clear();
        return;
      }
      // On a map that held still, only a wide body gets here: the regions are a narrow one's.
      if (!request_.allow_partial) {
        result.status = PathStatus::no_path;
        return;
      }
      if (jumping_) {  // The nearest node need not be a jump point, so visit them all.
        const GridCell first = frontier_.records()[0].cell();
        frontier_.begin(frontier_.size(), first, detail::octile_cost(goal() - first));
        jumping_ = false;
        return;
      }
      partial_ = true;
      arrival_ = closest_record(body, result.work);
    }
    const Vec2 centre = body.centre(frontier_.records()[arrival_].cell());
    Vec2 end = partial_ ? centre : ground(request_.to);
    if (!body.map().is_clear(lifted(centre), lifted(end), body.radius())) {
      const float room =
          detail::greater(static_cast<float>(body.side()) / 2 - body.radius() - 1e-3F, 0.0F);
      end = centre + Vec2{detail::clamp(end.x - centre.x, -room, room),
                          detail::clamp(end.y - centre.y, -room, room)};
    }
    route_.set(ground(request_.from), end, body, frontier_.records(), arrival_, result);
    result.status = partial_ ? PathStatus::partial : PathStatus::found;
  }

  std::uint32_t closest_record(const detail::GridFootprint& body, std::uint32_t& work) const {
    const detail::Array<detail::GridRecord>& records = frontier_.records();
    const auto gap = [&](std::uint32_t i) {
      return length_squared(body.centre(records[i].cell()) - ground(request_.to));
    };
    std::uint32_t best = 0;
    for (std::uint32_t i = 1; i < records.size(); ++i) {
      if (gap(i) < gap(best) || records[i].cell() == records[best].cell()) best = i;
    }
    work += static_cast<std::uint32_t>(records.size() / 8);
    return best;
  }

  PathRequest request_;
  detail::GridFrontier frontier_;
  std::uint64_t version_ = 0;
  std::uint16_t goal_x_ = 0;
  std::uint16_t goal_y_ = 0;
  std::uint32_t arrival_ = detail::none;  // The best record at the goal so far.
  bool begun_ = false;
  bool partial_ = false;
  bool jumping_ = false;
  bool map_changed_ = false;
  bool restarted_ = false;
  detail::GridRoute route_;  // Empty between calls.
};

}  // namespace wits
