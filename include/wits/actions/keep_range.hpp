// KeepRange: stays at a distance from which it can fire on a threat.
#pragma once

#include <wits/actions/post.hpp>

namespace wits {

/// Stands while it is within the band and has a line to the threat. Otherwise it makes for the
/// middle of the band, so that a threat on the edge does not make it shuffle. It is never done, and
/// fails if there is no such place.
struct KeepRange {
  /// Whom it keeps its distance from.
  using Needs = wits::Needs<Threat>;

  float min_range = 6;   ///< The near edge of the band, in metres.
  float max_range = 12;  ///< The far edge.
  float speed = 3;       ///< In metres a second.

  /// The move back into the band, if one is under way.
  struct State {
    action_kit::Post post{};  ///< The place that it has picked.
    bool moving = false;      ///< It stops only in the middle third of the band.
    WITS_FIELDS(post, moving)
  };

  /// Drops any place that it had picked.
  static void enter(Context& /*self*/, State& state) { state = {}; }

  /// Stands if its place suits, and otherwise walks to one that does.
  Status execute(Context& self, State& state, const Sighting& threat) const {
    const float range = distance(self.position(), threat.position);
    const float margin = state.moving ? (max_range - min_range) / 3 : 0;
    const bool suits = range >= min_range + margin && range <= max_range - margin &&
                       self.line_of_sight(threat.position);
    const Status walk =
        suits ? Status::done : state.post.take(self, query(), {threat}, speed, 0.5F);
    state.moving = walk == Status::running;
    if (walk != Status::done) return walk;
    state.post = {};
    self.stop();
    return Status::running;
  }

  /// The query that it runs, for a variant of your own with GoToBest.
  places::Query query() const {
    using places::Anchor, places::Measure;
    const float middle = (min_range + max_range) / 2;
    const float slack = (max_range - min_range) / 4;
    return {
        .generator = places::Generator::arc,
        .around = Anchor::target,
        .radius = middle,
        .count = 15,
        .degrees = 360,
        .width = action_kit::Post::width,
        .commitment = 0.05F,
        .tests = {
            {.measure = Measure::free, .min = 1},
            {.from = Anchor::target, .min = middle - slack - 0.1F, .max = middle + slack + 0.1F},
            {.measure = Measure::bearing, .from = Anchor::target, .to = Anchor::self, .weight = 1},
            {.measure = Measure::line, .from = Anchor::target, .min = 1},
            {.measure = Measure::path, .max = 4 * middle + 40, .weight = 0.5F}}};
  }

  WITS_FIELDS(min_range, max_range, speed)
};

}  // namespace wits
