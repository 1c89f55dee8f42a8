// The ground that a body's path depends on, so that an edit anywhere else costs it nothing.
#pragma once

#include <cstdint>
#include <span>
#include <wits/core/fields.hpp>
#include <wits/core/random.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>

namespace wits::detail {

/// A box of tiles, and their hash when the path was known to be whole.
class PathBox {
 public:
  /// Round a path from `from` towards `to`.
  void set(const GridFootprint& body, Point from, std::span<const Point> path, Point to) {
    *this = round(body, from);
    widen(round(body, to));
    for (const Point corner : path) widen(round(body, corner));
    hash_ = hash_on(body);
  }

  /// Whether a path from `from` to `end` is as good as it was. One that is `shut_out` from its goal
  /// `to` is so only while no way has opened, which may be anywhere.
  bool vouches(const GridFootprint& body, Point from, Point end, Point to, bool shut_out) const {
    if (!holds(body, from) || !holds(body, end) || !holds(body, to) || !is_unchanged(body)) {
      return false;
    }
    if (!shut_out) return true;
    if (body.map().blocked(to)) return distance(ground(end), ground(to)) < 2 + body.radius();
    return body.region(cell_at(from)) != body.region(cell_at(to));
  }

  WITS_FIELDS(low_, end_, hash_)

 private:
  /// With room for the body, and cut off at the edges of the map.
  static PathBox round(const GridFootprint& body, Point place) {
    const GridCell tiles = body.hashes().tiles();
    const GridCell room{body.side() + 1, body.side() + 1};
    const GridCell low = tile_of(cell_at(place) - room);
    const GridCell end = tile_of(cell_at(place) + room) + GridCell{1, 1};
    PathBox box;
    box.low_ = {clamp(low.x, 0, tiles.x), clamp(low.y, 0, tiles.y)};
    box.end_ = {clamp(end.x, 0, tiles.x), clamp(end.y, 0, tiles.y)};
    return box;
  }

  bool holds(const GridFootprint& body, Point place) const {
    const PathBox other = round(body, place);
    return low_.x <= other.low_.x && low_.y <= other.low_.y && other.end_.x <= end_.x &&
           other.end_.y <= end_.y;
  }

  bool is_unchanged(const GridFootprint& body) const {
    const GridCell bound = body.hashes().tiles() + GridCell{1, 1};
    return is_within(low_, end_) && is_within(end_, bound) && hash_ == hash_on(body);
  }

  void widen(const PathBox& other) {
    low_ = {lesser(low_.x, other.low_.x), lesser(low_.y, other.low_.y)};
    end_ = {greater(end_.x, other.end_.x), greater(end_.y, other.end_.y)};
  }

  std::uint64_t hash_on(const GridFootprint& body) const {
    const GridCell size = body.bits().size();
    return body.hashes().of(low_, end_) ^ mix(static_cast<std::uint64_t>(size.x << 14 | size.y));
  }

  GridCell low_;
  GridCell end_;
  std::uint64_t hash_ = 0;
};

}  // namespace wits::detail
