// Taking and holding the best place of a query, for the tactical actions and for your own.
#pragma once

#include <optional>
#include <wits/actions/timers.hpp>
#include <wits/actions/travel.hpp>
#include <wits/places/query.hpp>

namespace wits::action_kit {

/// Takes and holds the best place of a query. Keep one in an action's State. A creature has one
/// post, which passes from action to action.
struct Post {
  static constexpr float reach = 0.3F;  ///< How near counts as at the place, in metres.
  /// A query's `width` for a line that must hold wherever within `reach` the body stops.
  static constexpr float width = 0.7F;
  static constexpr float keep_seconds = 3;  ///< How long the reservation outlasts the action.

  places::Place place{};     ///< Meaningless unless `has_place`.
  float seconds_to_ask = 0;  ///< Until the query is run again. Set it to zero to run it now.
  bool has_place = false;    ///< A query of this action's has picked it.

  /// The place that an earlier action left it, if it has it still.
  static std::optional<places::Place> inherited(const Context& self) {
    for (const Context::Note& note : self.notes()) {
      if (note.topic == role && self.is_free(note.subject) &&
          (self.holds_claim(note.subject) || within(self, note.place, 3)))
        return places::Place{note.subject, note.place};
    }
    return {};
  }

  /// Reserves a place as the creature's post: call it in each think. The answer is `pending` or
  /// `held`, unless another creature has the place.
  static ClaimStatus keep(Context& self, const places::Place& place) {
    bool noted = false;
    for (const Context::Note& note : self.notes()) {
      if (note.topic != role) continue;
      if (note.subject != place.id) self.note(note, 0);
      noted = noted || (note.subject == place.id &&
                        note.until - self.clock().now > self.clock().ticks(keep_seconds));
    }
    if (!noted) self.note({role, place.id, place.position}, 2 * keep_seconds);
    return self.reserve(place.id, {.keep_seconds = keep_seconds, .role = role});
  }

  /// Goes to the best place, and asks again every `ask_seconds` or when it loses the place. It is
  /// done while it stands there, and fails if there is no place. One that the engine cannot get to
  /// is passed over for the next best.
  Status take(Context& self, const places::Query& query, places::Anchors anchors, float speed,
              float ask_seconds) {
    count_down(self, seconds_to_ask);
    if (has_place && !self.is_free(place.id)) has_place = false;
    if (!has_place || run_out(self, seconds_to_ask)) {
      anchors.current = has_place ? place : inherited(self);
      if (const std::optional<places::Results> answer = places::find(self, query, anchors)) {
        if (answer->empty()) return Status::failed;
        if (!has_place || (*answer)[0].id != place.id) self.stop();
        place = (*answer)[0];
        has_place = true;
        seconds_to_ask = ask_seconds;
      }
    }
    if (!has_place) return Status::running;
    const bool is_held = keep(self, place) == ClaimStatus::held;
    const Status walk = travel(self, place.position, reach, {.speed = speed, .pathfind = true});
    if (walk == Status::failed) {
      self.pass_over({place.id, place.position}, 10);
      self.release(place.id);
      self.stop();
      has_place = false;
    }
    return walk == Status::done && is_held ? Status::done : Status::running;
  }

  WITS_FIELDS(place, seconds_to_ask, has_place)

 private:
  static constexpr Name role = "post";
};

}  // namespace wits::action_kit
