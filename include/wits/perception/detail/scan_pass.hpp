// The inner loops of the scan: the cone and range tests on a vector of pairs at once.
#pragma once

#include <cstdint>
#include <wits/perception/detail/body_layer.hpp>
#include <wits/perception/detail/lanes.hpp>
#include <wits/perception/detail/scan_batch.hpp>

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

  /// Fills the last vector with `filler`.
  template <class L>
  WITS_DETAIL_INLINE void pad(std::uint32_t& size, std::uint32_t filler) {
    L::store(places + size, L::splat_bits(filler));
    size = (size + L::width - 1) / L::width * L::width;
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
  WITS_DETAIL_INLINE void start(const ScanBatch& lookers, unsigned at, float loudest, float limit) {
    const V earshot = L::mul(take(lookers.hearing + at), L::splat(loudest));
    const V range = L::least(L::most(take(lookers.sight + at), earshot), L::splat(limit));
    earshot_squared_ = L::mul(earshot, earshot);
    best_ = L::either(L::mul(range, range), L::splat_bits(low_bits));
    second_ = L::splat(huge);
    winner_ = L::splat_bits(ScanBatch::nothing);
    met_ = L::splat(0);
  }

  /// Reads whole vectors from `places` on. `tag` is added to each position in the answer.
  WITS_DETAIL_INLINE void scan(const ScanBatch& lookers, unsigned at, const std::uint32_t* places,
                               const std::uint32_t* end, const IndexedBody* bodies,
                               std::uint32_t tag) {
    const V x = take(lookers.x + at), y = take(lookers.y + at), z = take(lookers.z + at);
    const V facing_x = take(lookers.facing_x + at), facing_y = take(lookers.facing_y + at);
    const V facing_z = take(lookers.facing_z + at), cone = take(lookers.cone + at);
    const V earshot_squared = earshot_squared_;
    V best = best_, second = second_, met = met_;
    constexpr unsigned step = Shared ? 1 : L::width;
    V place = Shared ? L::splat_bits(0) : L::ramp();
    for (const std::uint32_t* next = places; next < end; next += step) {
      const V dx = L::sub(coordinate(bodies, next, &Vec3::x), x);
      const V dy = L::sub(coordinate(bodies, next, &Vec3::y), y);
      V squared = L::add(L::mul(dx, dx), L::mul(dy, dy));
      V ahead = L::add(L::mul(dx, facing_x), L::mul(dy, facing_y));
      if constexpr (!Flat) {
        const V dz = L::sub(coordinate(bodies, next, &Vec3::z), z);
        squared = L::add(squared, L::mul(dz, dz));
        ahead = L::add(ahead, L::mul(dz, facing_z));
      }
      V missed = L::both(
          L::less(L::mul(ahead, L::both(ahead, L::splat_bits(~0U >> 1U))), L::mul(cone, squared)),
          L::less(earshot_squared, squared));
      if constexpr (Own) {
        const V here = L::same_bits(squared, L::splat(0));
        met = L::add_bits(met, here);
        missed = L::either(missed, here);
      }
      const V key = L::strike(L::either(L::both(squared, L::splat_bits(~low_bits)), place), missed);
      second = L::least(second, L::most(best, key));
      best = L::least(best, key);
      place = L::add_bits(place, L::splat_bits(step));
    }
    const V unchanged = L::same_bits(best_, best);
    std::uint32_t found[L::width];
    L::store(found, L::without(L::both(best, L::splat_bits(low_bits)), unchanged));
    const V winner = L::gather([&](unsigned i) WITS_DETAIL_INLINE_LAMBDA {
      return std::bit_cast<float>(places[found[i]]);
    });
    winner_ = L::select(unchanged, winner_, L::add_bits(winner, L::splat_bits(tag)));
    best_ = best;
    second_ = second;
    met_ = met;
  }

  /// Writes the answers of `count` lookers. False if any found nothing.
  WITS_DETAIL_INLINE bool answer(ScanBatch& lookers, unsigned at, unsigned count,
                                 unsigned kind_number) const {
    const V nothing = L::splat_bits(ScanBatch::nothing);
    if constexpr (Shared) {
      const V low = L::splat_bits(low_bits);
      V doubt = L::either(L::same_bits(L::either(best_, low), L::either(second_, low)),
                          L::less(best_, L::splat(least_normal)));
      if constexpr (Own) {
        const V kind = L::splat_bits(1U << kind_number);
        const V is_one = L::same_bits(L::both(L::load_bits(lookers.own_kinds + at), kind), kind);
        doubt = L::either(doubt, L::without(L::splat_bits(~0U), L::same_bits(met_, is_one)));
      }
      std::uint32_t spare[L::width];
      std::uint32_t* const answers = lookers.nearest[kind_number] + at;
      L::store(count == L::width ? answers : spare, L::either(winner_, doubt));
      for (unsigned i = 0; i < count % L::width; ++i) answers[i] = spare[i];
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
      const bool tied = found != ScanBatch::nothing && (least | low_bits) == (next | low_bits);
      const bool doubt =
          tied || least < std::bit_cast<std::uint32_t>(least_normal) || (Own && self != 0);
      lookers.nearest[kind_number][at] = doubt ? ScanBatch::unsure : found;
      return found != ScanBatch::nothing;
    }
  }

 private:
  static constexpr float least_normal = 1.0e-37F;  // Below it, a key's low bits may be flushed.

  WITS_DETAIL_INLINE static V take(const float* at) { return Shared ? L::load(at) : L::splat(*at); }

  WITS_DETAIL_INLINE static V coordinate(const IndexedBody* bodies, const std::uint32_t* places,
                                         float Vec3::*axis) {
    if constexpr (Shared) return L::splat(bodies[*places].position.*axis);
    return L::gather([&](unsigned i)
                         WITS_DETAIL_INLINE_LAMBDA { return bodies[places[i]].position.*axis; });
  }

  V earshot_squared_, best_, second_, winner_;
  V met_;  // Minus the number of bodies at distance zero.
};

}  // namespace wits::detail
