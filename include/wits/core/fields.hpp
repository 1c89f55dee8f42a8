// How a type lists its data members, once, for saves, hashes, traces and creature files.
#pragma once

#include <string_view>
#include <type_traits>

/// Put this in the public part of a type, naming every data member: `WITS_FIELDS(speed, radius)`.
/// A member may be a number, bool, enum, vector, Point, EntityId, Name, string, optional, array,
/// resizable sequence, or another type with WITS_FIELDS. A trailing `_` is not part of the name.
///
/// A type may also have `wits::Result<> after_load()`, to refuse values that break its invariants
/// and to rebuild caches. It is called once its fields have been read from a file.
#define WITS_FIELDS(...)                                \
  template <class WitsVisit>                            \
  constexpr auto wits_fields(WitsVisit&& wits_visit) {  \
    return wits_visit(this, #__VA_ARGS__, __VA_ARGS__); \
  }

namespace wits::detail {

struct IgnoreFields {
  constexpr void operator()(const auto&... /*unused*/) const {}
};

template <class T>
concept HasFields =
    requires(std::remove_const_t<T>& object) { object.wits_fields(IgnoreFields{}); };

/// Takes the first name off a list such as "speed, radius_".
constexpr std::string_view next_field_name(std::string_view& names) {
  const std::size_t comma = names.find(',');
  std::string_view name = names.substr(0, comma);
  names.remove_prefix(comma == std::string_view::npos ? names.size() : comma + 1);
  while (name.starts_with(' ')) name.remove_prefix(1);
  while (name.ends_with(' ') || name.ends_with('_')) name.remove_suffix(1);
  return name;
}

/// Calls `visit(name, member)` on each field in order. The members are as const as `object`.
template <HasFields T, class Visit>
constexpr void for_each_field(T& object, Visit&& visit) {
  const_cast<std::remove_const_t<T>&>(object).wits_fields(
      [&]<class... Member>(const void* /*owner*/, std::string_view names, Member&... members) {
        (visit(next_field_name(names),
               static_cast<std::conditional_t<std::is_const_v<T>, const Member, Member>&>(members)),
         ...);
      });
}

}  // namespace wits::detail
