// What a path is asked for with, what comes back, and what a source of paths must provide.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/core/fields.hpp>
#include <wits/core/vec.hpp>

namespace wits {

/// How a search stands, or how it ended.
enum class PathStatus : std::uint8_t {
  searching,     ///< A sliced search ran out of budget: resume it.
  found,         ///< The path leads to the goal.
  partial,       ///< The goal is out of reach; the path leads to the nearest place that is not.
  no_path,       ///< The goal is out of reach, and no partial path was wanted.
  bad_endpoint,  ///< An end is not a place to stand. A goal may be off it if `allow_partial`.
};

/// What a search is asked for.
struct PathRequest {
  Point from;  ///< Where the body is.
  Point to;    ///< The goal.
  /// Of the body. A navmesh has its radius built in and may ignore this.
  float radius = 0;
  bool allow_partial = true;  ///< If the goal is out of reach, lead as near to it as can be.
  /// Cut corners wherever the line is clear. Without it, a grid gives its optimal 8-way path.
  bool smooth = true;

  WITS_FIELDS(from, to, radius, allow_partial, smooth)
};

/// What a search gives, beside the points that it writes.
struct PathResult {
  /// A stretch of a path that is not walked: a jump, a ladder or a door.
  struct Link {
    Point from;  ///< The end at which this path enters it.
    Point to;    ///< The end at which this path leaves it.
    /// The level's own number for the link. On a Detour mesh, the connection's user id.
    std::uint32_t id = 0;
    /// The level's own number for its sort. On a Detour mesh, the connection's area.
    std::uint32_t area = 0;

    /// The two directions of one link are not equal.
    friend bool operator==(const Link&, const Link&) = default;
    WITS_FIELDS(from, to, id, area)
  };

  /// There are points only if it is `found` or `partial`.
  PathStatus status = PathStatus::no_path;
  /// Points written to the caller's buffer: the start, each corner, then the end.
  std::size_t count = 0;
  /// The buffer held only the first part of the path. Walk it, then ask again.
  bool truncated = false;
  /// What this call cost, in units of about one node expanded. It must not depend on timing.
  std::uint32_t work = 0;
  /// In order. The ends of each equal two points in a row of the path. They belong to whatever
  /// searched, and last until its next search.
  std::span<const Link> links{};
};

namespace detail {

template <class Nav>
concept FindsAtOnce = requires(Nav& nav, const PathRequest& request, std::span<Point> path) {
  { nav.find_path(request, path) } -> std::same_as<PathResult>;
};

template <class Nav>
concept FindsInSlices = requires(Nav& nav, typename Nav::Search& search, const PathRequest& request,
                                 std::uint32_t budget, std::span<Point> path) {
  search.begin(request);
  { search.resume(nav, budget, path) } -> std::same_as<PathResult>;
};

}  // namespace detail

/// A source of paths for a Navigator. The least is two members:
///
///     PathResult find_path(const PathRequest&, std::span<Point> path);
///     bool is_clear(Point from, Point to, float radius);  // Can a body walk this straight line?
///
/// One that changes adds `version()`, a whole number that differs after each change. One that can
/// spread a search over frames has, in place of find_path, a type `Search` like GridSearch: with
/// `begin(request)`, `resume(nav, budget, path)` and, to be saved, WITS_FIELDS. One whose links
/// can close adds `bool is_open(const PathResult::Link&)`.
template <class Nav>
concept Navigation = (detail::FindsAtOnce<Nav> || detail::FindsInSlices<Nav>)&&requires(
    Nav& nav, Point place, float radius) {
  { nav.is_clear(place, place, radius) } -> std::convertible_to<bool>;
};

}  // namespace wits
