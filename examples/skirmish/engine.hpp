// The skirmish's engine: an EnTT registry, and the systems that walk, shoot and animate.
#pragma once

#include <algorithm>
#include <array>
#include <entt/entity/registry.hpp>
#include <vector>
#include <wits/navigation/avoidance.hpp>
#include <wits/navigation/navigator.hpp>
#include "skirmish/components.hpp"
#include "skirmish/level.hpp"

namespace skirmish {

/// What has been done in the whole fight.
struct Tally {
  std::uint32_t shots = 0;
  std::uint32_t hits = 0;
  std::uint32_t flanking_hits = 0;
  std::uint32_t reloads = 0;
  std::uint32_t grenades = 0;
  WITS_FIELDS(shots, hits, flanking_hits, reloads, grenades)
};

struct Danger {
  float nearest = 1.5F * rifle_range;
  int facing = 0;   ///< How many have a shot at the place,
  int exposed = 0;  ///< and from how many of those it has no shelter.
};

struct Shot {
  entt::entity shooter;
  Vec2 at;
  entt::entity victim = entt::null;
  int damage = 0;
};

class Engine {
 public:
  entt::registry registry;
  wits::GridMap level;
  wits::Navigator<wits::GridMap> navigator;
  wits::Random dice;
  Tally tally;
  std::vector<entt::entity> present;  ///< Those that are not gone, oldest first.
  std::vector<Shot> shots;            ///< Of this tick. All land together, so no side shoots first.

  explicit Engine(std::uint64_t seed) : level(make_level(wits::Random(seed))), dice(seed, 1) {}

  template <class Component>
  entt::entity create(const Body& body, const Component& component) {
    const entt::entity entity = present.emplace_back(registry.create());
    registry.emplace<Body>(entity, body);
    registry.emplace<Component>(entity, component);
    return entity;
  }

  /// Calls `visit(entity, body, trooper)` for each one who is still standing.
  void for_each_trooper(auto&& visit) const {
    for (const auto [entity, trooper, body] : registry.view<Trooper, Body>().each()) {
      if (!body.gone) visit(entity, body, trooper);
    }
  }

  int standing(Side side) const {
    int count = 0;
    for_each_trooper([&](auto, auto&, const Trooper& one) { count += one.side == side ? 1 : 0; });
    return count;
  }

  int lead_of(Side side) const {
    return standing(side) - standing(side == Side::blue ? Side::red : Side::blue);
  }

  /// Whether a place is at the edge of a wall, which hides most of a man who stands there.
  bool is_sheltered(Vec2 place, Vec2 from) const {
    const Vec2 reach = normalized(from - place) * 1.8F;
    return std::ranges::any_of(std::array{-60.0F, -30.0F, 30.0F, 60.0F}, [&](float degrees) {
      return !is_clear(place, place + rotated(reach, degrees));
    });
  }

  /// What one side's map says of a place, from where the enemy have lately fired.
  Danger danger_at(Vec2 place, Side side) const {
    Danger danger;
    for (const auto [entity, blip, trooper] : registry.view<Blip, Trooper>().each()) {
      if (trooper.side == side || blip.age_seconds > 5) continue;
      const float metres = distance(place, blip.position);
      danger.nearest = std::min(danger.nearest, metres);
      if (metres > rifle_range || !is_clear(place, blip.position)) continue;
      ++danger.facing;
      danger.exposed += is_sheltered(place, blip.position) ? 0 : 1;
    }
    return danger;
  }

  /// Whether none of this side's men is near a place or throwing, and no grenade has just gone
  /// there.
  bool is_free_to_bomb(Vec2 place, Side side) const {
    for (const auto [entity, shell, body] : registry.view<Grenade, Body>().each()) {
      if (shell.fuse_seconds > -3 && distance(body.position, place) < 3 * blast_radius)
        return false;
    }
    bool is_free = true;
    for_each_trooper([&](entt::entity who, const Body& body, const Trooper& trooper) {
      const Animation* const playing = registry.try_get<Animation>(who);
      const bool throws = playing != nullptr && playing->throw_at;
      if (trooper.side == side && (throws || distance(body.position, place) < blast_radius + 2))
        is_free = false;
    });
    return is_free;
  }

  bool is_clear(Vec2 from, Vec2 to, float radius = 0) const {
    return level.is_clear(lifted(from), lifted(to), radius);
  }

  void walk(entt::entity who, Vec2 to, const Walk& how) {
    registry.emplace_or_replace<Walk>(who, how);
    navigator.move_to(key(who), {.to = lifted(to), .radius = path_radius, .arrive_radius = 0.1F});
  }
  void halt(entt::entity who) {
    registry.remove<Walk>(who);
    navigator.cancel(key(who));
  }

  /// Pulls the trigger. It does nothing while the rifle is empty, cycling or being reloaded.
  void shoot(entt::entity who, Vec2 at, entt::entity target) {
    auto [body, trooper] = registry.get<Body, Trooper>(who);
    if (trooper.rounds <= 0 || trooper.seconds_to_shot > 0.01F || registry.all_of<Animation>(who))
      return;
    --trooper.rounds;
    ++tally.shots;
    trooper.seconds_to_shot = shot_seconds;
    registry.emplace_or_replace<Blip>(who, body.position);
    Shot& shot = shots.emplace_back(Shot{who, at});
    if (!registry.valid(target) || !registry.all_of<Trooper>(target)) return;

    const Body& victim = registry.get<Body>(target);
    const Vec2 line = victim.position - body.position;
    if (distance(victim.position, at) > 1 || !is_clear(body.position, victim.position)) return;
    float odds = (0.8F - 0.5F * length(line) / rifle_range) * (1 - 0.7F * trooper.pinned);
    if (body.is_running()) odds *= 0.7F;
    if (victim.is_running()) {
      odds *= 0.4F;
    } else if (is_sheltered(victim.position, body.position)) {
      odds *= 0.3F;
    }
    if (!dice.chance(odds)) return;
    const bool flanked = dot(victim.facing, normalized(line)) > -0.7F;  // By 45 degrees or more.
    shot.victim = target;
    shot.damage = flanked ? 25 : 10;
    ++tally.hits;
    tally.flanking_hits += flanked ? 1 : 0;
  }

  /// One tick. It calls `answer(who, ticket, outcome)` for moves and animations, and `fall(who)`.
  void step(float seconds, auto&& answer, auto&& fall) {
    land_shots();
    move(seconds, answer);
    animate(seconds, answer);
    burn_fuses(seconds);
    for (auto [entity, blip] : registry.view<Blip>().each()) blip.age_seconds += seconds;
    for (auto [entity, trooper, body] : registry.view<Trooper, Body>().each()) {
      trooper.seconds_to_shot = std::max(trooper.seconds_to_shot - seconds, 0.0F);
      trooper.pinned = std::clamp(trooper.pinned - 0.3F * seconds, 0.0F, 1.0F);
      if (trooper.health > 0 || body.gone) continue;
      fall(entity);
      halt(entity);
      registry.remove<Animation, Blip>(entity);
      body.gone = true;
    }
    std::erase_if(present, [&](entt::entity one) { return registry.get<Body>(one).gone; });
  }

 private:
  static wits::EntityId key(entt::entity who) { return wits::EntityId(entt::to_integral(who)); }

  void land_shots() {
    for (const Shot& shot : shots) {
      const Side side = registry.get<Trooper>(shot.shooter).side;
      for (auto [entity, trooper, body] : registry.view<Trooper, Body>().each()) {
        if (entity == shot.victim) trooper.health -= shot.damage;
        if (trooper.side != side && distance(body.position, shot.at) < 2.5F && !body.is_running())
          trooper.pinned += 0.25F;
      }
    }
  }

  void move(float seconds, auto&& answer) {
    navigator.update(level);
    walkers_.clear();
    for_each_trooper([&](entt::entity who, const Body& body, const Trooper& /*trooper*/) {
      Vec2 wish;
      if (const Walk* const how = registry.try_get<Walk>(who)) {
        const wits::Steering way = navigator.steer(level, key(who), lifted(body.position), seconds);
        const Vec2 line = ground(way.target) - body.position;
        wish = normalized(line) * std::min({how->speed, run_speed, length(line) / seconds});
        answer(who, how->ticket, way.status);
      }
      walkers_.push_back({body.position, body.velocity, wish, body_radius, run_speed});
    });
    velocities_.resize(walkers_.size());
    avoidance_.steer(walkers_, seconds, velocities_, {.map = &level});
    auto velocity = velocities_.begin();
    for (auto [entity, trooper, body] : registry.view<Trooper, Body>().each()) {
      if (body.gone) continue;
      body.velocity = *velocity++;
      body.position += body.velocity * seconds;
      turn(body, trooper.aim ? *trooper.aim - body.position : body.velocity, 270 * seconds);
    }
  }

  static void turn(Body& body, Vec2 towards, float degrees) {
    const Vec2 wanted = normalized(towards, body.facing);
    const Vec2 most = rotated(body.facing, cross(body.facing, wanted) < 0 ? -degrees : degrees);
    body.facing = dot(body.facing, wanted) >= dot(body.facing, most) ? wanted : normalized(most);
  }

  void animate(float seconds, auto&& answer) {
    for (const auto [who, trooper] : registry.view<Trooper>().each()) {
      Animation* const animation = registry.try_get<Animation>(who);
      if (animation == nullptr) continue;
      animation->seconds_left -= seconds;
      if (animation->seconds_left > 0.01F) continue;
      const bool is_refused = animation->throw_at && trooper.grenades <= 0;
      if (!animation->throw_at) {
        trooper.rounds = full_magazine;
        ++tally.reloads;
      } else if (!is_refused) {
        --trooper.grenades;
        ++tally.grenades;
        const Vec2 bounced = *animation->throw_at + ground(dice.direction());
        const bool is_open = !level.blocked(lifted(bounced));
        create({.position = is_open ? bounced : *animation->throw_at}, Grenade{});
      }
      answer(who, animation->ticket, is_refused ? wits::Reply::refused : wits::Reply::done);
      registry.remove<Animation>(who);
    }
  }

  void burn_fuses(float seconds) {
    for (auto [entity, grenade] : registry.view<Grenade>().each()) {
      Body& shell = registry.get<Body>(entity);
      grenade.fuse_seconds -= seconds;
      if (shell.gone || grenade.fuse_seconds > 0) continue;
      shell.gone = true;
      for (auto [other, trooper, body] : registry.view<Trooper, Body>().each()) {
        const float force = 1 - distance(body.position, shell.position) / blast_radius;
        if (force <= 0 || !is_clear(shell.position, body.position)) continue;
        trooper.health -= static_cast<int>(90 * force);
        trooper.pinned = 1;
      }
    }
  }

  // Scratch space.
  wits::Avoidance avoidance_{{.horizon_seconds = 0.5F, .look_ahead_metres = 1.5F}};
  std::vector<wits::Walker> walkers_;
  std::vector<Vec2> velocities_;
};

}  // namespace skirmish
