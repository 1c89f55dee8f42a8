// Lists one kind's candidates for groups of lookers, and runs the scan's inner loops over them.
#pragma once

#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>
#include <wits/perception/detail/body_index.hpp>
#include <wits/perception/detail/scan_pass.hpp>

namespace wits::detail {

/// Lookers next to each other in a batch, no more than fill one vector.
struct LookerGroup {
  unsigned first;
  unsigned count;
  Extent box;

  /// The ground that they scan together, in square metres.
  float ground(float reach) const {
    return (box.right - box.left + 2.5F * reach) * (box.top - box.bottom + 2 * reach);
  }
  /// The same for one looker, which scans whole rows.
  static float lone_ground(float reach) { return 7.5F * reach * reach; }
};

struct LookerGroups {
  LookerGroups() {}  // NOLINT(modernize-use-equals-default): that would be deleted.
  union {
    LookerGroup items[ScanBatch::capacity];  // Set below `size`.
  };
  unsigned size = 0;

  void add(const LookerGroup& group) { new (items + size++) LookerGroup(group); }
  void add_lone(const ScanBatch& lookers, unsigned i) {
    add({i, 1, {lookers.x[i], lookers.x[i], lookers.y[i], lookers.y[i]}});
  }
};

/// One kind's bodies, and how far to look for them.
struct ScanTarget {
  struct Layer {
    const KindGrid* grid;
    std::uint32_t tag;
  };

  unsigned kind_number;
  Layer layers[2] = {};
  unsigned layer_count = 0;
  float loudest = 0;
  float density = 0;
  float reach = 0;
  float first_radius = huge;  ///< In a crowd, far less than the senses reach.

  ScanTarget(const BodyIndex& index, unsigned kind, const Acuity& keenest) : kind_number(kind) {
    for (unsigned i = 0; i < 2; ++i) {
      const KindGrid* const grid = index.layer(i).grid(kind_number);
      if (grid == nullptr) continue;
      layers[layer_count++] = {grid, i * ScanBatch::in_resting};
      loudest = greater(loudest, grid->loudest);
      first_radius = lesser(first_radius, grid->cells.layout().row_height * 0.9995F);
      density = greater(density, grid->cells.layout().density);
    }
    reach = keenest.reach(loudest);
    // At this density, a looker finds nothing within the radius about once in 200 tries.
    if (density > 0) first_radius = lesser(first_radius, root(2.3F / density));
    if (first_radius * 1.2F >= reach) first_radius = reach;
  }
};

/// Looks for one kind. Each step is done for all groups before the next, so that no branch waits
/// for a long chain of sums.
template <class L, bool Shared, bool Flat, bool Own>
class Sweep {
  using Pass = std::conditional_t<Shared, SharedPass<L, Flat, Own>, LonePass<L, Flat, Own>>;

 public:
  /// Looks twice as far again for each group in which a looker has found nothing.
  static void run(ScanBatch& lookers, LookerGroups& groups, const ScanTarget& sought) {
    if (groups.size == 0) return;
    L::call([&]() WITS_DETAIL_INLINE_LAMBDA {
      Sweep sweep(lookers, groups);
      for (float radius = sought.first_radius; groups.size != 0; radius *= 2)
        sweep.look(sought, lesser(radius, sought.reach));
    });
  }

 private:
  WITS_DETAIL_INLINE Sweep(ScanBatch& lookers, LookerGroups& groups)
      : lookers_(lookers), groups_(groups) {}

  /// Leaves only the groups that must look farther.
  WITS_DETAIL_INLINE void look(const ScanTarget& sought, float radius) {
    const bool whole = radius >= sought.reach;
    const unsigned count = std::exchange(groups_.size, 0);
    const LookerGroup* const groups = groups_.items;
    for (unsigned g = 0; g < count; ++g)
      passes_[g].start(lookers_, groups[g].first, sought.loudest, whole ? huge : radius * 0.999F);
    swamped_ = 0;
    for (unsigned i = 0; i < sought.layer_count; ++i)
      list_and_read(count, sought.layers[i], radius);
    for (unsigned g = 0; g < count; ++g) {
      const bool all_found =
          passes_[g].answer(lookers_, groups[g].first, groups[g].count, sought.kind_number);
      if (((swamped_ >> g) & 1U) != 0) [[unlikely]] {
        for (unsigned i = 0; i < groups[g].count; ++i)
          lookers_.nearest[sought.kind_number][groups[g].first + i] = ScanBatch::unsure;
      } else if (!whole && !all_found) {
        groups_.add(LookerGroup(groups[g]));
      }
    }
  }

  WITS_DETAIL_INLINE void list_and_read(unsigned count, ScanTarget::Layer layer, float radius) {
    constexpr std::uint32_t run = Pass::run;
    const CellTable::Reader cells = layer.grid->cells.reader();
    // Past this, a search through the grid's boxes is the cheaper way.
    const std::uint32_t longest_span = layer.grid->boxes.empty() ? ~0U : 192;
    radius += layer.grid->slack;
    std::uint32_t size = 0;
    unsigned first_listed = 0;
    for (unsigned g = 0; g < count; ++g) {
      const auto close = [&]() WITS_DETAIL_INLINE_LAMBDA {
        if constexpr (!Shared && L::width > run) {
          list_.starts[size] = cells.count;
          size += size % 2;
        }
        ends_[g] = size;
      };
      std::uint32_t listed = 0;
      cells.for_each_span(groups_.items[g].box.grown(radius),
                          [&](std::uint32_t first, std::uint32_t last) WITS_DETAIL_INLINE_LAMBDA {
                            if (last - first > longest_span) [[unlikely]] {
                              swamped_ |= std::uint64_t{1} << g;
                              return;
                            }
                            // The last span's last run may have taken the start of this one.
                            if constexpr (run != 1) first = listed - first < run ? listed : first;
                            std::uint32_t runs = (last + run - 1 - first) / run;
                            const std::uint32_t end = first + runs * run;
                            listed = runs != 0 ? end : listed;
                            while ((runs -= list_.template append<Pass::list_step>(
                                        size, end - runs * run, runs)) != 0) [[unlikely]] {
                              close();
                              read(std::exchange(first_listed, g), g + 1, layer);
                              size = 0;
                            }
                          });
      close();
    }
    read(first_listed, count, layer);
  }

  WITS_DETAIL_INLINE void read(unsigned first, unsigned last, ScanTarget::Layer layer) {
    L::call([this, first, last, layer]() WITS_DETAIL_INLINE_LAMBDA {
      const ScanBatch& lookers = lookers_;
      const IndexedBody* const bodies = layer.grid->bodies.data();
      const std::uint32_t* places = list_.starts;
      for (unsigned g = first; g < last; ++g) {
        const std::uint32_t* const end = list_.starts + ends_[g];
        passes_[g].scan(lookers, groups_.items[g].first, std::exchange(places, end), end, bodies,
                        layer.tag);
      }
    });
  }

  ScanBatch& lookers_;
  LookerGroups& groups_;
  Pass passes_[ScanBatch::capacity];
  std::uint32_t ends_[ScanBatch::capacity];  // Of each group's candidates in the list.
  std::uint64_t swamped_ = 0;                // The groups that stand in or by a crowd.
  Shortlist<L, Pass::run> list_;
};

}  // namespace wits::detail
