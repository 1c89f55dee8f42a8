// Turns the bodies round a creature into sightings: quotas, the veto, and last of all the ray.
#pragma once

#include <cstdint>
#include <utility>
#include <wits/perception/neighbours.hpp>
#include <wits/perception/percepts.hpp>
#include <wits/perception/scan.hpp>

namespace wits::detail {

/// Hands out candidates nearest first from a fixed buffer. When more come than fit, the farther
/// ones are dropped and `overflowed` says that another pass is needed for them.
class NearestFirst {
 public:
  struct Candidate {
    float distance_squared;
    std::uint32_t kinds;
    std::uint64_t id;

    bool operator<(const Candidate& other) const {
      return distance_squared < other.distance_squared ||
             (distance_squared == other.distance_squared && id < other.id);
    }
  };

  bool overflowed() const { return overflowed_; }

  /// Starts a pass that takes only what lies beyond the last one.
  void restart() {
    if (overflowed_) floor_ = ceiling_;
    overflowed_ = false;
    size_ = 0;
  }

  WITS_DETAIL_INLINE void offer(const Candidate& candidate, bool wanted) {
    if (overflowed_ || floor_.distance_squared >= 0) [[unlikely]] {
      if (!(floor_ < candidate) || (overflowed_ && ceiling_ < candidate)) return;
    }
    items_[size_] = candidate;
    size_ += static_cast<unsigned>(wanted);
    if (size_ == capacity) [[unlikely]]
      shed();
  }

  /// Removes the nearest that has one of `kinds`. False if there is none.
  bool take(std::uint32_t kinds, Candidate& nearest) {
    unsigned kept = 0;
    unsigned best = 0;
    for (unsigned i = 0; i < size_; ++i) {
      if ((items_[i].kinds & kinds) == 0) continue;
      items_[kept] = items_[i];
      best = items_[kept] < items_[best] ? kept : best;
      ++kept;
    }
    if (kept == 0) return false;
    nearest = items_[best];
    items_[best] = items_[size_ = kept - 1];
    return true;
  }

 private:
  static constexpr unsigned capacity = 128;

  /// Keeps those up to the median of three, which is never the farthest.
  void shed() {
    const Candidate a = items_[0], b = items_[capacity / 2], c = items_[capacity - 1];
    ceiling_ = greater(lesser(a, b), lesser(greater(a, b), c));
    overflowed_ = true;
    size_ = 0;
    for (const Candidate& item : items_) {
      if (item < ceiling_) items_[size_++] = item;
    }
    items_[size_++] = ceiling_;
  }

  Candidate items_[capacity];
  Candidate floor_{-1, 0, 0};
  Candidate ceiling_{};
  unsigned size_ = 0;
  bool overflowed_ = false;
};

/// One creature's look at the world. `ignores(sighting)` is its veto.
template <class W, class Veto>
struct Perceiver {
  const Neighbours<W>& neighbours;
  EntityId self;
  const Body& body;
  const Senses& senses;
  const Acuity& acuity;
  Tick now;
  Veto ignores;
  Percepts& seen;

  /// Takes the scan's answers for looker `i` where they hold, and searches for the rest.
  WITS_DETAIL_INLINE void perceive(const Lookers& lookers, unsigned i) const {
    std::uint32_t unsettled = acuity.interests.bits & ~acuity.nearest_only.bits;
    EntityId refused;
    for (std::uint32_t left = acuity.nearest_only.bits; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      const std::uint32_t answer = lookers.nearest[k][i];
      if (answer == Lookers::nothing) continue;
      if (answer != Lookers::unsure) [[likely]] {
        const IndexedBody& found =
            neighbours.index->at(k, answer / Lookers::in_resting, answer % Lookers::in_resting);
        if (found.id != self && notice<true>(found.id, found.position, 1U << k)) [[likely]]
          continue;
        refused = found.id;
      }
      unsettled |= 1U << k;
    }
    if (unsettled != 0) search(unsettled, refused);
  }

  /// The general way: fills the quotas of `kinds`, nearest first. `refused` has had its chance.
  WITS_DETAIL_NOINLINE void search(std::uint32_t kinds, EntityId refused = {}) const {
    if (!expect(total_quota_fits(), "the quotas of a creature's Senses add up to more than 64"))
      return;
    unsigned room[32];
    for (std::uint32_t left = kinds; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      if ((room[k] = quota_of(senses, k)) == 0) kinds &= ~(1U << k);
    }
    NearestFirst queue;
    EntityId previous;
    for (bool more = true; more && kinds != 0; more = queue.overflowed()) {
      queue.restart();
      neighbours.for_each_within(
          body.position, kinds, [&](float loudest) { return acuity.reach(loudest); },
          [&](EntityId id, Vec3 at, Kinds its_kinds) {
            const float squared = length_squared(at - body.position);
            const bool in_sight = in_view(at, squared);
            const bool in_earshot = heard(id, squared);
            queue.offer({squared, its_kinds.bits, id.value()},
                        (in_sight | in_earshot) && id != self && id != refused);
          });
      for (NearestFirst::Candidate next{}; kinds != 0 && queue.take(kinds, next);) {
        const EntityId id(next.id);
        if (std::exchange(previous, id) == id) continue;  // An engine's query may repeat a body.
        const std::uint32_t counts_as = next.kinds & kinds;
        if (!notice<false>(id, position_of(neighbours.world, id), counts_as)) continue;
        for (std::uint32_t left = counts_as; left != 0; left &= left - 1) {
          if (--room[lowest_kind(left)] == 0) kinds &= ~(1U << lowest_kind(left));
        }
      }
    }
  }

 private:
  bool total_quota_fits() const {
    return acuity.nearest_only == acuity.interests || total_quota(senses) <= Senses::max_sightings;
  }
  WITS_DETAIL_INLINE bool in_view(Vec3 at, float squared) const {
    const bool in_range = acuity.in_range(squared);
    const bool in_cone = acuity.in_cone(body.facing, at - body.position, squared);
    return in_range & in_cone;
  }
  WITS_DETAIL_INLINE bool heard(EntityId id, float squared) const {
    return acuity.hears(squared, loudness_of(neighbours.world, id, neighbours.max_loudness));
  }

  /// The last tests, on a body that is in view or heard. The scan took it to be as loud as the
  /// loudest of its kind, so where loudness varies, a `Scanned` body may be neither.
  template <bool Scanned>
  WITS_DETAIL_INLINE bool notice(EntityId id, Vec3 at, std::uint32_t kinds) const {
    const W& world = neighbours.world;
    const float squared = length_squared(at - body.position);
    if constexpr (Scanned && requires { world.loudness(to_engine<W>(id)); }) {
      const bool in_sight = in_view(at, squared);
      const bool in_earshot = heard(id, squared);
      if (!(in_sight | in_earshot)) return false;
    }
    const Sighting sighting{id, at, velocity_of(world, id), std::sqrt(squared), now};
    if (ignores(sighting) || !(heard(id, squared) || line_clear(world, body.position, at)))
      return false;
    do {
      Inside<Percepts>::add(seen, lowest_kind(kinds), sighting);
    } while (!Scanned && (kinds &= kinds - 1) != 0);
    return true;
  }
};

}  // namespace wits::detail
