// Finds members that look like an optional hook, which would otherwise never be called.
#pragma once

#include <type_traits>

namespace wits::detail {

// NOLINTBEGIN(readability-identifier-naming): these are other people's spellings.
struct HookNames {
  int enter, on_enter, onEnter, OnEnter, Enter, on_start;
  int exit, on_exit, onExit, OnExit, Exit, on_stop;
  int can_start, canStart, CanStart, can_enter, can_run;
  int ignores, ignore, should_ignore, Ignores, veto;
  int roll_stats, roll_stat, rollStats, RollStats;
  int routines;
};
// NOLINTEND(readability-identifier-naming)

template <class T>
struct BesideHookNames : T, HookNames {};

template <class T>
using NameProbe = std::conditional_t<std::is_final_v<T>, HookNames, BesideHookNames<T>>;

}  // namespace wits::detail

/// Whether class `T` has a member of one of those names. A name in two bases is ambiguous, which
/// shows even private, overloaded and template members, unless `T` is final.
#define WITS_DETAIL_HAS(T, name) \
  (                              \
      requires { &T::name; } || !requires { &::wits::detail::NameProbe<T>::name; })
