// The lanes of a crowd: each body's way through the narrow place ahead of it, as a row of marks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/navigation/detail/crowd_grid.hpp>
#include <wits/sim/detail/traveller.hpp>

namespace wits::detail {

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
      work_ += last - slot;
      for (; slot < last; ++slot) visit(order_[slot]);
    });
  }
  /// How many things `around` has ever visited.
  std::uint64_t work() const { return work_; }

 private:
  CrowdGrid grid_;
  Array<std::uint32_t> order_;
  mutable std::uint64_t work_ = 0;
};

/// A point of a lane.
struct LaneMark {
  Vec2 at;
  Vec2 along;
  float metres = 0;  ///< From its owner, along the lane.
  std::uint32_t owner = 0;
  bool narrow = false;
};

/// Laid afresh whenever right of way is settled. `follow(i, visit)` calls `visit(corner)` along
/// traveller i's way until that returns false.
class Lanes {
 public:
  static constexpr float mark_metres = 0.5F;

  explicit Lanes(Memory* memory) : marks_(memory), ranges_(memory), grid_(memory) {}

  void reset(std::span<const Traveller> travellers, const GridMap* map) {
    all_ = travellers;
    map_ = map;
    marks_.clear();
    marks_.reserve(8 * all_.size());
    ranges_.assign(all_.size(), {});
  }

  /// Calls `visit(mark)` at even steps along a traveller's way, until it returns false or the way
  /// meets a wall.
  void pace_out(std::uint32_t i, auto&& follow, auto&& visit) const {
    Vec2 from = all_[i].at;
    float walked = 0;
    std::uint32_t count = 0;
    follow(i, [&](Vec2 corner) {
      const float end = walked + distance(from, corner);
      const Vec2 along = normalized(corner - from);
      for (; static_cast<float>(count) * mark_metres < end; ++count) {
        const float metres = static_cast<float>(count) * mark_metres;
        const Vec2 at = from + along * (metres - walked);
        if (map_ != nullptr && map_->blocked(lifted(at))) return false;
        if (!visit(LaneMark{at, along, metres, i})) return false;
      }
      walked = end;
      from = corner;
      return true;
    });
  }

  /// Lays a lane if there is a narrow place within `metres`. It ends `margin` past the last one.
  bool lay(std::uint32_t i, auto&& follow, float metres, float margin, auto&& is_narrow_at) {
    const std::size_t first = marks_.size();
    bool any = false;
    pace_out(i, follow, [&](LaneMark mark) {
      mark.narrow = is_narrow_at(mark.at);
      marks_.push_back(mark);
      any = any || mark.narrow;
      metres = mark.narrow ? margin : metres - mark_metres;
      return metres > 0 && marks_.size() - first < longest_lane;
    });
    if (!any) marks_.resize(first);
    ranges_[i] = {static_cast<std::uint32_t>(first),
                  static_cast<std::uint32_t>(marks_.size() - first)};
    return any;
  }

  /// Call it once all are laid. `around` then finds at least the marks within `range`.
  void index(float range) { grid_.build(marks_, range, 8 * all_.size()); }

  std::uint64_t work() const { return grid_.work(); }
  bool empty() const { return marks_.empty(); }
  std::span<const LaneMark> of(std::uint32_t i) const {
    return {marks_.data() + ranges_[i].first, ranges_[i].count};
  }

  void around(Vec2 at, auto&& visit) const {
    grid_.around(at, [&](std::uint32_t found) { visit(marks_[found]); });
  }

  /// Calls `visit(own, other)` for the narrow marks of other lanes that lie on this one's, until it
  /// returns false.
  void for_each_overlap(std::uint32_t i, auto&& visit) const {
    bool more = true;
    for (const LaneMark& own : of(i)) {
      if (!more) return;
      if (!own.narrow) continue;
      around(own.at, [&](const LaneMark& other) {
        // Two who only just have the room to pass can wedge abreast.
        const float slack = all_[i].motion->passage.stalled_seconds > 0.5F ? 0.2F : 0;
        const float touch = greater(all_[i].radius + all_[other.owner].radius, mark_metres) + slack;
        if (more && other.narrow && other.owner != i &&
            length_squared(other.at - own.at) < touch * touch) {
          more = visit(own, other);
        }
      });
    }
  }

 private:
  static constexpr std::uint32_t longest_lane = 64;

  struct Range {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::span<const Traveller> all_;
  const GridMap* map_ = nullptr;
  Array<LaneMark> marks_;
  Array<Range> ranges_;
  Nearby grid_;
};

}  // namespace wits::detail
