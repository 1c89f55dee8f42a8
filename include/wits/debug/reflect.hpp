// The names of enumerators, species, and the members of the library's structs that are never saved.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>
#include <wits/action/observer.hpp>
#include <wits/core/detail/enumerators.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/name.hpp>
#include <wits/world/traits.hpp>

namespace wits {

// Only declared, so that formatting a vector does not cost all of the library's headers.
struct Arrival;
struct DetourConfig;
struct Difference;
struct Generation;
struct Member;
struct Moment;
struct MovingAiQuery;
struct NodeConfig;
struct Steering;
struct Walker;
struct WallSegment;

namespace detail {

template <class T>
constexpr bool declared_in_wits() {
#if defined(__GNUC__) || defined(__clang__)
  return std::string_view(__PRETTY_FUNCTION__).find("T = wits::") != std::string_view::npos;
#else
  return std::string_view(__FUNCSIG__).find("<enum wits::") != std::string_view::npos;
#endif
}

/// A game's own enums are left to the game's own formatters.
template <class T>
concept LibraryEnum = std::is_enum_v<T> && declared_in_wits<T>();

template <class E, std::size_t... Step>
std::string_view enumerator_name(E value, std::index_sequence<Step...> /*steps*/) {
  constexpr std::size_t stride = std::is_same_v<E, Priority> ? 50 : 1;
  constexpr std::string_view names[] = {enumerator_at<E, int{Step * stride}>()...};
  const auto number = static_cast<std::size_t>(value);
  return number % stride == 0 && number / stride < sizeof...(Step) ? names[number / stride] : "";
}

/// Knows the values below 16 of an enum with a fixed type, and the named priorities.
template <class E>
std::string_view enumerator_name([[maybe_unused]] E value) {
  if constexpr (requires { E{0}; }) {
    return enumerator_name(value,
                           std::make_index_sequence < std::is_same_v<E, Priority> ? 6 : 16 > {});
  }
  return {};
}

/// One type may stand for many species, as when they come from a file.
template <class Creature>
auto species_of([[maybe_unused]] const Creature& creature) {
  if constexpr (requires { creature.species_name(); })
    return creature.species_name();
  else
    return name_of<Creature>;
}

template <class T>
struct Members;

// The binding stops compiling if the struct gains or loses a member.
#define WITS_DETAIL_MEMBERS(Parameter, Type, ...)        \
  template <Parameter>                                   \
  struct Members<Type> {                                 \
    static void visit(const auto& value, auto&& with) {  \
      const auto& [__VA_ARGS__] = value;                 \
      with(std::string_view(#__VA_ARGS__), __VA_ARGS__); \
    }                                                    \
  };
WITS_DETAIL_MEMBERS(, Arrival, node, bodies, orders)
WITS_DETAIL_MEMBERS(, Candidate, action, source, priority, verdict, unset_key, needs, option, ready,
                    branch, depth, why, detail, place, score)
WITS_DETAIL_MEMBERS(, Clock, now, tick_seconds)
WITS_DETAIL_MEMBERS(, DetourConfig, units_per_metre, snap_metres, snap_height_metres)
WITS_DETAIL_MEMBERS(, Difference, creature, species, field, first, second)
WITS_DETAIL_MEMBERS(, Eat, food)
WITS_DETAIL_MEMBERS(, Generation, number, best_fitness, mean_fitness)
WITS_DETAIL_MEMBERS(, Member, id, name, body, newcomer, busy)
WITS_DETAIL_MEMBERS(, Move, speed, arrive, pathfind)
WITS_DETAIL_MEMBERS(, MovingAiQuery, from, to, optimal_length)
WITS_DETAIL_MEMBERS(, NodeConfig, name, parent, max_children, queue_capacity, succession)
WITS_DETAIL_MEMBERS(, PathResult, status, count, truncated, work, links)
WITS_DETAIL_MEMBERS(, Space, up, units_per_metre)
WITS_DETAIL_MEMBERS(, Station, place, offset, facing, velocity)
WITS_DETAIL_MEMBERS(, Steering, target, status, last, link)
WITS_DETAIL_MEMBERS(, Walker, position, velocity, preferred, radius, max_speed)
WITS_DETAIL_MEMBERS(, WallSegment, from, to)
WITS_DETAIL_MEMBERS(class V, Aim<V>, at)
WITS_DETAIL_MEMBERS(class V, Fire<V>, at, target)
WITS_DETAIL_MEMBERS(class V, MoveTo<V>, destination, speed, arrive, pathfind, ticket)
#undef WITS_DETAIL_MEMBERS

template <class T>
concept HasMembers = requires { sizeof(Members<T>); };

/// Calls `visit(name, member)` on each, in order.
template <class T>
void for_each_member(const T& value, auto&& visit) {
  if constexpr (HasFields<T>) {
    for_each_field(value, visit);
  } else {
    Members<T>::visit(value, [&](std::string_view names, const auto&... members) {
      (visit(next_field_name(names), members), ...);
    });
  }
}

}  // namespace detail
}  // namespace wits
