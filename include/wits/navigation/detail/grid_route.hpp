// Turns the records of a finished grid search into the points that a body walks through.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/navigation.hpp>

namespace wits::detail {

/// It traces the records back to the start and then drops corners, both a slice at a time.
class GridRoute {
 public:
  explicit GridRoute(Memory* memory) : corners_(memory), kept_(memory), lightest_(memory) {}

  void clear() {
    corners_.clear();
    kept_.clear();
    lightest_.clear();
    record_ = none;
    heading_ = {};
    clear_ = blocked_ = stride_ = 0;
  }

  /// Just the straight line, ready to write.
  void set(Vec2 from, Vec2 to) {
    clear();
    add(to);
    add(from);
  }

  /// Through the records that lead to `last`, and on to `to`.
  void begin(std::uint32_t last, Vec2 to) {
    clear();
    add(to);
    record_ = last;
  }

  /// True once the first `room` points are ready to write.
  bool advance(const PathRequest& request, const GridFootprint& body,
               const ChunkedArray<GridRecord>& records, std::size_t room, std::uint32_t budget,
               std::uint32_t& work) {
    for (; record_ != none; ++work) {
      if (work >= budget) return false;
      for (int i = 0; i < 4 && record_ != none; ++i) trace(body, records, ground(request.from));
    }
    if (!request.smooth) return true;
    if (kept_.empty()) keep(0);
    while (kept_.size() < room && kept_.back() + 1 < corners_.size()) {
      if (clear_ + 1 >= blocked_) {
        keep(clear_);
      } else if (work < budget) {
        try_short_cut(body, work);
      } else {
        return false;
      }
    }
    if (const std::size_t count = kept_.size(); count > 2) {
      ease(body, kept_[0], kept_[1], kept_[2]);
      ease(body, kept_[count - 1], kept_[count - 2], kept_[count - 3]);
    }
    return true;
  }

  /// Every point has the height `z`.
  void write(float z, std::span<Point> path, PathResult& result) const {
    const std::size_t count = kept_.empty() ? corners_.size() : kept_.size();
    result.count = lesser(count, path.size());
    for (std::size_t i = 0; i < result.count; ++i) {
      path[i] = lifted(corner(kept_.empty() ? i : kept_[i]), z);
    }
    result.truncated =
        result.count < count || (!kept_.empty() && kept_.back() + 1 < corners_.size());
  }

  WITS_FIELDS(corners_, kept_, lightest_, record_, heading_, clear_, blocked_, stride_)

  /// Whether what was loaded is safe to go on with.
  bool is_sound(std::size_t records) const {
    for (const std::uint32_t at : kept_) {
      if (at >= corners_.size()) return false;
    }
    if (kept_.empty()) return !corners_.empty() && (record_ < records || record_ == none);
    return record_ == none && kept_.back() < clear_ && clear_ <= blocked_ && stride_ > 0 &&
           stride_ <= corners_.size() && blocked_ <= corners_.size() &&
           (clear_ < blocked_ || clear_ == kept_.back() + 1) &&
           (clear_ < corners_.size() || kept_.back() + 1 == corners_.size());
  }

 private:
  static GridCell signs(GridCell a) { return {clamp(a.x, -1, 1), clamp(a.y, -1, 1)}; }

  Vec2 corner(std::size_t from_start) const { return corners_[corners_.size() - 1 - from_start]; }

  void add(Vec2 place) {
    if (corners_.empty() || corners_.back() != place) corners_.push_back(place);
  }

  /// Goes back by one record.
  void trace(const GridFootprint& body, const ChunkedArray<GridRecord>& records, Vec2 start) {
    GridCell at = records[record_].cell();
    record_ = records[record_].parent;
    if (record_ == none) {
      add(body.centre(at));
      return add(start);
    }
    const auto go_back_to = [&](GridCell earlier) {
      if (earlier == at) return;
      const GridCell turned = signs(earlier - at);
      if (turned != heading_) add(body.centre(at));
      heading_ = turned;
      at = earlier;
    };
    // A jump goes diagonally first, then straight.
    const GridCell parent = records[record_].cell();
    const GridCell jump = at - parent;
    const GridCell way = signs(jump);
    go_back_to(parent + way * lesser(jump.x * way.x, jump.y * way.y));
    go_back_to(parent);
  }

  void keep(std::uint32_t at) {
    kept_.push_back(at);
    clear_ = at + 1;
    blocked_ = static_cast<std::uint32_t>(corners_.size());
    stride_ = 1;
  }

  /// Doubles its stride and then halves it, so that a long clear stretch is not quadratic. A short
  /// cut may not cross ground heavier than the lightest that it replaces.
  void try_short_cut(const GridFootprint& body, std::uint32_t& work) {
    const std::uint32_t from = kept_.back();
    const std::uint32_t to = lesser(clear_ + stride_, (clear_ + blocked_) / 2);
    if (body.map_is_weighted() && lightest_.size() < to) {
      const Vec2 a = corner(lightest_.size());
      const Vec2 b = corner(lightest_.size() + 1);
      work += GridFootprint::line_work(a, b);
      lightest_.push_back(static_cast<std::uint8_t>(body.weights_on(a, b).lightest));
      return;
    }
    work += GridFootprint::line_work(corner(from), corner(to));
    bool skips = body.map().is_clear(lifted(corner(from)), lifted(corner(to)), body.radius());
    if (skips && body.map_is_weighted()) {
      const int heaviest = body.weights_on(corner(from), corner(to)).heaviest;
      for (std::uint32_t i = from; i < to && heaviest > 1; ++i) skips &= lightest_[i] >= heaviest;
    }
    (skips ? clear_ : blocked_) = to;
    stride_ = lesser(stride_ * 2, blocked_);
  }

  /// The middle of an end's own cell may lie behind that end, and a body would step back to it. So
  /// such a corner slides towards the `other`.
  void ease(const GridFootprint& body, std::uint32_t end, std::uint32_t near_end,
            std::uint32_t other) {
    const Vec2 tip = corner(end);
    const Vec2 middle = corner(near_end);
    const Vec2 leg = corner(other) - middle;
    if (length_squared(middle - tip) > 0.5F) return;
    const Vec2 slid = middle + leg * lesser(1 / length(leg), 0.75F);
    if (body.map().is_clear(lifted(tip), lifted(slid), body.radius()) &&
        (!body.map_is_weighted() ||
         body.weights_on(tip, slid).heaviest <= body.weights_on(middle, slid).heaviest))
      corners_[corners_.size() - 1 - near_end] = slid;
  }

  Array<Vec2> corners_;           // From the end back. The numbers below count from the start.
  Array<std::uint32_t> kept_;     // Empty if all are.
  Array<std::uint8_t> lightest_;  // The weight on the leg after each corner.
  std::uint32_t record_ = none;   // The next to trace.
  GridCell heading_;
  std::uint32_t clear_ = 0;    // The furthest corner known to be in line from the last one kept.
  std::uint32_t blocked_ = 0;  // The nearest known not to be.
  std::uint32_t stride_ = 0;
};

}  // namespace wits::detail
