// The engine behind an interface, so that creatures and actions can ask it things without being
// templates. The look that begins each think does not come this way.
#pragma once

#include <bit>
#include <cstdlib>
#include <optional>
#include <span>
#include <wits/core/name.hpp>
#include <wits/navigation/navigation.hpp>
#include <wits/perception/detail/neighbours.hpp>
#include <wits/perception/detail/perceive.hpp>
#include <wits/perception/detail/players.hpp>
#include <wits/perception/sighting.hpp>
#include <wits/world/intents.hpp>

namespace wits {
class GridMap;
}

namespace wits::detail {

struct Pose {
  Body body;
  Vec3 velocity;
  Kinds kinds;
  bool present = false;
};

class WorldView {
 public:
  /// Null unless the adapter is of this type.
  virtual const void* adapter(TypeId type) const = 0;
  /// Whether the adapter lists this type among its Intents.
  virtual bool takes(TypeId intent) const = 0;
  /// None if it is dead or out of the world.
  virtual Kinds kinds(EntityId id) const = 0;
  virtual bool alive(EntityId id) const = 0;
  /// All zero if it is dead or out of the world.
  virtual Pose pose(EntityId id) const = 0;
  virtual bool line_clear(Vec3 from, Vec3 to) const = 0;
  virtual bool walk_clear(EntityId walker, Vec3 from, Vec3 to) const = 0;
  virtual EntityId closest(Vec3 to, Kinds kinds, float radius, EntityId except) const = 0;
  virtual PathResult find_path(Vec3 from, Vec3 to, std::span<Point> path) const = 0;
  virtual std::optional<Sighting> perceive(EntityId self, const Body& body, const Eyes& eyes,
                                           Tick now, EntityId other) const = 0;
  virtual Sightings perceive_all(EntityId self, const Body& body, const Eyes& eyes, Tick now,
                                 Kinds kinds) const = 0;
  /// Null if the adapter has none.
  virtual const GridMap* map() const = 0;
  /// Nothing, after misuse, if the adapter has no such member.
  virtual std::optional<float> rate_place(EntityId asker, Vec3 place, unsigned which) const = 0;

  template <class Game>
  const Game& world() const {
    const void* const found = adapter(type_id<Game>);
    if (!expect(found != nullptr, "`world<T>()` must name the system's own World adapter"))
      std::abort();
    return *static_cast<const Game*>(found);
  }

 protected:
  ~WorldView() = default;
};

template <class... Own>
constexpr bool is_listed([[maybe_unused]] TypeId intent, Intents<Own...> /*listed*/) {
  return ((intent == type_id<Own>) || ...);
}

template <class W>
class ViewOf final : public WorldView {
 public:
  explicit ViewOf(const Neighbours<W>& of) : neighbours(of) {}

  const void* adapter(TypeId type) const override {
    return type == type_id<W> ? &neighbours.world : nullptr;
  }

  bool takes([[maybe_unused]] TypeId intent) const override {
    if constexpr (requires { is_listed(intent, typename W::Intents{}); })
      return is_listed(intent, typename W::Intents{});
    return false;
  }

  Kinds kinds(EntityId id) const override {
    const W& world = neighbours.world;
    const bool present = id && detail::alive(world, id) && in_world(position_of(world, id));
    return present ? kinds_of(world, id) : Kinds{};
  }

  bool alive(EntityId id) const override { return detail::alive(neighbours.world, id); }

  Pose pose(EntityId id) const override {
    const W& world = neighbours.world;
    if (!id || !detail::alive(world, id)) return {};
    const Body body = body_of(world, id);
    if (!in_world(body.position)) return {};
    return Pose{body, velocity_of(world, id), kinds_of(world, id), true};
  }

  bool line_clear(Vec3 from, Vec3 to) const override {
    return in_world(from) && in_world(to) && detail::line_clear(neighbours.world, from, to);
  }

  bool walk_clear(EntityId walker, Vec3 from, Vec3 to) const override {
    const W& world = neighbours.world;
    if constexpr (requires(typename W::Handle handle, typename W::Vector at) {
                    world.walk_clear(handle, at, at);
                  }) {
      return in_world(from) && in_world(to) && walker && detail::alive(world, walker) &&
             world.walk_clear(to_engine<W>(walker), to_engine<W>(from), to_engine<W>(to));
    } else {
      return line_clear(from, to);
    }
  }

  EntityId closest(Vec3 to, Kinds kinds, float radius, EntityId except) const override {
    radius = clamp(radius, 0.0F, 2 * world_limit);
    EntityId best;
    float best_squared = radius * radius;
    neighbours.for_each_within(
        to, kinds.bits, [&](float /*loudest*/) { return radius * 1.0001F; },
        [&](const BoxBound& box, float /*loudest*/) {
          return box.distance_squared < best_squared ||
                 (box.distance_squared == best_squared && box.id < best.value());
        },
        [&](EntityId id, Vec3 at, Kinds /*kinds*/) {
          const float squared = length_squared(at - to);
          if (id != except && (squared < best_squared || (squared == best_squared && id < best))) {
            best = id;
            best_squared = squared;
          }
        });
    return best;
  }

  PathResult find_path(Vec3 from, Vec3 to, std::span<Point> path) const override {
    if (!in_world(from) || !in_world(to)) return {.status = PathStatus::bad_endpoint};
    PathResult result;
    const auto add = [&](const typename W::Vector& waypoint) {
      result.truncated = result.count == path.size();
      if (!result.truncated) path[result.count++] = from_engine<W>(waypoint);
    };
    const typename W::Vector start = to_engine<W>(from);
    const typename W::Vector goal = to_engine<W>(to);
    if constexpr (requires { neighbours.world.find_path(start, goal, add); }) {
      result.status = neighbours.world.find_path(start, goal, add);
    } else if (line_clear(from, to)) {
      result.status = PathStatus::found;
      add(start);
      add(goal);
    }
    return result;
  }

  std::optional<Sighting> perceive(EntityId self, const Body& body, const Eyes& eyes, Tick now,
                                   EntityId other) const override {
    const Acuity acuity(eyes.senses);
    Percepts unused;
    return Perceiver<W>{neighbours, self, body, eyes.senses, acuity, now, eyes.veto, unused}.find(
        other);
  }

  Sightings perceive_all(EntityId self, const Body& body, const Eyes& eyes, Tick now,
                         Kinds kinds) const override {
    kinds = kinds & eyes.senses.interests;
    const auto each = static_cast<std::uint8_t>(
        Senses::max_sightings / static_cast<unsigned>(greater(std::popcount(kinds.bits), 1)));
    const Senses senses{
        kinds, eyes.senses.sight, eyes.senses.fov_degrees, eyes.senses.hearing, {{kinds, each}}};
    const Acuity acuity(senses);
    Percepts seen;
    Perceiver<W>{neighbours, self, body, senses, acuity, now, eyes.veto, seen}.search(kinds.bits);
    return seen.all();
  }

  const GridMap* map() const override {
    if constexpr (requires {
                    { neighbours.world.map() } -> std::convertible_to<const GridMap*>;
                  })
      return neighbours.world.map();
    else
      return nullptr;
  }

  std::optional<float> rate_place([[maybe_unused]] EntityId asker, [[maybe_unused]] Vec3 place,
                                  [[maybe_unused]] unsigned which) const override {
    if constexpr (requires {
                    static_cast<float>(neighbours.world.rate_place(to_engine<W>(asker),
                                                                   to_engine<W>(place), which));
                  }) {
      return static_cast<float>(
          neighbours.world.rate_place(to_engine<W>(asker), to_engine<W>(place), which));
    } else {
      expect(false,
             "a query's `game` test needs `float rate_place(Handle, Vector, unsigned) const` in "
             "the adapter");
      return {};
    }
  }

  Neighbours<W> neighbours;
};

}  // namespace wits::detail
