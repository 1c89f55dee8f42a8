// Turns the scan's answers into sightings, and casts their rays.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <wits/perception/detail/neighbours.hpp>
#include <wits/perception/detail/scan_batch.hpp>
#include <wits/perception/percepts.hpp>

namespace wits::detail {

/// It works in tight loops over a batch, where reads of the engine overlap instead of each stalling
/// a think, and no branch hangs on a ray.
class ScanResults {
 public:
  /// What the scan has for one looker.
  struct Answers {
    std::uint32_t found;       ///< The kinds that have a nearest.
    std::uint32_t unsure;      ///< Those that need a search.
    const Sighting** nearest;  ///< By kind, as far as the highest that was scanned for.
  };

  /// Takes as many lookers from `first` on as fit, and returns where it stopped. With `recheck`, it
  /// also tests each sighting, and uses that scan to look beyond those that fail.
  template <class W>
  unsigned gather(const Neighbours<W>& neighbours, ScanBatch& lookers, unsigned first, Tick now,
                  Scan recheck) {
    unsigned kinds = 0;
    for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) ++kinds;
    const auto width = static_cast<unsigned>(std::bit_width(lookers.all.wanted | 1U));
    const unsigned last =
        lesser(lookers.count, first + lesser(capacity / greater(kinds, 1U), table_size / width));
    const Sighting** row = table_;
    for (unsigned i = first; i < last; ++i, row += width)
      answers_[i] = {0, ~lookers.wanted[i], row};
    Sighting* next = room_.items;
    for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      LookerList list;
      WITS_DETAIL_UNROLL
      for (unsigned i = first; i < last; ++i) {
        const auto found = static_cast<unsigned>(lookers.nearest[k][i] != ScanBatch::nothing);
        list.add(i, (found & (lookers.wanted[i] >> k)) != 0);
      }
      for (unsigned round = 1; list.size != 0; ++round) {
        Sighting* const made = next;
        next = make_sightings(neighbours, lookers, k, list, made);
        list.size = 0;
        if (recheck != nullptr) next = drop_unperceived(neighbours, lookers, made, next, list);
        hand_out(neighbours.world, lookers, k, made, next, now);
        if (list.size != 0)
          look_beyond(*neighbours.index, lookers, k, list, round < 4 ? recheck : nullptr);
      }
    }
    return last;
  }

  const Answers& operator[](unsigned looker) const { return answers_[looker]; }

 private:
  static constexpr unsigned capacity = 256;
  static constexpr unsigned table_size = 512;

  WITS_DETAIL_INLINE static Vec3 eye_of(const ScanBatch& lookers, std::size_t i) {
    return {lookers.x[i], lookers.y[i], lookers.z[i]};
  }

  /// Until they are handed out, each one's time holds its looker. Returns their end.
  template <class W>
  WITS_DETAIL_INLINE Sighting* make_sightings(const Neighbours<W>& neighbours,
                                              const ScanBatch& lookers, unsigned k,
                                              const LookerList& list, Sighting* next) {
    const W& world = neighbours.world;
    const IndexedBody* const bodies[2] = {neighbours.index->bodies(BodyIndex::moving, k),
                                          neighbours.index->bodies(BodyIndex::resting, k)};
    for (std::size_t j = 0, count = list.size; j < count; ++j) {
      const unsigned i = list.items[j];
      const std::uint32_t place = lookers.nearest[k][i];
      if (place != ScanBatch::unsure) [[likely]] {
        const IndexedBody& body =
            bodies[place / ScanBatch::in_resting][place % ScanBatch::in_resting];
        if (body.id.value() != lookers.ids[i]) [[likely]] {
          prefetch_body(world, body.id);
          new (next++) Sighting{body.id, body.position, {}, 0, i};
          continue;
        }
      }
      answers_[i].unsure |= 1U << k;
    }
    return next;
  }

  /// Lists the lookers of those that are neither heard nor seen, and returns the end of the rest.
  template <class W>
  WITS_DETAIL_INLINE static Sighting* drop_unperceived(const Neighbours<W>& neighbours,
                                                       ScanBatch& lookers, Sighting* sightings,
                                                       Sighting* end, LookerList& refused) {
    LookerList unheard;
    for (unsigned j = 0; sightings + j != end; ++j) {
      const Sighting& one = sightings[j];
      const float earshot = lookers.hearing[one.time] *
                            loudness_of(neighbours.world, one.id, neighbours.max_loudness);
      unheard.add(j, length_squared(one.position - eye_of(lookers, one.time)) > earshot * earshot);
    }
    LookerList unseen;
    for (std::size_t n = 0; n < unheard.size; ++n) {
      const Sighting& one = sightings[unheard.items[n]];
      const Vec3 eye = eye_of(lookers, one.time);
      // The scan took the body to be as loud as the loudest of its kind.
      const bool seen = (!HasLoudness<W> || lookers.has_in_view(one.time, one.position - eye)) &&
                        line_clear(neighbours.world, eye, one.position);
      unseen.add(unheard.items[n], !seen);
    }
    while (unseen.size != 0) {
      Sighting& one = sightings[unseen.items[--unseen.size]];
      lookers.beyond[one.time] = length_squared(one.position - eye_of(lookers, one.time));
      refused.add(one.time, true);
      one = *--end;
    }
    return end;
  }

  template <class W>
  WITS_DETAIL_INLINE void hand_out(const W& world, const ScanBatch& lookers, unsigned k,
                                   Sighting* one, const Sighting* end, Tick now) {
    for (; one != end; ++one) {
      const std::size_t i = std::exchange(one->time, now);
      one->distance = length(one->position - eye_of(lookers, i));
      assign(one->velocity, from_engine<W>(world.velocity(to_engine<W>(one->id))));
      if (!in_world(one->velocity)) [[unlikely]]
        one->velocity = {};
      answers_[i].nearest[k] = one;
      answers_[i].found |= 1U << k;
    }
  }

  /// Leaves in the list those that have found another. With no scan, they all need a search.
  WITS_DETAIL_NOINLINE static void look_beyond(const BodyIndex& index, ScanBatch& lookers,
                                               unsigned k, LookerList& list, Scan scan) {
    const LookerList again = std::exchange(list, {});
    if (scan != nullptr) scan(lookers, index, &again, k);
    for (std::size_t j = 0; j < again.size; ++j) {
      const unsigned i = again.items[j];
      lookers.beyond[i] = 0;
      if (scan == nullptr) lookers.nearest[k][i] = ScanBatch::unsure;
      list.add(i, lookers.nearest[k][i] != ScanBatch::nothing);
    }
  }

  SightingRoom<capacity> room_;
  const Sighting* table_[table_size];
  Answers answers_[ScanBatch::capacity];
};

}  // namespace wits::detail
