// The minds of a sheepdog trial: sheep, dogs, their shepherd and a wolf.
#pragma once

#include <algorithm>
#include <wits/wits.hpp>

namespace shepherd {

using namespace wits;

constexpr Kinds sheep = kind(0), dog = kind(1), wolf = kind(2), person = kind(3);

constexpr Point gate{56, 18};
constexpr Point den{2, 2};
constexpr bool in_pen(Point place) { return place.x > gate.x + 1; }

struct Sheep : AIPlayer<Sheep, Keys<Predator, Friend>,
                        Actions<FleePredator, FlockWithFriends, GoTo, WanderSimple>> {
  static constexpr Senses senses{.interests = dog | wolf | sheep, .sight = 8, .hearing = 3};

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(dog | wolf));
    remember<Friend>(seen.nearest(sheep));
    // At the gate it smells the hay, and from then on the pen is home.
    Random& random = context().random();
    if (!in_pen(home()) && distance(context().position(), gate) < 4)
      set_home(gate + Vec3{random.uniform(7, 12), random.uniform(-7, 7), 0});
  }

  void choose_action(auto& choice) const {
    if (in_pen(home())) {
      // Anywhere near its spot will do, since another may be standing on it.
      if (distance_from_home() > (running<GoTo>() ? 3.0F : 5.0F) && choice.attempt(GoTo(home())))
        return;
      return choice.otherwise(WanderSimple{.radius = 0.7F, .speed = 0.4F});
    }
    const bool wary = seconds_since<FleePredator>() < 3;
    if (choice.attempt(FleePredator{.speed = 2.5F, .safe_distance = wary ? 9.0F : 7})) return;
    // One that has strayed comes well back, so that it does not dither on the line, but not
    // while there is a dog about.
    const bool strayed = recall<Predator>() == nullptr &&
                         distance_from_home() > (running<WanderSimple>() ? 8.0F : 12.0F);
    if (!strayed && choice.attempt(FlockWithFriends{.min_gap = 1, .speed = 1})) return;
    choice.otherwise(WanderSimple{.radius = 2, .speed = 0.7F});
  }
};

/// The few sheep that are farthest from the gate, the worst first.
struct Strays : Key<InlineVector<Sighting, 4>> {};

/// Works its way round behind a stray that no other dog has claimed, and walks it to the gate.
struct Herd {
  using Needs = wits::Needs<Strays>;

  float speed = 6;

  Status execute(Context& self, const Strays::Value& strays) const {
    if (strays.empty()) return Status::done;
    const auto* const stray = std::find_if(strays.begin(), strays.end(), [&](const Sighting& one) {
      return self.claim(one.id) != ClaimStatus::taken;
    });
    if (stray == strays.end()) {  // The last few are taken: keep out of their way.
      self.move_to(gate - Vec3{30, 0, 0}, {.speed = speed / 2});
      return Status::running;
    }
    const Vec3 behind = normalized(stray->position - gate);
    const Vec3 bearing = normalized(self.position() - stray->position, behind);
    const float turn = cross(ground(bearing), ground(behind)) > 0 ? 45 : -45;
    const Vec3 offset = dot(bearing, behind) > 0.3F ? behind * 3 : rotated(bearing, turn) * 7;
    const Point to = stray->position + stray->velocity * 0.5F + offset;  // It heads off a break.
    if (!action_kit::balk(self) && action_kit::may_turn_to(self, to))
      self.move_to(to, {.speed = speed, .pathfind = !self.can_walk(to)});
    return Status::running;
  }

  WITS_FIELDS(speed)
};

struct Dog : AIPlayer<Dog, Keys<Strays, Target>, Actions<Herd, Chase, KeepFormation>> {
  static constexpr Senses senses{.interests = sheep | wolf, .hearing = 70, .quotas = {{sheep, 60}}};

  static bool ignores(const Sighting& other, Kinds kinds) {
    return kinds == wolf ? other.distance > 14 : in_pen(other.position);
  }

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(wolf));
    Strays::Value strays;
    for (Sighting one : seen.all(sheep)) {
      for (Sighting& worse : strays) {
        if (distance(one.position, gate) > distance(worse.position, gate)) std::swap(one, worse);
      }
      if (strays.size() < Strays::Value::max_size()) strays.push_back(one);
    }
    remember<Strays>(strays);
  }

  void choose_action(auto& /*choice*/) const {}
};

/// It outranks any ordinary order, and tells the shepherd.
inline Instinct guard_the_flock() { return {.action = Chase{.speed = 5}, .reports = "wolf"}; }

struct Shepherd : AIPlayer<Shepherd, Keys<>, Actions<WanderSimple>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.otherwise(WanderSimple{0.5F, 0.3F}); }
};

/// The order to herd is given once. It waits in each dog's queue while the wolf is seen off.
inline Result<BehaviorStateMachine> commands() {
  const Order see_it_off{
      .action = Chase{.speed = 5}, .priority = Priority{175}, .queueing = Queueing::append};
  const Order leave_it{.action = Chase{}, .queueing = Queueing::cancel};
  return BehaviorStateMachine::build({{"send_out", {{{Herd{}}}}},
                                      {"herd", {{leave_it}}},
                                      {"defend", {{.order = see_it_off, .at_subject = true}}},
                                      {"heel", {{{KeepFormation{}}}}, {Shape::ring, 2}}},
                                     {{"send_out", "herd"},
                                      {"herd", "defend", {.reported = "wolf"}},
                                      {"defend", "herd", {.clear = "wolf"}},
                                      {"herd", "heel", {.orders_over = true}}});
}

/// Hunts until a dog comes close, and then runs for its den.
struct Wolf : AIPlayer<Wolf, Keys<Target>, Actions<Attack, GoTo>> {
  static constexpr Senses senses{.interests = sheep | dog, .sight = 50};

  bool routed = false;

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(sheep));
    const Sighting* const hound = seen.nearest(dog);
    routed = routed || (hound != nullptr && hound->distance < 4);
  }

  void choose_action(auto& choice) const {
    if (!routed && choice.attempt(Attack{.range = 1, .speed = 3.5F, .cooldown_seconds = 5})) return;
    choice.otherwise(GoTo(den, 5.5F));
  }

  WITS_FIELDS(routed)
};

}  // namespace shepherd
