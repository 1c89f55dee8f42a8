// Everything that a creature perceived in one think.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <wits/core/detail/facade.hpp>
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

/// What perception fills in. Only the entries that `found` and `size` cover are set.
struct PerceptStore {
  PerceptStore() {}  // NOLINT(modernize-use-equals-default): that could clear all its room.

  std::uint32_t found = 0;         ///< The kinds that have a nearest.
  std::uint32_t last_resorts = 0;  ///< Those of which it has only bodies that it passes over.
  std::uint32_t size = 0;
  std::span<const Sighting> noises;
  const Sighting* nearest[32];
  unsigned kinds[Senses::max_sightings];
  SightingRoom<> copies;  ///< Of those that are not in a batch's own store.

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

/// A short list held by value, ordered by distance and then id.
class Sightings {
 public:
  const Sighting* begin() const { return room_.items; }
  const Sighting* end() const { return room_.items + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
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

/// Valid during one think. To keep a sighting, remember it.
class Percepts {
 public:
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

  /// As many of each kind as its quota allows.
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
  std::span<const Sighting> noises() const { return core_.noises; }

 private:
  friend struct detail::Facade;
  detail::PerceptStore core_;
};

}  // namespace wits
