// The pasture's sheep and wolf. They name no engine: any that moves, eats and bites can run them.
#pragma once

#include <optional>
#include <wits/wits.hpp>

namespace pasture {

using namespace wits;

inline constexpr Kinds sheep = kind(0), wolf = kind(1), grass = kind(2), person = kind(3);

/// Walks to the middle of all that it sees of its friend's kind. Keeping company with the nearest
/// makes pairs, and this draws the pairs into a herd.
struct JoinHerd {
  using Needs = wits::Needs<Friend>;

  float speed = 1.2F;
  float leash = 4;           ///< It starts only this far from the middle,
  float glance_seconds = 2;  ///< and looks this often on average, since a look costs a search.

  struct State {
    std::optional<Point> middle;
    float seconds_allowed = 0;
    WITS_FIELDS(middle, seconds_allowed)
  };

  bool can_start(const Context& self, const Sighting& mate) const {
    if (!self.random().chance(self.elapsed_seconds() / glance_seconds)) return false;
    const Point middle = middle_of_herd(self, mate);
    return !action_kit::within(self, middle, leash) && action_kit::can_roam(self, middle);
  }

  Status execute(Context& self, State& state, const Sighting& mate) const {
    if (action_kit::balk(self)) return Status::failed;
    if (!state.middle) {
      state.middle = middle_of_herd(self, mate);
      state.seconds_allowed = 1 + 1.5F * distance(*state.middle, self.position()) / speed;
    }
    // One that falls behind time has others in its way, and so has found the herd.
    const float in_reach = speed * (state.seconds_allowed - self.action_seconds());
    if (distance(*state.middle, self.position()) > in_reach) return Status::done;
    return action_kit::travel(self, *state.middle, leash / 2, {.speed = speed});
  }

  WITS_FIELDS(speed, leash, glance_seconds)

 private:
  /// It leans a little towards home, or the herd would drift into a corner and stay there.
  static Point middle_of_herd(const Context& self, const Sighting& mate) {
    const std::optional<Flockmates> herd = flockmates(self.perceive_all(self.kinds(mate.id)));
    return (herd ? herd->centre : mate.position) + normalized(self.home() - self.position()) * 2;
  }
};

struct Sheep
    : AIPlayer<Sheep, Keys<Predator, Food, Friend>,
               Actions<FleePredator, Forage, GotoFood, JoinHerd, FlockWithFriends, WanderSimple>> {
  static constexpr Senses senses{
      .interests = wolf | grass | sheep, .sight = 10, .fov_degrees = 240, .hearing = 3};

  float sprint = 4;
  float hunger = 0;  ///< Seconds since it last ate.

  void roll_stats(Random& random) {
    sprint = random.uniform(3.5F, 4.5F);
    hunger = random.uniform(0, 35);
  }

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(wolf));
    remember<Food>(seen.nearest(grass));
    remember<Friend>(seen.nearest(sheep));
    hunger = running<Forage>() ? 0 : hunger + context().elapsed_seconds();
  }

  void choose_action(auto& choice) const {
    // Just after a fright it bolts sooner, runs farther, and does not turn back.
    const bool wary = seconds_since<FleePredator>() < 4;
    if (choice.attempt(FleePredator{.speed = sprint, .safe_distance = wary ? 12.0F : 9})) return;
    // One that has lost its tuft to a neighbour moves on, or it would lose the next one too.
    const bool ousted = last_exit<Forage>() == ExitReason::failed && seconds_since<Forage>() < 12;
    if (!ousted && choice.attempt(Forage{.speed = 0, .bite_seconds = 4})) return;
    if (!wary && hunger > 30 && choice.attempt(GotoFood{.speed = 1.5F})) return;
    if (!wary && choice.attempt(JoinHerd{})) return;
    if (choice.attempt(FlockWithFriends{.min_gap = 1.2F, .max_gap = 3, .speed = 1})) return;
    choice.otherwise(WanderSimple{.radius = 4});
  }

  WITS_FIELDS(sprint, hunger)
};

struct Wolf : AIPlayer<Wolf, Keys<Predator, Target>,
                       Actions<FleePredator, Attack, Chase, Wait, WanderSimple>> {
  static constexpr Senses senses{
      .interests = sheep | person, .sight = 16, .fov_degrees = 200, .hearing = 4};

  float sprint = 5;
  float hunger = 0;  ///< Seconds since it last ate.

  void roll_stats(Random& random) {
    sprint = random.uniform(4.6F, 5.4F);
    hunger = random.uniform(0, 30);
  }

  void analyze_world(const Percepts& seen) {
    remember<Predator>(seen.nearest(person));
    remember<Target>(seen.nearest(sheep));
    hunger = running<Attack>() ? 0 : hunger + context().elapsed_seconds();
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(FleePredator{.speed = sprint, .safe_distance = 6})) return;
    if (hunger > 30 && choice.attempt(Attack{.range = 1.4F, .speed = 0, .aim_seconds = 0})) return;
    const bool hunts = hunger > 30 && seconds_since<FleePredator>() > 4;
    if (hunts && choice.attempt(Chase{.speed = sprint, .pathfind = true})) return;
    if (hunger < 18 && choice.attempt(Wait{})) return;
    choice.otherwise(WanderSimple{.radius = 10, .speed = 1.5F});
  }

  WITS_FIELDS(sprint, hunger)
};

}  // namespace pasture
