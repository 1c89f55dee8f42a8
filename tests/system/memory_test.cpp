#include <doctest/doctest.h>
#include <cstdlib>
#include <new>
#include <wits/system/ai_system.hpp>
#include "support/counting_memory.hpp"
#include "support/flock.hpp"

namespace {
namespace memory_test {
std::size_t calls_to_new = 0;
}  // namespace memory_test
}  // namespace

[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++memory_test::calls_to_new;
  return std::malloc(bytes + 1);
}
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  void* const block = operator new(bytes, std::nothrow);
  if (block == nullptr) std::abort();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept {
  std::free(block);
}

namespace {
namespace memory_test {

using namespace wits;
using System = AISystem<test::FlockWorld, test::Ewe, test::Hunter>;

constexpr Config config{.tick_seconds = 0.05F, .dormant_distance = 120};

/// The player paces to and fro, so that creatures keep waking and falling dormant.
void run(System& ai, test::FlockWorld& world, int ticks) {
  for (int i = 0; i < ticks; ++i) {
    world.all.back().position = rotated(Vec3{40, 0, 0}, static_cast<float>(ai.clock().now) * 3.6F);
    ai.tick(world);
    world.step(ai);
  }
}

TEST_CASE("a steady tick allocates nothing") {
  test::CountingMemory memory;
  {
    test::FlockWorld world;
    System ai(config, &memory);
    world.populate(ai, 500, 150);
    run(ai, world, 200);
    const std::size_t before = memory.allocations + calls_to_new;
    const std::size_t bites = world.bites;
    run(ai, world, 200);
    const std::size_t after = memory.allocations + calls_to_new;
    CHECK(after == before);
    CHECK(world.bites > bites);
  }
  CHECK(memory.bytes_in_use == 0);
}

TEST_CASE("all memory comes from the caller's resource") {
  std::vector<std::byte> room(std::size_t{4} << 20U);
  std::pmr::monotonic_buffer_resource memory(room.data(), room.size(),
                                             std::pmr::null_memory_resource());
  test::FlockWorld world;
  world.all.reserve(301);
  world.living.reserve(301);
  test::CountingMemory fallback;
  std::pmr::memory_resource* const usual = std::pmr::set_default_resource(&fallback);
  const std::size_t before = calls_to_new;
  {
    System ai(config, &memory);
    world.populate(ai, 300, 150);
    run(ai, world, 20);
    ai.wake(world.living[1]);
    ai.despawn(world, world.living[0]);
    System moved = std::move(ai);
    run(moved, world, 20);
  }
  const std::size_t after = calls_to_new;
  std::pmr::set_default_resource(usual);
  CHECK(after == before);
  CHECK(fallback.allocations == 0);
  CHECK(world.bites > 0);
}

TEST_CASE("a place that one species has left is used by another, without growth") {
  test::CountingMemory memory;
  test::FlockWorld world;
  System ai(config, &memory);
  for (int i = 0; i < 200; ++i) world.add({test::sheep});
  std::size_t bytes[6] = {};
  for (std::size_t round = 0; round < 6; ++round) {
    for (const EntityId id : world.living) {
      REQUIRE((round % 2 == 0 ? ai.spawn(world, id, test::Ewe{}) != nullptr
                              : ai.spawn(world, id, test::Hunter{}) != nullptr));
    }
    CHECK((ai.get<test::Ewe>(world.living[0]) != nullptr) == (round % 2 == 0));
    ai.tick(world);
    for (const EntityId id : world.living) ai.despawn(world, id);
    bytes[round] = memory.bytes_in_use;
  }
  CHECK(bytes[5] == bytes[3]);
}

}  // namespace memory_test
}  // namespace
