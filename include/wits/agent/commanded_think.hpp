// The Choose and Execute steps of a creature that has instincts and orders beside its own choice.
#pragma once

#include <optional>
#include <wits/agent/duties.hpp>
#include <wits/agent/think.hpp>

namespace wits::detail {

template <class C, class W, class Watcher>
class CommandedThink {
  using Module = Inside<ModuleOf<C>>;
  using Queue = Inside<BehaviorQueue>;
  using Chosen = Inside<Choice<C, Watcher>>;
  using Boxed = Inside<AnyAction>;

 public:
  CommandedThink(Think<C, W, Watcher>& think, Duties& duties)
      : think_(think), context_(think.context_), duties_(duties), queue_(duties.queue) {
    think_.thinking().posting = &duties.posting;
  }

  void decide() {
    fire_instincts();
    end_impossible_orders();
    Command* const top = queue_.top();
    const bool commanded = Queue::runs_a_command(queue_);
    Choice<C, Watcher> choice(think_.creature_, context_, think_.observer_, top, !commanded);
    std::as_const(think_.creature_).choose_action(choice);
    const bool chosen = Chosen::chosen(choice) != no_action;

    Command* const running = Queue::running(queue_);
    aim_at(running);
    const bool held = think_.holds() && think_.needs_met();
    for (const Command& command : queue_) {
      const Verdict verdict = chosen || &command != top ? Verdict::outranked
                              : held && top != running  ? Verdict::held_off
                                                        : Verdict::eligible;
      think_.observer_.considered(context_, Candidate{command.action.name(),
                                                      command.source,
                                                      command.priority,
                                                      verdict,
                                                      {},
                                                      Boxed::needs(command.action)});
    }

    if (held || (!chosen && top != nullptr && top == running)) {
      conclude(think_.execute_running());
    } else if (chosen || top == nullptr) {
      if (commanded) interrupt(reason_to_leave());
      think_.run_choice(choice);
    } else {
      interrupt(reason_to_leave());
      start(*top);
    }
    think_.observer_.thought(context_, std::as_const(think_.creature_));
  }

  /// Ends the running action from outside. Orders wait; instincts stop firing.
  void halt(ExitReason reason) {
    aim_at(Queue::running(queue_));
    interrupt(reason);
    withdraw_dropped();
    for (LiveInstinct& live : Inside<InstinctModule>::live(duties_.instincts))
      set_firing(live, false, {});
  }

 private:
  void aim_at(const Command* command) {
    think_.thinking().target = command != nullptr && command->target ? &*command->target : nullptr;
  }

  ExitReason reason_to_leave() const {
    return lost_target_ || (!withdrawn_ && !think_.needs_met()) ? ExitReason::failed
                                                                : ExitReason::preempted;
  }

  /// Exits the running action. If it is an order's, the order keeps its state to resume with.
  void interrupt(ExitReason reason) {
    Command* const running = Queue::running(queue_);
    Module::visit_index(think_.timer().running, [&]<class A>(Tag<A>) {
      Module::template finish<A>(think_.module(), context_, reason, think_.observer_,
                                 [&](const Run<A>& run) {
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

  /// Calls `visit(run)` with the action's true type, if the creature has it.
  static void unbox(const AnyAction& action, auto&& visit) {
    Module::visit_index(Module::find(Boxed::hash(action)), [&]<class A>(Tag<A>) {
      if constexpr (sizeof(Run<A>) <= AnyAction::capacity) visit(Boxed::run<A>(action));
    });
  }

  void start(Command& command) {
    queue_.set_running(&command);
    aim_at(&command);
    think_.thinking().resuming = command.started && command.source == Source::order;
    command.started = true;
    unbox(command.action, [&](const auto& run) {
      Module::start(think_.module(), run, context_, think_.observer_);
    });
    think_.thinking().resuming = false;
    conclude(think_.execute_running());
  }

  /// Takes a command that has finished out of the queue. No status means that it could not run.
  void conclude(std::optional<Status> status) {
    if (status == Status::running) return;
    if (!status) think_.halt(ExitReason::failed);
    aim_at(nullptr);
    queue_.remove_if([&](const Command& command) {
      if (!queue_.is_running(command)) return false;
      end(command, status == Status::done ? Outcome::done : Outcome::failed);
      return true;
    });
    queue_.set_running(nullptr);
  }

  void end(const Command& command, Outcome outcome) {
    if (command.source == Source::order) {
      context_.send(
          OutcomeLetter{OrderId{command.id}, outcome, static_cast<std::uint8_t>(command.issuer)});
      return;
    }
    for (LiveInstinct& live : Inside<InstinctModule>::live(duties_.instincts)) {
      if (live.id == command.id) live.prompted_once = false;
    }
  }

  /// Whether the action has what it needs and, unless it is `running`, may start.
  Verdict judge(const AnyAction& action, bool running, std::optional<Sighting>& subject,
                std::string_view& unset_key) const {
    Verdict verdict = Verdict::unknown;
    unbox(action, [&]<class A>(const Run<A>& run) {
      verdict = with_needs(
          NeedsOf<A>{}, think_.board(), subject ? &*subject : nullptr,
          [&](const auto&... values) {
            const bool may = running || can_start(run.action, context_, values...);
            static_cast<void>((take_subject(subject, values) || ...));
            return may ? Verdict::eligible : Verdict::cannot_start;
          },
          [&](std::string_view key) {
            unset_key = key;
            return Verdict::key_unset;
          });
    });
    return verdict;
  }

  template <class Value>
  static bool take_subject([[maybe_unused]] std::optional<Sighting>& subject,
                           [[maybe_unused]] const Value& value) {
    if constexpr (std::is_same_v<Value, Sighting>) {
      if (!subject || &*subject != &value) subject = value;
    }
    return std::is_same_v<Value, Sighting>;
  }

  /// Orders that have expired or lost their target end wherever they are in the queue. One that
  /// lacks a key fails only when its turn comes.
  void end_impossible_orders() {
    const Tick now = context_.clock().now;
    queue_.remove_if([&](Command& command) {
      const bool expired = now >= command.expires;
      const bool lost = command.target && think_.vanished(*command.target);
      if (!expired && !lost) return false;
      lost_target_ = lost_target_ || (lost && queue_.is_running(command));
      end(command, expired ? Outcome::expired : Outcome::failed);
      return true;
    });
    for (Command* top = queue_.top(); top != nullptr && top->source == Source::order;
         top = queue_.top()) {
      std::optional<Sighting> subject = top->target;
      Candidate candidate{top->action.name(), Source::order, top->priority};
      candidate.verdict = judge(top->action, true, subject, candidate.unset_key);
      if (candidate.verdict == Verdict::eligible) {
        if (top->target) top->target = subject;  // The creature may have seen it since.
        break;
      }
      think_.observer_.considered(context_, candidate);
      lost_target_ = lost_target_ || queue_.is_running(*top);
      end(*top, candidate.verdict == Verdict::unknown ? Outcome::rejected : Outcome::failed);
      withdraw(Source::order, top->id);
    }
    withdrawn_ = Queue::runs_a_command(queue_) && Queue::running(queue_) == nullptr;
  }

  void withdraw(Source source, std::uint32_t id) {
    queue_.remove_if(
        [=](const Command& command) { return command.source == source && command.id == id; });
  }

  void withdraw_dropped() {
    auto& dropped = Inside<InstinctModule>::dropped(duties_.instincts);
    for (const auto& instinct : dropped) {
      withdraw(Source::instinct, instinct.id);
      if (!instinct.reports.empty())
        context_.send(ReportLetter{instinct.reports, Change::ended, {}});
    }
    dropped.clear();
  }

  void fire_instincts() {
    withdraw_dropped();
    for (LiveInstinct& live : Inside<InstinctModule>::live(duties_.instincts)) {
      const Instinct& instinct = live.instinct;
      Command* const queued = live.firing ? queue_.find(Source::instinct, live.id) : nullptr;
      const bool running = queued != nullptr && queue_.is_running(*queued);
      const bool prompted = live.prompted || live.prompted_once;
      std::optional<Sighting> subject = prompted ? live.prompt : std::nullopt;
      Candidate candidate{instinct.action ? instinct.action.name() : instinct.name.view(),
                          Source::instinct, instinct.priority};
      candidate.verdict = [&] {
        if (!instinct.when_reported.empty() &&
            (!prompted || (subject && think_.vanished(*subject))))
          return Verdict::cannot_start;
        std::optional<Sighting> keyed;
        if (instinct.when_set.hash != 0 &&
            !key_is_set(instinct.when_set, keyed, candidate.unset_key))
          return Verdict::key_unset;
        const Verdict verdict = instinct.action
                                    ? judge(instinct.action, running, subject, candidate.unset_key)
                                    : Verdict::eligible;
        if (!subject) subject = keyed;
        return verdict;
      }();
      const bool fires = candidate.verdict == Verdict::eligible;
      if (!fires) {
        expect(candidate.verdict != Verdict::unknown,
               "an instinct's action is not in its creature's Actions<...>");
        think_.observer_.considered(context_, candidate);
        lost_target_ = lost_target_ || (running && candidate.verdict == Verdict::key_unset);
      } else if (queued != nullptr) {
        queued->target = subject;
      } else if (instinct.action) {
        queue_.push({.source = Source::instinct,
                     .id = live.id,
                     .priority = instinct.priority,
                     .target = subject,
                     .action = instinct.action},
                    [&](const Command& dropped) { end(dropped, Outcome::rejected); });
      }
      if (!fires || !instinct.action) live.prompted_once = false;
      set_firing(live, fires, subject);
    }
  }

  bool key_is_set(KeyId key, std::optional<Sighting>& subject, std::string_view& name) const {
    bool set = false;
    BoardOf<C>::for_each_key([&]<class K>(K /*key*/) {
      if (key.hash != name_hash<K>) return;
      const auto* const value = think_.board().template get<K>();
      set = value != nullptr;
      set ? static_cast<void>(take_subject(subject, *value)) : static_cast<void>(name = name_of<K>);
    });
    expect(set || !name.empty(), "an instinct's key is not in its creature's Keys<...>");
    return set;
  }

  /// Reports go up on a change only.
  void set_firing(LiveInstinct& live, bool fires, const std::optional<Sighting>& subject) {
    const EntityId about = fires && subject ? subject->id : EntityId{};
    if (fires == live.firing && about == live.subject) return;
    const Change change = !fires ? Change::ended : live.firing ? Change::updated : Change::began;
    if (!fires) withdraw(Source::instinct, live.id);
    if (!live.instinct.reports.empty())
      context_.send(ReportLetter{live.instinct.reports, change, fires ? subject : std::nullopt});
    live.firing = fires;
    live.subject = about;
  }

  Think<C, W, Watcher>& think_;
  Context& context_;
  Duties& duties_;
  BehaviorQueue& queue_;
  bool lost_target_ = false;  // The running command lost what it needed during this think.
  bool withdrawn_ = false;    // The running command is no longer in the queue.
};

}  // namespace wits::detail
