// Answers a file of Moving AI queries: the length of the shortest path for each, or "unreachable".
#include <fmt/format.h>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>
#include <wits/navigation/grid_search.hpp>
#include <wits/sim/moving_ai.hpp>
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/refuse.hpp"

namespace {

class Surveyor {
 public:
  std::optional<double> shortest(const wits::GridMap& map, wits::Point from, wits::Point to) {
    const wits::PathRequest request{
        .from = from, .to = to, .allow_partial = false, .smooth = false};
    wits::PathResult result = search_.find_path(map, request, path_);
    while (result.truncated) {
      path_.resize(path_.size() * 4);
      result = search_.find_path(map, request, path_);
    }
    if (result.status != wits::PathStatus::found) return {};
    double length = 0;  // A float would lose the fourth decimal.
    for (std::size_t i = 1; i < result.count; ++i) {
      const wits::Vec3 leg = path_[i] - path_[i - 1];
      length += std::hypot(double{leg.x}, double{leg.y});
    }
    return length;
  }

 private:
  wits::GridSearch search_;
  std::vector<wits::Point> path_ = std::vector<wits::Point>(1024);
};

}  // namespace

int main(int argc, char** argv) {
  using example::or_refuse;
  std::string map_file;
  std::string query_file;
  example::Flags flags("paths", "Prints the optimal length for each query, or 'unreachable'.");
  flags.input_file("MAP", map_file, "A Moving AI .map file");
  flags.input_file("SCEN", query_file, "A Moving AI .scen file of queries on that map");
  flags.parse(argc, argv);

  const wits::GridMap map =
      or_refuse(wits::read_moving_ai_map(or_refuse(example::read_file(map_file)), map_file));
  const std::vector<wits::MovingAiQuery> queries = or_refuse(
      wits::read_moving_ai_queries(or_refuse(example::read_file(query_file)), query_file, map));

  Surveyor surveyor;
  for (const wits::MovingAiQuery& query : queries) {
    const std::optional<double> length = surveyor.shortest(map, query.from, query.to);
    std::puts(length ? fmt::format("{:.6f}", *length).c_str() : "unreachable");
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    example::refuse("cannot write to standard output");
  }
}
