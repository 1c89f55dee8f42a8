#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <wits/save/save.hpp>
#include "imgui/yard.hpp"
#include "support/counting_memory.hpp"

namespace {
namespace live_inspector_test {

using namespace yard;

std::atomic<int> clock_reads = 0;
/// A microsecond passes at each reading.
double counting_clock() { return ++clock_reads * 1e-6; }

void populate(Yard& yard) {
  Random random(3);
  const auto spot = [&] { return Point{random.uniform(0, 30), random.uniform(0, 30)}; };
  Ewe dreamer;
  dreamer.daydreams = 0.3F;  // Its veto draws random numbers.
  for (int i = 0; i < 4; ++i) {
    yard.add(dreamer, spot());
    yard.add(Sentry{}, spot());
    yard.add(Woodcutter{}, spot());
  }
  for (int i = 0; i < 9; ++i) yard.world.add({i % 3 == 0 ? test::wolf : test::grass, spot()});
}

TEST_CASE("a game has the same hash on every tick, whoever is picked and whatever is drawn") {
  for (const LiveInspectorConfig& config :
       {LiveInspectorConfig{}, {.clock_seconds = counting_clock}, {.record_all_up_to = 100}}) {
    Screen screen;
    Yard plain;
    Yard shown(config);
    populate(plain);
    populate(shown);
    for (std::uint64_t tick = 0; tick < 60; ++tick) {
      if (tick % 3 == 0) shown.inspector.select(EntityId(tick / 3 % 13));
      screen.frame([&] {
        for (std::uint8_t i = 0; i <= static_cast<std::uint8_t>(Panel::query); ++i)
          imgui::panel(shown.look(), static_cast<Panel>(i));
      });
      const std::size_t due = shown.ai.begin(shown.world, shown.inspector);
      std::thread helper([&] { shown.ai.think(shown.world, 0, due / 2, shown.inspector); });
      shown.ai.think(shown.world, due / 2, due, shown.inspector);
      helper.join();
      shown.ai.commit(shown.world, shown.inspector);
      shown.world.step(shown.ai);
      plain.run(1, Observer{});
      REQUIRE(state_hash(shown.ai) == state_hash(plain.ai));
    }
    CHECK(shown.world.intents == plain.world.intents);
  }
}

TEST_CASE("creatures that are not selected take no memory and no reading of the clock") {
  const auto allocations_with = [](int others) {
    test::CountingMemory memory;
    LiveInspector inspector({.clock_seconds = counting_clock}, &memory);
    Yard yard;
    inspector.select(yard.add(Woodcutter{}));
    for (int i = 0; i < others; ++i) yard.add(Ewe{}, {100, 0});
    yard.run(5, inspector);
    return memory.allocations;
  };
  clock_reads = 0;
  CHECK(allocations_with(300) == allocations_with(0));
  CHECK(clock_reads == 0);
}

struct Spy : AIPlayer<Spy, Keys<>, Actions<Wait>> {
  static constexpr Senses senses{};
  int thinks = 0, observed = 0;

  void analyze_world(const Percepts& /*seen*/) {
    ++thinks;
    observed += detail::core_of(context()).observer.code != nullptr ? 1 : 0;
  }
  static void choose_action(auto& choice) { choice.otherwise(Wait{}); }
};

TEST_CASE("only the selected creature thinks under the observer, wherever its turn comes") {
  test::World world;
  AISystem<test::World, Spy> ai({.tick_seconds = 0.1F});
  LiveInspector inspector;
  for (int i = 0; i < 5; ++i) ai.spawn(world, world.add({}), Spy{});
  ai.tick(world, inspector);
  for (const EntityId id : world.bodies()) {
    inspector.select(id);
    ai.tick(world, inspector);
  }
  ai.for_each_creature([](EntityId /*id*/, const Spy& spy) {
    CHECK(spy.thinks == 6);
    CHECK(spy.observed == 1);
  });
}

TEST_CASE("each species is timed by the engine's clock, but only while that panel shows") {
  Screen screen;
  Yard yard({.clock_seconds = counting_clock});
  for (int i = 0; i < 3; ++i) yard.add(Ewe{});
  const EntityId woodcutter = yard.add(Woodcutter{});
  CHECK_SHOWS(screen.read(yard, Panel::time), "This shows from the next tick.");
  yard.run(10);
  const std::string text = screen.read(yard, Panel::time);
  CHECK_SHOWS(text, "Thinks and commit: 9.0 us a tick");
  CHECK_SHOWS(text, "Ewe 3.0 us 1.0 us 1.0 us");
  CHECK_SHOWS(text, "Woodcutter 1.0 us 1.0 us 1.0 us");
  CHECK_SHOWS(text, "Over 10 ticks.");
  screen.click(yard, Panel::time, {100, Screen::middle_of_line(3) + 3 * ImGui::GetFontSize() + 4});
  CHECK(yard.inspector.selected() == woodcutter);

  yard.run(60);
  clock_reads = 0;
  yard.run(1);
  CHECK(clock_reads == 0);

  Yard clockless;
  CHECK_SHOWS(screen.read(clockless, Panel::time), "clock_seconds");
}

/// As a game's loop would.
void run_frames(Yard& yard, int frames) {
  for (int i = 0; i < frames; ++i) {
    if (!yard.inspector.paused()) yard.run(1);
  }
}

TEST_CASE("the buttons pause the game, and run one tick or up to the creature's next think") {
  Screen screen;
  Yard yard;
  yard.ai.set_config({.tick_seconds = 0.1F, .think_seconds = 0.5F});
  yard.inspector.select(yard.add(Ewe{}));
  const auto press = [&](float x) {
    screen.click(yard, Panel::controls, {x, 8});
    run_frames(yard, 10);
    return yard.ai.clock().now;
  };
  constexpr float pause = 20, step = 80, next_think = 140;
  run_frames(yard, 10);
  CHECK(press(pause) == 10);
  CHECK(press(step) == 11);
  const Tick thought = press(next_think);
  CHECK_SHOWS(screen.read(yard, Panel::why), fmt::format("Its choice at tick {}", thought - 1));
  CHECK(press(next_think) == thought + 5);
  CHECK(press(pause) == thought + 15);
}

TEST_CASE("the game can be made to pause on a change of action, or on a finding") {
  Screen screen;
  Yard yard;
  const EntityId ewe = yard.add(Ewe{});
  const EntityId other = yard.add(Ewe{}, {100, 0});
  yard.run(1);
  yard.inspector.select(ewe);
  screen.click(yard, Panel::controls, {250, 8});
  run_frames(yard, 3);
  CHECK(!yard.inspector.paused());
  yard.world.add({test::wolf, yard.world.position(ewe) + Vec3{1, 0, 0}});
  run_frames(yard, 10);
  CHECK(yard.ai.clock().now == 5);

  yard.inspector.set_paused(false);
  screen.click(yard, Panel::controls, {500, 8});
  yard.inspector.flag(other, "own", "It is lost.");
  CHECK(yard.inspector.paused());
  CHECK(yard.inspector.selected() == other);
}

}  // namespace live_inspector_test
}  // namespace
