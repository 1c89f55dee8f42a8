// Optimal grid paths against Boost.Graph's A*, and what it costs to edit the map between them.
#include <fmt/format.h>
#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <numbers>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
#include <wits/core/random.hpp>
#include <wits/navigation/grid_search.hpp>
#include <wits/sim/moving_ai.hpp>
#include "report.hpp"

namespace {

using wits::GridMap;
using wits::MovingAiQuery;
using wits::Point;

constexpr std::size_t query_count = 200;

std::string shared_text(const std::string& name) {
  std::ifstream file(WITS_SOURCE_DIR "/../shared/maps/" + name, std::ios::binary);
  bench::require(file.good(), fmt::format("the Moving AI file ../shared/maps/{} is there", name));
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

template <class T>
T must(wits::Result<T> result) {
  bench::require(static_cast<bool>(result), result.error().message);
  return *std::move(result);
}

double length_of(const Point* path, std::size_t count) {
  double length = 0;
  for (std::size_t i = 1; i < count; ++i) length += distance(path[i], path[i - 1]);
  return length;
}

/// Only open cells are vertices, and every property map is allocated once.
class BoostPaths {
 public:
  explicit BoostPaths(const GridMap& map) : width_(map.width()) {
    for (int y = 0; y < map.height(); ++y) {
      for (int x = 0; x < map.width(); ++x) {
        vertex_of_.push_back(static_cast<Vertex>(cells_.size()));
        if (!map.blocked(x, y)) cells_.emplace_back(x, y);
      }
    }
    std::vector<std::pair<Vertex, Vertex>> edges;
    std::vector<Step> steps;
    for (const auto& [x, y] : cells_) {
      for (int i = 0; i < 9; ++i) {
        const int to_x = x + i % 3 - 1;
        const int to_y = y + i / 3 - 1;
        if (i == 4 || map.blocked(to_x, to_y) || map.blocked(x, to_y) || map.blocked(to_x, y)) {
          continue;
        }
        edges.emplace_back(vertex(x, y), vertex(to_x, to_y));
        const double metres = to_x != x && to_y != y ? std::numbers::sqrt2 : 1.0;
        steps.push_back({metres * (map.weight(x, y) + map.weight(to_x, to_y)) / 2});
      }
    }
    graph_ = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(),
                   static_cast<Vertex>(cells_.size()));
    parents_.resize(cells_.size());
    costs_.resize(cells_.size());
    ranks_.resize(cells_.size());
    colours_.resize(cells_.size());
  }

  double shortest(const MovingAiQuery& query) {
    const Vertex start = vertex(static_cast<int>(query.from.x), static_cast<int>(query.from.y));
    const Vertex goal = vertex(static_cast<int>(query.to.x), static_cast<int>(query.to.y));
    const auto octile = [&](Vertex from) {
      const int dx = std::abs(cells_[from].first - cells_[goal].first);
      const int dy = std::abs(cells_[from].second - cells_[goal].second);
      return std::max(dx, dy) + (std::numbers::sqrt2 - 1) * std::min(dx, dy);
    };
    try {
      boost::astar_search(graph_, start, octile,
                          boost::visitor(StopAt{{}, goal})
                              .weight_map(get(&Step::cost, graph_))
                              .predecessor_map(parents_.data())
                              .distance_map(costs_.data())
                              .rank_map(ranks_.data())
                              .color_map(colours_.data()));
    } catch (const Reached&) {
      path_.clear();
      for (Vertex at = goal; at != start; at = parents_[at]) path_.push_back(at);
      return costs_[goal];
    }
    return -1;
  }

 private:
  using Vertex = std::uint32_t;
  struct Step {
    double cost;
  };
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                   boost::no_property, Vertex, Vertex>;
  struct Reached {};
  /// Throwing is Boost's documented way to stop at the goal.
  struct StopAt : boost::default_astar_visitor {
    Vertex goal;
    void examine_vertex(Vertex at, const Graph& /*graph*/) const {
      if (at == goal) throw Reached{};
    }
  };

  Vertex vertex(int x, int y) const { return vertex_of_[static_cast<unsigned>(y * width_ + x)]; }

  int width_;
  std::vector<std::pair<int, int>> cells_;
  std::vector<Vertex> vertex_of_;
  Graph graph_;
  std::vector<Vertex> parents_;
  std::vector<Vertex> path_;
  std::vector<double> costs_;
  std::vector<double> ranks_;
  std::vector<boost::default_color_type> colours_;
};

void toggle_twice(GridMap& map, int x, int y) {
  const bool blocked = map.blocked(x, y);
  map.set_blocked(x, y, !blocked);
  map.set_blocked(x, y, blocked);
}

/// The only gap in a wall right across a passage: the dearest kind of cell to toggle, because
/// it splits and joins regions or leaves only a long way round.
struct Door {
  GridMap map;
  int x;
  int y;
};

Door door_at(const GridMap& map, Point place) {
  Door door{map, static_cast<int>(place.x), static_cast<int>(place.y)};
  std::vector<std::pair<int, int>> walls[2];
  for (const int axis : {0, 1}) {
    for (const int sign : {-1, 1}) {
      for (int step = sign;; step += sign) {
        const int x = door.x + step * axis;
        const int y = door.y + step * (1 - axis);
        if (map.blocked(x, y)) break;
        walls[axis].emplace_back(x, y);
      }
    }
  }
  for (const auto& [x, y] : walls[walls[1].size() < walls[0].size() ? 1 : 0]) {
    door.map.set_blocked(x, y, true);
  }
  return door;
}

struct Ratios {
  double speedup;
  double edit;
  double door;
};

struct Level {
  GridMap map;
  std::vector<MovingAiQuery> queries{};
};

Level read_level(const std::string& name) {
  Level level{must(wits::read_moving_ai_map(shared_text(name + ".map"), name))};
  const auto all =
      must(wits::read_moving_ai_queries(shared_text(name + ".map.scen"), name, level.map));
  for (std::size_t i = 0; i < query_count; ++i)
    level.queries.push_back(all[i * all.size() / query_count]);
  return level;
}

/// Pillars, with Boost's lengths as the optimal ones.
Level tiny_level() {
  constexpr int side = 16;
  Level level{GridMap(side, side)};
  wits::Random random(1);
  for (int y = 1; y < side; y += 2) {
    for (int x = 1; x < side; x += 2) level.map.set_blocked(x, y, random.chance(0.6F));
  }
  const auto open_cell = [&] {
    const auto even = [&] { return static_cast<float>(2 * random.below(side / 2)) + 0.5F; };
    return Point{even(), even()};
  };
  BoostPaths theirs(level.map);
  for (std::size_t i = 0; i < query_count; ++i) {
    MovingAiQuery& query = level.queries.emplace_back();
    query.from = open_cell();
    query.to = open_cell();
    query.optimal_length = theirs.shortest(query);
  }
  return level;
}

Ratios measure(const bench::Report& report, const std::string& name) {
  Level level = bench::tiny ? tiny_level() : read_level(name);
  GridMap& map = level.map;
  const std::vector<MovingAiQuery>& queries = level.queries;

  BoostPaths theirs(map);
  wits::GridSearch search;
  std::vector<Point> path(8192);
  const auto find = [&](const MovingAiQuery& query) {
    return search.find_path(map, {.from = query.from, .to = query.to, .smooth = false}, path).count;
  };
  const auto check = [](double length, const MovingAiQuery& query) {
    bench::require(std::abs(length - query.optimal_length) <= 0.0051, "every path is optimal");
  };
  std::vector<Door> doors;
  for (std::size_t i = 0; i < query_count; i += 5) {
    doors.push_back(door_at(map, path[find(queries[i]) / 2]));
  }

  constexpr int toggled_cells = 2000;
  const auto boost_queries = [&] {
    for (const MovingAiQuery& query : queries) check(theirs.shortest(query), query);
  };
  const auto our_queries = [&] {
    for (const MovingAiQuery& query : queries) check(length_of(path.data(), find(query)), query);
  };
  const auto toggle_anywhere = [&] {
    wits::Random random(1);
    for (int i = 0; i < toggled_cells; ++i) {
      const auto x = static_cast<int>(random.below(static_cast<std::uint32_t>(map.width())));
      const auto y = static_cast<int>(random.below(static_cast<std::uint32_t>(map.height())));
      toggle_twice(map, x, y);
    }
  };
  const auto toggle_doors = [&] {
    for (Door& door : doors) toggle_twice(door.map, door.x, door.y);
  };
  const std::vector<double> ns =
      report.time({{name + " boost", boost_queries, query_count},
                   {name + " wits", our_queries, query_count},
                   {name + " toggle any cell", toggle_anywhere, 2 * toggled_cells},
                   {name + " toggle a door", toggle_doors, 2 * static_cast<double>(doors.size())}},
                  3);
  return {ns[0] / ns[1], ns[2] / ns[1], ns[3] / ns[1]};
}

/// Mud of weight 5 in discs, over about a tenth of the map. With `roads`, all other ground is grass
/// of weight 2, under a grid of roads of weight 1 that are 3 m wide and 64 m apart.
GridMap with_terrain(GridMap map, bool roads) {
  const auto paint = [&](int x, int y, int weight) {
    if (!map.blocked(x, y)) map.set_weight(x, y, weight);
  };
  const int cells = map.width() * map.height();
  for (int i = 0; i < cells && roads; ++i) paint(i % map.width(), i / map.width(), 2);
  wits::Random random(1);
  for (int disc = 0; disc <= cells / 3000; ++disc) {
    const auto middle = static_cast<int>(random.below(static_cast<std::uint32_t>(cells)));
    const int radius = 4 + static_cast<int>(random.below(bench::tiny ? 1 : 12));
    for (int y = -radius; y <= radius; ++y) {
      for (int x = -radius; x <= radius; ++x) {
        if (x * x + y * y > radius * radius) continue;
        paint(middle % map.width() + x, middle / map.width() + y, 5);
      }
    }
  }
  for (int i = 0; i < cells && roads; ++i) {
    const int x = i % map.width();
    const int y = i / map.width();
    if ((x + 56) % 64 < 3 || (y + 56) % 64 < 3) paint(x, y, 1);
  }
  return map;
}

/// Of a path whose legs are straight or diagonal. Half of a step lies in each of its cells.
double cost_of(const GridMap& map, const Point* path, std::size_t count) {
  double cost = 0;
  for (std::size_t i = 1; i < count; ++i) {
    const wits::Vec3 leg = path[i] - path[i - 1];
    const auto steps = static_cast<int>(std::max(std::abs(leg.x), std::abs(leg.y)));
    const int dx = static_cast<int>(leg.x) / steps;
    const int dy = static_cast<int>(leg.y) / steps;
    int x = static_cast<int>(path[i - 1].x);
    int y = static_cast<int>(path[i - 1].y);
    int weights = 0;
    for (int step = 0; step < steps; ++step, x += dx, y += dy) {
      weights += map.weight(x, y) + map.weight(x + dx, y + dy);
    }
    cost += (dx != 0 && dy != 0 ? std::numbers::sqrt2 : 1.0) * weights / 2;
  }
  return cost;
}

/// Boost's time over ours, on every fourth query. Boost's costs are the optimal ones.
double weighted_speedup(const bench::Report& report, const std::string& name, const GridMap& map,
                        const std::vector<MovingAiQuery>& queries) {
  BoostPaths theirs(map);
  wits::GridSearch search;
  std::vector<Point> path(8192);
  std::vector<double> costs(queries.size());
  const auto boost_queries = [&] {
    for (std::size_t i = 0; i < queries.size(); i += 4) costs[i] = theirs.shortest(queries[i]);
  };
  const auto our_queries = [&] {
    for (std::size_t i = 0; i < queries.size(); i += 4) {
      const wits::PathRequest request{
          .from = queries[i].from, .to = queries[i].to, .smooth = false};
      const double cost = cost_of(map, path.data(), search.find_path(map, request, path).count);
      bench::require(std::abs(cost - costs[i]) <= 1e-4, "every weighted path is optimal");
    }
  };
  boost_queries();
  const std::vector<double> ns = report.time({{name + " boost", boost_queries, query_count / 4.0},
                                              {name + " wits", our_queries, query_count / 4.0}},
                                             3);
  return ns[0] / ns[1];
}

void measure_weighted(bench::Report& report, const std::vector<std::string>& names) {
  const std::string terrains[] = {"one_cell", "mud", "roads"};
  for (const std::string& terrain : terrains) {
    double product = 1;
    double worst = 1e30;
    for (const std::string& name : names) {
      Level level = bench::tiny ? tiny_level() : read_level(name);
      if (terrain == "one_cell") {
        const Point cell = level.queries[query_count / 2].to;
        level.map.set_weight(static_cast<int>(cell.x), static_cast<int>(cell.y), 5);
      } else {
        level.map = with_terrain(level.map, terrain == "roads");
      }
      const double speedup =
          weighted_speedup(report, fmt::format("{} {}", name, terrain), level.map, level.queries);
      product *= speedup;
      worst = std::min(worst, speedup);
    }
    report.figure(terrain + "_geomean", std::pow(product, 1 / static_cast<double>(names.size())));
    report.figure(terrain + "_worst", worst);
  }
}

}  // namespace

int main(int argc, char** argv) {
  bench::Report report(argc, argv);
  std::vector<std::string> names = {"arena2", "brc202d", "16room_000", "maze512-4-0",
                                    "random512-10-0"};
  if (bench::tiny) names = {"pillars"};
  double product = 1;
  Ratios worst{1e30, 0, 0};
  for (const std::string& name : names) {
    const Ratios ratios = measure(report, name);
    report.figure("speedup_" + name, ratios.speedup);
    product *= ratios.speedup;
    worst = {std::min(worst.speedup, ratios.speedup), std::max(worst.edit, ratios.edit),
             std::max(worst.door, ratios.door)};
  }
  report.figure("speedup_geomean", std::pow(product, 1 / static_cast<double>(names.size())),
                bench::at_least(50));
  report.figure("speedup_worst", worst.speedup, bench::at_least(8));
  report.figure("edit_vs_query", std::max(worst.edit, worst.door), bench::at_most(1));
  report.figure("any_cell_vs_query", worst.edit);
  measure_weighted(report, names);
  return report.print();
}
