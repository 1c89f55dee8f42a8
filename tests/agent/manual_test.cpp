// The manual's guard does what its page says.
#include <doctest/doctest.h>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>

namespace {
namespace manual_test {

#include "agent/manual/guard.hpp"

/// How long a guard at the origin takes to give chase, or `forever`.
float seconds_to_chase(Kinds kinds, float metres, bool night) {
  Keep keep;
  keep.night = night;
  AISystem<Keep, Guard> ai({.tick_seconds = 0.1F});
  const EntityId body = keep.add({});
  ai.spawn(keep, body, Guard{});
  keep.add({.kinds = kinds, .position = {metres, 0}});
  while (ai.clock().now < 200) {
    ai.tick(keep);
    if (ai.get<Guard>(body)->running<Chase>()) return ai.clock().seconds_since(0);
  }
  return forever;
}

TEST_CASE("the manual's guard takes twice as long over a thief who is twice as far away") {
  CHECK(seconds_to_chase(thief, 5, false) == doctest::Approx(2).epsilon(0.1));
  CHECK(seconds_to_chase(thief, 10, false) == doctest::Approx(4).epsilon(0.1));
}

TEST_CASE("the manual's guard sees less far at night") {
  CHECK(seconds_to_chase(thief, 10, true) == forever);
  CHECK(seconds_to_chase(thief, 7, true) < forever);
}

TEST_CASE("the manual's guard overlooks a thief who hides, unless he is very near") {
  CHECK(seconds_to_chase(thief | hiding, 3, false) == forever);
  CHECK(seconds_to_chase(thief | hiding, 1.5F, false) < forever);
}

}  // namespace manual_test
}  // namespace
