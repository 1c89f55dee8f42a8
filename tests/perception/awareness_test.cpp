#include <doctest/doctest.h>
#include <wits/perception/awareness.hpp>

namespace {
namespace awareness_test {

using namespace wits;

float seconds_to_alert(float metres, float step) {
  Awareness awareness;
  const Sighting seen{.distance = metres};
  float seconds = step;
  while (!awareness.update(&seen, step)) seconds += step;
  return seconds;
}

TEST_CASE("awareness builds more slowly from afar, whatever the think rate") {
  for (const float step : {0.5F, 1.0F / 64}) {
    CHECK(seconds_to_alert(0, step) == 1);
    CHECK(seconds_to_alert(5, step) == 1);
    CHECK(seconds_to_alert(10, step) == 2);
  }
}

TEST_CASE("a glimpse does not alert, and an alert lasts until awareness has faded") {
  Awareness awareness;
  const Sighting seen{.distance = 1};
  CHECK_FALSE(awareness.update(&seen, 0.5F));
  CHECK_FALSE(awareness.update(nullptr, 1));
  CHECK(awareness.level == 0.25F);
  CHECK(awareness.update(&seen, 100));
  CHECK(awareness.update(nullptr, 3.5F));
  CHECK_FALSE(awareness.update(nullptr, 0.5F));
}

TEST_CASE("awareness with times of zero is instant") {
  Awareness awareness{.rise_seconds = 0, .fade_seconds = 0, .at_distance = 0};
  const Sighting seen{};
  CHECK(awareness.update(&seen, 0.01F));
  CHECK_FALSE(awareness.update(nullptr, 0.01F));
}

}  // namespace awareness_test
}  // namespace
