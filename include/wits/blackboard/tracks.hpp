// A key that keeps track of several bodies, each where it was last seen or heard.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <wits/blackboard/detail/tracking.hpp>
#include <wits/blackboard/key.hpp>
#include <wits/core/inline_vector.hpp>
#include <wits/perception/percepts.hpp>

namespace wits {

/// The latest news of one body in a TrackKey.
struct Track : Sighting {
  bool seen = false;  ///< At its `time`. If not, it was only heard, or told of.

  WITS_FIELDS(id, position, velocity, distance, time, seen)
};

/// The bodies that a TrackKey remembers. In the order that they were first noticed.
template <std::size_t Capacity>
class Tracks {
 public:
  /// The body that was noticed first.
  const Track* begin() const { return tracks_.begin(); }
  /// One past the body that was noticed last.
  const Track* end() const { return tracks_.end(); }
  /// How many bodies are remembered.
  std::size_t size() const { return tracks_.size(); }
  /// Whether none is. `track` unsets the key in that case.
  bool empty() const { return tracks_.empty(); }

  /// The latest news of a body, or null if the body is not among them.
  const Track* find(EntityId body) const {
    for (const Track& one : tracks_) {
      if (one.id == body) return &one;
    }
    return nullptr;
  }

  /// As `Percepts::best`, among all that are remembered. `score` is given a Track.
  std::optional<Sighting> best(auto&& score, const Sighting* current = nullptr,
                               float commitment = 0.25F) const {
    return detail::best_of(tracks_, score, current, commitment);
  }

  /// Takes news of a body, unless it has newer. When it is full, the one heard of longest ago makes
  /// way, or of those the farthest.
  void update(const Track& news) {
    auto* place = const_cast<Track*>(find(news.id));
    if (place == nullptr && size() < Capacity) return tracks_.push_back(news);
    const bool known = place != nullptr;
    for (std::size_t i = 0; !known && i < size(); ++i) {
      if (place == nullptr || is_staler(tracks_[i], *place)) place = &tracks_[i];
    }
    if (known ? place->time <= news.time : is_staler(*place, news)) *place = news;
  }

  /// Forgets each body for which `matches(track)` is true.
  void remove_if(auto&& matches) {
    std::size_t kept = 0;
    for (const Track& one : tracks_) {
      if (!matches(one)) tracks_[kept++] = one;
    }
    tracks_.resize(kept);
  }

  WITS_FIELDS(tracks_)

 private:
  static_assert(Capacity != 0, "wits: a TrackKey must have room for at least one body");

  static bool is_staler(const Track& a, const Track& b) {
    return a.time != b.time ? a.time < b.time : a.distance > b.distance;
  }

  InlineVector<Track, Capacity> tracks_;
};

/// A key that remembers several bodies: `struct Foes : TrackKey<4> {};`. Hide `memory_seconds` to
/// say how long each body is remembered.
template <std::size_t Capacity>
struct TrackKey : Key<Tracks<Capacity>> {
  /// How long each body is kept after the last news of it.
  static constexpr float memory_seconds = 10;
};

template <std::size_t Capacity>
inline constexpr bool detail::is_tracks<Tracks<Capacity>> = true;

/// Keeps a TrackKey up to date: call it once in each `analyze_world`. It takes in the perceived
/// bodies of these kinds, as many as the senses' quotas allow, and drops those that are too old,
/// gone, or of these kinds no longer. The key is unset while there are none.
template <class K>
void track(auto& creature, const Percepts& seen, Kinds kinds) {
  detail::track_kinds<K>(creature, seen, kinds);
}

/// Adds a body that the creature has been told of. Nothing is nothing.
template <class K>
void track(auto& creature, const std::optional<Sighting>& told) {
  detail::track_told<K>(creature, told);
}

}  // namespace wits
