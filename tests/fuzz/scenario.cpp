// Moving AI .scen files. Whatever is accepted must lie on the map.
#include <wits/sim/moving_ai.hpp>
#include "fuzz/harness.hpp"

std::vector<std::string> fuzz::seeds() {
  return {"version 1\n0\tyard.map\t8\t6\t0\t1\t7\t5\t8.65685425\n",
          "version 1.0\r\n3 maps/a b.map 8 6 2 2 2 2 0\r\n\r\n"};
}

void fuzz::try_input(std::string_view input) {
  static const wits::GridMap map(8, 6);
  const auto queries = wits::read_moving_ai_queries(input, "fuzz.scen", map);
  if (!queries)
    return require(queries.error().message.starts_with("fuzz.scen"), "an error names the file");
  for (const wits::MovingAiQuery& query : *queries)
    require(!map.blocked(query.from) && !map.blocked(query.to), "a query is on the map");
}
