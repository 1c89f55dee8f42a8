#include <doctest/doctest.h>
#include <memory>
#include <wits/core/result.hpp>
#include "support/misuse.hpp"

namespace {
namespace result_test {

using wits::Result;

TEST_CASE("a result hands over its value, even one that cannot be copied") {
  Result<std::unique_ptr<int>> result = std::make_unique<int>(3);
  REQUIRE(static_cast<bool>(result));
  CHECK(**result == 3);
  const std::unique_ptr<int> taken = *std::move(result);
  CHECK(*taken == 3);
}

TEST_CASE("a failed result is false and carries its cause") {
  const Result<int> failed = wits::detail::error({"map:", "3", ": too wide"});
  CHECK_FALSE(static_cast<bool>(failed));
  CHECK(failed.error().message == "map:3: too wide");
}

TEST_CASE("a result without a value fails only when given an error, even an empty one") {
  CHECK(static_cast<bool>(Result<>()));
  CHECK_FALSE(static_cast<bool>(Result<>(wits::Error{})));
}

TEST_CASE("the assert hook hears only of what does not hold, and the caller can back out") {
  CHECK(test::misuse_of([] { CHECK(wits::detail::expect(true, "fine")); }).empty());
  CHECK(test::misuse_of([] { CHECK_FALSE(wits::detail::expect(false, "wrong")); }) == "wrong");
}

}  // namespace result_test
}  // namespace
