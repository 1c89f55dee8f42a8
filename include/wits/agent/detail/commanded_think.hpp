// The Choose and Execute steps of a creature that has instincts and orders beside its own choice.
#pragma once

#include <optional>
#include <wits/agent/detail/node_mind.hpp>
#include <wits/agent/detail/think.hpp>

namespace wits::detail {

template <class C, class W, class Watcher>
class CommandedThink {
  using Module = Inside<ModuleOf<C>>;
  using Queue = Inside<BehaviorQueue>;
  using Chosen = Inside<Choice<C, Watcher>>;
  using Boxed = Inside<AnyAction>;

 public:
  WITS_DETAIL_INLINE CommandedThink(Think<C, W, Watcher>& think, NodeMind& duties)
      : think_(think), context_(think.context_), duties_(duties), queue_(duties.queue) {
    think_.thinking().posting = &duties.posting;
  }

  WITS_DETAIL_INLINE void decide() {
    lost_ = duties_.instincts.fire(creature(), context_, queue_, think_.observer_);
    const bool steady = context_.clock().now < Queue::steady(queue_).until && think_.needs_met();
    Command* const top = steady ? Queue::steady_order(queue_) : top_that_can_run();
    Command rival;  // Stands in for `top`, which a steady think never fetches.
    rival.priority = steady || top == nullptr ? Queue::steady(queue_).priority : top->priority;
    const bool commanded = Queue::runs_a_command(queue_);
    Choice<C, Watcher> choice(creature(), context_, think_.observer_,
                              top != nullptr ? &rival : nullptr, !commanded);
    creature().choose_action(choice);
    const bool chosen = Chosen::chosen(choice) != no_action;

    Command* const running =
        steady || (top != nullptr && queue_.is_running(*top)) ? top : Queue::running(queue_);
    if (!steady) aim_at(running);
    const bool held = think_.holds() && !lost_ && think_.needs_met();
    for (const Command& command : queue_) {
      const Verdict verdict = chosen || &command != top ? Verdict::outranked
                              : held && top != running  ? Verdict::held_off
                                                        : Verdict::eligible;
      think_.observer_.considered(
          context_, candidate_of(command.action, command.source, command.priority, {verdict}));
    }

    if (held || (!chosen && top != nullptr && top == running)) {
      if (!steady && top != nullptr && top == running) Queue::settle(queue_, *top);
      execute();
    } else if (chosen || top == nullptr) {
      if (commanded) interrupt(reason_to_leave());
      think_.run_choice(choice);
    } else {
      switch_to(*top, running);
    }
    think_.observer_.thought(context_, creature());
  }

  /// Ends the running action from outside. Orders wait; instincts stop firing.
  void halt(ExitReason reason) {
    aim_at(Queue::running(queue_));
    interrupt(reason);
    Inside<InstinctModule>::cease(duties_.instincts, context_, queue_);
  }

 private:
  const C& creature() const { return think_.creature_; }

  /// `running` is null for an own choice, and for a command that has left the queue.
  WITS_DETAIL_INLINE void aim_at(const Command* running) {
    think_.thinking().target =
        pointer_to(running != nullptr ? running->target : Queue::parting_target(queue_));
  }

  ExitReason reason_to_leave() const {
    return lost_ || !think_.needs_met() ? ExitReason::failed : ExitReason::preempted;
  }

  /// Exits the running action. If it is an order's, the order keeps its state to resume with.
  WITS_DETAIL_NOINLINE void interrupt(ExitReason reason) {
    Command* const running = Queue::running(queue_);
    Module::visit_index(think_.timer().running, [&]<class A>(Tag<A>) {
      Module::template finish<A>(think_.module(), context_, reason, think_.observer_,
                                 [&]([[maybe_unused]] const Run<A>& run) {
                                   if constexpr (sizeof(Run<A>) <= AnyAction::capacity) {
                                     if (running != nullptr && running->source == Source::order &&
                                         running->action.template get<A>() != nullptr) {
                                       Boxed::run<A>(running->action) = run;
                                     }
                                   }
                                 });
    });
    context_.stop();
    queue_.set_running(nullptr);
    aim_at(nullptr);
  }

  /// Whether `command` replaces the running order with the same action and another target.
  bool only_retargets(const Command& command, const Command* running) const {
    return running == nullptr && !lost_ && Queue::runs_an_order(queue_) &&
           Queue::parting_target(queue_) && command.source == Source::order && command.target &&
           !command.started && Module::find(Boxed::hash(command.action)) == think_.timer().running;
  }

  WITS_DETAIL_NOINLINE void switch_to(Command& command, const Command* running) {
    const bool goes_on = only_retargets(command, running);
    if (!goes_on) interrupt(reason_to_leave());
    queue_.set_running(&command);
    aim_at(&command);
    think_.thinking().resuming =
        std::exchange(command.started, true) && command.source == Source::order;
    unbox<C>(command.action, [&]<class A>(const Run<A>& run) {
      if (goes_on)
        Module::template current<A>(think_.module()).retune(run.action);
      else
        Module::start(think_.module(), run, context_, think_.observer_);
    });
    think_.thinking().resuming = false;
    execute();
  }

  WITS_DETAIL_INLINE void execute() {
    Status status{};
    if (!think_.execute_running(status))
      conclude({});
    else if (status != Status::running)
      conclude(status);
  }

  /// Takes a command that has finished out of the queue. No status means that it could not run.
  WITS_DETAIL_NOINLINE void conclude(std::optional<Status> status) {
    if (!status) think_.halt(ExitReason::failed);
    queue_.remove_if([&](const Command& command) {
      if (!queue_.is_running(command)) return false;
      report_end(context_, command, status == Status::done ? Outcome::done : Outcome::failed);
      return true;
    });
    queue_.set_running(nullptr);
    aim_at(nullptr);
  }

  /// Orders that have expired or lost their target end wherever they are in the queue.
  WITS_DETAIL_INLINE void end_dead_orders() {
    const Tick now = context_.clock().now;
    queue_.remove_if([&](const Command& command) WITS_DETAIL_INLINE_LAMBDA {
      if (command.source != Source::order) return false;
      const bool expired = now >= command.expires;
      if (!expired && !(command.target && think_.vanished(*command.target))) return false;
      report_end(context_, command, expired ? Outcome::expired : Outcome::failed);
      return true;
    });
    const std::optional<Sighting>& parting = Queue::parting_target(queue_);
    lost_ = lost_ || (parting && Queue::running(queue_) == nullptr && think_.vanished(*parting));
  }

  /// An order that lacks a key fails only when its turn comes.
  WITS_DETAIL_INLINE Command* top_that_can_run() {
    end_dead_orders();
    for (;;) {
      Command* const top = queue_.top();
      if (top == nullptr || top->source != Source::order) return top;
      const Sighting* const target = pointer_to(top->target);
      const Eligibility found = judge(creature(), context_, top->action, target, false);
      if (found.verdict != Verdict::eligible) {
        refuse(*top, found);
        continue;
      }
      // The creature may have seen the target since.
      if (target != nullptr && found.subject != target && found.subject->id == target->id)
        top->target = *found.subject;
      return top;
    }
  }

  WITS_DETAIL_NOINLINE void refuse(const Command& order, Eligibility why) {
    think_.observer_.considered(context_,
                                candidate_of(order.action, Source::order, order.priority, why));
    lost_ = lost_ || queue_.is_running(order);
    report_end(context_, order,
               why.verdict == Verdict::unknown ? Outcome::rejected : Outcome::failed);
    queue_.remove_if([id = order.id](const Command& command) {
      return command.source == Source::order && command.id == id;
    });
  }

  Think<C, W, Watcher>& think_;
  Context& context_;
  NodeMind& duties_;
  BehaviorQueue& queue_;
  bool lost_ = false;  // The running command has lost a key or its target.
};

}  // namespace wits::detail
