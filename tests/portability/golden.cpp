// Runs the pasture and the army as their examples do, with nothing but the standard library and
// fmt, and prints their hashes as the file `hashes` has them. Usage: PROGRAM THREADS
#include <fmt/format.h>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>
#include <wits/save/save.hpp>
#include "army/battle.hpp"
#include "pasture/pasture.hpp"

void example::refuse(std::string_view cause) {
  fmt::print(stderr, "{}\n", cause);
  std::exit(2);
}

namespace {

// These match the flags in golden.sh.
constexpr int ticks = 500;
constexpr pasture::Head head{.sheep = 300, .wolves = 12};
constexpr std::uint32_t units = 280;
constexpr std::uint64_t seed = 1;

void tick(auto& ai, auto& world, std::size_t threads) {
  const std::size_t count = ai.begin(world);
#ifdef NO_THREADS
  // The same slices, last first.
  for (std::size_t i = threads; i-- != 0;)
    ai.think(world, count * i / threads, count * (i + 1) / threads);
#else
  std::vector<std::thread> pool;
  for (std::size_t i = 1; i < threads; ++i)
    pool.emplace_back([&, i] { ai.think(world, count * i / threads, count * (i + 1) / threads); });
  ai.think(world, 0, count / threads);
  for (std::thread& thread : pool) thread.join();
#endif
  ai.commit(world);
}

/// Goes through a save on the way, so that each platform's reader is held to the hash too.
template <class Game>
void run(const char* name, auto& ai, Game& game, auto&& step) {
  for (int i = 0; i < ticks; ++i) {
    step();
    if (i != ticks / 2) continue;
    const std::string bytes = wits::save(ai, game);
    game = Game();
    example::or_refuse(wits::load(bytes, ai, game));
  }
  fmt::print("{} {:016x}\n", name, wits::state_hash(ai, game));
}

void run_pasture(std::size_t threads) {
  using namespace pasture;
  AISystem<Pasture, Sheep, Wolf> ai(ai_config(seed));
  const Breeds<Sheep, Wolf> breeds{};
  Random random(seed);
  const GridMap field = make_field(head.sheep + head.wolves, random);
  Pasture world(field, OpenGround(field), head, ai, breeds);
  Observer nobody;
  run("pasture", ai, world, [&] {
    tick(ai, world, threads);
    world.advance(ai, breeds, nobody);
  });
}

void run_army(std::size_t threads) {
  army::Battle battle;
  battle.set_up(units, seed);
  wits::Observer nobody;
  run("army", battle.ai, battle.field, [&] {
    tick(battle.ai, battle.field, threads);
    battle.settle(nobody);
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t threads = argc == 2 ? std::strtoul(argv[1], nullptr, 10) : 0;
  if (threads < 1 || threads > 64) example::refuse("give a number of threads, from 1 to 64");
  run_pasture(threads);
  run_army(threads);
}
