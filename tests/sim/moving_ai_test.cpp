#include <doctest/doctest.h>
#include <string>
#include <wits/sim/moving_ai.hpp>
#include "support/counting_memory.hpp"

namespace {
namespace moving_ai_test {
using namespace wits;

const std::string header = "type octile\nheight 2\nwidth 4\nmap\n";

std::string map_error(const std::string& text) {
  return read_moving_ai_map(text, "m").error().message;
}
std::string query_error(const std::string& text) {
  return read_moving_ai_queries(text, "q", GridMap(4, 2)).error().message;
}

TEST_CASE("a map reads the same however it was saved") {
  constexpr std::uint8_t cells[] = {1, 1, 1, 0, 0, 0, 0, 1};
  for (const std::string& text : {
           header + ".GS@\nOTW.\n",
           header + ".GS@\nOTW.",
           header + "\n.GS@  \n\nOTW.\t\n\n \n",
           "\xEF\xBB\xBF" + header + ".GS@\nOTW.\n",
           std::string("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS@\r\nOTW.\r\n"),
           std::string("WIDTH\t4 \rHeight  2\r\rType OCTILE\rMAP\r.GS@\rOTW.\r"),
       }) {
    CAPTURE(text);
    const Result<GridMap> map = read_moving_ai_map(text, "m");
    REQUIRE(map);
    CHECK(map->version() == GridMap(4, 2, cells).version());
  }
}

TEST_CASE("a damaged map is refused with its line and the cause") {
  CHECK(map_error("") == "m: line 1: the file ends before the line 'map'");
  CHECK(map_error("type octile-corner\n") ==
        "m: line 1: type 'octile-corner' is not supported, only 'octile'");
  CHECK(map_error("height 2\r\n\r\nheight 2\r\n") == "m: line 3: the height is given twice");
  CHECK(map_error("height 2\nmap\n") == "m: line 2: the header gives no width");
  CHECK(map_error("width 2x\n") ==
        "m: line 1: the width must be a whole number from 1 to 8192, not '2x'");
  CHECK(map_error(header + "....\n") == "m: line 5: the map ends after 1 of 2 rows");
  CHECK(map_error(header + "....\n...\n") == "m: line 6: the row has 3 cells, but the width is 4");
  CHECK(map_error(header + "....\n....\n.\n") ==
        "m: line 7: there are more rows than the height, 2");
  CHECK(map_error(header + "..\x1B.\n") ==
        "m: line 5: cell 3 is '\\x1b', which is none of . G S @ O T W");
  CHECK(map_error("\xFF\xFEt") == "m: line 1: the file is UTF-16; save it as UTF-8");
}

TEST_CASE("a map that claims to be huge is refused before it is allocated") {
  test::CountingMemory memory;
  for (const std::string side : {"8192", "8193", "99999999999999999999", "-1", "0"}) {
    CHECK_FALSE(
        read_moving_ai_map(fmt::format("width {0}\nheight {0}\nmap\n", side), "m", &memory));
  }
  CHECK(memory.allocations == 0);
}

TEST_CASE("queries read the same in both dialects") {
  for (const char* text : {"version 1\n0\ta.map\t4\t2\t0\t1\t3\t0\t3.41421\n\n",
                           "\xEF\xBB\xBFVersion 1.0\r\n0 my maps/a.map 4 2 0 1 3 0 3.41421 "}) {
    const auto queries = read_moving_ai_queries(text, "q", GridMap(4, 2));
    REQUIRE(queries);
    REQUIRE(queries->size() == 1);
    CHECK(queries->front().from == Point{0.5F, 1.5F});
    CHECK(queries->front().to == Point{3.5F, 0.5F});
    CHECK(queries->front().optimal_length == 3.41421);
  }
}

TEST_CASE("a damaged query, or one outside the map, is refused with its line") {
  CHECK(query_error("version 2\n") == "q: line 1: expected 'version 1', not 'version 2'");
  CHECK(query_error("version 1\n\n0 a 4 2 0 0 3 2 1\n") ==
        "q: line 3: goal y 2 is outside the map, which is 4 by 2");
  CHECK(query_error("version 1\n0 a 4 2 -1 0 3 1 1\n") ==
        "q: line 2: start x -1 is outside the map, which is 4 by 2");
  CHECK(query_error("version 1\n0 a 4 2 0 0 1.5 1 1\n") ==
        "q: line 2: the goal x must be a whole number, not '1.5'");
  CHECK(query_error("version 1\n0 a 4 2 0 0 1 1 1,4\n") ==
        "q: line 2: the length must be like 12.5, not '1,4'");
  CHECK(query_error("version 1\n0 a 4 2 0 0 1 1\n").starts_with("q: line 2: expected 9 fields"));
  CHECK(query_error("version 1\n0 a 9 9 0 0 1 1 1\n") ==
        "q: line 2: the query is for a map of 9 by 9, but this one is 4 by 2");
}

}  // namespace moving_ai_test
}  // namespace
