// Finds the nearest body of each kind for many creatures at once.
//
// Neighbouring creatures share one pass over their candidates, a creature to a vector lane; one
// that stands apart takes a candidate to a lane. The scan knows nothing of walls, vetoes, ties or
// each body's loudness: scan_results.hpp and perceive.hpp check its answers.
#pragma once

#include <cstdint>
#include <span>
#include <wits/perception/detail/sweep.hpp>

namespace wits::detail {

/// Cuts a batch into groups of at most `width` that stand near each other.
inline void form_groups(const ScanBatch& lookers, unsigned width, LookerGroups& groups) {
  const float reach = lookers.all.keenest.reach(1);
  const float most_ground = 3 * LookerGroup::lone_ground(reach);
  for (unsigned first = 0; first < lookers.count; first += groups.items[groups.size - 1].count) {
    LookerGroup group{first, lesser(width, lookers.count - first), {}};
    for (;; group = {first, (group.count + 1) / 2, {}}) {
      for (unsigned i = first; i < first + group.count; ++i)
        group.box.add(lookers.x[i], lookers.y[i]);
      if (group.count == 1 || group.ground(reach) <= most_ground * static_cast<float>(group.count))
        break;
    }
    groups.add(group);
  }
}

template <class L, bool Flat, bool Own>
void scan_kind(ScanBatch& lookers, const LookerGroups& groups, const ScanTarget& sought) {
  LookerGroups together;
  LookerGroups apart;
  // In instructions, roughly: a candidate costs 30 for the group or 40 a vector, and a pass 200.
  const float radius = sought.first_radius;
  const float alone = 200 + 40 * sought.density * LookerGroup::lone_ground(radius) / L::width;
  for (const LookerGroup& group : std::span(groups.items, groups.size)) {
    if (200 + 30 * sought.density * group.ground(radius) <
        static_cast<float>(group.count) * alone) {
      together.add(group);
      continue;
    }
    for (unsigned i = group.first; i < group.first + group.count; ++i) apart.add_lone(lookers, i);
  }
  Sweep<L, true, Flat, Own>::run(lookers, together, sought);
  Sweep<L, false, Flat, Own>::run(lookers, apart, sought);
}

template <class L>
void scan(ScanBatch& lookers, const BodyIndex& index, const LookerList* again,
          unsigned kind_number) {
  LookerGroups groups;
  const bool flat = index.flat() && lookers.all.flat();
  if (again != nullptr) {
    for (std::size_t i = 0; i < again->size; ++i) groups.add_lone(lookers, again->items[i]);
    ScanTarget sought(index, kind_number, lookers.all.keenest);
    sought.first_radius *= 2;
    return flat ? Sweep<L, false, true, true>::run(lookers, groups, sought)
                : Sweep<L, false, false, true>::run(lookers, groups, sought);
  }
  form_groups(lookers, L::width, groups);
  for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) {
    const unsigned k = lowest_kind(left);
    const bool own = ((lookers.all.own_kinds >> k) & 1U) != 0;
    const auto run = flat ? (own ? scan_kind<L, true, true> : scan_kind<L, true, false>)
                          : scan_kind<L, false, true>;
    run(lookers, groups, ScanTarget(index, k, lookers.all.keenest));
  }
}

/// `Wide` is used in place of `L` on a processor that has AVX2.
template <class W, class L, class Wide>
Scan scan_for() {
  if constexpr (HandsOverBodies<W>)
    return has_avx2() ? &scan<Wide> : &scan<L>;
  else
    return nullptr;
}

}  // namespace wits::detail
