// A goal that many bodies walk to, with a flow field that spreads only as far as they are.
#pragma once

#include <cstdint>
#include <wits/core/fields.hpp>
#include <wits/core/vec.hpp>
#include <wits/navigation/detail/cost_field.hpp>

namespace wits::detail {

/// How far the field has got decides which way bodies go, so it is saved with the world.
class SharedGoal {
 public:
  explicit SharedGoal(Memory* memory) : field_(memory) {}

  void set(Point place, float radius) {
    place_ = place;
    radius_ = radius;
    if (!(radius > 0)) field_.clear();
  }

  bool covers(Point point) const {
    return radius_ > 0 && length(ground(point - place_)) <= radius_;
  }

  /// Brings the field up to date as far as `from`, or until `work_left` runs out, when the way may
  /// be one from before an edit. Zero if there is none, or none yet.
  Vec3 find_way(const GridMap& map, Point from, std::uint64_t& work_left) {
    if (map.blocked(place_)) {
      field_.clear();
      return {};
    }
    const GridFootprint body(map, 0);
    const GridCell node = cell_at(from);
    field_.aim(body, cell_at(place_));
    if (!field_.is_exact(node)) {
      if (body.region(node) != body.region(cell_at(place_))) return {};
      work_left -= lesser(field_.spread(body, work_left, node), work_left);
    }
    return direction(from);
  }

  /// As the field stands.
  Vec3 direction(Point from) const { return field_.direction(from, ground(place_)); }
  float metres_left(Point from) const { return field_.cost(from).value_or(0) + 2 * radius_; }

  WITS_FIELDS(place_, radius_, field_)

 private:
  Point place_;
  float radius_ = 0;
  CostField field_;
};

}  // namespace wits::detail
