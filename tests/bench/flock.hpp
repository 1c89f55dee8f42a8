// The workload of the think benchmark: a small engine, its sheep and wolves, and a whole tick.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory_resource>
#include <ranges>
#include <vector>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/flock_with_friends.hpp>
#include <wits/actions/goto_food.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/system/ai_system.hpp>

namespace bench {

using wits::Vec2;

inline constexpr wits::Kinds sheep = wits::kind(0);
inline constexpr wits::Kinds wolf = wits::kind(1);
inline constexpr wits::Kinds grass = wits::kind(2);
inline constexpr float tick_seconds = 0.1F;
inline constexpr int warm_ticks = 2;
inline constexpr int timed_ticks = 20;

struct Sheep : wits::AIPlayer<Sheep, wits::Keys<wits::Predator, wits::Food, wits::Friend>,
                              wits::Actions<wits::FleePredator, wits::GotoFood,
                                            wits::FlockWithFriends, wits::WanderSimple>> {
  static constexpr wits::Senses senses{
      .interests = wolf | grass | sheep, .sight = 10, .fov_degrees = 240, .hearing = 3};

  void analyze_world(const wits::Percepts& seen) {
    remember<wits::Predator>(seen.nearest(wolf));
    remember<wits::Food>(seen.nearest(grass));
    remember<wits::Friend>(seen.nearest(sheep));
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(wits::FleePredator{})) return;
    if (choice.attempt(wits::GotoFood{})) return;
    if (distance_from_home() < 30 &&
        choice.attempt(wits::FlockWithFriends{.min_gap = 2, .max_gap = 6}))
      return;
    choice.otherwise(wits::WanderSimple{.radius = 5});
  }
};

struct Wolf : wits::AIPlayer<Wolf, wits::Keys<wits::Target>,
                             wits::Actions<wits::Chase, wits::WanderSimple>> {
  static constexpr wits::Senses senses{
      .interests = sheep, .sight = 10, .fov_degrees = 240, .hearing = 3};

  void analyze_world(const wits::Percepts& seen) { remember<wits::Target>(seen.nearest(sheep)); }

  void choose_action(auto& choice) const {
    if (choice.attempt(wits::Chase{.speed = 3})) return;
    choice.otherwise(wits::WanderSimple{.radius = 5});
  }
};

struct alignas(32) Body {
  Vec2 position;
  Vec2 facing;
  float speed = 0;  ///< Along `facing`.
  wits::Kinds kinds{};
  Vec2 destination{};
};

struct Motor {
  float speed = 0;
  wits::Ticket ticket{};
};

/// The engine. Sheep come first in `all`, then wolves, then food.
struct Field {
  using Handle = std::uint32_t;
  using Vector = Vec2;
  static constexpr wits::Space space{};

  std::vector<Body> all;
  std::vector<Motor> motors;  ///< One for each sheep and wolf.
  Handle sheep_count = 0;
  float side = 0;
  float tick_seconds = bench::tick_seconds;

  /// `in_range` objects lie within 10 m of a point, on average.
  explicit Field(Handle flock, float in_range = 16)
      : motors(flock + flock / 20), sheep_count(flock) {
    const Handle total = animals() + flock / 5;
    side = std::sqrt(static_cast<float>(total) * 314.159F / in_range);
    wits::Random random(1);
    all.reserve(total);
    for (Handle i = 0; i < total; ++i) {
      all.push_back({{random.uniform(0, side), random.uniform(0, side)},
                     ground(random.direction()),
                     0,
                     i < flock       ? sheep
                     : i < animals() ? wolf
                                     : grass});
    }
  }

  Handle animals() const { return static_cast<Handle>(motors.size()); }

  bool alive(Handle body) const { return body < all.size(); }
  Vec2 position(Handle body) const { return all[body].position; }
  Vec2 velocity(Handle body) const { return all[body].facing * all[body].speed; }
  Vec2 facing(Handle body) const { return all[body].facing; }
  wits::Kinds kinds(Handle body) const { return all[body].kinds; }
  static bool line_clear(Vec2 /*from*/, Vec2 /*to*/) { return true; }
  auto bodies() const { return std::views::iota(Handle{0}, static_cast<Handle>(all.size())); }
  [[gnu::always_inline]] void prefetch(Handle body) const { __builtin_prefetch(all.data() + body); }

  void apply(Handle body, const wits::MoveTo<Vec2>& move) {
    all[body].destination = move.destination;
    motors[body] = {move.speed, move.ticket};
  }
  void apply(Handle body, wits::Stop /*intent*/) { motors[body].speed = 0; }

  /// Moves one animal. True if it has just arrived.
  bool move(Handle animal) {
    Body& body = all[animal];
    body.speed = motors[animal].speed;
    if (body.speed == 0) return false;
    const Vec2 left = body.destination - body.position;
    const float away = length(left);
    if (away <= 0.25F) {
      body.speed = motors[animal].speed = 0;
      return true;
    }
    body.facing = left * (1 / away);
    body.position += body.facing * std::min(body.speed * tick_seconds, away);
    return false;
  }
};

/// Walls 8 m long block sight, on about 4% of the ground.
struct WalledField : Field {
  wits::GridMap walls;

  explicit WalledField(std::uint32_t flock, float in_range = 16)
      : Field(flock, in_range), walls(static_cast<int>(side) + 1, static_cast<int>(side) + 1) {
    wits::Random random(2);
    const auto span = static_cast<std::uint32_t>(side) - 8;
    for (std::uint32_t wall = 0; wall < span * span / 200; ++wall) {
      const int corner[] = {static_cast<int>(random.below(span)),
                            static_cast<int>(random.below(span))};
      const int across = static_cast<int>(wall % 2);
      for (int i = 0; i < 8; ++i)
        walls.set_blocked(corner[0] + i * across, corner[1] + i * (1 - across), true);
    }
  }

  bool line_clear(Vec2 from, Vec2 to) const { return walls.is_clear(lifted(from), lifted(to)); }
};

inline bool same_positions(const Field& a, const Field& b) {
  return std::ranges::equal(a.all, b.all, {}, &Body::position, &Body::position);
}

enum class Spawning : std::uint8_t { in_bulk, singly };

/// A field and the system that runs it. Everyone thinks on every tick unless `config` says not.
template <class Engine = Field, class... Species>
struct Run {
  Engine field;
  wits::AISystem<Engine, Species...> system;

  explicit Run(Engine engine, wits::Config config = {},
               std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : field(std::move(engine)),
        system((config.tick_seconds = field.tick_seconds, config), memory) {}

  template <class OneSheep, class OneWolf>
  void spawn(const OneSheep& one_sheep, const OneWolf& one_wolf, Spawning how = Spawning::in_bulk) {
    const auto spawn_range = [&](std::uint32_t first, std::uint32_t last, const auto& creature) {
      const auto bodies = std::views::iota(first, last);
      if (how == Spawning::in_bulk)
        return system.spawn_all(field, bodies, [&](std::uint32_t /*body*/) { return creature; });
      for (const std::uint32_t body : bodies) system.spawn(field, body, creature);
    };
    spawn_range(0, field.sheep_count, one_sheep);
    spawn_range(field.sheep_count, field.animals(), one_wolf);
  }

  void move(std::size_t first, std::size_t last) {
    for (auto i = static_cast<std::uint32_t>(first); i < last; ++i) {
      if (field.move(i)) system.answer(i, field.motors[i].ticket, wits::MoveStatus::arrived);
    }
  }

  void tick(int times = 1) {
    for (int i = 0; i < times; ++i) {
      system.tick(field);
      move(0, field.animals());
    }
  }
};

using Flock = Run<Field, Sheep, Wolf>;

}  // namespace bench
