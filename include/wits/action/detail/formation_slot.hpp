// A creature's slot in a formation, and where on the ground that puts it.
#pragma once

#include <initializer_list>
#include <optional>
#include <wits/perception/detail/world_view.hpp>

namespace wits::detail {

/// A place in a formation, measured from a leader if there is one, and else from a fixed point.
struct FormationSlot {
  bool assigned = false;
  EntityId leader{};
  Point centre{};
  Vec3 facing{};                 ///< Of the fixed formation, or of the trail.
  Vec2 offset{};                 ///< Ahead, and to the left.
  Vec2 file{};                   ///< The offset when the formation is in single file.
  std::optional<Point> trail{};  ///< As far back along the way that the leader came.

  /// Its facing lies on the ground, and has length one.
  Pose centre_now(const WorldView& view) const {
    Pose pose = view.pose(leader);
    if (!pose.present) pose.body = {centre, facing};
    pose.body.facing = lifted(normalized(ground(pose.body.facing), {1, 0}));
    return pose;
  }

  WITS_FIELDS(assigned, leader, centre, facing, offset, file, trail)
};

/// Fits one man's slot to the ground.
class SlotFit {
 public:
  SlotFit(const FormationSlot& slot, const WorldView& view, EntityId man, Point at)
      : slot_(slot), view_(view), man_(man), at_(at), centre_(slot.centre_now(view)) {}

  Vec3 facing() const { return centre_.body.facing; }
  Vec3 offset() const { return turned(slot_.offset); }

  struct Spot {
    Point place;
    Vec3 velocity;
  };

  /// The slot if it is on the centre's side of every wall, else nearer to single file, else on the
  /// leader's trail.
  Spot spot() const {
    const Point centre = centre_.body.position;
    const Point full = centre + offset();
    if (cannot_get_past_leader()) return {on_own_side(), centre_.velocity};
    const bool trails = slot_.trail && can_walk(*slot_.trail, *slot_.trail);
    std::optional<Point> place;
    if (is_open(full)) {
      place = full;
    } else if (!centre_.present && !can_walk(centre, centre)) {
      return {full, {}};  // Round a tower, there is no side to be on.
    }
    for (const float width : {0.5F, 0.25F, 0.0F}) {
      if (place) break;
      const Point narrower = centre + turned(slot_.offset * width + file() * (1 - width));
      if (can_walk(centre, narrower)) place = narrower;
    }
    // A glimpse of that place through a door does not take a man off the trail. Nor does he make
    // for a second best, from which he would be called back as soon as he had left the trail.
    // But the trail of a leader who has halted in the open would lead him no farther.
    const bool has_halted = place == full && centre_.velocity == Vec3{};
    const bool on_trail = trails && !has_halted && distance(at_, *slot_.trail) < 3;
    if (place && (!on_trail || can_walk(at_, *place))) return {*place, centre_.velocity};
    if (trails) return {*slot_.trail, slot_.facing * length(centre_.velocity)};
    return {on_own_side(), centre_.velocity};
  }

 private:
  bool can_walk(Point from, Point to) const { return view_.walk_clear(man_, from, to); }
  Vec3 turned(Vec2 offset) const {
    return facing() * offset.x + Vec3{-facing().y, facing().x, 0} * offset.y;
  }
  /// An older save has none until the slots are next dealt.
  Vec2 file() const { return slot_.file != Vec2{} ? slot_.file : Vec2{-length(slot_.offset), 0}; }

  /// A post or a tree on the way is no reason to leave a slot.
  bool is_open(Point place) const {
    const Point centre = centre_.body.position;
    if (can_walk(centre, place)) return true;
    const Vec3 half = (place - centre) / 2;
    const Vec3 across = normalized(Vec3{-half.y, half.x, 0});
    for (const float bend : {1.5F, -1.5F, 3.0F, -3.0F}) {
      const Point via = centre + half + across * bend;
      if (can_walk(centre, via) && can_walk(via, place)) return true;
    }
    return false;
  }

  /// He is in front, where there is no room on either side of the leader.
  bool cannot_get_past_leader() const {
    const Point centre = centre_.body.position;
    if (!centre_.present || !(dot(at_ - centre, facing()) > 0) || slot_.offset.x > 0) return false;
    const Vec3 beside = turned({0, 0.5F});
    return !can_walk(centre, centre + beside) && !can_walk(centre, centre - beside) &&
           can_walk(centre, at_);
  }

  /// No further off than his distance in the file, on the side where he is.
  Point on_own_side() const {
    const Point centre = centre_.body.position;
    const float gap = length(file());
    if (distance(at_, centre) <= gap + 0.4F && view_.line_clear(centre, at_)) return at_;
    return can_walk(centre, at_) ? Point(centre + normalized(at_ - centre) * gap) : centre;
  }

  const FormationSlot& slot_;
  const WorldView& view_;
  EntityId man_;
  Point at_;
  Pose centre_;
};

}  // namespace wits::detail
