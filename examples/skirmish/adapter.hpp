// The skirmish's engine as wits sees it.
#pragma once

#include <span>
#include <wits/game.hpp>
#include "skirmish/engine.hpp"

namespace skirmish {

using namespace wits;

constexpr Kinds blue = kind(0), red = kind(1), grenade = kind(2);

struct Reload {};
struct Throw {
  Point at;
  WITS_FIELDS(at)
};

struct Adapter : Engine {
  using Handle = entt::entity;
  using Vector = Vec2;
  using Intents = wits::Intents<Request<Reload>, Request<Throw>>;
  static constexpr Space space{};
  static constexpr Handle nobody = entt::null;

  using Engine::Engine;

  bool alive(Handle who) const { return registry.valid(who) && !registry.get<Body>(who).gone; }
  Vec2 position(Handle who) const { return registry.get<Body>(who).position; }
  Vec2 velocity(Handle who) const { return registry.get<Body>(who).velocity; }
  Vec2 facing(Handle who) const { return registry.get<Body>(who).facing; }
  Kinds kinds(Handle who) const {
    const Trooper* const trooper = registry.try_get<Trooper>(who);
    return trooper == nullptr ? grenade : trooper->side == Side::blue ? blue : red;
  }
  float loudness(Handle who) const {
    const Blip* const blip = registry.try_get<Blip>(who);
    return blip != nullptr && blip->age_seconds < shot_seconds ? 4 : 0.5F;
  }
  std::span<const Handle> bodies() const { return present; }
  const GridMap* map() const { return &level; }
  bool line_clear(Vec2 from, Vec2 to) const { return is_clear(from, to); }
  bool walk_clear(Handle /*who*/, Vec2 from, Vec2 to) const {
    return is_clear(from, to, path_radius);
  }
  /// How safe it is there, up to 1.
  float rate_place(Handle asker, Vec2 place, unsigned /*which*/) const {
    const Danger danger = danger_at(place, registry.get<Trooper>(asker).side);
    return 4 / static_cast<float>(4 + danger.facing + 4 * danger.exposed);
  }
  PathStatus find_path(Vec2 from, Vec2 to, auto&& visit) const {
    Point path[32];
    const PathResult found = search_.find_path(
        level, {.from = lifted(from), .to = lifted(to), .radius = path_radius}, path);
    for (const Point& corner : std::span(path, found.count)) visit(ground(corner));
    return found.status;
  }

  void apply(Handle who, const MoveTo<Vec2>& move) {
    walk(who, move.destination, {move.speed, move.ticket});
  }
  void apply(Handle who, Stop /*intent*/) { halt(who); }
  void apply(Handle who, const Aim<Vec2>& aim) { registry.get<Trooper>(who).aim = aim.at; }
  void apply(Handle who, ClearAim /*intent*/) { registry.get<Trooper>(who).aim.reset(); }
  void apply(Handle who, const Fire<Vec2>& fire) {
    shoot(who, fire.at, to_engine<Adapter>(fire.target));
  }
  void apply(Handle who, const Request<Reload>& request) {
    registry.emplace_or_replace<Animation>(who, request.ticket, 2.0F);
  }
  void apply(Handle who, const Request<Throw>& request) {
    registry.emplace_or_replace<Animation>(who, request.ticket, 0.8F, ground(request.what.at));
  }
  void apply(Handle who, Abandoned request) {
    const Animation* const playing = registry.try_get<Animation>(who);
    if (playing != nullptr && playing->ticket == request.ticket) registry.remove<Animation>(who);
  }

  template <class Component>
  const Component& get(EntityId id) const {
    return registry.get<Component>(to_engine<Adapter>(id));
  }

 private:
  mutable GridSearch search_;  // This game thinks on one thread. With more, keep one for each.
};

}  // namespace skirmish
