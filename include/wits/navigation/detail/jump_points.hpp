// Jump point search's successors on a grid, found 56 cells at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/core/detail/compiler.hpp>
#include <wits/navigation/detail/grid_bits.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/detail/grid_frontier.hpp>

namespace wits::detail {

/// After Harabor and Grastien's block-based search with pruning: a path goes diagonally first, and
/// only the cells just past a wall's end are queued. A jump also stops after one word, so that one
/// expansion has a bounded cost and open ground is scanned only in the direction of the goal.
///
/// The pruning holds for any cell whose open neighbours all have its own weight. So on a weighted
/// map a jump also stops at a border between weights, and from a border every single step is tried.
template <bool Wide, bool Weighted>
class JumpPoints {
 public:
  JumpPoints(const GridFootprint& body, GridFrontier& frontier, GridCell goal)
      : body_(body), bits_(body.bits()), frontier_(frontier), goal_(goal) {
    for (unsigned heading = 0; heading < 4; ++heading) goal_bits_[heading] = bit_of(heading, goal);
  }

  /// Returns the work done.
  WITS_DETAIL_INLINE std::uint32_t expand(const GridRecord& from, std::uint32_t number) {
    std::uint32_t work = 1;
    if constexpr (Weighted) {
      weight_ = static_cast<unsigned>(body_.weight(from.cell()));
      if (weight_ == 0) return work;  // The map has changed.
      if (on_border(from.cell())) return step(from, number, all_exits);
      // What a jump adds to the estimate must stay within what the frontier can hold.
      longest_ = lesser(static_cast<int>(165 / (weight_ + 1)), GridBits::reach);
      if (longest_ < 4) return step(from, number, from.exits);
    }
    for (unsigned exits = from.exits & 15U; exits != 0; exits &= exits - 1) {
      const auto heading = static_cast<unsigned>(std::countr_zero(exits));
      straight(heading, bit_of(heading, from.cell()), from.cell(), from.cost, number);
    }
    for (unsigned exits = from.exits >> 4U; exits != 0; exits &= exits - 1) {
      work += diagonal(static_cast<unsigned>(std::countr_zero(exits)), from, number);
    }
    return work * static_cast<unsigned>(side() + 1) / 2;
  }

 private:
  static_assert(Weighted || !Wide, "a wide body must ask whether it still fits");

  int side() const { return Wide ? body_.side() : 1; }
  unsigned weight() const { return Weighted ? weight_ : 1; }
  int longest() const { return Weighted ? longest_ : GridBits::reach; }
  GridCell middle(GridCell node) const { return Wide ? body_.middle(node) : node; }
  bool on_border(GridCell node) const { return Weighted && body_.borders().has(middle(node)); }

  std::uint32_t step(const GridRecord& from, std::uint32_t number, unsigned exits) {
    body_.for_each_step(from.cell(), exits,
                        [&](GridCell next, std::uint64_t cost, unsigned onward) {
                          push(next, from.cost + cost, number, onward);
                        });
    return static_cast<std::uint32_t>(1 + side());
  }

  /// Of the node's hindmost, rightmost cell, as seen along the heading.
  WITS_DETAIL_INLINE int bit_of(unsigned heading, GridCell node) const {
    const GridCell corner{heading == 1 || heading == 2 ? 1 : 0, heading >= 2 ? 1 : 0};
    return bits_.bit(heading, node + corner * (side() - 1));
  }

  /// Bit n is set if the body fits n cells ahead, after stepping `rows_left` to the left.
  WITS_DETAIL_INLINE std::uint64_t fits(unsigned heading, int bit, int rows_left) const {
    const int row_bytes = bits_.row(heading) >> 3;
    std::uint64_t open = ~std::uint64_t{0};
    for (int i = 0; i < side(); ++i) open &= bits_.word(bit, (rows_left + i) * row_bytes);
    for (int i = 1; i < side(); ++i) open &= open >> 1U;
    return open;
  }

  WITS_DETAIL_INLINE void push(GridCell cell, std::uint64_t cost, std::uint32_t parent,
                               unsigned exits) {
    frontier_.push(cell, cost, parent, exits, [&] { return octile_cost(goal_ - cell); });
  }

  WITS_DETAIL_INLINE void straight(unsigned heading, int bit, GridCell from, std::uint64_t cost,
                                   std::uint32_t parent) {
    const std::uint64_t ahead = fits(heading, bit, 0);
    const std::uint64_t left = fits(heading, bit, 1);
    const std::uint64_t right = fits(heading, bit, -1);
    std::uint64_t furthest = std::uint64_t{1} << (GridBits::reach + 1 - side());
    if constexpr (Weighted) {
      furthest |= std::uint64_t{1} << longest_ |
                  body_.borders().word(Wide ? bits_.bit(heading, middle(from)) : bit);
    }
    const std::uint64_t left_opens = left & ~(left << 1U | 1U);
    const std::uint64_t right_opens = right & ~(right << 1U | 1U);
    int steps = std::countr_zero(~ahead | left_opens | right_opens | furthest);
    if (static_cast<unsigned>(goal_bits_[heading] - bit) < static_cast<unsigned>(steps))
        [[unlikely]] {
      steps = goal_bits_[heading] - bit;
    } else if ((ahead >> steps & 1U) == 0) {
      return;
    }
    const unsigned exits = exits_after_straight(heading, (left_opens >> steps & 1U) != 0,
                                                (right_opens >> steps & 1U) != 0);
    push(from + headings[heading] * steps,
         cost + straight_cost * weight() * static_cast<unsigned>(steps), parent, exits);
  }

  WITS_DETAIL_INLINE std::uint32_t diagonal(unsigned first, const GridRecord& from,
                                            std::uint32_t parent) {
    const unsigned second = left_of(first);
    GridCell cell = from.cell();
    std::uint64_t cost = from.cost;
    int first_bit = bit_of(first, cell);
    int second_bit = bit_of(second, cell);
    const int row = bits_.row(first);
    std::uint32_t steps = 0;
    while (steps < static_cast<unsigned>(longest())) {
      const std::uint64_t left = fits(first, first_bit, 1);
      if ((fits(first, first_bit, 0) & left & left << 1U & 2U) == 0) return steps;
      cell = cell + headings[4 + first];
      cost += diagonal_cost * weight();
      ++steps;
      if (on_border(cell)) break;
      first_bit += 1 + row;
      second_bit += 1 - bits_.row(second);
      straight(first, first_bit, cell, cost, parent);
      straight(second, second_bit, cell, cost, parent);
    }
    push(cell, cost, parent, exits_after_diagonal(first));
    return steps;
  }

  const GridFootprint& body_;
  const GridBits& bits_;
  GridFrontier& frontier_;
  GridCell goal_;
  int goal_bits_[4] = {};
  // Of the node that is being expanded.
  unsigned weight_ = 1;
  int longest_ = GridBits::reach;
};

}  // namespace wits::detail
