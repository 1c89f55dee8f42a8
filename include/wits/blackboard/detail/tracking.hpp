// Keeps a TrackKey up to date.
#pragma once

#include <optional>
#include <wits/perception/percepts.hpp>

namespace wits::detail {

template <class Value>
inline constexpr bool is_tracks = false;

template <class K>
concept IsTrackKey = is_tracks<typename K::Value>;

template <class K>
void change_tracks(auto& creature, auto&& change) {
  static_assert(IsTrackKey<K>, "wits: `track` takes a key that derives from wits::TrackKey<N>");
  if constexpr (IsTrackKey<K>) {
    const typename K::Value* const known = creature.template recall<K>();
    typename K::Value tracks = known != nullptr ? *known : typename K::Value();
    change(tracks);
    tracks.empty() ? creature.template forget<K>() : creature.template remember<K>(tracks);
  }
}

template <class K>
void track_kinds(auto& creature, const Percepts& seen, Kinds kinds) {
  const auto& self = creature.context();
  change_tracks<K>(creature, [&](auto& tracks) {
    tracks.remove_if([&](const auto& one) {
      return self.age_seconds(one) > K::memory_seconds || !(self.kinds(one.id) & kinds);
    });
    for (const Sighting& one : seen.all(kinds)) tracks.update({one, self.sees(one)});
  });
}

template <class K>
void track_told(auto& creature, const std::optional<Sighting>& told) {
  if (told && told->id)
    change_tracks<K>(creature, [&](auto& tracks) { tracks.update({*told, false}); });
}

}  // namespace wits::detail
