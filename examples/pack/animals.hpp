// The wolves and the deer. A deer is faster than a wolf and runs for longer, so one wolf alone
// goes hungry: the pack must cut it off, or tire it first.
#pragma once

#include <algorithm>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/flock_with_friends.hpp>
#include <wits/agent/ai_player.hpp>

namespace pack {

using namespace wits;

constexpr Kinds wolf = kind(0), deer = kind(1), alpha = kind(2);

// In metres a second.
constexpr float wolf_trot = 3.5F, wolf_sprint = 7, deer_trot = 4.5F, deer_sprint = 8;

/// Walks round the target, not through it, to this wolf's side of the ring.
struct Encircle {
  using Needs = wits::Needs<Target>;
  float radius = 12;

  Status execute(Context& self, const Sighting& target) const {
    const auto prey = self.locate(target.id);  // The pack shares its eyes.
    const auto station = self.station();
    if (!prey || !station) return Status::failed;
    const Vec3 wanted = normalized(station->offset);
    Vec3 side = normalized(self.position() - prey->position, wanted);
    const float turn = cross(ground(side), ground(wanted)) >= 0 ? 25.0F : -25.0F;
    side = dot(side, wanted) > 0.9F ? wanted : rotated(side, turn);
    self.move_to(prey->position + side * radius, {.speed = wolf_trot});
    return Status::running;
  }

  WITS_FIELDS(radius)
};

/// Sprints at the deer, and brings it down.
struct Strike {
  using Needs = wits::Needs<Target>;
  float reach = 1.8F;

  Status execute(Context& self, const Sighting& prey) const {
    const Status status = Chase{.speed = wolf_sprint, .reach = reach}.execute(self, prey);
    if (status != Status::done) return status;
    self.send(Eat{prey.id});
    self.report("caught");
    return Status::done;
  }

  WITS_FIELDS(reach)
};

struct Rest {
  static Status execute(Context& /*self*/) { return Status::running; }
};

/// A sign that is set afresh on each think.
struct Sign : Key<bool> {
  static constexpr float memory_seconds = 0;
};
struct Ready : Sign {};     ///< It is in its place in the ring.
struct Close : Sign {};     ///< A deer is within a short dash.
struct Bolting : Sign {};   ///< The nearest deer is at full speed.
struct Flagging : Sign {};  ///< The nearest deer is running, but spent.
struct Tired : Sign {};
struct Winded : Sign {};  ///< It has run itself out, and must stop whatever its orders.

struct Wolf : AIPlayer<Wolf, Keys<Target, Ready, Close, Bolting, Flagging, Tired, Winded>,
                       Actions<WanderSimple, Encircle, Strike, Rest>> {
  static constexpr Senses senses{.interests = deer, .sight = 22};

  float stamina = 1;  ///< From 0 to 1.
  bool tired = false;
  bool winded = false;

  void analyze_world(const Percepts& seen) {
    const Context& self = context();
    // Six seconds of sprinting take twelve of rest, or forty of trotting, to win back.
    const float speed = length(self.velocity());
    const float seconds_to_fill = speed > wolf_trot + 1 ? -6.0F : speed > 1 ? 40.0F : 12.0F;
    stamina = std::clamp(stamina + self.elapsed_seconds() / seconds_to_fill, 0.0F, 1.0F);
    tired = stamina < (tired ? 0.4F : 0.15F);
    winded = stamina <= (winded ? 0.25F : 0);
    if (tired) remember<Tired>(true);
    if (winded) remember<Winded>(true);
    if (running<Encircle>() && distance(self.position(), self.destination()) < 2)
      remember<Ready>(true);

    const Sighting* const prey = seen.nearest(deer);
    remember<Target>(prey);
    if (prey == nullptr) return;
    const float pace = length(prey->velocity);
    if (prey->distance < 7) remember<Close>(true);
    if (pace > deer_trot + 1)
      remember<Bolting>(true);
    else if (pace > deer_trot - 1)
      remember<Flagging>(true);
  }

  static void choose_action(auto& choice) { choice.otherwise(Rest{}); }

  WITS_FIELDS(stamina, tired, winded)
};

/// Too old to hunt, and the deer know it. It trails the pack and gives the orders.
struct Alpha : AIPlayer<Alpha, Keys<Friend>, Actions<FlockWithFriends, Rest>> {
  static constexpr Senses senses{.interests = wolf, .sight = 200};

  void analyze_world(const Percepts& seen) { remember<Friend>(seen.nearest(wolf)); }

  static void choose_action(auto& choice) {
    if (choice.attempt(FlockWithFriends{.min_gap = 3, .max_gap = 8, .speed = wolf_trot})) return;
    choice.otherwise(Rest{});
  }
};

struct Deer : AIPlayer<Deer, Keys<Predator>, Actions<FleePredator, WanderSimple>> {
  /// It goes by ear, and a wolf is the louder the faster it moves.
  static constexpr Senses senses{.interests = wolf, .sight = 0, .hearing = 5};

  float stamina = 1;
  bool spent = false;

  void analyze_world(const Percepts& seen) {
    // Eight seconds of sprinting take forty to win back.
    const float seconds_to_fill = length(context().velocity()) > deer_trot + 1 ? -8.0F : 40.0F;
    stamina = std::clamp(stamina + context().elapsed_seconds() / seconds_to_fill, 0.0F, 1.0F);
    spent = stamina <= (spent ? 0.25F : 0);
    remember<Predator>(seen.nearest(wolf));
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(FleePredator{.speed = spent ? deer_trot : deer_sprint, .safe_distance = 22}))
      return;
    choice.otherwise(WanderSimple{.radius = 6, .speed = 0.7F});
  }

  WITS_FIELDS(stamina, spent)
};

}  // namespace pack
