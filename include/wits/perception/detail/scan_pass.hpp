// The inner loops of the scan: the cone and range tests on a vector of pairs at once.
//
// A candidate's key is its squared distance with its place in the list as the low bits, so that a
// minimum finds both. The two least are kept: if only the low bits tell them apart, it is unsure.
// `Flat` skips heights that are all zero. `Own` is for a kind that lookers have themselves: bodies
// at distance zero are then left out and counted.
#pragma once

#include <cstdint>
#include <wits/perception/detail/body_layer.hpp>
#include <wits/perception/detail/lanes.hpp>
#include <wits/perception/detail/scan_batch.hpp>

namespace wits::detail {

inline constexpr std::uint32_t key_low_bits = 0x3FF;
inline constexpr float least_normal_key = 1.0e-37F;  // Below it, the low bits may be flushed.

/// The candidates from all the rows of a box, as runs of `Run` positions. Rows are short and of any
/// length, so a loop for each would cost a mispredicted branch; here they are written without one
/// and read in one loop.
template <class L, std::uint32_t Run>
struct Shortlist {
  static constexpr std::uint32_t capacity = 992 / Run;

  std::uint32_t starts[capacity + 32];

  /// Takes what fits of `count` runs from `first` on, `Step` at a time, and returns how many.
  template <std::uint32_t Step>
  WITS_DETAIL_INLINE std::uint32_t append(std::uint32_t& size, std::uint32_t first,
                                          std::uint32_t count) {
    count = lesser(count, capacity - size);
    typename L::V next = L::ramp();
    for (std::uint32_t run = 1; run < Run; run *= 2) next = L::add_bits(next, next);
    next = L::add_bits(next, L::splat_bits(first));
    std::uint32_t* out = starts + size;
    size += count;
    do {
      WITS_DETAIL_UNROLL
      for (std::uint32_t i = 0; i < Step; i += L::width, out += L::width) {
        L::store(out, next);
        next = L::add_bits(next, L::splat_bits(L::width * Run));
      }
    } while (out < starts + size);
    return count;
  }
};

/// Lookers in vector lanes, and the two nearest candidates that each lane has noticed.
template <class L, bool Flat>
struct Gaze {
  using V = typename L::V;

  V x, y, z, facing_x, facing_y, facing_z, cone, earshot_squared;
  V best, second;

  /// `take(array)` gives a field of the lookers.
  WITS_DETAIL_INLINE void aim(const ScanBatch& lookers, auto&& take) {
    x = take(lookers.x), y = take(lookers.y), z = take(lookers.z);
    facing_x = take(lookers.facing_x), facing_y = take(lookers.facing_y);
    facing_z = take(lookers.facing_z), cone = take(lookers.cone);
  }

  /// `along(axis)` gives the candidates' coordinates, and `excluded(squared)` those to leave out.
  WITS_DETAIL_INLINE void meet(auto&& along, const V& place, auto&& excluded) {
    const V dx = L::sub(along(&Vec3::x), x);
    const V dy = L::sub(along(&Vec3::y), y);
    V squared = L::add(L::mul(dx, dx), L::mul(dy, dy));
    V ahead = L::add(L::mul(dx, facing_x), L::mul(dy, facing_y));
    if constexpr (!Flat) {
      const V dz = L::sub(along(&Vec3::z), z);
      squared = L::add(squared, L::mul(dz, dz));
      ahead = L::add(ahead, L::mul(dz, facing_z));
    }
    const V missed = L::both(
        L::less(L::mul(ahead, L::both(ahead, L::splat_bits(~0U >> 1U))), L::mul(cone, squared)),
        L::less(earshot_squared, squared));
    const V key = L::strike(L::either(L::both(squared, L::splat_bits(~key_low_bits)), place),
                            L::either(missed, excluded(squared)));
    second = L::least(second, L::most(best, key));
    best = L::least(best, key);
  }
};

/// Each lane is a looker, and all take one candidate at a time.
template <class L, bool Flat, bool Own>
class SharedPass {
  using V = typename L::V;

 public:
  static constexpr std::uint32_t run = 1;
  static constexpr std::uint32_t list_step = Own ? 16 + 2 * L::width : greater(8U, 2 * L::width);

  /// Looks no farther than `limit`, if that is less than a looker's senses reach.
  WITS_DETAIL_INLINE void start(const ScanBatch& lookers, unsigned at, float loudest, float limit) {
    const V earshot = L::mul(L::load(lookers.hearing + at), L::splat(loudest));
    const V range = L::least(L::most(L::load(lookers.sight + at), earshot), L::splat(limit));
    earshot_squared_ = L::mul(earshot, earshot);
    best_ = L::either(L::mul(range, range), L::splat_bits(key_low_bits));
    second_ = L::splat(huge);
    winner_ = L::splat_bits(ScanBatch::nothing);
    met_ = L::splat(0);
  }

  /// `tag` is added to each position in the answer.
  WITS_DETAIL_INLINE void scan(const ScanBatch& lookers, unsigned at, const std::uint32_t* places,
                               const std::uint32_t* end, const IndexedBody* bodies,
                               std::uint32_t tag) {
    Gaze<L, Flat> gaze;
    gaze.aim(lookers,
             [&](const float* all) WITS_DETAIL_INLINE_LAMBDA { return L::load(all + at); });
    gaze.earshot_squared = earshot_squared_, gaze.best = best_, gaze.second = second_;
    V met = met_;
    V place = L::splat_bits(0);
    for (const std::uint32_t* next = places; next < end; ++next) {
      gaze.meet([&](float Vec3::*axis)
                    WITS_DETAIL_INLINE_LAMBDA { return L::splat(bodies[*next].position.*axis); },
                place,
                [&](const V& squared) WITS_DETAIL_INLINE_LAMBDA {
                  const V here = Own ? L::same_bits(squared, L::splat(0)) : L::splat(0);
                  if constexpr (Own) met = L::add_bits(met, here);
                  return here;
                });
      place = L::add_bits(place, L::splat_bits(1));
    }
    const V unchanged = L::same_bits(best_, gaze.best);
    std::uint32_t found[L::width];
    L::store(found, L::without(L::both(gaze.best, L::splat_bits(key_low_bits)), unchanged));
    const V winner = L::gather([&](unsigned i) WITS_DETAIL_INLINE_LAMBDA {
      return std::bit_cast<float>(places[found[i]]);
    });
    winner_ = L::select(unchanged, winner_, L::add_bits(winner, L::splat_bits(tag)));
    best_ = gaze.best, second_ = gaze.second, met_ = met;
  }

  /// Writes the answers of `count` lookers. False if any found nothing.
  WITS_DETAIL_INLINE bool answer(ScanBatch& lookers, unsigned at, unsigned count,
                                 unsigned kind_number) const {
    const V low = L::splat_bits(key_low_bits);
    V doubt = L::either(L::same_bits(L::either(best_, low), L::either(second_, low)),
                        L::less(best_, L::splat(least_normal_key)));
    if constexpr (Own) {
      const V kind = L::splat_bits(1U << kind_number);
      const V is_one = L::same_bits(L::both(L::load_bits(lookers.own_kinds + at), kind), kind);
      doubt = L::either(doubt, L::without(L::splat_bits(~0U), L::same_bits(met_, is_one)));
    }
    std::uint32_t spare[L::width];
    std::uint32_t* const answers = lookers.nearest[kind_number] + at;
    L::store(count == L::width ? answers : spare, L::either(winner_, doubt));
    for (unsigned i = 0; i < count % L::width; ++i) answers[i] = spare[i];
    const V none_found = L::same_bits(winner_, L::splat_bits(ScanBatch::nothing));
    return (L::lanes_set(none_found) & ((1U << count) - 1)) == 0;
  }

 private:
  V earshot_squared_, best_, second_, winner_;
  V met_;  // Minus the number of bodies at distance zero.
};

/// One looker, for which each lane takes a candidate. With `Own`, what is left out is all that lies
/// no farther than the looker's `beyond`.
template <class L, bool Flat, bool Own>
class LonePass {
  using V = typename L::V;

 public:
  static constexpr std::uint32_t run = lesser(L::width, KindGrid::padding);
  static constexpr std::uint32_t list_step = L::width;

  WITS_DETAIL_INLINE void start(const ScanBatch& lookers, unsigned at, float loudest, float limit) {
    const float earshot = lookers.hearing[at] * loudest;
    const float range = lesser(greater(lookers.sight[at], earshot), limit);
    earshot_squared_ = earshot * earshot;
    best_ = std::bit_cast<std::uint32_t>(range * range) | key_low_bits;
    winner_ = ScanBatch::nothing;
    met_ = 0;
  }

  /// Reads whole vectors of runs.
  WITS_DETAIL_INLINE void scan(const ScanBatch& lookers, unsigned at, const std::uint32_t* starts,
                               const std::uint32_t* end, const IndexedBody* bodies,
                               std::uint32_t tag) {
    Gaze<L, Flat> gaze;
    gaze.aim(lookers,
             [&](const float* all) WITS_DETAIL_INLINE_LAMBDA { return L::splat(all[at]); });
    gaze.earshot_squared = L::splat(earshot_squared_);
    gaze.best = gaze.second = L::splat_bits(no_key);
    const V beyond = L::splat(lookers.beyond[at]);
    V met = L::splat(0);
    V place = L::ramp();
    for (const std::uint32_t* next = starts; next < end; next += L::width / run) {
      const IndexedBody* const runs[] = {bodies + next[0], bodies + next[L::width / run - 1]};
      gaze.meet(
          [&](float Vec3::*axis) WITS_DETAIL_INLINE_LAMBDA {
            return L::gather([&](unsigned i) WITS_DETAIL_INLINE_LAMBDA {
              return runs[i / run][i % run].position.*axis;
            });
          },
          place,
          [&](const V& squared) WITS_DETAIL_INLINE_LAMBDA {
            if constexpr (!Own) return L::splat(0);
            const V level = L::same_bits(squared, beyond);
            met = L::add_bits(met, level);
            return L::either(level, L::less(squared, beyond));
          });
      place = L::add_bits(place, L::splat_bits(L::width));
    }
    if constexpr (Own) met_ += fold(met, [](std::uint32_t a, std::uint32_t b) { return a + b; });
    const std::uint32_t key =
        fold(gaze.best, [](std::uint32_t a, std::uint32_t b) { return lesser(a, b); });
    const std::uint32_t least = key | key_low_bits;
    const auto equals = [&](const V& keys) WITS_DETAIL_INLINE_LAMBDA {
      return L::lanes_set(
          L::same_bits(L::either(keys, L::splat_bits(key_low_bits)), L::splat_bits(least)));
    };
    const unsigned firsts = equals(gaze.best);
    const bool doubt = ((firsts & (firsts - 1)) | equals(gaze.second) | unsigned{least == best_} |
                        unsigned{key < std::bit_cast<std::uint32_t>(least_normal_key)}) != 0;
    const std::uint32_t found = starts[(key & key_low_bits) / run] + key % run + tag;
    const std::uint32_t wins = 0U - std::uint32_t{least <= best_};
    winner_ = ((found | (0U - std::uint32_t{doubt})) & wins) | (winner_ & ~wins);
    best_ = lesser(best_, least);
  }

  /// False if it found nothing.
  WITS_DETAIL_INLINE bool answer(ScanBatch& lookers, unsigned at, unsigned /*count*/,
                                 unsigned kind_number) const {
    // It must have met just one: the body that it looks beyond, or else itself.
    const std::uint32_t expected =
        lookers.beyond[at] != 0 ? 1 : (lookers.own_kinds[at] >> kind_number) & 1U;
    lookers.nearest[kind_number][at] = Own && met_ + expected != 0 ? ScanBatch::unsure : winner_;
    return winner_ != ScanBatch::nothing;
  }

 private:
  static constexpr std::uint32_t no_key = std::bit_cast<std::uint32_t>(huge) & ~key_low_bits;

  template <unsigned Count>
  WITS_DETAIL_INLINE static std::uint32_t fold(const std::uint32_t* lanes, auto combine) {
    if constexpr (Count == 1)
      return *lanes;
    else
      return combine(fold<Count / 2>(lanes, combine), fold<Count / 2>(lanes + Count / 2, combine));
  }
  WITS_DETAIL_INLINE static std::uint32_t fold(const V& vector, auto combine) {
    std::uint32_t lanes[L::width];
    L::store(lanes, vector);
    return fold<L::width>(lanes, combine);
  }

  float earshot_squared_;
  std::uint32_t best_;  // With its low bits set.
  std::uint32_t winner_;
  std::uint32_t met_;  // Minus the number of bodies at exactly `beyond`.
};

}  // namespace wits::detail
