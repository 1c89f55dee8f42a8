// A game that reads its own settings with header-only toml++, with exceptions and assertions.
#undef TOML_HEADER_ONLY
#undef TOML_SHARED_LIB
#include <toml++/toml.h>
#include <cstdio>
#include <string>
#include <string_view>

/// In `creatures.cpp`: the fault that wits finds in a text, or else the value of its `legs`.
std::string read_with_wits(std::string_view text);

namespace {

std::string read_settings(std::string_view text) {
  try {
    return std::to_string(toml::parse(text)["legs"].value_or(0));
  } catch (const toml::parse_error& fault) {
    return "line " + std::to_string(fault.source().begin.line);
  }
}

}  // namespace

int main() {
  struct Case {
    const char* text;
    std::string_view settings, wits;
  };
  const Case cases[] = {{"name = \"Ö\"\nlegs = 4", "4", "4"},
                        {"legs = 4\nname = \"open", "line 2", "own.toml:2: "},
                        {"legs = 4\nlegs = 5", "line 2", "own.toml:2: "},
                        {"name = \"\xFF\"", "line 1", "own.toml:1: "}};
  int wrong = 0;
  for (const Case& one : cases) {
    const std::string settings = read_settings(one.text);
    const std::string wits = read_with_wits(one.text);
    if (settings == one.settings && wits.starts_with(one.wits)) continue;
    std::printf("%s\nthe game read '%s', and wits '%s'\n", one.text, settings.c_str(),
                wits.c_str());
    ++wrong;
  }
  return wrong;
}
