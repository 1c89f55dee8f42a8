// The words of a hierarchical task network. docs/planner.md has the rules in full.
#pragma once

#include <concepts>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <wits/routine/detail/domain_outline.hpp>
#include <wits/routine/routine.hpp>

/// The parts of a hierarchical task network. A condition is a function or a member of the const
/// facts, and an effect a function of the facts.
namespace wits::htn {

/// Among a method's subtasks: plan what follows only on getting here.
inline constexpr std::string_view later = detail::routines::later_word;

/// One way to do a task: a label for traces, perhaps a condition, and the names of its subtasks.
template <class Test, class... Names>
  requires(!std::is_convertible_v<Test, std::string_view>)
constexpr auto method(std::string_view label, Test test, const Names&... subtasks) {
  return detail::routines::MethodOutline<Test, sizeof...(Names)>{label, test, {subtasks...}};
}
/// A method with no condition.
template <std::convertible_to<std::string_view>... Names>
constexpr auto method(std::string_view label, const Names&... subtasks) {
  return htn::method(label, detail::routines::Nothing{}, subtasks...);
}

/// A compound task, with its methods from best to worst.
template <class... Methods>
constexpr auto task(std::string_view name, const Methods&... methods) {
  static_assert((requires { methods.subtasks; } && ...),
                "wits: a task holds only `method(...)`s, which name their steps; list each step in "
                "the plan, beside the tasks");
  return detail::routines::TaskOutline<Methods...>{name, {methods...}};
}

/// A primitive task: an action, or a function of the const creature that returns one. Follow it
/// with any of `.when(condition)`, `.during(condition)` and `.effect(change)`.
template <class Source>
constexpr auto step(std::string_view name, const Source& action) {
  return detail::routines::StepOutline<Source>{name, {action}};
}

/// The settings of a plan.
struct PlanConfig {
  std::string_view name;  ///< Of the routine, and its label in traces.
  /// The methods and steps that it may try in one think.
  std::uint32_t budget = detail::routines::default_budget;
  /// After an interruption it takes up its plan at the step that it left, if that still suits.
  bool resumes = false;
};

/// A hierarchical task network. A routine, or a leaf of a tree. The first of `tasks` is the root.
/// `facts` is a function or a member of the creature; if it is a data member, each step's effect is
/// applied to it for real.
template <class Sense, class... Tasks>
constexpr auto plan(const PlanConfig& config, Sense facts, const Tasks&... tasks) {
  using namespace detail::routines;
  return holding({.kind = Kind::plan, .resumes = config.resumes, .label = config.name},
                 DomainOutline<Sense, Tasks...>(config.budget, facts, tasks...));
}

}  // namespace wits::htn
