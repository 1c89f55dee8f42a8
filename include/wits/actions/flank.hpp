// Flank: goes round to fire on a threat from its side.
#pragma once

#include <optional>
#include <wits/actions/post.hpp>

namespace wits {

/// Is done on arrival, and fails if no place to either side has a line to the threat. It picks
/// another only if the threat moves well away, or the place is lost. It keeps to the enemy that it
/// set out for, whoever else becomes the Threat, until that one is gone, at peace or forgotten.
struct Flank {
  /// Whom it goes round.
  using Needs = wits::Needs<Threat>;

  float range = 10;    ///< From the threat, in metres.
  float degrees = 80;  ///< From the side that it started on. Down to half of this will do.
  float speed = 4;     ///< In metres a second.

  /// Where it came from, and where it is going.
  struct State {
    action_kit::Post post{};   ///< The place that it has picked.
    Point start{};             ///< The angle is measured from here.
    Point threat{};            ///< As of the last query.
    EntityId enemy{};          ///< Whom it set out for.
    Point last_seen{};         ///< Where that enemy was.
    float unseen_seconds = 0;  ///< Since then.
    WITS_FIELDS(post, start, threat, enemy, last_seen, unseen_seconds)
  };

  /// Notes where it starts from, unless it is resuming an order.
  static void enter(Context& self, State& state) {
    state = {.start = self.resuming() ? state.start : self.position()};
  }

  /// Picks a place if it needs one, and walks there.
  Status execute(Context& self, State& state, const Sighting& chosen) const {
    const Sighting threat = stick_or_switch(self, state, chosen);
    if (!state.post.has_place || distance(threat.position, state.threat) > range / 3) {
      state.threat = threat.position;
      state.post.seconds_to_ask = 0;
    }
    return state.post.take(self, query(), {threat, state.start}, speed, forever);
  }

  /// The query that it runs. `Anchor::other` is where it started.
  places::Query query() const {
    using places::Anchor, places::Measure;
    return {.around = Anchor::target,
            .radius = range,
            .count = 24,
            .width = action_kit::Post::width,
            .tests = {{.measure = Measure::free, .min = 1},
                      {.measure = Measure::bearing,
                       .from = Anchor::target,
                       .to = Anchor::other,
                       .min = degrees / 2,
                       .ideal = degrees,
                       .weight = 1},
                      {.from = Anchor::target, .min = range / 2, .max = 1.5F * range},
                      {.measure = Measure::line, .from = Anchor::target, .min = 1},
                      {.measure = Measure::path, .max = 6 * range + 20, .weight = 1}}};
  }

  WITS_FIELDS(range, degrees, speed)

 private:
  static Sighting stick_or_switch(const Context& self, State& state, const Sighting& chosen) {
    const bool ordered = self.source() == Source::order && self.target() != nullptr;
    std::optional<Sighting> seen = chosen;
    if (state.enemy && state.enemy != chosen.id && !ordered &&
        state.unseen_seconds < Threat::memory_seconds && self.locate(state.enemy) &&
        !self.at_peace_with(state.enemy)) {
      seen = self.perceive(state.enemy);
    }
    if (!seen) {
      state.unseen_seconds += self.elapsed_seconds();
      return {state.enemy, state.last_seen};
    }
    state.enemy = seen->id;
    state.last_seen = seen->position;
    state.unseen_seconds = self.age_seconds(*seen);
    return *seen;
  }
};

}  // namespace wits
