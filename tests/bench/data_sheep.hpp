// The think benchmark's sheep and wolf, restated in a creature file.
#pragma once

#include <memory>
#include <utility>
#include <wits/data/creature_file.hpp>
#include "flock.hpp"

namespace bench {

inline constexpr const char* flock_toml = R"(
[species.sheep]
senses = { interests = ["wolf", "grass", "sheep"], sight = 10, fov_degrees = 240, hearing = 3 }
keys = { Predator.nearest = "wolf", Food.nearest = "grass", Friend.nearest = "sheep" }
choices = [
  { action = "FleePredator" },
  { action = "GotoFood" },
  { when = "distance_from_home < 30", action = "FlockWithFriends", tuning = { min_gap = 2, max_gap = 6 } },
  { action = "WanderSimple", tuning.radius = 5 },
]

[species.wolf]
senses = { interests = "sheep", sight = 10, fov_degrees = 240, hearing = 3 }
keys.Target.nearest = "sheep"
choices = [{ action = "Chase", tuning.speed = 3 }, { action = "WanderSimple", tuning.radius = 5 }]
)";

struct FileAnimal
    : wits::FileCreature<FileAnimal,
                         wits::Keys<wits::Predator, wits::Food, wits::Friend, wits::Target>,
                         wits::Actions<wits::FleePredator, wits::GotoFood, wits::FlockWithFriends,
                                       wits::Chase, wits::WanderSimple>> {};

/// A Flock with its animals spawned. Copies share the definitions.
struct FileFlock : Run<Field, FileAnimal> {
  using Bestiary = wits::Bestiary<FileAnimal>;
  std::shared_ptr<Bestiary> bestiary =
      std::make_shared<Bestiary>(Bestiary({{sheep, "sheep"}, {wolf, "wolf"}, {grass, "grass"}}));

  explicit FileFlock(Field engine) : Run(std::move(engine)) {
    if (const auto loaded = wits::load_creature_file(*bestiary, flock_toml, "flock.toml"); !loaded)
      wits::on_assert(loaded.error().message.c_str());
    spawn(*bestiary->create("sheep"), *bestiary->create("wolf"));
  }
};

}  // namespace bench
