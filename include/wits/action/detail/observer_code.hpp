// An observer's hooks as a table, so that the code that calls them is compiled once.
#pragma once

#include <string_view>
#include <type_traits>
#include <wits/action/observer.hpp>

namespace wits::detail {

struct ObserverCode {
  void (*considered)(void* observer, const Context&, const Candidate&);
  void (*entered)(void* observer, const Context&, std::string_view action);
  void (*exited)(void* observer, const Context&, std::string_view action, ExitReason);
  // Null in a table that is for no species.
  void (*perceived)(void* observer, const Context&, const void* creature, const Percepts&);
  void (*thought)(void* observer, const Context&, const void* creature);
};

template <class Watcher>
inline constexpr bool is_nobody = std::is_same_v<std::remove_const_t<Watcher>, Observer>;

template <class Watcher>
inline constexpr ObserverCode action_observer{
    [](void* observer, const Context& self, const Candidate& candidate) {
      static_cast<Watcher*>(observer)->considered(self, candidate);
    },
    [](void* observer, const Context& self, std::string_view action) {
      static_cast<Watcher*>(observer)->entered(self, action);
    },
    [](void* observer, const Context& self, std::string_view action, ExitReason reason) {
      static_cast<Watcher*>(observer)->exited(self, action, reason);
    },
    nullptr, nullptr};

template <class Watcher, class Creature>
inline constexpr ObserverCode creature_observer{
    action_observer<Watcher>.considered, action_observer<Watcher>.entered,
    action_observer<Watcher>.exited,
    [](void* observer, const Context& self, const void* creature, const Percepts& seen) {
      static_cast<Watcher*>(observer)->perceived(self, *static_cast<const Creature*>(creature),
                                                 seen);
    },
    [](void* observer, const Context& self, const void* creature) {
      static_cast<Watcher*>(observer)->thought(self, *static_cast<const Creature*>(creature));
    }};

/// With no `Creature`, the hooks that are given one are never called.
template <class Creature = void, class Watcher>
ObserverRef observer_ref([[maybe_unused]] Watcher& observer) {
  void* const object = const_cast<std::remove_const_t<Watcher>*>(&observer);
  if constexpr (is_nobody<Watcher>)
    return {nullptr, object};
  else if constexpr (std::is_void_v<Creature>)
    return {&action_observer<Watcher>, object};
  else
    return {&creature_observer<Watcher, Creature>, object};
}

}  // namespace wits::detail
