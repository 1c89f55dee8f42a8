// A creature pays for none of this until it uses it, and then a steady tick allocates nothing.
#include <doctest/doctest.h>
#include <wits/save/snapshot.hpp>
#include "game/skirmish.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace cost_test {

using namespace troopers;

template <class Self>
struct Idler : AIPlayer<Self, Keys<>, Actions<Wait>> {
  static constexpr Senses senses{};
  static void analyze_world(const Percepts& /*seen*/) {}
  static void choose_action(auto& choice) { choice.otherwise(Wait{}); }
};
struct Deaf : Idler<Deaf> {};
struct Listener : Idler<Listener> {
  using Events = wits::Events<Hurt, Rally>;
};
static_assert(sizeof(Listener) == sizeof(Deaf));

/// The bytes that a system of `count` takes, after `use` has dealt with its first creature.
template <class Creature>
std::size_t bytes_for(int count, auto&& use) {
  test::CountingMemory memory;
  Yard yard;
  AISystem<Yard, Deaf, Listener> ai({.tick_seconds = 0.1F}, &memory);
  for (int i = 0; i < count; ++i) ai.spawn(yard, yard.add({.kinds = red}), Creature{});
  ai.tick(yard);
  use(ai, yard);
  for (int i = 0; i < 3; ++i) ai.tick(yard);
  return memory.bytes_in_use;
}

TEST_CASE("those who are never told, held or given anything take no room for it") {
  const auto nothing = [](auto& /*ai*/, Yard& /*yard*/) {};
  const auto everything = [](auto& ai, Yard& yard) {
    ai.set_hostile(red, blue);
    ai.tell(EntityId(0), Hurt{});
    ai.keep_awake(EntityId(0));
    ai.reserve(EntityId(0), EntityId(1));
    ai.interrupt(yard, EntityId(0));
  };
  CHECK(bytes_for<Listener>(640, nothing) == bytes_for<Deaf>(640, nothing));
  const auto extra = [&](int count) {
    return bytes_for<Listener>(count, everything) - bytes_for<Listener>(count, nothing);
  };
  CHECK(extra(128) > 0);
  CHECK(extra(1280) <= extra(128));
}

TEST_CASE("a skirmish that is played again allocates nothing") {
  test::CountingMemory memory;
  Skirmish game(&memory);
  game.muster(12);
  const Snapshot start(game.ai);
  const Yard yard = game.yard;
  const auto allocations_in_a_game = [&] {
    start.restore(game.ai);
    game.yard = yard;
    const std::size_t before = memory.allocations;
    for (int i = 0; i < 100; ++i) {
      game.ai.tell(EntityId(5), Hurt{});
      game.ai.interrupt(game.yard, EntityId(6 + static_cast<std::uint64_t>(i % 9)), 0.2F);
      game.tick();
    }
    return memory.allocations - before;
  };
  CHECK(allocations_in_a_game() > 0);
  CHECK(allocations_in_a_game() == 0);
}

}  // namespace cost_test
}  // namespace
