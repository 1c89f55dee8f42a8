// Seeded scenes for perception, engines that show them in each way, and a brute force to check by.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <utility>
#include <vector>
#include <wits/agent/ai_player.hpp>
#include "support/test_world.hpp"

namespace scenes {

using namespace wits;

inline constexpr Kinds kinds_in_use[] = {kind(0), kind(1), kind(2), kind(17), kind(31)};

/// For each of `kinds_in_use`, what was noticed of it.
using View = std::vector<std::vector<Sighting>>;

/// Only looks, and keeps what it saw. With no veto, its rays are cast a batch at a time.
struct Watcher : AIPlayer<Watcher, Keys<>, Actions<>> {
  Senses senses;
  View view;

  void analyze_world(const Percepts& seen) {
    view.clear();
    for (const Kinds one : kinds_in_use) {
      const Sightings all = seen.all(one);
      view.emplace_back(all.begin(), all.end());
    }
  }
  void choose_action(auto& /*choice*/) const {}
};

struct Eye : Watcher {
  std::uint64_t veto_every = 0;

  bool ignores(const Sighting& sighting, Kinds /*kinds*/) const {
    return veto_every != 0 && sighting.id.value() % veto_every == 0;
  }
};

/// Hands over its bodies and says which have changed.
struct Tracked : test::World {
  std::vector<Handle> changed;
  mutable std::size_t reads = 0;
  std::function<void(Vec3 to)> on_ray;

  bool line_clear(Vector from, Vector to) const {
    if (on_ray) on_ray(to);
    return World::line_clear(from, to);
  }
  Vector position(Handle id) const { return ++reads, World::position(id); }
  void take_changed_bodies(auto&& visit) {
    for (const Handle id : std::exchange(changed, {})) visit(id);
  }
};

/// Hands over its bodies, and has none of the optional members.
struct Plain : test::World {
  void loudness() = delete;
};

/// Gives no more than was asked for, in the order of `living`, and some bodies twice.
struct Queried : test::BaseWorld {
  void for_each_within(Vector centre, float radius, auto&& visit) const {
    for (const Handle id : living) {
      if (!(distance(position(id), centre) <= radius)) continue;
      visit(id);
      if (id.value() % 5 == 0) visit(id);
    }
  }
};

struct Recipe {
  unsigned bodies = 150;
  float side = 40;
  float lattice = 0;  ///< Snaps positions, for ties, coincident bodies and cell edges.
  float height = 0;
  float scatter = 0;  ///< Bodies stand in eight clusters up to this far from the origin.
  unsigned walls = 0;
  bool mixed_kinds = false;
  bool quotas = false;
  bool vetoes = false;
  bool loudness = false;
  bool broken = false;  ///< Some positions are NaN, infinite or out of the world.
};

inline Point place(const Recipe& recipe, Random& random) {
  Vec3 at{random.uniform(-0.5F, 0.5F) * recipe.side, random.uniform(-0.5F, 0.5F) * recipe.side,
          random.uniform() * recipe.height};
  for (float* part : {&at.x, &at.y, &at.z}) {
    if (recipe.lattice != 0) *part = std::floor(*part / recipe.lattice) * recipe.lattice;
  }
  Random cluster(random.below(8));
  at += Vec3{cluster.uniform(-1, 1), cluster.uniform(-1, 1), 0} * recipe.scatter;
  if (recipe.broken && random.chance(0.08F)) {
    using Limits = std::numeric_limits<float>;
    const float bad[] = {Limits::quiet_NaN(), Limits::infinity(), -3e38F, 1e12F};
    float* const parts[] = {&at.x, &at.y, &at.z};
    float* const part = parts[random.below(3)];
    *part = bad[random.below(4)];
  }
  return at;
}

inline test::Body body(const Recipe& recipe, Random& random) {
  test::Body made{kinds_in_use[random.chance(0.6F) ? 0 : random.below(5)], place(recipe, random)};
  if (recipe.mixed_kinds && random.chance(0.3F))
    made.kinds = made.kinds | kinds_in_use[random.below(5)];
  if (recipe.mixed_kinds && random.chance(0.05F)) made.kinds = {};
  made.facing = random.direction();
  if (recipe.height != 0) made.facing.z = random.uniform(-1, 1);
  made.facing = made.facing * (random.chance(0.05F) ? 0 : random.uniform(0.1F, 9));
  made.velocity = random.direction();
  if (recipe.loudness) made.loudness = random.chance(0.2F) ? 0 : random.uniform(0, 6);
  return made;
}

inline Eye eye(const Recipe& recipe, Random& random) {
  constexpr float sights[] = {10, 10, 10, 10, 0, 2, 25, 300};
  constexpr float angles[] = {20, 100, 170, 240, 350, 360};
  constexpr float hearings[] = {0, 3, 3, 12};
  Eye made;
  for (const Kinds one : kinds_in_use) {
    if (random.chance(0.8F)) made.senses.interests = made.senses.interests | one;
  }
  made.senses.sight = sights[random.below(8)];
  made.senses.fov_degrees = angles[random.below(6)];
  made.senses.hearing = hearings[random.below(4)];
  if (recipe.quotas && random.chance(0.7F)) {
    made.senses.quotas[0] = {kinds_in_use[0], static_cast<std::uint8_t>(random.below(50))};
    made.senses.quotas[1] = {kinds_in_use[1] | kinds_in_use[4], 3};
  }
  if (recipe.vetoes) made.veto_every = random.below(4);
  return made;
}

inline bool in_play(Vec3 at) {
  return std::abs(at.x) <= 1e8F && std::abs(at.y) <= 1e8F && std::abs(at.z) <= 1e8F;
}

inline double degrees_between(Vec3 a, Vec3 b) {
  const auto product = [](Vec3 p, Vec3 q) {
    return double{p.x} * q.x + double{p.y} * q.y + double{p.z} * q.z;
  };
  const double lengths = std::sqrt(product(a, a) * product(b, b));
  return lengths == 0 ? 0 : std::acos(std::clamp(product(a, b) / lengths, -1.0, 1.0)) * 57.29577951;
}

/// Nothing if a body is so close to the cone's edge that rounding decides.
inline std::optional<View> brute_force(const test::BaseWorld& world, EntityId self, const Eye& eye,
                                       Tick now) {
  const test::Body& own = world[self];
  const Senses& senses = eye.senses;
  std::vector<std::pair<float, EntityId>> aware;
  for (const EntityId id : world.living) {
    const test::Body& other = world[id];
    if (id == self || !in_play(other.position) || eye.ignores({.id = id}, {})) continue;
    const float squared = length_squared(other.position - own.position);
    const float earshot = senses.hearing * std::min(other.loudness, 4.0F);
    if (squared > earshot * earshot) {
      if (squared > senses.sight * senses.sight) continue;
      const double outside =
          degrees_between(own.facing, other.position - own.position) - senses.fov_degrees / 2.0;
      if (senses.fov_degrees < 360 && std::abs(outside) < 1e-3) return {};
      if (outside > 1e-3 || !world.line_clear(own.position, other.position)) continue;
    }
    aware.emplace_back(squared, id);
  }
  std::sort(aware.begin(), aware.end());
  View view;
  for (const Kinds one : kinds_in_use) {
    std::size_t quota = 1;
    for (const Quota& named : senses.quotas) quota = named.kinds & one ? named.count : quota;
    std::vector<Sighting>& list = view.emplace_back();
    for (const auto& [squared, id] : aware) {
      if (!(world[id].kinds & one & senses.interests) || list.size() == quota) continue;
      list.push_back({id, world[id].position, world[id].velocity, std::sqrt(squared), now});
      // Two squares can have one root.
      for (std::size_t i = list.size() - 1;
           i > 0 && list[i].distance == list[i - 1].distance && list[i].id < list[i - 1].id; --i) {
        std::swap(list[i], list[i - 1]);
      }
    }
  }
  return view;
}

/// Every field must be exactly equal.
inline bool same(const View& a, const View& b) {
  const auto same_list = [](const std::vector<Sighting>& p, const std::vector<Sighting>& q) {
    return std::equal(p.begin(), p.end(), q.begin(), q.end(), [](const auto& x, const auto& y) {
      return x.id == y.id && x.position == y.position && x.velocity == y.velocity &&
             x.distance == y.distance && x.time == y.time;
    });
  };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), same_list);
}

}  // namespace scenes
