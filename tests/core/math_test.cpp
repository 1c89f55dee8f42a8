#include <doctest/doctest.h>
#include <cmath>
#include <limits>
#include <numbers>
#include <wits/core/detail/math.hpp>
#include <wits/core/time.hpp>

namespace {
namespace math_test {

namespace detail = wits::detail;

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

TEST_CASE("sine and cosine are within a millionth, and exact at right angles") {
  double worst = 0;
  for (int eighths = -8 * 720; eighths <= 8 * 720; ++eighths) {
    const float degrees = static_cast<float>(eighths) / 8;
    const double radians = eighths * std::numbers::pi / (8 * 180);
    worst = std::fmax(worst, std::abs(detail::sin_degrees(degrees) - std::sin(radians)));
    worst = std::fmax(worst, std::abs(detail::cos_degrees(degrees) - std::cos(radians)));
  }
  CHECK(worst < 1e-6);
  CHECK(detail::sin_degrees(90) == 1);
  CHECK(detail::sin_degrees(-180) == 0);
  CHECK(detail::cos_degrees(180) == -1);
  CHECK(detail::cos_degrees(270) == 0);
}

TEST_CASE("the sine of a wild angle is still a sine") {
  for (const float degrees : {nan, infinity, -infinity, 1e30F}) {
    CHECK(std::abs(detail::sin_degrees(degrees)) <= 1);
  }
}

TEST_CASE("rounding down is right below zero and safe for any float") {
  CHECK(detail::floor_to_int(1.9F) == 1);
  CHECK(detail::floor_to_int(-0.1F) == -1);
  CHECK(detail::floor_to_int(-2) == -2);
  CHECK(detail::floor_to_int(infinity) == 1'000'000'000);
  CHECK(detail::floor_to_int(nan) == -1'000'000'000);
}

TEST_CASE("only NaN and the infinities are not finite") {
  CHECK(detail::finite(0));
  CHECK(detail::finite(std::numeric_limits<float>::lowest()));
  CHECK_FALSE(detail::finite(nan));
  CHECK_FALSE(detail::finite(-infinity));
}

TEST_CASE("a clock rounds seconds to the nearest tick, within bounds") {
  const wits::Clock clock{.now = 3, .tick_seconds = 0.25F};
  CHECK(clock.ticks(0.6F) == 2);
  CHECK(clock.ticks(0.65F) == 3);
  CHECK(clock.ticks(-1) == 0);
  CHECK(clock.ticks(nan) == 0);
  CHECK(clock.ticks(infinity) == 1'000'000'000);
}

TEST_CASE("a clock measures across the wrap of its ticks") {
  const wits::Clock clock{.now = 3, .tick_seconds = 0.25F};
  CHECK(clock.seconds_since(1) == 0.5F);
  CHECK(clock.seconds_since(~wits::Tick{0}) == 1);
}

}  // namespace math_test
}  // namespace
