// Finds the nearest body of each kind for many creatures at once.
//
// Vector lanes hold neighbouring creatures, which share one pass over the candidates. The scan
// knows nothing of walls, vetoes, ties or each body's loudness: perceive.hpp checks its answer.
#pragma once

#include <cstdint>
#include <wits/perception/body_index.hpp>
#include <wits/perception/lanes.hpp>
#include <wits/perception/lookers.hpp>

namespace wits::detail {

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

/// One pass of a group over one kind. `Flat` skips heights that are all zero. `Own` is for a kind
/// that the lookers have themselves: bodies at distance zero are then left out and counted.
///
/// A candidate's key is its squared distance with its place in the run as the low bits, so that a
/// minimum finds both. The two least are kept: if only the low bits tell them apart, it is unsure.
template <class L, bool Flat, bool Own>
class ScanPass {
  using V = typename L::V;
  static constexpr std::uint32_t low_bits = 0x3FF;

 public:
  WITS_DETAIL_INLINE ScanPass(const Lookers& lookers, unsigned at, V earshot, V limit_squared)
      : x_(L::load(lookers.x + at)),
        y_(L::load(lookers.y + at)),
        z_(L::load(lookers.z + at)),
        facing_x_(L::load(lookers.facing_x + at)),
        facing_y_(L::load(lookers.facing_y + at)),
        facing_z_(L::load(lookers.facing_z + at)),
        cone_(L::load(lookers.cone + at)),
        earshot_squared_(L::mul(earshot, earshot)),
        best_(L::either(limit_squared, L::splat_bits(low_bits))) {}

  /// `tag` is added to each position in the answer.
  WITS_DETAIL_INLINE void scan(const IndexedBody* bodies, std::uint32_t first, std::uint32_t last,
                               std::uint32_t tag) {
    do {
      const V before = best_;
      const std::uint32_t count = lesser(last - first, low_bits);
      V place = L::splat_bits(0);
      for (const IndexedBody *body = bodies + first, *end = body + count; body != end; ++body) {
        consider(body->position, place);
        place = L::add_bits(place, L::splat_bits(1));
      }
      run_ = L::select(L::same_bits(before, best_), run_, L::splat_bits(first + tag));
      first += count;
    } while (first != last);
  }

  /// The lanes that found nothing within the limit.
  WITS_DETAIL_INLINE V empty() const {
    return L::same_bits(L::both(best_, L::splat_bits(low_bits)), L::splat_bits(low_bits));
  }

  /// `met_self` says whether each looker is among the candidates.
  WITS_DETAIL_INLINE V answers(bool met_self) const {
    const V low = L::splat_bits(low_bits);
    const V tied = L::same_bits(L::either(best_, low), L::either(second_, low));
    const V underflows = L::less(best_, L::splat(1.0e-37F));  // Its low bits may have been flushed.
    V doubt = L::either(tied, underflows);
    if constexpr (Own)
      doubt = L::either(doubt, L::without(L::splat_bits(~0U),
                                          L::same_bits(met_, L::splat_bits(met_self ? ~0U : 0U))));
    return L::either(
        L::select(empty(), L::splat_bits(Lookers::nothing), L::add_bits(run_, L::both(best_, low))),
        doubt);
  }

 private:
  WITS_DETAIL_INLINE void consider(const Vec3& at, V place) {
    const V dx = L::sub(L::splat(at.x), x_);
    const V dy = L::sub(L::splat(at.y), y_);
    V squared = L::add(L::mul(dx, dx), L::mul(dy, dy));
    V ahead = L::add(L::mul(dx, facing_x_), L::mul(dy, facing_y_));
    if constexpr (!Flat) {
      const V dz = L::sub(L::splat(at.z), z_);
      squared = L::add(squared, L::mul(dz, dz));
      ahead = L::add(ahead, L::mul(dz, facing_z_));
    }
    V missed = L::both(
        L::less(L::mul(ahead, L::both(ahead, L::splat_bits(~0U >> 1U))), L::mul(cone_, squared)),
        L::less(earshot_squared_, squared));
    if constexpr (Own) {
      const V here = L::same_bits(squared, L::splat(0));
      met_ = L::add_bits(met_, here);
      missed = L::either(missed, here);
    }
    const V key = L::strike(L::either(L::both(squared, L::splat_bits(~low_bits)), place), missed);
    second_ = L::least(second_, L::most(best_, key));
    best_ = L::least(best_, key);
  }

  V x_, y_, z_, facing_x_, facing_y_, facing_z_, cone_, earshot_squared_;
  V best_;
  V second_ = L::splat(huge);
  V run_ = L::splat(0);  // Where the run that held the best starts.
  V met_ = L::splat(0);  // Minus the number of bodies at distance zero.
};

/// Looks only one row's height round at first, which in a crowd is far less than the senses reach,
/// and twice as far while any looker has found nothing.
template <class L, bool Flat, bool Own>
void scan_kind(Lookers& lookers, const LookerGroup& group, const BodyIndex& index,
               unsigned kind_number) {
  using V = typename L::V;
  const KindGrid* const grids[2] = {index.layer(BodyIndex::moving).grid(kind_number),
                                    index.layer(BodyIndex::resting).grid(kind_number)};
  float loudest = 0;
  float radius = huge;
  for (const KindGrid* grid : grids) {
    if (grid == nullptr) continue;
    loudest = greater(loudest, grid->loudest);
    radius = lesser(radius, grid->cells.layout().row_height * 0.9995F);
  }
  const float reach = group.keenest.reach(loudest);
  const V earshot = L::mul(L::load(lookers.hearing + group.first), L::splat(loudest));
  const V range = L::most(L::load(lookers.sight + group.first), earshot);
  for (;; radius *= 2) {
    const bool whole = radius * 1.4F >= reach;
    const V limit = whole ? range : L::least(range, L::splat(radius * 0.999F));
    ScanPass<L, Flat, Own> pass(lookers, group.first, earshot, L::mul(limit, limit));
    const Extent box = group.box.grown(whole ? reach : radius);
    for (unsigned layer = 0; layer < 2; ++layer) {
      if (grids[layer] == nullptr) continue;
      grids[layer]->cells.for_each_span(box, [&](std::uint32_t first, std::uint32_t last,
                                                 std::int32_t /*row*/) WITS_DETAIL_INLINE_LAMBDA {
        pass.scan(grids[layer]->bodies.data(), first, last, layer * Lookers::in_resting);
      });
    }
    if (whole || (L::lanes_set(pass.empty()) & ((1U << group.count) - 1)) == 0) {
      L::store(lookers.nearest[kind_number] + group.first,
               pass.answers(((group.all_are >> kind_number) & 1U) != 0));
      return;
    }
  }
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
