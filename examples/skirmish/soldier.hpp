// A soldier's mind: one drill for his legs and arms, round each of the jobs that he can be given.
#pragma once

#include <optional>
#include <tuple>
#include <wits/actions/fire_at_will.hpp>
#include <wits/actions/flank.hpp>
#include <wits/actions/go_to_best.hpp>
#include <wits/actions/keep_range.hpp>
#include <wits/actions/peek_and_fire.hpp>
#include <wits/actions/suppress.hpp>
#include <wits/actions/take_cover.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include "skirmish/adapter.hpp"

namespace skirmish {

struct Foes : TrackKey<5> {
  static constexpr float memory_seconds = 8;
};

constexpr Attack rifle{.range = rifle_range,
                       .speed = run_speed,
                       .cooldown_seconds = shot_seconds,
                       .hold_seconds = 0,
                       .pathfind = true};

/// The edge of a wall: if it can, with a line to the threat, near by and safe from the others.
constexpr places::Query firing_post(float metres_from_home) {
  using places::Anchor, places::Measure;
  return {.generator = places::Generator::cover,
          .radius = 12,
          .count = 48,
          .tests = {{.measure = Measure::free, .min = 1},
                    {.from = Anchor::target, .min = 4, .max = rifle_range - 1},
                    {.from = Anchor::home, .min = metres_from_home},
                    {.weight = 1},
                    {.measure = Measure::line, .from = Anchor::target, .ideal = 1, .weight = 2},
                    {.measure = Measure::game, .ideal = 1, .weight = 1}}};
}

using Legs =
    Layer<GoTo, TakeCover, GoToBest<Threat>, Flank, KeepRange, FleePredator, Attack, PeekAndFire>;
using Arms = Layer<FireAtWill, Suppress, Ask<Reload>, Ask<Throw>, Attack, PeekAndFire>;

/// He aims at his Target, moves with regard to his Threat, and runs from a grenade as his Predator.
/// His home is wherever he has settled.
struct Soldier : AIPlayer<Soldier, Keys<Foes, Threat, Target, Predator>, Layers<Legs, Arms>> {
  static constexpr Senses senses{.interests = blue | red | grenade,
                                 .sight = 30,
                                 .fov_degrees = 150,
                                 .hearing = 12,
                                 .quotas = {{blue | red, 5}}};
  bool charges = false;  ///< He has no commander, and just attacks the nearest enemy.
  bool engaged = false;
  float seconds_on_threat = 0;
  float seconds_here = 0;
  Point goal;  ///< Where the threat is, or where he looks for one.
  WITS_FIELDS(charges, engaged, seconds_on_threat, seconds_here, goal)

  void analyze_world(const Percepts& seen) {
    const Sighting* const shell = seen.nearest(grenade);
    if (shell != nullptr && shell->distance < blast_radius) remember<Predator>(shell);
    track<Foes>(*this, seen, context().enemies());
    pick_enemies();
    seconds_here += context().elapsed_seconds();
    if (distance_from_home() > 3.5F) {
      set_home(context().position());
      seconds_here = 0;
    }
  }

  void choose_action(auto& choice) const {
    if (charges) choice.attempt(Routine{"charge"});
  }

  static constexpr auto routines() {
    using namespace bt;
    const auto go = [](const Soldier& self) { return GoTo(self.goal, 3, 2); };
    const auto toss = [](const Soldier& self) { return Ask<Throw>{{self.goal}, forever, true}; };
    const auto always = [](const auto& branch) { return repeat(forever, succeed(branch)); };
    const GoToBest<Threat> post{.query = firing_post(0), .speed = run_speed, .stays = true};
    const GoToBest<Threat> new_post{.query = firing_post(4), .speed = run_speed};
    const PeekAndFire peek{.attack = rifle, .speed = run_speed, .seconds = 4, .hide_seconds = 0};
    const FireAtWill shoot{rifle};

    // clang-format off
    const auto search = named("search", sequence(succeed(go), effect(&Soldier::look_elsewhere)));
    const auto reload = when("low", &Soldier::is_low, Ask<Reload>{.holds = true}, Aborts::nothing);
    const auto bomb = when("in reach", &Soldier::can_bomb, toss, Aborts::nothing);
    const auto drill = [=](const auto& legs, const auto&... arms) {
      return alongside(
          always(reactive_selector(
              FleePredator{.speed = run_speed, .safe_distance = 3 * blast_radius},
              when("too long here", &Soldier::is_restless, selector(new_post, go)),
              when("engaged", &Soldier::engaged, legs),
              search)),
          reactive_selector(reload, bomb, arms...));
    };
    return std::tuple{
        named("suppress", drill(
            post,
            cooldown(2, when("he has ducked", &Soldier::can_suppress,
                             Suppress{.range = rifle_range, .seconds = 2}, Aborts::nothing)),
            shoot)),
        named("flank", drill(
            resuming_sequence(succeed(Flank{.range = 13, .degrees = 90}), succeed(timeout(12, post))),
            shoot)),
        named("hold", always(reactive_selector(
            cooldown(0.5F, when("able", &Soldier::can_stay_out,
                                when("hidden", &Soldier::is_hidden, peek, Aborts::nothing))),
            drill(TakeCover{.max_range = rifle_range, .stays = true}, shoot)))),
        named("assault", drill(KeepRange{.min_range = 2, .max_range = 9, .speed = run_speed}, shoot)),
        named("charge", always(reactive_selector(reload, bomb, rifle, search)))};
    // clang-format on
  }

  const Adapter& game() const { return context().world<Adapter>(); }
  const Trooper& own() const { return game().get<Trooper>(context().id()); }
  float range_to(const Sighting& foe) const { return distance(context().position(), foe.position); }

  bool has_shot(const Sighting* foe) const {
    return foe != nullptr && context().age_seconds(*foe) == 0 &&
           range_to(*foe) < rifle_range - 0.5F && context().line_of_sight(foe->position);
  }
  bool is_still() const { return seconds_here > 1.5F && length(context().velocity()) < 0.5F; }
  bool is_restless() const { return engaged && seconds_here > 20; }
  bool is_low() const {
    return own().rounds <= (has_shot(recall<Target>()) ? 0 : full_magazine / 3);
  }
  bool is_hidden() const { return is_still() && !is_low() && !context().line_of_sight(goal); }
  bool can_stay_out() const {
    return engaged && !is_restless() && own().rounds > 0 && recall<Predator>() == nullptr;
  }
  bool can_suppress() const {
    return is_still() && own().rounds > full_magazine / 2 && !has_shot(recall<Target>());
  }
  bool can_bomb() const {
    const Sighting* const foe = recall<Threat>();
    return own().grenades > 0 && foe != nullptr && context().age_seconds(*foe) < 2 &&
           length(foe->velocity) < 1 && range_to(*foe) < throw_range &&
           game().is_free_to_bomb(ground(goal), own().side);
  }

  /// A near enemy counts for more, and so does one whom he can hit.
  float worth(const Sighting& foe) const {
    const float nearness = 1 / (5 + range_to(foe));
    const float age = context().age_seconds(foe);
    if (age > 3 && range_to(foe) < 6) return 0;  // He has left.
    if (!has_shot(&foe)) return nearness / (4 + age);
    const bool is_hard = game().is_sheltered(ground(foe.position), ground(context().position()));
    return is_hard || charges ? nearness : 3 * nearness;
  }

  /// His aim goes from man to man, but his feet keep to one for a while.
  void pick_enemies() {
    const auto* const foes = recall<Foes>();
    const auto by_worth = [&](const Track& foe) { return worth(foe); };
    const auto target = foes != nullptr ? foes->best(by_worth, recall<Target>()) : std::nullopt;
    if (!target) {
      forget<Target>();
      forget<Threat>();
      engaged = false;
      return;
    }
    const Sighting* threat = recall<Threat>();
    if (threat != nullptr) threat = foes->find(threat->id);
    seconds_on_threat += context().elapsed_seconds();
    const float patience = running<Flank>() ? 10 : 3;
    if (threat == nullptr || (threat->id != target->id && seconds_on_threat > patience)) {
      threat = &*target;
      seconds_on_threat = 0;
    }
    remember<Target>(target);
    remember<Threat>(threat);
    goal = threat->position;
    engaged = range_to(*threat) < (engaged ? rifle_range + 3 : rifle_range);
  }

  void look_elsewhere() {
    Random& random = context().random();
    goal = {random.uniform(4, level_width - 4), random.uniform(2, level_height - 2)};
  }
};

}  // namespace skirmish
