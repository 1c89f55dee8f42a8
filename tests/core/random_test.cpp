#include <doctest/doctest.h>
#include <array>
#include <cmath>
#include <set>
#include <wits/core/random.hpp>

namespace {
namespace random_test {

using wits::Random;

TEST_CASE("the mixer gives SplitMix64's first output for seed zero") {
  CHECK(wits::detail::mix(wits::detail::golden_gamma) == 0xE220A8397B1DCDAFULL);
}

TEST_CASE("the numbers for a seed never change, because saves and replays depend on them") {
  Random random(1, 2, 3);
  CHECK(random.bits() == 0xF0EC22D51CF39508ULL);
  CHECK(random.bits() == 0xD4B87CFBB512A8DAULL);
}

TEST_CASE("neighbouring seeds, streams, ticks and draws share no number") {
  std::set<std::uint64_t> seen;
  for (std::uint64_t i = 0; i < 512; ++i) {
    Random random(i % 8, i / 8 % 8, i / 64);
    for (int draw = 0; draw < 8; ++draw) seen.insert(random.bits());
  }
  CHECK(seen.size() == 512 * 8);
}

TEST_CASE("draws are in range and evenly spread") {
  Random random(7);
  std::array<int, 5> whole = {};
  std::array<int, 5> real = {};
  int lucky = 0;
  for (int draw = 0; draw < 10'000; ++draw) {
    ++whole.at(random.below(5));
    ++real.at(static_cast<std::size_t>(std::floor(random.uniform(-2, 3)) + 2));
    lucky += random.chance(0.2F) ? 1 : 0;
  }
  for (const int count : whole) CHECK(std::abs(count - 2000) < 160);
  for (const int count : real) CHECK(std::abs(count - 2000) < 160);
  CHECK(std::abs(lucky - 2000) < 160);
}

TEST_CASE("directions are level, of unit length and favour no side") {
  Random random(7);
  wits::Vec3 sum;
  for (int draw = 0; draw < 2000; ++draw) {
    const wits::Vec3 direction = random.direction();
    REQUIRE(std::abs(length(direction) - 1) < 1e-5F);
    sum += direction;
  }
  CHECK(sum.z == 0);
  CHECK(length(sum) < 130);
}

}  // namespace random_test
}  // namespace
