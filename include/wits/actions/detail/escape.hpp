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
    const Vec2 offset = ground(threat) - here_;
    for (std::size_t i = 0; i < count_; ++i) {
      if (threats_[i] == offset) return;
    }
    if (count_ == capacity) return;
    threats_[count_++] = offset;
    gap_ = lesser(gap_, length(offset));
  }
  std::size_t threats() const { return count_; }

  /// Rules out the runs that would turn it about from this course.
  void hold_course(Vec2 course) { course_ = normalized(course); }

  /// To break out it will pass a threat at a third of its present distance, but not brush it.
  bool dares(Point to) const { return run_to(to).passes_at >= least_pass(); }

  /// Whether to go on with the run that it is on: yes, unless that leads nearer to a threat. Even
  /// then `best` favours it.
  bool keeps_to(Point present) {
    const Run run = run_to(present);
    return take(present, score_of(run, 1.5F, least_pass())) && run.passes_at > gap_ - 0.1F;
  }

  /// The end of the best run of at most `farthest` metres. With none, where it stands.
  Point best(Vec2 away, float farthest) {
    float metres = farthest;
    while (metres > 0.6F && gap_ + metres > score_ + 1) {
      const Point straight = self_.position() + lifted(away * metres);
      take(straight, score_of(run_to(straight), 0.1F, least_pass()));
      try_all_ways(metres);
      metres /= 2;
    }
    return best_;
  }

 private:
  static constexpr std::size_t capacity = 12;
  static constexpr std::size_t way_count = 16;

  /// How far the nearest threat is from a run's end, and from anywhere on it.
  struct Run {
    float ends_at;
    float passes_at;
  };

  /// They are turns from the world's axes, along which most passages lie.
  struct Ways {
    float x[way_count];
    float y[way_count];

    constexpr Ways() : x{}, y{} {
      for (std::size_t i = 0; i < way_count; ++i) {
        const Vec2 way = rotated(Vec2{1, 0}, 22.5F * static_cast<float>(i));
        x[i] = way.x;
        y[i] = way.y;
      }
    }
  };

  /// Lessens a run's two distances, as squares, by one threat's.
  WITS_DETAIL_INLINE static void meet(Vec2 way, float metres, Vec2 threat, float& ends_at,
                                      float& passes_at) {
    const float along = dot(way, threat);
    const float aside = cross(way, threat);
    const float past = along - metres;
    const float off_the_run = along - clamp(along, 0.0F, metres);
    ends_at = lesser(ends_at, aside * aside + past * past);
    passes_at = lesser(passes_at, aside * aside + off_the_run * off_the_run);
  }

  Run run_to(Point to) const {
    const Vec2 course = ground(to) - here_;
    const float metres = length(course);
    const Vec2 way = metres > 0 ? course / metres : Vec2{1, 0};
    Run run{huge, huge};
    for (std::size_t i = 0; i < count_; ++i)
      meet(way, metres, threats_[i], run.ends_at, run.passes_at);
    return {root(run.ends_at), root(run.passes_at)};
  }

  float least_pass() const { return clamp(gap_ / 3, lesser(0.99F * gap_, 0.8F), 3.0F); }

  /// The lowest of all, for a run that gains too little or that it does not dare.
  WITS_DETAIL_INLINE float score_of(Run run, float bonus, float least_pass) const {
    const float margin = lesser(run.ends_at - (gap_ + 0.5F), run.passes_at - least_pass);
    const float score = run.ends_at + bonus - 1.5F * (gap_ - run.passes_at);
    return lesser(score, margin < 0 ? -huge : huge);
  }

  /// Best first, so that the engine is asked about as few as can be. Its loops vectorise.
  void try_all_ways(float metres) {
    static constexpr Ways ways;
    float ends_at[way_count];
    float passes_at[way_count];
    for (std::size_t i = 0; i < way_count; ++i) ends_at[i] = passes_at[i] = huge;
    for (std::size_t t = 0; t < count_; ++t) {
      for (std::size_t i = 0; i < way_count; ++i)
        meet({ways.x[i], ways.y[i]}, metres, threats_[t], ends_at[i], passes_at[i]);
    }
    float scores[way_count];
    for (float& squared : ends_at) squared = root(squared);
    for (float& squared : passes_at) squared = root(squared);
    const float least = least_pass();
    for (std::size_t i = 0; i < way_count; ++i)
      scores[i] = score_of({ends_at[i], passes_at[i]}, 0, least);
    for (;;) {
      std::size_t top = 0;
      float highest = scores[0];
      for (std::size_t i = 1; i < way_count; ++i) {
        top = scores[i] > highest ? i : top;
        highest = greater(highest, scores[i]);
      }
      const Point to = self_.position() + Vec3{ways.x[top], ways.y[top], 0} * metres;
      if (!(highest > score_) || take(to, highest)) return;
      scores[top] = -huge;
    }
  }

  /// Makes it the best run, if it is that and is open.
  bool take(Point to, float score) {
    if (course_ != Vec2{} && dot(normalized(ground(to) - here_), course_) < -0.4F) return false;
    if (!(score > score_) || leads_into_obstacle(self_, to) || !self_.can_walk(to)) return false;
    score_ = score;
    best_ = to;
    return true;
  }

  const Context& self_;
  Vec2 here_;
  Vec2 course_;
  Vec2 threats_[capacity];  // From here.
  std::size_t count_ = 0;
  float gap_ = huge;  // To the nearest threat.
  float score_ = -huge;
  Point best_ = self_.position();
};

}  // namespace wits::detail
