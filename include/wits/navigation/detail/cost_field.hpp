// The cost from each cell of a grid map to one goal, found a slice at a time and mended after
// edits.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/result.hpp>
#include <wits/navigation/detail/cost_pages.hpp>
#include <wits/navigation/detail/cost_queue.hpp>
#include <wits/navigation/detail/grid_footprint.hpp>
#include <wits/navigation/detail/grid_hashes.hpp>

namespace wits::detail {

/// Dijkstra's flood, made incremental as in Ramalingam and Reps: an edit queues the cells round it,
/// and the change spreads only as far as costs change. A cell is exact once all that is queued
/// costs more, and is then what a fresh flood would give. Until then it keeps the way that it had.
class CostField {
 public:
  static constexpr std::uint64_t unknown = ~std::uint64_t{0};

  explicit CostField(Memory* memory) : pages_(memory), queue_(memory), seen_(memory) {}

  std::size_t cell_count() const { return pages_.cell_count(); }

  /// Leaves no way from anywhere.
  void clear() {
    if (cell_count() != 0) restart(pages_.size());
  }

  /// Takes in what has changed on the map, and where the goal is now: a node where the body fits.
  /// It must come before `spread`. For another size of body or another `limit`, `clear` first.
  void aim(const GridFootprint& body, GridCell goal, std::uint64_t limit = unknown - 1) {
    side_ = body.side();
    limit_ = limit;
    // After a long way, the old costs would mislead for longer than new ones take to find.
    if (pages_.size() != body.bits().size() ||
        octile_cost(goal - first_goal_) > 16 * straight_cost) {
      clear();
    }
    if (version_ != body.map().version()) take_edits(body);
    if (cell_count() == 0 || is_swamped()) {
      restart(body.bits().size());
      first_goal_ = goal;
    } else if (goal == goal_) {
      return;
    } else {
      doubt(goal_, 0);
    }
    goal_ = goal;
    load(body, goal);
    doubt(goal, 0);
  }

  bool is_exact(GridCell node) {
    const std::uint64_t least = queue_.least();
    return least == CostQueue::drained || is_exact(value(node), least);
  }

  /// Works until `node` is exact, or all are if there is none, or for about `budget`. Returns the
  /// work done.
  std::uint64_t spread(const GridFootprint& body, std::uint64_t budget,
                       std::optional<GridCell> node = {}) {
    std::uint64_t work = 0;
    for (std::uint64_t last = CostQueue::drained; work < budget;) {
      const std::uint64_t key = queue_.least();
      if (key == CostQueue::drained) break;
      if (std::exchange(last, key) != key && node && is_exact(value(*node), key)) break;
      visit(body, queue_.pop(key, work), key);
    }
    return work;
  }

  /// Aims, and makes every cell exact. Returns the work done.
  std::uint64_t complete(const GridFootprint& body, GridCell goal, std::uint64_t limit) {
    aim(body, goal, limit);
    // Mending a cell costs several times what flooding it does, so a large change starts afresh.
    const std::uint64_t work = spread(body, cell_count() / 2);
    if (queue_.size() == 0) return work;
    clear();
    aim(body, goal, limit);
    return work + spread(body, ~std::uint64_t{0});
  }

  /// A unit vector along the ground, which in the goal's node points at `goal`, or else zero.
  Vec3 direction(Point position, Vec2 goal) const {
    const std::optional<GridCell> node = node_near(position);
    if (!node) return {};
    if (*node == goal_) return lifted(normalized(goal - ground(position)));
    const Steps steps = steps_from(*node, pages_.find(*node));
    const unsigned best = steps.best();
    if (best == 8 || cost_of(steps.cells[best]) >= cost_of(value(*node))) return {};
    return lifted(normalized(centre(*node + headings[best]) - ground(position)));
  }

  /// In metres times weight.
  std::optional<float> cost(Point position) const {
    const std::optional<GridCell> node = node_near(position);
    if (!node) return {};
    return static_cast<float>(static_cast<double>(cost_of(value(*node))) / straight_cost);
  }

  /// Only a field for narrow bodies, with no limit, can be saved.
  WITS_FIELDS(pages_, queue_, goal_, first_goal_, doubts_)

  Result<> after_load() {
    version_.reset();
    seen_.reset({});
    const GridCell largest{GridMap::max_side, GridMap::max_side};
    if (!is_within(goal_, largest) || !is_within(first_goal_, largest) ||
        (cell_count() != 0 && !queue_.was_reset())) {
      return Error{"a flow field's goal or queue is damaged"};
    }
    return {};
  }

 private:
  // A cell is its cost plus one, this bit, and the node's weight in the lowest eight. Without the
  // bit, the cost is only an offer from a neighbour, and the cell is queued under it.
  static constexpr std::uint64_t firm = 1U << 8U;
  // In the queue, for a cell that is to be looked at again though it may be firm.
  static constexpr std::uint32_t doubted = 1U << 31U;

  static unsigned weight_of(std::uint64_t cell) { return static_cast<unsigned>(cell & 255U); }
  static std::uint64_t cost_of(std::uint64_t cell) { return (cell >> 9U) - 1; }
  static void offer(std::uint64_t& cell, std::uint64_t cost) {
    cell = (cost + 1) << 9U | weight_of(cell);
  }
  /// Less than a step wide, so that cells with one key never depend on each other.
  static std::uint64_t key_of(std::uint64_t cost) { return cost >> 17U; }
  static bool is_exact(std::uint64_t cell, std::uint64_t least_key) {
    return (cell & firm) != 0 && key_of(cost_of(cell)) < least_key;
  }
  static std::uint32_t pack(GridCell node) {
    return static_cast<std::uint32_t>(node.y << 16 | node.x);
  }
  static int offset_of(unsigned heading) {
    return headings[heading].y * tile_side + headings[heading].x;
  }
  static bool on_edge_of_tile(GridCell node) {
    return within_tile(node + GridCell{1, 1}).x < 2 || within_tile(node + GridCell{1, 1}).y < 2;
  }

  /// By heading: each neighbour, and what the step to it costs, or zero if there is none.
  struct Steps {
    std::uint64_t cells[8];
    std::uint64_t costs[8];

    WITS_DETAIL_INLINE std::uint64_t through(unsigned heading) const {
      const bool barred = (costs[heading] == 0) | ((cells[heading] & firm) == 0);
      return (cost_of(cells[heading]) + costs[heading]) | (0 - static_cast<std::uint64_t>(barred));
    }
    /// 8 if none has a way.
    unsigned best() const {
      unsigned found = 8;
      std::uint64_t least = unknown;
      for (unsigned heading = 0; heading < 8; ++heading) {
        if (through(heading) < least) least = through(found = heading);
      }
      return found;
    }
  };

  void restart(GridCell size) {
    pages_.reset(size);
    queue_.reset();
    doubts_ = 0;
  }

  std::uint64_t value(GridCell node) const {
    const std::uint64_t* const cell = pages_.find(node);
    return cell == nullptr ? 0 : *cell;
  }

  WITS_DETAIL_INLINE Steps steps_from(GridCell node, const std::uint64_t* cell) const {
    Steps steps;
    if (on_edge_of_tile(node)) {
      for (unsigned i = 0; i < 8; ++i) steps.cells[i] = value(node + headings[i]);
    } else {
      for (unsigned i = 0; i < 8; ++i) steps.cells[i] = cell[offset_of(i)];
    }
    const unsigned here = weight_of(*cell);
    WITS_DETAIL_UNROLL
    for (unsigned i = 0; i < 4; ++i) {
      const unsigned ahead = weight_of(steps.cells[i]);
      const unsigned across = weight_of(steps.cells[4 + i]);
      const unsigned left = weight_of(steps.cells[left_of(i)]);
      steps.costs[i] = here * ahead == 0 ? 0 : (here + ahead) * (straight_cost / 2);
      steps.costs[4 + i] =
          here * ahead * across * left == 0 ? 0 : (here + across) * (diagonal_cost / 2);
    }
    return steps;
  }

  void visit(const GridFootprint& body, std::uint32_t item, std::uint64_t key) {
    const GridCell node{static_cast<int>(item & 0xFFFFU), static_cast<int>(item >> 16U & 0x7FFFU)};
    std::uint64_t* const cell = pages_.find(node);
    doubts_ -= item / doubted;
    if (cell == nullptr || ((item & doubted) == 0 && (*cell & firm) != 0)) return;
    const bool on_edge = on_edge_of_tile(node);
    for (unsigned i = 0; i < 8 && on_edge; ++i) load(body, node + headings[i]);
    const Steps steps = steps_from(node, cell);
    std::uint64_t best = node == goal_ ? 0 : unknown;
    WITS_DETAIL_UNROLL
    for (unsigned i = 0; i < 8; ++i) best = lesser(best, steps.through(i));
    if (best > limit_) best = unknown;
    const std::uint64_t had = cost_of(*cell);
    if (best == had && (best == unknown || (*cell & firm) != 0)) return;

    offer(*cell, best);
    if (best > had) doubt_those_behind(node, steps, had);
    if (best > had || key_of(best) > key) {
      if (best != had && best != unknown) queue_.push(key_of(best), pack(node));
      return;
    }
    *cell |= firm;
    unsigned cheaper = 0;
    WITS_DETAIL_UNROLL
    for (unsigned i = 0; i < 8; ++i) {
      const bool gains = (steps.costs[i] != 0) & (best + steps.costs[i] < cost_of(steps.cells[i]));
      cheaper |= static_cast<unsigned>(gains) << i;
    }
    for (; cheaper != 0; cheaper &= cheaper - 1) {
      const auto i = static_cast<unsigned>(std::countr_zero(cheaper));
      const std::uint64_t cost = best + steps.costs[i];
      if (cost > limit_) continue;
      offer(on_edge ? *pages_.find(node + headings[i]) : cell[offset_of(i)], cost);
      queue_.push(key_of(cost), pack(node + headings[i]));
    }
  }

  void doubt(GridCell node, std::uint64_t cost) {
    queue_.push(key_of(cost), pack(node) | doubted);
    ++doubts_;
  }

  /// The neighbours whose way may have led through a node that used to cost `had`.
  void doubt_those_behind(GridCell node, const Steps& steps, std::uint64_t had) {
    for (unsigned i = 0; i < 8; ++i) {
      const std::uint64_t cost = cost_of(steps.cells[i]);
      if (steps.costs[i] != 0 && cost != unknown && cost >= had + steps.costs[i]) {
        doubt(node + headings[i], cost);
      }
    }
  }

  /// Makes sure that a node has a page, if it is on the map.
  WITS_DETAIL_INLINE void load(const GridFootprint& body, GridCell node) {
    if (pages_.find(node) == nullptr && is_within(node, pages_.size())) {
      pages_.add(tile_of(node));
      read_weights(body, tile_of(node), false);
    }
  }

  WITS_DETAIL_NOINLINE void read_weights(const GridFootprint& body, GridCell tile, bool edited) {
    std::uint64_t* const cells = pages_.find(tile * tile_side);
    if (cells == nullptr) return;
    const TileCells fits = body.fits(tile);
    for (int i = 0; i < tile_side * tile_side; ++i) {
      const GridCell node = tile * tile_side + GridCell{i % tile_side, i / tile_side};
      const auto weight = static_cast<unsigned>(fits.has(node) ? body.ground_weight(node) : 0);
      if (weight == weight_of(cells[i])) continue;
      cells[i] ^= weight ^ weight_of(cells[i]);
      if (edited && !is_swamped()) doubt_round(node);
    }
  }

  void take_edits(const GridFootprint& body) {
    version_ = body.map().version();
    if (cell_count() == 0 && seen_.tiles() != body.hashes().tiles()) seen_ = body.hashes();
    seen_.catch_up(body.hashes(), [&](GridCell tile) {
      // A wide body's node also depends on cells in the next tiles up.
      for (int i = 0; i < (side_ == 1 ? 1 : 4); ++i) {
        read_weights(body, tile - GridCell{i % 2, i / 2}, true);
      }
    });
  }

  /// No cost that an edit here changes can be, or come to be, below the least within two steps.
  void doubt_round(GridCell node) {
    std::uint64_t least = unknown;
    for (int i = 0; i < 25; ++i) {
      least = lesser(least, cost_of(value(node + GridCell{i % 5 - 2, i / 5 - 2})));
    }
    for (int i = 0; i < 9 && least != unknown; ++i) {
      const GridCell next = node + GridCell{i % 3 - 1, i / 3 - 1};
      if (pages_.find(next) != nullptr) doubt(next, least);
    }
  }

  /// So much has changed that starting again is cheaper. This also bounds the queue's memory.
  bool is_swamped() const { return doubts_ > cell_count() / 2 || queue_.size() > 8 * cell_count(); }

  Vec2 centre(GridCell node) const {
    const float half = static_cast<float>(side_) / 2;
    return {static_cast<float>(node.x) + half, static_cast<float>(node.y) + half};
  }

  /// The closest node with a way whose square holds the position.
  std::optional<GridCell> node_near(Point position) const {
    std::optional<GridCell> best;
    float least = huge;
    for (int i = 0; i < side_ * side_; ++i) {
      const GridCell node = cell_at(position) - GridCell{i % side_, i / side_};
      const float gap = length_squared(centre(node) - ground(position));
      if (gap < least && (value(node) & firm) != 0) {
        least = gap;
        best = node;
      }
    }
    return best;
  }

  CostPages pages_;
  CostQueue queue_;
  GridCell goal_;
  GridCell first_goal_;       // When the field last started afresh.
  std::uint32_t doubts_ = 0;  // In the queue.

  int side_ = 1;
  std::uint64_t limit_ = unknown - 1;
  // Of the map that the pages' weights are from. They only save comparing every page with it.
  std::optional<std::uint64_t> version_;
  GridHashes seen_;
};

}  // namespace wits::detail
