// TakeCover: gets out of a threat's sight.
#pragma once

#include <wits/actions/post.hpp>

namespace wits {

/// Prefers a short way, and a distance from the threat in the middle of its range. It is done on
/// arrival, unless it `stays`, and fails if there is no cover. It looks again every second.
struct TakeCover {
  /// Whom it hides from.
  using Needs = wits::Needs<Threat>;
  /// The place that it has picked.
  using State = action_kit::Post;

  float radius = 12;          ///< How far it looks for cover, in metres.
  float speed = 4;            ///< In metres a second.
  float min_range = 4;        ///< From the threat.
  float max_range = forever;  ///< From the threat.
  Name tag{};                 ///< Of the slots to use. With none, it finds cover for itself.
  /// Keep running on arrival, and move when the place is no longer good.
  bool stays = false;

  /// Starts with a fresh query.
  static void enter(Context& /*self*/, State& post) { post = {}; }

  /// Runs the query when that is due, reserves the best place, and walks there.
  Status execute(Context& self, State& post, const Sighting& threat) const {
    const Status status = post.take(self, query(), {threat}, speed, 1);
    return status == Status::done && stays ? Status::running : status;
  }

  /// For a variant of your own, with GoToBest.
  places::Query query() const {
    using places::Anchor, places::Measure;
    const bool has_band = max_range < forever;
    return {.generator = tag.empty() ? places::Generator::cover : places::Generator::slots,
            .radius = radius,
            .count = 48,
            .spacing = detail::greater(radius / 4, 1.0F),
            .tag = tag,
            .width = action_kit::Post::width,
            .tests = {{.measure = Measure::free, .min = 1},
                      {.from = Anchor::target,
                       .min = min_range,
                       .max = max_range,
                       .ideal = has_band ? (min_range + max_range) / 2 : min_range,
                       .weight = has_band ? 0.3F : 0},
                      // A path is never shorter than this, which spares most searches.
                      {.weight = 1},
                      {.measure = Measure::line, .from = Anchor::target, .max = 0},
                      {.measure = Measure::path, .max = 2 * radius, .weight = 0.25F}}};
  }

  WITS_FIELDS(radius, speed, min_range, max_range, tag, stays)
};

}  // namespace wits
