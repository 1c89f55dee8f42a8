// A colony at work: the flags, the tick and the summary. The behaviour is in colony.toml.
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <wits/system/ai_system.hpp>
#include "colony.hpp"
#include "show.hpp"
#include "support/loop.hpp"
#include "support/saving.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

int main(int argc, char** argv) {
  using namespace colony;
  example::Flags flags("colony", "Villagers plan jobs, eat, sleep and run from the wolf.");
  TraceConfig names{.title = "colony", .kinds = {{villager, "villager"}, {wolf, "wolf"}}};
  for (const Look& look : scenery) names.kinds.push_back({look.kinds, look.label});
  example::Watch<example::Trace> watch(flags, names);
  example::Saving saving(flags);
  std::uint32_t villagers = 20;
  std::string creatures = WITS_SOURCE_DIR "/examples/colony/colony.toml";
  flags.number("--villagers", villagers, "How many; each twenty have a hamlet", 1, 5000);
  flags.input_file("--creatures", creatures, "The TOML file of the villagers and the wolf");
  example::RunOptions options{.ticks = 2 * ticks_a_day};
  options.parse(flags, argc, argv);
  saving.refuse_with_load(flags, {"--seed", "--villagers"});

  Bestiary<Creature> bestiary = read_creatures(creatures);
  AISystem<Colony, Creature> ai({.seed = options.seed, .tick_seconds = tick_seconds});
  Colony game;
  if (saving.load(ai, game))
    example::or_refuse(bestiary.adopt(ai), creatures);
  else
    game.found(survey(villagers, options.seed), bestiary, ai);

  const auto tick = [&] {
    ai.tick(game, watch);
    game.advance(ai);
  };
  const auto show = [&](example::View& view) { draw(view, game, ai); };
  const auto ticks = example::run(
      options, {.tick_seconds = tick_seconds, .step = tick, .draw = show, .inspected = &watch});
  saving.save(ai, game);

  example::Summary summary;
  summary.add("ticks", ticks);
  summary.add("hash", example::hash_text(ai, game));
  summary.add("villagers", game.people.size());
  summary.add("delivered", game.store.delivered);
  summary.add("jobs_interrupted", game.jobs_interrupted);
  summary.add("jobs_resumed", game.jobs_resumed);
  summary.add("double_booked", game.double_booked);
  summary.add("logs", game.store.logs);
  summary.add("meals", game.store.meals);
  summary.add("axes", game.store.axes);
  example::Counts done;
  for (std::size_t i = 0; i < std::size(chores); ++i) done.emplace(chores[i].tag, game.done[i]);
  summary.add("chores", done);
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
