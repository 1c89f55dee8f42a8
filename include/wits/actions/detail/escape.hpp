// FleePredator's choice of where to run, among several threats or among walls.
#pragma once

#include <optional>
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

  /// The best run of at most `farthest` metres. It keeps to `present`, the one that it is on,
  /// unless that leads nearer to a threat, and favours it even then.
  std::optional<Point> best(Vec2 away, float farthest, const std::optional<Point>& present) {
    if (present) consider(*present, 1.5F);
    if (best_ && passes_at(ground(*best_)) > gap_ - 0.1F) return best_;
    // The turns are from the world's axes, along which most passages lie.
    constexpr Vec2 turn = rotated(Vec2{1, 0}, 22.5F);
    for (float metres = farthest; metres > 0.6F && gap_ + metres > score_; metres /= 2) {
      consider(self_.position() + lifted(away * metres), 0.1F);
      Vec2 way{1, 0};
      for (int i = 0; i < 16; ++i) {
        consider(self_.position() + lifted(way * metres), 0);
        way = {way.x * turn.x - way.y * turn.y, way.x * turn.y + way.y * turn.x};
      }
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

  /// The engine is asked last, and only about a run that would win.
  void consider(Point to, float bonus) {
    float gap = huge;
    for (std::size_t i = 0; i < count_; ++i) gap = lesser(gap, distance(ground(to), threats_[i]));
    if (gap < gap_ + 0.5F || gap + bonus <= score_) return;
    const float score = gap + bonus - 1.5F * (gap_ - passes_at(ground(to)));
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
  std::optional<Point> best_;
};

}  // namespace wits::detail
