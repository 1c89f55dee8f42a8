// A set of bodies sorted into one grid for each kind.
#pragma once

#include <cstdint>
#include <wits/perception/detail/cell_table.hpp>
#include <wits/perception/senses.hpp>
#include <wits/world/detail/body.hpp>

namespace wits::detail {

struct IndexedBody {
  Vec3 position;
  EntityId id;
};

/// Out of every range.
inline constexpr IndexedBody no_body{{1.0e15F, 0, 0}, EntityId{}};

struct KindGrid {
  explicit KindGrid(Memory* memory) : cells(memory), bodies(memory) {}

  CellTable cells;
  Array<IndexedBody> bodies;  ///< Then `no_body`, to pad vectors with.
  std::uint32_t count = 0;
  float loudest = 0;
};

/// A bit for each kind, and one more for bodies of no kind, which must still be found to be woken.
inline constexpr std::uint64_t every_grid = (std::uint64_t{1} << 33U) - 1;

constexpr std::uint64_t grids_of(Kinds kinds) {
  return kinds.bits != 0 ? kinds.bits : std::uint64_t{1} << 32U;
}

/// Takes the engine's handles and the library's ids alike.
template <class W, class Item>
WITS_DETAIL_INLINE EntityId id_of(const Item& item) {
  if constexpr (std::is_same_v<Item, EntityId>)
    return item;
  else
    return HandleTraits<typename W::Handle>::to_id(item);
}

class BodyLayer {
 public:
  explicit BodyLayer(Memory* memory) : grids_(memory) { grids_.resize(33); }

  /// Null if no body has this kind.
  const KindGrid* grid(unsigned kind_number) const {
    return ((filled_ >> kind_number) & 1U) != 0 ? &grids_[kind_number] : nullptr;
  }

  KindGrid& edit(unsigned kind_number) { return grids_[kind_number]; }
  std::uint64_t filled() const { return filled_; }
  bool flat() const { return flat_ || filled_ == 0; }
  void clear() { filled_ = 0; }

  /// Takes the bodies for which `belongs(id)`, and reads each position twice. The grids are laid
  /// out for the last build's counts and extent, which saves a third reading unless those have
  /// changed much. `places` is scratch space.
  template <class W>
  void build(const W& world, const auto& handles, auto&& belongs, float row_height,
             float max_loudness, Array<std::uint32_t>& places) {
    places.resize(handles.size());
    while (!count(world, handles, belongs, row_height, max_loudness, places)) {
    }
    std::uint32_t* next[33] = {};
    IndexedBody* sorted[33] = {};
    for_each_bit(filled_, [&](unsigned k) {
      grids_[k].bodies.resize(grids_[k].count + std::size_t{1});
      grids_[k].bodies.back() = no_body;
      next[k] = grids_[k].cells.places();
      sorted[k] = grids_[k].bodies.data();
    });
    for (std::uint32_t& code : places) {
      if (code != irregular) [[likely]]
        code = (code & ~cell_mask) | next[code >> grid_shift][code & cell_mask]++;
    }
    const std::uint32_t* place = places.data();
    for (const auto& body : handles) {
      const std::uint32_t code = *place++;
      const EntityId id = id_of<W>(body);
      const Vec3 at = position_of(world, id);
      if (code != irregular) [[likely]] {
        sorted[code >> grid_shift][code & cell_mask] = {at, id};
      } else if (in_world(at) && belongs(id)) {
        for_each_bit(grids_of(kinds_of(world, id)), [&](unsigned k) {
          sorted[k][next[k][grids_[k].cells.layout().cell_at(at)]++] = {at, id};
        });
      }
    }
  }

  static void for_each_bit(std::uint64_t bits, auto&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
  }

 private:
  static constexpr unsigned grid_shift = 27;  // A place is a grid's number, then a cell.
  static constexpr std::uint32_t cell_mask = (1U << grid_shift) - 1;
  static constexpr std::uint32_t irregular = ~0U;  // Out of the world, or not of just one kind.

  /// False if it must be done again, with the counts and extent that it has just learnt.
  template <class W>
  bool count(const W& world, const auto& handles, auto& belongs, float row_height,
             float max_loudness, Array<std::uint32_t>& places) {
    constexpr bool varies = requires(typename W::Handle handle) { world.loudness(handle); };
    const std::size_t total = handles.size();
    const auto open = [&](std::uint64_t grids) {
      for_each_bit(grids & ~filled_, [&](unsigned k) {
        grids_[k].cells.reset(CellLayout::fit(grids_[k].count, total, extent_, row_height));
        grids_[k].loudest = varies ? 0 : lesser(1.0F, max_loudness);
      });
      filled_ |= grids;
    };
    const auto tally = [&](KindGrid& grid, [[maybe_unused]] EntityId id,
                           Vec3 at) WITS_DETAIL_INLINE_LAMBDA {
      const std::uint32_t cell = grid.cells.layout().cell_at(at);
      if constexpr (varies)
        grid.loudest = greater(grid.loudest, loudness_of(world, id, max_loudness));
      return cell;
    };
    filled_ = 0;
    KindGrid* const grids = grids_.data();
    std::uint32_t* place = places.data();
    std::uint32_t opened = 0;
    std::uint32_t heights = 0;
    Extent extent;
    for (const auto& body : handles) {
      const EntityId id = id_of<W>(body);
      const Vec3 at = position_of(world, id);
      const std::uint32_t kinds = kinds_of(world, id).bits;
      std::uint32_t code = irregular;
      if (in_world(at) && belongs(id)) [[likely]] {
        extent.add(at.x, at.y);
        heights |= std::bit_cast<std::uint32_t>(at.z);
        if ((kinds & opened) != 0 && (kinds & (kinds - 1)) == 0) [[likely]] {
          code = lowest_kind(kinds) << grid_shift | tally(grids[lowest_kind(kinds)], id, at);
        } else {
          open(grids_of({kinds}));
          opened |= kinds;
          for_each_bit(grids_of({kinds}),
                       [&, id, at](unsigned k) { grids[k].cells.count(tally(grids[k], id, at)); });
        }
      }
      *place++ = code;
    }
    // On its own, this loop has many more cache misses under way at once.
    for (const std::uint32_t code : places) {
      if (code != irregular) [[likely]]
        grids[code >> grid_shift].cells.count(code & cell_mask);
    }
    extent_ = extent;
    flat_ = (heights << 1U) == 0;
    bool good = true;
    for_each_bit(filled_, [&](unsigned k) {
      grids[k].count = grids[k].cells.seal();
      grids[k].cells.reserve(grids[k].count, total);
      good = good && grids[k].cells.layout().as_good_as(
                         CellLayout::fit(grids[k].count, total, extent_, row_height));
    });
    return good;
  }

  Array<KindGrid> grids_;
  std::uint64_t filled_ = 0;
  Extent extent_;
  bool flat_ = true;
};

}  // namespace wits::detail
