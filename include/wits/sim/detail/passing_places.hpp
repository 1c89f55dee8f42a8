// Where a body can get out of another's lane, and whether it can be there in time.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <wits/sim/detail/footing.hpp>
#include <wits/sim/detail/lanes.hpp>
#include <wits/sim/detail/refuge.hpp>

namespace wits::detail {

/// Where two lanes run against each other: a mark of each, at one place.
struct Meeting {
  LaneMark mine;
  LaneMark other;

  /// Between their owners, along the lanes.
  float metres() const { return mine.metres + other.metres; }
};

/// Questions about a crowd whose lanes have been laid. It changes nothing but `limits`, its
/// scratch.
struct PassingPlaces {
  std::span<const Traveller> all;
  const Lanes& lanes;
  const Nearby& bodies;
  const GridMap* map;
  Array<HalfPlane>& limits;

  float room_between(std::uint32_t a, std::uint32_t b) const { return all[a].room_from(all[b]); }

  /// Whether, at a mark of its lane, a body has the width to let `other` by.
  bool has_room_at(const LaneMark& mark, std::uint32_t other) const {
    if (map == nullptr) return true;
    constexpr float clearance_metres = 0.1F;
    const float radius = all[mark.owner].radius;
    const float needed = radius + all[other].radius + clearance_metres;
    const Vec2 right = right_of(mark.along);
    const float to_right = leeway(*map, mark.at, right, radius, needed);
    const float to_left = leeway(*map, mark.at, -right, radius, needed);
    // At a bend, what seems width is the lane itself.
    return to_right + to_left >= needed &&
           (is_off_lane(mark.at + right * to_right, other, 0.45F * needed) ||
            is_off_lane(mark.at - right * to_left, other, 0.45F * needed));
  }

  /// The same, or the mark is off the other's lane, as in a side passage.
  bool can_stand_aside(const LaneMark& mark, std::uint32_t other) const {
    return is_off_lane(mark.at, other, room_between(mark.owner, other) + Lanes::mark_metres) ||
           has_room_at(mark, other);
  }

  /// Whether the owner of `mine` will have left that mark well before the other gets there.
  bool is_past_in_time(const Meeting& meeting, bool setting_off) const {
    const auto& [mine, other] = meeting;
    const float room = room_between(mine.owner, other.owner);
    const float own_speed = all[mine.owner].motion->speed;
    const float spare_seconds = setting_off ? 1 : 0.3F;
    return (mine.metres + room + spare_seconds * own_speed) * all[other.owner].motion->speed <
           (other.metres - room) * own_speed;
  }

  /// Whether the owner of `mine` can go on to a place to stand aside before the other comes by.
  /// It takes more to set off for one than to go on, so that it does not start and stop.
  bool reaches_lay_by(const Meeting& meeting, bool setting_off) const {
    const std::uint32_t i = meeting.mine.owner;
    const std::uint32_t other = meeting.other.owner;
    // It is worth more trouble, such as sharing a lay-by, to be spared a long wait.
    const float its_speed = all[other].motion->speed;
    const float its_delay = all[other].was_yielding ? 1.5F : 0;
    const bool long_wait = meeting.metres() > (3.5F - its_delay) * its_speed;
    const float metres = metres_to_lay_by(i, other, setting_off ? 1.5F : 0.4F, long_wait);
    if (metres == huge) return false;
    const float own_speed = all[i].motion->speed;
    const float spare_seconds = (setting_off ? 1 : 0.3F) - its_delay;
    return (metres + spare_seconds * own_speed) * its_speed <
           (meeting.metres() - metres - room_between(i, other)) * own_speed;
  }

  /// Whether it is on its way, with the lane's owner still far off and room here for both.
  bool can_step_aside_later(std::uint32_t i, const LaneMark& mark) const {
    constexpr float notice_seconds = 1;
    constexpr float notice_metres = 2;
    // Once it has stopped, only the other closes the gap, so a slow one is given no more notice.
    const float its_speed = all[mark.owner].motion->speed;
    const float closing = its_speed + lesser(all[i].motion->speed, its_speed);
    return all[i].heading != Vec2{} && mark.metres > notice_metres + notice_seconds * closing &&
           has_room_at({all[i].at, mark.along, 0, i}, mark.owner);
  }

  /// Whether more than two others who are on their way stand round it.
  bool is_in_throng(std::uint32_t i) const {
    int count = 0;
    bodies.around(all[i].at, [&](std::uint32_t other) {
      count += static_cast<int>(other != i && all[other].heading != Vec2{} &&
                                distance(all[i].at, all[other].at) < 2 * room_between(i, other));
    });
    return count > 2;
  }

  /// Whether walls keep `other` from pushing it away.
  bool is_cornered(std::uint32_t i, std::uint32_t other) const {
    return !can_go(i, normalized(all[i].at - all[other].at), 0.5F);
  }

  /// To the side of a lane, or with no room there, along it. If a wall stops that, or it is still
  /// holding the lane's owner up, it looks farther. Zero to stand.
  Vec2 way_aside(std::uint32_t i, const LaneMark& mark) const {
    Vec2 way = plain_way_aside(i, mark);
    const bool walled = !can_go(i, way);
    if (walled || (map != nullptr && all[mark.owner].motion->passage.stalled_seconds > 0.7F))
      way = way_off_lane(i, mark.owner).value_or(walled ? way_down_lane(i, mark) : way);
    return turns_back(i, way) ? Vec2{} : way;
  }

  /// A way for one that waits to gain ground and stay out of the lanes of those who go: straight
  /// on, or along the verge. Zero if there is none.
  Vec2 way_to_edge_up(std::uint32_t i, std::uint32_t awaited) const {
    const Traveller& self = all[i];
    for (const float degrees : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F}) {
      const Vec2 way = rotated(self.heading, degrees);
      const Vec2 place = self.at + way * Lanes::mark_metres;
      if (turns_back(i, way) ||
          (map != nullptr && !can_walk(*map, lifted(self.at), lifted(place), 0.95F * self.radius)))
        continue;
      bool free = true;
      const auto keep_off = [&](Vec2 at, std::uint32_t other) {
        free = free && (other == i || distance(place, at) > room_between(i, other));
      };
      bodies.around(place, [&](std::uint32_t other) { keep_off(all[other].at, other); });
      lanes.around(place, [&](const LaneMark& mark) {
        if (!all[mark.owner].was_yielding || mark.owner == awaited) keep_off(mark.at, mark.owner);
      });
      if (free) return way;
    }
    return {};
  }

 private:
  bool can_go(std::uint32_t i, Vec2 way, float share = 1.0F / 6) const {
    return map == nullptr || headway(*map, all[i].at, way, all[i].radius, limits) > share;
  }

  /// Between two lanes it would be sent from each into the other.
  bool turns_back(std::uint32_t i, Vec2 way) const {
    return dot(way, all[i].motion->passage.stepped) <= -0.5F;
  }

  bool is_off_lane(Vec2 place, std::uint32_t owner, float by_metres) const {
    for (const LaneMark& mark : lanes.of(owner)) {
      if (length_squared(mark.at - place) < by_metres * by_metres) return false;
    }
    return true;
  }

  /// How far along its lane, from `least` on, it could next stand aside for `other`. It can get
  /// past a bystander, and if `keen` it counts on following those who go its way, and on its goal.
  /// `huge` if nowhere.
  float metres_to_lay_by(std::uint32_t i, std::uint32_t other, float least, bool keen) const {
    bool was_roomy = false;
    for (const LaneMark& mark : lanes.of(i)) {
      bool taken = false;
      bool barred = false;
      bodies.around(mark.at, [&](std::uint32_t body) {
        const Traveller& its = all[body];
        const Vec2 offset = its.at - mark.at;
        if (body == i || dot(offset, mark.along) <= 0 || length(offset) >= room_between(i, body))
          return;
        if (keen && dot(its.heading, mark.along) > 0) return;
        taken = true;
        barred = barred || its.holds_ground || its.heading != Vec2{};
      });
      if (barred) break;
      if (keen && distance(mark.at, ground(all[i].motion->destination)) < Lanes::mark_metres)
        return mark.metres;
      if (mark.metres < least) continue;
      const bool roomy = !taken && can_stand_aside(mark, other);
      if (roomy && was_roomy) return mark.metres - Lanes::mark_metres;
      was_roomy = roomy;
    }
    return huge;
  }

  Vec2 plain_way_aside(std::uint32_t i, const LaneMark& mark) const {
    const Vec2 offset = all[i].at - mark.at;
    const Vec2 right = right_of(mark.along);
    // Having picked a side it does not turn back for the other.
    const float picked = dot(all[i].motion->passage.stepped, right);
    const bool committed = magnitude(picked) > 0.7F;
    const Vec2 side = (committed ? picked : dot(offset, right)) > 0 ? right : -right;
    const float room = room_between(i, mark.owner);
    for (const Vec2 way : {side, -side}) {
      const Vec2 place = mark.at + way * room;
      // At a bend, one side of a lane is the lane itself.
      if (is_off_lane(place, mark.owner, room / 2) &&
          (map == nullptr || map->is_clear(lifted(all[i].at), lifted(place), all[i].radius / 2)))
        return normalized(way + mark.along * 0.3F);
      if (committed) break;
    }
    return normalized(mark.along - offset);
  }

  /// To the nearest free place off the lane: past no body if it can, and else past those who can be
  /// pushed.
  std::optional<Vec2> way_off_lane(std::uint32_t i, std::uint32_t owner) const {
    const Traveller& self = all[i];
    const auto is_taken = [&](Vec2 place, bool pushes) {
      constexpr float squeeze = 0.9F;
      bool taken = false;
      bodies.around(place, [&](std::uint32_t other) {
        if (other == i || (pushes && other != owner && !all[other].holds_ground)) return;
        taken =
            taken || distance(place, all[other].at) < squeeze * (self.radius + all[other].radius);
      });
      return taken;
    };
    for (const bool pushes : {false, true}) {
      const auto fits = [&](Vec2 place) {
        return map->is_clear(lifted(place), lifted(place), self.radius) && !is_taken(place, pushes);
      };
      const auto is_refuge = [&](Vec2 place) {
        return is_off_lane(place, owner, self.radius + all[owner].radius) &&
               !is_taken(place, false);
      };
      if (const std::optional<Vec2> to = way_to_refuge(self.at, fits, is_refuge))
        return distance(*to, self.at) > 0.1F ? normalized(*to - self.at) : Vec2{};
    }
    return {};
  }

  Vec2 way_down_lane(std::uint32_t i, const LaneMark& mark) const {
    for (const LaneMark& further : lanes.of(mark.owner)) {
      if (further.metres < mark.metres + 1) continue;
      const Vec2 way = normalized(further.at - all[i].at);
      return can_go(i, way) ? way : Vec2{};
    }
    return {};
  }
};

}  // namespace wits::detail
