// What a C++ user would glue together: a nanoflann k-d tree and a hand-written switch.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <nanoflann.hpp>
#include <random>
#include <utility>
#include <vector>
#include "bench/flock.hpp"

namespace bench {
inline namespace BENCH_BUILD {

class Baseline {
 public:
  enum Mode : std::uint8_t { flee, eat, flock, wander, chase, modes };

  explicit Baseline(Field start)
      : field_(std::move(start)), minds_(field_.animals()), tree_(2, *this, {10}) {
    for (std::uint32_t i = 0; i < field_.animals(); ++i) minds_[i].home = field_.position(i);
  }

  void tick(int times = 1) {
    for (int t = 0; t < times; ++t) {
      ++now_;
      tree_.buildIndex();
      for (std::uint32_t i = 0; i < field_.animals(); ++i) think(i);
      for (std::uint32_t i = 0; i < field_.animals(); ++i) field_.move(i);
    }
  }

  std::array<double, modes> counts() const {
    std::array<double, modes> found{};
    for (const Mind& mind : minds_) ++found[mind.mode];
    return found;
  }

  // What nanoflann asks of a data set.
  std::size_t kdtree_get_point_count() const { return field_.all.size(); }
  float kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return axis == 0 ? field_.all[i].position.x : field_.all[i].position.y;
  }
  static bool kdtree_get_bbox(auto& /*box*/) { return false; }

 private:
  struct Memory {
    Vec2 position;
    Vec2 velocity;
    int until = 0;
  };
  struct Mind {
    Vec2 home;
    Memory known[3];  // By kind: sheep, wolf, grass.
    Mode mode = modes;
  };

  void look(std::uint32_t self, Mind& mind) {
    const Body& body = field_.all[self];
    const float at[2] = {body.position.x, body.position.y};
    tree_.radiusSearch(at, 100.0F, found_, nanoflann::SearchParams(32, 0, false));
    float best[3] = {1e9F, 1e9F, 1e9F};
    const Body* nearest[3] = {};
    for (const auto& [other, squared] : found_) {
      const Body& seen = field_.all[other];
      const int kind = std::countr_zero(seen.kinds.bits);
      if (other == self || squared >= best[kind]) continue;
      const float ahead = dot(seen.position - body.position, body.facing);
      if (squared > 9 && ahead * std::abs(ahead) < -0.25F * squared) continue;
      best[kind] = squared;
      nearest[kind] = &seen;
    }
    for (int kind = 0; kind < 3; ++kind) {
      if (nearest[kind] == nullptr) continue;
      mind.known[kind] = {nearest[kind]->position, nearest[kind]->facing * nearest[kind]->speed,
                          now_ + (kind == 1 ? 40 : 20)};
    }
  }

  /// As FleePredator: it bolts within 12 m, and stops at 15, or farther from a wolf that is coming.
  bool is_threatened(const Mind& mind, Vec2 here) const {
    const Memory& hunter = mind.known[1];
    const float gap = distance(here, hunter.position);
    if (gap < 12 || mind.mode != flee) return gap < 12;
    const float seconds = static_cast<float>(now_ + 40 - hunter.until) * tick_seconds + 2;
    const float gained = dot(hunter.velocity, here - hunter.position) / gap * seconds;
    return gap < 15 + std::clamp(gained, 0.0F, 7.5F);
  }

  /// As GotoFood, it does not go back towards a wolf that it has just fled from.
  bool is_unsafe(const Mind& mind, Vec2 here, Vec2 food) const {
    const Memory& hunter = mind.known[1];
    return hunter.until >= now_ &&
           distance(food, hunter.position) < std::min(12.75F, distance(here, hunter.position));
  }

  void think(std::uint32_t self) {
    Mind& mind = minds_[self];
    look(self, mind);
    const auto& [mate, predator, food] = mind.known;
    const Vec2 here = field_.position(self);
    const auto go = [&](Vec2 to, float speed) { field_.apply(self, {to, speed}); };
    Mode mode = wander;
    if (self >= field_.sheep_count)
      mode = mate.until >= now_ ? chase : wander;
    else if (predator.until >= now_ && is_threatened(mind, here))
      mode = flee;
    else if (food.until >= now_ && !is_unsafe(mind, here, food.position))
      mode = eat;
    else if (mate.until >= now_ && distance(here, mind.home) < 30)
      mode = flock;
    const bool fresh = std::exchange(mind.mode, mode) != mode;
    const auto stroll = [&] {
      if (fresh || field_.motors[self].speed == 0) go(here + Vec2{step_(dice_), step_(dice_)}, 1);
    };
    const float gap = mode == flock || mode == chase ? distance(here, mate.position) : 0;
    switch (mode) {
      case flee:
        go(here + normalized(here - predator.position) * 3, 4);
        break;
      case eat:
        go(food.position, 2);
        break;
      case chase:
        go(mate.position + mate.velocity * std::min(1.0F, gap / 3), 3);
        break;
      case flock:
        if (gap > 6)
          go(mate.position + mate.velocity, 2);
        else if (gap < 2)
          go(mate.position + mate.velocity + normalized(here - mate.position) * 2, 2);
        else if (length_squared(mate.velocity) > 0.25F)
          go(here + mate.velocity, 2);
        else
          stroll();
        break;
      default:
        stroll();
    }
  }

  Field field_;
  std::vector<Mind> minds_;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Baseline>, Baseline, 2,
                                      std::uint32_t>
      tree_;
  std::vector<std::pair<std::uint32_t, float>> found_;
  std::minstd_rand dice_;
  std::uniform_real_distribution<float> step_{-5, 5};
  int now_ = 0;
};

}  // namespace BENCH_BUILD
}  // namespace bench
