// Keeps a game's names as plain text in a terminal, a page or a Graphviz file.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>
#include <wits/core/detail/math.hpp>

namespace wits::detail {

/// Text held by value, so that threads can record it without allocating. Longer text is cut,
/// and ends in an ellipsis.
class Label {
 public:
  static constexpr std::string_view cut = "\xE2\x80\xA6";

  Label() = default;
  Label(std::string_view text) { append(text); }

  std::string_view view() const { return {text_, size_}; }
  friend bool operator==(const Label& a, const Label& b) { return a.view() == b.view(); }

  bool is_cut() const { return view().ends_with(cut); }

  void append(std::string_view text) {
    if (size_ + 2 * cut.size() >= sizeof(text_) && is_cut()) return;
    const std::size_t count = text.copy(text_ + size_, sizeof(text_) - size_);
    std::size_t end = size_ + count;
    if (count < text.size()) {
      end = sizeof(text_) - cut.size();
      for (std::size_t left = 3; left != 0 && (text_[end] & 0xC0) == 0x80; --left) --end;
      end += cut.copy(text_ + end, cut.size());
    }
    size_ = static_cast<std::uint8_t>(end);
  }

 private:
  char text_[63] = {};
  std::uint8_t size_ = 0;
};

/// The length of the well-formed UTF-8 letter that starts `text`, or 0.
constexpr std::size_t letter_size(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) return 1;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || size > text.size()) return 0;
  for (std::size_t i = 1; i < size; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
  }
  // These bounds rule out overlong forms, surrogates and what lies past the last code point.
  const unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  return byte(1) >= low && byte(1) <= high ? size : 0;
}

/// Appends `text`, with `escape(code)` called in place of each control character and each ASCII
/// character in `special`. Bytes that are not UTF-8 become U+FFFD.
void append_escaped(auto& out, std::string_view text, std::string_view special, auto&& escape) {
  while (!text.empty()) {
    const std::size_t size = letter_size(text);
    const unsigned last = static_cast<unsigned char>(text[greater<std::size_t>(size, 1) - 1]);
    const bool control = size == 1 ? last < 0x20 || last == 0x7F : text[0] == '\xC2' && last < 0xA0;
    if (size == 0) {
      out += "\xEF\xBF\xBD";
    } else if (control || special.find(text[0]) != std::string_view::npos) {
      escape(last);
    } else {
      out += text.substr(0, size);
    }
    text.remove_prefix(greater<std::size_t>(size, 1));
  }
}

/// With no `<` left in it, the string is also safe inside a script element.
void append_json(auto& out, std::string_view text) {
  out += '"';
  append_escaped(out, text, "\"\\<", [&](unsigned code) {
    fmt::format_to(std::back_inserter(out), "\\u{:04x}", code);
  });
  out += '"';
}

inline std::string printable(std::string_view text) {
  std::string out;
  append_escaped(out, text, "", [&](unsigned code) { out += fmt::format("\\x{:02x}", code); });
  return out;
}

}  // namespace wits::detail
