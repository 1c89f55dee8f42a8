// Finds the nearest body of each kind for many creatures at once.
//
// Vector lanes hold neighbouring creatures, which share one pass over the candidates. The scan
// knows nothing of walls, vetoes, ties or each body's loudness: perceive.hpp checks its answer.
#pragma once

#include <cstdint>
#include <wits/perception/body_index.hpp>
#include <wits/perception/lanes.hpp>

namespace wits::detail {

/// A batch of creatures, a field to an array. It is fastest with neighbours next to each other.
struct Lookers {
  static constexpr unsigned capacity = 64;
  static constexpr unsigned padded = capacity + 8;  // A vector may start at the last one.

  /// An answer is a position in a kind's grid, with this bit if the grid is the resting layer's.
  static constexpr std::uint32_t in_resting = 1U << 30U;
  static constexpr std::uint32_t nothing = ~0U >> 1U;
  static constexpr std::uint32_t unsure = ~0U;

  float x[padded] = {}, y[padded] = {}, z[padded] = {};
  float facing_x[padded] = {}, facing_y[padded] = {}, facing_z[padded] = {};
  float cone[padded] = {}, sight[padded] = {}, hearing[padded] = {};
  std::uint32_t own_kinds[capacity] = {};
  unsigned count = 0;
  std::uint32_t wanted = 0;           ///< The kinds to scan for.
  std::uint32_t nearest[32][padded];  ///< The answers, for the wanted kinds.

  WITS_DETAIL_INLINE void add(const Body& body, Kinds kinds, const Acuity& acuity) {
    const unsigned i = count++;
    x[i] = body.position.x;
    y[i] = body.position.y;
    z[i] = body.position.z;
    facing_x[i] = body.facing.x;
    facing_y[i] = body.facing.y;
    facing_z[i] = body.facing.z;
    cone[i] = acuity.cone_for(body.facing);
    sight[i] = acuity.sight;
    hearing[i] = acuity.hearing;
    own_kinds[i] = kinds.bits;
    wanted |= acuity.nearest_only.bits;
  }
  Body body(unsigned i) const {
    return {{x[i], y[i], z[i]}, {facing_x[i], facing_y[i], facing_z[i]}};
  }
};

/// Lookers that fill one vector and stand close enough to share their candidates.
struct LookerGroup {
  unsigned first = 0;
  unsigned count = 0;
  Extent box;
  Acuity keenest;
  std::uint32_t some_are = 0;   // The kinds that any of them has.
  std::uint32_t all_are = ~0U;  // The kinds that each of them has.
  bool flat = true;

  WITS_DETAIL_INLINE LookerGroup(const Lookers& lookers, unsigned start, unsigned width)
      : first(start) {
    const unsigned end = lesser(start + width, lookers.count);
    const float apart = 3 * greater(lookers.sight[start], lookers.hearing[start]);
    float highest = 0;
    unsigned i = start;
    do {
      box.add(lookers.x[i], lookers.y[i]);
      keenest.sight = greater(keenest.sight, lookers.sight[i]);
      keenest.hearing = greater(keenest.hearing, lookers.hearing[i]);
      some_are |= lookers.own_kinds[i];
      all_are &= lookers.own_kinds[i];
      highest = greater(highest, std::abs(lookers.z[i]));
    } while (++i != end && greater(std::abs(lookers.x[i] - lookers.x[i - 1]),
                                   3 * std::abs(lookers.y[i] - lookers.y[start])) <= apart);
    count = i - start;
    flat = highest == 0;
  }
};

/// `Flat` skips heights that are all zero. `Own` is for a kind that the lookers have themselves:
/// bodies at distance zero are then left out and counted.
template <class L, bool Flat, bool Own>
void scan_kind(Lookers& lookers, const LookerGroup& group, const BodyIndex& index,
               unsigned kind_number) {
  using V = typename L::V;
  const KindGrid* const grids[2] = {index.layer(BodyIndex::moving).grid(kind_number),
                                    index.layer(BodyIndex::resting).grid(kind_number)};
  const float loudest = greater(grids[0] != nullptr ? grids[0]->loudest : 0.0F,
                                grids[1] != nullptr ? grids[1]->loudest : 0.0F);
  const unsigned at = group.first;
  const V x = L::load(lookers.x + at), y = L::load(lookers.y + at), z = L::load(lookers.z + at);
  const V facing_x = L::load(lookers.facing_x + at), facing_y = L::load(lookers.facing_y + at);
  const V facing_z = L::load(lookers.facing_z + at), cone = L::load(lookers.cone + at);
  const V sight = L::load(lookers.sight + at);
  const V earshot = L::mul(L::load(lookers.hearing + at), L::splat(loudest));
  const V earshot_squared = L::mul(earshot, earshot);
  const V zero = L::splat(0), one = L::splat_bits(1), sign = L::splat(-0.0F),
          beyond = L::splat(1.0e30F);

  // The best so far starts just past the longer of the two ranges, which is the range test.
  V best =
      L::add_bits(L::select(L::less(sight, earshot), earshot_squared, L::mul(sight, sight)), one);
  V winner = L::splat_bits(Lookers::nothing);
  V doubt = zero;
  V met = ((group.all_are >> kind_number) & 1U) != 0 ? zero : L::splat_bits(~0U);

  const Extent box = group.box.grown(group.keenest.reach(loudest));
  for (unsigned layer = 0; layer < 2; ++layer) {
    if (grids[layer] == nullptr) continue;
    const IndexedBody* const bodies = grids[layer]->bodies.data();
    grids[layer]->cells.for_each_span(box, [&](std::uint32_t first, std::uint32_t last,
                                               std::int32_t /*row*/) {
      V place = L::splat_bits(first + layer * Lookers::in_resting);
      for (const IndexedBody* body = bodies + first; body != bodies + last; ++body) {
        const V dx = L::sub(L::splat(body->position.x), x);
        const V dy = L::sub(L::splat(body->position.y), y);
        V squared = L::add(L::mul(dx, dx), L::mul(dy, dy));
        V ahead = L::add(L::mul(dx, facing_x), L::mul(dy, facing_y));
        if constexpr (!Flat) {
          const V dz = L::sub(L::splat(body->position.z), z);
          squared = L::add(squared, L::mul(dz, dz));
          ahead = L::add(ahead, L::mul(dz, facing_z));
        }
        V missed = L::both(L::less(L::mul(ahead, L::without(ahead, sign)), L::mul(cone, squared)),
                           L::less(earshot_squared, squared));
        if constexpr (Own) {
          const V here = L::equal(squared, zero);
          doubt = L::either(doubt, L::both(met, here));
          met = L::either(met, here);
          missed = L::either(missed, here);
        }
        const V score = L::add(squared, L::both(missed, beyond));
        doubt = L::either(doubt, L::equal(score, best));
        winner = L::select(L::less(score, best), place, winner);
        best = L::least(score, best);
        place = L::add_bits(place, one);
      }
    });
  }
  L::store(lookers.nearest[kind_number] + at, L::either(winner, doubt));
}

template <class L>
void scan(Lookers& lookers, const BodyIndex& index) {
  const BodyLayer& resting = index.layer(BodyIndex::resting);
  const BodyLayer& moving = index.layer(BodyIndex::moving);
  const bool flat =
      (moving.filled() == 0 || moving.flat()) && (resting.filled() == 0 || resting.flat());
  for (unsigned first = 0; first < lookers.count;) {
    const LookerGroup group(lookers, first, L::width);
    for (std::uint32_t left = lookers.wanted; left != 0; left &= left - 1) {
      const unsigned k = lowest_kind(left);
      const bool own = ((group.some_are >> k) & 1U) != 0;
      if (!flat || !group.flat) {
        own ? scan_kind<L, false, true>(lookers, group, index, k)
            : scan_kind<L, false, false>(lookers, group, index, k);
      } else {
        own ? scan_kind<L, true, true>(lookers, group, index, k)
            : scan_kind<L, true, false>(lookers, group, index, k);
      }
    }
    first += group.count;
  }
}

using Scan = void (*)(Lookers&, const BodyIndex&);

}  // namespace wits::detail
