// Where a body can get out of another's lane, and whether it can be there in time.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <wits/sim/detail/footing.hpp>
#include <wits/sim/detail/lanes.hpp>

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

  /// Whether the owner of `mine` can go on to a place to stand aside before the other comes by.
  /// It takes more to set off for one than to go on, so that it does not start and stop.
  bool reaches_lay_by(const Meeting& meeting, bool setting_off) const {
    const std::uint32_t i = meeting.mine.owner;
    const std::uint32_t other = meeting.other.owner;
    const float metres = metres_to_lay_by(i, other, setting_off ? 2 : 0.4F);
    if (metres == huge) return false;
    const float own_speed = all[i].motion->speed;
    const float spare_seconds = setting_off ? 1 : 0.3F;
    return (metres + spare_seconds * own_speed) * all[other].motion->speed <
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

  /// To the side of a lane, or with no room there, along it or out of the corner. Zero to stand.
  Vec2 way_aside(std::uint32_t i, const LaneMark& mark) const {
    const Vec2 way = plain_way_aside(i, mark);
    if (!can_go(i, way)) return way_out_of_corner(i, mark);
    return turns_back(i, way) ? Vec2{} : way;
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
  /// past a bystander, but no others. `huge` if nowhere.
  float metres_to_lay_by(std::uint32_t i, std::uint32_t other, float least) const {
    bool was_roomy = false;
    for (const LaneMark& mark : lanes.of(i)) {
      bool taken = false;
      bool barred = false;
      bodies.around(mark.at, [&](std::uint32_t body) {
        const Traveller& its = all[body];
        const Vec2 offset = its.at - mark.at;
        if (body == i || dot(offset, mark.along) <= 0 || length(offset) >= room_between(i, body))
          return;
        taken = true;
        barred = barred || its.holds_ground || its.heading != Vec2{};
      });
      if (barred) break;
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

  /// To the nearest free place off the lane, within a few steps, or else on down the lane.
  Vec2 way_out_of_corner(std::uint32_t i, const LaneMark& mark) const {
    for (const float metres : {0.5F, 1.0F, 1.5F, 2.0F}) {
      for (int sixteenths = 0; sixteenths < 16; ++sixteenths) {
        const Vec2 way = rotated(Vec2{1, 0}, 22.5F * static_cast<float>(sixteenths));
        if (!turns_back(i, way) && is_free(i, way * metres, mark.owner)) return way;
      }
    }
    for (const LaneMark& further : lanes.of(mark.owner)) {
      if (further.metres < mark.metres + 1) continue;
      const Vec2 way = normalized(further.at - all[i].at);
      return !turns_back(i, way) && can_go(i, way) ? way : Vec2{};
    }
    return {};
  }

  /// Whether a step takes it off a lane, past no wall or body.
  bool is_free(std::uint32_t i, Vec2 step, std::uint32_t owner) const {
    constexpr float squeeze = 0.9F;
    const Traveller& self = all[i];
    if (!is_off_lane(self.at + step, owner, self.radius + all[owner].radius) ||
        !map->is_clear(lifted(self.at), lifted(self.at + step), squeeze * self.radius))
      return false;
    bool free = true;
    bodies.around(self.at, [&](std::uint32_t other) {
      const Vec2 offset = all[other].at - self.at;
      free = free && (dot(offset, step) <= 0 || length(nearest_on_segment(-offset, step - offset)) >
                                                    squeeze * (self.radius + all[other].radius));
    });
    return free;
  }
};

}  // namespace wits::detail
