#include <doctest/doctest.h>
#include <algorithm>
#include <atomic>
#include <functional>
#include <thread>
#include <wits/system/ai_system.hpp>
#include "support/flock.hpp"
#include "tbb_ranges.hpp"

namespace {
namespace ranges_test {

using namespace wits;
using Think = std::function<void(std::size_t first, std::size_t last)>;
using Spread = std::function<void(std::size_t count, const Think& think)>;

/// A digest of every intent of a run in which `spread` deals out each tick's reading of bodies, and
/// its thinks.
std::uint64_t run(const Spread& spread) {
  test::FlockWorld world;
  AISystem<test::FlockWorld, test::Ewe, test::Hunter> ai(
      {.tick_seconds = 0.1F, .distant_think_seconds = 0.3F, .dormant_distance = 130});
  world.populate(ai, 1000, 120);
  // Enough for several jobs to read, far from any creature.
  for (int i = 0; i < 3500; ++i) world.add({test::grass, {static_cast<float>(i), -200}});
  for (std::uint64_t tick = 0; tick < 30; ++tick) {
    spread(ai.begin_parallel(world, spread),
           [&](std::size_t first, std::size_t last) { ai.think(world, first, last); });
    ai.commit(world);
    world.step(ai);
    world.remove(EntityId(tick * 7));
  }
  CHECK(world.bites > 100);
  CHECK(ai.size() < 1000);
  return world.digest;
}

std::uint64_t on_one_thread() {
  static const std::uint64_t digest =
      run([](std::size_t count, const Think& think) { think(0, count); });
  return digest;
}

TEST_CASE("ranges of any size, last first, give the same result") {
  Random random(1);
  CHECK(run([&](std::size_t last, const Think& think) {
          while (last != 0) {
            const std::size_t first = last - std::min<std::size_t>(last, random.below(90));
            think(first, std::exchange(last, first));
          }
        }) == on_one_thread());
}

TEST_CASE("plain threads give the same result") {
  for (const std::size_t threads : {2U, 8U}) {
    CHECK(run([&](std::size_t count, const Think& think) {
            // Dealt in turn, so that every thread has work even on one core, and neighbours differ.
            const auto work = [&](std::size_t turn) {
              for (std::size_t first = turn * 13; first < count; first += threads * 13)
                think(first, std::min(first + 13, count));
            };
            std::vector<std::thread> pool;
            pool.reserve(threads);
            for (std::size_t turn = 0; turn < threads; ++turn) pool.emplace_back(work, turn);
            for (std::thread& thread : pool) thread.join();
          }) == on_one_thread());
  }
}

// ThreadSanitizer cannot see inside oneTBB, so these repeat the two orderings that parallel_for
// promises: its ranges start after the call, and end before the return. They do not order one
// range against another, so a race between ranges still shows.
std::atomic<const Think*> handed_over = nullptr;
std::atomic<std::size_t> handed_back = 0;

TEST_CASE("oneTBB gives the same result") {
  CHECK(run([](std::size_t count, const Think& think) {
          handed_back = 0;
          handed_over.store(&think, std::memory_order_release);
          test::tbb_ranges(count, [](std::size_t first, std::size_t last) {
            (*handed_over.load(std::memory_order_acquire))(first, last);
            handed_back.fetch_add(last - first, std::memory_order_release);
          });
          CHECK(handed_back.load(std::memory_order_acquire) == count);
        }) == on_one_thread());
}

}  // namespace ranges_test
}  // namespace
