// One file-driven creature type for all the tests of creature files, and a place for it to live.
#pragma once

#include <doctest/doctest.h>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/go_to.hpp>
#include <wits/actions/patrol.hpp>
#include <wits/actions/sequence.hpp>
#include <wits/actions/wait.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/data/creature_file.hpp>
#include <wits/system/ai_system.hpp>
#include "support/test_world.hpp"

namespace zoo {

using namespace wits;

struct Alarm : Key<Sighting> {};
struct Bites : Key<std::uint8_t> {};

enum class Tune : std::uint8_t { low, high };

/// A game's own action, with one field of each sort.
struct Sing {
  float volume = 1;
  std::int8_t verses = 1;
  Tune tune = Tune::low;
  Name song{};
  Kinds audience{};
  std::optional<Vec2> stage{};
  EntityId partner{};

  Status execute(Context& self) const {
    self.move_to({9, 9}, {.speed = volume});
    return Status::running;
  }

  WITS_FIELDS(volume, verses, tune, song, audience, stage, partner)
  Result<> after_load() const {
    if (verses == 13) return Error{"thirteen verses are unlucky"};
    return {};
  }
};

struct Animal : FileCreature<Animal, Keys<Predator, Target, Alarm, Bites>,
                             Actions<FleePredator, Chase, WanderSimple, Wait, Sing, Patrol, GoTo,
                                     Sequence<Wait, Sing>>> {};

using System = AISystem<test::World, Animal, BehaviorStateMachine>;

struct Zoo {
  Bestiary<Animal> bestiary{{{test::sheep, "sheep"}, {test::wolf, "wolf"}, {test::grass, "grass"}}};
  test::World world;
  System system{{.tick_seconds = 0.1F}};

  Zoo() = default;
  explicit Zoo(std::string_view text) { REQUIRE(load(text) == ""); }

  /// The error, if there is one.
  std::string load(std::string_view text) {
    return load_creature_file(bestiary, text, "zoo.toml").error().message;
  }

  EntityId spawn(std::string_view species, Point at = {}) {
    const EntityId id = world.add({.kinds = test::sheep, .position = at});
    system.spawn(world, id, *bestiary.create(species));
    return id;
  }
  EntityId wolf_at(Point at) { return world.add({.kinds = test::wolf, .position = at}); }

  Animal& operator[](EntityId id) { return *system.get<Animal>(id); }
  std::string doing(EntityId id) { return std::string((*this)[id].running_name()); }
  float speed(EntityId id) { return world[id].move.speed; }

  /// Nobody moves.
  void think(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) system.tick(world);
  }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      system.tick(world);
      world.step(system);
    }
  }
};

/// Why a file is refused, or nothing.
inline std::string refusal(std::string_view text) { return Zoo().load(text); }

inline std::string repeated(std::string_view piece, std::size_t times) {
  std::string all;
  while (times-- != 0) all += piece;
  return all;
}

inline constexpr std::string_view flock = R"([species.sheep]
senses = { interests = ["wolf", "sheep"], sight = 10, hearing = 3 }
keys.Predator.nearest = "wolf"
stats.sprint = [3, 5]
stats.age = { start = [0, 10], update = "age + elapsed_seconds" }
choices = [
  { action = "FleePredator", tuning.speed = "sprint" },
  { action = "WanderSimple", when = "distance_from_home < 30", tuning = { radius = 4 } },
  { action = "Wait" },
]
)";

/// `text` with the first `from` replaced.
inline std::string edited(std::string_view text, std::string_view from, std::string_view to) {
  std::string copy(text);
  const std::size_t at = copy.find(from);
  REQUIRE(at != std::string::npos);
  return copy.replace(at, from.size(), to);
}

}  // namespace zoo
