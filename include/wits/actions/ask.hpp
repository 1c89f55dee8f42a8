// Ask: makes one request of the engine, and stands until it is answered.
#pragma once

#include <wits/action/action.hpp>
#include <wits/action/requests.hpp>

namespace wits {

/// `Ask{PlayClip{roar}}` is done or fails as the engine answers, and fails after `timeout_seconds`.
/// It asks afresh when an interrupted order resumes, or if its request is lost. Choosing it again
/// with another `what` changes nothing, so give such options names.
template <class T>
struct Ask {
  T what{};
  float timeout_seconds = forever;
  bool holds = false;  ///< Nothing but an interrupt pre-empts it while it waits.

  struct State {
    RequestId ticket{};
    Tick ticks_waited = 0;
    WITS_FIELDS(ticket, ticks_waited)
  };

  static void enter(Context& /*self*/, State& state) { state = {}; }

  Status execute(Context& self, State& state) const {
    if (state.ticket != RequestId{})
      state.ticks_waited += self.clock().ticks(self.elapsed_seconds());
    if (self.reply(state.ticket) == Reply::lost) state.ticket = self.request(what);
    const Reply reply = self.reply(state.ticket);
    if (reply != Reply::pending) return reply == Reply::done ? Status::done : Status::failed;
    if (holds) self.hold(forever);
    return state.ticks_waited < self.clock().ticks(timeout_seconds) ? Status::running
                                                                    : Status::failed;
  }

  /// As one step of a Sequence, it ends before the action does.
  void exit(Context& self, State& state, ExitReason /*reason*/) const {
    self.abandon(state.ticket);
    if (holds) self.hold(0);
  }

  void retune(const Ask& /*chosen*/) {}

  WITS_FIELDS(what, timeout_seconds, holds)
};
template <class T, class... Rest>
Ask(T, Rest...) -> Ask<T>;

}  // namespace wits
