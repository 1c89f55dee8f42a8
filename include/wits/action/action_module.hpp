// ActionModule: the one place where actions are entered, executed and exited.
#pragma once

#include <string_view>
#include <type_traits>
#include <wits/action/action.hpp>
#include <wits/action/observer.hpp>
#include <wits/core/detail/type_list.hpp>

namespace wits {

/// Runs one of `A...` at a time, and gives every enter exactly one exit.
template <class... A>
class ActionModule {
  static_assert(sizeof...(A) < detail::no_action, "wits: a creature can have at most 254 actions");
  static constexpr bool trivial = (std::is_trivially_copyable_v<detail::Run<A>> && ...);

 public:
  template <class One>
  static constexpr bool has_action = detail::is_one_of<One, A...>;

  ActionModule() = default;
  ActionModule(const ActionModule&)
    requires trivial
  = default;
  ActionModule(const ActionModule& other) { *this = other; }
  ActionModule& operator=(const ActionModule&)
    requires trivial
  = default;
  ActionModule& operator=(const ActionModule& other) {
    if (this == &other) return *this;
    discard();
    other.visit([&]<class One>(const detail::Run<One>& run)
                    WITS_DETAIL_INLINE_LAMBDA { new (room_.bytes) detail::Run<One>(run); });
    timer_ = other.timer_;
    return *this;
  }
  ~ActionModule()
    requires trivial
  = default;
  ~ActionModule() { discard(); }

  template <class One>
  bool running() const {
    return timer_.running == detail::index_of<One, A...>;
  }

  /// Empty if nothing is running.
  std::string_view running_name() const {
    constexpr std::string_view names[] = {name_of<A>..., {}};
    return names[detail::lesser<std::size_t>(timer_.running, sizeof...(A))];
  }

  /// Executes `action` once. If another was running, that is exited and this one entered first. It
  /// fails, without being entered, if `board` lacks a value that it needs.
  template <class One, class Board, class Watcher = Observer>
  WITS_DETAIL_INLINE Status run(const One& action, const Board& board, Context& context,
                                Watcher&& observer = {}) {
    detail::ThinkState& thinking = detail::Inside<Context>::of(context);
    thinking.timer = &timer_;
    return detail::with_needs(
        detail::NeedsOf<One>{}, board, thinking.target,
        [&](const auto&... values) WITS_DETAIL_INLINE_LAMBDA {
          if (running<One>()) {
            current<One>().retune(action);
          } else {
            stop(context, ExitReason::preempted, observer);
            start(detail::Run<One>{action}, context, observer);
          }
          return execute<One>(context, observer, values...);
        },
        [&](std::string_view /*key*/) WITS_DETAIL_INLINE_LAMBDA {
          if (running<One>()) finish<One>(context, ExitReason::failed, observer);
          return Status::failed;
        });
  }

  /// Exits the running action, if there is one, and stops its move.
  template <class Watcher = Observer>
  WITS_DETAIL_INLINE void stop(Context& context, ExitReason reason, Watcher&& observer = {}) {
    detail::Inside<Context>::of(context).timer = &timer_;
    detail::visit_type<A...>(
        timer_.running, [&]<class One>(detail::Tag<One>)
                            WITS_DETAIL_INLINE_LAMBDA { finish<One>(context, reason, observer); });
    context.stop();
  }

 private:
  friend struct detail::Inside<ActionModule>;

  template <class One>
  detail::Run<One>& current() {
    return room_.template as<detail::Run<One>>();
  }

  void visit(auto&& with) const {
    detail::visit_type<A...>(timer_.running,
                             [&]<class One>(detail::Tag<One>) WITS_DETAIL_INLINE_LAMBDA {
                               with(room_.template as<detail::Run<One>>());
                             });
  }

  void discard() {
    if constexpr (!trivial)
      visit([]<class One>(const detail::Run<One>& run) WITS_DETAIL_INLINE_LAMBDA { run.~Run(); });
    timer_.running = detail::no_action;
  }

  template <class One>
  WITS_DETAIL_INLINE void start(const detail::Run<One>& run, Context& context, auto& observer) {
    new (room_.bytes) detail::Run<One>(run);
    timer_ = {.entered = context.clock().now, .running = detail::index_of<One, A...>};
    observer.entered(context, name_of<One>);
    current<One>().enter(context);
  }

  template <class One>
  WITS_DETAIL_INLINE Status execute(Context& context, auto& observer, const auto&... values) {
    const Status status = current<One>().execute(context, values...);
    if (status != Status::running) {
      finish<One>(context, status == Status::done ? ExitReason::done : ExitReason::failed,
                  observer);
    }
    return status;
  }

  /// `keep` is given the action as its exit left it.
  template <class One, class Keep = detail::IgnoreVisit>
  WITS_DETAIL_INLINE void finish(Context& context, ExitReason reason, auto& observer,
                                 Keep keep = {}) {
    current<One>().exit(context, reason);
    observer.exited(context, name_of<One>, reason);
    keep(current<One>());
    current<One>().~Run();
    timer_.running = timer_.previous = detail::no_action;
    timer_.held_ticks = 0;
    detail::Slot& slot = *detail::Inside<Context>::of(context).slot;
    if ((slot.flags & detail::Slot::claiming) != 0) [[unlikely]] {
      slot.unset(detail::Slot::claiming);
      context.send(detail::ClaimLetter{});
    }
  }

  detail::ActionTimer timer_;
  detail::RoomFor<detail::Run<A>...> room_{};
};

template <class... A>
struct detail::Inside<ActionModule<A...>> {
  using Module = ActionModule<A...>;
  using Room = RoomFor<A...>;

  template <class One>
  static constexpr std::uint8_t index = index_of<One, A...>;

  WITS_DETAIL_INLINE static void visit_index(std::size_t i, auto&& visit) {
    visit_type<A...>(i, visit);
  }

  /// The position of the action with this name's hash, or `no_action`.
  static std::uint8_t find([[maybe_unused]] std::uint64_t hash) {
    std::uint8_t found = no_action;
    static_cast<void>(((hash == name_hash<A> && (found = index<A>, true)) || ...));
    return found;
  }

  static ActionTimer& timer(Module& module) { return module.timer_; }
  static const ActionTimer& timer(const Module& module) { return module.timer_; }

  template <class One>
  static Run<One>& current(Module& module) {
    return module.template current<One>();
  }
  /// Calls `with(run)` on the running action, if there is one.
  static void visit(const Module& module, auto&& with) { module.visit(with); }

  /// Makes `run` the running action without any hook, as loading does.
  template <class One>
  static void put(Module& module, const Run<One>& run) {
    module.discard();
    new (module.room_.bytes) Run<One>(run);
    module.timer_.running = index<One>;
  }

  template <class One>
  static void start(Module& module, const Run<One>& run, Context& context, auto& observer) {
    module.start(run, context, observer);
  }
  template <class One>
  static void finish(Module& module, Context& context, ExitReason reason, auto& observer,
                     auto keep) {
    module.template finish<One>(context, reason, observer, keep);
  }
  template <class One>
  WITS_DETAIL_INLINE static Status execute(Module& module, Context& context, auto& observer,
                                           const auto&... values) {
    return module.template execute<One>(context, observer, values...);
  }
};

}  // namespace wits
