// Orders up to 64 creatures by the action that each is running.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/math.hpp>

namespace wits::detail {

/// Most creatures choose what they chose last time, so in this order the processor predicts the
/// branches of `choose_action`, where in any other it would often be wrong.
class ByAction {
 public:
  static constexpr unsigned capacity = 64;

  WITS_DETAIL_INLINE void add(unsigned position, unsigned action) {
    sets_[action % set_count] |= std::uint64_t{1} << position;
  }

  /// The next position. There must be one.
  WITS_DETAIL_INLINE unsigned take() {
    while (left_ == 0) left_ = sets_[next_set_++];
    const auto position = static_cast<unsigned>(std::countr_zero(left_));
    left_ &= left_ - 1;
    return position;
  }

  /// Calls `visit` on each of any number of items with an action, a block at a time.
  template <class Item>
  WITS_DETAIL_INLINE static void for_each(std::span<Item> items, auto&& action_of, auto&& visit) {
    for (; !items.empty(); items = items.subspan(lesser<std::size_t>(capacity, items.size()))) {
      ByAction order;
      for (unsigned i = 0; i < lesser<std::size_t>(capacity, items.size()); ++i)
        order.add(i, action_of(items[i]));
      const std::size_t ahead = items.size() >= std::size_t{2} * capacity ? capacity : 0;
      for (std::uint64_t left : order.sets_) {
        for (; left != 0; left &= left - 1) {
          Item* const item = items.data() + std::countr_zero(left);
          prefetch_bytes(item + ahead, sizeof(Item));
          visit(*item);
        }
      }
    }
  }

 private:
  static constexpr unsigned set_count = 16;

  std::uint64_t sets_[set_count] = {};
  std::uint64_t left_ = 0;
  unsigned next_set_ = 0;
};

}  // namespace wits::detail
