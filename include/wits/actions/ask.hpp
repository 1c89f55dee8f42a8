// Ask: makes one request of the engine, and stands until it is answered.
#pragma once

#include <wits/action/action.hpp>
#include <wits/action/requests.hpp>
#include <wits/actions/timers.hpp>

namespace wits {

/// `Ask{PlayClip{roar}}` is done or fails as the engine answers, and fails after `timeout_seconds`.
/// It asks afresh when an interrupted order resumes, or if its request is lost. Choosing it again
/// with another `what` changes nothing, so give such options names.
template <class T>
struct Ask {
  T what{};                         ///< The engine gets this in a `Request<T>`.
  float timeout_seconds = forever;  ///< How long it waits for the answer.
  bool holds = false;               ///< Nothing but an interrupt pre-empts it while it waits.

  /// The request that is under way.
  struct State {
    RequestId ticket{};     ///< The default until it has asked.
    Tick ticks_waited = 0;  ///< Since it first asked.
    WITS_FIELDS(ticket, ticks_waited)
  };

  /// Forgets any earlier request.
  static void enter(Context& /*self*/, State& state) { state = {}; }

  /// Sends the request if none is under way, and ends as the engine answers.
  Status execute(Context& self, State& state) const {
    if (state.ticket != RequestId{})
      state.ticks_waited += self.clock().ticks(self.elapsed_seconds());
    if (self.reply(state.ticket) == Reply::lost) {
      state.ticket = self.request(what);
      if (timeout_seconds < forever) action_kit::expect_wait(self, timeout_seconds);
    }
    const Reply reply = self.reply(state.ticket);
    if (reply != Reply::pending) return reply == Reply::done ? Status::done : Status::failed;
    if (holds) self.hold(forever);
    return state.ticks_waited < self.clock().ticks(timeout_seconds) ? Status::running
                                                                    : Status::failed;
  }

  /// As one step of a Sequence, it ends before the action does.
  void exit(Context& self, State& state, ExitReason /*reason*/) const {
    self.abandon(state.ticket);
    if (timeout_seconds < forever) action_kit::expect_wait(self, 0);
    if (holds) self.hold(0);
  }

  /// Ignores new tuning, since the request has gone.
  void retune(const Ask& /*chosen*/) {}

  WITS_FIELDS(what, timeout_seconds, holds)
};
/// Lets `Ask{PlayClip{}}` leave out the type.
template <class T, class... Rest>
Ask(T, Rest...) -> Ask<T>;

}  // namespace wits
