// Forage: walks to the remembered food and takes a bite.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Stands within `reach` for `bite_seconds`, then sends Eat and is done. It fails if the engine
/// finds no way there.
struct Forage {
  using Needs = wits::Needs<Food>;

  float speed = 2;  ///< With zero it starts only when the food is in reach.
  float reach = 1;
  float bite_seconds = 1;
  bool pathfind = false;

  struct State {
    EntityId food{};  ///< What it is biting, if it has begun.
    bool biting = false;
    float seconds_left = 0;
    WITS_FIELDS(food, biting, seconds_left)
  };

  bool can_start(const Context& self, const Sighting& food) const {
    return speed > 0 || in_reach(self, food);
  }

  static void enter(Context& self, State& state) {
    self.clear_aim();
    state = {};
  }

  Status execute(Context& self, State& state, const Sighting& food) const {
    if (!in_reach(self, food)) {
      state = {};
      const Move how{.speed = speed, .pathfind = pathfind};
      const bool closing =
          speed > 0 && action_kit::travel(self, food.position, 0, how) == Status::running;
      return closing ? Status::running : Status::failed;
    }
    self.stop();
    state.seconds_left -= self.elapsed_seconds();
    if (!state.biting || state.food != food.id) state = {food.id, true, bite_seconds};
    if (!action_kit::run_out(self, state.seconds_left)) return Status::running;
    self.send(Eat{food.id});
    return Status::done;
  }

  WITS_FIELDS(speed, reach, bite_seconds, pathfind)

 private:
  bool in_reach(const Context& self, const Sighting& food) const {
    return action_kit::within(self, food.position, reach) && self.line_of_sight(food.position);
  }
};

}  // namespace wits
