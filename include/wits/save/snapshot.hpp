// A copy of a system in memory, for rollback.
#pragma once

#include <wits/system/ai_system.hpp>

namespace wits {

/// A copy of a system in memory, for rollback. It copies creatures as C++ values, so it needs no
/// WITS_FIELDS. It lives on the system's memory resource, and once it is as large as the system,
/// taking and restoring allocate nothing. Both are for between ticks, and call no hook of any
/// action. Roll the world back with it.
template <class System>
class Snapshot {
 public:
  /// Takes a first copy of the system.
  explicit Snapshot(const System& system) : state_(detail::core_of(system).state) {
    at_rest(system);
  }

  /// Replaces the copy, in the memory that it has.
  void take(const System& system) {
    if (at_rest(system)) state_ = detail::core_of(system).state;
  }

  /// Puts the copy into any system of its type. Pointers to that system's creatures and nodes do
  /// not last.
  void restore(System& system) const {
    detail::core_of(system).recover();
    if (!at_rest(system)) return;
    detail::core_of(system).state = state_;
    detail::core_of(system).use_tree();
    detail::core_of(system).forget_caches();
  }

 private:
  static bool at_rest(const System& system) {
    return detail::expect(detail::core_of(system).at_rest(),
                          "a snapshot can be taken or restored only between ticks");
  }

  detail::SystemState state_;
};

}  // namespace wits
