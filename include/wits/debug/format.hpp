// fmt formatters for the library's values, and for any type with WITS_FIELDS.
#pragma once

#include <fmt/format.h>
#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>
#include <wits/action/any_action.hpp>
#include <wits/action/detail/object_slots.hpp>
#include <wits/core/result.hpp>
#include <wits/debug/detail/text.hpp>
#include <wits/debug/reflect.hpp>

namespace wits::detail {

template <class T>
inline constexpr bool is_result = false;
template <class T>
inline constexpr bool is_result<Result<T>> = true;

template <class T>
concept Formatted =
    HasFields<T> || HasMembers<T> || LibraryEnum<T> || is_result<T> ||
    is_one_of<T, Vec2, Vec3, Point, EntityId, Moment, Name, AnyAction, Error, Stop, ClearAim>;

/// Appends values to `out` as text.
struct Describer {
  std::string& out;
  bool rounded = false;  ///< To hundredths, so that a trace need not record every last digit.

  template <class T>
  void operator()(const T& value) const {
    if constexpr (std::is_floating_point_v<T>) {
      const auto wide = static_cast<double>(value);
      out +=
          rounded ? fmt::format("{}", std::round(wide * 100) / 100 + 0) : fmt::format("{}", value);
    } else if constexpr (std::is_enum_v<T>) {
      const std::string_view name = enumerator_name(value);
      name.empty() ? (*this)(+static_cast<std::underlying_type_t<T>>(value)) : void(out += name);
    } else if constexpr (std::is_convertible_v<const T&, std::string_view>) {
      out += printable(value);
    } else if constexpr (std::is_same_v<T, Vec2>) {
      list("(", std::initializer_list<float>{value.x, value.y}, ")");
    } else if constexpr (is_one_of<T, Vec3, Point>) {
      list("(", std::initializer_list<float>{value.x, value.y, value.z}, ")");
    } else if constexpr (std::is_same_v<T, EntityId>) {
      out += !value               ? "nobody"
             : is_slot_id(value)  ? fmt::format("slot {}", value.value() - slot_ids)
             : is_point_id(value) ? "a place"
                                  : fmt::format("{}", value.value());
    } else if constexpr (std::is_same_v<T, NodeId>) {
      out += value ? fmt::format("node {}.{}", value.index, value.generation) : "no node";
    } else if constexpr (std::is_same_v<T, Kinds>) {
      kinds(value);
    } else if constexpr (std::is_same_v<T, Moment>) {
      (*this)(value.tick);
    } else if constexpr (std::is_same_v<T, Name>) {
      (*this)(value.view());
    } else if constexpr (std::is_same_v<T, AnyAction>) {
      (*this)(value ? value.name() : "no action");
    } else if constexpr (std::is_same_v<T, Error>) {
      (*this)(value.message);
    } else if constexpr (is_result<T>) {
      if (!value) return (*this)(value.error());
      if constexpr (requires { *value; })
        (*this)(*value);
      else
        out += "ok";
    } else if constexpr (requires { value.has_value(), *value; }) {
      value.has_value() ? (*this)(*value) : (*this)("none");
    } else if constexpr (std::is_array_v<T> || requires { value.begin() != value.end(); }) {
      list("[", value, "]");
    } else if constexpr (HasFields<T> || HasMembers<T>) {
      record(value);
    } else if constexpr (requires { value.first, value.second; }) {
      out += '(';
      (*this)(value.first);
      out += ", ";
      (*this)(value.second);
      out += ')';
    } else if constexpr (!Formatted<T> && !std::is_pointer_v<T> && fmt::is_formattable<T>::value) {
      out += printable(fmt::format("{}", value));
    } else {
      (*this)(name_of<T>);
    }
  }

 private:
  void list(std::string_view open, const auto& items, std::string_view close) const {
    out += open;
    std::string_view gap;
    for (const auto& item : items) {
      out += std::exchange(gap, ", ");
      (*this)(item);
    }
    out += close;
  }

  void kinds(Kinds set) const {
    if (!set || set == any_kind) return (*this)(set ? "any kind" : "no kind");
    std::string_view gap = "kind ";
    for (std::uint32_t left = set.bits; left != 0; left &= left - 1) {
      out += std::exchange(gap, "|");
      (*this)(lowest_kind(left));
    }
  }

  template <class T>
  void record(const T& value) const {
    (*this)(name_of<T>.substr(0, name_of<T>.find('<')));
    out += '{';
    std::string_view gap;
    for_each_member(value, [&](std::string_view name, const auto& member) {
      ((out += std::exchange(gap, ", ")) += name) += '=';
      (*this)(member);
    });
    out += '}';
  }
};

/// Takes a string's format specification, such as a width.
struct DescribingFormatter {
  constexpr auto parse(fmt::format_parse_context& context) { return inner.parse(context); }
  auto format(const auto& value, auto& context) const {
    std::string text;
    Describer{text}(value);
    return inner.format(text, context);
  }

  fmt::formatter<fmt::string_view> inner;  ///< As a base, it would have ranges quote the value.
};

}  // namespace wits::detail

template <wits::detail::Formatted T>
struct fmt::formatter<T, char> : wits::detail::DescribingFormatter {};

template <>
struct fmt::formatter<wits::Sightings, char> : wits::detail::DescribingFormatter {};
