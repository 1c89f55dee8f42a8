// The ids that slots and mere points are reserved by. The engine is never asked about them.
#pragma once

#include <cstdint>
#include <wits/core/id.hpp>
#include <wits/core/vec.hpp>

namespace wits::detail {

// An engine may use all 64 bits of its own ids, so these ranges are narrow.
inline constexpr std::uint64_t slot_ids = std::uint64_t{0xFE5107} << 40U;
inline constexpr std::uint64_t point_ids = std::uint64_t{0xFD9017} << 40U;

constexpr bool is_slot_id(EntityId id) { return id.value() >> 40U == slot_ids >> 40U; }
constexpr bool is_point_id(EntityId id) { return id.value() >> 40U == point_ids >> 40U; }

/// The id of the point that is so many metres and floors from another. They repeat every 131 km,
/// and every 64 floors.
constexpr EntityId stepped_point_id(EntityId from, std::int32_t x, std::int32_t y,
                                    std::int32_t floors) {
  const auto part = [&](std::int32_t step, unsigned first_bit, unsigned bits) {
    return ((from.value() >> first_bit) + static_cast<std::uint32_t>(step)) %
               (std::uint64_t{1} << bits)
           << first_bit;
  };
  return EntityId(point_ids | part(floors, 34, 6) | part(y, 17, 17) | part(x, 0, 17));
}

constexpr EntityId point_id_of(Point place) {
  return stepped_point_id(EntityId(point_ids), floor_to_int(place.x), floor_to_int(place.y),
                          floor_to_int(place.z / 3 + 0.5F));
}

}  // namespace wits::detail
