#include "support/jobs/jobs.hpp"
#include <doctest/doctest.h>
#include <vector>

namespace {
namespace jobs_test {

TEST_CASE("ranges cover each index once on any number of threads") {
  for (const int threads : {1, 8}) {
    std::vector<int> visits(1001);
    example::Jobs(threads).for_ranges(visits.size(), [&](std::size_t first, std::size_t last) {
      for (; first < last; ++first) ++visits[first];
    });
    CHECK(visits == std::vector<int>(1001, 1));
  }
}

}  // namespace jobs_test
}  // namespace
