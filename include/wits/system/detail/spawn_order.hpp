// The order in which many creatures are spawned at once.
#pragma once

#include <cstdint>
#include <wits/core/detail/sort.hpp>
#include <wits/perception/detail/body_layer.hpp>

namespace wits::detail {

/// By 100 m tile, and within a tile as given, which is likely to be the order of the engine's
/// memory. One that is dead or out of the world counts as at the origin.
template <class W>
Array<EntityId> ordered_by_place(const W& world, const auto& bodies, Memory* memory) {
  const auto tile = [](float metres) {
    return static_cast<std::uint32_t>(floor_to_int(metres / 100) + 0x8000) & 0xFFFFU;
  };
  Array<EntityId> ids(memory);
  Array<Keyed> tiles(memory);
  for (const typename W::Handle body : bodies) {
    const EntityId id = from_engine<W>(body);
    Vec3 at = id && alive(world, id) ? position_of(world, id) : Vec3{};
    if (!in_world(at)) at = {};
    tiles.push_back({tile(at.y) << 16U | tile(at.x), static_cast<std::uint32_t>(ids.size())});
    ids.push_back(id);
  }
  Array<Keyed> scratch(memory);
  sort_by_key(tiles, scratch);
  Array<EntityId> ordered(memory);
  ordered.reserve(ids.size());
  for (const Keyed& one : tiles) ordered.push_back(ids[one.value]);
  return ordered;
}

}  // namespace wits::detail
