// Everything that a creature perceived in one think.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <wits/core/detail/facade.hpp>
#include <wits/perception/detail/inbox.hpp>
#include <wits/perception/senses.hpp>
#include <wits/perception/sighting.hpp>

namespace wits {
namespace detail {

/// Room for sightings that costs nothing to set up.
template <unsigned Capacity = Senses::max_sightings>
union SightingRoom {
  SightingRoom() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
  Sighting items[Capacity];
};

constexpr bool closer(const Sighting& a, const Sighting& b) {
  return a.distance < b.distance || (a.distance == b.distance && a.id < b.id);
}

/// The one with the highest `score` above zero. Of equals, `current` and then the first.
std::optional<Sighting> best_of(const auto& candidates, auto&& score, const Sighting* current,
                                float commitment) {
  const Sighting* best = nullptr;
  float highest = 0;
  for (const auto& one : candidates) {
    const bool is_current = current != nullptr && one.id == current->id;
    const float worth =
        static_cast<float>(score(one)) * (is_current ? 1 + greater(0.0F, commitment) : 1);
    if (!(worth > highest || (is_current && best != nullptr && worth == highest))) continue;
    best = &one;
    highest = worth;
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

/// The noises that one creature has heard: where each was, and as it was made.
struct Hearing {
  const Sighting* noises = nullptr;
  const Noise* sounds = nullptr;
  std::size_t count = 0;
};

/// What perception fills in. Only the entries that `found` and `size` cover are set.
struct PerceptStore {
  PerceptStore() {}  // NOLINT(modernize-use-equals-default): that could clear all its room.

  std::uint32_t found = 0;         ///< The kinds that have a nearest.
  std::uint32_t last_resorts = 0;  ///< Those of which it has only bodies that it passes over.
  std::uint32_t size = 0;
  Hearing heard;
  const Inbox* inbox = nullptr;            ///< Null for a species that lists no events.
  const Sighting** nearest = own_nearest;  ///< By kind. A batch lends a shorter table.
  const Sighting* own_nearest[32];
  unsigned kinds[Senses::max_sightings];
  SightingRoom<> copies;  ///< Of those that are not in a batch's own store.

  /// Call this before adding to what a batch has found.
  void stop_borrowing() {
    for (std::uint32_t left = found; left != 0; left &= left - 1)
      own_nearest[lowest_kind(left)] = nearest[lowest_kind(left)];
    nearest = own_nearest;
  }

  /// Gives a kind its nearest sighting, which must outlast the percepts.
  WITS_DETAIL_INLINE void add(unsigned kind_number, const Sighting* sighting) {
    nearest[kind_number] = sighting;
    found |= 1U << kind_number;
  }
  /// Those of one kind must come nearest first.
  void add_copy(unsigned kind_number, const Sighting& sighting) {
    kinds[size] = kind_number;
    const Sighting* const copy = new (copies.items + size++) Sighting(sighting);
    if (((found >> kind_number) & 1U) == 0) add(kind_number, copy);
  }
};

}  // namespace detail

/// A short list of sightings, held by value and ordered by distance and then id.
class Sightings {
 public:
  /// The nearest.
  const Sighting* begin() const { return room_.items; }
  /// One past the farthest.
  const Sighting* end() const { return room_.items + size_; }
  /// At most `Senses::max_sightings`.
  std::size_t size() const { return size_; }
  /// Whether it holds none.
  bool empty() const { return size_ == 0; }
  /// The nearest is at 0. The index is not checked.
  const Sighting& operator[](std::size_t i) const { return room_.items[i]; }

 private:
  friend class Percepts;

  /// A body that is offered twice is kept once.
  void insert(const Sighting& sighting) {
    std::size_t at = size_;
    while (at > 0 && detail::closer(sighting, room_.items[at - 1])) --at;
    if (at > 0 && room_.items[at - 1].id == sighting.id) return;
    for (std::size_t i = size_++; i > at; --i) new (room_.items + i) Sighting(room_.items[i - 1]);
    new (room_.items + at) Sighting(sighting);
  }

  detail::SightingRoom<> room_;
  std::size_t size_ = 0;
};

/// Everything that a creature perceived in one think, as `analyze_world` is given it. Valid during
/// one think. To keep a sighting, remember it.
class Percepts {
 public:
  /// Nothing perceived, for calling `analyze_world` by hand.
  // NOLINTNEXTLINE(modernize-use-equals-default): `Percepts{}` would then clear all its room.
  Percepts() {}
  Percepts(const Percepts&) = delete;
  Percepts& operator=(const Percepts&) = delete;

  /// The nearest body of any of these kinds, or null.
  WITS_DETAIL_INLINE const Sighting* nearest(Kinds kinds) const {
    std::uint32_t left = kinds.bits & core_.found;
    if (left == 0) return nullptr;
    if ((kinds.bits & (kinds.bits - 1)) == 0) return core_.nearest[detail::lowest_kind(left)];
    if ((left & ~core_.last_resorts) != 0) left &= ~core_.last_resorts;
    const Sighting* best = core_.nearest[detail::lowest_kind(left)];
    while ((left &= left - 1) != 0) {
      const Sighting* const other = core_.nearest[detail::lowest_kind(left)];
      if (detail::closer(*other, *best)) best = other;
    }
    return best;
  }

  /// The bodies of these kinds, nearest first: as many of each kind as its quota allows.
  Sightings all(Kinds kinds = any_kind) const {
    Sightings list;
    for (std::uint32_t left = kinds.bits & core_.found; left != 0; left &= left - 1)
      list.insert(*core_.nearest[detail::lowest_kind(left)]);
    for (std::uint32_t i = 0; i < core_.size; ++i) {
      if (((kinds.bits >> core_.kinds[i]) & 1U) != 0) list.insert(core_.copies.items[i]);
    }
    return list;
  }

  /// The noises heard since the last think, oldest first.
  std::span<const Sighting> noises() const { return {core_.heard.noises, core_.heard.count}; }
  /// The same noises as `noises()`, in the same order, each with its sort, kinds and loudness.
  std::span<const Noise> noise_details() const { return {core_.heard.sounds, core_.heard.count}; }

  /// The body of these kinds with the highest `score(sighting)` above zero, among as many as the
  /// quotas allow. `current` counts as better by the fraction `commitment`, so that the pick
  /// sticks.
  std::optional<Sighting> best(Kinds kinds, auto&& score, const Sighting* current = nullptr,
                               float commitment = 0.25F) const {
    return detail::best_of(all(kinds), score, current, commitment);
  }

  /// A range of those of one type that it has been told since its last think, oldest first, with a
  /// `size()` and a count of those `dropped()`. A type that is not in its Events is misuse.
  template <class Event>
  detail::EventRange<Event> events() const {
    const bool listed = detail::expect(
        core_.inbox != nullptr && detail::lists(core_.inbox->types, detail::type_id<Event>),
        "this event is not one of the creature's; add it to its `using Events = "
        "wits::Events<...>`");
    return detail::EventRange<Event>(listed ? core_.inbox->first
                                            : detail::Inboxes::Cursor{nullptr, detail::none});
  }

 private:
  friend struct detail::Facade;
  detail::PerceptStore core_;
};

}  // namespace wits
