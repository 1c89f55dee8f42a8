// A plan in progress: the tasks that are open, and the methods chosen for those to come.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/routine/detail/search.hpp>

namespace wits::detail::routines {

/// It lives in marks between thinks.
class Plan {
 public:
  struct OpenTask {
    std::uint8_t method;
    std::uint8_t position;  ///< Of the subtask in hand.
    std::uint16_t ignored;  ///< Better methods that the plan's own steps have opened.
  };

  Plan(const Domain& domain, Marks& marks, unsigned first_mark)
      : domain_(domain), marks_(marks), first_(first_mark) {}

  OpenTask open[max_depth];
  std::size_t depth = 0;  ///< Zero if there is no plan.
  /// With the one in hand. At zero the plan is over, or has come to a `later`.
  std::uint32_t steps_left = 0;
  bool partial = false;

  const Method& method(std::size_t level) const { return domain_.methods[open[level].method]; }

  /// The step in hand, or `no_task`.
  std::uint8_t step() const {
    return depth != 0 && steps_left != 0 ? method(depth - 1).subtasks[open[depth - 1].position]
                                         : no_task;
  }

  /// What is left once the subtask in hand of the open task above `level` is over.
  const Agenda& after(std::size_t level, Agenda* room) const {
    room[0] = {};
    for (std::size_t i = 0; i < level; ++i)
      room[i + 1] = {method(i).subtasks.subspan(open[i].position + 1U), room + i, i + 1};
    return room[level];
  }

  /// Takes on what a search has found, in place of all below the first `level` open tasks.
  void adopt(const Search& search, std::size_t level, bool from_task) {
    depth = level;
    steps_left = search.steps;
    partial = search.partial;
    for (choice_count_ = 0; choice_count_ < search.choice_count; ++choice_count_)
      choices_[choice_count_] = search.choices[search.choice_count - 1 - choice_count_];
    if (from_task) open[depth++] = {choices_[--choice_count_], 0, 0};
    find_step();
  }

  /// The step in hand is done.
  void advance() {
    --steps_left;
    ++open[depth - 1].position;
    find_step();
  }

  /// One from a damaged save is dropped.
  void load() {
    const std::uint64_t sizes = marks_.get(first_ + PlanMarks::sizes);
    depth = lesser<std::size_t>(sizes & 0xFFU, max_depth);
    choice_count_ = lesser<std::size_t>(sizes >> 8U & 0xFFU, max_choices);
    partial = (sizes >> 16U & 1U) != 0;
    steps_left = static_cast<std::uint32_t>(sizes >> 32U);
    std::uint64_t word = 0;
    for (unsigned i = 0; i < choice_count_; ++i, word >>= 8U) {
      if (i % 8 == 0) word = marks_.get(first_ + PlanMarks::choices + i / 8);
      choices_[i] = static_cast<std::uint8_t>(word);
    }
    for (unsigned i = 0; i < depth; ++i, word >>= 32U) {
      if (i % 2 == 0) word = marks_.get(first_ + PlanMarks::open_tasks + i / 2);
      open[i] = {static_cast<std::uint8_t>(word), static_cast<std::uint8_t>(word >> 8U),
                 static_cast<std::uint16_t>(word >> 16U)};
      if (open[i].method >= domain_.methods.size() || open[i].position >= method(i).subtasks.size())
        depth = 0;
    }
    if (step() != no_task && domain_.tasks[step()].methods != 0) depth = 0;
    if (step() == no_task && steps_left != 0) depth = 0;
  }

  void store() {
    if (depth == 0) choice_count_ = 0;
    const std::uint64_t old = marks_.get(first_ + PlanMarks::sizes);
    store(PlanMarks::open_tasks, 2, depth, lesser<std::size_t>(old & 0xFFU, max_depth),
          [&](std::size_t i) {
            return open[i].method | unsigned{open[i].position} << 8U |
                   unsigned{open[i].ignored} << 16U;
          });
    store(PlanMarks::choices, 8, choice_count_, lesser<std::size_t>(old >> 8U & 0xFFU, max_choices),
          [&](std::size_t i) { return choices_[i]; });
    marks_.update(first_ + PlanMarks::sizes, depth == 0 ? 0
                                                        : depth | choice_count_ << 8U |
                                                              unsigned{partial} << 16U |
                                                              std::uint64_t{steps_left} << 32U);
  }

  void discard() {
    depth = 0;
    store();
    marks_.clear(first_ + PlanMarks::facts);
  }

 private:
  void store(unsigned mark, unsigned to_a_word, std::size_t count, std::size_t old_count,
             auto&& item) {
    for (unsigned i = 0; i < greater(count, old_count); i += to_a_word) {
      std::uint64_t word = 0;
      for (unsigned j = 0; j < to_a_word && i + j < count; ++j)
        word |= std::uint64_t{item(i + j)} << (j * 64 / to_a_word);
      marks_.update(first_ + mark + i / to_a_word, word);
    }
  }

  /// Closes the tasks that are over, and opens others until a step is in hand.
  void find_step() {
    if (steps_left == 0 && !partial) depth = 0;
    while (depth != 0) {
      OpenTask& top = open[depth - 1];
      if (top.position == method(depth - 1).subtasks.size()) {
        if (--depth != 0) ++open[depth - 1].position;
        continue;
      }
      const std::uint8_t task = method(depth - 1).subtasks[top.position];
      if (steps_left == 0 || (task != later && domain_.tasks[task].methods == 0)) return;
      task == later ? static_cast<void>(++top.position) : open_task(task);
    }
  }

  /// A task that ends by calling itself takes its own place, so that a loop needs no depth.
  void open_task(std::uint8_t task) {
    for (std::size_t i = depth;
         i != 0 && open[i - 1].position + 1U == method(i - 1).subtasks.size(); --i) {
      if (method(i - 1).task == task) depth = i - 1;
    }
    if (depth == max_depth || choice_count_ == 0 ||
        choices_[choice_count_ - 1] >= domain_.methods.size()) {
      depth = 0;  // Only after a damaged save.
      return;
    }
    open[depth++] = {choices_[--choice_count_], 0, 0};
  }

  const Domain& domain_;
  Marks& marks_;
  unsigned first_;
  std::uint8_t choices_[max_choices];  // The next is last.
  std::size_t choice_count_ = 0;
};

}  // namespace wits::detail::routines
