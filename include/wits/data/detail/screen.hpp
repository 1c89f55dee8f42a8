// Holds a file to its limits before the TOML parser sees it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <wits/data/detail/document.hpp>

namespace wits::detail::files {

inline constexpr std::size_t max_file_bytes = std::size_t{256} * 1024;
inline constexpr int max_nesting = 16;

/// toml++ recurses once for each bracket and each part of a dotted name, and version 3.3 has
/// undefined behaviour when it asks whether certain letters beyond ASCII are spaces. So this bounds
/// the first two, and lets such letters through only inside one-line strings, where it never asks.
class Screen {
 public:
  Screen(std::string_view text, Checker& checker) : text_(text), checker_(checker) {}

  /// The text without its comments, which may therefore be in any encoding.
  std::string run() {
    if (text_.size() > max_file_bytes)
      checker_.fail(1, "the file is larger than {} KiB", max_file_bytes / 1024);
    if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF") ||
        text_.substr(0, 2).find('\0') != std::string_view::npos) {
      checker_.fail(1, "the file looks like UTF-16; save it as UTF-8");
    }
    if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
    while (!text_.empty() && !checker_.failed()) {
      const char next = text_.front();
      if (next == '#')
        text_.remove_prefix(lesser(text_.find_first_of("\r\n"), text_.size()));
      else if (next == '"' || next == '\'')
        take_string(next);
      else
        take_syntax(next);
    }
    return kept_;
  }

 private:
  void take(std::size_t count, bool ascii_only) {
    for (const char letter : text_.substr(0, count)) {
      if (ascii_only && static_cast<unsigned char>(letter) >= 0x80U) {
        checker_.fail(line_,
                      "a character that is not ASCII, such as a curly quote or a no-break space, "
                      "may only be in a comment or between straight quotes on one line");
      }
      line_ += static_cast<std::uint32_t>(letter == '\n');
      kept_ += letter;
    }
    text_.remove_prefix(lesser(count, text_.size()));
  }

  void take_syntax(char next) {
    const auto among = [&](std::string_view set) { return set.find(next) != set.npos; };
    if (among("[{") && ++brackets_ > max_nesting)
      checker_.fail(line_, "brackets are nested more than {} deep", max_nesting);
    if (among("]}") && brackets_ != 0) --brackets_;
    if (among("[]{}=,\n")) dots_ = 0;
    if (next == '.' && ++dots_ == max_nesting)
      checker_.fail(line_, "a dotted name has more than {} parts", max_nesting);
    if (next == '\r' && !text_.starts_with("\r\n"))
      checker_.fail(line_, "a line ends in a lone carriage return; save the file with LF or CRLF");
    // The parser reads on through a quote, a bracket or an equals sign in what may be a number.
    if (among(" \t\n,]}")) {
      in_number_ = false;
    } else if (among("0123456789+-") &&
               (kept_.empty() || std::string_view(" \t\n,=[").find(kept_.back()) != kept_.npos)) {
      in_number_ = true;
    }
    take(1, true);
  }

  void take_string(char quote) {
    const std::string triple(3, quote);
    const bool multiline = text_.starts_with(triple);
    const std::string_view closer = std::string_view(triple).substr(0, multiline ? 3 : 1);
    std::size_t end = closer.size();
    while (end < text_.size() && !text_.substr(end).starts_with(closer) &&
           (multiline || text_[end] != '\n')) {
      end += quote == '"' && text_[end] == '\\' ? 2U : 1U;
    }
    end += closer.size();
    // Up to two more quotes belong to a multi-line string.
    for (int i = 0; multiline && i < 2 && end < text_.size() && text_[end] == quote; ++i) ++end;
    take(end, multiline || in_number_);
  }

  std::string_view text_;
  Checker& checker_;
  std::string kept_;
  std::uint32_t line_ = 1;
  int brackets_ = 0;
  int dots_ = 0;
  bool in_number_ = false;
};

}  // namespace wits::detail::files
