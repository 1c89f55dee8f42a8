// FleePredator's choice of where to run, among several threats or among walls.
#pragma once

#include <cstddef>
#include <wits/actions/hazards.hpp>

namespace wits::detail {

/// Every run that it offers ends farther from the nearest threat than it began. So a creature whose
/// threats stand still never runs to and fro: it gets away, or runs out of runs.
class Escape {
 public:
  explicit Escape(const Context& self) : self_(self), here_(ground(self.position())) {}

  /// Those past its room are dropped, so add the nearest first.
  void add(Point threat) {
    for (std::size_t i = 0; i < count_; ++i) {
      if (threats_[i] == ground(threat)) return;
    }
    if (count_ == capacity) return;
    threats_[count_++] = ground(threat);
    gap_ = lesser(gap_, distance(here_, ground(threat)));
  }
  std::size_t threats() const { return count_; }

  /// To break out it will pass a threat at a third of its present distance, but not brush it.
  bool dares(Point to) const {
    return passes_at(ground(to)) >= clamp(gap_ / 3, lesser(0.99F * gap_, 0.8F), 3.0F);
  }

  /// Whether to go on with the run that it is on: yes, unless that leads nearer to a threat. Even
  /// then `best` favours it.
  bool keeps_to(Point present) {
    consider(present, 1.5F);
    return best_ == present && passes_at(ground(present)) > gap_ - 0.1F;
  }

  /// The end of the best run of at most `farthest` metres. With none, where it stands.
  Point best(Vec2 away, float farthest) {
    // The turns are from the world's axes, along which most passages lie.
    constexpr Vec2 turn = rotated(Vec2{1, 0}, 22.5F);
    float metres = farthest;
    while (metres > 0.6F && gap_ + metres > score_ + 1) {
      consider(self_.position() + lifted(away * metres), 0.1F);
      Vec2 way{1, 0};
      for (int i = 0; i < 16; ++i) {
        consider(self_.position() + lifted(way * metres), 0);
        way = {way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x};
      }
      metres /= 2;
    }
    return best_;
  }

 private:
  static constexpr std::size_t capacity = 12;

  float passes_at(Vec2 to) const {
    float least = huge;
    for (std::size_t i = 0; i < count_; ++i)
      least = lesser(least, closest_approach(here_, to, threats_[i]));
    return least;
  }

  WITS_DETAIL_INLINE void consider(Point to, float bonus) {
    float squared = huge;
    for (std::size_t i = 0; i < count_; ++i)
      squared = lesser(squared, length_squared(ground(to) - threats_[i]));
    const float gap = root(squared);
    if (gap >= gap_ + 0.5F && gap + bonus > score_) weigh(to, gap + bonus);
  }

  /// The engine is asked last, and only about a run that would win.
  void weigh(Point to, float safety) {
    const float score = safety - 1.5F * (gap_ - passes_at(ground(to)));
    if (score <= score_ || !dares(to) || leads_into_obstacle(self_, to) || !self_.can_walk(to))
      return;
    score_ = score;
    best_ = to;
  }

  const Context& self_;
  Vec2 here_;
  Vec2 threats_[capacity];
  std::size_t count_ = 0;
  float gap_ = huge;  // To the nearest threat.
  float score_ = -huge;
  Point best_ = self_.position();
};

}  // namespace wits::detail
