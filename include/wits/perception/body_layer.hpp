// A set of bodies sorted into one grid for each kind.
#pragma once

#include <cstdint>
#include <wits/perception/cell_table.hpp>
#include <wits/perception/senses.hpp>
#include <wits/world/body.hpp>

namespace wits::detail {

struct IndexedBody {
  Vec3 position;
  EntityId id;
};

struct KindGrid {
  explicit KindGrid(Memory* memory) : cells(memory), bodies(memory) {}

  CellTable cells;
  Array<IndexedBody> bodies;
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
  const KindGrid& filled_grid(unsigned kind_number) const { return grids_[kind_number]; }
  KindGrid& edit(unsigned kind_number) { return grids_[kind_number]; }
  std::uint64_t filled() const { return filled_; }
  /// Whether every body is at height zero.
  bool flat() const { return flat_; }
  void clear() { filled_ = 0; }

  /// Reads each body twice. The grids are laid out for the last build's counts and extent, which
  /// saves a third reading unless those have changed much.
  template <class W>
  void build(const W& world, const auto& handles, float row_height, float max_loudness) {
    while (!count(world, handles, row_height, max_loudness)) {
    }
    KindGrid* const grids = grids_.data();
    for_each_bit(filled_, [&](unsigned k) {
      grids[k].cells.seal();
      grids[k].bodies.resize(grids[k].count);
    });
    for (const auto& body : handles) {
      const EntityId id = id_of<W>(body);
      const Vec3 at = position_of(world, id);
      if (!in_world(at)) [[unlikely]]
        continue;
      for (std::uint64_t left = grids_of(kinds_of(world, id)); left != 0; left &= left - 1) {
        KindGrid& grid = grids[std::countr_zero(left)];
        grid.bodies[grid.cells.place(grid.cells.layout().cell_at(at))] = {at, id};
      }
    }
  }

  static void for_each_bit(std::uint64_t bits, auto&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
  }

 private:
  /// False if it must be done again, with the counts and extent that it has just learnt.
  template <class W>
  bool count(const W& world, const auto& handles, float row_height, float max_loudness) {
    KindGrid* const grids = grids_.data();
    const auto open = [&](unsigned k) {
      grids[k].cells.reset(CellLayout::fit(grids[k].count, extent_, row_height));
      grids[k].count = 0;
      grids[k].loudest = 0;
    };
    constexpr bool varies = requires(typename W::Handle handle) { world.loudness(handle); };
    std::uint64_t filled = 0;
    Extent extent;
    float highest = 0;
    for (const auto& body : handles) {
      const EntityId id = id_of<W>(body);
      const Vec3 at = position_of(world, id);
      if (!in_world(at)) [[unlikely]]
        continue;
      const std::uint64_t kinds = grids_of(kinds_of(world, id));
      if ((kinds & ~filled) != 0) [[unlikely]] {
        for_each_bit(kinds & ~filled, open);
        filled |= kinds;
      }
      extent.add(at.x, at.y);
      highest = greater(highest, std::abs(at.z));
      for (std::uint64_t left = kinds; left != 0; left &= left - 1) {
        KindGrid& grid = grids[std::countr_zero(left)];
        grid.cells.count(grid.cells.layout().cell_at(at));
        ++grid.count;
        if constexpr (varies) {
          grid.loudest = greater(grid.loudest, loudness_of(world, id, max_loudness));
        }
      }
    }
    filled_ = filled;
    extent_ = extent;
    flat_ = highest == 0;
    bool good = true;
    for_each_bit(filled, [&](unsigned k) {
      if (!varies) grids[k].loudest = lesser(1.0F, max_loudness);
      grids[k].cells.reserve(grids[k].count);
      good = good && grids[k].cells.layout().as_good_as(
                         CellLayout::fit(grids[k].count, extent, row_height));
    });
    return good;
  }

  Array<KindGrid> grids_;
  std::uint64_t filled_ = 0;
  Extent extent_;
  bool flat_ = true;
};

}  // namespace wits::detail
