// The minds of a stealth level: guards, their captain, and an intruder with a plan.
#pragma once

#include <wits/wits.hpp>

namespace guards {

using namespace wits;

constexpr Kinds guard = kind(0), officer = kind(1), intruder = kind(2);

struct Guard : AIPlayer<Guard, Keys<Target, LastSeen>, Actions<Patrol, Chase, SearchLastSeen>> {
  static constexpr Senses senses{
      .interests = intruder, .sight = 11, .fov_degrees = 110, .hearing = 8};

  Awareness suspicion{.rise_seconds = 1.2F};

  void analyze_world(const Percepts& seen) {
    for (const Sighting& noise : seen.noises()) remember<LastSeen>(noise);
    const Sighting* const figure = seen.nearest(intruder);
    if (!suspicion.update(figure, context().elapsed_seconds())) return;
    remember<Target>(figure);
    remember<LastSeen>(figure);
  }

  void choose_action(auto& /*choice*/) const {}

  WITS_FIELDS(suspicion)
};

/// A search interrupts his patrol, and a chase interrupts both.
inline void train(InstinctModule& instincts) {
  instincts.set({.action = Chase{.speed = 3, .pathfind = true}, .reports = "intruder"});
  instincts.set({.action = SearchLastSeen{.seconds = 10}, .priority = Priority{175}});
}

/// The captain's. Whoever takes over from him takes this too, and his round of the square.
inline Result<BehaviorStateMachine> duty_roster() {
  const auto walk = [](Name who, InlineVector<Point, 16> path) {
    return Assignment{
        {Patrol{.path = path, .pause_seconds = 1}}, who.empty() ? To::self : To::one, false, who};
  };
  const Order search{SearchLastSeen{.speed = 3, .radius = 5, .seconds = 16}};
  return BehaviorStateMachine::build(
      {{"patrol",
        {walk("Ada", {{7, 3}, {21, 3}, {21, 11}, {7, 11}}),
         walk("Bo", {{45, 3}, {45, 11}, {29, 11}, {29, 3}}),
         walk("Cy", {{29, 21}, {45, 21}, {45, 13}, {7, 13}, {7, 21}}),
         walk({}, {{25, 17}, {25, 21}})}},
       {.name = "alarm", .orders = {{.order = search, .at_subject = true}}, .reports = "alarm"}},
      {{"patrol", "alarm", {.reported = "intruder"}},
       {"alarm", "patrol", {.clear = "intruder", .after_seconds = 16}}});
}

struct ThrowStone {
  Point at;

  Status execute(Context& self) const {
    self.send(Noise{.position = at, .loudness = 1.6F});
    self.report("stone", Sighting{.position = at, .time = self.clock().now});
    return Status::done;
  }

  WITS_FIELDS(at)
};

struct Intruder
    : AIPlayer<Intruder, Keys<Target, Predator>, Actions<GoTo, ThrowStone, Wait, Attack>> {
  static constexpr Senses senses{.interests = guard | officer, .hearing = 60};

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(officer));
    const Sighting* const nearest = seen.nearest(guard);
    if (nearest != nullptr && length(nearest->velocity) > 2.5F) remember<Predator>(nearest);
  }

  void choose_action(auto& /*choice*/) const {}
};

/// He knows that he has been seen when a guard breaks into a run.
inline Instinct wariness() { return {.when_set = key_id<Predator>, .reports = "spotted"}; }

constexpr Point hideout{2, 21};

/// A tree of one node: his machine gives its orders to himself.
inline Result<BehaviorStateMachine> plan() {
  const auto then = [](const AnyAction& action) {
    return Assignment{{.action = action, .queueing = Queueing::append}, To::self};
  };
  const auto now = [](const AnyAction& action) { return Assignment{{action}, To::self}; };
  const Attack cosh{.range = 1.2F, .speed = 3.5F, .aim_seconds = 0.1F, .pathfind = true};
  return BehaviorStateMachine::build(
      {{"distract", {now(GoTo({2, 6})), then(ThrowStone{{22, 5}}), then(Wait{8})}},
       {"cross", {now(GoTo({9, 11})), then(Wait{})}},
       {"hide", {now(GoTo(hideout, 6)), then(Wait{24})}},
       {"ambush", {now(cosh)}},
       {"escape", {now(GoTo(hideout, 6))}}},
      {{"distract", "cross", {.orders_over = true}},
       {"cross", "hide", {.reported = "spotted"}},
       {"hide", "ambush", {.orders_over = true}},
       {"ambush", "escape", {.orders_over = true}}});
}

}  // namespace guards
