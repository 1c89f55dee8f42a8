// The library's spatial index over the bodies that an engine hands over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/core/detail/hash_index.hpp>
#include <wits/perception/detail/body_layer.hpp>
#include <wits/world/world.hpp>

namespace wits::detail {

struct Everyone {
  constexpr bool operator()(const auto&... /*any*/) const { return true; }
};

/// Two layers. The moving one is read again on every tick. If the engine says which bodies changed,
/// and they are few, the rest go in a resting layer that is kept: a body that stirs is struck out
/// of it and joins the moving one. Which layer holds a body never affects a result.
class BodyIndex {
 public:
  explicit BodyIndex(Memory* memory)
      : layers_{BodyLayer(memory), BodyLayer(memory)},
        changed_(memory),
        stirred_(memory),
        stirred_index_(memory),
        resting_index_(memory) {}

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
  void invalidate() {
    for (BodyLayer& layer : layers_) layer.clear();
  }

  template <class W>
  void update(W& world, float row_height, float max_loudness, Jobs jobs = {}) {
    const auto source = [&]<class Handles, class Belongs>(const Handles& handles, Belongs belongs) {
      return BodySource<W, Handles, Belongs>{world, handles, belongs, max_loudness, jobs};
    };
    if constexpr (requires { world.take_changed_bodies(IgnoreVisit{}); }) {
      const std::size_t total = world.bodies().size();
      const bool split = layers_[resting].filled() != 0;
      if (take_changes(world, total / (split ? 4 : 8)) && total >= fewest_to_split) {
        if (!split || row_height != row_height_ || wasted_ >= total * 32) {
          forget_stirred(total, row_height);
          layers_[resting].sort(
              source(world.bodies(), [this](EntityId id) { return !has_stirred(id); }), row_height);
          index_resting();
        }
        list_moving(std::as_const(world));
        return layers_[moving].update(source(changed_, Everyone{}), row_height);
      }
      layers_[resting].clear();
    }
    layers_[moving].update(source(world.bodies(), Everyone{}), row_height);
  }

  /// Calls `visit(body, grid number)` for at least the bodies within the radius, once for each of
  /// `grids` that a body is in. `radius_for(loudest)` gives the radius in one grid. In a crowd it
  /// may skip those in a box for which `is_wanted(bound, loudest)` is false.
  void for_each_within(Vec3 centre, std::uint64_t grids, auto&& radius_for, auto&& is_wanted,
                       auto&& visit) const {
    for (const BodyLayer& layer : layers_) {
      for_each_bit(grids & layer.filled(), [&](unsigned k) {
        const KindGrid& grid = *layer.grid(k);
        const float radius = clamp(radius_for(grid.loudest), 0.0F, 3 * world_limit);
        const auto read = [&](std::uint32_t first, std::uint32_t last) {
          for (const IndexedBody* const bodies = grid.bodies.data(); first != last; ++first) {
            if (bodies[first].id) visit(bodies[first], k);
          }
        };
        const auto may_hold = [&](const BoxBound& bound) { return is_wanted(bound, grid.loudest); };
        grid.cells.reader().for_each_span_once(
            Extent{centre.x, centre.x, centre.y, centre.y}.grown(radius + grid.slack),
            [&](std::uint32_t first, std::uint32_t last) {
              if (std::is_same_v<std::remove_cvref_t<decltype(is_wanted)>, Everyone> ||
                  grid.boxes.empty())
                read(first, last);
              else
                grid.boxes.search(first, last, centre, may_hold, read);
            });
      });
    }
  }

 private:
  static constexpr std::size_t fewest_to_split = 1024;

  IndexedBody& resting_at(std::uint32_t place) {
    return layers_[resting]
        .edit(place >> BodyLayer::grid_shift)
        .bodies[place & BodyLayer::position_mask];
  }
  auto resting_key() {
    return [this](std::uint32_t place) { return resting_at(place).id.value(); };
  }

  bool has_stirred(EntityId id) const {
    return stirred_index_.find(id.value(), [&](std::uint32_t i) { return stirred_[i] == id; }) !=
           none;
  }

  /// False if there are more than `most`, or the engine no longer knows which.
  template <class W>
  bool take_changes(W& world, std::size_t most) {
    changed_.clear();
    changed_.reserve(world.bodies().size() / 4 + 1);
    const auto add = [&](typename W::Handle handle) {
      if (changed_.size() <= most) changed_.push_back(from_engine<W>(handle));
    };
    bool known = true;
    if constexpr (requires { known = world.take_changed_bodies(bookmark_, add); })
      known = world.take_changed_bodies(bookmark_, add);
    else
      world.take_changed_bodies(add);
    return known && changed_.size() <= most;
  }

  /// Leaves only the bodies that are moving now out of the next resting layer.
  void forget_stirred(std::size_t total, float row_height) {
    row_height_ = row_height;
    stirred_.clear();
    stirred_.reserve(total / 2);
    stirred_index_.clear();
    resting_index_.clear();
    wasted_ = struck_ = 0;
    for (const EntityId id : changed_) stir(id);
  }

  void index_resting() {
    for_each_bit(layers_[resting].filled(), [&](unsigned k) {
      const std::uint32_t count = layers_[resting].edit(k).count;
      resting_index_.reserve(resting_index_.size() + count, resting_key());
      for (std::uint32_t i = 0; i < count; ++i)
        resting_index_.insert(k << BodyLayer::grid_shift | i, resting_key());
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

  /// Leaves in `changed_` every living body that is not in the resting layer.
  template <class W>
  void list_moving(const W& world) {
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
  }

  BodyLayer layers_[2];
  Array<EntityId> changed_;
  Array<EntityId> stirred_;  // Every body that has changed since the resting layer was built.
  HashIndex stirred_index_;
  HashIndex resting_index_;
  std::size_t struck_ = 0;
  std::size_t wasted_ = 0;
  std::uint64_t bookmark_ = 0;
  float row_height_ = 0;
};

}  // namespace wits::detail
