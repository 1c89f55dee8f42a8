// A* over the polygons of a navmesh, one polygon at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <wits/adapters/detail/detour_mesh.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/result.hpp>

namespace wits::detail {

/// Detour can slice a search too, but keeps it inside the query, where it can be neither copied for
/// a rollback nor saved, and where the game's own next query would wipe it.
class DetourFrontier {
 public:
  struct Node {
    OnMesh entry;  ///< The polygon, and where the best way so far comes into it.
    float cost = 0;
    float total = 0;  ///< With the least that the rest of the way can cost.
    std::uint32_t parent = none;
    bool closed = false;

    WITS_FIELDS(entry, cost, total, parent, closed)
  };

  explicit DetourFrontier(Memory* memory) : nodes_(memory), index_(memory), open_(memory) {}

  /// The first is the start.
  const Array<Node>& nodes() const { return nodes_; }
  /// Whether polygons were left out for want of nodes.
  bool overflowed() const { return overflowed_; }

  void clear() {
    nodes_.clear();
    open_.clear();
    index_.clear(0);
    overflowed_ = false;
  }

  void start(const OnMesh& at) {
    clear();
    offer({.entry = at}, 1);
  }

  /// Closes the most promising node and returns its number, or `none` if there are no more.
  std::uint32_t expand(const DetourMesh& mesh, const OnMesh& goal) {
    const std::uint32_t number = pop();
    if (number == none) return none;
    const Node node = nodes_[number];
    const std::optional<Polygon> here = mesh.polygon(node.entry.polygon);
    if (!here || here->ref == goal.polygon) return number;
    const Polygon before = mesh.polygon(node.parent != none ? nodes_[node.parent].entry.polygon : 0)
                               .value_or(Polygon{});
    mesh.for_each_exit(*here, [&](const Polygon& next, const Portal& portal) {
      if (next.ref == before.ref) return;
      const Point at = best_crossing(portal, node.entry.at, goal.at);
      const float cost = node.cost + mesh.cost(node.entry.at, at, *here, before, next);
      const float rest = next.ref == goal.polygon ? mesh.cost(at, goal.at, next, *here, {})
                                                  : distance(at, goal.at);
      if (finite(cost + rest)) offer({{next.ref, at}, cost, cost + rest, number}, mesh.most_nodes);
    });
    return number;
  }

  WITS_FIELDS(nodes_, overflowed_)

  Result<> after_load() {
    open_.clear();
    index_.clear(0);
    for (std::uint32_t number = 0; number < nodes_.size(); ++number) {
      const Node& node = nodes_[number];
      const bool rooted = number == 0 ? node.parent == none : node.parent < nodes_.size();
      if (!rooted || !finite(node.total) || find(node.entry.polygon) != none)
        return Error{"a navmesh search has a node with no parent or no cost, or has one twice"};
      index_.insert(number, KeyOf{nodes_});
      if (!node.closed) push(number);
    }
    return {};
  }

 private:
  struct Candidate {
    float total = 0;
    std::uint32_t number = 0;

    /// No two tie, so the order does not depend on how the heap was built.
    static bool is_worse(const Candidate& a, const Candidate& b) {
      return a.total != b.total ? a.total > b.total : a.number < b.number;
    }
  };
  struct KeyOf {
    const Array<Node>& nodes;
    std::uint64_t operator()(std::uint32_t number) const { return nodes[number].entry.polygon; }
  };

  /// The point of the portal by which the way from `from` to `to` is shortest.
  static Point best_crossing(const Portal& portal, Point from, Point to) {
    const Vec3 along = normalized(portal.right - portal.left);
    const float from_along = dot(from - portal.left, along);
    const float to_along = dot(to - portal.left, along);
    const float from_off = distance(from, portal.left + along * from_along);
    const float to_off = distance(to, portal.left + along * to_along);
    const float share = from_off / greater(from_off + to_off, 1e-6F);
    return portal.left + along * clamp(from_along + (to_along - from_along) * share, 0.0F,
                                       distance(portal.left, portal.right));
  }

  std::uint32_t find(dtPolyRef ref) const {
    return index_.find(ref, [&](std::uint32_t i) { return nodes_[i].entry.polygon == ref; });
  }

  void offer(const Node& node, std::size_t most_nodes) {
    std::uint32_t number = find(node.entry.polygon);
    if (number != none) {
      if (nodes_[number].closed || nodes_[number].total <= node.total) return;
      nodes_[number] = node;
    } else if (nodes_.size() < most_nodes) {
      number = static_cast<std::uint32_t>(nodes_.size());
      if (!index_.has_room(nodes_.size() + 1)) widen_index();
      nodes_.push_back(node);
      index_.insert(number, KeyOf{nodes_});
    } else {
      overflowed_ = true;
      return;
    }
    push(number);
  }

  /// In the memory of the largest search so far. Starting small keeps a short search short.
  void widen_index() {
    index_.clear(4 * nodes_.size());
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) index_.insert(i, KeyOf{nodes_});
  }

  void push(std::uint32_t number) {
    open_.push_back({nodes_[number].total, number});
    std::push_heap(open_.begin(), open_.end(), Candidate::is_worse);
  }

  /// A node that was bettered is in the heap more than once.
  std::uint32_t pop() {
    while (!open_.empty()) {
      std::pop_heap(open_.begin(), open_.end(), Candidate::is_worse);
      const std::uint32_t number = open_.back().number;
      open_.pop_back();
      if (!std::exchange(nodes_[number].closed, true)) return number;
    }
    return none;
  }

  Array<Node> nodes_;
  bool overflowed_ = false;

  HashIndex index_;
  Array<Candidate> open_;
};

}  // namespace wits::detail
