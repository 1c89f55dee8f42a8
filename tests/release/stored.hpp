// Reads a save as docs/save-format.md describes it, with none of the library's own code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// Every value of a sound save, by its path, such as "system.creatures[3].home".
class Stored {
 public:
  explicit Stored(std::string_view bytes) {
    constexpr std::size_t head = 12;
    constexpr std::size_t tail = 16;
    std::size_t root_size = 0;
    for (std::size_t i = 4; i-- != 0;)
      root_size = root_size << 8U | static_cast<std::uint8_t>(bytes.at(bytes.size() - tail + i));

    rest_ = bytes.substr(head + root_size, bytes.size() - head - root_size - tail);
    while (!rest_.empty()) {
      Shape& shape = shapes_.emplace_back(Shape{text()});
      for (std::uint64_t left = varint(); left != 0; --left) {
        std::string field = text();
        shape.fields.emplace_back(std::move(field), text());
      }
    }
    rest_ = bytes.substr(head, root_size);
    read("r", "");
  }

  /// Each is its type and its content: for a list the count, and for a record the shape's name.
  const std::map<std::string, std::string>& values() const { return values_; }

  /// The paths that `later` lacks or has another value for, a line each. It may have more paths.
  std::string lost_in(const Stored& later, auto&& matters) const {
    std::string lost;
    for (const auto& [path, value] : values_) {
      const auto found = later.values_.find(path);
      if (!matters(path) || (found != later.values_.end() && found->second == value)) continue;
      if (lost.size() > 2000) return lost + "and more";
      lost.append(path).append(": ").append(value).append(" became ");
      lost.append(found == later.values_.end() ? "nothing" : found->second).append("\n");
    }
    return lost;
  }
  std::string lost_in(const Stored& later) const {
    return lost_in(later, [](const std::string& /*path*/) { return true; });
  }

 private:
  struct Shape {
    std::string name;
    std::vector<std::pair<std::string, std::string>> fields{};  ///< Names and types.
  };

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_ = rest_.substr(count);
    return taken;
  }

  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(take(1).at(0));
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
  }

  std::string text() { return std::string(take(varint())); }

  std::string hex(std::size_t count) {
    std::string digits;
    for (const char letter : take(count)) {
      const auto byte = static_cast<std::uint8_t>(letter);
      digits += {"0123456789abcdef"[byte >> 4U], "0123456789abcdef"[byte & 15U]};
    }
    return digits;
  }

  void read(std::string_view type, const std::string& path) {
    values_[path] = std::string(type) + " " + content(type, path);
  }

  std::string content(std::string_view type, const std::string& path) {
    switch (type.front()) {
      case 't':
        return text();
      case 'f':
        return hex(4);
      case 'd':
      case '2':
        return hex(8);
      case '3':
        return hex(12);
      case '*':
      case '?': {
        const std::uint64_t count = varint();
        for (std::uint64_t i = 0; i < count; ++i)
          read(type.substr(1), path + "[" + std::to_string(i) + "]");
        return std::to_string(count);
      }
      case 'r': {
        const std::uint64_t number = varint();
        if (number == 0) return "none";
        const Shape& shape = shapes_.at(number - 1);
        const std::string prefix = path.empty() ? "" : path + ".";
        for (const auto& [field, its_type] : shape.fields) read(its_type, prefix + field);
        return shape.name;
      }
      default:
        return std::to_string(varint());
    }
  }

  std::string_view rest_;
  std::vector<Shape> shapes_;
  std::map<std::string, std::string> values_;
};
