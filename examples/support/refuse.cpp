#include "support/refuse.hpp"
#include <fmt/format.h>
#include <cstdio>
#include <cstdlib>

namespace example {
namespace {

/// The length of the printable character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char letter : text.substr(1, length - 1)) {
    const auto next = static_cast<unsigned char>(letter);
    if ((next & 0xC0U) != 0x80) return 0;
    code = code << 6U | (next & 0x3FU);
  }
  // Below these are the C1 controls and the overlong spellings.
  constexpr char32_t lowest[] = {0xA0, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return code >= lowest[length - 2] && code <= 0x10FFFF && !surrogate ? length : 0;
}

}  // namespace

std::string harmless(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    shown += length == 0 ? fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]))
                         : std::string(text.substr(0, length));
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return shown;
}

void refuse(std::string_view cause) {
  fmt::print(stderr, "error: {}\n", harmless(cause));
  std::exit(2);
}

}  // namespace example
