// Trees, plans and layers do not depend on how thinks are dealt out.
#include <doctest/doctest.h>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>
#include "routine/troupe.hpp"

namespace {
namespace routines_test {

std::uint64_t run(std::size_t threads) {
  troupe::Fair fair(70);
  for (int tick = 0; tick < 50; ++tick) {
    const std::size_t count = fair.ai.begin(fair.world);
    std::vector<std::thread> pool;
    pool.reserve(threads);
    for (std::size_t turn = threads; turn-- != 0;)
      pool.emplace_back([&, turn] {
        fair.ai.think(fair.world, count * turn / threads, count * (turn + 1) / threads);
      });
    for (std::thread& thread : pool) thread.join();
    fair.ai.commit(fair.world);
    fair.world.step(fair.ai);
  }
  CHECK(fair.coins() > 20);
  return fair.hash();
}

TEST_CASE("creatures with trees, plans and layers do the same on any number of threads") {
  const std::uint64_t alone = run(1);
  CHECK(run(2) == alone);
  CHECK(run(7) == alone);
}

}  // namespace routines_test
}  // namespace
