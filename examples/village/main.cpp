// Runs the village, draws it, and reports how each species spent its time.
#include <fmt/format.h>
#include <map>
#include <string>
#include <string_view>
#include <wits/save/save.hpp>
#include "support/loop.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"
#include "village.hpp"

namespace village {
namespace {

using example::Color;
using System = AISystem<Village, HuntingSheep, PlayfulWolf, Villager>;

void draw(example::View& view, const Village& world, const System& ai) {
  const GridMap& map = *world.map();
  view.scene({.width = static_cast<float>(map.width()),
              .height = static_cast<float>(map.height()),
              .blocked = [&](int x, int y) { return map.blocked(x, y); }});
  ai.for_each_creature([&](EntityId id, const auto& creature) {
    const std::string_view action = creature.running_name();
    const bool hunts = action == name_of<Chase> || action == name_of<Attack>;
    const Kinds kinds = world.kinds(id);
    view.put(world.position(id), {kinds == sheep  ? U'o'
                                  : kinds == wolf ? U'W'
                                                  : U'V',
                                  hunts                     ? Color::red
                                  : action == name_of<Play> ? Color::magenta
                                                            : Color::white});
  });
  view.legend({U'o'}, "sheep");
  view.legend({U'W'}, "wolf");
  view.legend({U'V'}, "villager");
  view.legend({U'•', Color::red}, "hunting");
  view.legend({U'•', Color::magenta}, "playing");
  example::count_running(view, ai);
  view.status(fmt::format("{} sheep caught by villagers, {} wolves by sheep", world.sheep_caught,
                          world.wolves_caught));
}

}  // namespace
}  // namespace village

int main(int argc, char** argv) {
  using namespace village;
  example::Flags flags("village", "Sheep that hunt, wolves that play, and villagers who do both.");
  example::Watch<example::Trace> watch(
      flags,
      {.title = "village", .kinds = {{sheep, "sheep"}, {wolf, "wolf"}, {villager, "villager"}}});
  example::RunOptions options;
  options.parse(flags, argc, argv);

  System ai({.seed = options.seed, .tick_seconds = 0.1F});
  Village world(ai);
  std::map<std::string_view, example::Counts> ticks_spent;
  const auto tick = [&] {
    ai.tick(world, watch);
    world.advance(ai);
    ai.for_each_creature([&]<class Species>(EntityId /*id*/, const Species& creature) {
      if (!creature.running_name().empty())
        ++ticks_spent[name_of<Species>][std::string(creature.running_name())];
    });
  };
  const auto ticks =
      example::run(options, {.tick_seconds = ai.clock().tick_seconds,
                             .step = tick,
                             .draw = [&](example::View& view) { draw(view, world, ai); },
                             .inspected = &watch});

  example::Summary summary;
  summary.add("ticks", ticks);
  summary.add_hash("hash", state_hash(ai, world));
  summary.add("thinks", ai.thinks());
  summary.add("sheep_caught", world.sheep_caught);
  summary.add("wolves_caught", world.wolves_caught);
  summary.add("actions", watch.actions());
  for (const auto& [species, spent] : ticks_spent)
    summary.add(fmt::format("{}_ticks", species), spent);
  watch.finish(summary);
  summary.print(options.json);
}
