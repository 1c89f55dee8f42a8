// A little of each thing on which compilers have differed. Every target must print the same.
#ifdef _WIN32
#include <windows.h>
#if !defined(near) || !defined(far) || !defined(ERROR)
#error "the macros that this build is meant to survive are missing"
#endif
#endif

// `run` writes this.
#if __has_include("every_header.hpp")
#include "every_header.hpp"
#endif

#include <fmt/format.h>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <wits/data/creature_file.hpp>
#include <wits/save/save.hpp>
#include <wits/sim/world.hpp>
#include <wits/wits.hpp>
#include "portability/layouts.hpp"
#include "portability/names.hpp"

namespace {

/// On 32-bit targets its members need more alignment than a pointer, and compilers spell its
/// argument differently.
template <class Whole>
struct Pace {
  double speed = 1;
  Whole steps = 0;
  WITS_FIELDS(speed, steps)

  wits::Status execute(wits::Context& self) const {
    self.move_to({0, static_cast<float>(steps >> 32)}, {.speed = static_cast<float>(speed)});
    return wits::Status::running;
  }
};
using LongPace = Pace<std::int64_t>;

struct Animal
    : wits::FileCreature<Animal, wits::Keys<wits::Predator>,
                         wits::Actions<wits::FleePredator, wits::WanderSimple, LongPace>> {};

constexpr wits::Kinds sheep = wits::kind(0);
constexpr wits::Kinds wolf = wits::kind(1);
constexpr const char* file = R"(
[species.sheep]
senses = { interests = ["wolf"], sight = 10.5, fov_degrees = 360 }
keys.Predator = { nearest = "wolf" }
choices = [{ action = "FleePredator" }, { action = "WanderSimple" }]
)";

void insist(const auto& result) {
  if (result) return;
  fmt::print("{}\n", result.error().message);
  std::exit(1);
}

struct Game {
  wits::sim::World world;
  wits::AISystem<wits::sim::World, Animal> ai{{.tick_seconds = 0.1F}};

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      ai.tick(world);
      world.step(ai);
    }
  }
};

}  // namespace

int main() {
  wits::Bestiary<Animal> bestiary{{{sheep, "sheep"}, {wolf, "wolf"}}};
  const wits::Result<> broken = wits::load_creature_file(bestiary, "[species", "broken.toml");
  fmt::print("a broken file is {}\n", broken ? "read" : "refused");
  insist(wits::load_creature_file(bestiary, file, "sample.toml"));

  Game game;
  game.world.add({.kinds = wolf, .position = {-3, 0}});
  const wits::EntityId shy = game.world.add({.kinds = sheep});
  const wits::EntityId led = game.world.add({.kinds = sheep, .position = {50, 0}});
  for (const wits::EntityId body : {shy, led})
    game.ai.spawn(game.world, body, *bestiary.create("sheep"));
  const wits::Result<wits::NodeId> node = game.ai.add_node({}, led);
  insist(node);
  game.ai.order(*node, {LongPace{.speed = 2.5, .steps = std::int64_t{40} << 32}});
  game.run(10);

  const std::string saved = wits::save(game.ai, game.world);
  Game loaded;
  insist(wits::load(saved, loaded.ai, loaded.world));
  insist(bestiary.adopt(loaded.ai));
  for (Game* const one : {&game, &loaded}) one->run(10);
  if (wits::save(loaded.ai, loaded.world) != wits::save(game.ai, game.world))
    insist(wits::Result<>(wits::Error{"the loaded game went its own way"}));

  fmt::print("the save has {} bytes, with hash {:016x}\n", saved.size(),
             wits::detail::hash_text(saved));
  loaded.ai.for_each_creature([&](wits::EntityId body, const Animal& animal) {
    const wits::Point at = loaded.world.position(body);
    fmt::print("{} at {} {}\n", animal.running_name(), at.x, at.y);
  });
}
