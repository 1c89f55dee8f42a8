// Formations: where each child of a node stands.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/core/fields.hpp>
#include <wits/core/vec.hpp>

namespace wits {

/// The shape of a Formation.
enum class Shape : std::uint8_t {
  none,    ///< The children have no stations.
  line,    ///< Side by side, one rank behind the centre.
  wedge,   ///< A V, with the centre at its tip.
  column,  ///< In single file behind the centre.
  ring,    ///< Round the centre.
};

/// Where each child of a node stands. Slots are dealt in the children's order, and again whenever
/// one joins or is lost. When it turns about they are dealt from the other end. Each child finds
/// its own in Context::station.
struct Formation {
  Shape shape = Shape::none;  ///< How the slots lie.
  float spacing = 2;          ///< Between neighbours, in metres.
  /// Without one, it moves and turns with the node's body; with no body, with the node's own
  /// station.
  std::optional<Point> centre{};
  Vec3 facing{1, 0, 0};  ///< Used with `centre`.

  /// Slot `index` of `count`: how far ahead of the centre, and how far to its left. No slot is on
  /// the centre, and neighbours in the order are neighbours on the ground, so nobody crosses when
  /// the slots are dealt again.
  constexpr Vec2 offset(std::uint32_t index, std::uint32_t count) const {
    const auto i = static_cast<float>(index);
    const auto n = static_cast<float>(detail::greater(count, 1U));
    switch (shape) {
      case Shape::line:
        return Vec2{-1, (n - 1) / 2 - i} * spacing;
      case Shape::wedge: {
        const auto left_wing = static_cast<float>((count + 1) >> 1U);
        const float side = i < left_wing ? left_wing - i : left_wing - i - 1;
        return Vec2{side < 0 ? side : -side, side} * spacing;
      }
      case Shape::column:
        return {-(i + 1) * spacing, 0};
      case Shape::ring:
        return rotated(Vec2{spacing * detail::greater(1.0F, n / (2 * detail::pi)), 0}, 360 * i / n);
      case Shape::none:
        break;
    }
    return {};
  }

  WITS_FIELDS(shape, spacing, centre, facing)
};

}  // namespace wits
