// Boxes round runs of a dense grid's bodies, so that a search skips all but the nearest of a crowd.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/sort.hpp>
#include <wits/core/id.hpp>
#include <wits/perception/detail/cell_table.hpp>

namespace wits::detail {

struct IndexedBody {
  Vec3 position;
  EntityId id;
};

/// No body in a box is nearer than this, or as near with a lower id.
struct BoxBound {
  float distance_squared;
  std::uint64_t id;
  const Vec3* point;  ///< Where they all are. Null unless that is one point.
};

/// A binary tree over the positions of an array, with 16 to a leaf.
class BoxTree {
 public:
  explicit BoxTree(Memory* memory) : boxes_(memory) {}

  bool empty() const { return boxes_.empty(); }
  void clear() { boxes_.clear(); }

  /// Reorders the bodies from `first` to `last`, so that each box among them is small.
  static void arrange(IndexedBody* bodies, std::uint32_t first, std::uint32_t last) {
    if (first / leaf_size == (last - 1) / leaf_size) return;
    const std::uint32_t middle = (last - 1) & ~(std::bit_floor(first ^ (last - 1)) - 1);
    Extent extent;
    for (std::uint32_t i = first; i < last; ++i)
      extent.add(bodies[i].position.x, bodies[i].position.y);
    const float width = extent.right - extent.left;
    const float depth = extent.top - extent.bottom;
    const auto split = [&](auto&& key) {
      select_nth(bodies + first, bodies + middle, bodies + last, key);
    };
    if (width == 0 && depth == 0) {
      split([](const IndexedBody& body) { return body.id.value(); });
    } else {
      split([axis = width > depth ? &Vec3::x : &Vec3::y](const IndexedBody& body) {
        return body.position.*axis;
      });
    }
    arrange(bodies, first, middle);
    arrange(bodies, middle, last);
  }

  void build(const IndexedBody* bodies, std::uint32_t count) {
    leaves_ = std::bit_ceil(count / leaf_size + 1);
    boxes_.assign(std::size_t{2} * leaves_, {});
    for (std::uint32_t first = 0; first < count; first += leaf_size) {
      Box box;
      for (std::uint32_t i = first; i < lesser(count, first + leaf_size); ++i)
        box.add({bodies[i].position, bodies[i].position, bodies[i].id.value()});
      boxes_[leaves_ + first / leaf_size] = box;
    }
    for (std::size_t node = leaves_ - 1; node != 0; --node) {
      boxes_[node] = boxes_[2 * node];
      boxes_[node].add(boxes_[2 * node + 1]);
    }
  }

  /// Calls `visit(from, to)` for parts of the run from `first` to `last`, roughly nearest first.
  /// It skips each box for which `is_wanted(bound)` is false.
  void search(std::uint32_t first, std::uint32_t last, Vec3 eye, auto& is_wanted,
              auto& visit) const {
    if (first == last) return;
    const auto height = static_cast<unsigned>(std::bit_width((first ^ (last - 1)) / leaf_size));
    const std::uint32_t node = (leaves_ + first / leaf_size) >> height;
    if (is_wanted(bound(node, eye))) descend(node, height, first, last, eye, is_wanted, visit);
  }

 private:
  static constexpr std::uint32_t leaf_size = 16;

  struct Box {
    Vec3 low{huge, huge, huge};
    Vec3 high{-huge, -huge, -huge};
    std::uint64_t least_id = ~std::uint64_t{0};

    WITS_DETAIL_INLINE void add(const Box& other) {
      low = {lesser(low.x, other.low.x), lesser(low.y, other.low.y), lesser(low.z, other.low.z)};
      high = {greater(high.x, other.high.x), greater(high.y, other.high.y),
              greater(high.z, other.high.z)};
      least_id = lesser(least_id, other.least_id);
    }
  };

  /// It does the same sums as for a body, and rounding never reverses an order.
  WITS_DETAIL_INLINE BoxBound bound(std::uint32_t node, Vec3 eye) const {
    const auto& [low, high, least_id] = boxes_[node];
    const Vec3 nearest{clamp(eye.x, low.x, high.x), clamp(eye.y, low.y, high.y),
                       clamp(eye.z, low.z, high.z)};
    return {length_squared(nearest - eye), least_id, low == high ? &low : nullptr};
  }

  /// The run is not empty, and lies within the node.
  void descend(std::uint32_t node, unsigned height, std::uint32_t first, std::uint32_t last,
               Vec3 eye, auto& is_wanted, auto& visit) const {
    if (height-- == 0) return visit(first, last);
    const std::uint32_t middle = (((2 * node + 1) << height) - leaves_) * leaf_size;
    const std::uint32_t ends[] = {first, clamp(middle, first, last), last};
    const BoxBound bounds[] = {bound(2 * node, eye), bound(2 * node + 1, eye)};
    const auto nearer = static_cast<unsigned>(std::pair(bounds[1].distance_squared, bounds[1].id) <
                                              std::pair(bounds[0].distance_squared, bounds[0].id));
    for (const unsigned side : {nearer, nearer ^ 1U}) {
      if (ends[side] != ends[side + 1] && is_wanted(bounds[side]))
        descend(2 * node + side, height, ends[side], ends[side + 1], eye, is_wanted, visit);
    }
  }

  Array<Box> boxes_;
  std::uint32_t leaves_ = 0;
};

}  // namespace wits::detail
