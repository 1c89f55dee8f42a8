#include <doctest/doctest.h>
#include <sstream>
#include <string>
#include <vector>
#include <wits/debug/detail/trace_walls.hpp>
#include "debug/meadow.hpp"
#include "navigation/grids.hpp"

namespace {
namespace walls_test {
using namespace wits;

struct Recording {
  detail::TraceLog log;
  detail::TraceWalls walls{std::pmr::get_default_resource()};
  Tick tick = 0;
  int restarts = 0;

  explicit Recording(std::size_t max_bytes) : log(max_bytes, std::pmr::get_default_resource()) {}

  /// Returns the tiles read.
  std::size_t line(const GridMap& map) {
    if (log.begin_line(tick++)) {
      walls.forget();
      ++restarts;
    }
    const std::size_t tiles = walls.write(log, &map);
    log.end_line();
    return tiles;
  }
  std::string text() const {
    std::string out;
    log.append_to(out);
    return out;
  }
};

/// The list under a name in a line, none of whose numbers is negative.
std::vector<std::size_t> numbers(const std::string& line, const std::string& name) {
  const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::vector<std::size_t> list;
  const std::size_t start = line.find('"' + name + "\":\"");
  if (start == std::string::npos) return list;
  std::size_t value = 0;
  for (std::size_t at = start + name.size() + 4, shift = 0; line[at] != '"'; ++at) {
    const std::size_t digit = digits.find(line[at]);
    value |= (digit & 31U) << shift;
    shift = digit < 32 ? 0 : shift + 5;
    if (digit < 32) list.push_back(std::exchange(value, 0) / 2);
  }
  return list;
}

/// A '#' or a '.' for each cell.
std::string last_walls(const std::string& trace) {
  std::string cells;
  std::istringstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::size_t> runs = numbers(line, "runs");
    if (!runs.empty()) cells.clear();
    for (std::size_t i = 0; i < runs.size(); ++i) cells.append(runs[i], i % 2 == 0 ? '.' : '#');
    for (const std::size_t at : numbers(line, "flips"))
      cells.at(at) = cells.at(at) == '.' ? '#' : '.';
  }
  return cells;
}

std::string walls_of(const GridMap& map) {
  std::string cells;
  for (int i = 0; i < map.width() * map.height(); ++i) {
    cells += map.blocked(i % map.width(), i / map.width()) ? '#' : '.';
  }
  return cells;
}

TEST_CASE("a door costs a trace one tile and a few bytes, and a restart reads nothing") {
  Random random(1);
  GridMap map = test::random_map(random, 256, 256, 0.04F);
  Recording recording(80000);
  CHECK(recording.line(map) == 256);
  for (int tick = 0; tick < 300; ++tick) {
    const std::size_t bytes = recording.log.size();
    const int restarts = recording.restarts;
    map.set_blocked(5, 5, !map.blocked(5, 5));
    REQUIRE(recording.line(map) == 1);
    if (recording.restarts == restarts) REQUIRE(recording.log.size() < bytes + 50);
  }
  CHECK(recording.restarts > 2);
  CHECK(recording.line(map) == 0);
}

TEST_CASE("a trace has the map's walls through edits, other maps and dropped ticks") {
  Random random(2);
  GridMap map;
  Recording recording(12000);
  for (int tick = 0; tick < 200; ++tick) {
    if (tick % 45 == 0) map = test::random_map(random, tick < 100 ? 37 : 48, 21, 0.3F);
    for (int edit = test::below(random, 30); edit > 10; --edit) {
      const int x = test::below(random, map.width());
      const int y = test::below(random, map.height());
      map.set_weight(x, y, test::below(random, 3));
    }
    recording.line(map);
    REQUIRE(last_walls(recording.text()) == walls_of(map));
  }
  CHECK(recording.text().find("{\"tick\":0,") == std::string::npos);
  meadow::offer_file("walls.jsonl", R"({"format":"wits-trace","version":1,"tick_seconds":0.1})"
                                    "\n" +
                                        recording.text());
  meadow::offer_file("walls.txt", walls_of(map));
}

}  // namespace walls_test
}  // namespace
