// A batch of creatures that look at the world together, and what the scan finds for them.
#pragma once

#include <cstdint>
#include <wits/perception/senses.hpp>

namespace wits::detail {

/// A batch of creatures, a field to an array. It is fastest with neighbours next to each other.
struct ScanBatch {
  static constexpr unsigned capacity = 64;
  static constexpr unsigned padded = capacity + 8;  // A vector may start at the last one.

  /// An answer is a position in a kind's grid, with this bit if the grid is the resting layer's.
  static constexpr std::uint32_t in_resting = 1U << 30U;
  static constexpr std::uint32_t nothing = ~0U >> 1U;
  static constexpr std::uint32_t unsure = ~0U;

  /// What holds for the batch as a whole.
  struct Summary {
    std::uint32_t wanted = 0;  ///< The kinds to scan for.
    std::uint32_t own_kinds = 0;
    std::uint32_t height_bits = 0;
    Acuity keenest;

    WITS_DETAIL_INLINE void add(const Body& body, Kinds kinds) {
      own_kinds |= kinds.bits;
      height_bits |= std::bit_cast<std::uint32_t>(body.position.z);
    }
    WITS_DETAIL_INLINE void add(const Acuity& acuity) {
      wanted |= acuity.nearest_only.bits;
      keenest.sight = greater(keenest.sight, acuity.sight);
      keenest.hearing = greater(keenest.hearing, acuity.hearing);
    }
    bool flat() const { return (height_bits << 1U) == 0; }
  };

  float x[padded] = {}, y[padded] = {}, z[padded] = {};
  float facing_x[padded] = {}, facing_y[padded] = {}, facing_z[padded] = {};
  float cone[padded] = {}, sight[padded] = {}, hearing[padded] = {};
  std::uint32_t own_kinds[padded] = {};
  std::uint64_t ids[capacity] = {};
  unsigned count = 0;
  Summary all;
  std::uint32_t nearest[32][capacity];  ///< The answers, for the wanted kinds.

  WITS_DETAIL_INLINE void set(unsigned i, EntityId id, const Body& body, Kinds kinds,
                              const Acuity& acuity) {
    ids[i] = id.value();
    x[i] = body.position.x;
    y[i] = body.position.y;
    z[i] = body.position.z;
    facing_x[i] = body.facing.x;
    facing_y[i] = body.facing.y;
    facing_z[i] = body.facing.z;
    cone[i] = acuity.cone_for(body.facing);
    sight[i] = acuity.sight;
    hearing[i] = acuity.hearing;
    own_kinds[i] = kinds.bits;
  }
};

}  // namespace wits::detail
