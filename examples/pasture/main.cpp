// Sheep and wolves on a field or a game map: the flags, the tick and the summary.
#include <fmt/format.h>
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <wits/sim/moving_ai.hpp>
#include "from_file.hpp"
#include "show.hpp"
#include "support/files.hpp"
#include "support/jobs/jobs.hpp"
#include "support/loop.hpp"
#include "support/saving.hpp"
#include "support/trace.hpp"

namespace pasture {
namespace {

using example::or_refuse;
using Watch = example::Watch<example::Trace>;

struct Options {
  example::RunOptions run;
  Head head;
  int threads = 1;
  bool all_awake = false;
  std::string map;
  std::string creatures;
  std::string positions;
  example::Saving saving;

  Options(example::Flags& flags, int argc, char** argv) : saving(flags) {
    flags.number("--sheep", head.sheep, "How many sheep", 0, 2'000'000);
    flags.number("--wolves", head.wolves, "How many wolves", 0, 200'000);
    flags.number("--threads", threads, "Threads that think; the result is the same", 1, 256);
    flags.number("--fps", run.fps,
                 "Frames a second, each running the ticks that are due; the result is the same", 0,
                 10'000);
    flags.toggle("--all-awake", all_awake, "Think on every tick, however far from the player");
    flags.input_file("--map", map, "A Moving AI .map file, at most 8192 cells a side");
    flags.input_file("--creatures", creatures,
                     "Take the sheep and the wolf from a TOML file; a live view reloads it");
    flags.output_file("--positions", positions, "Write the final id,species,x,y as CSV");
    run.parse(flags, argc, argv);
    saving.refuse_with_load(flags, {"--seed", "--sheep", "--wolves", "--map", "--all-awake"});
  }
};

Pasture stock(const Options& options, auto& ai, const auto& breeds) {
  Random random(options.run.seed);
  const GridMap field =
      options.map.empty()
          ? make_field(options.head.sheep + options.head.wolves, random)
          : or_refuse(read_moving_ai_map(or_refuse(example::read_file(options.map)), options.map));
  const OpenGround ground(field);
  if (ground.square_metres() == 0) example::refuse(options.map + ": the map has no open cell");
  return {field, ground, options.head, ai, breeds};
}

void simulate(const Options& options, auto&& breeds, Watch& watch) {
  AISystem<Pasture, Sheep, Wolf, Animal> ai(ai_config(options.run.seed));
  Pasture world;
  if (!options.saving.load(ai, world)) world = stock(options, ai, breeds);
  ai.for_each_creature([&]<class Brain>(EntityId /*id*/, const Brain& /*brain*/) {
    if (std::is_same_v<Brain, Animal> == options.creatures.empty())
      example::refuse("give --creatures with --load if, and only if, the save was made with it");
  });
  if constexpr (requires { breeds.adopt(ai); }) breeds.adopt(ai);
  if (options.all_awake) ai.remove_player(world.player);

  example::Jobs jobs(options.threads);
  const auto think = [&](std::size_t first, std::size_t last) {
    ai.think(world, first, last, watch);
  };
  const auto parallel_for = [&](std::size_t count, auto work) {
    jobs.for_ranges(count, work, 128);
  };
  const auto tick = [&] {
    parallel_for(ai.begin_parallel(world, parallel_for, watch), think);
    ai.commit(world, watch);
    world.advance(ai, breeds, watch);
  };
  const auto show = [&](example::View& view) {
    draw(view, world, ai);
    if constexpr (requires { breeds.refresh(view); }) breeds.refresh(view);
  };
  std::uint64_t frames = 0;
  const auto ticks_due = [&](float frame_seconds) {
    ++frames;
    return ai.take_due_ticks(frame_seconds);
  };
  const auto steer = [&](example::Spot way) { world.steer({way.x, way.y}); };
  const auto ticks = example::run(options.run, {.tick_seconds = ai.clock().tick_seconds,
                                                .step = tick,
                                                .draw = show,
                                                .inspected = &watch,
                                                .move = steer,
                                                .ticks_due = ticks_due});

  if (!options.positions.empty())
    or_refuse(example::write_file(options.positions, positions_csv(world)));
  options.saving.save(ai, world);

  example::Summary summary;
  if (frames != 0) summary.remark(fmt::format("It took {} frames.", frames));
  summary.add("ticks", ticks);
  summary.add("hash", example::hash_text(ai, world));
  summary.add("thinks", ai.thinks());
  summary.add("sheep", count(world, sheep));
  summary.add("wolves", count(world, wolf));
  const auto dormant = [&](EntityId id) { return ai.dormant(id); };
  summary.add("dormant", std::ranges::count_if(world.bodies(), dormant));
  summary.add("catches", world.catches);
  summary.add("lambs", world.lambs);
  summary.add("tufts_eaten", world.tufts_eaten);
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.run.json);
}

}  // namespace
}  // namespace pasture

int main(int argc, char** argv) {
  using namespace pasture;
  example::Flags flags("pasture", "Sheep graze, flock, wander and flee; wolves hunt and rest.");
  Watch watch(flags,
              {.title = "pasture",
               .kinds = {{sheep, "sheep"}, {wolf, "wolf"}, {grass, "grass"}, {person, "person"}}});
  Options options(flags, argc, argv);
  if (!options.creatures.empty())
    simulate(options, FileBreeds(options.creatures), watch);
  else
    simulate(options, Breeds<Sheep, Wolf>{}, watch);
}
