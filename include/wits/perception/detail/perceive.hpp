// Turns the bodies round a creature into sightings: quotas, the veto, and last of all the ray.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <wits/perception/detail/nearest_first.hpp>
#include <wits/perception/detail/scan_results.hpp>

namespace wits::detail {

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

/// What is left for a search.
struct Unsettled {
  std::uint32_t kinds;
  EntityId refused{};  ///< It has had its chance.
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

  /// Takes the scan's answers where they hold. They have been tested already unless it has a veto,
  /// which must come before the ray.
  WITS_DETAIL_INLINE Unsettled take(const ScanResults::Answers& answers) const {
    Unsettled rest{acuity.interests.bits & (~acuity.nearest_only.bits | answers.unsure)};
    const std::uint32_t found = answers.found & acuity.nearest_only.bits & ~rest.kinds;
    for (std::uint32_t left = veto.ignores != nullptr ? found : 0; left != 0; left &= left - 1) {
      const Sighting& sighting = *answers.nearest[lowest_kind(left)];
      if (truly_in_reach(sighting) && passes(sighting)) continue;
      rest = {rest.kinds | (left & (0 - left)), sighting.id};
    }
    core_of(seen).nearest = answers.nearest;
    core_of(seen).found = found & ~rest.kinds;
    return rest;
  }

  /// The general way: fills the quotas of `kinds`, nearest first. `refused` has had its chance.
  WITS_DETAIL_NOINLINE void search(std::uint32_t kinds, EntityId refused = {}) const {
    if (!expect(total_quota_fits(), "the quotas of a creature's Senses add up to more than 64"))
      return;
    core_of(seen).stop_borrowing();
    unsigned room[32];
    unsigned sought = 0;
    for (std::uint32_t left = kinds; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      sought += room[k] = quota_of(senses, k);
      if (room[k] == 0) kinds &= ~(1U << k);
    }
    NearestFirst queue;
    EntityId previous;
    unsigned refusals = 0;
    for (bool more = true; more && kinds != 0; more = queue.overflowed()) {
      // Where most are refused, a pass for each few would be quadratic. They are tested as they
      // come.
      const bool testing = refusals >= 24;
      queue.restart(kinds, sought);
      list(kinds, refused, testing, queue);
      for (NearestFirst::Candidate next{}; kinds != 0 && queue.take(kinds, next);) {
        const EntityId id(next.id);
        if (std::exchange(previous, id) == id) continue;  // An engine's query may repeat a body.
        const Sighting sighting =
            sight(id, position_of(neighbours.world, id), next.distance_squared);
        if (!testing && !passes(sighting)) {
          ++refusals;
          continue;
        }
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
    const Sighting sighting = sight(id, at, squared);
    return passes(sighting) ? std::optional(sighting) : std::nullopt;
  }

 private:
  /// Offers the queue each body that is in view or heard, and with `testing`, that also passes.
  void list(std::uint32_t kinds, EntityId refused, bool testing, NearestFirst& queue) const {
    neighbours.for_each_within(
        body.position, kinds, [&](float loudest) { return acuity.reach(loudest); },
        [&](const BoxBound& box, float loudest) {
          const float squared = box.distance_squared;
          return !queue.is_too_far({squared, 0, box.id}) &&
                 (acuity.hears(squared, loudest) ||
                  (box.point != nullptr ? in_view(*box.point, squared) : acuity.in_range(squared)));
        },
        [&](EntityId id, Vec3 at, Kinds its_kinds) WITS_DETAIL_INLINE_LAMBDA {
          const float squared = length_squared(at - body.position);
          const NearestFirst::Candidate candidate{squared, its_kinds.bits, id.value()};
          if (!queue.would_take(candidate)) return;
          const bool in_sight = in_view(at, squared);
          const bool in_earshot = heard(id, squared);
          const bool is_other = id != self && id != refused;
          bool wanted = (in_sight | in_earshot) & is_other;
          if (testing) [[unlikely]]
            wanted = wanted && passes(id, at, squared);
          queue.offer(candidate, wanted);
        });
  }

  WITS_DETAIL_INLINE Sighting sight(EntityId id, Vec3 at, float squared) const {
    return {id, at, velocity_of(neighbours.world, id), root(squared), now};
  }
  WITS_DETAIL_NOINLINE bool passes(EntityId id, Vec3 at, float squared) const {
    return passes(sight(id, at, squared));
  }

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
    if constexpr (HasLoudness<W>) {
      const float squared = length_squared(sighting.position - body.position);
      const bool in_sight = in_view(sighting.position, squared);
      const bool in_earshot = heard(sighting.id, squared);
      return in_sight | in_earshot;
    }
    return true;
  }

  /// The last tests, on a body that is in view or heard.
  WITS_DETAIL_INLINE bool passes(const Sighting& sighting) const {
    return (veto.ignores == nullptr || !is_vetoed(sighting)) && gets_through(sighting);
  }
  WITS_DETAIL_INLINE bool is_vetoed(const Sighting& sighting) const {
    return veto.ignores(veto.creature, sighting, kinds_of(neighbours.world, sighting.id));
  }
  WITS_DETAIL_INLINE bool gets_through(const Sighting& sighting) const {
    return heard(sighting.id, length_squared(sighting.position - body.position)) ||
           line_clear(neighbours.world, body.position, sighting.position);
  }
};

}  // namespace wits::detail
