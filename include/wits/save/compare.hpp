// Finds the first place where two saves differ. It needs none of the game's types.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <wits/core/id.hpp>
#include <wits/save/detail/format.hpp>
#include <wits/save/detail/trail.hpp>

namespace wits {

/// The first place where two saves differ. Its text comes from the saves: escape it for wherever
/// you show it.
struct Difference {
  /// The creature that differs. Nobody if the difference is elsewhere.
  EntityId creature{};
  std::string species{};  ///< The name of the creature's type.
  std::string field{};    ///< Such as "system.creatures[3].keys.Predator.position".
  std::string first{};    ///< The value in the first save.
  std::string second{};   ///< The value in the second save.

  /// All of this on one line.
  std::string text() const {
    return fmt::format("{}{}: {} against {}",
                       creature ? fmt::format("{} {}, ", species, creature.value()) : "", field,
                       first, second);
  }
};

namespace detail::saving {

class Comparison {
 public:
  Comparison(const File& first, const File& second) : first_(first), second_(second) {}

  Result<std::optional<Difference>> run() {
    Cursor a{first_.root};
    Cursor b{second_.root};
    for (auto [file, in, which] : {Side{&first_, a, "first"}, Side{&second_, b, "second"}}) {
      file->skip(in, File::root_type, 0);
      if (in.broken || !in.rest.empty()) return Error{fmt::format("the {} save is damaged", which)};
    }
    if (same(a, b, File::root_type, File::root_type)) return std::optional<Difference>();
    return std::optional(std::move(found_));
  }

 private:
  struct Side {
    const File* file;
    Cursor in;
    const char* which;
  };

  bool differ(std::string a, std::string b) {
    found_.field = trail_.text();
    found_.first = std::move(a);
    found_.second = std::move(b);
    return false;
  }

  bool same(Cursor& a, Cursor& b, std::string_view type, std::string_view other_type) {
    if (type != other_type)
      return differ(fmt::format("type '{}'", type), fmt::format("type '{}'", other_type));
    const Wire wire{type.front()};
    if (wraps(wire)) return same_lists(a, b, type);
    if (wire == Wire::record) return same_records(a, b);
    const Cursor from_a = a;
    const Cursor from_b = b;
    first_.skip(a, type, 0);
    second_.skip(b, type, 0);
    return from_a.rest.substr(0, from_a.rest.size() - a.rest.size()) ==
               from_b.rest.substr(0, from_b.rest.size() - b.rest.size()) ||
           differ(show(from_a, wire), show(from_b, wire));
  }

  bool same_lists(Cursor& a, Cursor& b, std::string_view type) {
    const Wire wire{type.front()};
    const std::size_t in_a = a.count(wire);
    const std::size_t in_b = b.count(wire);
    for (std::size_t i = 0; i < in_a && i < in_b; ++i) {
      wire == Wire::list ? trail_.enter(i) : trail_.enter("");
      if (!same(a, b, type.substr(1), type.substr(1))) return false;
      trail_.leave();
    }
    if (in_a == in_b) return true;
    if (wire == Wire::optional)
      return differ(in_a != 0 ? "set" : "unset", in_b != 0 ? "set" : "unset");
    // A creature that only one of them has is named.
    Cursor longer = in_a > in_b ? a : b;
    if (trail_.at_creatures()) {
      const File& file = in_a > in_b ? first_ : second_;
      const StoredShape* shape = nullptr;
      for (std::size_t i = lesser(in_a, in_b); shape == nullptr && i < greater(in_a, in_b); ++i)
        shape = file.shape(longer);
      name_creature(file, shape, longer);
    }
    return differ(fmt::format("{} elements", in_a), fmt::format("{} elements", in_b));
  }

  bool same_records(Cursor& a, Cursor& b) {
    const StoredShape* const one = first_.shape(a);
    const StoredShape* const other = second_.shape(b);
    const Cursor start = one != nullptr ? a : b;
    const bool is_creature = trail_.at_creature();
    const bool alike = one != nullptr && other != nullptr && one->name == other->name;
    if (alike ? same_fields(a, b, *one, *other)
              : (one == nullptr && other == nullptr) || differ(show(one), show(other)))
      return true;
    if (is_creature)
      name_creature(one != nullptr ? first_ : second_, one != nullptr ? one : other, start);
    return false;
  }

  bool same_fields(Cursor& a, Cursor& b, const StoredShape& one, const StoredShape& other) {
    std::size_t i = 0;
    for (; i < one.fields.size() && i < other.fields.size() &&
           one.fields[i].name == other.fields[i].name;
         ++i) {
      if (!same_field(a, b, one.fields[i], other.fields[i].type)) return false;
    }
    if (i == one.fields.size() && i == other.fields.size()) return true;

    // The saves come from different builds, so the rest are matched by name.
    std::unordered_map<std::string_view, std::pair<Cursor, std::string_view>> rest;
    for (std::size_t j = i; j < other.fields.size(); ++j) {
      rest.try_emplace(other.fields[j].name, b, other.fields[j].type);
      second_.skip(b, other.fields[j].type, 0);
    }
    for (std::size_t j = i; j < one.fields.size(); ++j) {
      auto match = rest.extract(one.fields[j].name);
      if (!match) return lacks(one.fields[j].name, true);
      if (!same_field(a, match.mapped().first, one.fields[j], match.mapped().second)) return false;
    }
    for (std::size_t j = i; j < other.fields.size(); ++j) {
      if (rest.contains(other.fields[j].name)) return lacks(other.fields[j].name, false);
    }
    return true;
  }

  bool same_field(Cursor& a, Cursor& b, const StoredField& field, std::string_view other_type) {
    trail_.enter(field.name);
    if (!same(a, b, field.type, other_type)) return false;
    trail_.leave();
    return true;
  }

  bool lacks(std::string_view field, bool in_first) {
    trail_.enter(field);
    return differ(in_first ? "a field" : "no such field", in_first ? "no such field" : "a field");
  }

  void name_creature(const File& file, const StoredShape* shape, Cursor in) {
    if (shape == nullptr) return;
    found_.species = shape->name;
    for (const StoredField& field : shape->fields) {
      if (field.name == "id" && Wire{field.type.front()} == Wire::entity) {
        found_.creature = EntityId(in.natural() - 1);
        return;
      }
      file.skip(in, field.type, 0);
    }
  }

  static std::string show(const StoredShape* shape) {
    return std::string(shape == nullptr ? "none" : shape->name.empty() ? "a record" : shape->name);
  }

  static std::string show(Cursor in, Wire wire) {
    if (wire == Wire::boolean) return in.natural() != 0 ? "true" : "false";
    if (wire == Wire::natural) return fmt::to_string(in.natural());
    if (wire == Wire::integer) return fmt::to_string(in.integer());
    if (wire == Wire::float32) return fmt::to_string(in.float32());
    if (wire == Wire::float64) return fmt::to_string(in.float64());
    if (wire == Wire::text) return fmt::format("'{}'", in.text());
    if (wire == Wire::entity) {
      const EntityId id(in.natural() - 1);
      return id ? fmt::to_string(id.value()) : "nobody";
    }
    const Vec3 at{in.float32(), in.float32(), wire == Wire::vec3 ? in.float32() : 0};
    return wire == Wire::vec3 ? fmt::format("({}, {}, {})", at.x, at.y, at.z)
                              : fmt::format("({}, {})", at.x, at.y);
  }

  const File& first_;
  const File& second_;
  Trail trail_;
  Difference found_;
};

}  // namespace detail::saving

/// Finds the first place where two saves differ. Nothing if the two hold the same state. Creatures
/// are compared in the commit's order, before the trees and the game's own state.
inline Result<std::optional<Difference>> compare_saves(std::string_view first,
                                                       std::string_view second) {
  using detail::saving::File;
  const Result<File> one = File::open(first);
  if (!one) return Error{fmt::format("the first save: {}", one.error().message)};
  const Result<File> other = File::open(second);
  if (!other) return Error{fmt::format("the second save: {}", other.error().message)};
  return detail::saving::Comparison(*one, *other).run();
}

}  // namespace wits
