// Forage: walks to the remembered food and takes a bite.
#pragma once

#include <optional>
#include <wits/actions/approach.hpp>
#include <wits/actions/detail/linger.hpp>

namespace wits {

/// Stands within `reach` for `bite_seconds`, then sends Eat and is done. It passes over food
/// that it cannot reach or that lies in danger, and fails if it perceives no other.
struct Forage {
  /// What it eats.
  using Needs = wits::Needs<Food>;

  float speed = 2;         ///< With zero it starts only when the food is in reach.
  float reach = 1;         ///< How near it must be to bite, in metres.
  float bite_seconds = 1;  ///< How long it stands before it sends Eat.
  bool pathfind = false;   ///< Go round obstacles.

  /// The bite that is under way.
  struct State {
    EntityId food{};         ///< What it is biting, if it has begun.
    bool biting = false;     ///< A bite has begun.
    float seconds_left = 0;  ///< Of the bite.
    WITS_FIELDS(food, biting, seconds_left)
  };

  /// True if the food is in reach, or worth walking to.
  bool can_start(const Context& self, const Sighting& food) const {
    return in_reach(self, food) || (speed > 0 && action_kit::can_approach(self, food, pathfind));
  }

  /// Clears any aim, and drops a bite that was interrupted. However soon the food is gone, the
  /// bundled strolls do not set off for three seconds.
  static void enter(Context& self, State& state) {
    self.clear_aim();
    detail::linger(self, 3);
    state = {};
  }

  /// Walks until the food is in reach, and then bites.
  Status execute(Context& self, State& state, const Sighting& nearest) const {
    const std::optional<Sighting> begun = bite_in_hand(self, state, nearest);
    const Sighting& food = begun ? *begun : nearest;
    if (!begun && !in_reach(self, food)) {
      state = {};
      if (speed <= 0) return Status::failed;
      const Status walk =
          action_kit::approach(self, food, food.position, {.speed = speed, .pathfind = pathfind});
      return walk == Status::done ? action_kit::give_up(self, food) : walk;
    }
    self.stop();
    action_kit::count_down(self, state.seconds_left);
    if (!state.biting || state.food != food.id) state = {food.id, true, bite_seconds};
    if (!action_kit::run_out(self, state.seconds_left)) return Status::running;
    self.send(Eat{food.id});
    return Status::done;
  }

  WITS_FIELDS(speed, reach, bite_seconds, pathfind)

 private:
  /// A bite goes on though the creature is nudged a little out of reach, or nearer to other food.
  std::optional<Sighting> bite_in_hand(const Context& self, const State& state,
                                       const Sighting& nearest) const {
    if (!state.biting) return {};
    if (state.food != nearest.id && self.source() == Source::order) return {};
    const std::optional<Sighting> food =
        state.food == nearest.id ? nearest : self.locate(state.food);
    const bool close = food && action_kit::within(self, food->position, 1.5F * reach);
    return close && self.line_of_sight(food->position) ? food : std::nullopt;
  }

  bool in_reach(const Context& self, const Sighting& food) const {
    return action_kit::within(self, food.position, reach) && self.line_of_sight(food.position);
  }
};

}  // namespace wits
