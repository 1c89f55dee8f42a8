// A creature's memory: one optional, dated value for each of its keys.
#pragma once

#include <type_traits>
#include <wits/blackboard/detail/cells.hpp>
#include <wits/blackboard/key.hpp>
#include <wits/core/detail/facade.hpp>

namespace wits {
namespace detail {

/// Fails to compile, with both names in the error's context, unless `Has`.
template <class Creature, class MissingKey, bool Has>
constexpr bool require_key() {
  static_assert(Has, "wits: this key is not one of the creature's; add it to its Keys<...>");
  return Has;
}

}  // namespace detail

/// A creature's memory: a value and a time for each key, or nothing. A creature reaches its own
/// through `AIPlayer::remember` and `AIPlayer::recall`.
template <class... K>
class Blackboard : detail::Cells<K...> {
 public:
  /// Whether `Wanted` is among `K...`.
  template <class Wanted>
  static constexpr bool has_key = detail::is_one_of<Wanted, K...>;

  /// The key's value, or null while it is unset.
  template <class Wanted>
  WITS_DETAIL_INLINE const typename Wanted::Value* get() const {
    if constexpr (check_key<Wanted>()) {
      const detail::Cell<Wanted>& cell = *this;
      if (cell.time() != detail::never) return &cell.value;
    }
    return nullptr;
  }

  /// Gives a key a value, dated `now`. A sighting keeps its own time, so that hearsay is no fresher
  /// than its source.
  template <class Wanted>
  WITS_DETAIL_INLINE void set(const typename Wanted::Value& fresh, [[maybe_unused]] Tick now) {
    if constexpr (check_key<Wanted>()) {
      detail::Cell<Wanted>& cell = *this;
      cell.value = fresh;
      if constexpr (!detail::IsSightingKey<Wanted>) cell.time() = now;
    }
  }

  /// Unsets the key.
  template <class Wanted>
  void clear() {
    if constexpr (check_key<Wanted>())
      static_cast<detail::Cell<Wanted>&>(*this).time() = detail::never;
  }

  /// When the value was set. Meaningless while the key is unset.
  template <class Wanted>
  Tick time() const {
    if constexpr (check_key<Wanted>())
      return static_cast<const detail::Cell<Wanted>&>(*this).time();
    return 0;
  }

  /// Clears each value that is older than its key's `memory_seconds`, rounded to whole ticks.
  void expire(const Clock& clock) {
    Tick earliest[sizeof...(K) + 1] = {};
    Core::horizons(clock, earliest);
    Core::expire(earliest, detail::never);
  }

  /// Calls `visit(key)` with an empty object of each key type.
  WITS_DETAIL_INLINE static constexpr void for_each_key([[maybe_unused]] auto&& visit) {
    (visit(K{}), ...);
  }

 private:
  friend struct detail::Facade;
  using Core = detail::Cells<K...>;

  template <class Wanted>
  static constexpr bool check_key() {
    return detail::require_key<Blackboard, Wanted, has_key<Wanted>>();
  }
};

}  // namespace wits
