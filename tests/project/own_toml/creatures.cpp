// The file of that game in which wits compiles toml++.
#include <string>
#include <string_view>
#include <wits/data/detail/parse_toml.hpp>

std::string read_with_wits(std::string_view text) {
  wits::detail::files::Checker checker("own.toml");
  const auto root = wits::detail::files::parse_toml(text, checker);
  if (checker.failed()) return checker.error().message;
  return std::to_string(static_cast<int>(root.find("legs")->number));
}
