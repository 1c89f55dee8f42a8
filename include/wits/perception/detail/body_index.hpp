// The library's spatial index over the bodies that an engine hands over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/detail/hash_index.hpp>
#include <wits/perception/detail/body_layer.hpp>
#include <wits/world/world.hpp>

namespace wits::detail {

/// Two layers. The moving one is rebuilt every tick. If the engine says which bodies changed, and
/// they are few, the rest go in a resting layer that is kept: a body that stirs is struck out of it
/// and joins the moving one. Which layer holds a body never affects a result.
class BodyIndex {
 public:
  explicit BodyIndex(Memory* memory)
      : scratch(memory),
        layers_{BodyLayer(memory), BodyLayer(memory)},
        changed_(memory),
        stirred_(memory),
        stirred_index_(memory),
        resting_index_(memory) {}

  Array<std::uint32_t> scratch;  ///< Free for any use between updates.

  static constexpr unsigned moving = 0;
  static constexpr unsigned resting = 1;
  const BodyLayer& layer(unsigned which) const { return layers_[which]; }

  const IndexedBody* bodies(unsigned which, unsigned kind_number) const {
    const KindGrid* const grid = layers_[which].grid(kind_number);
    return grid != nullptr ? grid->bodies.data() : nullptr;
  }

  /// Whether every body is at height zero.
  bool flat() const { return layers_[moving].flat() && layers_[resting].flat(); }

  /// For when the world has changed in ways that it will not report.
  void invalidate() { layers_[resting].clear(); }

  template <class W>
  void update(W& world, float row_height, float max_loudness) {
    if constexpr (requires { world.take_changed_bodies(IgnoreVisit{}); }) {
      const std::size_t total = world.bodies().size();
      changed_.clear();
      changed_.reserve(total / 4 + 1);
      world.take_changed_bodies([&](typename W::Handle handle) {
        if (changed_.size() <= total / 4) changed_.push_back(from_engine<W>(handle));
      });
      const bool split = layers_[resting].filled() != 0;
      if (total >= fewest_to_split && changed_.size() <= total / (split ? 4 : 8)) {
        if (!split || row_height != row_height_ || wasted_ >= total * 32)
          settle(world, row_height, max_loudness);
        update_moving(world, max_loudness);
        return;
      }
      invalidate();
    }
    layers_[moving].build(world, world.bodies(), everyone, row_height, max_loudness, scratch);
  }

  /// Calls `visit(body, grid number)` for at least the bodies within the radius, once for each of
  /// `grids` that a body is in. `radius_for(loudest)` gives the radius in one grid.
  void for_each_within(Vec3 centre, std::uint64_t grids, auto&& radius_for, auto&& visit) const {
    for (const BodyLayer& layer : layers_) {
      for (std::uint64_t left = grids & layer.filled(); left != 0; left &= left - 1) {
        const auto k = static_cast<unsigned>(std::countr_zero(left));
        const KindGrid& grid = *layer.grid(k);
        const CellLayout layout = grid.cells.layout();
        const float radius = clamp(radius_for(grid.loudest), 0.0F, 3 * world_limit);
        grid.cells.reader().for_each_span(
            Extent{centre.x, centre.x, centre.y, centre.y}.grown(radius),
            [&](std::uint32_t first, std::uint32_t last, std::int32_t row) {
              for (; first != last; ++first) {
                const IndexedBody& body = grid.bodies[first];
                if ((row == CellTable::every_row || layout.row(body.position.y) == row) &&
                    body.id) {
                  visit(body, k);
                }
              }
            });
      }
    }
  }

 private:
  static constexpr std::size_t fewest_to_split = 1024;
  static constexpr unsigned grid_shift =
      26;  // A place in the resting layer is grid:6, position:26.

  IndexedBody& resting_at(std::uint32_t place) {
    return layers_[resting].edit(place >> grid_shift).bodies[place & ((1U << grid_shift) - 1)];
  }
  auto resting_key() {
    return [this](std::uint32_t place) { return resting_at(place).id.value(); };
  }

  static constexpr auto everyone = [](EntityId /*id*/) { return true; };

  bool has_stirred(EntityId id) const {
    return stirred_index_.find(id.value(), [&](std::uint32_t i) { return stirred_[i] == id; }) !=
           none;
  }

  /// Rebuilds the resting layer, without the bodies that are moving now.
  template <class W>
  void settle(const W& world, float row_height, float max_loudness) {
    row_height_ = row_height;
    stirred_.clear();
    stirred_.reserve(world.bodies().size() / 2);
    stirred_index_.clear();
    resting_index_.clear();
    wasted_ = struck_ = 0;
    for (const EntityId id : changed_) stir(id);
    layers_[resting].build(
        world, world.bodies(), [this](EntityId id) { return !has_stirred(id); }, row_height,
        max_loudness, scratch);
    BodyLayer::for_each_bit(layers_[resting].filled(), [&](unsigned k) {
      const std::uint32_t count = layers_[resting].edit(k).count;
      resting_index_.reserve(resting_index_.size() + count, resting_key());
      for (std::uint32_t i = 0; i < count; ++i)
        resting_index_.insert(k << grid_shift | i, resting_key());
    });
  }

  void stir(EntityId id) {
    const auto stirred_key = [this](std::uint32_t i) { return stirred_[i].value(); };
    if (has_stirred(id)) return;
    stirred_.push_back(id);
    stirred_index_.insert(static_cast<std::uint32_t>(stirred_.size() - 1), stirred_key);
    const auto matches = [&](std::uint32_t place) { return resting_at(place).id == id; };
    for (std::uint32_t place = 0; (place = resting_index_.find(id.value(), matches)) != none;) {
      resting_index_.erase(place, resting_key());
      resting_at(place) = no_body;
      ++struck_;
    }
  }

  template <class W>
  void update_moving(const W& world, float max_loudness) {
    // An engine tends to list the same bodies in the same order, which saves looking them up.
    for (std::size_t i = 0; i < changed_.size(); ++i) {
      if (i >= stirred_.size() || stirred_[i] != changed_[i]) stir(changed_[i]);
    }
    // Bodies that rest again are sorted for nothing, and the gaps that they left are scanned for
    // nothing, until a rebuild is cheaper.
    wasted_ += 2 * struck_ + stirred_.size() - lesser(stirred_.size(), changed_.size());
    changed_.clear();
    for (const EntityId id : stirred_) {
      prefetch_body(world, id);
      if (alive(world, id)) changed_.push_back(id);
    }
    layers_[moving].build(world, changed_, everyone, row_height_, max_loudness, scratch);
  }

  BodyLayer layers_[2];
  Array<EntityId> changed_;
  Array<EntityId> stirred_;  // Every body that has changed since the resting layer was built.
  HashIndex stirred_index_;
  HashIndex resting_index_;
  std::size_t struck_ = 0;
  std::size_t wasted_ = 0;
  float row_height_ = 0;
};

}  // namespace wits::detail
