// Carries out the arbiter's ruling with the runner. Every think of every species ends here.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/agent/detail/abilities.hpp>
#include <wits/agent/detail/chooser.hpp>

namespace wits::detail {

struct Mind;

/// What a node's queue brings to one think. As it is by default, the queue is empty.
struct QueueView {
  std::optional<Priority> rival{};  ///< Of the top.
  Bid top = Bid::nothing;
  bool commanded = false;  ///< The running action is a command's, which may have left the queue.
  bool lost = false;       ///< That command has lost a key or its target.
  const Sighting* target = nullptr;  ///< Of that command.
};

/// A node's instincts and orders. They are behind an interface so that a program with no node is
/// spared compiling them: see node_commands.hpp.
class CommandSource {
 public:
  /// Fires instincts, ends the orders that cannot go on, and fills `mind.queue`.
  virtual void review(Mind& mind) const = 0;
  /// Tells the observer how each command fared.
  virtual void explain(const Mind& mind, Verdict of_top) const = 0;
  /// Enters the top's action, when nothing is running.
  virtual void start_top(Mind& mind) const = 0;
  /// Hands the running action over to the top.
  virtual void retune_to_top(Mind& mind) const = 0;
  /// Exits the running command's action, which an order may resume later.
  virtual void interrupt(Mind& mind, ExitReason reason) const = 0;
  /// Takes the running command out of the queue, because its action has ended.
  virtual void conclude(Mind& mind, Status status) const = 0;
  /// As `Mind::halt`. Orders wait, and instincts stop firing.
  virtual void halt(Mind& mind, ExitReason reason) const = 0;

 protected:
  ~CommandSource() = default;
};

/// One creature during one think.
struct Mind {
  Runner runner;
  Abilities abilities;
  float hysteresis_seconds;
  QueueView queue{};

  ThinkState& think() const { return core_of(runner.context); }
  const CommandSource& commands() const { return *think().frame->commands; }

  /// Fills `values` for the running action. False if none is running, or it lacks a key.
  bool supply_running(const void** values) const {
    return runner.is_running() &&
           abilities.gather(runner.state.running, think().target, values) == all_met;
  }

  /// Runs whichever wins of the own choice, whose action is `tuning`, and the queue.
  WITS_DETAIL_INLINE void act(const Chooser& own, const void* tuning) {
    own.close();
    think().target = queue.target;
    const Contest contest{.own = bid_of(own.pick), .top = queue.top, .held = count_down_hold()};
    // Most thinks choose what is running, which asks nothing more of the running action.
    if (arbitrate(contest) == Ruling::retune && contest.own != Bid::nothing &&
        think().observer.code == nullptr) [[likely]] {
      retune_own(own, tuning);
    } else {
      settle(contest, own, tuning);
    }
  }

  /// Ends the running action from outside: dormancy, death or removal.
  void halt(ExitReason reason) {
    think().node != nullptr ? commands().halt(*this, reason) : leave(reason);
  }

  /// Exits the running action, if there is one, and stops its move.
  void leave(ExitReason reason) {
    if (queue.commanded) {
      commands().interrupt(*this, reason);
    } else if (runner.is_running()) {
      log_end(runner.state, reason);
      runner.finish(reason);
    }
    runner.context.stop();
  }

 private:
  WITS_DETAIL_INLINE Bid bid_of(Offer pick) const {
    if (pick.action == no_action) return Bid::nothing;
    const RunState& run = runner.state;
    return pick.action == run.running && !queue.commanded && pick.option.shares_run_with(run.option)
               ? Bid::retuned
               : Bid::other;
  }

  /// Whether the running action has only just displaced this very option.
  bool would_flicker(Offer pick) const {
    if (pick.action != runner.state.displaced ||
        runner.context.action_seconds() >= hysteresis_seconds) {
      return false;
    }
    if (!pick.option.has_name()) return true;
    const std::optional<Ending> last = think().last_ending(pick.action, pick.option);
    return last && last->time == runner.state.entered;
  }

  WITS_DETAIL_INLINE bool count_down_hold() const {
    std::uint16_t& left = runner.state.held_ticks;
    if (left == 0) [[likely]]
      return false;
    left = static_cast<std::uint16_t>(left - lesser<Tick>(left, think().elapsed));
    return left != 0;
  }

  WITS_DETAIL_NOINLINE void settle(Contest contest, const Chooser& own, const void* tuning) {
    const void* values[max_needs];
    const bool supplied = supply_running(values);
    contest.able = supplied && !queue.lost;
    if (contest.own == Bid::other && would_flicker(own.pick)) contest.own = Bid::returning;
    const Ruling ruling = arbitrate(contest);
    if (think().observer.code != nullptr) explain(contest, ruling, own.pick);

    if (ruling == Ruling::keep) return supplied ? execute(values) : give_up();
    if (ruling == Ruling::retune && contest.own != Bid::nothing) return retune_own(own, tuning);
    if (ruling == Ruling::retune) {
      commands().retune_to_top(*this);
    } else {
      const std::uint8_t was = contest.able && !queue.commanded ? runner.state.running : no_action;
      leave(contest.able ? ExitReason::preempted : ExitReason::failed);
      if (ruling == Ruling::stop) return;
      if (contest.own != Bid::nothing) {
        runner.start(own.pick.action, tuning, own.pick.option);
        runner.state.displaced = was;
      } else {
        commands().start_top(*this);
      }
    }
    supply_running(values) ? execute(values) : give_up();
  }

  WITS_DETAIL_INLINE void retune_own(const Chooser& own, const void* tuning) {
    if (runner.state.option.bits != own.pick.option.bits) [[unlikely]]
      change_option(own.pick.option);
    runner.retune(tuning);
    execute(own.values);
  }

  /// The option ends, though its action goes on for another.
  WITS_DETAIL_NOINLINE void change_option(OptionKey to) const {
    if (!runner.state.option.is(to)) log_end(runner.state, ExitReason::preempted);
    runner.state.option = to;
  }

  WITS_DETAIL_INLINE void execute(Values values) {
    const RunState was = runner.state;
    const Status status = runner.execute(values);
    if (status != Status::running) [[unlikely]]
      conclude(was, status);
  }

  WITS_DETAIL_NOINLINE void conclude(RunState was, Status status) {
    if (queue.commanded) return commands().conclude(*this, status);
    if (status == Status::done) return log_end(was, ExitReason::done);
    const Ending last = think().last_ending(was.running, was.option).value_or(Ending{});
    runner.context.send(
        OptionRecord{was.running, was.option,
                     last.then_failure(runner.context.clock(), was.entered, think().elapsed)});
  }

  /// What was to run cannot, as after a hook has thrown or taken a key away.
  void give_up() {
    if (runner.is_running()) runner.finish(ExitReason::failed);
    runner.context.stop();
    if (queue.commanded) commands().conclude(*this, Status::failed);
  }

  void log_end(const RunState& run, ExitReason reason) const {
    if (run.option.is_logged())
      runner.context.send(
          OptionRecord{run.running, run.option, {runner.context.clock().now, reason}});
  }

  WITS_DETAIL_NOINLINE void explain(const Contest& contest, Ruling ruling, Offer pick) const {
    const bool has_own = contest.own != Bid::nothing;
    const bool kept_out = ruling == Ruling::keep && (has_own || contest.top != Bid::running);
    if (think().node != nullptr) {
      commands().explain(*this, has_own    ? Verdict::outranked
                                : kept_out ? Verdict::held_off
                                           : Verdict::eligible);
    }
    if (!has_own || !kept_out) return;
    const ObserverRef& observer = think().observer;
    observer.code->considered(
        observer.object, runner.context,
        {.action = runner.codes[pick.action]->type->name, .verdict = Verdict::held_off});
  }
};

template <class C>
WITS_DETAIL_INLINE Mind mind_of(C& creature, Context& context) {
  return {Brain::actions(creature).runner(context), abilities_of(creature), C::hysteresis_seconds};
}

}  // namespace wits::detail
