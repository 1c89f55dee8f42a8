// One scene of the soak. Everything in it follows from its seed and the maps on offer.
#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include <wits/sim/world.hpp>
#include "soak/cast.hpp"
#include "soak/reach.hpp"
#include "soak/terrain.hpp"

namespace soak {

struct Yard : sim::World {
  using World::apply;
  using World::World;

  std::vector<EntityId> eaten;
  std::uint32_t hits = 0;

  void apply(EntityId /*eater*/, const Eat& eat) { eaten.push_back(eat.food); }
  void apply(EntityId /*shooter*/, const Fire<Vec3>& /*shot*/) { ++hits; }
};

/// An order to go somewhere, that ended in failure.
struct DroppedOrder {
  EntityId body;
  Tick given = 0;
};

class Scene {
 public:
  static constexpr float seconds = 90;

  Yard world;
  AISystem<Yard, Subject, Stranger, BehaviorStateMachine> ai;
  std::vector<DroppedOrder> dropped;  ///< In the latest step.
  /// The map as it was when a door last closed, and the last tick on which it was so.
  std::optional<GridMap> closed_map;
  Tick closed_until = 0;

  static Role role_of(std::uint64_t seed) { return static_cast<Role>(seed % role_count); }

  /// One scene in three is on a game's map.
  Scene(std::uint64_t seed, std::span<const Terrain> maps) : random_(seed) {
    terrain_ = generate(random_);
    Random chooser(seed, 1);
    if (!maps.empty() && chooser.below(3) == 0)
      terrain_ = maps[chooser.below(static_cast<std::uint32_t>(maps.size()))];
    tuning_ = {.role = role_of(seed),
               .speed = one_of(random_, {2.0F, 3.0F, 5.0F}),
               .range = one_of(random_, {2.0F, 8.0F}),
               .pathfind = random_.chance(0.5F)};
    ai.set_config({.seed = seed,
                   .tick_seconds = one_of(random_, {0.1F, 0.1F, 0.05F, 1.0F / 30}),
                   .think_seconds = one_of(random_, {0.1F, 0.1F, 0.2F, 0.5F, 1.0F})});
    avoid_ = random_.chance(0.7F);
    radius_ = one_of(random_, {0.25F, 0.4F, 0.4F, 0.7F});
    toggles_ = random_.chance(0.4F);
    interrupts_ = random_.chance(0.4F);
    ordered_ = takes_orders(random_.chance(0.5F));
    // An order may name a target that is behind walls, which no straight line leads to.
    tuning_.pathfind = tuning_.pathfind || ordered_;
    world = Yard({.avoid = avoid_});
    world.set_map(terrain_.map);
    find_room();
    populate();
  }

  std::string description() const {
    return fmt::format("{}{} x {} on {}, radius {}, speed {}, tick {:.2f} s, think {} s{}{}{}{}",
                       ordered_ ? "ordered " : "", tuning_.name(), members_.size(), terrain_.name,
                       radius_, tuning_.speed, ai.config().tick_seconds, ai.config().think_seconds,
                       tuning_.pathfind ? ", pathfind" : "", avoid_ ? ", avoid" : "",
                       toggles_ ? ", doors" : "", interrupts_ ? ", interruptions" : "");
  }
  std::string_view action() const { return tuning_.name(); }

  /// Follows each tick of the AI.
  void step() {
    world.step(ai);
    for (const EntityId id : std::exchange(world.eaten, {})) {
      if (!world.alive(id)) continue;
      world.remove(id);
      add_food();
    }
    if (world.hits >= 3 * members_.size()) replace_stranger();
    if (toggles_) work_doors();
    dropped.clear();
    for (Member& member : members_) {
      if (interrupts_) interrupt(member);
      if (ordered_) keep_ordered(member);
    }
  }

  /// The places that a creature's action is trying to get to.
  std::vector<Point> goals(EntityId body) const {
    if (const Stranger* const walker = ai.get<Stranger>(body))
      return {walker->beat.path.begin(), walker->beat.path.end()};
    const Subject* const one = ai.get<Subject>(body);
    if (one == nullptr) return {};
    switch (tuning_.role) {
      case Role::go_to:
        return {one->tuning.goal};
      case Role::patrol:
        return {one->tuning.goal, one->tuning.second_goal};
      case Role::sequence:
        return {one->tuning.goal, one->home()};
      case Role::return_home:
        return {one->home()};
      case Role::forage:
      case Role::goto_food:
        if (const Sighting* const meal = one->recall<Food>()) return {meal->position};
        return {};
      default:
        return {};
    }
  }

  /// The body that a creature's action is trying to get near, if any.
  std::optional<Point> quarry(EntityId body) const {
    const Role role = tuning_.role;
    if (body == stranger_ || (role != Role::attack && role != Role::chase &&
                              role != Role::follow_leader && role != Role::keep_formation))
      return {};
    return world.position(stranger_);
  }

 private:
  struct Member {
    EntityId body;
    NodeId node;
    OrderId order = OrderId::none;
    Tick order_time = 0;  ///< When it was given, or with none when the next is due.
    Tick next_interruption = 0;
  };

  /// The others need keys that an order would find unset, or have no end.
  bool takes_orders(bool by_chance) const {
    switch (tuning_.role) {
      case Role::sequence:
        return true;
      case Role::attack:
      case Role::chase:
      case Role::follow_leader:
      case Role::go_to:
      case Role::patrol:
      case Role::random_walk:
      case Role::return_home:
      case Role::wait:
      case Role::wander_simple:
        return by_chance;
      default:
        return false;
    }
  }

  Tick now() const { return ai.clock().now; }
  Tick after(float low_seconds, float high_seconds) {
    return now() + ai.clock().ticks(random_.uniform(low_seconds, high_seconds));
  }

  /// Up to 1,000 square metres that hang together for the widest body.
  void find_room() {
    const GridMap& map = terrain_.map;
    while (room_.size() < 30) {
      const Point at{static_cast<float>(between(random_, 0, map.width())) + 0.5F,
                     static_cast<float>(between(random_, 0, map.height())) + 0.5F};
      room_ = Reach(map, at, radius_, 4000).places();
    }
  }

  Point spot() { return room_[random_.below(static_cast<std::uint32_t>(room_.size()))]; }

  /// Apart from the other bodies and their goals, if there is the room.
  Point free_spot() {
    for (int tries = 0;; ++tries) {
      const Point at = spot();
      const auto crowds = [&](Point other) { return distance(at, other) < 2 * radius_ + 0.5F; };
      if (tries == 50 || std::ranges::none_of(world.bodies(), [&](EntityId id) {
            return crowds(world.position(id)) || std::ranges::any_of(goals(id), crowds);
          }))
        return at;
    }
  }

  /// One in ten is any cell nearby, which may be a wall or cut off.
  Point goal() {
    const Point at = free_spot();
    if (!random_.chance(0.1F)) return at;
    const Point off = at + random_.direction() * 3;
    return {std::floor(off.x) + 0.5F, std::floor(off.y) + 0.5F};
  }

  void populate() {
    replace_stranger();
    const NodeId leader = tuning_.role == Role::keep_formation ? form_up() : NodeId{};
    const float most = static_cast<float>(room_.size()) / (160 * radius_);
    const int count = std::min(one_of(random_, {1, 2, 4, 8, 20}), 1 + static_cast<int>(most));
    const bool strolls = random_.chance(0.5F);
    const float fov_degrees = one_of(random_, {120.0F, 270.0F, 360.0F});
    for (int i = 0; i < count; ++i) {
      const float radius = random_.chance(0.2F) ? 0.25F : radius_;
      const EntityId body =
          world.add({.kinds = subject, .position = free_spot(), .radius = radius});
      Subject& one = *ai.spawn(world, body, Subject{});
      one.senses.fov_degrees = fov_degrees;
      one.tuning = tuning_;
      one.tuning.goal = goal();
      one.tuning.second_goal = goal();
      one.ordered = ordered_;
      // One that strolled off its goal would be told by its own chooser to shuttle.
      one.strolls = strolls && (ordered_ || tuning_.role != Role::go_to);
      if (tuning_.role == Role::return_home) one.set_home(goal());
      members_.push_back({.body = body,
                          .node = *ai.add_node({.parent = leader}, body),
                          .next_interruption = after(3, 20)});
    }
    for (int i = 0; i < 6 + count; ++i) add_food();
  }

  NodeId form_up() {
    const NodeId leader = *ai.add_node({}, stranger_);
    const Formation formation{
        one_of(random_, {Shape::line, Shape::wedge, Shape::column, Shape::ring}),
        2 * radius_ + 0.7F};
    if (!ai.set_commander(leader, *BehaviorStateMachine::build({{"march", {}, formation}}, {})))
      std::abort();
    return leader;
  }

  void add_food() { world.add({.kinds = food, .position = goal(), .radius = 0}); }

  void replace_stranger() {
    world.hits = 0;
    ai.despawn(world, stranger_, ExitReason::died);
    world.remove(stranger_);
    stranger_ = world.add({.kinds = stranger, .position = free_spot(), .radius = radius_});
    Stranger walker;
    if (random_.chance(0.7F))
      walker.beat = {.path = {free_spot(), free_spot(), free_spot()}, .pause_seconds = 2};
    ai.spawn(world, stranger_, walker);
  }

  /// Shuts a door for a few seconds, with no care for who stands in it. Where the ground has none,
  /// a crate is put down.
  void work_doors() {
    if (shut_) closed_until = now();
    if (now() < door_time_) return;
    if (shut_) {
      *world.map() = terrain_.map;
    } else {
      const Point at = spot();
      const auto doors = static_cast<std::uint32_t>(terrain_.doors.size());
      (doors != 0 ? terrain_.doors[random_.below(doors)]
                  : Block{static_cast<int>(at.x), static_cast<int>(at.y), 2, 2})
          .set(*world.map(), true);
      closed_map = *world.map();
      closed_until = now();
    }
    shut_ = !shut_;
    door_time_ = shut_ ? after(2, 10) : after(5, 15);
  }

  void interrupt(Member& member) {
    if (now() < member.next_interruption) return;
    member.next_interruption = after(8, 20);
    ai.order(member.node, {.action = Wait{random_.uniform(0.3F, 2)},
                           .priority = Priority::forced,
                           .queueing = Queueing::append});
  }

  /// A new order follows each that ends, too slowly to be a loop of failures by itself.
  void keep_ordered(Member& member) {
    const Role role = tuning_.role;
    for (const Report& report : ai.reports()) {
      if (report.order != member.order || member.order == OrderId::none) continue;
      const bool journey = role == Role::go_to || role == Role::sequence ||
                           role == Role::return_home || role == Role::patrol;
      if (journey && report.outcome != Outcome::done)
        dropped.push_back({member.body, member.order_time});
      member.order = OrderId::none;
      member.order_time = after(7, 10);
    }
    if (member.order != OrderId::none || now() < member.order_time) return;
    Tuning& tuning = ai.get<Subject>(member.body)->tuning;
    tuning.goal = goal();
    Order order{.action = tuning.visit([](const auto& action) { return AnyAction(action); }),
                .queueing = Queueing::append};
    if (quarry(member.body))
      order.target = Sighting{stranger_, world.position(stranger_), {}, 0, now()};
    member.order = ai.order(member.node, order);
    member.order_time = now();
  }

  Random random_;
  Terrain terrain_;
  Tuning tuning_;
  float radius_ = 0;
  bool avoid_ = false, toggles_ = false, interrupts_ = false, ordered_ = false;
  std::vector<Point> room_;
  std::vector<Member> members_;
  EntityId stranger_;
  bool shut_ = false;
  Tick door_time_ = 30;
};

}  // namespace soak
