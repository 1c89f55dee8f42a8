// Turns the bodies round a creature into sightings: quotas, the veto, and last of all the ray.
#pragma once

#include <bit>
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
  /// What the scan has for one looker.
  struct Answers {
    std::uint32_t found;       ///< The kinds that have a nearest.
    std::uint32_t unsure;      ///< Those that need a search.
    const Sighting** nearest;  ///< By kind, as far as the highest that was scanned for.
  };

  /// Takes as many lookers from `first` on as fit, and returns where it stopped.
  template <class W>
  unsigned gather(const Neighbours<W>& neighbours, const ScanBatch& lookers, unsigned first,
                  Tick now) {
    unsigned kinds = 0;
    for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) ++kinds;
    const auto width = static_cast<unsigned>(std::bit_width(lookers.all.wanted | 1U));
    const unsigned last =
        lesser(lookers.count, first + lesser(capacity / greater(kinds, 1U), table_size / width));
    const Sighting** row = table_;
    for (unsigned i = first; i < last; ++i, row += width)
      answers_[i] = {0, ~lookers.all.wanted, row};
    const W& world = neighbours.world;
    Sighting* next = room_.items;
    for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      const std::uint32_t* const places = lookers.nearest[k];
      const IndexedBody* const bodies[2] = {neighbours.index->bodies(BodyIndex::moving, k),
                                            neighbours.index->bodies(BodyIndex::resting, k)};
      unsigned found[ScanBatch::capacity];
      std::size_t count = 0;
      WITS_DETAIL_UNROLL
      for (unsigned i = first; i < last; ++i) {
        found[count] = i;
        count += static_cast<std::size_t>(places[i] != ScanBatch::nothing);
      }
      // Two short loops have more reads of the engine under way at once than one long one.
      Sighting* const sightings = next;
      for (std::size_t j = 0; j < count; ++j) {
        const unsigned i = found[j];
        const std::uint32_t place = places[i];
        if (place == ScanBatch::unsure) [[unlikely]] {
          answers_[i].unsure |= 1U << k;
          continue;
        }
        const IndexedBody& body =
            bodies[place / ScanBatch::in_resting][place % ScanBatch::in_resting];
        const Vec3 velocity = from_engine<W>(world.velocity(to_engine<W>(body.id)));
        // Its time holds the looker until the next loop.
        new (next++) Sighting{body.id, body.position, velocity, 0, i};
      }
      for (Sighting* one = sightings; one != next; ++one) {
        const std::size_t i = std::exchange(one->time, now);
        one->distance = length(one->position - Vec3{lookers.x[i], lookers.y[i], lookers.z[i]});
        if (!in_world(one->velocity)) [[unlikely]]
          one->velocity = {};
        answers_[i].nearest[k] = one;
        answers_[i].found |= 1U << k;
        if (one->id.value() == lookers.ids[i]) [[unlikely]]
          answers_[i].unsure |= 1U << k;
      }
    }
    return last;
  }

  const Answers& operator[](unsigned looker) const { return answers_[looker]; }

 private:
  static constexpr unsigned capacity = 256;
  static constexpr unsigned table_size = 512;
  SightingRoom<capacity> room_;
  const Sighting* table_[table_size];
  Answers answers_[ScanBatch::capacity];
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

  /// Takes the scan's answers where they hold.
  WITS_DETAIL_INLINE Unsettled take(const ScanResults::Answers& answers) const {
    std::uint32_t unsettled = acuity.interests.bits & (~acuity.nearest_only.bits | answers.unsure);
    std::uint32_t found = answers.found & acuity.nearest_only.bits & ~unsettled;
    EntityId refused;
    // A loop for each test, so that one which cannot fail in this world costs nothing.
    const auto keep_if = [&](auto&& holds) WITS_DETAIL_INLINE_LAMBDA {
      for (std::uint32_t left = found; left != 0; left &= left - 1) {
        const Sighting& sighting = *answers.nearest[lowest_kind(left)];
        if (holds(sighting)) [[likely]]
          continue;
        refused = sighting.id;
        unsettled |= left & (0 - left);
      }
      found &= ~unsettled;
    };
    keep_if([&](const Sighting& one) WITS_DETAIL_INLINE_LAMBDA { return truly_in_reach(one); });
    if (veto.ignores != nullptr)
      keep_if([&](const Sighting& one) WITS_DETAIL_INLINE_LAMBDA { return !is_vetoed(one); });
    keep_if([&](const Sighting& one) WITS_DETAIL_INLINE_LAMBDA { return gets_through(one); });
    core_of(seen).nearest = answers.nearest;
    core_of(seen).found = found;
    return {unsettled, refused};
  }

  /// The general way: fills the quotas of `kinds`, nearest first. `refused` has had its chance.
  WITS_DETAIL_NOINLINE void search(std::uint32_t kinds, EntityId refused = {}) const {
    if (!expect(total_quota_fits(), "the quotas of a creature's Senses add up to more than 64"))
      return;
    core_of(seen).stop_borrowing();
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
