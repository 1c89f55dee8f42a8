// Wait: stands still.
#pragma once

#include <wits/actions/timers.hpp>

namespace wits {

/// Is done after `seconds`. An interrupted order waits out the rest when it resumes.
struct Wait {
  float seconds = forever;

  struct State {
    float seconds_waited = 0;
    WITS_FIELDS(seconds_waited)
  };

  static void enter(Context& self, State& state) {
    action_kit::count_down(self, state.seconds_waited);  // That time went on something else.
  }

  Status execute(Context& self, State& state) const {
    action_kit::count_up(self, state.seconds_waited);
    return action_kit::run_out(self, seconds - state.seconds_waited) ? Status::done
                                                                     : Status::running;
  }

  WITS_FIELDS(seconds)
};

}  // namespace wits
