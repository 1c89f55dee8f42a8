// Makes a query's candidates, in an order that depends only on the state of the game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/navigation/grid_map.hpp>
#include <wits/places/words.hpp>

namespace wits::detail::querying {

using places::Anchor;
using places::Place;
using places::Query;

/// The anchors of one run of a query.
struct Scene {
  const Context& self;
  const Sighting* target;
  Point other;

  Point at(Anchor anchor, Point place = {}) const {
    switch (anchor) {
      case Anchor::self:
        return self.position();
      case Anchor::target:
        return target->position;
      case Anchor::home:
        return self.home();
      case Anchor::other:
        return other;
      default:
        return place;
    }
  }
  const WorldView& view() const { return *core_of(self).frame->view; }
};

/// Keeps the nearest few of the places that it is offered, nearest first, and by id on a tie.
class Nearest {
 public:
  Nearest(Point centre, float radius, std::size_t most)
      : centre_(centre), reach_(radius * radius), most_(most) {}

  /// Whether a place this far off could still be kept.
  bool has_room_at(float squared) const {
    return squared <= reach_ && (size_ < most_ || squared <= squared_[size_ - 1]);
  }

  void offer(const Place& place) {
    const float squared = length_squared(place.position - centre_);
    if (!has_room_at(squared)) return;
    std::size_t at = size_;
    for (; at != 0 && (squared < squared_[at - 1] ||
                       (squared == squared_[at - 1] && place.id < kept_[at - 1].id));
         --at) {
      kept_[at] = kept_[at - 1];
      squared_[at] = squared_[at - 1];
    }
    kept_[at] = place;
    squared_[at] = squared;
    size_ = lesser(size_ + 1, most_);
  }

  /// Calls `visit(x, y)` on square after square of a lattice round the centre, while any point of
  /// the next could be kept.
  void spiral(float spacing, auto&& visit) const {
    constexpr int widest = 64;
    for (int ring = 0; ring <= widest; ++ring) {
      const float gap = static_cast<float>(greater(ring - 1, 0)) * spacing;
      if (!has_room_at(gap * gap)) return;
      for (int y = -ring; y <= ring; ++y) {
        const int stride = y == -ring || y == ring ? 1 : 2 * ring;
        for (int x = -ring; x <= ring; x += stride) visit(x, y);
      }
    }
  }

  const Place* begin() const { return kept_; }
  const Place* end() const { return kept_ + size_; }

 private:
  Point centre_;
  float reach_;
  std::size_t most_;
  std::size_t size_ = 0;
  Place kept_[places::max_candidates + 1];
  float squared_[places::max_candidates + 1];
};

inline Place point_at(Point position) { return {places::id_of(position), position}; }

/// The lattice is the world's, so that a creature which moves finds the same points again.
inline void offer_grid(Nearest& nearest, Point centre, float spacing) {
  const auto snapped = [&](float metres, int steps) {
    return (static_cast<float>(floor_to_int(metres / spacing)) + static_cast<float>(steps) + 0.5F) *
           spacing;
  };
  nearest.spiral(spacing, [&](int x, int y) {
    nearest.offer(point_at({snapped(centre.x, x), snapped(centre.y, y), centre.z}));
  });
}

inline void offer_cover(Nearest& nearest, Point centre, const GridMap& map, Point threat) {
  nearest.spiral(1, [&](int dx, int dy) {
    const int x = floor_to_int(centre.x) + dx;
    const int y = floor_to_int(centre.y) + dy;
    if (map.blocked(x, y)) return;
    const Point middle{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, centre.z};
    const Vec2 way = normalized(ground(threat - middle));
    const auto step = [](float part) { return part > 0.38F ? 1 : part < -0.38F ? -1 : 0; };
    if (map.blocked(x + step(way.x), y) || map.blocked(x, y + step(way.y)) ||
        map.blocked(x + step(way.x), y + step(way.y)))
      nearest.offer(point_at(middle));
  });
}

/// Whether the slot is still there for this creature to have.
inline bool is_open(const Context& self, EntityId slot) {
  return self.find_slot(slot) != nullptr && self.is_free(slot);
}

/// Calls `visit(place)` on each.
void for_each_candidate(const Query& query, const Scene& scene, auto&& visit) {
  using places::Generator;
  const Context& self = scene.self;
  const Point centre = scene.at(query.around);
  const float radius = clamp(query.radius, 0.0F, world_limit);
  if (query.generator == Generator::ring || query.generator == Generator::arc) {
    const Vec3 way = query.around != Anchor::self ? self.position() - centre
                     : scene.target != nullptr    ? scene.target->position - centre
                                                  : self.facing();
    const Vec2 middle =
        query.generator == Generator::ring ? Vec2{1, 0} : normalized(ground(way), {1, 0});
    const float whole =
        query.generator == Generator::ring ? 360 : clamp(query.degrees, 0.0F, 360.0F);
    for (std::uint32_t i = 0; i < query.count; ++i) {
      const float share = (static_cast<float>(i) + 0.5F) / static_cast<float>(query.count) - 0.5F;
      visit(point_at(centre + lifted(rotated(middle, share * whole) * radius)));
    }
    return;
  }
  Nearest nearest(centre, radius, query.count);
  if (query.generator == Generator::bodies) {
    for (const Sighting& body : self.perceive_all(query.kinds))
      nearest.offer({body.id, body.position});
  } else if (query.generator == Generator::slots) {
    core_of(self).frame->ledger->slots.for_each_near(
        centre, radius, [&](const ObjectSlots::Entry& one) {
          const Place place{one.id, one.slot.place};
          if (nearest.has_room_at(length_squared(place.position - centre)) &&
              one.slot.has_tag(query.tag) && is_open(self, one.id))
            nearest.offer(place);
        });
  } else if (const GridMap* const map = scene.view().map();
             query.generator == Generator::cover && map != nullptr) {
    offer_cover(nearest, centre, *map, scene.target->position);
  } else {
    offer_grid(nearest, centre, clamp(query.spacing, 0.1F, world_limit));
  }
  for (const Place& place : nearest) visit(place);
}

}  // namespace wits::detail::querying
