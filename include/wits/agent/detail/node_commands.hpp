// A node's side of a think: which command is on top, and what becomes of each.
#pragma once

#include <optional>
#include <wits/agent/detail/mind.hpp>
#include <wits/agent/detail/node_mind.hpp>

namespace wits::detail {

class NodeCommands final : public CommandSource {
 public:
  void review(const Mind& mind) const override {
    ThinkState& think = mind.think();
    NodeMind& node = *think.node;
    CommandQueue& queue = queue_of(mind);
    QueueView& view = mind.queue();
    think.posting = &node.posting;
    think.source = queue.running_source();
    view.commanded = queue.running_source() != Source::choice;
    view.lost =
        core_of(node.instincts).fire(mind.abilities, mind.runner.context, queue, think.observer);
    const void* values[max_needs];
    if (think.frame->clock.now < queue.steady().until && mind.supply_running(values)) {
      view.rival = queue.steady().priority;
      view.top = Bid::running;
      think.guarded = true;
      return;
    }
    end_dead_orders(mind);
    const Command* const top = top_that_can_run(mind);
    view.target = running_target(queue);
    if (top == nullptr) {
      if (!view.commanded && node.hidden) mind.runner.context.send(RetireLetter{});
      return;
    }
    view.rival = top->priority;
    think.guarded = true;
    view.top = queue.is_running(*top)       ? Bid::running
               : only_retargets(mind, *top) ? Bid::retuned
                                            : Bid::other;
    if (view.top == Bid::running)
      queue.settle(*top);
    else
      view.top_action = position_of(mind, *top);
  }

  void explain(const Mind& mind, Verdict of_top) const override {
    const Command* const top = queue_of(mind).top();
    for (const Command& command : queue_of(mind).commands())
      consider(mind, command, {&command == top ? of_top : Verdict::outranked});
  }

  void start_top(const Mind& mind) const override {
    Command& top = run_top(mind);
    const ScopedValue resuming(mind.think().resuming,
                               std::exchange(top.started, true) && top.source == Source::order);
    mind.runner.restore(position_of(mind, top), core_of(top.action).bytes);
  }

  void retune_to_top(const Mind& mind) const override {
    Command& top = run_top(mind);
    top.started = true;
    mind.runner.retune(core_of(top.action).bytes);
  }

  void interrupt(const Mind& mind, ExitReason reason) const override {
    Command* const running = queue_of(mind).running();
    const ScopeExit over{[&] { run_nothing(mind); }};
    if (!mind.runner.is_running()) return;
    if (running != nullptr && running->source == Source::order &&
        position_of(mind, *running) == mind.runner.state.running) {
      mind.runner.set_aside(reason, core_of(running->action).bytes);
    } else {
      mind.runner.finish(reason);
    }
  }

  void conclude(const Mind& mind, Status status) const override {
    if (const Command* const running = queue_of(mind).running()) {
      const bool failed = status == Status::failed;
      report_end(mind.runner.context, *running, failed ? Outcome::failed : Outcome::done);
      if (failed && running->source == Source::instinct) {
        core_of(mind.think().node->instincts)
            .step_aside(running->id, mind.think(), mind.runner.state.entered);
      }
      queue_of(mind).erase(*running);
    }
    run_nothing(mind);
  }

  void halt(const Mind& mind, ExitReason reason) const override {
    ThinkState& think = mind.think();
    think.posting = &think.node->posting;
    think.source = queue_of(mind).running_source();
    think.target = running_target(queue_of(mind));
    mind.queue().commanded = queue_of(mind).running_source() != Source::choice;
    mind.leave(reason);
    // An interrupt is too brief to be worth reporting that the enemy has gone.
    if (reason != ExitReason::preempted)
      core_of(think.node->instincts).cease(mind.runner.context, queue_of(mind));
  }

 private:
  static CommandQueue& queue_of(const Mind& mind) { return core_of(mind.think().node->queue); }

  static std::uint8_t position_of(const Mind& mind, const Command& command) {
    return mind.abilities.repertoire.find(core_of(command.action).id());
  }

  static const Sighting* running_target(CommandQueue& queue) {
    const Command* const running = queue.running();
    return pointer_to(running != nullptr ? running->target : queue.parting_target());
  }

  static Command& run_top(const Mind& mind) {
    Command& top = *queue_of(mind).top();
    queue_of(mind).set_running(&top);
    mind.queue().commanded = true;
    mind.think().target = pointer_to(top.target);
    mind.think().source = top.source;
    return top;
  }

  static void run_nothing(const Mind& mind) {
    queue_of(mind).set_running(nullptr);
    mind.queue().commanded = false;
    mind.think().target = nullptr;
    mind.think().source = Source::choice;
  }

  static void consider(const Mind& mind, const Command& command, const Eligibility& found) {
    if (const ObserverRef& observer = mind.think().observer; observer.code != nullptr) {
      Candidate candidate = candidate_of(command.action, command.source, command.priority, found);
      if (const std::uint8_t at = position_of(mind, command);
          at != no_action && mind.runner.codes[at]->leads()) {
        candidate.option =
            mind.runner.codes[at]->routine_name(core_of(command.action).bytes, mind.runner.context);
      }
      observer.code->considered(observer.object, mind.runner.context, candidate);
    }
  }

  /// Whether `top` replaces the running order with the same action and another target.
  static bool only_retargets(const Mind& mind, const Command& top) {
    CommandQueue& queue = queue_of(mind);
    return queue.running_source() == Source::order && queue.running() == nullptr &&
           queue.parting_target() && !mind.queue().lost && top.source == Source::order &&
           top.target && !top.started && position_of(mind, top) == mind.runner.state.running;
  }

  /// Orders that have expired or lost their target end wherever they are in the queue.
  static void end_dead_orders(const Mind& mind) {
    const ThinkState& think = mind.think();
    CommandQueue& queue = queue_of(mind);
    queue.remove_if([&](const Command& command) WITS_DETAIL_INLINE_LAMBDA {
      if (command.source != Source::order) return false;
      const bool expired = think.frame->clock.now >= command.expires;
      if (!expired && !(command.target && think.has_vanished(*command.target))) return false;
      if (!expired) consider(mind, command, {Verdict::key_unset, nullptr, "Its target"});
      report_end(mind.runner.context, command, expired ? Outcome::expired : Outcome::failed);
      return true;
    });
    const std::optional<Sighting>& parting = queue.parting_target();
    if (parting && queue.running() == nullptr && think.has_vanished(*parting))
      mind.queue().lost = true;
  }

  /// An order that needs a sighting follows its target, though the creature's keys hold another.
  static void track(const Mind& mind, Command& order) {
    const Context& self = mind.runner.context;
    const ActionCode& code = *mind.runner.codes[position_of(mind, order)];
    if (order.target->time == self.clock().now ||
        (code.first_sighting == max_needs && !code.leads()))
      return;
    if (const std::optional<Sighting> seen = self.perceive(order.target->id)) order.target = seen;
  }

  /// An order that lacks a key fails only when its turn comes.
  static const Command* top_that_can_run(const Mind& mind) {
    CommandQueue& queue = queue_of(mind);
    for (;;) {
      Command* const top = queue.top();
      if (top == nullptr || top->source != Source::order) return top;
      const Sighting* const target = pointer_to(top->target);
      const Eligibility found = mind.abilities.can_run(top->action, target);
      if (found.verdict == Verdict::eligible) {
        // The creature may have seen the target since.
        if (target != nullptr && found.subject != target && found.subject->id == target->id)
          top->target = *found.subject;
        if (target != nullptr) track(mind, *top);
        return top;
      }
      consider(mind, *top, found);
      mind.queue().lost = mind.queue().lost || queue.is_running(*top);
      report_end(mind.runner.context, *top,
                 found.verdict == Verdict::unknown ? Outcome::rejected : Outcome::failed);
      queue.erase(*top);
    }
  }
};

inline constexpr NodeCommands node_commands{};

}  // namespace wits::detail
