// The minds of an army: a soldier, and the commanders of a squad, a battalion and the whole.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <wits/wits.hpp>

namespace army {

using namespace wits;

constexpr Kinds blue = kind(0), red = kind(1);
constexpr float range = 14;

/// An enemy in sight, though perhaps not yet a Target.
struct Spotted : Key<Sighting> {
  static constexpr float memory_seconds = 4;
};

/// He has no plans of his own: he does as his instincts and his orders say.
template <Kinds Enemy>
struct Soldier : AIPlayer<Soldier<Enemy>, Keys<Target, Spotted>,
                          Actions<Attack, GoTo, KeepFormation, RandomWalk>> {
  static constexpr auto stable_name = Enemy == red ? "Blue" : "Red";
  static constexpr Senses senses{.interests = Enemy, .sight = 18, .fov_degrees = 270};

  void analyze_world(const Percepts& seen) {
    const Sighting* const enemy = seen.nearest(Enemy);
    this->template remember<Spotted>(enemy);
    if (enemy == nullptr || enemy->distance > range) return;
    // He halts only for one who will still be well in range in a second, after a shove or a sprint.
    const float soon = distance(enemy->position + enemy->velocity, this->context().position());
    if (this->template running<Attack>() || std::max(enemy->distance, soon) < range - 1.5F)
      this->template remember<Target>(enemy);
  }
  void choose_action(auto& /*choice*/) const {}
};

inline void train(InstinctModule& instincts) {
  instincts.set({.action = Attack{.range = range, .speed = 0}});
  instincts.set({.when_set = key_id<Spotted>, .reports = "enemy"});
  instincts.set({.action = RandomWalk(1.5F, 0.7F), .priority = Priority::idle});
}

/// A sergeant's. Retreat outranks every instinct, so his men run even with an enemy in range.
inline Result<BehaviorStateMachine> squad(Point camp, Point objective) {
  const Order fall_in{KeepFormation{}};
  const Order retreat{.action = GoTo(camp, 4, 5), .priority = Priority::forced};
  const Order at_ease{.queueing = Queueing::cancel};
  const Order take_post{.action = KeepFormation{.speed = 3}, .queueing = Queueing::append};
  return BehaviorStateMachine::build(
      {{"rest", {{at_ease}, {at_ease, To::self}}},
       {"march", {{fall_in}, {{GoTo(objective, 2, 5)}, To::self}}, {Shape::wedge, 1.2F}},
       {"fight", {{fall_in}}, {Shape::line, 1.2F}},
       {.name = "broken", .orders = {{retreat}, {retreat, To::self}}, .reports = "squad_broken"},
       {"retreat", {{retreat}, {retreat, To::self}}},
       {"regroup",
        {{fall_in}, {{GoTo(camp, 3, 10)}, To::self}, {take_post, To::self}},
        {Shape::wedge, 1.2F}}},
      {{.to = "rest", .when = {"rest"}},
       {.to = "march", .when = {"advance"}},
       {.to = "retreat", .when = {"retreat"}},
       {.to = "regroup", .when = {"regroup"}},
       {"march", "fight", {"enemy"}},
       {"fight", "broken", {.fewer_than = 5}},
       {"fight", "march", {.clear = "enemy"}}});
}

/// A headquarters with no body. It passes the general's signals down, and camps its squads in a
/// column.
inline Result<BehaviorStateMachine> battalion(Point camp, Vec3 facing) {
  const Formation column{Shape::column, 8, camp, facing};
  return BehaviorStateMachine::build({{"rest", {{{.signal = "rest"}}}, column},
                                      {"advance", {{{.signal = "advance"}}}},
                                      {"retreat", {{{.signal = "retreat"}}}},
                                      {"regroup", {{{.signal = "regroup"}}}, column}},
                                     {{.to = "rest", .when = {"rest"}},
                                      {.to = "advance", .when = {"advance"}},
                                      {.to = "retreat", .when = {"retreat"}},
                                      {.to = "regroup", .when = {"regroup"}}});
}

/// A commander need not be a state machine. This one counts his losses.
struct General {
  std::uint32_t nerve = 1;  ///< He sounds the retreat when this many squads have broken.
  std::uint32_t broken = 0;
  bool engaged = false;
  Name signal = "rest";
  Tick since = 0;

  void command(Squad& army) {
    for (const Report& report : army.reports()) broken += report.topic == "squad_broken" ? 1U : 0U;
    const bool enemy = army.state_manager().count("enemy") != 0;
    const float seconds = army.clock().seconds_since(since);
    engaged = engaged || enemy;
    if (signal == "rest") {
      if (seconds > 4) sound(army, "advance");
    } else if (signal == "advance") {
      if (broken >= nerve) return sound(army, "retreat");
      if (!enemy && (engaged || seconds > 60)) sound(army, "regroup");
    } else if (signal == "retreat") {
      if (seconds > 12) sound(army, "regroup");
    } else if (seconds > 25) {
      sound(army, "rest");
    }
  }

  void sound(Squad& army, Name next) {
    army.order_all({.signal = next});
    *this = {.nerve = nerve, .signal = next, .since = army.clock().now};
  }

  std::string_view mode() const { return signal.view(); }

  WITS_FIELDS(nerve, broken, engaged, signal, since)
};

}  // namespace army
