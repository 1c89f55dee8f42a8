// A creature's keys and fields as rows, so that a view can show each field and name each body.
#pragma once

#include <fmt/format.h>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <wits/blackboard/detail/tracking.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/debug/format.hpp>

namespace wits::detail {

using KindLabels = std::array<Label, 32>;

/// A key, at depth 0, or a field or item of the nearest row above with less depth. A record's text
/// is its type, and a list's is empty. A row that holds nothing is unset.
struct KeyNote {
  Label key;  ///< An item of a list may have none.
  std::optional<Label> text = {};
  std::optional<Sighting> sighting = {};
  EntityId body = {};  ///< Any text goes after the body's name.
  std::uint8_t depth = 0;
};

/// The first of `rows`, with its fields or items.
inline std::span<const KeyNote> first_value(std::span<const KeyNote> rows) {
  std::size_t count = 1;
  while (count < rows.size() && rows[count].depth > rows[0].depth) ++count;
  return rows.first(count);
}

inline std::string kinds_text(Kinds kinds, const KindLabels& labels) {
  if (kinds == any_kind) return "any kind";
  std::string text;
  for (std::uint32_t left = kinds.bits; left != 0; left &= left - 1) {
    const unsigned number = lowest_kind(left);
    const std::string_view name = labels[number].view();
    if (!text.empty()) text += "; ";
    text += name.empty() ? fmt::format("kind {}", number) : std::string(name);
  }
  return text.empty() ? "none" : text;
}

/// Appends values to a list of rows.
class KeyWriter {
 public:
  static constexpr std::uint8_t deepest = 4;  ///< What lies deeper is put on one line.
  static constexpr std::size_t most_items = 16;
  static constexpr std::size_t most_rows = 96;  ///< A key with this many gets no more items.

  KeyWriter(Array<KeyNote>& rows, const KindLabels& kinds, Tick now)
      : rows_(rows), kinds_(kinds), now_(now) {}

  /// Null is unset.
  template <class T>
  void key(std::string_view name, const T* value) {
    first_ = rows_.size();
    value != nullptr ? add(name, *value, 0) : void(rows_.push_back({name}));
  }

  /// Makes a key of the items that `fill` adds at depth 1. With none, it is unset.
  void key_of_items(std::string_view name, auto&& fill) {
    first_ = rows_.size();
    row(name, 0);
    fill();
    if (rows_.size() != first_ + 1) rows_[first_].text = Label();
  }

  template <class T>
  void add(std::string_view name, const T& value, unsigned depth) {
    if constexpr (std::is_base_of_v<Sighting, T>) {
      row(name, depth).sighting = value;
    } else if constexpr (std::is_same_v<T, EntityId>) {
      value && !is_point_id(value) ? void(row(name, depth).body = value) : line(name, value, depth);
    } else if constexpr (std::is_same_v<T, Kinds>) {
      row(name, depth).text = Label(kinds_text(value, kinds_));
    } else if constexpr (!is_plain<T> && requires { value.has_value(), *value; }) {
      value.has_value() ? add(name, *value, depth) : void(row(name, depth));
    } else if constexpr (!is_plain<T> && (is_list<T> || is_record<T> || is_pair<T>)) {
      depth == deepest ? line(name, value, depth) : expand(name, value, depth);
    } else {
      line(name, value, depth);
    }
  }

  KeyNote& row(std::string_view name, unsigned depth) {
    return rows_.push_back({.key = name, .depth = static_cast<std::uint8_t>(depth)});
  }

 private:
  template <class T>
  static constexpr bool is_plain =
      std::is_scalar_v<T> || std::is_convertible_v<const T&, std::string_view> || is_result<T> ||
      is_one_of<T, Vec2, Vec3, Point, NodeId, Moment, Name, AnyAction, Error>;

  template <class T>
  static constexpr bool is_list =
      std::is_array_v<T> || requires(const T& all) { all.begin() != all.end(); };
  template <class T>
  static constexpr bool is_record = HasFields<T> || HasMembers<T>;
  template <class T>
  static constexpr bool is_pair = requires(const T& both) { both.first, both.second; };

  void line(std::string_view name, const auto& value, unsigned depth) {
    std::string text;
    Describer{text, true}(value);
    row(name, depth).text = Label(text);
  }

  /// Adds a value with its items or fields.
  template <class T>
  void expand(std::string_view name, const T& value, unsigned depth) {
    if constexpr (is_list<T>) {
      list(name, value, depth);
    } else if constexpr (is_record<T>) {
      row(name, depth).text = Label(name_of<T>.substr(0, name_of<T>.find('<')));
      for_each_member(value, [&](std::string_view field, const auto& member) {
        add(field, member, depth + 1);
      });
    } else {
      row(name, depth).text = Label("pair");
      add("first", value.first, depth + 1);
      add("second", value.second, depth + 1);
    }
  }

  template <class List>
  void list(std::string_view name, const List& items, unsigned depth) {
    using Item = std::remove_cvref_t<decltype(*std::begin(items))>;
    std::size_t count = 0;
    for ([[maybe_unused]] const auto& item : items) ++count;
    if (count == 0 || (is_plain<Item> && count <= most_items)) {
      line(name, items, depth);
      if (!rows_.back().text->is_cut()) return;
      rows_.pop_back();
    }
    row(name, depth).text = Label();
    std::size_t shown = 0;
    for (const auto& item : items) {
      if (shown == most_items || rows_.size() - first_ >= most_rows) break;
      ++shown;
      if constexpr (is_tracks<List>)
        add(item.time != now_ ? "remembered" : item.seen ? "seen" : "heard", item, depth + 1);
      else
        add("", item, depth + 1);
    }
    if (shown != count)
      row("", depth + 1).text = Label(fmt::format("{} and {} more", Label::cut, count - shown));
  }

  Array<KeyNote>& rows_;
  const KindLabels& kinds_;
  Tick now_;
  std::size_t first_ = 0;  // Of the key in hand.
};

}  // namespace wits::detail
