// The inner loops of the scan: the cone and range tests on a vector of pairs at once.
#pragma once

#include <cstdint>
#include <wits/perception/body_layer.hpp>
#include <wits/perception/lanes.hpp>
#include <wits/perception/lookers.hpp>

namespace wits::detail {

/// The candidates from all the rows of a box. Rows are short and of any length, so a loop for each
/// would cost a mispredicted branch; here they are written without one and read in one loop.
struct Shortlist {
  static constexpr std::uint32_t capacity = 992;

  std::uint32_t places[capacity + 32];

  /// Takes what fits of `count` places from `first` on, `Step` at a time, and returns how many.
  template <class L, std::uint32_t Step>
  WITS_DETAIL_INLINE std::uint32_t append(std::uint32_t& size, std::uint32_t first,
                                          std::uint32_t count) {
    count = lesser(count, capacity - size);
    typename L::V next = L::add_bits(L::splat_bits(first), L::ramp());
    std::uint32_t* out = places + size;
    size += count;
    do {
      WITS_DETAIL_UNROLL
      for (std::uint32_t i = 0; i < Step; i += L::width, out += L::width) {
        L::store(out, next);
        next = L::add_bits(next, L::splat_bits(L::width));
      }
    } while (out < places + size);
    return count;
  }
};

/// `Shared`: each lane is a looker, and all take one candidate at a time. Otherwise there is one
/// looker, and each lane takes a candidate. `Flat` skips heights that are all zero. `Own` is for a
/// kind that lookers have themselves: bodies at distance zero are then left out and counted.
///
/// A candidate's key is its squared distance with its place in the list as the low bits, so that a
/// minimum finds both. The two least are kept: if only the low bits tell them apart, it is unsure.
template <class L, bool Shared, bool Flat, bool Own>
class ScanPass {
  using V = typename L::V;
  static constexpr std::uint32_t low_bits = 0x3FF;

 public:
  /// Looks no farther than `limit`, if that is less than a looker's senses reach.
  WITS_DETAIL_INLINE ScanPass(const Lookers& lookers, unsigned at, float loudest, float limit)
      : x_(take(lookers.x + at)),
        y_(take(lookers.y + at)),
        z_(take(lookers.z + at)),
        facing_x_(take(lookers.facing_x + at)),
        facing_y_(take(lookers.facing_y + at)),
        facing_z_(take(lookers.facing_z + at)),
        cone_(take(lookers.cone + at)) {
    const V earshot = L::mul(take(lookers.hearing + at), L::splat(loudest));
    const V range = L::least(L::most(take(lookers.sight + at), earshot), L::splat(limit));
    earshot_squared_ = L::mul(earshot, earshot);
    best_ = L::either(L::mul(range, range), L::splat_bits(low_bits));
  }

  /// `tag` is added to each position in the answer.
  WITS_DETAIL_INLINE void scan(Shortlist& list, std::uint32_t size, const KindGrid& grid,
                               std::uint32_t tag) {
    if (size == 0) return;
    const IndexedBody* const bodies = grid.bodies.data();
    const V before = best_;
    constexpr unsigned step = Shared ? 1 : L::width;
    V place = Shared ? L::splat_bits(0) : L::ramp();
    if constexpr (!Shared) L::store(list.places + size, L::splat_bits(grid.count));
    for (const std::uint32_t *at = list.places, *end = at + size; at < end; at += step) {
      if constexpr (Shared) {
        const Vec3& body = bodies[*at].position;
        consider(L::splat(body.x), L::splat(body.y), L::splat(body.z), place);
      } else {
        consider(L::gather([&](unsigned i)
                               WITS_DETAIL_INLINE_LAMBDA { return bodies[at[i]].position.x; }),
                 L::gather([&](unsigned i)
                               WITS_DETAIL_INLINE_LAMBDA { return bodies[at[i]].position.y; }),
                 L::gather([&](unsigned i)
                               WITS_DETAIL_INLINE_LAMBDA { return bodies[at[i]].position.z; }),
                 place);
      }
      place = L::add_bits(place, L::splat_bits(step));
    }
    const V unchanged = L::same_bits(before, best_);
    std::uint32_t found[L::width];
    L::store(found, L::without(L::both(best_, L::splat_bits(low_bits)), unchanged));
    const V winner = L::gather([&](unsigned i) WITS_DETAIL_INLINE_LAMBDA {
      return std::bit_cast<float>(list.places[found[i]]);
    });
    winner_ = L::select(unchanged, winner_, L::add_bits(winner, L::splat_bits(tag)));
  }

  /// Writes the answers of `count` lookers, and may write past them. False if any found nothing.
  WITS_DETAIL_INLINE bool answer(Lookers& lookers, unsigned at, unsigned count,
                                 unsigned kind_number) const {
    const V nothing = L::splat_bits(Lookers::nothing);
    if constexpr (Shared) {
      const V low = L::splat_bits(low_bits);
      V doubt = L::either(L::same_bits(L::either(best_, low), L::either(second_, low)),
                          L::less(best_, L::splat(least_normal)));
      if constexpr (Own) {
        const V kind = L::splat_bits(1U << kind_number);
        const V is_one = L::same_bits(L::both(L::load_bits(lookers.own_kinds + at), kind), kind);
        doubt = L::either(doubt, L::without(L::splat_bits(~0U), L::same_bits(met_, is_one)));
      }
      L::store(lookers.nearest[kind_number] + at, L::either(winner_, doubt));
      return (L::lanes_set(L::same_bits(winner_, nothing)) & ((1U << count) - 1)) == 0;
    } else {
      std::uint32_t best[L::width], second[L::width], winner[L::width], met[L::width];
      L::store(best, best_);
      L::store(second, second_);
      L::store(winner, winner_);
      L::store(met, met_);
      std::uint32_t least = ~0U, next = ~0U, self = (lookers.own_kinds[at] >> kind_number) & 1U;
      for (unsigned i = 0; i < L::width; ++i) {
        next = lesser(next, lesser(second[i], greater(least, best[i])));
        least = lesser(least, best[i]);
        self += met[i];
      }
      // A lane's last bits are its number. Where none found anything, every lane says so.
      const std::uint32_t found = winner[least % L::width];
      const bool tied = found != Lookers::nothing && (least | low_bits) == (next | low_bits);
      const bool doubt =
          tied || least < std::bit_cast<std::uint32_t>(least_normal) || (Own && self != 0);
      lookers.nearest[kind_number][at] = doubt ? Lookers::unsure : found;
      return found != Lookers::nothing;
    }
  }

 private:
  static constexpr float least_normal = 1.0e-37F;  // Below it, a key's low bits may be flushed.

  WITS_DETAIL_INLINE static V take(const float* at) { return Shared ? L::load(at) : L::splat(*at); }

  WITS_DETAIL_INLINE void consider(V x, V y, [[maybe_unused]] V z, V place) {
    const V dx = L::sub(x, x_);
    const V dy = L::sub(y, y_);
    V squared = L::add(L::mul(dx, dx), L::mul(dy, dy));
    V ahead = L::add(L::mul(dx, facing_x_), L::mul(dy, facing_y_));
    if constexpr (!Flat) {
      const V dz = L::sub(z, z_);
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
  V winner_ = L::splat_bits(Lookers::nothing);
  V met_ = L::splat(0);  // Minus the number of bodies at distance zero.
};

}  // namespace wits::detail
