// The library's name for one of the engine's entities.
#pragma once

#include <bit>
#include <cstdint>

namespace wits {

/// The library's name for one of the engine's entities. Any 64 bits but all ones, which is the
/// default and means nobody. An engine that reuses slots must put a generation in its ids, or a
/// newcomer is mistaken for the entity that left.
class EntityId {
 public:
  /// Nobody.
  constexpr EntityId() = default;
  /// From its bits. To convert a handle, use `from_engine`.
  constexpr explicit EntityId(std::uint64_t bits) : halves_(std::bit_cast<Halves>(bits)) {}

  /// Its bits.
  constexpr std::uint64_t value() const { return std::bit_cast<std::uint64_t>(halves_); }
  /// False for nobody. A body that has died is still true.
  constexpr explicit operator bool() const { return value() != ~std::uint64_t{0}; }

  /// Whether both name the same entity.
  friend constexpr bool operator==(EntityId a, EntityId b) { return a.value() == b.value(); }
  /// Orders ids by their bits, as for a key of `std::map`.
  friend constexpr bool operator<(EntityId a, EntityId b) { return a.value() < b.value(); }

 private:
  // Aligned like a float, so that an id packs beside vectors without padding.
  struct Halves {
    std::uint32_t first = ~0U;
    std::uint32_t second = ~0U;
  };
  Halves halves_;
};

}  // namespace wits
