// Readers for the maps and queries of the Moving AI grid benchmarks.
#pragma once

#include <fmt/format.h>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <wits/core/result.hpp>
#include <wits/navigation/grid_map.hpp>

namespace wits {

/// One line of a `.scen` file. The points are cell centres.
struct MovingAiQuery {
  Point from;  ///< The start.
  Point to;    ///< The goal.
  /// As the file claims it. Files give 0 for a goal that cannot be reached.
  double optimal_length = 0;
};

namespace detail {

/// Hands out the lines that are not blank, trimmed, and words errors about the last one.
class TextLines {
 public:
  TextLines(std::string_view text, std::string_view file_name) : rest_(text), name_(file_name) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  /// Empty at the end of the text.
  std::string_view next() {
    while (!rest_.empty()) {
      std::size_t end = 0;
      while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
      const std::string_view line = trimmed(rest_.substr(0, end));
      rest_.remove_prefix(end);
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : lesser<std::size_t>(rest_.size(), 1));
      ++number_;
      if (!line.empty()) return line;
    }
    return {};
  }

  bool is_utf16() const { return rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF"); }

  Error error(std::string_view cause) const {
    return {fmt::format("{}: line {}: {}", name_, greater<std::size_t>(number_, 1), cause)};
  }

  static std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
    while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
    return text;
  }

 private:
  std::string_view rest_;
  std::string_view name_;
  std::size_t number_ = 0;
};

inline std::string_view take_first_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = TextLines::trimmed(line.substr(word.size()));
  return word;
}

inline std::string_view take_last_word(std::string_view& line) {
  const std::string_view word = line.substr(line.find_last_of(" \t") + 1);
  line = TextLines::trimmed(line.substr(0, line.size() - word.size()));
  return word;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

/// Short, and with nothing that a terminal would obey.
inline std::string excerpt(std::string_view text) {
  std::string shown = "'";
  for (const char letter : text.substr(0, 40)) {
    shown += letter >= ' ' && letter <= '~'
                 ? std::string(1, letter)
                 : fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
  }
  return shown + (text.size() > 40 ? "...'" : "'");
}

inline std::optional<int> whole_number(std::string_view word) {
  int value = 0;
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (fault != std::errc{} || end != word.data() + word.size()) return {};
  return value;
}

/// Digits with at most one point. libc++ has no from_chars for double, and strtod heeds the locale.
inline std::optional<double> decimal_number(std::string_view word) {
  double digits = 0;
  double scale = 1;
  bool after_point = false;
  if (word.empty() || word == "." || word.size() > 64) return {};
  for (const char letter : word) {
    if (letter == '.' && !after_point) {
      after_point = true;
    } else if (letter >= '0' && letter <= '9') {
      digits = digits * 10 + (letter - '0');
      if (after_point) scale *= 10;
    } else {
      return {};
    }
  }
  return digits / scale;
}

struct MapHeader {
  int width = 0;
  int height = 0;
};

inline Result<MapHeader> read_map_header(TextLines& lines) {
  if (lines.is_utf16()) return lines.error("the file is UTF-16; save it as UTF-8");
  MapHeader header;
  for (std::string_view line = lines.next(); lower_case(line) != "map"; line = lines.next()) {
    if (line.empty()) return lines.error("the file ends before the line 'map'");
    std::string_view value = line;
    const std::string key = lower_case(take_first_word(value));
    if (key == "type") {
      if (lower_case(value) == "octile") continue;
      return lines.error(fmt::format("type {} is not supported, only 'octile'", excerpt(value)));
    }
    if (key != "width" && key != "height") {
      return lines.error(
          fmt::format("expected 'type', 'height', 'width' or 'map', not {}", excerpt(line)));
    }
    int& side = key == "width" ? header.width : header.height;
    if (side != 0) return lines.error(fmt::format("the {} is given twice", key));
    side = whole_number(value).value_or(0);
    if (side < 1 || side > GridMap::max_side) {
      return lines.error(fmt::format("the {} must be a whole number from 1 to {}, not {}", key,
                                     GridMap::max_side, excerpt(value)));
    }
  }
  if (header.width == 0) return lines.error("the header gives no width");
  if (header.height == 0) return lines.error("the header gives no height");
  return header;
}

inline Result<MovingAiQuery> read_query(std::string_view line, const GridMap& map,
                                        const TextLines& lines) {
  // From both ends, because the map's name, in the middle, may hold spaces.
  const std::string_view length = take_last_word(line);
  constexpr const char* names[] = {"bucket",  "map width", "map height", "start x",
                                   "start y", "goal x",    "goal y"};
  std::string_view words[7] = {take_first_word(line)};
  for (int i = 6; i > 0; --i) words[i] = take_last_word(line);
  if (line.empty()) {
    return lines.error(
        "expected 9 fields: bucket, map, width, height, start x and y, goal x and y, length");
  }
  int values[7] = {};
  for (int i = 0; i < 7; ++i) {
    const std::optional<int> value = whole_number(words[i]);
    if (!value) {
      return lines.error(
          fmt::format("the {} must be a whole number, not {}", names[i], excerpt(words[i])));
    }
    values[i] = *value;
  }
  const std::optional<double> optimal = decimal_number(length);
  if (!optimal) {
    return lines.error(fmt::format("the length must be like 12.5, not {}", excerpt(length)));
  }
  for (int i = 3; i < 7; ++i) {
    if (values[i] < 0 || values[i] >= (i % 2 == 1 ? map.width() : map.height())) {
      return lines.error(fmt::format("{} {} is outside the map, which is {} by {}", names[i],
                                     values[i], map.width(), map.height()));
    }
  }
  if (values[1] != map.width() || values[2] != map.height()) {
    return lines.error(fmt::format("the query is for a map of {} by {}, but this one is {} by {}",
                                   values[1], values[2], map.width(), map.height()));
  }
  const auto centre = [&](int i) { return static_cast<float>(values[i]) + 0.5F; };
  return MovingAiQuery{{centre(3), centre(4)}, {centre(5), centre(6)}, *optimal};
}

}  // namespace detail

/// Reads the text of a `.map` file, whose first row is y = 0. `file_name` is only for messages.
/// Line endings, a BOM, blank lines, spaces around a line, and the header's case and order do not
/// matter. Memory follows the length of the text, whatever the header claims.
inline Result<GridMap> read_moving_ai_map(
    std::string_view text, std::string_view file_name,
    std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
  detail::TextLines lines(text, file_name);
  const Result<detail::MapHeader> header = detail::read_map_header(lines);
  if (!header) return header.error();
  const auto [width, height] = *header;
  detail::Array<std::uint8_t> weights(memory);
  for (int y = 0; y < height; ++y) {
    const std::string_view row = lines.next();
    if (row.empty()) return lines.error(fmt::format("the map ends after {} of {} rows", y, height));
    for (std::size_t x = 0; x < row.size(); ++x) {
      const char cell = row[x];
      const bool open = cell == '.' || cell == 'G' || cell == 'S';
      if (!open && cell != '@' && cell != 'O' && cell != 'T' && cell != 'W') {
        return lines.error(fmt::format("cell {} is {}, which is none of . G S @ O T W", x + 1,
                                       detail::excerpt(row.substr(x, 1))));
      }
      weights.push_back(open ? 1 : 0);
    }
    if (row.size() != static_cast<std::size_t>(width)) {
      return lines.error(
          fmt::format("the row has {} cells, but the width is {}", row.size(), width));
    }
  }
  if (!lines.next().empty()) {
    return lines.error(fmt::format("there are more rows than the height, {}", height));
  }
  return GridMap(width, height, weights, memory);
}

/// Reads the text of a `.scen` file in either dialect. A query that lies outside `map`, or was
/// written for a map of another size, is an error; one that starts or ends in a wall is not.
inline Result<std::vector<MovingAiQuery>> read_moving_ai_queries(std::string_view text,
                                                                 std::string_view file_name,
                                                                 const GridMap& map) {
  detail::TextLines lines(text, file_name);
  if (lines.is_utf16()) return lines.error("the file is UTF-16; save it as UTF-8");
  const std::string_view first = lines.next();
  std::string_view version = first;
  if (detail::lower_case(detail::take_first_word(version)) != "version" ||
      detail::decimal_number(version) != 1.0) {
    return lines.error(fmt::format("expected 'version 1', not {}", detail::excerpt(first)));
  }
  std::vector<MovingAiQuery> queries;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    const Result<MovingAiQuery> query = detail::read_query(line, map, lines);
    if (!query) return query.error();
    queries.push_back(*query);
  }
  return queries;
}

}  // namespace wits
