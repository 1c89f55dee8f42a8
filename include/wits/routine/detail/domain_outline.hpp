// A planner's domain as C++ writes it, and how that becomes tables.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <wits/routine/detail/outline.hpp>

namespace wits::detail::routines {

inline constexpr std::string_view later_word = "later";

/// Not constexpr, so that in a constant plan its name is the compile error.
inline void a_method_names_a_task_or_step_that_its_plan_lacks() {
  on_assert("a method names a task or step that its plan lacks");
}

template <class Test, std::size_t Size>
struct MethodOutline {
  std::string_view label;
  Test test;
  std::string_view names[Size + 1];
  std::uint8_t subtasks[Size + 1] = {};
};

template <class... Methods>
struct TaskOutline {
  static constexpr std::size_t method_count = sizeof...(Methods);
  static_assert(method_count >= 1 && method_count <= max_methods_of_task,
                "wits: a task has from 1 to 16 methods");

  std::string_view label;
  std::tuple<Methods...> methods;
};

template <class Source, class When = Nothing, class While = Nothing, class Effect = Nothing>
struct StepOutline {
  static constexpr std::size_t method_count = 0;

  std::string_view label;
  Leaf<Source> leaf;
  When starts{};
  While goes_on{};
  Effect changes{};

  /// What must hold for it to start.
  template <class F>
  constexpr StepOutline<Source, F, While, Effect> when(F test) const {
    return {label, leaf, test, goes_on, changes};
  }
  /// What must hold for it to start, and for as long as it runs.
  template <class F>
  constexpr StepOutline<Source, When, F, Effect> during(F test) const {
    return {label, leaf, starts, test, changes};
  }
  /// What it does to the facts by being done.
  template <class F>
  constexpr StepOutline<Source, When, While, F> effect(F change) const {
    return {label, leaf, starts, goes_on, change};
  }
};

template <class T>
std::uint64_t hash_facts(const T& facts, std::uint64_t hash) {
  if constexpr (HasFields<T>) {
    for_each_field(
        facts, [&](std::string_view /*name*/, const auto& fact) { hash = hash_facts(fact, hash); });
    return hash;
  } else if constexpr (std::is_same_v<T, float>) {
    return mix(hash + golden_gamma + std::bit_cast<std::uint32_t>(facts));
  } else if constexpr (std::is_same_v<T, double>) {
    return mix(hash + golden_gamma + std::bit_cast<std::uint64_t>(facts));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return mix(hash + golden_gamma + static_cast<std::uint64_t>(facts));
  } else if constexpr (requires { std::span(facts); }) {
    for (const auto& fact : facts) hash = hash_facts(fact, hash);
    return hash;
  } else {
    static_assert(
        sizeof(T) == 0,
        "wits: a plan's facts are a struct of numbers, bools and enums, named in WITS_FIELDS");
    return hash;
  }
}

/// It holds its own tables, which `bind` fills.
template <class Sense, class... Tasks>
class DomainOutline {
  static constexpr std::size_t method_count = (Tasks::method_count + ...);
  static_assert(sizeof...(Tasks) <= max_tasks && method_count <= max_methods,
                "wits: a plan can have at most 128 tasks and steps, and 255 methods");
  static_assert(std::tuple_element_t<0, std::tuple<Tasks...>>::method_count != 0,
                "wits: a plan starts with its root task, and not with a step");

 public:
  constexpr DomainOutline(std::uint32_t budget, Sense sense, const Tasks&... tasks)
      : sense_(sense), outlines_(tasks...), domain_{.budget = budget} {}

  template <class C>
  constexpr void bind(Node& node) {
    using F = std::remove_cvref_t<decltype(call_on(sense_, std::declval<const C&>()))>;
    static_assert(
        std::is_trivially_copyable_v<F> && sizeof(F) <= max_facts_bytes && alignof(F) <= 8,
        "wits: a plan's facts must be trivially copyable, and of at most 128 bytes");
    for (Task& task : tasks_) task = Task{};  // g++ 12 loses the initializer in a constant copy.
    std::size_t count = 0;
    std::apply([&](const auto&... one) -> void { (declare(one.label, count++), ...); }, outlines_);
    count = 0;
    std::apply([&](auto&... one) -> void { (define<C, F>(one, count++), ...); }, outlines_);
    domain_.tasks = tasks_;
    domain_.methods = methods_;
    domain_.facts_bytes = sizeof(F);
    domain_.sense = {[](const void* data, void* creature, void* facts) -> float {
                       new (facts) F(call_on(*static_cast<const Sense*>(data),
                                             *static_cast<const C*>(creature)));
                       return 0;
                     },
                     &sense_};
    if constexpr (std::is_member_object_pointer_v<Sense>) {
      domain_.keep = {[](const void* data, void* creature, void* facts) -> float {
                        static_cast<C*>(creature)->**static_cast<const Sense*>(data) =
                            *static_cast<const F*>(facts);
                        return 0;
                      },
                      &sense_};
    }
    domain_.hash = [](const void* /*data*/, const void* facts) {
      return hash_facts(*static_cast<const F*>(facts), 0);
    };
    node.domain = &domain_;
  }

 private:
  constexpr void declare(std::string_view label, std::size_t at) {
    expect(label != later_word && position(label) == sizeof...(Tasks),
           "two of a plan's tasks and steps have one name, or one is called \"later\"");
    tasks_[at].label = label;
  }

  constexpr std::size_t position(std::string_view label) const {
    std::size_t at = 0;
    while (at != sizeof...(Tasks) && tasks_[at].label != label) ++at;
    return at;
  }

  template <class Subject, class F>
  static constexpr Call optional_call([[maybe_unused]] const F& function) {
    if constexpr (std::is_same_v<F, Nothing>)
      return {};
    else
      return call_of<Subject, false>(function);
  }

  template <class C, class F, class... Parts>
  constexpr void define(const StepOutline<Parts...>& step, std::size_t at) {
    step.leaf.template bind<C>(tasks_[at].leaf);
    tasks_[at].when = optional_call<const F>(step.starts);
    tasks_[at].keep_while = optional_call<const F>(step.goes_on);
    tasks_[at].effect = optional_call<F>(step.changes);
  }

  template <class C, class F, class... Methods>
  constexpr void define(TaskOutline<Methods...>& task, std::size_t at) {
    tasks_[at].first_method = next_method_;
    tasks_[at].methods = sizeof...(Methods);
    std::apply([&](auto&... method) -> void { (add<F>(method, at), ...); }, task.methods);
  }

  template <class F, class Test, std::size_t Size>
  constexpr void add(MethodOutline<Test, Size>& method, std::size_t task) {
    static_assert(Size <= max_children, "wits: a method can have at most 63 subtasks");
    for (std::size_t i = 0; i != Size; ++i) {
      const std::size_t named = position(method.names[i]);
      const bool known = named != sizeof...(Tasks);
      if (!known && method.names[i] != later_word)
        a_method_names_a_task_or_step_that_its_plan_lacks();
      method.subtasks[i] = known ? static_cast<std::uint8_t>(named) : later;
    }
    methods_[next_method_++] = {method.label,
                                static_cast<std::uint8_t>(task),
                                optional_call<const F>(method.test),
                                {method.subtasks, Size}};
  }

  Sense sense_;
  std::tuple<Tasks...> outlines_;
  Task tasks_[sizeof...(Tasks)]{};
  Method methods_[method_count]{};
  std::uint8_t next_method_ = 0;
  Domain domain_;
};

}  // namespace wits::detail::routines
