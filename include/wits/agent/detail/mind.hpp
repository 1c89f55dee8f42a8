// Carries out the arbiter's ruling with the runner. Every think of every species ends here.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/agent/detail/abilities.hpp>
#include <wits/agent/detail/chooser.hpp>

namespace wits::detail {

struct Mind;

/// A node's instincts and orders. They are behind an interface so that a program with no node is
/// spared compiling them: see node_commands.hpp.
class CommandSource {
 public:
  /// Fires instincts, ends the orders that cannot go on, and fills `mind.queue()`.
  virtual void review(const Mind& mind) const = 0;
  /// Tells the observer how each command fared.
  virtual void explain(const Mind& mind, Verdict of_top) const = 0;
  /// Enters the top's action, when nothing is running.
  virtual void start_top(const Mind& mind) const = 0;
  /// Hands the running action over to the top.
  virtual void retune_to_top(const Mind& mind) const = 0;
  /// Exits the running command's action, which an order may resume later.
  virtual void interrupt(const Mind& mind, ExitReason reason) const = 0;
  /// Takes the running command out of the queue, because its action has ended.
  virtual void conclude(const Mind& mind, Status status) const = 0;
  /// As `Mind::halt`. Orders wait, and instincts stop firing.
  virtual void halt(const Mind& mind, ExitReason reason) const = 0;

 protected:
  ~CommandSource() = default;
};

/// One creature during one think.
struct Mind {
  Runner runner;
  Abilities abilities;
  float hysteresis_seconds;

  ThinkState& think() const { return core_of(runner.context); }
  QueueView& queue() const { return think().queue; }
  const CommandSource& commands() const { return *think().frame->commands; }

  /// Fills `values` for the running action. False if none is running, or it lacks a key.
  bool supply_running(const void** values) const {
    return runner.is_running() &&
           abilities.gather(runner.state.running, think().target, values) == all_met;
  }

  /// Runs whichever wins of the own choice, whose action is `tuning`, and the queue.
  WITS_DETAIL_NOINLINE void act(Offer pick, const void* tuning) const {
    think().target = queue().target;
    const void* values[max_needs];
    const bool supplied = supply_running(values);
    const Contest contest{bid_of(pick), queue().top, supplied && !queue().lost,
                          runner.state.count_down_hold(think().elapsed), is_blocked(pick)};
    const Ruling ruling = arbitrate(contest);
    if (think().observer.code != nullptr) explain(contest, ruling, pick);
    if (ruling != Ruling::keep) carry_out(ruling, contest, pick, tuning);
    if (ruling == Ruling::keep ? supplied : supply_running(values))
      conclude(runner.execute(values));
    else if (ruling != Ruling::stop)
      give_up();
  }

  /// Tells the observer, if any, that the think is over.
  WITS_DETAIL_INLINE void report_thought() const {
    if (const ObserverRef& observer = think().observer; observer.code != nullptr)
      observer.code->thought(observer.object, runner.context, think().creature);
  }

  /// Exits the running action, if `execute` has just ended it.
  WITS_DETAIL_NOINLINE void conclude(Status status) const {
    if (status == Status::running) return;
    const RunState run = runner.state;
    const ScopeExit even_if_the_exit_throws{[&] {
      if (queue().commanded) return commands().conclude(*this, status);
      if (status == Status::done) return log_end(run, ExitReason::done);
      const Ending last = think().last_ending(run.running, run.option).value_or(Ending{});
      runner.context.send(
          OptionRecord{run.running, run.option,
                       last.then_failure(runner.context.clock(), run.entered, think().elapsed)});
    }};
    runner.finish(reason_for(status));
  }

  /// Ends the running action from outside: an interrupt, dormancy, death or removal.
  void halt(ExitReason reason) const {
    think().node != nullptr ? commands().halt(*this, reason) : leave(reason);
  }

  /// Exits the running action, if there is one, and stops its move.
  void leave(ExitReason reason) const {
    if (queue().commanded) {
      commands().interrupt(*this, reason);
    } else if (runner.is_running()) {
      log_end(runner.state, reason);
      runner.finish(reason);
    }
    runner.context.stop();
  }

 private:
  Bid bid_of(Offer pick) const {
    const RunState& run = runner.state;
    if (pick.action == no_action) return Bid::nothing;
    if (pick.action == run.running && !queue().commanded && pick.option.shares_run_with(run.option))
      return Bid::retuned;
    return would_flicker(pick) ? Bid::returning : Bid::other;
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

  bool is_blocked(Offer pick) const {
    const std::uint8_t winner = pick.action != no_action ? pick.action : queue().top_action;
    return think().layers != nullptr && winner != no_action && think().layers->holds_off(winner);
  }

  void carry_out(Ruling ruling, const Contest& contest, Offer pick, const void* tuning) const {
    const bool own = contest.own != Bid::nothing;
    if (ruling == Ruling::retune && !own) return commands().retune_to_top(*this);
    if (ruling == Ruling::retune) {
      // One option may end, though its action goes on for another.
      if (!runner.state.option.is(pick.option)) log_end(runner.state, ExitReason::preempted);
      runner.state.option = pick.option;
      return runner.retune(tuning);
    }
    const std::uint8_t was = contest.able && !queue().commanded ? runner.state.running : no_action;
    leave(contest.able ? ExitReason::preempted : ExitReason::failed);
    if (ruling == Ruling::stop) return;
    if (!own) return commands().start_top(*this);
    runner.start(pick.action, tuning, pick.option);
    runner.state.displaced = was;
  }

  /// What was to run cannot, as after a hook has thrown or taken a key away.
  void give_up() const {
    if (runner.is_running()) runner.finish(ExitReason::failed);
    runner.context.stop();
    if (queue().commanded) commands().conclude(*this, Status::failed);
  }

  void log_end(const RunState& run, ExitReason reason) const {
    if (run.option.is_logged())
      runner.context.send(
          OptionRecord{run.running, run.option, {runner.context.clock().now, reason}});
  }

  WITS_DETAIL_NOINLINE void explain(const Contest& contest, Ruling ruling, Offer pick) const {
    const bool has_own = contest.own != Bid::nothing;
    const bool kept_out =
        (ruling == Ruling::keep || contest.blocked) && (has_own || contest.top != Bid::running);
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
