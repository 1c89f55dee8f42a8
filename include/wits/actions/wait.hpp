// Wait: stands still.
#pragma once

#include <wits/actions/travel.hpp>

namespace wits {

/// Is done after `seconds`. An interrupted order waits out the rest when it resumes.
struct Wait {
  float seconds = forever;

  struct State {
    float seconds_waited = 0;
    WITS_FIELDS(seconds_waited)
  };

  static void enter(Context& self, State& state) {
    state.seconds_waited -= self.elapsed_seconds();  // That time went on something else.
  }

  Status execute(Context& self, State& state) const {
    state.seconds_waited += self.elapsed_seconds();
    return action_kit::run_out(self, seconds - state.seconds_waited) ? Status::done
                                                                     : Status::running;
  }

  WITS_FIELDS(seconds)
};

}  // namespace wits
