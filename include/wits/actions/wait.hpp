// Wait: stands still.
#pragma once

#include <wits/action/action.hpp>

namespace wits {

/// Is done `seconds` after it first began, even if it was an order and was interrupted.
struct Wait {
  float seconds = forever;

  struct State {
    Tick began = 0;
    WITS_FIELDS(began)
  };

  static void enter(Context& self, State& state) {
    if (!self.resuming()) state.began = self.clock().now;
  }

  Status execute(Context& self, State& state) const {
    const bool over = self.clock().now - state.began >= self.clock().ticks(seconds);
    return over ? Status::done : Status::running;
  }

  WITS_FIELDS(seconds)
};

}  // namespace wits
