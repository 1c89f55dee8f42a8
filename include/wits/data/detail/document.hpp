// A parsed file as a plain tree, and the checks that turn a fault in it into a message.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/core/detail/math.hpp>
#include <wits/core/name.hpp>
#include <wits/core/result.hpp>

namespace wits::detail::files {

using Words = std::vector<std::string_view>;
inline constexpr std::size_t not_found = ~std::size_t{0};

inline Words operator+(Words first, const Words& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

inline std::size_t position(const Words& words, std::string_view word) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == word) return i;
  }
  return not_found;
}

struct Value {
  enum class Type : std::uint8_t { table, list, text, number, boolean, date };

  Type type = Type::table;
  std::uint32_t line = 1;
  std::uint32_t column = 1;
  std::string key{};  ///< An item of a list has the list's.
  std::string text{};
  double number = 0;           ///< 0 or 1 for a boolean.
  std::vector<Value> items{};  ///< In the order of the file.

  const Value* find(std::string_view wanted) const {
    for (const Value& item : items) {
      if (type == Type::table && item.key == wanted) return &item;
    }
    return nullptr;
  }

  /// Of a field, or without one, of the table.
  std::uint32_t line_of(std::string_view field) const {
    const Value* const found = find(field);
    return found != nullptr ? found->line : line;
  }
};

/// For a field that takes one entry, or a list of them.
inline std::span<const Value> one_or_many(const Value& value) {
  return value.type == Value::Type::list ? std::span(value.items) : std::span(&value, 1);
}

/// Edits to turn one word into the other. Case is free, and swapping two neighbours is one edit.
inline std::size_t spelling_distance(std::string_view a, std::string_view b) {
  const auto same = [](char x, char y) { return (x | ' ') == (y | ' '); };
  const std::size_t width = b.size() + 1;
  std::vector<std::size_t> edits((a.size() + 1) * width);
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = edits[i * width + j];
      here = i + j;
      if (i == 0 || j == 0) continue;
      here = lesser(lesser(edits[(i - 1) * width + j], edits[i * width + j - 1]) + 1,
                    edits[(i - 1) * width + j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1));
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
        here = lesser(here, edits[(i - 2) * width + j - 2] + 1);
    }
  }
  return edits.back();
}

/// The likeliest of `known` to have been meant, or else the first few of them.
inline std::string advice(std::string_view word, const Words& known) {
  std::string_view likeliest;
  std::size_t fewest = word.size() / 3 + 1;
  for (const std::string_view candidate : known) {
    // Leaving off a unit, as in `fov` for `fov_degrees`, counts as one slip.
    const bool cut_short = word.size() >= 3 && candidate.starts_with(word);
    const std::size_t edits = cut_short ? 1 : spelling_distance(word, candidate);
    if (edits >= fewest) continue;
    fewest = edits;
    likeliest = candidate;
  }
  if (!likeliest.empty()) return fmt::format("did you mean '{}'?", likeliest);
  if (known.empty()) return "there are none";
  std::string all = "choose from ";
  for (std::size_t i = 0; i < known.size() && i <= 16; ++i)
    all.append(i == 0 ? "" : ", ").append(i < 16 ? known[i] : "...");
  return all;
}

/// Keeps the first fault. Reading may go on after one, and its results are thrown away.
class Checker {
 public:
  explicit Checker(std::string_view file_name) : file_name_(file_name) {}

  bool failed() const { return error_.has_value(); }
  const Error& error() const { return *error_; }

  template <class... Arguments>
  void fail(std::uint32_t line, fmt::format_string<Arguments...> cause, Arguments&&... arguments) {
    if (failed()) return;
    error_ = Error{fmt::format("{}:{}: {}", file_name_, line,
                               fmt::format(cause, std::forward<Arguments>(arguments)...))};
  }

  /// False after any fault, so that it also ends the reading.
  bool is(const Value& value, Value::Type type) {
    constexpr const char* called[] = {"a table",  "a list",        "text in quotes",
                                      "a number", "true or false", "a date or time"};
    if (value.type != type) {
      fail(value.line, "'{}' takes {}, not {}", shown(value.key), called[static_cast<int>(type)],
           called[static_cast<int>(value.type)]);
    }
    return !failed();
  }

  /// The position of `word` in `known`, or `not_found` after a fault.
  std::size_t pick(std::uint32_t line, std::string_view what, std::string_view word,
                   const Words& known) {
    const std::size_t index = position(known, word);
    if (index == not_found && !failed())
      fail(line, "unknown {} '{}'; {}", what, shown(word), advice(word.substr(0, 64), known));
    return index;
  }
  std::size_t pick(const Value& value, std::string_view what, const Words& known) {
    return is(value, Value::Type::text) ? pick(value.line, what, value.text, known) : not_found;
  }

  /// Whether it is a table with no fields but these.
  bool has_only(const Value& table, const Words& known, std::string_view what = "field") {
    if (!is(table, Value::Type::table)) return false;
    for (const Value& field : table.items) pick(field.line, what, field.key, known);
    return !failed();
  }

  const Value* require(const Value& table, std::string_view field) {
    const Value* const found = table.find(field);
    if (found == nullptr)
      fail(table.line, "'{}' is missing from this entry of '{}'", field, shown(table.key));
    return found;
  }

  Name name(std::uint32_t line, std::string_view text) {
    if (text.size() <= Name::capacity) return text;
    fail(line, "the name '{}' is longer than {} bytes", shown(text), Name::capacity);
    return {};
  }

  /// Cut to a length that suits a message, between two characters.
  static std::string shown(std::string_view text) {
    std::size_t size = 60;
    if (text.size() <= size) return std::string(text);
    while (size != 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) --size;
    return std::string(text.substr(0, size)) + "...";
  }

 private:
  std::string_view file_name_;
  std::optional<Error> error_;
};

}  // namespace wits::detail::files
