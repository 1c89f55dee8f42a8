// Jump point search's successors on a grid of equal weights, found 56 cells at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/core/compiler.hpp>
#include <wits/navigation/grid_bits.hpp>
#include <wits/navigation/grid_frontier.hpp>

namespace wits::detail {

/// After Harabor and Grastien's block-based search with pruning: a path goes diagonally first, and
/// only the cells just past a wall's end are queued. A jump also stops after one word, so that one
/// expansion has a bounded cost and open ground is scanned only in the direction of the goal.
class JumpPoints {
 public:
  JumpPoints(const GridBits& bits, GridFrontier& frontier, Cell goal)
      : bits_(bits), frontier_(frontier), goal_(goal) {
    for (unsigned heading = 0; heading < 4; ++heading) {
      goal_bits_[heading] = bits.bit(heading, goal);
    }
  }

  /// Returns the work done.
  WITS_DETAIL_INLINE std::uint32_t expand(const GridRecord& from, std::uint32_t number) {
    std::uint32_t work = 1;
    for (unsigned exits = from.exits & 15U; exits != 0; exits &= exits - 1) {
      const auto heading = static_cast<unsigned>(std::countr_zero(exits));
      straight(heading, bits_.bit(heading, from.cell()), from.cell(), from.cost, number);
    }
    for (unsigned exits = from.exits >> 4U; exits != 0; exits &= exits - 1) {
      work += diagonal(static_cast<unsigned>(std::countr_zero(exits)), from, number);
    }
    return work;
  }

 private:
  static constexpr std::uint32_t longest_diagonal = 56;

  WITS_DETAIL_INLINE void push(Cell cell, std::uint64_t cost, std::uint32_t parent,
                               unsigned exits) {
    frontier_.push(cell, cost, parent, exits, [&] { return octile_cost(goal_ - cell); });
  }

  WITS_DETAIL_INLINE void straight(unsigned heading, int bit, Cell from, std::uint64_t cost,
                                   std::uint32_t parent) {
    const int row_bytes = bits_.row(heading) >> 3;
    const std::uint64_t ahead = bits_.word(bit);
    const std::uint64_t left = bits_.word(bit, row_bytes);
    const std::uint64_t right = bits_.word(bit, -row_bytes);
    const std::uint64_t left_opens = left & ~(left << 1U | 1U);
    const std::uint64_t right_opens = right & ~(right << 1U | 1U);
    int steps =
        std::countr_zero(~ahead | left_opens | right_opens | std::uint64_t{1} << GridBits::reach);
    if (static_cast<unsigned>(goal_bits_[heading] - bit) < static_cast<unsigned>(steps))
        [[unlikely]] {
      steps = goal_bits_[heading] - bit;
    } else if ((ahead >> steps & 1U) == 0) {
      return;
    }
    const unsigned exits =
        1U << heading |
        static_cast<unsigned>(left_opens >> steps & 1U) *
            (1U << left_of(heading) | 16U << heading) |
        static_cast<unsigned>(right_opens >> steps & 1U) * (17U << right_of(heading));
    push(from + headings[heading] * steps, cost + static_cast<unsigned>(steps) * straight_cost,
         parent, exits);
  }

  WITS_DETAIL_INLINE std::uint32_t diagonal(unsigned first, const GridRecord& from,
                                            std::uint32_t parent) {
    const unsigned second = left_of(first);
    Cell cell = from.cell();
    std::uint64_t cost = from.cost;
    int first_bit = bits_.bit(first, cell);
    int second_bit = bits_.bit(second, cell);
    const int row = bits_.row(first);
    for (std::uint32_t steps = 0; steps < longest_diagonal; ++steps) {
      const std::uint64_t left = bits_.word(first_bit, row >> 3);
      if ((bits_.word(first_bit) & left & left << 1U & 2U) == 0) return steps;
      cell = cell + headings[4 + first];
      cost += diagonal_cost;
      first_bit += 1 + row;
      second_bit += 1 - bits_.row(second);
      straight(first, first_bit, cell, cost, parent);
      straight(second, second_bit, cell, cost, parent);
    }
    push(cell, cost, parent, 16U << first | 1U << first | 1U << second);
    return longest_diagonal;
  }

  const GridBits& bits_;
  GridFrontier& frontier_;
  Cell goal_;
  int goal_bits_[4] = {};
};

}  // namespace wits::detail
