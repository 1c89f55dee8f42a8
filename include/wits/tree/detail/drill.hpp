// Deals a formation's slots, and deals them again as it turns and marches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <wits/core/detail/sort.hpp>
#include <wits/tree/detail/forest.hpp>

namespace wits::detail {

/// Holds nothing that must last from one node to the next.
class Drill {
 public:
  explicit Drill(Memory* memory) : men_(memory), keys_(memory), scratch_(memory) {}

  /// Call it after each turn of the node's commander. It counts every child as met.
  void update(Forest& forest, NodeData& node, const WorldView& view) {
    const Formation& formation = node.formation;
    const bool stale = node.roster_changed || node.slots_stale;
    if (!stale && formation.shape == Shape::none) return;
    FormationSlot base = node.duties.posting;
    if (formation.centre) {
      base = {.assigned = true, .centre = *formation.centre, .facing = formation.facing};
    } else if (node.body) {
      base = {.assigned = true, .leader = node.body};
    }
    base.assigned = base.assigned && formation.shape != Shape::none;
    base.trail.reset();
    const Pose centre = base.assigned ? base.centre_now(view) : Pose{};
    const bool own_leader = base.assigned && centre.present && base.leader == node.body;
    if (!own_leader) node.march.trail.clear();
    const bool moved = own_leader && extend_trail(node, centre.body.position, view);
    const Vec2 ahead = ground(centre.body.facing);
    const bool turned = base.assigned && dot(ahead, node.march.facing) < 0.95F;
    if (!stale && !moved && !turned) return;

    men_.clear();
    for (std::uint32_t i = node.first_child; i != none; i = forest[i].next_sibling) {
      const Pose pose = base.assigned ? view.pose(forest.first_body(forest[i])) : Pose{};
      men_.push_back({&forest[i], pose.present ? pose.body.position : centre.body.position});
    }
    if (turned) turn(node, centre.body.position, ahead);
    if (base.assigned) sort_file(centre.body.position, view);
    deal(node, base);
    node.roster_changed = node.slots_stale = false;
  }

 private:
  static constexpr std::uint32_t crumbs_per_place = 4;

  struct Man {
    NodeData* node = nullptr;
    Point at;
    std::uint32_t place_in_file = 0;
  };

  /// Returns whether the leader has gone far enough to drop a crumb.
  static bool extend_trail(NodeData& node, Point leader, const WorldView& view) {
    Array<Point>& trail = node.march.trail;
    const float step = greater(node.formation.spacing / crumbs_per_place, 0.1F);
    const std::size_t most = std::size_t{crumbs_per_place} * node.child_count + 2;
    trail.reserve(most);
    const auto drop = [&](Point crumb) {
      while (trail.size() >= most) trail.erase(0);
      trail.push_back(crumb);
    };
    const float gap = trail.empty() ? huge : distance(trail.back(), leader);
    if (gap < step) return false;
    if (gap > 2 * step && (gap > 16 * step || !view.line_clear(trail.back(), leader))) {
      trail.clear();  // He did not walk here.
      drop(leader);
      return true;
    }
    // Crumbs are evenly spaced, however long his strides.
    const Point from = trail.back();
    const int count = floor_to_int(gap / step);
    for (int i = 1; i <= count; ++i) {
      drop(from + (leader - from) * (static_cast<float>(i) * step / gap));
    }
    return true;
  }

  static std::uint32_t slot_of(const NodeData& node, std::uint32_t child) {
    const std::uint32_t count = node.child_count;
    if (node.formation.shape == Shape::ring) return (child + node.march.ring_shift % count) % count;
    return node.march.reversed ? count - 1 - child : child;
  }

  /// A formation that has turned about is dealt from its other end, and a ring from where its men
  /// stand, so that each keeps to his own side. The first facing is no turn.
  void turn(NodeData& node, Point centre, Vec2 ahead) {
    March& march = node.march;
    const bool first = march.facing == Vec2{};
    march.facing = ahead;
    if (first) return;
    const std::uint32_t count = node.child_count;
    const Formation& formation = node.formation;
    Vec2 bearing;  // Of the men, from where they would be in an unshifted ring.
    float gain = 0;
    float most = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Vec2 away = ground(men_[i].at - centre);
      const Vec2 at{dot(ahead, away), cross(ahead, away)};
      if (formation.shape == Shape::ring) {
        bearing += {dot(formation.offset(i, count), at), cross(formation.offset(i, count), at)};
      } else {
        const std::uint32_t slot = slot_of(node, i);
        const Vec2 change =
            formation.offset(count - 1 - slot, count) - formation.offset(slot, count);
        gain += dot(at, change);
        most += length_squared(change) / 2;
      }
    }
    // Up to about 110 degrees, it wheels.
    if (gain > 0.35F * most) march.reversed = !march.reversed;
    if (bearing == Vec2{}) return;
    for (std::uint32_t shift = 0; shift < count; ++shift) {
      const Vec2 change =
          formation.offset(shift, count) - formation.offset(march.ring_shift % count, count);
      if (dot(bearing, change) > 0) march.ring_shift = shift;
    }
  }

  /// The nearest goes first, with some regard for the order so far. Those round a corner, where
  /// nearness means nothing, keep their order behind the rest.
  void sort_file(Point centre, const WorldView& view) {
    keys_.clear();
    keys_.reserve(men_.capacity());
    for (std::uint32_t i = 0; i < men_.size(); ++i) {
      const FormationSlot& slot = men_[i].node->duties.posting;
      const float before = slot.assigned ? magnitude(slot.file.x) : 0;
      const float metres = view.line_clear(centre, men_[i].at)
                               ? lesser(distance(centre, men_[i].at) + before / 4, 1.0e5F)
                               : 1.0e5F + before;
      keys_.push_back({static_cast<std::uint32_t>(clamp(10 * metres, 0.0F, 1.0e9F)), i});
    }
    sort_by_key(keys_, scratch_);
    for (std::uint32_t i = 0; i < keys_.size(); ++i) men_[keys_[i].value].place_in_file = i + 1;
  }

  void deal(const NodeData& node, const FormationSlot& base) {
    const Array<Point>& trail = node.march.trail;
    for (std::uint32_t i = 0; i < men_.size(); ++i) {
      NodeData& child = *men_[i].node;
      FormationSlot& slot = child.duties.posting;
      child.newcomer = false;
      child.slots_stale = child.slots_stale || !child.body;
      slot = base;
      slot.offset += node.formation.offset(slot_of(node, i), node.child_count);
      slot.file = {
          base.offset.x - node.formation.spacing * static_cast<float>(men_[i].place_in_file), 0};
      const std::size_t back = std::size_t{crumbs_per_place} * men_[i].place_in_file;
      if (back == 0 || back >= trail.size()) continue;
      const std::size_t crumb = trail.size() - 1 - back;
      slot.trail = trail[crumb];
      slot.facing = normalized(trail[crumb + 1] - trail[crumb]);
    }
  }

  Array<Man> men_;
  Array<Keyed> keys_;
  Array<Keyed> scratch_;
};

}  // namespace wits::detail
