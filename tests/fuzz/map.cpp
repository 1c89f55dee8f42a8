// Moving AI .map files. Whatever is accepted must be searchable.
#include <wits/navigation/grid_search.hpp>
#include <wits/sim/moving_ai.hpp>
#include "fuzz/harness.hpp"

std::vector<std::string> fuzz::seeds() {
  return {"type octile\nheight 3\nwidth 4\nmap\n.G@S\n.TO.\nW...\n",
          "type octile\r\nheight 1\r\nwidth 2\r\nmap\r\n.."};
}

void fuzz::try_input(std::string_view input) {
  const wits::Result<wits::GridMap> map = wits::read_moving_ai_map(input, "fuzz.map");
  if (!map) return require(map.error().message.starts_with("fuzz.map"), "an error names the file");
  const wits::Point corner(static_cast<float>(map->width()) - 0.5F,
                           static_cast<float>(map->height()) - 0.5F);
  wits::Point path[16];
  wits::GridSearch().find_path(*map, {.from = {0.5F, 0.5F}, .to = corner}, path);
}
