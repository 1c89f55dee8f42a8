// The one place that calls toml++: text in, a plain tree out.
#pragma once

// Unless the game has included toml++ already, it is compiled here in its mode without exceptions,
// which the shared library of Debian and others lacks. Its assertions are turned off, and not into
// assumptions: some damaged files break them just before the parser reports the damage.
//
// That copy gets a namespace of its own. Its inline functions and classes differ from those in the
// game's other files, and the linker would keep one of each for both.
#ifndef TOML_LIB_MAJOR
#undef TOML_SHARED_LIB
#undef TOML_HEADER_ONLY
#undef TOML_EXCEPTIONS
#undef TOML_ASSERT
#define TOML_EXCEPTIONS 0
#define TOML_ASSERT(condition) static_cast<void>(0)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define toml wits_toml  // NOLINT(readability-identifier-naming)
#include <toml++/toml.h>
#undef toml
#pragma pop_macro("NDEBUG")

namespace wits::detail::files {
namespace toml = ::wits_toml;
}

// A later #include of toml++ in this file does nothing, so the game would get that copy.
namespace [[deprecated(
    "wits: include toml++ before <wits/data/creature_file.hpp>, or it will not throw")]] toml {
using namespace wits_toml;
}
#endif

#include <algorithm>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <wits/data/detail/screen.hpp>

namespace wits::detail::files {

inline Value convert(const toml::node& node, std::string_view key, toml::source_position at) {
  Value value{Value::Type::date, at.line, at.column, std::string(key)};
  if (const auto* const table = node.as_table()) {
    value.type = Value::Type::table;
    for (const auto& [name, field] : *table)
      value.items.push_back(convert(field, name.str(), name.source().begin));
    std::sort(value.items.begin(), value.items.end(), [](const Value& a, const Value& b) {
      return std::tie(a.line, a.column, a.key) < std::tie(b.line, b.column, b.key);
    });
  } else if (const auto* const list = node.as_array()) {
    value.type = Value::Type::list;
    // Only messages use an item's key, and a long one would be copied for each.
    for (const toml::node& item : *list)
      value.items.push_back(convert(item, key.substr(0, 64), item.source().begin));
  } else if (const auto* const text = node.as_string()) {
    value.type = Value::Type::text;
    value.text = text->get();
  } else if (const auto* const flag = node.as_boolean()) {
    value.type = Value::Type::boolean;
    value.number = flag->get() ? 1 : 0;
  } else if (node.is_number()) {
    value.type = Value::Type::number;
    value.number = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                                     : node.as_floating_point()->get();
  }
  return value;
}

/// An empty table after a fault.
inline Value parse_toml(std::string_view text, Checker& checker) {
  const std::string screened = Screen(text, checker).run();
  if (checker.failed()) return {};
  const auto refuse = [&](const toml::parse_error& fault) {
    checker.fail(greater<std::uint32_t>(fault.source().begin.line, 1), "{}", fault.description());
    return Value{};
  };
#if TOML_EXCEPTIONS
  try {
    return convert(toml::parse(screened), {}, {1, 1});
  } catch (const toml::parse_error& fault) {
    return refuse(fault);
  }
#else
  const toml::parse_result parsed = toml::parse(screened);
  return parsed ? convert(parsed.table(), {}, {1, 1}) : refuse(parsed.error());
#endif
}

}  // namespace wits::detail::files
