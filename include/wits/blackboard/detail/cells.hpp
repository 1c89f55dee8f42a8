// The dated values behind a Blackboard, and how they age.
#pragma once

#include <type_traits>
#include <wits/blackboard/key.hpp>
#include <wits/core/detail/type_list.hpp>

namespace wits::detail {

inline constexpr Tick never = ~Tick{0};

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

/// A value that the game sets between thinks is dated later than the creature's last think, which
/// is how it is known to be news.
template <class... K>
struct Cells : Cell<K>... {
  static constexpr std::size_t count = sizeof...(K);

  template <class One>
  WITS_DETAIL_TRIVIAL const Cell<One>& cell() const {
    return *this;
  }

  /// Writes for each key the earliest time that is still remembered. A batch of thinks shares them.
  static void horizons([[maybe_unused]] const Clock& clock, [[maybe_unused]] Tick* earliest) {
    ((*earliest++ = K::memory_seconds < forever
                        ? clock.now - lesser(clock.now, clock.ticks(K::memory_seconds))
                        : 0),
     ...);
  }

  /// Clears each value from before its horizon, but spares those from `news` on.
  WITS_DETAIL_INLINE void expire([[maybe_unused]] const Tick* earliest,
                                 [[maybe_unused]] Tick news) {
    ((Cell<K>::time() < *earliest++ && Cell<K>::time() < news
          ? static_cast<void>(Cell<K>::time() = never)
          : void()),
     ...);
  }

  /// Gives the values set since `last_think` another date. A sighting keeps its own.
  WITS_DETAIL_INLINE void redate_news([[maybe_unused]] Tick last_think, [[maybe_unused]] Tick to) {
    ((!IsSightingKey<K> && Cell<K>::time() > last_think && Cell<K>::time() != never
          ? static_cast<void>(Cell<K>::time() = to)
          : void()),
     ...);
  }
};

}  // namespace wits::detail
