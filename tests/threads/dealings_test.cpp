// Events, requests, reservations and control do not depend on how thinks are dealt out.
#include <doctest/doctest.h>
#include <algorithm>
#include <string>
#include <thread>
#include <utility>
#include <vector>
#include <wits/debug/tracer.hpp>
#include "game/skirmish.hpp"

namespace {
namespace dealings_test {

using namespace troopers;

/// The hash and the trace. Each thread takes every so-many-th few thinks, the last of them first.
std::pair<std::uint64_t, std::string> run(std::size_t threads, std::size_t grain) {
  Skirmish game;
  game.muster(80);
  Tracer tracer({.everyone = false});
  for (std::uint64_t id = 4; id < 84; id += 9) tracer.watch(EntityId(id));
  for (int tick = 0; tick < 40; ++tick) {
    const std::size_t count = game.ai.begin(game.yard, tracer);
    const auto work = [&](std::size_t turn) {
      for (std::size_t done = turn * grain; done < count; done += threads * grain)
        game.ai.think(game.yard, count - std::min(done + grain, count), count - done, tracer);
    };
    std::vector<std::thread> pool;
    pool.reserve(threads);
    for (std::size_t turn = 0; turn < threads; ++turn) pool.emplace_back(work, turn);
    for (std::thread& thread : pool) thread.join();
    game.ai.commit(game.yard, tracer);
    game.step();
    game.meddle();
  }
  std::uint32_t rallies = 0;
  game.ai.for_each_creature([&](EntityId /*id*/, const Trooper& one) { rallies += one.rallies; });
  CHECK(rallies > 10);
  CHECK(game.yard.animator.answered > 40);
  return {game.hash(), tracer.text()};
}

TEST_CASE("creatures that talk, ask and reserve do the same on any number of threads") {
  const auto alone = run(1, 1000);
  CHECK(run(1, 1) == alone);
  CHECK(run(2, 7) == alone);
  CHECK(run(8, 3) == alone);
}

}  // namespace dealings_test
}  // namespace
