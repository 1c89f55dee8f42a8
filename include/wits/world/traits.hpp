// How an engine's vectors and handles convert to the library's, and back.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <wits/core/id.hpp>
#include <wits/core/vec.hpp>

namespace wits {

/// Which of an engine's axes points up.
enum class Up : std::uint8_t {
  y,  ///< The engine's (x, y, z) is the library's (x, -z, y).
  z,  ///< As in the library, and for any 2D game.
};

/// The engine's axes and unit of length. The default also suits a 2D game in metres.
struct Space {
  Up up = Up::z;              ///< The vertical axis.
  float units_per_metre = 1;  ///< 100 for centimetres.
};

/// Reads and builds an engine's vector, in the engine's own axes and units. It works as it is for
/// any type with members `x`, `y` and perhaps `z`. Specialise it for others.
template <class Vector>
struct VectorTraits {
  /// The vector's three numbers, with zero for a missing z.
  static constexpr Vec3 read(const Vector& v) {
    if constexpr (requires { +v.x, +v.y, +v.z; }) {
      return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    } else if constexpr (requires { +v.x, +v.y; }) {
      return {static_cast<float>(v.x), static_cast<float>(v.y), 0};
    } else {
      static_assert(sizeof(Vector) == 0,
                    "wits: this Vector has no members x and y; specialise wits::VectorTraits with "
                    "`static Vec3 read(const Vector&)` and `static Vector make(Vec3)`");
      return {};
    }
  }

  /// The inverse of `read`.
  static constexpr Vector make(Vec3 from) {
    Vector v{};
    if constexpr (requires { v.x = from.x, v.y = from.y; }) {
      v.x = from.x;
      v.y = from.y;
    }
    if constexpr (requires { v.z = from.z; }) v.z = from.z;
    return v;
  }
};

/// Packs an engine's handle into an EntityId. It works as it is for integers, enums and structs of
/// four or eight bytes without padding. Specialise it for others.
template <class Handle>
struct HandleTraits {
 private:
  static constexpr bool is_number = std::is_integral_v<Handle> || std::is_enum_v<Handle>;
  static constexpr bool is_packed = std::is_class_v<Handle> &&
                                    std::has_unique_object_representations_v<Handle> &&
                                    (sizeof(Handle) == 4 || sizeof(Handle) == 8);
  using Bits = std::conditional_t<sizeof(Handle) == 4, std::uint32_t, std::uint64_t>;

  // In a function, so that the class stays valid and there is one error.
  static constexpr bool packs() {
    static_assert(is_number || is_packed,
                  "wits: this Handle cannot be stored or saved as it is; use an index with a "
                  "generation, or specialise wits::HandleTraits with `static EntityId "
                  "to_id(Handle)` and `static Handle from_id(EntityId)`");
    return is_packed;
  }

 public:
  /// Different handles must give different ids.
  static constexpr EntityId to_id([[maybe_unused]] Handle handle) {
    if constexpr (is_number)
      return EntityId(static_cast<std::uint64_t>(handle));
    else if constexpr (packs())
      return EntityId(std::bit_cast<Bits>(handle));
    else
      return {};
  }

  /// The inverse of `to_id`.
  static constexpr Handle from_id([[maybe_unused]] EntityId id) {
    if constexpr (is_number)
      return static_cast<Handle>(id.value());
    else if constexpr (packs())
      return std::bit_cast<Handle>(static_cast<Bits>(id.value()));
    else
      return {};
  }
};

/// An engine's vector in the library's axes and metres.
template <class Engine>
constexpr Vec3 from_engine(const typename Engine::Vector& vector) {
  Vec3 v = VectorTraits<typename Engine::Vector>::read(vector);
  if constexpr (Engine::space.up == Up::y) v = {v.x, -v.z, v.y};
  if constexpr (Engine::space.units_per_metre != 1) v = v / Engine::space.units_per_metre;
  return v;
}

/// One of the library's vectors in an engine's type, axes and units.
template <class Engine>
constexpr typename Engine::Vector to_engine(Vec3 v) {
  if constexpr (Engine::space.units_per_metre != 1) v = v * Engine::space.units_per_metre;
  if constexpr (Engine::space.up == Up::y) v = {v.x, v.z, -v.y};
  return VectorTraits<typename Engine::Vector>::make(v);
}

namespace detail {

/// An adapter may say which handle means nobody: `static constexpr Handle nobody = entt::null;`.
template <class Engine>
concept NamesNobody =
    std::is_pointer_v<decltype(&Engine::nobody)> && std::is_const_v<decltype(Engine::nobody)> &&
    std::is_convertible_v<decltype(Engine::nobody), typename Engine::Handle>;

}  // namespace detail

/// An engine's handle as an id: `from_engine<Adapter>(handle)`.
template <class Engine>
constexpr EntityId from_engine(const typename Engine::Handle& handle) {
  if constexpr (detail::NamesNobody<Engine>) {
    using Traits = HandleTraits<typename Engine::Handle>;
    if (Traits::to_id(handle) == Traits::to_id(Engine::nobody)) return {};
  }
  return HandleTraits<typename Engine::Handle>::to_id(handle);
}

/// An id as an engine's handle: `to_engine<Adapter>(id)`.
template <class Engine>
constexpr typename Engine::Handle to_engine(EntityId id) {
  if constexpr (detail::NamesNobody<Engine>) {
    if (!id) return Engine::nobody;
  }
  return HandleTraits<typename Engine::Handle>::from_id(id);
}

}  // namespace wits
