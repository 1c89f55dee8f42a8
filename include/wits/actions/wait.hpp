// Wait: stands still.
#pragma once

#include <wits/actions/timers.hpp>

namespace wits {

/// Is done after `seconds`. An interrupted order waits out the rest when it resumes.
struct Wait {
  float seconds = forever;  ///< By default it waits until something displaces it.

  /// How long it has stood.
  struct State {
    float seconds_waited = 0;  ///< Not counting interruptions.
    WITS_FIELDS(seconds_waited)
  };

  /// A resumed order goes on with the time that it had left.
  static void enter(Context& self, State& state) {
    action_kit::count_down(self, state.seconds_waited);  // That time went on something else.
  }

  /// Counts the time. It never fails.
  Status execute(Context& self, State& state) const {
    action_kit::count_up(self, state.seconds_waited);
    return action_kit::run_out(self, seconds - state.seconds_waited) ? Status::done
                                                                     : Status::running;
  }

  WITS_FIELDS(seconds)
};

}  // namespace wits
