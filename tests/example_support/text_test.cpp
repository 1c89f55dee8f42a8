#include <doctest/doctest.h>
#include <string>
#include "support/refuse.hpp"
#include "support/summary.hpp"

namespace {
namespace text_test {

TEST_CASE("control characters and broken UTF-8 are spelt out, and other text is kept") {
  CHECK(example::harmless("é 羊 🐑") == "é 羊 🐑");
  CHECK(example::harmless("\x1b[2J\n") == "\\x1b[2J\\x0a");
  CHECK(example::harmless("\xc2\x9b") == "\\xc2\\x9b");
  CHECK(example::harmless("\xe0\x80\x9b") == "\\xe0\\x80\\x9b");
  CHECK(example::harmless("\xe7\xbe") == "\\xe7\\xbe");
}

TEST_CASE("a summary is one JSON object, in the order given") {
  example::Summary summary;
  summary.add("ticks", 3);
  summary.add_hash("hash", 255);
  summary.add("actions", example::Counts{{"\"Flee\"", 2}});
  CHECK(summary.as_json() == R"({"ticks":3,"hash":"00000000000000ff","actions":{"\"Flee\"":2}})"
                             "\n");
}

}  // namespace text_test
}  // namespace
