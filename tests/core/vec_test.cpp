#include <doctest/doctest.h>
#include <limits>
#include <wits/core/vec.hpp>

namespace {
namespace vec_test {

using wits::Vec2;
using wits::Vec3;

TEST_CASE("vectors add, scale and measure") {
  CHECK((Vec3{1, 2, 3} + Vec3{4, 6, 8} * 2 - Vec3{2, 4, 8} / 2) == Vec3{8, 12, 15});
  CHECK((-Vec2{1, 2} + Vec2{4, 6} * 2 - Vec2{2, 4} / 2) == Vec2{6, 8});
  CHECK(distance(Vec3{1, 1, 1}, Vec3{3, 4, 7}) == 7);
  CHECK(distance(Vec2{1, 1}, Vec2{4, 5}) == 5);
}

TEST_CASE("a positive turn goes from x towards y, to the left, and keeps the height") {
  CHECK(rotated(Vec3{2, 0, 5}, 90) == Vec3{0, 2, 5});
  CHECK(rotated(Vec2{0, 2}, 90) == Vec2{-2, 0});
  CHECK(cross(Vec2{1, 0}, Vec2{0, 1}) == 1);
}

TEST_CASE("a vector with no direction normalises to the fallback") {
  CHECK(normalized(Vec3{0, 0, -4}) == Vec3{0, 0, -1});
  CHECK(normalized(Vec2{0, 4}) == Vec2{0, 1});
  for (const float x : {0.0F, 1e-20F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
    CHECK(normalized(Vec3{x, 0, 0}, {0, 1, 0}) == Vec3{0, 1, 0});
    CHECK(normalized(Vec2{x, 0}, {0, 1}) == Vec2{0, 1});
  }
}

TEST_CASE("a point converts to and from a vector") {
  const wits::Point point = wits::Point{1, 2} + Vec3{0, 0, 3};
  CHECK(point == Vec3{1, 2, 3});
  CHECK(lifted(ground(point), 9) == Vec3{1, 2, 9});
}

}  // namespace vec_test
}  // namespace
