// A copy of a system in memory, for rollback.
#pragma once

#include <wits/system/ai_system.hpp>

namespace wits {

/// It copies creatures as C++ values, so it needs no WITS_FIELDS. It lives on the system's memory
/// resource, and once it is as large as the system, taking and restoring allocate nothing. Both
/// are for between ticks, and call no hook of any action. Roll the world back with it.
template <class System>
class Snapshot {
 public:
  explicit Snapshot(const System& system) : state_(ticker(system).state) { at_rest(system); }

  void take(const System& system) {
    if (at_rest(system)) state_ = ticker(system).state;
  }

  /// Into any system of its type. Pointers to that system's creatures and nodes do not last.
  void restore(System& system) const {
    if (!at_rest(system)) return;
    ticker(system).state = state_;
    ticker(system).forget_caches();
  }

 private:
  static auto& ticker(auto& system) { return detail::Inside<System>::of(system); }
  static bool at_rest(const System& system) {
    return detail::expect(ticker(system).phase == detail::Phase::between_ticks,
                          "a snapshot can be taken or restored only between ticks");
  }

  detail::SystemState state_;
};

}  // namespace wits
