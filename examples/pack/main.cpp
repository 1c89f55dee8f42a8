// Runs and draws the wolf pack, under its state machine or under an evolved network.
#include <fmt/format.h>
#include <string>
#include <string_view>
#include <wits/learn/weights_file.hpp>
#include "pack/commanders.hpp"
#include "pack/hunt.hpp"
#include "support/files.hpp"
#include "support/loop.hpp"
#include "support/summary.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace {

using example::Color;
using example::Glyph;
using example::or_refuse;

constexpr Glyph alpha_glyph{U'A', Color::magenta};
constexpr Glyph deer_glyph{U'd', Color::brown};
constexpr Glyph fleeing_glyph{U'D', Color::white};
constexpr Glyph kill_glyph{U'x', Color::grey};

Glyph wolf_glyph(std::string_view action) {
  if (action == "Strike") return {U'W', Color::red};
  if (action == "Encircle") return {U'w', Color::yellow};
  return {U'w', action == "Rest" ? Color::blue : Color::cyan};
}

void draw(example::View& view, const pack::Hunt& hunt) {
  const pack::Valley& world = hunt.world;
  view.scene({.width = pack::Hunt::width, .height = pack::Hunt::height});
  if (hunt.last_kill) view.put(*hunt.last_kill, kill_glyph);
  view.put(world.position(hunt.ai.node(hunt.leader)->body()), alpha_glyph);
  hunt.ai.for_each_creature([&](wits::EntityId id, const pack::Deer& deer) {
    view.put(world.position(id), deer.running<wits::FleePredator>() ? fleeing_glyph : deer_glyph);
  });
  view.note("stamina", Color::grey);
  hunt.ai.for_each_creature([&](wits::EntityId id, const pack::Wolf& wolf) {
    const Glyph glyph = wolf_glyph(wolf.running_name());
    view.put(world.position(id), glyph);
    const auto bars = static_cast<std::size_t>(wolf.stamina * 10);
    view.note(fmt::format("{:.<10}", std::string(bars, '#')), glyph.color);
  });
  view.legend(alpha_glyph, "alpha");
  view.legend(wolf_glyph("WanderSimple"), "searching");
  view.legend(wolf_glyph("Encircle"), "encircling");
  view.legend(wolf_glyph("Strike"), "striking");
  view.legend(wolf_glyph("Rest"), "resting");
  view.legend(deer_glyph, "deer");
  view.legend(fleeing_glyph, "fleeing");
  view.legend(kill_glyph, "catches", hunt.catches);
  view.status(fmt::format("the alpha says: {}", hunt.ai.node(hunt.leader)->mode()));
}

wits::NeuralCommander read_brain(const std::string& path) {
  wits::NeuralCommander brain = or_refuse(pack::network());
  or_refuse(wits::load_weights(or_refuse(example::read_file(path)), brain), path);
  return brain;
}

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("pack", "An alpha leads its wolves: search, encircle, strike, rest.");
  std::string brain;
  flags.input_file("--brain", brain, "A network from `evolve`, in the state machine's place");
  example::Watch<example::Trace> watch(
      flags, {.title = "pack",
              .kinds = {{pack::wolf, "wolf"}, {pack::deer, "deer"}, {pack::alpha, "alpha"}}});
  example::RunOptions options{.ticks = pack::Hunt::usual_ticks};
  options.parse(flags, argc, argv);

  pack::Hunt hunt = brain.empty() ? pack::Hunt(options.seed, or_refuse(pack::machine()))
                                  : pack::Hunt(options.seed, read_brain(brain));
  example::Counts modes;
  const auto step = [&] {
    hunt.step(watch);
    ++modes[std::string(hunt.ai.node(hunt.leader)->mode())];
  };
  // A hunt is mostly walking, so it is shown at twice its speed.
  const auto ticks = example::run(options, {.tick_seconds = pack::Hunt::tick_seconds / 2,
                                            .step = step,
                                            .draw = [&](auto& view) { draw(view, hunt); },
                                            .inspected = &watch});

  example::Summary summary;
  summary.add("ticks", ticks);
  summary.add("catches", hunt.catches);
  summary.add("ticks_in_mode", modes);
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
