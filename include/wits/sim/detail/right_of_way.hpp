// Right of way in a crowd: who goes through a narrow place, who stands aside, and who is queueing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <wits/core/inline_vector.hpp>
#include <wits/navigation/detail/heaps.hpp>
#include <wits/sim/detail/passing_places.hpp>

namespace wits::detail {

/// A body that nears a place too narrow for two takes a numbered turn, or shares that of a party
/// going its way. Its lane is its way through and a little beyond. While an earlier turn's lane
/// runs against its own it waits, out of the lanes of those who go. The earliest turn never waits,
/// so somebody always gets through; but it is given up to spare another a much longer wait.
///
/// All that lasts is in each body's Motion, but for the count of turns.
class RightOfWay {
 public:
  /// Any faster, and a body that steps out of a lane leaps over its verge.
  static constexpr float aside_speed = 2.5F;

  explicit RightOfWay(Memory* memory)
      : all_(memory),
        given_as_(memory),
        heaps_(memory),
        limits_(memory),
        members_(memory),
        lanes_(memory),
        member_grid_(memory),
        waiting_(memory) {}

  /// Right of way changes slowly, so it is not settled on every step.
  bool due(float seconds) {
    elapsed_seconds_ += seconds;
    return !(elapsed_seconds_ < 0.099F);
  }

  /// `follow_given(i, visit)` calls `visit(corner)` along traveller i's way until that returns
  /// false.
  void settle(std::span<const Traveller> travellers, const GridMap* map, auto&& follow_given) {
    enrol(travellers);
    const auto follow = [&](std::uint32_t i, auto&& visit) { follow_given(given_as_[i], visit); };
    map_ = map;
    members_.assign(all_.size(), {});
    const std::span<const Traveller> all{all_.data(), all_.size()};
    lanes_.reset(all, map_);
    waiting_.clear();
    waiting_.reserve(all_.size());
    float widest = 0;
    bool delayed = false;
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      if (all_[i].heading != Vec2{}) mark_lane(i, follow);
      Passage& passage = all_[i].motion->passage;
      if (lanes_.of(i).empty()) {
        passage.turn = 0;
        passage.gave_way = passage.gave_way && passage.crowded;
      }
      all_[i].was_yielding = passage.yielding;
      passage.yielding = passage.obstructed = false;
      passage.aside = {};
      widest = greater(widest, all_[i].radius);
      delayed = delayed || passage.stalled_seconds > 0;
    }
    const float range = 2 * widest + 0.2F + verge_metres;
    lanes_.index(range);
    member_grid_.build(delayed || !lanes_.empty() ? all : all.first(0), range, all_.size());
    for (std::uint32_t i = 0; i < all_.size(); ++i) take_turn(i);
    for (std::uint32_t i = 0; i < all_.size(); ++i) wait_for_turn(i);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is walked.
    for (std::size_t next = 0; next < waiting_.size(); ++next) queue_behind(waiting_[next], follow);
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      if (!lanes_.empty()) clear_lanes(i);
      if (all_[i].motion->passage.stalled_seconds > 0) look_ahead(i);
    }
    for (std::uint32_t i = 0; i < all_.size(); ++i) pause(passage(i));
    for (std::uint32_t i = 0; i < all_.size(); ++i) edge_up(i);
    elapsed_seconds_ = 0;
  }

  /// How many bodies and marks it has ever looked at.
  std::uint64_t work() const { return lanes_.work() + member_grid_.work(); }

  WITS_FIELDS(turns_, elapsed_seconds_)

  Result<> after_load() const {
    if (!(elapsed_seconds_ >= 0)) return Error{"the world's right of way is damaged"};
    return {};
  }

 private:
  /// One that has stepped out of a lane stands in this strip beside it. If it set off again, it
  /// would be in and out of the lane on every step.
  static constexpr float verge_metres = 0.6F;
  /// A party takes in newcomers until it has been going for this long.
  static constexpr float turn_seconds = 6;
  /// A turn that gets nobody anywhere for this long goes to the back.
  static constexpr float forfeit_seconds = 2;
  /// A jam makes only this much of a wide passage one-way.
  static constexpr float jam_metres = 5;

  struct Member {
    Vec2 gate;                        ///< What it waits to pass.
    std::uint32_t weighed_by = none;  ///< The last body to ask whether it must wait for this one.
    std::uint32_t waits_for = none;
  };

  Passage& passage(std::uint32_t i) const { return all_[i].motion->passage; }

  PassingPlaces places() {
    return {{all_.data(), all_.size()}, lanes_, member_grid_, map_, limits_};
  }

  /// One that is buried in a heap takes no turn, and is not failing while it gets out.
  void enrol(std::span<const Traveller> travellers) {
    all_.clear();
    all_.reserve(travellers.size());
    given_as_.clear();
    given_as_.reserve(travellers.size());
    limits_.reserve(16);
    heaps_.reset(travellers.size());
    for (std::uint32_t i = 0; i < travellers.size(); ++i) {
      const Traveller& one = travellers[i];
      if (heaps_.buries(one.at, one.radius) && !one.holds_ground) {
        one.motion->passage = {.crowded = true, .detour = one.motion->passage.detour};
        one.motion->tried_seconds = 0;
      } else {
        all_.push_back(one);
        given_as_.push_back(i);
      }
    }
  }

  /// The longer a body is held up, the less it takes for a place to count as narrow.
  void mark_lane(std::uint32_t i, auto&& follow) {
    Passage& own = passage(i);
    const bool clearing = own.turn != 0 && own.going_seconds < turn_seconds;
    own.jammed = (own.jammed && (own.crowded || clearing)) ||
                 (own.crowded && (own.stalled_seconds > 0.5F || own.yielding));
    // One that is pushed back while it waits keeps its turn, and so it does on its way in again.
    const bool waits = own.yielding || (own.waited_seconds > 0 && !own.thronged);
    const float metres = waits && own.turn != 0 ? 2 * margin(i) : margin(i);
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
    // At a standstill, any place counts as narrow.
    if (own.is_halted()) narrow_round(all_[i].at, margin(i));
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
    if (own.turn == 0) send_to_back(i);
  }

  void send_to_back(std::uint32_t i) {
    passage(i).turn = ++turns_;
    passage(i).going_seconds = 0;
  }

  void wait_for_turn(std::uint32_t i) {
    InlineVector<Meeting, 3> ahead;
    bool many = false;
    lanes_.for_each_overlap(i, [&](const LaneMark& mine, const LaneMark& other) {
      if (!must_wait({mine, other})) return true;
      many = ahead.size() == ahead.max_size();
      if (!many) ahead.push_back({mine, other});
      return !many;
    });
    if (ahead.empty()) {
      if (passage(i).turn != 0) passage(i).going_seconds += elapsed_seconds_;
      return;
    }
    wait(i, ahead[0].other.owner, ahead[0].mine.at);
    // Crowds get through fastest in whole parties.
    passage(i).thronged = many || places().is_in_throng(i);
    if (passage(i).thronged) return;
    // Until it has waited a while, a party is not split for it.
    bool all = true;
    for (const Meeting& meeting : ahead) all = all && should_let_by(meeting);
    if (!all && passage(i).waited_seconds <= 2) return;
    for (const Meeting& meeting : ahead) {
      if (should_let_by(meeting)) give_way(meeting.other.owner);
    }
  }

  /// Nobody does this twice running, or two could send each other back for ever.
  void give_way(std::uint32_t i) {
    send_to_back(i);
    passage(i).gave_way = true;
  }

  /// True at most once for each other body. One that comes for it loses its turn instead.
  bool must_wait(const Meeting& meeting) {
    const auto& [mine, other] = meeting;
    const std::uint32_t i = mine.owner;
    const std::uint64_t turn = passage(other.owner).turn;
    const bool earlier = turn != passage(i).turn ? turn < passage(i).turn : other.owner < i;
    if (!earlier || dot(mine.along, other.along) > -0.5F) return false;
    // Lanes that only meet, to turn into the same door, do not cross.
    if (dot(other.at - mine.at, mine.along) > 0.05F && distance(mine.at, all_[i].at) > margin(i))
      return false;
    if (places().is_past_in_time(meeting, all_[i].was_yielding)) return false;
    if (std::exchange(members_[other.owner].weighed_by, i) == i) return false;
    if (!comes_for(other.owner, i)) return !places().reaches_lay_by(meeting, all_[i].was_yielding);
    give_way(other.owner);
    return false;
  }

  /// Whether it is bound for where `other` stands, which is leaving. A leader that waited for its
  /// followers to come in would be shut in by them.
  bool comes_for(std::uint32_t i, std::uint32_t other) const {
    const Vec2 goal = ground(all_[i].motion->destination);
    const Vec2 its_goal = ground(all_[other].motion->destination);
    const float misses = distance(goal, all_[other].at);
    // Having waited or given way already, it does not do so again for one that only passes by.
    const bool weary = passage(i).waited_seconds > 1 || passage(i).gave_way;
    const float there = weary ? room_between(i, other) : margin(i);
    return misses < lesser(there, distance(goal, all_[i].at)) &&
           distance(its_goal, all_[other].at) > margin(i) &&
           distance(its_goal, all_[i].at) > 1 + 2 * misses;
  }

  /// Whether the earlier of two would lose less by standing aside than the later would by waiting.
  bool should_let_by(const Meeting& meeting) {
    constexpr float long_wait_seconds = 3;
    const auto& [mine, other] = meeting;
    const float waited = passage(mine.owner).waited_seconds;
    const float it_waited = passage(other.owner).waited_seconds;
    const float own_wait = meeting.metres() / all_[other.owner].motion->speed;
    const float its_wait = meeting.metres() / all_[mine.owner].motion->speed;
    if (own_wait < (waited > 2.5F ? 1 : 2) || waited + own_wait < long_wait_seconds ||
        passage(other.owner).gave_way)
      return false;
    // Two who are close, or have both been waiting, would each keep giving way to the other.
    if (meeting.metres() < 1.5F * margin(mine.owner) || (it_waited > 0 && waited < it_waited + 2) ||
        comes_for(mine.owner, other.owner) || places().is_in_throng(other.owner))
      return false;
    return (it_waited + its_wait + 1 < waited + own_wait &&
            places().can_stand_aside(lanes_.of(other.owner)[0], mine.owner)) ||
           (it_waited == 0 && places().reaches_lay_by({other, mine}, true));
  }

  void wait(std::uint32_t i, std::uint32_t cause, Vec2 gate) {
    passage(i).yielding = true;
    members_[i].gate = gate;
    members_[i].waits_for = cause;
    waiting_.push_back(i);
    share_progress(i, cause);
  }

  /// A body is not stuck while the one that holds it up is getting somewhere. Each clock only runs
  /// on or copies another, so a ring of bodies that wait for each other does run out of time.
  void share_progress(std::uint32_t i, std::uint32_t cause) {
    Motion& motion = *all_[i].motion;
    Passage& own = motion.passage;
    if (!motion.under_way() || motion.status == MoveStatus::stuck || all_[i].walled) return;
    own.crowded = true;
    // Neither a newcomer at a full goal nor one that waits for this very body is a reason to hope.
    const bool lets_out = own.yielding && dot(all_[i].heading, all_[cause].heading) < 0;
    const bool shut_out = own.is_shut_out(own.least_metres_left) && !lets_out;
    const bool waits_in_turn = members_[cause].waits_for == i && !own.yielding;
    if (all_[cause].heading == Vec2{} || shut_out || waits_in_turn) return;
    motion.tried_seconds = lesser(motion.tried_seconds, all_[cause].motion->tried_seconds);
  }

  /// Those who come up behind one that waits, bound for the same place, do not push.
  void queue_behind(std::uint32_t front, auto&& follow) {
    const Vec2 gate = members_[front].gate;
    member_grid_.around(all_[front].at, [&](std::uint32_t i) {
      if (passage(i).yielding || passage(i).turn != 0 || !all_[i].is_close_behind(all_[front]))
        return;
      const float farthest = 1.5F * distance(all_[i].at, gate) + 0.5F;
      lanes_.pace_out(i, follow, [&](const LaneMark& mark) {
        if (distance(mark.at, gate) < 1 + all_[i].radius) wait(i, front, gate);
        return mark.metres < farthest && !passage(i).yielding;
      });
    });
  }

  /// Steps out of the nearest lane that it is blocking.
  void clear_lanes(std::uint32_t i) {
    const Traveller& self = all_[i];
    Passage& own = passage(i);
    if (self.holds_ground || (own.turn != 0 && !own.yielding)) return;
    const LaneMark* nearest = nullptr;
    float least = huge;
    lanes_.around(self.at, [&](const LaneMark& mark) {
      const float gap = distance(mark.at, self.at);
      const float verge = self.was_yielding ? verge_metres : 0;
      if (gap >= least || gap > room_between(i, mark.owner) + verge || mark.owner == i) return;
      if (passage(mark.owner).yielding || !(own.yielding || blocks(i, mark))) return;
      nearest = &mark;
      least = gap;
    });
    if (nearest == nullptr) return;
    own.yielding = true;
    if (members_[i].waits_for == none) members_[i].waits_for = nearest->owner;
    share_progress(i, nearest->owner);
    if (least <= room_between(i, nearest->owner)) own.aside = places().way_aside(i, *nearest);
  }

  /// A bystander moves only for one that it has held up. One that wants its very place has to push
  /// it off, unless it is cornered there.
  bool blocks(std::uint32_t i, const LaneMark& mark) {
    if (all_[i].heading != Vec2{}) {
      return dot(all_[i].heading, mark.along) < -0.5F && !comes_for(mark.owner, i) &&
             !places().can_step_aside_later(i, mark);
    }
    const float stalled = passage(mark.owner).stalled_seconds;
    if (mark.metres + 2 <= lanes_.of(mark.owner).back().metres) return stalled > 0.3F;
    return stalled > 1 && (passage(i).stepped != Vec2{} || places().is_cornered(i, mark.owner));
  }

  float room_between(std::uint32_t a, std::uint32_t b) const { return all_[a].room_from(all_[b]); }

  /// Lanes come and go as their owners move, and a body that heeded each would tremble.
  void pause(Passage& own) const {
    own.pause_seconds =
        own.aside != Vec2{} ? 0.5F : greater(own.pause_seconds - elapsed_seconds_, 0.0F);
    own.yielding = own.yielding || own.pause_seconds > 0;
    // Shortly before it may set off again, it may also turn back.
    if (own.aside != Vec2{} || own.pause_seconds < 0.15F) own.stepped = own.aside;
    own.waited_seconds =
        clamp(own.waited_seconds + (own.yielding ? 1 : -2) * elapsed_seconds_, 0.0F, 6.0F);
  }

  /// One that has stood for a while walks slowly on, as far as it is in nobody's way.
  void edge_up(std::uint32_t i) {
    constexpr float edging_speed = 0.6F;
    Passage& own = passage(i);
    if (!own.yielding || own.pause_seconds > 0 || own.waited_seconds < 1.5F ||
        all_[i].heading == Vec2{} || places().is_in_throng(i))
      return;
    const float share = edging_speed / clamp(all_[i].motion->speed, edging_speed, aside_speed);
    own.aside = places().way_to_edge_up(i, members_[i].waits_for) * share;
  }

  void look_ahead(std::uint32_t i) {
    bool alone = !passage(i).yielding;
    member_grid_.around(all_[i].at, [&](std::uint32_t other) {
      alone = alone && (other == i || distance(all_[i].at, all_[other].at) >
                                          room_between(i, other) + verge_metres);
      if (all_[other].cuts_in_on(all_[i])) passage(other).yielding = true;
      if (!all_[i].is_wedged_by(all_[other]) && !all_[i].is_close_behind(all_[other])) return;
      share_progress(i, other);
      if (all_[i].is_wedged_behind(all_[other])) {
        passage(i).yielding = true;
        if (passage(other).is_halted() && !places().is_in_throng(i))
          all_[i].back_off_from(all_[other]);
      }
      if (all_[i].pins(all_[other])) all_[i].back_off_from(all_[other]);
      passage(i).obstructed = passage(i).obstructed || all_[other].holds_ground ||
                              (all_[other].heading == Vec2{} && passage(i).is_halted());
    });
    if (all_[i].walled) passage(i).crowded = false;
    // What holds it up now is a wall, which no patience will move.
    if (alone && passage(i).crowded && passage(i).is_halted()) {
      passage(i).crowded = false;
      all_[i].motion->tried_seconds = 0;
    }
  }

  std::uint64_t turns_ = 0;
  float elapsed_seconds_ = 0;

  Array<Traveller> all_;
  Array<std::uint32_t> given_as_;
  Heaps heaps_;
  Array<HalfPlane> limits_;
  const GridMap* map_ = nullptr;
  Array<Member> members_;
  Lanes lanes_;
  Nearby member_grid_;
  Array<std::uint32_t> waiting_;
};

}  // namespace wits::detail
