// Right of way in a crowd: who goes through a narrow place, who stands aside, and who is queueing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/navigation/detail/crowd_grid.hpp>
#include <wits/sim/detail/footing.hpp>
#include <wits/sim/locomotion.hpp>

namespace wits::detail {

/// A body as right of way sees it.
struct Traveller {
  Motion* motion = nullptr;
  Vec2 at;
  float radius = 0;
  Vec2 heading;  ///< Zero at rest.
  bool holds_ground = false;
};

/// A body that nears a place too narrow for two takes a numbered turn, or shares that of a party
/// going its way. Its lane is its way through and a little beyond. While an earlier turn's lane
/// runs against its own it waits, out of the lanes of those who go. The earliest turn never waits,
/// so somebody always gets through.
///
/// All that lasts is in each body's Motion, but for the count of turns.
class RightOfWay {
 public:
  explicit RightOfWay(Memory* memory)
      : members_(memory),
        marks_(memory),
        member_grid_(memory),
        mark_grid_(memory),
        waiting_(memory) {}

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
    marks_.clear();
    marks_.reserve(8 * all_.size());
    waiting_.clear();
    waiting_.reserve(all_.size());
    float widest = 0;
    bool delayed = false;
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      if (all_[i].heading != Vec2{}) mark_lane(i, follow);
      Passage& passage = all_[i].motion->passage;
      if (members_[i].first == members_[i].last) passage.turn = 0;
      members_[i].was_yielding = passage.yielding;
      passage.yielding = passage.obstructed = false;
      passage.aside = {};
      widest = greater(widest, all_[i].radius);
      delayed = delayed || passage.stalled_seconds > 0;
    }
    const float range = 2 * widest + 0.2F + verge_metres;
    mark_grid_.build(marks_, range, 8 * all_.size());
    member_grid_.build(delayed || !marks_.empty() ? all_ : all_.first(0), range, all_.size());
    for (std::uint32_t i = 0; i < all_.size(); ++i) take_turn(i);
    for (std::uint32_t i = 0; i < all_.size(); ++i) wait_for_turn(i);
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows as it is walked.
    for (std::size_t next = 0; next < waiting_.size(); ++next) queue_behind(waiting_[next], follow);
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      if (!marks_.empty()) clear_lanes(i);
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
  static constexpr float mark_metres = 0.5F;
  static constexpr std::uint32_t longest_lane = 64;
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

  /// A point of a lane.
  struct Mark {
    Vec2 at;
    Vec2 along;
    std::uint32_t owner = 0;
    bool narrow = false;
  };
  struct Member {
    std::uint32_t first = 0;  ///< Its marks.
    std::uint32_t last = 0;
    Vec2 gate;  ///< What it waits to pass.
    bool was_yielding = false;
  };

  /// The positions in a list of the things near a place.
  class Nearby {
   public:
    explicit Nearby(Memory* memory) : grid_(memory), order_(memory) {}

    void build(const auto& things, float range, std::size_t room) {
      order_.reserve(room);
      order_.resize(things.size());
      grid_.reserve(room);
      const auto each = [&](auto&& visit) {
        for (std::size_t i = 0; i < things.size(); ++i) visit(i, things[i].at);
      };
      grid_.build(things.size(), range, each, [&](std::size_t i, std::uint32_t slot) {
        order_[slot] = static_cast<std::uint32_t>(i);
      });
    }
    void around(Vec2 at, auto&& visit) const {
      grid_.around(at, [&](std::uint32_t slot, std::uint32_t last) {
        for (; slot < last; ++slot) visit(order_[slot]);
      });
    }

   private:
    CrowdGrid grid_;
    Array<std::uint32_t> order_;
  };

  Passage& passage(std::uint32_t i) const { return all_[i].motion->passage; }

  /// Calls `visit(place, direction)` at even steps along a traveller's way, until it returns false
  /// or the way meets a wall.
  void pace_out(std::uint32_t i, auto&& follow, auto&& visit) const {
    Vec2 from = all_[i].at;
    float next = 0;
    follow(i, [&](Vec2 corner) {
      const float gap = distance(from, corner);
      const Vec2 along = normalized(corner - from);
      for (; next < gap; next += mark_metres) {
        const Vec2 at = from + along * next;
        if ((map_ != nullptr && map_->blocked(lifted(at))) || !visit(at, along)) return false;
      }
      next -= gap;
      from = corner;
      return true;
    });
  }

  /// The longer a body is held up, the less it takes for a place to count as narrow.
  void mark_lane(std::uint32_t i, auto&& follow) {
    Passage& own = passage(i);
    own.jammed = (own.jammed && (own.crowded || own.turn != 0)) ||
                 (own.crowded && (own.stalled_seconds > 0.5F || own.yielding));
    const auto narrow_for = [&](float scale) {
      const float radius = all_[i].radius * scale;
      return map_ != nullptr && mark_if_narrow(i, follow, [&](Vec2 at) {
               const bool narrow = is_narrow(*map_, at, radius);
               if (narrow) own.exit = at;
               return narrow;
             });
    };
    const auto narrow_round = [&](Vec2 place, float metres) {
      return mark_if_narrow(i, follow, [&](Vec2 at) { return distance(at, place) < metres; });
    };
    if (narrow_for(1) || (own.jammed && narrow_for(2.5F))) return;
    // It keeps its turn until it is well out, or those who waited would push it back in.
    if (own.turn != 0 && !own.yielding && narrow_round(own.exit, 0.6F * margin(i))) return;
    if (own.stalled_seconds >= jam_seconds) narrow_round(all_[i].at, margin(i));
  }

  /// How far a lane reaches before a narrow place, and after it.
  float margin(std::uint32_t i) const { return 1.7F + 2 * all_[i].radius; }

  bool mark_if_narrow(std::uint32_t i, auto&& follow, auto&& is_narrow_at) {
    // One that is pushed back while it waits keeps its turn.
    float left = passage(i).yielding && passage(i).turn != 0 ? 2 * margin(i) : margin(i);
    const std::size_t first = marks_.size();
    bool any = false;
    pace_out(i, follow, [&](Vec2 at, Vec2 along) {
      const bool narrow = marks_.push_back({at, along, i, is_narrow_at(at)}).narrow;
      any = any || narrow;
      left = narrow ? margin(i) : left - mark_metres;
      return left > 0 && marks_.size() - first < longest_lane;
    });
    if (!any) marks_.resize(first);
    members_[i] = {
        static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(marks_.size()), {}};
    return any;
  }

  /// Calls `visit(own, other)` for the narrow marks of other lanes that lie on this one's.
  void for_each_overlap(std::uint32_t i, auto&& visit) const {
    bool more = true;
    for (std::uint32_t m = members_[i].first; more && m < members_[i].last; ++m) {
      const Mark& own = marks_[m];
      if (!own.narrow) continue;
      mark_grid_.around(own.at, [&](std::uint32_t found) {
        const Mark& other = marks_[found];
        const float touch = greater(all_[i].radius + all_[other.owner].radius, mark_metres);
        if (more && other.narrow && other.owner != i &&
            length_squared(other.at - own.at) < touch * touch) {
          more = visit(own, other);
        }
      });
    }
  }

  void take_turn(std::uint32_t i) {
    Passage& own = passage(i);
    if (members_[i].first == members_[i].last) return;
    if (own.turn != 0) {
      const float wasted = lesser(own.going_seconds, all_[i].motion->tried_seconds);
      if (wasted < forfeit_seconds || own.stalled_seconds < 1.9F) return;
      own.turn = 0;
    } else {
      for_each_overlap(i, [&](const Mark& mine, const Mark& other) {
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
    for_each_overlap(i, [&](const Mark& mine, const Mark& other) {
      const std::uint64_t turn = passage(other.owner).turn;
      const bool earlier = turn != passage(i).turn ? turn < passage(i).turn : other.owner < i;
      if (!earlier || dot(mine.along, other.along) > -0.5F) return true;
      // Lanes that only meet, to turn into the same door, do not cross.
      if (dot(other.at - mine.at, mine.along) > 0.05F && distance(mine.at, all_[i].at) > margin(i))
        return true;
      wait(i, other.owner, mine.at);
      return false;
    });
    if (passage(i).turn != 0 && !passage(i).yielding) passage(i).going_seconds += elapsed_seconds_;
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
      float left = 1.5F * distance(all_[i].at, gate) + 1;
      pace_out(i, follow, [&](Vec2 at, Vec2 /*along*/) {
        if (distance(at, gate) < 1 + all_[i].radius) wait(i, front, gate);
        left -= mark_metres;
        return left > 0 && !passage(i).yielding;
      });
    });
  }

  /// Steps to the side of the nearest lane that it is blocking, or with no room there, along it.
  void clear_lanes(std::uint32_t i) {
    const Traveller& self = all_[i];
    Passage& own = passage(i);
    if (self.holds_ground || (own.turn != 0 && !own.yielding)) return;
    const Mark* nearest = nullptr;
    float least = huge;
    mark_grid_.around(self.at, [&](std::uint32_t found) {
      const Mark& mark = marks_[found];
      const float gap = distance(mark.at, self.at);
      const float verge = members_[i].was_yielding ? verge_metres : 0;
      if (gap >= least || gap > room_between(i, mark.owner) + verge || mark.owner == i) return;
      if (passage(mark.owner).yielding) return;
      // A bystander moves only for one that it has held up, and that wants to get past it.
      const bool blocks = self.heading == Vec2{} ? passage(mark.owner).stalled_seconds > 0.3F &&
                                                       found + 4 < members_[mark.owner].last
                                                 : dot(self.heading, mark.along) < -0.5F;
      if (!own.yielding && !blocks) return;
      nearest = &mark;
      least = gap;
    });
    if (nearest == nullptr) return;
    own.yielding = true;
    share_progress(i, nearest->owner);
    if (least > room_between(i, nearest->owner)) return;
    const Vec2 right = right_of(nearest->along);
    const Vec2 side = dot(self.at - nearest->at, right) > 0 ? right : -right;
    const Vec2 ahead = nearest->at + nearest->along * mark_metres;
    for (const Vec2 way : {side, -side}) {
      const Vec2 refuge = nearest->at + way * room_between(i, nearest->owner);
      if (is_refuge(i, refuge, nearest->owner)) {
        own.aside = normalized(way + nearest->along * 0.3F);
        return;
      }
    }
    own.aside = normalized(ahead + nearest->along * mark_metres - self.at);
  }

  /// At a bend, one side of a lane is the lane itself.
  bool is_refuge(std::uint32_t i, Vec2 place, std::uint32_t from) const {
    for (std::uint32_t m = members_[from].first; m < members_[from].last; ++m) {
      if (distance(marks_[m].at, place) < room_between(i, from) / 2) return false;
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

  void look_ahead(std::uint32_t i) {
    member_grid_.around(all_[i].at, [&](std::uint32_t other) {
      if (!is_close_ahead(i, other)) return;
      share_progress(i, other);
      if (is_wedged_behind(i, other)) passage(i).yielding = true;
      passage(i).obstructed = passage(i).obstructed || all_[other].holds_ground;
    });
  }

  std::uint64_t turns_ = 0;
  float elapsed_seconds_ = 0;

  std::span<const Traveller> all_;
  const GridMap* map_ = nullptr;
  Array<Member> members_;
  Array<Mark> marks_;
  Nearby member_grid_;
  Nearby mark_grid_;
  Array<std::uint32_t> waiting_;
};

}  // namespace wits::detail
