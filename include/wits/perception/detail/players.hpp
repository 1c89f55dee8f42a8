// Where the players are this tick, in a k-d tree, so that the closest of thousands is cheap to
// find.
#pragma once

#include <cstddef>
#include <utility>
#include <wits/perception/detail/body_layer.hpp>

namespace wits::detail {

class PlayerTree {
 public:
  struct Closest {
    const IndexedBody* player = nullptr;
    float distance_squared = huge;
  };

  explicit PlayerTree(Memory* memory) : players_(memory) {}

  const Array<IndexedBody>& all() const { return players_; }

  template <class W>
  void update(const W& world, const Array<EntityId>& ids) {
    players_.clear();
    players_.reserve(ids.size());
    for (const EntityId id : ids) {
      if (!alive(world, id)) continue;
      const Vec3 at = position_of(world, id);
      if (in_world(at)) players_.push_back({at, id});
    }
    build(players_.begin(), players_.end(), true);
  }

  /// Ties go to the lower id. `guess`, such as a neighbour's answer, only makes it faster.
  Closest closest(Vec3 to, const IndexedBody* guess = nullptr) const {
    Closest best;
    if (guess != nullptr) consider(*guess, to, best);
    search(players_.begin(), players_.end(), true, to, best);
    return best;
  }

  /// To the closest. Among many players, it keeps that one in `guess` for the next call.
  WITS_DETAIL_INLINE float distance_from(Vec3 at, const IndexedBody*& guess) const {
    float squared = huge;
    if (players_.size() <= 2 * leaf_size) {
      for (const IndexedBody& player : players_)
        squared = lesser(squared, length_squared(player.position - at));
    } else {
      const Closest found = closest(at, guess);
      guess = found.player;
      squared = found.distance_squared;
    }
    return root(squared);
  }

 private:
  static constexpr std::ptrdiff_t leaf_size = 6;

  static float along(Vec3 at, bool x_axis) { return x_axis ? at.x : at.y; }

  /// Puts the median in the middle, then does the same to each half.
  static void build(IndexedBody* first, IndexedBody* last, bool x_axis) {
    if (last - first <= leaf_size) return;
    const std::ptrdiff_t middle = (last - first) / 2;
    select_nth(first, first + middle, last,
               [=](const IndexedBody& player) { return along(player.position, x_axis); });
    build(first, first + middle, !x_axis);
    build(first + middle + 1, last, !x_axis);
  }

  static void consider(const IndexedBody& player, Vec3 to, Closest& best) {
    const float squared = length_squared(player.position - to);
    if (squared <= best.distance_squared &&
        (squared < best.distance_squared || best.player == nullptr ||
         player.id < best.player->id)) {
      best = {&player, squared};
    }
  }

  static void search(const IndexedBody* first, const IndexedBody* last, bool x_axis, Vec3 to,
                     Closest& best) {
    for (; last - first > leaf_size; x_axis = !x_axis) {
      const IndexedBody* const middle = first + (last - first) / 2;
      const float gap = along(to, x_axis) - along(middle->position, x_axis);
      const bool below = gap < 0;
      if (gap * gap <= best.distance_squared) {
        search(below ? first : middle + 1, below ? middle : last, !x_axis, to, best);
        if (gap * gap > best.distance_squared) return;
        consider(*middle, to, best);
        first = below ? middle + 1 : first;
        last = below ? last : middle;
      } else {
        first = below ? first : middle + 1;
        last = below ? middle : last;
      }
    }
    for (; first != last; ++first) consider(*first, to, best);
  }

  Array<IndexedBody> players_;
};

}  // namespace wits::detail
