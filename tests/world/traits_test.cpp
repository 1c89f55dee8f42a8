#include <doctest/doctest.h>
#include <array>
#include <cstdint>
#include <wits/world/traits.hpp>

template <>
struct wits::VectorTraits<std::array<double, 3>> {
  static Vec3 read(const std::array<double, 3>& v) {
    return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
  }
  static std::array<double, 3> make(Vec3 v) { return {v.x, v.y, v.z}; }
};

namespace {
namespace traits_test {

using namespace wits;

template <class V, Up Axis = Up::z, int Units = 1, class H = int>
struct Engine {
  using Vector = V;
  using Handle = H;
  static constexpr Space space{Axis, Units};
};

TEST_CASE("a Y-up engine's height becomes z, and left stays left") {
  using YUp = Engine<Vec3, Up::y>;
  CHECK(from_engine<YUp>(Vec3{1, 2, 3}) == Vec3{1, -3, 2});
  CHECK(to_engine<YUp>(Vec3{1, -3, 2}) == Vec3{1, 2, 3});
  // In right-handed Y-up axes, -z is to the left of x.
  CHECK(cross(ground(from_engine<YUp>(Vec3{1, 0, 0})), ground(from_engine<YUp>(Vec3{0, 0, -1}))) >
        0);
}

TEST_CASE("a 2D engine's vectors lie on the ground") {
  using Pixels = Engine<Vec2, Up::z, 32>;
  CHECK(from_engine<Pixels>(Vec2{64, -16}) == Vec3{2, -0.5F, 0});
  CHECK(to_engine<Pixels>(Vec3{2, -0.5F, 9}) == Vec2{64, -16});
}

TEST_CASE("any vector type converts through its traits, in any unit") {
  using Triple = std::array<double, 3>;
  using Centimetres = Engine<Triple, Up::z, 100>;
  CHECK(from_engine<Centimetres>(Triple{150, -200, 25}) == Vec3{1.5F, -2, 0.25F});
  CHECK(to_engine<Centimetres>(Vec3{1.5F, -2, 0.25F}) == Triple{150, -200, 25});
}

template <class H>
bool survives(H handle) {
  using With = Engine<Vec3, Up::z, 1, H>;
  const EntityId id = from_engine<With>(handle);
  return id && to_engine<With>(id) == handle;
}

template <class Half>
struct Packed {
  Half index, generation;
  bool operator==(const Packed&) const = default;
};

TEST_CASE("integers, enums and packed structs are handles as they are") {
  enum class Entity : std::uint32_t {};
  CHECK(survives(0));
  CHECK(survives(-7));
  CHECK(survives(std::uint16_t{0xFFFF}));
  CHECK(survives(Entity{0xFFFFFFFF}));
  CHECK(survives(Packed<std::uint16_t>{0xFFFF, 0xFFFF}));
  CHECK(survives(Packed<std::uint32_t>{5, 0xFFFFFFFF}));
}

struct NullTag {
  constexpr operator int() const { return 7; }
};
struct WithNullTag : Engine<Vec3, Up::z, 1, int> {
  static constexpr NullTag nobody{};
};

TEST_CASE("the handle of nobody may be any constant that converts to one, as entt::null does") {
  CHECK(!from_engine<WithNullTag>(7));
  CHECK(from_engine<WithNullTag>(8) == EntityId(8));
  CHECK(to_engine<WithNullTag>(EntityId{}) == 7);
}

TEST_CASE("a reused slot has another id") {
  using Traits = HandleTraits<Packed<std::uint32_t>>;
  CHECK(Traits::to_id({5, 1}) != Traits::to_id({5, 2}));
}

}  // namespace traits_test
}  // namespace
