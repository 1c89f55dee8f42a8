// A set of bodies sorted into one grid for each kind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/jobs.hpp>
#include <wits/perception/detail/box_tree.hpp>
#include <wits/perception/senses.hpp>
#include <wits/world/detail/body.hpp>

namespace wits::detail {

/// Out of every range.
inline constexpr IndexedBody no_body{{1.0e15F, 0, 0}, EntityId{}};

struct KindGrid {
  static constexpr std::uint32_t padding = 4;

  explicit KindGrid(Memory* memory) : cells(memory), bodies(memory), boxes(memory) {}

  CellTable cells;
  Array<IndexedBody> bodies;  ///< Then `padding` of `no_body`, for whole vectors to read.
  BoxTree boxes;              ///< Empty unless the bodies are dense, here or there.
  std::uint32_t count = 0;
  float loudest = 0;
  float slack = 0;  ///< How far a body may have moved from its cell.
};

/// One for each kind, and one more for bodies of no kind, which must still be found to be woken.
inline constexpr unsigned grid_count = 33;
inline constexpr std::uint64_t every_grid = (std::uint64_t{1} << grid_count) - 1;

constexpr std::uint64_t grids_of(Kinds kinds) {
  return kinds.bits != 0 ? kinds.bits : std::uint64_t{1} << 32U;
}

WITS_DETAIL_INLINE void for_each_bit(std::uint64_t bits, auto&& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
}

/// Takes the engine's handles and the library's ids alike.
template <class W, class Item>
WITS_DETAIL_INLINE EntityId id_of(const Item& item) {
  if constexpr (std::is_same_v<Item, EntityId>)
    return item;
  else
    return HandleTraits<typename W::Handle>::to_id(item);
}

/// What a layer is made from: those of `handles` for which `belongs(id)`.
template <class W, class Handles, class Belongs>
struct BodySource {
  const W& world;
  const Handles& handles;
  Belongs belongs;
  float max_loudness;
  Jobs jobs;

  /// The bodies that one job reads. A range that cannot jump is read whole.
  std::size_t share_size() const { return can_jump ? 2048 : handles.size() + std::size_t{1}; }

  /// Calls `visit(id, position, kinds)` on a share's bodies, until one returns false.
  WITS_DETAIL_INLINE bool all_of(std::size_t share, auto&& visit) const {
    const W& engine = world;
    const std::size_t first = share * share_size();
    auto next = handles.begin();
    if constexpr (can_jump) next += static_cast<std::ptrdiff_t>(first);
    for (std::size_t left = lesser<std::size_t>(handles.size() - first, share_size()); left != 0;
         --left, ++next) {
      const EntityId id = id_of<W>(*next);
      if (belongs(id) && !visit(id, position_of(engine, id), kinds_of(engine, id))) [[unlikely]]
        return false;
    }
    return true;
  }

 private:
  static constexpr bool can_jump =
      requires(decltype(std::declval<const Handles&>().begin()) at) { at += std::ptrdiff_t{1}; };
};

class BodyLayer {
 public:
  static constexpr unsigned grid_shift = 26;  ///< A place is a grid's number, then a position.
  static constexpr std::uint32_t position_mask = (1U << grid_shift) - 1;

  explicit BodyLayer(Memory* memory) : grids_(memory), shares_(memory) {
    grids_.resize(grid_count);
  }

  /// Null if no body has this kind.
  const KindGrid* grid(unsigned kind_number) const {
    return ((filled_ >> kind_number) & 1U) != 0 ? &grids_[kind_number] : nullptr;
  }

  KindGrid& edit(unsigned kind_number) { return grids_[kind_number]; }
  std::uint64_t filled() const { return filled_; }
  bool flat() const { return flat_ || filled_ == 0; }
  void clear() { filled_ = 0; }

  /// While the same bodies have moved only a little, it keeps their order and reads each once.
  void update(const auto& source, float row_height) {
    if (pause_ != 0) {
      --pause_;
    } else if (filled_ != 0 && source.handles.size() == total_ && row_height == row_height_ &&
               slack_ + step_ < leeway_) {
      const bool just_sorted = slack_ == 0;
      if (fill<true>(source) && slack_ < 1.5F * leeway_) return;
      // Where bodies are fast or come and go all the time, trying would only add to the cost.
      pause_ = just_sorted ? 15 : 0;
    }
    sort(source, row_height);
  }

  /// The grids are laid out for the last sort's counts and extent, which saves a third reading of
  /// each body unless those have changed much.
  void sort(const auto& source, float row_height) {
    total_ = source.handles.size();
    row_height_ = row_height;
    share_count_ = (total_ + source.share_size() - 1) / source.share_size();
    shares_.resize(greater(shares_.size(), share_count_));
    for (std::size_t i = 0; i < share_count_; ++i)
      shares_[i].make_room(lesser(total_, source.share_size()));
    while (!count(source)) {
    }
    std::uint32_t* next[grid_count] = {};
    leeway_ = huge;
    for_each_bit(filled_, [&](unsigned k) {
      KindGrid& grid = grids_[k];
      grid.bodies.resize(std::size_t{grid.count} + KindGrid::padding);
      for (std::uint32_t i = 0; i < KindGrid::padding; ++i) grid.bodies[grid.count + i] = no_body;
      next[k] = grid.cells.places();
      leeway_ = lesser(leeway_, grid.cells.layout().row_height / 10);
    });
    for_each_place([&](std::uint32_t& place) WITS_DETAIL_INLINE_LAMBDA {
      place = (place & ~position_mask) | next[place >> grid_shift][place & position_mask]++;
    });
    slack_ = 0;
    fill<false>(source);
  }

 private:
  static constexpr std::uint32_t crowded_cell = 32;
  static constexpr std::uint32_t no_place = grid_count << grid_shift;
  static constexpr std::size_t lookahead = 24;

  /// One job's bodies, and what it last learnt of them.
  struct Share {
    explicit Share(Memory* memory) : places(memory) {}

    void make_room(std::size_t wanted) {
      places.resize(greater(places.size(), wanted + lookahead));
    }

    /// For each body, one in each of its grids, and then `lookahead` of `no_place`. Until they have
    /// been counted, each holds a cell in place of a position.
    Array<std::uint32_t> places;
    std::size_t count = 0;
    std::uint64_t grids = 0;
    Extent extent;
    bool unchanged = false;  ///< The same bodies are in the same grids.
    bool flat = true;
    float longest = 0;  ///< Step since the last reading, or in a sort, distance from the origin.
    float loudest[grid_count] = {};
  };

  WITS_DETAIL_INLINE void for_each_place(auto&& visit) {
    for (std::size_t i = 0; i < share_count_; ++i) {
      std::uint32_t* const places = shares_[i].places.data();
      const std::size_t count = shares_[i].count;
      for (std::size_t j = 0; j < count; ++j) visit(places[j]);
    }
  }

  /// Finds each body's cells, as far as the share has room for them.
  static void survey(const auto& source, std::size_t number, const CellLayout* layouts,
                     Share& share) {
    std::uint32_t* const places = share.places.data();
    const std::size_t room = share.places.size() - lookahead;
    std::size_t count = 0;
    std::uint64_t seen = 0;
    Extent extent;
    source.all_of(number, [&](EntityId, Vec3 at, Kinds kinds) WITS_DETAIL_INLINE_LAMBDA {
      if (!in_world(at)) [[unlikely]]
        return true;
      const std::uint64_t grids = grids_of(kinds);
      extent.add(at.x, at.y);
      seen |= grids;
      for_each_bit(grids, [&](unsigned k) WITS_DETAIL_INLINE_LAMBDA {
        places[lesser(count++, room)] = k << grid_shift | layouts[k].cell_at(at);
      });
      return true;
    });
    for (std::size_t i = 0; i < lookahead; ++i) places[lesser(count, room) + i] = no_place;
    share.count = count;
    share.grids = seen;
    share.extent = extent;
  }

  /// False if it must be done again, with the counts and extent that it has just learnt.
  bool count(const auto& source) {
    const auto fit = [&](unsigned k) {
      return CellLayout::fit(grids_[k].count, total_, extent_, row_height_);
    };
    CellLayout layouts[grid_count];
    for_each_bit(ever_filled_, [&](unsigned k) { layouts[k] = fit(k); });
    filled_ = 0;
    source.jobs.for_each_share(total_, source.share_size(),
                               [&](std::size_t i) { survey(source, i, layouts, shares_[i]); });
    bool good = true;
    extent_ = {};
    for (std::size_t i = 0; i < share_count_; ++i) {
      Share& share = shares_[i];
      good = good && share.count + lookahead <= share.places.size();
      share.make_room(share.count);
      extent_.add(share.extent);
      filled_ |= share.grids;
    }
    ever_filled_ |= filled_;
    if (!good) return false;
    std::uint32_t* counts[grid_count] = {};
    for_each_bit(filled_, [&](unsigned k) { counts[k] = grids_[k].cells.reset(layouts[k]); });
    for_each_place([&](std::uint32_t place) WITS_DETAIL_INLINE_LAMBDA {
      ++counts[place >> grid_shift][place & position_mask];
    });
    for_each_bit(filled_, [&](unsigned k) {
      grids_[k].count = grids_[k].cells.seal();
      grids_[k].cells.reserve(grids_[k].count, total_);
      good = good && layouts[k].as_good_as(fit(k));
    });
    return good;
  }

  /// Copies a share's bodies to their places. `Again` is for places that hold them already.
  template <bool Again>
  static void copy(const auto& source, std::size_t number, IndexedBody* const* sorted,
                   Share& share) {
    const std::uint32_t* place = share.places.data();
    std::uint32_t heights = 0;
    std::uint32_t longest = 0;  // Of a square, as bits, in which NaN is the greatest.
    for (float& loudest : share.loudest) loudest = 0;
    const auto put = [&](EntityId id, Vec3 at, unsigned k) WITS_DETAIL_INLINE_LAMBDA {
      IndexedBody& body = sorted[k][*place & position_mask];
      if (Again && body.id != id) [[unlikely]]
        return false;
      const std::uint32_t later = place++ [lookahead - 1];
      prefetch(sorted[later >> grid_shift] + (later & position_mask));
      longest = greater(
          longest, std::bit_cast<std::uint32_t>(length_squared(Again ? at - body.position : at)));
      heights |= std::bit_cast<std::uint32_t>(at.z);
      if constexpr (!Again) body.id = id;
      assign(body.position, at);
      if constexpr (HasLoudness<decltype(source.world)>) {
        share.loudest[k] =
            greater(share.loudest[k], loudness_of(source.world, id, source.max_loudness));
      }
      return true;
    };
    const auto put_in_each = [&](EntityId id, Vec3 at, Kinds kinds) WITS_DETAIL_INLINE_LAMBDA {
      const unsigned first = *place >> grid_shift;
      if (Again && kinds.bits == std::uint64_t{1} << first && put(id, at, first)) [[likely]]
        return true;
      if (!in_world(at)) return true;
      for (std::uint64_t grids = grids_of(kinds); grids != 0; grids &= grids - 1) {
        const auto k = static_cast<unsigned>(std::countr_zero(grids));
        if (*place >> grid_shift != k || !put(id, at, k)) return false;
      }
      return true;
    };
    share.unchanged = source.all_of(number, put_in_each) && *place == no_place;
    share.flat = (heights << 1U) == 0;
    share.longest = root(std::bit_cast<float>(lesser(longest, std::bit_cast<std::uint32_t>(huge))));
  }

  /// False if the bodies or their kinds are no longer those that were sorted.
  template <bool Again>
  bool fill(const auto& source) {
    IndexedBody* sorted[grid_count + 1] = {};
    for_each_bit(filled_, [&](unsigned k) { sorted[k] = grids_[k].bodies.data(); });
    source.jobs.for_each_share(total_, source.share_size(),
                               [&](std::size_t i) { copy<Again>(source, i, sorted, shares_[i]); });
    return sum_up(!Again,
                  HasLoudness<decltype(source.world)> ? 0 : lesser(1.0F, source.max_loudness));
  }

  bool sum_up(bool just_sorted, float least_loudness) {
    bool unchanged = true;
    flat_ = true;
    step_ = 0;
    for (std::size_t i = 0; i < share_count_; ++i) {
      unchanged = unchanged && shares_[i].unchanged;
      flat_ = flat_ && shares_[i].flat;
      step_ = greater(step_, shares_[i].longest);
    }
    // Only a sort tests that bodies are in the world, so none may be about to drift out of it.
    if (just_sorted && std::exchange(step_, 0.0F) > world_limit / 2) leeway_ = 0;
    slack_ += step_ * 1.001F;
    for_each_bit(filled_, [&](unsigned k) {
      KindGrid& grid = grids_[k];
      grid.slack = slack_;
      grid.loudest = least_loudness;
      for (std::size_t i = 0; i < share_count_; ++i)
        grid.loudest = greater(grid.loudest, shares_[i].loudest[k]);
      const bool crowded = grid.cells.fullest() > crowded_cell;
      if (crowded && just_sorted) arrange_crowds(grid);
      if (crowded || grid.cells.layout().row_height < row_height_ / 2)
        grid.boxes.build(grid.bodies.data(), grid.count);
      else
        grid.boxes.clear();
    });
    return unchanged;
  }

  /// That takes bodies from their places, so the next update must sort.
  void arrange_crowds(KindGrid& grid) {
    const CellTable::Reader cells = grid.cells.reader();
    for (const std::uint32_t* start = cells.starts; start <= cells.starts + cells.layout.mask;
         ++start) {
      if (start[1] - start[0] > crowded_cell)
        BoxTree::arrange(grid.bodies.data(), start[0], start[1]);
    }
    leeway_ = 0;
  }

  Array<KindGrid> grids_;
  Array<Share> shares_;
  std::size_t share_count_ = 0;
  std::size_t total_ = 0;
  std::uint64_t filled_ = 0;
  std::uint64_t ever_filled_ = 0;
  Extent extent_;
  float row_height_ = 0;
  float slack_ = 0;
  float leeway_ = 0;  // The most slack that is cheaper than a sort.
  float step_ = 0;
  unsigned pause_ = 0;
  bool flat_ = true;
};

}  // namespace wits::detail
