// ActionModule: the runner that creatures use, for running actions by hand.
#pragma once

#include <string_view>
#include <wits/action/action.hpp>
#include <wits/action/detail/action_store.hpp>
#include <wits/action/observer.hpp>

namespace wits {

/// Runs one of `A...` at a time, and gives every enter exactly one exit.
template <class... A>
class ActionModule {
 public:
  /// Whether `One` is among `A...`.
  template <class One>
  static constexpr bool has_action = detail::is_one_of<One, A...>;

  /// Whether an action of this type has been entered and has not yet exited.
  template <class One>
  bool running() const {
    return core_.state.running == detail::index_of<One, A...>;
  }

  /// The name of the running action's type, or empty.
  std::string_view running_name() const { return core_.running_name(); }

  /// Executes `action` once. If another was running, that is exited and this one entered first. It
  /// fails, without being entered, if `board` lacks a value that it needs.
  template <class One, class Board, class Watcher = Observer>
  Status run(const One& action, const Board& board, Context& context, Watcher&& observer = {}) {
    static_assert(has_action<One>, "wits: this action is not one of the ActionModule's");
    const Turn turn(*this, context, detail::observer_ref(observer));
    const void* values[detail::max_needs];
    const detail::Gather gather = detail::gatherer<Board>(detail::NeedsOf<One>{});
    if (gather(&board, context.target(), values) != detail::all_met) {
      if (running<One>()) turn.runner.finish(ExitReason::failed);
      return Status::failed;
    }
    if (running<One>()) {
      turn.runner.retune(&action);
    } else {
      stop(context, ExitReason::preempted, observer);
      turn.runner.start(detail::index_of<One, A...>, &action);
    }
    const Status status = turn.runner.execute(values);
    if (status != Status::running) turn.runner.finish(detail::reason_for(status));
    return status;
  }

  /// Exits the running action, if there is one, and stops its move.
  template <class Watcher = Observer>
  void stop(Context& context, ExitReason reason, Watcher&& observer = {}) {
    const Turn turn(*this, context, detail::observer_ref(observer));
    if (turn.runner.is_running()) turn.runner.finish(reason);
    context.stop();
  }

 private:
  friend struct detail::Facade;

  /// Borrows the context, which may be that of an action that holds this module.
  struct Turn {
    Turn(ActionModule& module, Context& context, detail::ObserverRef watching)
        : runner(module.core_.runner(context)),
          run(detail::core_of(context).run, &module.core_.state),
          observer(detail::core_of(context).observer, watching) {}

    detail::Runner runner;
    detail::ScopedValue<detail::RunState*> run;
    detail::ScopedValue<detail::ObserverRef> observer;
  };

  detail::ActionStore<A...> core_;
};

}  // namespace wits
