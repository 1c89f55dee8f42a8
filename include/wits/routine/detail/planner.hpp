// One think of a plan node: makes a plan, keeps it true to the facts, and runs its step.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/routine/detail/plan.hpp>

namespace wits::detail::routines {

class Planner {
 public:
  /// `active` is whether the node is running.
  Planner(Stage& stage, const Node& node, bool active)
      : stage_(stage),
        node_(node),
        domain_(*node.domain),
        plan_(domain_, stage.marks, node.mark),
        search_(stage, domain_) {
    if (active || node.resumes) plan_.load();
    if (active && plan_.step() != no_task && is_running(stage, step().leaf))
      search_.running = plan_.step();
  }

  /// Calls `begin()` before it enters a step, and goes no further if that says no.
  Status think(bool explains, auto&& begin) {
    sense();
    const bool planned = plan_.depth != 0 ? keep_or_mend() : plan_afresh();
    if (explains) explain(planned);
    if (!planned || plan_.depth == 0) return end(planned ? Status::done : Status::failed);
    const bool enters = plan_.step() != search_.running;
    if (enters) {
      if (!begin()) return Status::running;
      exit_step(ExitReason::preempted);
    }
    if (enters || searched_) {
      ignore_what_step_opens();
      plan_.store();
    }
    if (searched_) set_suits(search_.unsettled ? nothing : facts_hash());
    return after(enters ? start_step() : go_on());
  }

  void abort(ExitReason reason) {
    stage_.vacate_leaves(node_.span, reason);
    if (!node_.resumes) plan_.discard();
  }

  /// Calls `visit(label)` on the open methods, the step and its action.
  void for_each_label(auto&& visit) const {
    for (std::size_t level = 0; level < plan_.depth; ++level) visit(plan_.method(level).label);
    if (search_.running == no_task) return;
    visit(step().label);
    visit(action_name(stage_, step().leaf));
  }

 private:
  static constexpr std::uint64_t nothing = 2;  // No hash of facts is even.
  static constexpr float retry_seconds = 1;

  const Task& step() const { return domain_.tasks[plan_.step()]; }
  unsigned mark(unsigned offset) const { return node_.mark + offset; }
  void set_suits(std::uint64_t hash) { stage_.marks.update(mark(PlanMarks::facts), hash); }

  void sense() {
    domain_.sense(stage_.creature(), &facts_);
    const auto& kept = stage_.think().frame->ledger->marks;
    kept.for_each(stage_.think().sender, [&](const RoutineMark& one) {
      const unsigned task = one.index - mark(PlanMarks::failures);
      if (one.shape == stage_.marks.shape && task < domain_.tasks.size() &&
          stage_.marks.steps_aside(one.index)) {
        search_.aside.add(task);
      }
    });
  }

  std::uint64_t facts_hash() const {
    std::uint64_t hash = domain_.hash(domain_.sense.data, &facts_);
    for (const std::uint64_t word : search_.aside.words) hash = mix(hash + word);
    return hash | 1U;
  }

  void step_aside() {
    stage_.marks.note_failure(mark(PlanMarks::failures + plan_.step()));
    search_.aside.add(plan_.step());
  }

  void exit_step(ExitReason reason) {
    if (std::exchange(search_.running, no_task) != no_task)
      stage_.vacate_leaves(node_.span, reason);
  }

  Status end(Status status) {
    exit_step(ExitReason::preempted);
    plan_.discard();
    return status;
  }

  // Planning

  bool plan_afresh() {
    const Marks::Reading failure = stage_.marks.read(mark(PlanMarks::no_plan));
    if (failure.value == facts_hash() &&
        stage_.context().clock().seconds_since(failure.time) < retry_seconds) {
      return false;
    }
    searched_ = true;
    if (search_.plan_task(0, any_method, {}, facts_)) {
      plan_.adopt(search_, 0, true);
      return true;
    }
    if (!search_.unsettled)
      stage_.marks.set(mark(PlanMarks::no_plan), facts_hash(), Marks::Access::caches);
    return false;
  }

  bool keep_or_mend() {
    const bool broken = !step_stands();
    if (!broken && (stage_.marks.get(mark(PlanMarks::facts)) == facts_hash() ||
                    (search_.running != no_task && stage_.hold_of_leaves(node_.span) != 0))) {
      return true;
    }
    searched_ = true;
    const bool whole = !broken && plan_rest();
    for (std::size_t level = 0; level < plan_.depth; ++level) {
      const std::uint16_t ignored = plan_.open[level].ignored;
      if (!replan(level, better_methods(level))) continue;
      plan_.open[level].ignored = level + 1 == plan_.depth ? 0 : ignored;
      return true;
    }
    // The least that can be given up is tried first.
    for (std::size_t level = plan_.depth; !whole && level-- != 0;) {
      if (replan(level, any_method)) return true;
    }
    return whole;
  }

  /// Whether the step in hand can start or go on. If not, it has been exited.
  bool step_stands() {
    if (plan_.step() == no_task) return true;
    if (search_.running == no_task) {
      Refusal refusal;
      if (readiness(stage_, step().leaf, refusal) != Status::failed) return true;
      step_aside();
      return false;
    }
    if (const std::size_t unset = gather(stage_, step().leaf, values_); unset != all_met) {
      lose_key(stage_, step().leaf, unset);
      search_.running = no_task;
    } else if (stage_.hold_of_leaves(node_.span) == 0 &&
               !step().keep_while.allows(stage_.creature(), &facts_)) {
      exit_step(ExitReason::preempted);
    }
    return search_.running != no_task;
  }

  /// Chooses again for the tasks that have not been opened.
  bool plan_rest() {
    Agenda room[max_depth + 1];
    Agenda rest = plan_.after(plan_.depth, room);
    bool found = false;
    if (search_.running == no_task) {
      rest.subtasks = plan_.method(plan_.depth - 1).subtasks.last(rest.subtasks.size() + 1);
      found = search_.plan_rest(rest, facts_, 0);
    } else {
      // The facts may show the step's effect before it is done.
      found = search_.plan_rest(rest, after_step(), 1) || search_.plan_rest(rest, facts_, 1);
    }
    if (found) plan_.adopt(search_, plan_.depth, false);
    return found;
  }

  Facts after_step() const {
    Facts after = facts_;
    search_.apply(step(), after);
    return after;
  }

  unsigned better_methods(std::size_t level) const {
    const unsigned own =
        plan_.open[level].method - domain_.tasks[plan_.method(level).task].first_method;
    return ((1U << own) - 1) & ~unsigned{plan_.open[level].ignored};
  }

  bool can_plan(Search& search, std::size_t level, unsigned methods, const Facts& facts) const {
    if (methods == 0) return false;
    Agenda room[max_depth + 1];
    return search.plan_task(plan_.method(level).task, methods, plan_.after(level, room), facts);
  }

  bool replan(std::size_t level, unsigned methods) {
    if (!can_plan(search_, level, methods, facts_)) return false;
    plan_.adopt(search_, level, true);
    return true;
  }

  /// Having borrowed an axe, it must not turn to "chop with my axe" and never give it back.
  void ignore_what_step_opens() {
    if (step().effect.function == nullptr) return;
    const Facts after = after_step();
    const ScopedValue only_facts(search_.asks_first_action, false);
    const ScopedValue afresh(search_.running, no_task);
    for (std::size_t level = 0; level < plan_.depth; ++level) {
      for (unsigned left = better_methods(level); left != 0; left &= left - 1) {
        const unsigned method = left & (0 - left);
        if (can_plan(search_, level, method, after) && !can_plan(search_, level, method, facts_))
          plan_.open[level].ignored |= static_cast<std::uint16_t>(method);
      }
    }
  }

  // Running

  Status start_step() {
    Refusal refusal;
    const Status ready = readiness(stage_, step().leaf, refusal);
    return ready == Status::running ? start(stage_, step().leaf) : ready;
  }

  Status go_on() { return perform(stage_, step().leaf, values_, false); }

  /// The next step waits for the next think, by which the world will show what this one did.
  Status after(Status status) {
    if (status == Status::running) return status;
    search_.running = no_task;
    if (status == Status::failed) {
      step_aside();
      set_suits(nothing);
      return Status::running;
    }
    const bool suited = stage_.marks.get(mark(PlanMarks::facts)) == facts_hash();
    if (domain_.keep.function != nullptr) domain_.sense(stage_.creature(), &facts_);
    search_.apply(step(), facts_);
    if (domain_.keep.function != nullptr) domain_.keep(stage_.creature(), &facts_);
    plan_.advance();
    if (plan_.depth == 0) return end(Status::done);
    plan_.store();
    set_suits(suited && plan_.steps_left != 0 ? facts_hash() : nothing);
    return Status::running;
  }

  // Explaining. These searches are apart from the think's own, and change nothing.

  WITS_DETAIL_NOINLINE void explain(bool planned) const {
    const ScopedValue dice(stage_.think().dice, stage_.think().dice);
    const ScopedValue seeded(stage_.think().turn.seeded, stage_.think().turn.seeded);
    if (!planned) {
      for (unsigned i = 0; i < domain_.tasks[0].methods; ++i) explain(0, i, {}, false);
      return;
    }
    Agenda room[max_depth + 1];
    for (std::size_t level = 0; level < plan_.depth; ++level) {
      const std::uint8_t task = plan_.method(level).task;
      const unsigned first = domain_.tasks[task].first_method;
      for (unsigned i = 0; first + i < plan_.open[level].method; ++i)
        explain(task, i, plan_.after(level, room), (plan_.open[level].ignored >> i & 1U) != 0);
    }
  }

  void explain(std::uint8_t task, unsigned method, const Agenda& rest, bool ignored) const {
    Search search(stage_, domain_);
    search.aside = search_.aside;
    search.running = search_.running;
    const bool is_open = search.plan_task(task, 1U << method, rest, facts_);
    const Method& passed = domain_.methods[domain_.tasks[task].first_method + method];
    stage_.refused = &passed;
    report(stage_, passed.label,
           !is_open ? search.refusal
                    : Refusal{ignored ? "the plan's own steps opened it"
                                      : "it is open, but a hold or the budget came first"});
  }

  Stage& stage_;
  const Node& node_;
  const Domain& domain_;
  Plan plan_;
  Search search_;
  Facts facts_{};
  const void* values_[max_needs];  // Of the running step.
  bool searched_ = false;
};

}  // namespace wits::detail::routines
