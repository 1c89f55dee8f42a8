// An action's type as a table, so that each action is compiled once however many species have it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <wits/action/detail/hooks.hpp>

namespace wits::detail {

/// An action with the state of one creature that runs it. Its address is also its action's.
template <class A>
struct Run {
  A action{};
  WITS_DETAIL_OVERLAPS StateOf<A> state{};
};

template <class A>
WITS_DETAIL_TRIVIAL inline Run<A>& run_at(void* run) {
  return *std::launder(static_cast<Run<A>*>(run));
}

/// Enough to hold a Run. The functions are null where its bytes are enough.
struct ActionType {
  std::string_view name;
  TypeId id;
  std::span<const std::string_view> needs;
  std::size_t size;
  void (*copy_run)(void* to, const void* from);
  void (*destroy_run)(void* run);

  void copy(void* to, const void* from) const {
    copy_run != nullptr ? copy_run(to, from) : static_cast<void>(std::memcpy(to, from, size));
  }
  void destroy(void* run) const {
    if (destroy_run != nullptr) destroy_run(run);
  }
};

template <class A>
constexpr ActionType make_action_type() {
  ActionType type{name_of<A>, type_id<A>, names_of(NeedsOf<A>{}), sizeof(Run<A>), nullptr, nullptr};
  if constexpr (!std::is_trivially_copyable_v<Run<A>>) {
    type.copy_run = [](void* to, const void* from) {
      new (to) Run<A>(run_at<A>(const_cast<void*>(from)));
    };
    type.destroy_run = [](void* run) { run_at<A>(run).~Run(); };
  }
  return type;
}

template <class A>
inline constexpr ActionType action_type = make_action_type<A>();

inline constexpr std::size_t max_needs = 32;

/// The value of each key that an action needs, in order.
using Values = const void* const*;

/// Enough to run it too. A hook that the action lacks is null.
struct ActionCode {
  Status (*execute)(void* run, Context&, Values) = nullptr;
  void (*retune)(void* run, const void* action) = nullptr;
  void (*make_run)(void* run, const void* action) = nullptr;
  bool (*can_start)(const void* action, const Context&, Values) = nullptr;
  void (*enter)(void* run, Context&) = nullptr;
  void (*exit)(void* run, Context&, ExitReason) = nullptr;
  std::size_t first_sighting = max_needs;  ///< Among its needs, if any is one.
  const ActionType* type = nullptr;
  /// Only a routine has this. Observers hear of its leaves' enters and exits, and not of its own.
  std::string_view (*routine_name)(const void* action, const Context&) = nullptr;

  constexpr bool leads() const { return routine_name != nullptr; }
};

template <class A, class... K>
Status execute_run(void* run, Context& self, [[maybe_unused]] Values values) {
  return Hooks<A>::execute(run_at<A>(run).action, run_at<A>(run).state, self,
                           *static_cast<const typename K::Value*>(values[index_of<K, K...>])...);
}

template <class A>
void retune_run(void* run, const void* action) {
  Hooks<A>::retune(run_at<A>(run).action, *static_cast<const A*>(action));
}

template <class A, class... K>
constexpr ActionCode make_action_code(Needs<K...> /*needs*/) {
  static_assert(sizeof...(K) <= max_needs, "wits: an action can need at most 32 keys");
  ActionCode code{.type = &action_type<A>};
  if constexpr (IsRoutine<A>) {
    code.routine_name = [](const void* action, const Context& self) {
      return static_cast<const A*>(action)->name(self);
    };
  }
  code.execute = &execute_run<A, K...>;
  code.make_run = [](void* run, const void* action) {
    new (run) Run<A>{*static_cast<const A*>(action)};
  };
  code.retune = &retune_run<A>;
  if constexpr (Hooks<A>::template has_can_start<typename K::Value...>) {
    code.can_start = [](const void* action, const Context& self, [[maybe_unused]] Values values) {
      return Hooks<A>::can_start(
          *static_cast<const A*>(action), self,
          *static_cast<const typename K::Value*>(values[index_of<K, K...>])...);
    };
  }
  if constexpr (Hooks<A>::template has_enter<>) {
    code.enter = [](void* run, Context& self) {
      Hooks<A>::enter(run_at<A>(run).action, run_at<A>(run).state, self);
    };
  }
  if constexpr (Hooks<A>::template has_exit<ExitReason>) {
    code.exit = [](void* run, Context& self, ExitReason reason) {
      Hooks<A>::exit(run_at<A>(run).action, run_at<A>(run).state, self, reason);
    };
  }
  static_cast<void>(((IsSightingKey<K> && (code.first_sighting = index_of<K, K...>, true)) || ...));
  return code;
}

template <class A>
inline constexpr ActionCode action_code = make_action_code<A>(NeedsOf<A>{});

/// The value for a need. A command's target stands in for a sighting, unless the creature has seen
/// the same body since.
template <class K, class Board>
WITS_DETAIL_INLINE const typename K::Value* supply(const Board& board,
                                                   [[maybe_unused]] const Sighting* target) {
  const typename K::Value* const own = board.template get<K>();
  if constexpr (IsSightingKey<K>) {
    if (target != nullptr && (own == nullptr || own->id != target->id || own->time < target->time))
      return target;
  }
  return own;
}

inline constexpr std::size_t all_met = max_needs;

/// Fills `values`, giving `target` to the first need only. Returns the position of the first key
/// that is unset, or `all_met`.
template <class Board, class... K>
std::size_t gather([[maybe_unused]] const void* board, [[maybe_unused]] const Sighting* target,
                   [[maybe_unused]] const void** values) {
  std::size_t at = 0;
  const bool met = (((values[at] = supply<K>(*static_cast<const Board*>(board),
                                             at == 0 ? target : nullptr)) != nullptr &&
                     ++at != 0) &&
                    ...);
  return met ? all_met : at;
}

using Gather = std::size_t (*)(const void* board, const Sighting* target, const void** values);

template <class Board, class... K>
constexpr Gather gatherer(Needs<K...> /*needs*/) {
  return &gather<Board, K...>;
}

}  // namespace wits::detail
