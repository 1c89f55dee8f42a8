// Turns a plan's tasks and steps into a Domain, whose facts are the species' stats.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <wits/data/detail/read_parts.hpp>

namespace wits::detail::files {

class PlanReader {
  using Type = Value::Type;

 public:
  PlanReader(Checker& checker, const Vocabulary& words, RoutineTables& tables, PartReader& parts)
      : checker_(checker),
        words_(words),
        parts_(parts),
        fields_(checker, words),
        plan_(tables.plans.emplace_back(tables.nodes.memory())) {}

  routines::Node read(const Value& entry) {
    routines::Node node{.kind = routines::Kind::plan, .domain = &plan_.domain};
    fields_.read_field(entry, "resumes", node.resumes);
    fields_.read_field(entry, "budget", plan_.domain.budget);
    if (plan_.domain.budget == 0 || plan_.domain.budget > most_budget)
      checker_.fail(entry.line_of("budget"), "'budget' must be from 1 to {}", most_budget);
    declare(entry);
    const ScopedValue facts(parts_.facts_read, &plan_.facts_read);
    for (std::size_t i = 0; i < sources_.size() && !checker_.failed(); ++i)
      i < task_count_ ? read_task(i) : read_step(*sources_[i]);
    if (checker_.failed()) return node;
    node.label = plan_.tasks[0].label;
    finish();
    return node;
  }

 private:
  static constexpr std::uint32_t most_budget = 100'000;
  static constexpr std::string_view later = "later";

  /// The root comes first, and the steps last.
  void declare(const Value& entry) {
    const Value* const tasks = checker_.require(entry, "tasks");
    const Value* const steps = checker_.require(entry, "steps");
    if (checker_.failed() || !checker_.is(*tasks, Type::table) || !checker_.is(*steps, Type::table))
      return;
    task_count_ = tasks->items.size();
    if (task_count_ + steps->items.size() > routines::max_tasks)
      return checker_.fail(tasks->line, "a plan can have at most {} tasks and steps",
                           routines::max_tasks);
    for (const Value& task : tasks->items) declare_one(task);
    const std::size_t root = checker_.pick(*entry.find("plan"), "task", names_);
    if (root == not_found) return;
    std::swap(sources_[0], sources_[root]);
    std::swap(names_[0], names_[root]);
    for (const Value& step : steps->items) declare_one(step);
    names_.push_back(later);
  }

  void declare_one(const Value& source) {
    if (source.key == later || position(names_, source.key) != not_found)
      checker_.fail(source.line, "a task or a step cannot be called '{}': the name is taken",
                    Checker::shown(source.key));
    names_.emplace_back(source.key);
    sources_.push_back(&source);
  }

  void read_task(std::size_t index) {
    const Value& source = *sources_[index];
    const std::span<const Value> methods = one_or_many(source);
    parts_.count_one(source.line);
    if (methods.empty() || methods.size() > routines::max_methods_of_task)
      return checker_.fail(source.line, "give the task '{}' from 1 to {} methods",
                           Checker::shown(source.key), routines::max_methods_of_task);
    if (plan_.methods.size() + methods.size() > routines::max_methods)
      return checker_.fail(source.line, "a plan can have at most {} methods",
                           routines::max_methods);
    plan_.tasks.push_back({parts_.keep(source.key), static_cast<std::uint8_t>(plan_.methods.size()),
                           static_cast<std::uint8_t>(methods.size())});
    for (std::size_t i = 0; i < methods.size() && !checker_.failed(); ++i)
      read_method(methods[i], index, fmt::format("{} {}", Checker::shown(source.key), i + 1));
  }

  void read_method(const Value& source, std::size_t task, std::string label) {
    parts_.count_one(source.line);
    if (!checker_.has_only(source, {"name", "when", "subtasks"})) return;
    const Value* const subtasks = checker_.require(source, "subtasks");
    if (subtasks == nullptr) return;
    const std::span<const Value> names = one_or_many(*subtasks);
    if (names.size() > routines::max_children)
      return checker_.fail(subtasks->line, "a method can have at most {} subtasks",
                           routines::max_children);
    for (const Value& name : names) {
      const std::size_t found = checker_.pick(name, "task or step", names_);
      plan_.subtasks.push_back(found < sources_.size() ? static_cast<std::uint8_t>(found)
                                                       : routines::later);
    }
    ends_.push_back(plan_.subtasks.size());
    fields_.read_field(source, "name", label);
    plan_.methods.push_back({parts_.keep(label), static_cast<std::uint8_t>(task),
                             parts_.condition(source.find("when"))});
  }

  void read_step(const Value& source) {
    parts_.count_one(source.line);
    if (source.type == Type::table &&
        !checker_.has_only(source, {"action", "tuning", "when", "during", "set"}))
      return;
    plan_.tasks.push_back({.label = parts_.keep(source.key),
                           .leaf = parts_.leaf(source),
                           .when = parts_.condition(source.find("when")),
                           .keep_while = parts_.condition(source.find("during")),
                           .effect = parts_.effect(source.find("set"))});
  }

  /// The arrays have stopped growing, so they can be pointed into.
  void finish() {
    for (std::size_t i = 0, first = 0; i < ends_.size(); first = ends_[i++])
      plan_.methods[i].subtasks = {plan_.subtasks.data() + first, ends_[i] - first};
    routines::Domain& domain = plan_.domain;
    domain.tasks = {plan_.tasks.data(), plan_.tasks.size()};
    domain.methods = {plan_.methods.data(), plan_.methods.size()};
    domain.facts_bytes = sizeof(float) * max_stats;
    domain.sense = {words_.hooks->sense, &plan_.facts_read};
    domain.keep = {words_.hooks->keep};
    // Only the stats that it reads, so that one which merely counts time causes no replanning.
    domain.hash = [](const void* facts_read, const void* facts) {
      std::uint64_t hash = 0;
      for (auto left = *static_cast<const std::uint32_t*>(facts_read); left != 0;
           left &= left - 1) {
        const float value = static_cast<const float*>(facts)[std::countr_zero(left)];
        hash = mix(hash + golden_gamma + std::bit_cast<std::uint32_t>(value));
      }
      return hash;
    };
  }

  Checker& checker_;
  const Vocabulary& words_;
  PartReader& parts_;
  FieldReader fields_;
  FilePlan& plan_;
  Words names_;
  std::vector<const Value*> sources_;
  std::size_t task_count_ = 0;
  std::vector<std::size_t> ends_;  // Of each method's subtasks.
};

}  // namespace wits::detail::files
