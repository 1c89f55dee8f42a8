// The sheep and wolves as a C++ user would write them without wits: a switch, and a k-d tree.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <nanoflann.hpp>
#include <random>
#include <string_view>
#include <utility>
#include <vector>
#include "bench/flock.hpp"
#include "bench/report.hpp"

namespace bench {

/// Whether a body at this offset, within 10 m, is heard or in the cone.
inline bool is_noticed(Vec2 offset, float squared, Vec2 facing) {
  const float ahead = dot(offset, facing);
  return squared <= 9 || ahead * std::abs(ahead) >= -0.25F * squared;
}

/// Every body of a field.
class KdTree {
 public:
  explicit KdTree(const Field& field) : field_(field), tree_(2, *this, {10}) {}

  void build() { tree_.buildIndex(); }

  /// Bodies and their squared distances, in any order.
  const auto& within(Vec2 centre, float radius) {
    const float at[2] = {centre.x, centre.y};
    tree_.radiusSearch(at, radius * radius, found_, nanoflann::SearchParams(32, 0, false));
    return found_;
  }
  /// Every body, in the order of the leaves.
  const auto& by_place() const { return tree_.vAcc; }

  // What nanoflann asks of a data set.
  std::size_t kdtree_get_point_count() const { return field_.all.size(); }
  float kdtree_get_pt(std::size_t i, std::size_t axis) const {
    return axis == 0 ? field_.all[i].position.x : field_.all[i].position.y;
  }
  static bool kdtree_get_bbox(auto& /*box*/) { return false; }

 private:
  const Field& field_;
  nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, KdTree>, KdTree, 2,
                                      std::uint32_t>
      tree_;
  std::vector<std::pair<std::uint32_t, float>> found_;
};

/// What every animal knows and does.
class Minds {
 public:
  enum Mode : std::uint8_t { flee, eat, flock, wander, chase, modes };

  explicit Minds(Field& field)
      : field_(field),
        minds_(field.animals()),
        second_(static_cast<int>(std::lround(1 / field.tick_seconds))) {
    for (std::uint32_t i = 0; i < field_.animals(); ++i) minds_[i].home = field_.position(i);
  }

  void notice(std::uint32_t self, int kind, const Body& seen, int now) {
    minds_[self].known[kind] = {seen.position, seen.facing * seen.speed,
                                now + (kind == 1 ? 4 : 2) * second_};
  }

  void decide(std::uint32_t self, int now) {
    Mind& mind = minds_[self];
    const auto& [mate, predator, food] = mind.known;
    const Vec2 here = field_.position(self);
    const auto go = [&](Vec2 to, float speed) { field_.apply(self, {to, speed}); };
    Mode mode = wander;
    if (self >= field_.sheep_count)
      mode = mate.until >= now ? chase : wander;
    else if (predator.until >= now && is_threatened(mind, here, now))
      mode = flee;
    else if (food.until >= now && !is_unsafe(mind, here, food.position, now))
      mode = eat;
    else if (mate.until >= now && distance(here, mind.home) < 30)
      mode = flock;
    const bool fresh = std::exchange(mind.mode, mode) != mode;
    const auto stroll = [&] {
      if (fresh || field_.motors[self].speed == 0) go(here + Vec2{step_(dice_), step_(dice_)}, 1);
    };
    // As FlockWithFriends, it rests rather than turn back on itself.
    const auto drift = [&](Vec2 to) {
      const Body& body = field_.all[self];
      if (body.speed == 0 || dot(to - here, body.facing) >= 0) return go(to, 2);
      field_.apply(self, wits::Stop{});
      mind.rests_until = now + 2 * second_;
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
        else if (!fresh && now < mind.rests_until)
          break;
        else if (gap < 2)
          drift(mate.position + mate.velocity + normalized(here - mate.position) * 2);
        else if (length_squared(mate.velocity) > 0.25F)
          drift(here + mate.velocity);
        else
          stroll();
        break;
      default:
        stroll();
    }
  }

  /// The two sides draw different random numbers, so they are held to the same share of each
  /// action.
  void require_like(const auto& system) const {
    constexpr std::string_view names[] = {"FleePredator", "GotoFood", "FlockWithFriends",
                                          "WanderSimple", "Chase"};
    std::array<double, modes> difference{};
    for (const Mind& mind : minds_) ++difference.at(mind.mode);
    system.for_each_creature([&](std::uint32_t /*body*/, const auto& creature) {
      for (std::size_t i = 0; i < modes; ++i)
        difference[i] -= creature.running_name() == names[i] ? 1 : 0;
    });
    for (std::size_t i = 0; i < modes; ++i) {
      require(std::abs(difference[i]) < 0.03 * field_.animals(),
              fmt::format("as many run {} on both sides ({:+})", names[i], difference[i]));
    }
  }

 private:
  struct Memory {
    Vec2 position;
    Vec2 velocity;
    int until = 0;
  };
  struct Mind {
    Vec2 home;
    Memory known[3];  // By kind: sheep, wolf, grass.
    int rests_until = 0;
    Mode mode = modes;
  };

  /// As FleePredator: it bolts within 12 m, and stops at 15, or farther from a wolf that is coming.
  bool is_threatened(const Mind& mind, Vec2 here, int now) const {
    const Memory& hunter = mind.known[1];
    const float gap = distance(here, hunter.position);
    if (gap < 12 || mind.mode != flee) return gap < 12;
    const float seconds =
        static_cast<float>(now + 4 * second_ - hunter.until) * field_.tick_seconds + 2;
    const float gained = dot(hunter.velocity, here - hunter.position) / gap * seconds;
    return gap < 15 + std::clamp(gained, 0.0F, 7.5F);
  }

  /// As GotoFood, it does not go back towards a wolf that it has just fled from.
  static bool is_unsafe(const Mind& mind, Vec2 here, Vec2 food, int now) {
    const Memory& hunter = mind.known[1];
    return hunter.until >= now &&
           distance(food, hunter.position) < std::min(12.75F, distance(here, hunter.position));
  }

  Field& field_;
  std::vector<Mind> minds_;
  int second_;  // In ticks.
  std::minstd_rand dice_;
  std::uniform_real_distribution<float> step_{-5, 5};
};

}  // namespace bench
