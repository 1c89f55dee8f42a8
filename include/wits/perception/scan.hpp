// Finds the nearest body of each kind for many creatures at once.
//
// Neighbouring creatures share one pass over their candidates, a creature to a vector lane; one
// that stands apart takes a candidate to a lane. The scan knows nothing of walls, vetoes, ties or
// each body's loudness: perceive.hpp checks its answers.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <wits/perception/body_index.hpp>
#include <wits/perception/scan_pass.hpp>

namespace wits::detail {

/// Lookers next to each other in a batch, no more than fill one vector.
struct LookerGroup {
  unsigned first = 0;
  unsigned count = 0;
  Extent box;

  /// The ground that they scan together, as a multiple of what one scans alone.
  float spread(float reach) const {
    return (box.right - box.left + 2.5F * reach) * (box.top - box.bottom + 2 * reach) /
           (7.5F * reach * reach + 1e-6F);
  }
};

template <class L, bool Flat, bool Own>
class KindScan {
 public:
  static void run(Lookers& lookers, std::span<const LookerGroup> groups, const BodyIndex& index,
                  unsigned kind_number) {
    KindScan scan(lookers, index, kind_number);
    // The kinds share out the cache lines of the lookers' owners, to spread the waiting.
    const auto kinds = static_cast<unsigned>(std::popcount(lookers.all.wanted));
    const auto rank = static_cast<unsigned>(std::popcount(lookers.all.wanted >> kind_number >> 1U));
    for (const LookerGroup& group : groups) {
      for (unsigned offset = 64 * rank; offset < lookers.owner_size + 63; offset += 64 * kinds) {
        const unsigned within = lesser(offset, lookers.owner_size - 1);
        for (unsigned i = group.first; i < group.first + group.count; ++i)
          prefetch(static_cast<const char*>(lookers.owner[i]) + within);
      }
      // In instructions, roughly: a candidate costs 30 for the group or 45 a vector, and a pass
      // 200.
      const float candidates = scan.density_ * 7.5F * scan.first_radius_ * scan.first_radius_;
      if (30 * candidates * group.spread(scan.first_radius_) <
          static_cast<float>(group.count) * (200 + 45 * candidates / L::width) - 200) {
        scan.template look<true>(group);
      } else {
        scan.look_apart(group);
      }
    }
  }

 private:
  WITS_DETAIL_INLINE KindScan(Lookers& lookers, const BodyIndex& index, unsigned kind_number)
      : lookers_(lookers), kind_number_(kind_number) {
    for (unsigned i = 0; i < 2; ++i) {
      const KindGrid* const grid = index.layer(i).grid(kind_number);
      if (grid == nullptr) continue;
      layers_[layer_count_++] = {grid, i * Lookers::in_resting};
      loudest_ = greater(loudest_, grid->loudest);
      first_radius_ = lesser(first_radius_, grid->cells.layout().row_height * 0.9995F);
      density_ = greater(density_, grid->cells.layout().density);
    }
    reach_ = lookers.all.keenest.reach(loudest_);
    // At this density, a looker finds nothing within the radius about once in 200 tries.
    if (density_ > 0) first_radius_ = lesser(first_radius_, root(2.3F / density_));
    if (first_radius_ * 1.2F >= reach_) first_radius_ = reach_;
  }

  WITS_DETAIL_NOINLINE void look_apart(const LookerGroup& group) {
    for (unsigned i = group.first; i < group.first + group.count; ++i) {
      look<false>({i, 1, {lookers_.x[i], lookers_.x[i], lookers_.y[i], lookers_.y[i]}});
    }
  }

  /// Looks only close by at first, which in a crowd is far less than the senses
  /// reach, and twice as far while any looker has found nothing.
  template <bool Shared>
  WITS_DETAIL_INLINE void look(const LookerGroup& group) {
    constexpr std::uint32_t step =
        Own || !Shared ? 16 + Shared * 2 * L::width : greater(8U, 2 * L::width);
    for (float radius = first_radius_;; radius = lesser(2 * radius, reach_)) {
      const bool whole = radius >= reach_;
      ScanPass<L, Shared, Flat, Own> pass(lookers_, group.first, loudest_,
                                          whole ? huge : radius * 0.999F);
      const Extent box = group.box.grown(radius);
      for (const Layer& layer : std::span(layers_, layer_count_)) {
        std::uint32_t size = 0;
        layer.grid->cells.for_each_span(box, [&](std::uint32_t first, std::uint32_t last,
                                                 std::int32_t /*row*/) WITS_DETAIL_INLINE_LAMBDA {
          while ((first += list_.append<L, step>(size, first, last - first)) != last) [[unlikely]] {
            pass.scan(list_, std::exchange(size, 0), *layer.grid, layer.tag);
          }
        });
        pass.scan(list_, size, *layer.grid, layer.tag);
      }
      if (pass.answer(lookers_, group.first, group.count, kind_number_) || whole) return;
    }
  }

  struct Layer {
    const KindGrid* grid;
    std::uint32_t tag;
  };

  Lookers& lookers_;
  unsigned kind_number_;
  Layer layers_[2] = {};
  unsigned layer_count_ = 0;
  float loudest_ = 0;
  float first_radius_ = huge;
  float density_ = 0;
  float reach_ = 0;
  Shortlist list_;
};

template <class L>
void scan(Lookers& lookers, const BodyIndex& index) {
  LookerGroup groups[Lookers::capacity];
  unsigned count = 0;
  const float reach = lookers.all.keenest.reach(1);
  for (unsigned first = 0; first < lookers.count; first += groups[count++].count) {
    LookerGroup group{first, lesser(L::width, lookers.count - first), {}};
    for (;; group = {first, (group.count + 1) / 2, {}}) {
      for (unsigned i = first; i < first + group.count; ++i)
        group.box.add(lookers.x[i], lookers.y[i]);
      if (group.count == 1 || group.spread(reach) <= 3 * static_cast<float>(group.count)) break;
    }
    groups[count] = group;
  }
  const bool flat = index.flat() && lookers.all.flat();
  for (std::uint32_t left = lookers.all.wanted; left != 0; left &= left - 1) {
    const unsigned k = lowest_kind(left);
    const bool own = ((lookers.all.own_kinds >> k) & 1U) != 0;
    const auto run = flat ? (own ? KindScan<L, true, true>::run : KindScan<L, true, false>::run)
                          : KindScan<L, false, true>::run;
    run(lookers, {groups, count}, index, k);
  }
}

using Scan = void (*)(Lookers&, const BodyIndex&);

template <class W, class L>
constexpr Scan scan_for() {
  if constexpr (HandsOverBodies<W>)
    return &scan<L>;
  else
    return nullptr;
}

}  // namespace wits::detail
