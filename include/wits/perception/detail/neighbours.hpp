// One radius query over the library's index, the engine's own query, or a plain list of bodies.
#pragma once

#include <wits/perception/detail/body_index.hpp>

namespace wits::detail {

template <class W>
struct Neighbours {
  const W& world;
  const BodyIndex* index;  ///< Null outside a tick, and for an engine that answers queries itself.
  float max_loudness;

  /// Calls `visit(id, position, kinds)` once for at least each body within `radius_for(loudest)`
  /// that is in one of `grids`, in any order. `kinds` may leave out those not asked for.
  void for_each_within(Vec3 centre, std::uint64_t grids, auto&& radius_for, auto&& visit) const {
    for_each_within(centre, grids, radius_for, Everyone{}, visit);
  }

  /// The same, for one who may not want them all: see BodyIndex::for_each_within.
  void for_each_within(Vec3 centre, std::uint64_t grids, auto&& radius_for,
                       [[maybe_unused]] auto&& is_wanted, auto&& visit) const {
    if (!in_world(centre)) return;
    const auto filter = [&](typename W::Handle handle) {
      const Kinds kinds = world.kinds(handle);
      if ((grids_of(kinds) & grids) == 0) return;
      const Vec3 at = from_engine<W>(world.position(handle));
      if (in_world(at)) visit(from_engine<W>(handle), at, kinds);
    };
    if constexpr (!HandsOverBodies<W>) {
      const float radius = radius_for(HasLoudness<W> ? max_loudness : 1);
      world.for_each_within(to_engine<W>(centre), radius * W::space.units_per_metre, filter);
    } else if (index == nullptr) {
      for (const typename W::Handle handle : world.bodies()) filter(handle);
    } else {
      const bool one_grid = (grids & (grids - 1)) == 0;
      index->for_each_within(
          centre, grids, radius_for, is_wanted,
          [&](const IndexedBody& body, unsigned k) WITS_DETAIL_INLINE_LAMBDA {
            const Kinds kinds =
                one_grid ? Kinds{static_cast<std::uint32_t>(grids)} : kinds_of(world, body.id);
            if (one_grid || std::countr_zero(grids_of(kinds) & grids) == static_cast<int>(k)) {
              visit(body.id, body.position, kinds);
            }
          });
    }
  }
};

}  // namespace wits::detail
