// A batch of creatures that look at the world together, and what the scan finds for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/perception/senses.hpp>

namespace wits::detail {

class BodyIndex;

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
  std::uint32_t wanted[capacity] = {};  ///< The kinds that each wants the nearest of.
  float beyond[capacity] = {};  ///< For a second look: the squared distance of the body refused.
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
    wanted[i] = acuity.nearest_only.bits;
  }

  /// As Acuity's tests of range and cone.
  WITS_DETAIL_INLINE bool has_in_view(unsigned i, Vec3 offset) const {
    const float squared = length_squared(offset);
    const float ahead = dot(offset, {facing_x[i], facing_y[i], facing_z[i]});
    const bool in_range = squared <= sight[i] * sight[i];
    const bool in_cone = ahead * magnitude(ahead) >= cone[i] * squared;
    return in_range & in_cone;
  }
};

/// Some of a batch, listed without a branch.
struct LookerList {
  LookerList() {}  // NOLINT(modernize-use-equals-default): that could clear all its room.

  std::uint32_t items[ScanBatch::capacity + 1];
  std::size_t size = 0;

  WITS_DETAIL_INLINE void add(unsigned item, bool wanted) {
    items[size] = item;
    size += static_cast<std::size_t>(wanted);
  }
};

/// Answers for every looker and wanted kind, or, given `again`, for those lookers and one kind.
using Scan = void (*)(ScanBatch&, const BodyIndex&, const LookerList* again, unsigned kind_number);

}  // namespace wits::detail
