#include <doctest/doctest.h>
#include <limits>
#include <string>
#include <vector>
#include "support/text_view.hpp"

namespace {
namespace view_test {

using example::TextView;

/// The picture without its colours.
std::vector<std::string> plain(const TextView& view) {
  std::vector<std::string> rows = view.finish("", "");
  for (std::string& row : rows) {
    for (std::size_t at = 0; (at = row.find('\x1b')) != std::string::npos;) {
      row.erase(at, row.find('m', at) - at + 1);
    }
  }
  return rows;
}

TEST_CASE("a square metre is two characters wide") {
  TextView view;
  view.begin(12, 5);
  view.scene({.width = 4, .height = 3, .blocked = [](int x, int y) { return x == 1 && y == 0; }});
  view.put({3.6F, 2.5F}, {U'@'});
  view.put({std::numeric_limits<float>::quiet_NaN(), 1e30F}, {U'?'});
  const auto rows = plain(view);
  CHECK(rows[0] == "  ##        ");
  CHECK(rows[1] == "            ");
  CHECK(rows[2] == "       @    ");
}

TEST_CASE("what is followed stays in sight, and rows fill a terminal of any size exactly") {
  TextView view;
  for (const int columns : {3, 10, 80, 200}) {
    for (const example::Spot at : {example::Spot(0.5F, 0.5F), {999.5F, 999.5F}, {400, 17}}) {
      view.begin(columns, 20);
      view.scene({.width = 1000, .height = 1000, .follow = at});
      view.put(at, {U'@'});
      view.count("A\x1b[2J name that is far too long for the panel", 1'000'000);
      std::string picture;
      for (const std::string& row : plain(view)) picture += row;
      CHECK(picture.size() == static_cast<std::size_t>(columns) * 20);
      CHECK(picture.find('@') != std::string::npos);
    }
  }
}

}  // namespace view_test
}  // namespace
