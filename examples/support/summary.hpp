// What an example prints at its end: lines for a person, or one JSON object.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace example {

/// Such as how often each action was entered.
using Counts = std::map<std::string, std::uint64_t, std::less<>>;

/// Entries are printed in the order they were added.
class Summary {
 public:
  template <std::integral T>
  void add(std::string key, T value) {
    if constexpr (std::same_as<T, bool>) {
      entries_.emplace_back(std::move(key), value);
    } else if constexpr (std::signed_integral<T>) {
      entries_.emplace_back(std::move(key), std::int64_t{value});
    } else {
      entries_.emplace_back(std::move(key), std::uint64_t{value});
    }
  }
  void add(std::string key, double value);
  void add(std::string key, std::string_view text);
  void add(std::string key, Counts counts);
  /// As sixteen hexadecimal digits, because many JSON readers round a 64-bit number.
  void add_hash(std::string key, std::uint64_t hash);

  /// A line to print before the entries. Beside JSON, it goes to standard error.
  void remark(std::string_view line);

  std::string as_json() const;
  std::string as_text() const;
  /// Writes one of those to standard output. A failed write is refused.
  void print(bool json) const;

 private:
  using Value = std::variant<bool, std::int64_t, std::uint64_t, double, std::string, Counts>;
  std::vector<std::pair<std::string, Value>> entries_;
  std::string remarks_;
};

}  // namespace example
