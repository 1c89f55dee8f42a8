// The creatures of a scene: those under test, and the stranger whom they hunt, flee or follow.
#pragma once

#include <cstdint>
#include <string_view>
#include <wits/wits.hpp>

namespace soak {

using namespace wits;

inline constexpr Kinds subject = kind(0), stranger = kind(1), food = kind(2);

using Errand = Sequence<GoTo, Wait, ReturnHome>;

/// What a scene tests. Each is the bundled action of that name.
enum class Role : std::uint8_t {
  attack,
  boids,
  chase,
  flee_predator,
  flock_with_friends,
  follow_leader,
  forage,
  go_to,
  goto_food,
  keep_formation,
  patrol,
  play,
  random_walk,
  return_home,
  search_last_seen,
  sequence,
  wait,
  wander_simple,
};
inline constexpr std::uint32_t role_count = static_cast<std::uint32_t>(Role::wander_simple) + 1;

struct Tuning {
  Role role{};
  float speed = 2;
  float range = 2;  ///< Of an attack.
  bool pathfind = true;
  Point goal{};
  Point second_goal{};

  /// Calls `use(action)`.
  auto visit(auto&& use) const {
    switch (role) {
      case Role::attack:
        return use(Attack{.range = range, .speed = speed, .pathfind = pathfind});
      case Role::boids:
        return use(Boids{.speed = speed});
      case Role::chase:
        return use(Chase{.speed = speed, .reach = 2, .pathfind = pathfind});
      case Role::flee_predator:
        return use(FleePredator{.speed = speed});
      case Role::flock_with_friends:
        return use(FlockWithFriends{.speed = speed});
      case Role::follow_leader:
        return use(FollowLeader{.speed = speed});
      case Role::forage:
        return use(Forage{.speed = speed, .pathfind = pathfind});
      case Role::go_to:
        return use(GoTo(goal, speed));
      case Role::goto_food:
        return use(GotoFood{.speed = speed, .pathfind = pathfind});
      case Role::keep_formation:
        return use(KeepFormation{.speed = speed});
      case Role::patrol:  // Without a pause, a very short beat is an order to tremble.
        return use(Patrol{.path = {goal, second_goal},
                          .speed = speed,
                          .pause_seconds = distance(goal, second_goal) < 5 ? 1.0F : 0.0F});
      case Role::play:
        return use(Play{.speed = speed});
      case Role::random_walk:
        return use(RandomWalk(3, speed));
      case Role::return_home:
        return use(ReturnHome{.speed = speed, .leash = 8});
      case Role::search_last_seen:
        return use(SearchLastSeen{.speed = speed});
      case Role::sequence:
        return use(Errand{GoTo(goal, speed), Wait{1}, ReturnHome{.speed = speed}});
      case Role::wait:
        return use(Wait{5});
      case Role::wander_simple:
        break;
    }
    return use(WanderSimple{.speed = speed});
  }

  std::string_view name() const {
    return visit([]<class A>(const A& /*action*/) { return name_of<A>; });
  }
};

/// Attempts its one action, unless it waits for orders, and else strolls or stands.
struct Subject
    : AIPlayer<Subject, Keys<Target, Predator, Food, Friend, Flock, Leader, LastSeen>,
               Actions<Attack, Boids, Chase, FleePredator, FlockWithFriends, FollowLeader, Forage,
                       GoTo, GotoFood, KeepFormation, Patrol, Play, RandomWalk, ReturnHome,
                       SearchLastSeen, Errand, Wait, WanderSimple>> {
  Senses senses{.interests = subject | stranger | food, .sight = 15, .quotas = {{subject, 5}}};
  Tuning tuning;
  bool ordered = false;
  bool strolls = false;

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(stranger));
    remember<Predator>(seen.nearest(stranger));
    remember<LastSeen>(seen.nearest(stranger));
    remember<Food>(seen.nearest(food));
    remember<Friend>(seen.nearest(subject));
    remember<Flock>(flockmates(seen.all(subject)));
    remember<Leader>(context().closest(stranger, 100));
  }

  void choose_action(auto& choice) const {
    if (!ordered && tuning.visit([&](const auto& action) { return choice.attempt(action); }))
      return;
    if (strolls) choice.otherwise(WanderSimple{});
  }
};

/// Walks its beat, or stands if it has none.
struct Stranger : AIPlayer<Stranger, Keys<>, Actions<Patrol>> {
  static constexpr Senses senses{};
  Patrol beat;

  static void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(beat); }
};

}  // namespace soak
