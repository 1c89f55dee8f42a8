// Opens an AnyAction as one of a creature's own actions, and asks whether it could run.
#pragma once

#include <optional>
#include <string_view>
#include <type_traits>
#include <wits/action/behavior_queue.hpp>
#include <wits/agent/ai_player.hpp>

namespace wits::detail {

/// Calls `visit(run)` with the action's true type, if the creature has it.
template <class C>
WITS_DETAIL_INLINE void unbox(const AnyAction& action, auto&& visit) {
  using Module = Inside<ModuleOf<C>>;
  Module::visit_index(Module::find(Inside<AnyAction>::hash(action)),
                      [&]<class A>(Tag<A>) WITS_DETAIL_INLINE_LAMBDA {
                        if constexpr (sizeof(Run<A>) <= AnyAction::capacity)
                          visit(Inside<AnyAction>::run<A>(action));
                      });
}

template <class Value>
constexpr const Sighting* as_sighting([[maybe_unused]] const Value* value) {
  if constexpr (std::is_same_v<Value, Sighting>) return value;
  return nullptr;
}

template <class T>
constexpr const T* pointer_to(const std::optional<T>& value) {
  return value ? &*value : nullptr;
}
template <class T>
constexpr std::optional<T> copy_of(const T* value) {
  return value != nullptr ? std::optional(*value) : std::nullopt;
}

struct Eligibility {
  Verdict verdict = Verdict::eligible;
  /// The first sighting that the action would be given, or else the target.
  const Sighting* subject = nullptr;
  std::string_view unset_key{};
};

/// Whether the action has what it needs and, if `starting`, its `can_start` agrees.
template <class C>
WITS_DETAIL_INLINE Eligibility judge(const C& creature, const Context& context,
                                     const AnyAction& action, const Sighting* target,
                                     bool starting) {
  Eligibility found{Verdict::unknown, target};
  unbox<C>(action, [&]<class A>(const Run<A>& run) WITS_DETAIL_INLINE_LAMBDA {
    with_needs(
        NeedsOf<A>{}, creature.blackboard(), target,
        [&](const auto&... values) WITS_DETAIL_INLINE_LAMBDA {
          const bool may = !starting || can_start(run.action, context, values...);
          found.verdict = may ? Verdict::eligible : Verdict::cannot_start;
          [[maybe_unused]] const Sighting* first = nullptr;
          ((first = first != nullptr ? first : as_sighting(&values)), ...);
          if (first != nullptr) found.subject = first;
        },
        [&](std::string_view key) WITS_DETAIL_INLINE_LAMBDA {
          found.verdict = Verdict::key_unset;
          found.unset_key = key;
        });
  });
  return found;
}

/// Sends the one report of a command that leaves the queue, if it is an order.
inline void report_end(Context& context, const Command& command, Outcome outcome) {
  if (command.source != Source::order) return;
  context.send(
      OutcomeLetter{OrderId{command.id}, outcome, static_cast<std::uint8_t>(command.issuer)});
}

inline Candidate candidate_of(const AnyAction& action, Source source, Priority priority,
                              const Eligibility& judgement) {
  return {action.name(),
          source,
          priority,
          judgement.verdict,
          judgement.unset_key,
          Inside<AnyAction>::needs(action)};
}

}  // namespace wits::detail
