// The runner: the one place where actions are entered, executed and exited.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <wits/action/detail/action_code.hpp>
#include <wits/action/detail/observer_code.hpp>
#include <wits/core/detail/scope_exit.hpp>

namespace wits::detail {

/// The last exit of one type of action, packed into five bytes because every creature has them.
struct LastExit {
  std::byte when[sizeof(Tick)] = {};
  std::uint8_t how = 0;  ///< Zero until it has exited, and then one more than the reason.

  void set(Tick now, ExitReason why) {
    std::memcpy(when, &now, sizeof now);
    how = static_cast<std::uint8_t>(static_cast<unsigned>(why) + 1);
  }
  std::optional<Ending> ending() const {
    if (how == 0) return {};
    Ending last{.reason = static_cast<ExitReason>(how - 1)};
    std::memcpy(&last.time, when, sizeof when);
    return last;
  }
};

constexpr ExitReason reason_for(Status ended) {
  return ended == Status::done ? ExitReason::done : ExitReason::failed;
}

/// The runner's `retune` and `execute` in one call, for an own choice whose keys are all set.
template <class Board, class A, class... K>
Status resume_run(void* run, const void* action, [[maybe_unused]] const Board& board,
                  Context& context) {
  Hooks<A>::retune(run_at<A>(run).action, *static_cast<const A*>(action));
  return Hooks<A>::execute(run_at<A>(run).action, run_at<A>(run).state, context,
                           core_of(board).template cell<K>().value...);
}

template <class Board, class A, class... K>
constexpr auto resumer(Needs<K...> /*needs*/) {
  return &resume_run<Board, A, K...>;
}

/// Works on an ActionStore of any actions, and gives every enter exactly one exit.
struct Runner {
  const ActionCode* const* codes;
  RunState& state;
  LastExit* exits;
  void* room;
  Context& context;

  bool is_running() const { return state.running != no_action; }
  const ActionCode& code() const { return *codes[state.running]; }

  // Nothing may be running when one of these two is called.

  /// Enters an action with a fresh State.
  void start(std::uint8_t index, const void* action, OptionKey option = {}) const {
    make_way(index);
    codes[index]->make_run(room, action);
    enter(index, option);
  }
  /// Enters a copy of a Run, State and all.
  void restore(std::uint8_t index, const void* run) const {
    make_way(index);
    codes[index]->type->copy(room, run);
    enter(index, {});
  }

  void retune(const void* action) const { code().retune(room, action); }

  /// Unless it returns `running`, the caller must `finish` the action.
  Status execute(Values values) const { return code().execute(room, context, values); }

  /// Exits the running action. Its move goes on.
  WITS_DETAIL_NOINLINE void finish(ExitReason reason) const {
    const ScopeExit over{[&] { release(reason); }};
    exit(reason);
  }

  /// As `finish`, but `run` is replaced by the Run as its exit left it, to be restored later.
  void set_aside(ExitReason reason, void* run) const {
    const ScopeExit over{[&] { release(reason); }};
    exit(reason);
    code().type->destroy(run);
    code().type->copy(run, room);
  }

 private:
  void make_way(std::uint8_t index) const {
    if (core_of(context).layers != nullptr) core_of(context).layers->make_way(state, index);
  }

  const ObserverRef* watcher() const {
    const ObserverRef& observer = core_of(context).observer;
    return observer.code != nullptr && !code().leads() ? &observer : nullptr;
  }

  void enter(std::uint8_t index, OptionKey option) const {
    state = {.entered = context.clock().now, .running = index, .option = option};
    if (const ObserverRef* const observer = watcher())
      observer->code->entered(observer->object, context, code().type->name);
    if (code().enter != nullptr) code().enter(room, context);
  }

  void exit(ExitReason reason) const {
    if (code().exit != nullptr) code().exit(room, context, reason);
    if (const ObserverRef* const observer = watcher())
      observer->code->exited(observer->object, context, code().type->name, reason);
  }

  /// This happens even if the exit throws, so that there is never a second.
  void release(ExitReason reason) const {
    code().type->destroy(room);
    exits[state.running].set(context.clock().now, reason);
    state = {.entered = state.entered};
    if ((core_of(context).slot->flags & Slot::dealing) != 0) end_dealings(core_of(context));
  }
};

}  // namespace wits::detail
