#include <doctest/doctest.h>
#include "stage.hpp"

namespace {
namespace think_order_test {

using namespace stage;

template <int Step>
struct Counter : AIPlayer<Counter<Step>, Keys<>, Actions<>> {
  static constexpr Senses senses{};
  int total = 0;

  void analyze_world(const Percepts& /*seen*/) { total += Step; }
  void choose_action(auto& /*choice*/) const {}
};

TEST_CASE("an order that is kept from tick to tick follows every change in who thinks") {
  Indexed world;
  AISystem<Indexed, Counter<1>, Counter<100>> ai(every_tick);
  const EntityId first = world.add({test::sheep}), second = world.add({test::sheep});
  ai.spawn(world, first, Counter<1>{});
  ai.tick(world);

  SUBCASE("another species in the same place") {
    ai.despawn(world, first);
    const auto* const hundreds = ai.spawn(world, first, Counter<100>{});
    ai.tick(world);
    CHECK(hundreds->total == 100);
  }
  SUBCASE("as many, in other places") {
    const auto* const other = ai.spawn(world, second, Counter<1>{});
    ai.despawn(world, first);
    ai.tick(world);
    CHECK(other->total == 1);
  }
  SUBCASE("the same, after a pause") {
    ai.set_paused(true);
    ai.tick(world);
    ai.set_paused(false);
    ai.tick(world);
    CHECK(ai.get<Counter<1>>(first)->total == 2);
  }
}

}  // namespace think_order_test
}  // namespace
