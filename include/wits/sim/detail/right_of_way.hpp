// Right of way in a crowd: who goes through a narrow place, who stands aside, and who is queueing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <wits/sim/detail/footing.hpp>
#include <wits/sim/detail/lanes.hpp>

namespace wits::detail {

/// A body that nears a place too narrow for two takes a numbered turn, or shares that of a party
/// going its way. Its lane is its way through and a little beyond. While an earlier turn's lane
/// runs against its own it waits, out of the lanes of those who go. The earliest turn never waits,
/// so somebody always gets through.
///
/// All that lasts is in each body's Motion, but for the count of turns.
class RightOfWay {
 public:
  explicit RightOfWay(Memory* memory)
      : members_(memory), lanes_(memory), member_grid_(memory), waiting_(memory) {}

  /// Right of way changes slowly, so it is not settled on every step.
  bool due(float seconds) {
    elapsed_seconds_ += seconds;
    return !(elapsed_seconds_ < 0.099F);
  }

  /// `follow(i, visit)` calls `visit(corner)` along traveller i's way until that returns false.
  void settle(std::span<const Traveller> travellers, const GridMap* map, auto&& follow) {
    all_ = travellers;
    map_ = map;
    members_.assign(all_.size(), {});
    lanes_.reset(all_, map_);
    waiting_.clear();
    waiting_.reserve(all_.size());
    float widest = 0;
    bool delayed = false;
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      if (all_[i].heading != Vec2{}) mark_lane(i, follow);
      Passage& passage = all_[i].motion->passage;
      if (lanes_.of(i).empty()) passage.turn = 0;
      members_[i].was_yielding = passage.yielding;
      passage.yielding = passage.obstructed = false;
      members_[i].was_aside = std::exchange(passage.aside, {});
      widest = greater(widest, all_[i].radius);
      delayed = delayed || passage.stalled_seconds > 0;
    }
    const float range = 2 * widest + 0.2F + verge_metres;
    lanes_.index(range);
    member_grid_.build(delayed || !lanes_.empty() ? all_ : all_.first(0), range, all_.size());
    for (std::uint32_t i = 0; i < all_.size(); ++i) take_turn(i);
    for (std::uint32_t i = 0; i < all_.size(); ++i) wait_for_turn(i);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is walked.
    for (std::size_t next = 0; next < waiting_.size(); ++next) queue_behind(waiting_[next], follow);
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      if (!lanes_.empty()) clear_lanes(i);
      if (all_[i].motion->passage.stalled_seconds > 0) look_ahead(i);
    }
    for (std::uint32_t i = 0; i < all_.size(); ++i) pause(passage(i));
    elapsed_seconds_ = 0;
  }

  WITS_FIELDS(turns_, elapsed_seconds_)

  Result<> after_load() const {
    if (!(elapsed_seconds_ >= 0)) return Error{"the world's right of way is damaged"};
    return {};
  }

 private:
  static constexpr float elbow_room = 0.6F;
  /// One that has stepped out of a lane stands in this strip beside it. If it set off again, it
  /// would be in and out of the lane on every step.
  static constexpr float verge_metres = 0.6F;
  /// A party takes in newcomers until it has been going for this long.
  static constexpr float turn_seconds = 6;
  /// A turn that gets nobody anywhere for this long goes to the back.
  static constexpr float forfeit_seconds = 2;
  /// After this long at a standstill, any place counts as narrow.
  static constexpr float jam_seconds = 1.5F;
  /// A jam makes only this much of a wide passage one-way.
  static constexpr float jam_metres = 5;

  struct Member {
    Vec2 gate;  ///< What it waits to pass.
    bool was_yielding = false;
    Vec2 was_aside;
  };

  Passage& passage(std::uint32_t i) const { return all_[i].motion->passage; }

  /// The longer a body is held up, the less it takes for a place to count as narrow.
  void mark_lane(std::uint32_t i, auto&& follow) {
    Passage& own = passage(i);
    const bool clearing = own.turn != 0 && own.going_seconds < turn_seconds;
    own.jammed = (own.jammed && (own.crowded || clearing)) ||
                 (own.crowded && (own.stalled_seconds > 0.5F || own.yielding));
    // One that is pushed back while it waits keeps its turn.
    const float metres = own.yielding && own.turn != 0 ? 2 * margin(i) : margin(i);
    const auto narrow_for = [&](float scale) {
      return map_ != nullptr && lanes_.lay(i, follow, metres, margin(i), [&](Vec2 at) {
        const bool narrow = (scale == 1 || distance(at, all_[i].at) < jam_metres) &&
                            is_narrow(*map_, at, all_[i].radius * scale);
        if (narrow) own.exit = at;
        return narrow;
      });
    };
    const auto narrow_round = [&](Vec2 place, float radius) {
      return lanes_.lay(i, follow, metres, margin(i),
                        [&](Vec2 at) { return distance(at, place) < radius; });
    };
    if (narrow_for(1) || (own.jammed && narrow_for(2.5F))) return;
    // It keeps its turn until it is well out, or those who waited would push it back in.
    if (own.turn != 0 && !own.yielding && narrow_round(own.exit, 0.6F * margin(i))) return;
    if (own.stalled_seconds >= jam_seconds) narrow_round(all_[i].at, margin(i));
  }

  /// How far a lane reaches before a narrow place, and after it.
  float margin(std::uint32_t i) const { return 1.7F + 2 * all_[i].radius; }

  void take_turn(std::uint32_t i) {
    Passage& own = passage(i);
    if (lanes_.of(i).empty()) return;
    if (own.turn != 0) {
      const float wasted = lesser(own.going_seconds, all_[i].motion->tried_seconds);
      if (wasted < forfeit_seconds || own.stalled_seconds < 1.9F) return;
      own.turn = 0;
    } else {
      lanes_.for_each_overlap(i, [&](const LaneMark& mine, const LaneMark& other) {
        const Passage& party = passage(other.owner);
        if (dot(mine.along, other.along) > 0.7F && party.turn > own.turn &&
            party.going_seconds < turn_seconds) {
          own.turn = party.turn;
          own.going_seconds = party.going_seconds;
        }
        return true;
      });
    }
    if (own.turn != 0) return;
    own.turn = ++turns_;
    own.going_seconds = 0;
  }

  void wait_for_turn(std::uint32_t i) {
    std::optional<float> lay_by;
    lanes_.for_each_overlap(i, [&](const LaneMark& mine, const LaneMark& other) {
      const std::uint64_t turn = passage(other.owner).turn;
      const bool earlier = turn != passage(i).turn ? turn < passage(i).turn : other.owner < i;
      if (!earlier || dot(mine.along, other.along) > -0.5F) return true;
      // Lanes that only meet, to turn into the same door, do not cross.
      if (dot(other.at - mine.at, mine.along) > 0.05F && distance(mine.at, all_[i].at) > margin(i))
        return true;
      if (!lay_by) lay_by = metres_to_lay_by(i, other.owner);
      if (gets_there_first(mine, other, *lay_by)) return true;
      wait(i, other.owner, mine.at);
      return false;
    });
    if (passage(i).turn != 0 && !passage(i).yielding) passage(i).going_seconds += elapsed_seconds_;
  }

  /// Whether, at a mark of its lane, a body has the width to let `other` by.
  bool has_room_at(const LaneMark& mark, std::uint32_t other) const {
    if (map_ == nullptr) return true;
    constexpr float clearance_metres = 0.1F;
    const float radius = all_[mark.owner].radius;
    const float needed = radius + all_[other].radius + clearance_metres;
    const Vec2 right = right_of(mark.along);
    const float to_right = leeway(*map_, mark.at, right, radius, needed);
    return to_right + leeway(*map_, mark.at, -right, radius, needed) >= needed;
  }

  /// How far along its lane it could next stand aside for `other`, short of any body that is there
  /// before it. `huge` if nowhere.
  float metres_to_lay_by(std::uint32_t i, std::uint32_t other) const {
    // One that is standing aside already does not set off for the sake of a step or two.
    constexpr float worthwhile_metres = 2;
    const float least = members_[i].was_yielding ? worthwhile_metres : 0.4F;
    bool was_roomy = false;
    for (const LaneMark& mark : lanes_.of(i)) {
      bool taken = false;
      member_grid_.around(mark.at, [&](std::uint32_t body) {
        const Vec2 offset = all_[body].at - mark.at;
        taken = taken || (body != i && dot(offset, mark.along) > 0 &&
                          length(offset) < room_between(i, body));
      });
      if (taken) break;
      if (mark.metres < least) continue;
      const bool roomy = has_room_at(mark, other);
      if (roomy && was_roomy) return mark.metres - Lanes::mark_metres;
      was_roomy = roomy;
    }
    return huge;
  }

  /// Whether the owner of `mine` can be `metres` along its lane, and out of the way, before the
  /// owner of `other` comes by. The two marks are at one place.
  bool gets_there_first(const LaneMark& mine, const LaneMark& other, float metres) const {
    if (metres == huge) return false;
    const float own_speed = all_[mine.owner].motion->speed;
    const float its_metres =
        mine.metres + other.metres - metres - room_between(mine.owner, other.owner);
    // Once it is on its way, it takes less time in hand to go on than it took to set off.
    constexpr float set_off_seconds = 1;
    constexpr float go_on_seconds = 0.3F;
    const float spare_seconds = members_[mine.owner].was_yielding ? set_off_seconds : go_on_seconds;
    return (metres + spare_seconds * own_speed) * all_[other.owner].motion->speed <
           its_metres * own_speed;
  }

  void wait(std::uint32_t i, std::uint32_t cause, Vec2 gate) {
    passage(i).yielding = true;
    members_[i].gate = gate;
    waiting_.push_back(i);
    share_progress(i, cause);
  }

  /// A body is not stuck while the one that holds it up is getting somewhere. Each clock only runs
  /// on or copies another, so a ring of bodies that wait for each other does run out of time.
  void share_progress(std::uint32_t i, std::uint32_t cause) {
    Motion& motion = *all_[i].motion;
    if (!motion.under_way() || motion.status == MoveStatus::stuck) return;
    motion.passage.crowded = true;
    if (all_[cause].heading == Vec2{}) return;
    motion.tried_seconds = lesser(motion.tried_seconds, all_[cause].motion->tried_seconds);
  }

  bool is_close_ahead(std::uint32_t i, std::uint32_t other) const {
    const Vec2 offset = all_[other].at - all_[i].at;
    const float close = all_[i].radius + all_[other].radius + elbow_room;
    return length_squared(offset) < close * close && dot(offset, all_[i].heading) > 0;
  }

  /// Those who come up behind one that waits, bound for the same place, do not push.
  void queue_behind(std::uint32_t front, auto&& follow) {
    const Vec2 gate = members_[front].gate;
    member_grid_.around(all_[front].at, [&](std::uint32_t i) {
      if (passage(i).yielding || passage(i).turn != 0 || !is_close_ahead(i, front)) return;
      const float farthest = 1.5F * distance(all_[i].at, gate) + 0.5F;
      lanes_.pace_out(i, follow, [&](const LaneMark& mark) {
        if (distance(mark.at, gate) < 1 + all_[i].radius) wait(i, front, gate);
        return mark.metres < farthest && !passage(i).yielding;
      });
    });
  }

  /// Steps to the side of the nearest lane that it is blocking, or with no room there, along it.
  void clear_lanes(std::uint32_t i) {
    const Traveller& self = all_[i];
    Passage& own = passage(i);
    if (self.holds_ground || (own.turn != 0 && !own.yielding)) return;
    const LaneMark* nearest = nullptr;
    float least = huge;
    lanes_.around(self.at, [&](const LaneMark& mark) {
      const float gap = distance(mark.at, self.at);
      const float verge = members_[i].was_yielding ? verge_metres : 0;
      if (gap >= least || gap > room_between(i, mark.owner) + verge || mark.owner == i) return;
      if (passage(mark.owner).yielding) return;
      // A bystander moves only for one that it has held up, and that wants to get past it.
      const bool blocks = self.heading == Vec2{}
                              ? passage(mark.owner).stalled_seconds > 0.3F &&
                                    mark.metres + 2 <= lanes_.of(mark.owner).back().metres
                              : dot(self.heading, mark.along) < -0.5F;
      if (!own.yielding && (!blocks || can_step_aside_later(i, mark))) return;
      nearest = &mark;
      least = gap;
    });
    if (nearest == nullptr) return;
    own.yielding = true;
    share_progress(i, nearest->owner);
    if (least > room_between(i, nearest->owner)) return;
    // Between two lanes it would be sent from each into the other.
    const Vec2 way = way_aside(i, *nearest);
    if (dot(way, members_[i].was_aside) > -0.5F) own.aside = way;
  }

  /// Whether it is on its way, with the lane's owner still far off and room here for both.
  bool can_step_aside_later(std::uint32_t i, const LaneMark& mark) const {
    constexpr float notice_seconds = 1;
    constexpr float notice_metres = 2;
    const float closing = all_[i].motion->speed + all_[mark.owner].motion->speed;
    return all_[i].heading != Vec2{} && mark.metres > notice_metres + notice_seconds * closing &&
           has_room_at({all_[i].at, mark.along, 0, i}, mark.owner);
  }

  Vec2 way_aside(std::uint32_t i, const LaneMark& mark) const {
    const Vec2 offset = all_[i].at - mark.at;
    const Vec2 right = right_of(mark.along);
    // Having picked a side it does not turn back for the other.
    const float picked = dot(members_[i].was_aside, right);
    const bool committed = magnitude(picked) > 0.7F;
    const Vec2 side = (committed ? picked : dot(offset, right)) > 0 ? right : -right;
    const float room = room_between(i, mark.owner);
    for (const Vec2 way : {side, -side}) {
      if (is_refuge(i, mark.at + way * room, mark.owner))
        return normalized(way + mark.along * 0.3F);
      if (committed) break;
    }
    return normalized(mark.along - offset);
  }

  /// At a bend, one side of a lane is the lane itself.
  bool is_refuge(std::uint32_t i, Vec2 place, std::uint32_t from) const {
    for (const LaneMark& mark : lanes_.of(from)) {
      if (distance(mark.at, place) < room_between(i, from) / 2) return false;
    }
    return map_ == nullptr || map_->is_clear(lifted(all_[i].at), lifted(place), all_[i].radius / 2);
  }

  float room_between(std::uint32_t a, std::uint32_t b) const {
    return all_[a].radius + all_[b].radius + 0.2F;
  }

  /// Lanes come and go as their owners move, and a body that heeded each would tremble.
  void pause(Passage& own) const {
    own.pause_seconds =
        own.aside != Vec2{} ? 0.5F : greater(own.pause_seconds - elapsed_seconds_, 0.0F);
    own.yielding = own.yielding || own.pause_seconds > 0;
  }

  /// Of two who have stalled shoulder to shoulder, the one behind stops pushing.
  bool is_wedged_behind(std::uint32_t i, std::uint32_t other) const {
    const Passage& its = passage(other);
    if (passage(i).turn == 0 || its.turn == 0 || its.yielding ||
        lesser(passage(i).stalled_seconds, its.stalled_seconds) < 0.5F) {
      return false;
    }
    const Vec2 offset = all_[other].at - all_[i].at;
    return dot(offset, all_[i].heading + all_[other].heading) > 0 &&
           dot(all_[i].heading, all_[other].heading) > -0.5F &&
           length(offset) < room_between(i, other);
  }

  /// Whether `other` is about to cut in front of one that a stream has long kept from moving.
  bool cuts_in(std::uint32_t i, std::uint32_t other) const {
    if (passage(i).stalled_seconds < jam_seconds || passage(i).yielding ||
        passage(other).stalled_seconds > 0.5F) {
      return false;
    }
    const Vec2 offset = all_[other].at - all_[i].at;
    return dot(all_[i].heading, all_[other].heading) > 0.3F && dot(offset, all_[i].heading) < 0 &&
           length(offset) < room_between(i, other) + elbow_room;
  }

  void look_ahead(std::uint32_t i) {
    bool alone = !passage(i).yielding;
    member_grid_.around(all_[i].at, [&](std::uint32_t other) {
      alone = alone && (other == i || distance(all_[i].at, all_[other].at) >
                                          room_between(i, other) + verge_metres);
      if (cuts_in(i, other)) passage(other).yielding = true;
      if (!is_close_ahead(i, other)) return;
      share_progress(i, other);
      if (is_wedged_behind(i, other)) passage(i).yielding = true;
      passage(i).obstructed = passage(i).obstructed || all_[other].holds_ground;
    });
    // What holds it up now is a wall, which no patience will move.
    if (alone && passage(i).crowded && passage(i).stalled_seconds >= jam_seconds) {
      passage(i).crowded = false;
      all_[i].motion->tried_seconds = 0;
    }
  }

  std::uint64_t turns_ = 0;
  float elapsed_seconds_ = 0;

  std::span<const Traveller> all_;
  const GridMap* map_ = nullptr;
  Array<Member> members_;
  Lanes lanes_;
  Nearby member_grid_;
  Array<std::uint32_t> waiting_;
};

}  // namespace wits::detail
