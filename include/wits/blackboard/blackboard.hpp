// A creature's memory: one optional, dated value for each of its keys.
#pragma once

#include <type_traits>
#include <wits/blackboard/key.hpp>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/detail/inside.hpp>

namespace wits {
namespace detail {

inline constexpr Tick never = ~Tick{0};

template <class T, class... List>
inline constexpr bool is_one_of = (std::is_same_v<T, List> || ...);

template <class K>
concept IsKey = requires {
  typename K::Value;
  K::memory_seconds;
};

template <class K>
concept IsSightingKey = IsKey<K> && std::is_same_v<typename K::Value, Sighting>;

/// Empty for what is not a key, so that the check of the creature can give the one error.
template <class K>
struct Cell {};

template <IsKey K>
struct Cell<K> {
  typename K::Value value{};
  Tick set_at = never;
  Tick& time() { return set_at; }
  Tick time() const { return set_at; }
};

/// A sighting carries its own date.
template <IsSightingKey K>
struct Cell<K> {
  Sighting value{.time = never};
  Tick& time() { return value.time; }
  Tick time() const { return value.time; }
};

/// Fails to compile, with both names in the error's context, unless `Has`.
template <class Creature, class MissingKey, bool Has>
constexpr bool require_key() {
  static_assert(Has, "wits: this key is not one of the creature's; add it to its Keys<...>");
  return Has;
}

}  // namespace detail

template <class... K>
class Blackboard : detail::Cell<K>... {
 public:
  template <class Wanted>
  static constexpr bool has_key = detail::is_one_of<Wanted, K...>;

  /// Null while the key is unset.
  template <class Wanted>
  WITS_DETAIL_INLINE const typename Wanted::Value* get() const {
    if constexpr (check<Wanted>()) {
      const detail::Cell<Wanted>& cell = *this;
      if (cell.time() != detail::never) return &cell.value;
    }
    return nullptr;
  }

  /// A sighting keeps its own time, so that hearsay is no fresher than its source.
  template <class Wanted>
  WITS_DETAIL_INLINE void set(const typename Wanted::Value& fresh, [[maybe_unused]] Tick now) {
    if constexpr (check<Wanted>()) {
      detail::Cell<Wanted>& cell = *this;
      cell.value = fresh;
      if constexpr (!detail::IsSightingKey<Wanted>) cell.time() = now;
    }
  }

  template <class Wanted>
  void clear() {
    if constexpr (check<Wanted>()) static_cast<detail::Cell<Wanted>&>(*this).time() = detail::never;
  }

  /// When the value was set. Meaningless while the key is unset.
  template <class Wanted>
  Tick time() const {
    if constexpr (check<Wanted>()) return static_cast<const detail::Cell<Wanted>&>(*this).time();
    return 0;
  }

  /// Clears each value that is older than its key's `memory_seconds`, rounded to whole ticks.
  void expire(const Clock& clock) { expire_before(horizons(clock)); }

  /// Calls `visit(key)` with an empty object of each key type.
  WITS_DETAIL_INLINE static constexpr void for_each_key([[maybe_unused]] auto&& visit) {
    (visit(K{}), ...);
  }

 private:
  friend struct detail::Inside<Blackboard>;

  template <class Wanted>
  static constexpr bool check() {
    return detail::require_key<Blackboard, Wanted, has_key<Wanted>>();
  }

  /// For each key, the earliest time that is still remembered. A batch of thinks shares them.
  struct Horizons {
    Tick earliest[sizeof...(K) + 1];
  };
  static Horizons horizons([[maybe_unused]] const Clock& clock) {
    return {{(K::memory_seconds < forever
                  ? clock.now - detail::lesser(clock.now, clock.ticks(K::memory_seconds))
                  : 0)...,
             0}};
  }

  WITS_DETAIL_INLINE void expire_before(const Horizons& horizon) {
    [[maybe_unused]] const Tick* earliest = horizon.earliest;
    ((detail::Cell<K>::time() |=
      Tick{0} - static_cast<Tick>(detail::Cell<K>::time() < *earliest++)),
     ...);
  }
};

template <class... K>
struct detail::Inside<Blackboard<K...>> {
  static auto horizons(const Clock& clock) { return Blackboard<K...>::horizons(clock); }
  WITS_DETAIL_INLINE static void expire(Blackboard<K...>& board, const auto& horizons) {
    board.expire_before(horizons);
  }
};

}  // namespace wits
