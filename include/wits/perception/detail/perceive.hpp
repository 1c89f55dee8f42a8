// Turns the bodies round a creature into sightings: quotas, the veto, and last of all the ray.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <wits/perception/detail/nearest_first.hpp>
#include <wits/perception/detail/neighbours.hpp>
#include <wits/perception/detail/scan_batch.hpp>
#include <wits/perception/percepts.hpp>

namespace wits::detail {

/// The scan's answers for some lookers, made into sightings in one tight loop, where the reads of
/// the engine's bodies overlap instead of each stalling a think.
class ScanResults {
 public:
  /// Takes as many lookers from `first` on as fit, and returns where it stopped.
  template <class W>
  unsigned gather(const Neighbours<W>& neighbours, ScanBatch& lookers, unsigned first, Tick now) {
    unsigned kinds = 0;
    for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) ++kinds;
    const unsigned last = lesser(lookers.count, first + capacity / greater(kinds, 1U));
    const W& world = neighbours.world;
    std::uint32_t size = 0;
    for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      std::uint32_t* const answers = lookers.nearest[k];
      const IndexedBody* const bodies[2] = {neighbours.index->bodies(BodyIndex::moving, k),
                                            neighbours.index->bodies(BodyIndex::resting, k)};
      unsigned found[ScanBatch::capacity];
      std::size_t count = 0;
      WITS_DETAIL_UNROLL
      for (unsigned i = first; i < last; ++i) {
        found[count] = i;
        count += static_cast<std::size_t>(answers[i] < ScanBatch::nothing);
      }
      // Two short loops have more reads of the engine under way at once than one long one.
      Sighting* const sightings = room_.items + size;
      for (std::size_t j = 0; j < count; ++j) {
        const std::uint32_t answer = std::exchange(answers[found[j]], size++);
        const IndexedBody& body =
            bodies[answer / ScanBatch::in_resting][answer % ScanBatch::in_resting];
        const Vec3 velocity = from_engine<W>(world.velocity(to_engine<W>(body.id)));
        new (sightings + j) Sighting{body.id, body.position, velocity, 0, now};
      }
      for (std::size_t j = 0; j < count; ++j) {
        Sighting& sighting = sightings[j];
        const std::size_t i = found[j];
        sighting.distance =
            length(sighting.position - Vec3{lookers.x[i], lookers.y[i], lookers.z[i]});
        if (!in_world(sighting.velocity)) [[unlikely]]
          sighting.velocity = {};
      }
    }
    return last;
  }

  /// After `gather`, an answer that is a body is a position here.
  const Sighting& operator[](std::uint32_t answer) const { return room_.items[answer]; }

 private:
  static constexpr unsigned capacity = 256;
  SightingRoom<capacity> room_;
};

/// A creature's hook that refuses to perceive a body.
struct Veto {
  bool (*ignores)(const void* creature, const Sighting&, Kinds) = nullptr;  ///< Null without one.
  const void* creature = nullptr;
};

/// What a creature perceives with.
struct Eyes {
  Senses senses;
  Veto veto;
};

/// One creature's look at the world.
template <class W>
struct Perceiver {
  const Neighbours<W>& neighbours;
  EntityId self;
  const Body& body;
  const Senses& senses;
  const Acuity& acuity;
  Tick now;
  Veto veto;
  Percepts& seen;

  /// Takes the scan's answers for looker `i` where they hold, and searches for the rest.
  WITS_DETAIL_INLINE void perceive(const ScanBatch& lookers, const ScanResults& results,
                                   unsigned i) const {
    std::uint32_t unsettled = acuity.interests.bits & ~acuity.nearest_only.bits;
    EntityId refused;
    std::uint32_t found = 0;
    for (std::uint32_t left = acuity.nearest_only.bits; left != 0; left &= left - 1) {
      const std::size_t k = lowest_kind(left);
      const std::uint32_t answer = lookers.nearest[k][std::size_t{i}];
      if (answer == ScanBatch::nothing) continue;
      if (answer != ScanBatch::unsure) [[likely]] {
        const Sighting& sighting = results[answer];
        if (sighting.id != self && truly_in_reach(sighting) && passes(sighting)) [[likely]] {
          core_of(seen).nearest[k] = &sighting;
          found |= left & (0 - left);
          continue;
        }
        refused = sighting.id;
      }
      unsettled |= 1U << k;
    }
    core_of(seen).found = found;
    if (unsettled != 0)
      Perceiver(*this).search(unsettled, refused);  // A copy, so that this one stays in registers.
  }

  /// The general way: fills the quotas of `kinds`, nearest first. `refused` has had its chance.
  WITS_DETAIL_NOINLINE void search(std::uint32_t kinds, EntityId refused = {}) const {
    if (!expect(total_quota_fits(), "the quotas of a creature's Senses add up to more than 64"))
      return;
    unsigned room[32];
    for (std::uint32_t left = kinds; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      room[k] = quota_of(senses, k);
      if (room[k] == 0) kinds &= ~(1U << k);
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
        if (id == previous) continue;  // An engine's query may repeat a body.
        previous = id;
        const Sighting sighting{id, position_of(neighbours.world, id),
                                velocity_of(neighbours.world, id), root(next.distance_squared),
                                now};
        if (!passes(sighting)) continue;
        for (std::uint32_t left = next.kinds & kinds; left != 0; left &= left - 1) {
          core_of(seen).add_copy(lowest_kind(left), sighting);
          if (--room[lowest_kind(left)] == 0) kinds &= ~(1U << lowest_kind(left));
        }
      }
    }
  }

  /// One body, whatever the quotas.
  std::optional<Sighting> find(EntityId id) const {
    const W& world = neighbours.world;
    if (!id || id == self || !alive(world, id) || !(kinds_of(world, id) & senses.interests))
      return {};
    const Vec3 at = position_of(world, id);
    const float squared = length_squared(at - body.position);
    if (!in_world(at) || !(in_view(at, squared) || heard(id, squared))) return {};
    const Sighting sighting{id, at, velocity_of(world, id), root(squared), now};
    return passes(sighting) ? std::optional(sighting) : std::nullopt;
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

  /// The scan took the body to be as loud as the loudest of its kind.
  WITS_DETAIL_INLINE bool truly_in_reach([[maybe_unused]] const Sighting& sighting) const {
    if constexpr (requires { neighbours.world.loudness(to_engine<W>(sighting.id)); }) {
      const float squared = length_squared(sighting.position - body.position);
      const bool in_sight = in_view(sighting.position, squared);
      const bool in_earshot = heard(sighting.id, squared);
      return in_sight | in_earshot;
    }
    return true;
  }

  /// The last tests, on a body that is in view or heard.
  WITS_DETAIL_INLINE bool passes(const Sighting& sighting) const {
    return (veto.ignores == nullptr ||
            !veto.ignores(veto.creature, sighting, kinds_of(neighbours.world, sighting.id))) &&
           (heard(sighting.id, length_squared(sighting.position - body.position)) ||
            line_clear(neighbours.world, body.position, sighting.position));
  }
};

}  // namespace wits::detail
