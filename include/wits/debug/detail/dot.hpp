// What all of the library's Graphviz source has in common.
#pragma once

#include <string>
#include <string_view>
#include <wits/debug/detail/text.hpp>

namespace wits::detail {

inline constexpr std::string_view dot_style =
    "  node [shape=box, style=rounded, fontname=Helvetica];\n"
    "  edge [fontname=Helvetica, fontsize=11];\n";

/// Adds a line to a label. Graphviz reads backslashes and HTML entities even in plain labels.
inline void add_dot_line(std::string& label, std::string_view text) {
  if (text.empty()) return;
  if (!label.empty()) label += "\\n";
  append_escaped(label, printable(text), "\"\\&", [&](unsigned code) {
    label += code == '&' ? std::string("&amp;") : std::string{'\\', static_cast<char>(code)};
  });
}

}  // namespace wits::detail
