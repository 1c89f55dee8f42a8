// The planner's search: depth first through a domain's methods, going back wherever one fails.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <wits/routine/detail/leaves.hpp>

namespace wits::detail::routines {

struct Facts {
  alignas(8) std::byte bytes[max_facts_bytes];
};

/// The subtasks that are left of one open task, and then of those above it.
struct Agenda {
  std::span<const std::uint8_t> subtasks{};
  const Agenda* rest = nullptr;
  std::size_t depth = 0;
};

inline constexpr std::uint8_t no_task = 0xFF;
inline constexpr unsigned any_method = 0xFFFF;

/// A bit for each task.
struct TaskSet {
  std::uint64_t words[max_tasks / 64] = {};

  bool has(unsigned task) const { return (words[task / 64] >> task % 64 & 1U) != 0; }
  void add(unsigned task) { words[task / 64] |= std::uint64_t{1} << task % 64; }
};

/// All the searches of one think share the domain's budget.
class Search {
 public:
  Search(const Stage& stage, const Domain& domain)
      : stage_(stage), domain_(domain), budget_(domain.budget) {}

  TaskSet aside;                   ///< Steps that have just failed.
  std::uint8_t running = no_task;  ///< As a first step, it need only be able to go on.
  bool asks_first_action = true;   ///< Whether the first step's action must be ready to start.

  // What the last search found.
  std::uint8_t choices[max_choices];
  std::size_t choice_count = 0;
  std::uint32_t steps = 0;
  bool partial = false;
  Refusal refusal;  ///< That of the attempt that got furthest.
  /// An action refused some search, so the facts alone do not say when to search again.
  bool unsettled = false;

  /// Plans `task` by one of the methods whose bit is `allowed`, and then the rest.
  bool plan_task(std::uint8_t task, unsigned allowed, const Agenda& rest, const Facts& facts) {
    reset(0);
    return expand(task, allowed, rest, facts);
  }
  bool plan_rest(const Agenda& rest, const Facts& facts, std::uint32_t steps_before) {
    reset(steps_before);
    return solve(rest, facts);
  }

  void apply(const Task& step, Facts& facts) const {
    if (step.effect.function != nullptr) step.effect(stage_.creature(), &facts);
  }

 private:
  void reset(std::uint32_t steps_before) {
    choice_count = furthest_ = 0;
    steps = steps_before;
    partial = stopped_ = false;
    refusal = {};
  }

  bool solve(Agenda agenda, const Facts& before) {
    Facts facts;
    std::memcpy(&facts, &before, domain_.facts_bytes);
    for (;;) {
      while (agenda.subtasks.empty()) {
        if (agenda.rest == nullptr) return true;
        agenda = *agenda.rest;
      }
      const std::uint8_t task = agenda.subtasks.front();
      agenda.subtasks = agenda.subtasks.subspan(1);
      if (!spend()) return false;
      if (task == later) {
        partial = steps != 0;
        if (partial) return true;
      } else if (domain_.tasks[task].methods != 0) {
        return expand(task, any_method, agenda, facts);
      } else if (!take(task, facts)) {
        return false;
      }
    }
  }

  bool expand(std::uint8_t task, unsigned allowed, const Agenda& rest, const Facts& facts) {
    if (rest.depth == max_depth || choice_count == max_choices)
      return stop("a task nests too deep");
    const std::uint32_t steps_before = steps;
    const Task& whole = domain_.tasks[task];
    for (unsigned i = 0; i < whole.methods && !stopped_; ++i) {
      if ((allowed >> i & 1U) == 0 || !spend()) continue;
      const Method& method = domain_.methods[whole.first_method + i];
      if (!method.when.allows(stage_.creature(), const_cast<Facts*>(&facts))) {
        choice_count == 0 ? refuse({"its condition is false"})
                          : refuse({"a task has no method that suits", whole.label});
        continue;
      }
      choices[choice_count++] = static_cast<std::uint8_t>(whole.first_method + i);
      if (solve({method.subtasks, &rest, rest.depth + 1}, facts)) return true;
      --choice_count;
      steps = steps_before;
    }
    return false;
  }

  bool take(std::uint8_t task, Facts& facts) {
    const Task& step = domain_.tasks[task];
    const bool starts = steps != 0 || task != running;
    if (aside.has(task)) return refuse({"a step has just failed", step.label});
    if ((starts && !step.when.allows(stage_.creature(), &facts)) ||
        !step.keep_while.allows(stage_.creature(), &facts)) {
      return refuse({"a step's condition is false", step.label});
    }
    Refusal of_action;
    if (steps == 0 && starts && asks_first_action &&
        readiness(stage_, step.leaf, of_action) == Status::failed) {
      unsettled = true;
      return refuse({of_action.why, of_action.detail.empty() ? step.label : of_action.detail});
    }
    ++steps;
    apply(step, facts);
    return true;
  }

  bool refuse(const Refusal& why) {
    if (const std::size_t reached = 1 + steps + choice_count; reached > furthest_) {
      furthest_ = reached;
      refusal = why;
    }
    return false;
  }

  bool spend() {
    if (budget_ == 0) return stop("the budget ran out");
    --budget_;
    return true;
  }

  /// Ends the search, and blames the task that it has opened most often.
  WITS_DETAIL_NOINLINE bool stop(std::string_view why) {
    std::uint8_t opened[max_tasks] = {};
    std::uint8_t most = 0;
    for (std::size_t i = 0; i < choice_count; ++i) {
      const std::uint8_t task = domain_.methods[choices[i]].task;
      if (++opened[task] >= opened[most]) most = task;
    }
    if (!std::exchange(stopped_, true)) refusal = {why, domain_.tasks[most].label};
    return false;
  }

  const Stage& stage_;
  const Domain& domain_;
  std::uint32_t budget_;
  std::size_t furthest_ = 0;
  bool stopped_ = false;
};

}  // namespace wits::detail::routines
