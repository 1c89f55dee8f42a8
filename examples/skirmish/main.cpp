// Runs and draws a fight between two squads, in a game that is built on EnTT.
#include <fmt/format.h>
#include <algorithm>
#include <string>
#include <wits/learn/weights_file.hpp>
#include "skirmish/fight.hpp"
#include "skirmish/stored.hpp"
#include "support/loop.hpp"
#include "support/saving.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace {

using namespace skirmish;
using example::Color;
using example::Glyph;
using example::or_refuse;

constexpr Glyph grenade_glyph{U'*', Color::yellow};
constexpr Glyph crater_glyph{U',', Color::brown};

Color color_of(Side side) { return side == Side::blue ? Color::blue : Color::red; }

char32_t symbol_of(const Soldier& soldier) {
  if (soldier.running<Ask<Throw>>()) return U'T';
  if (soldier.running<FleePredator>()) return U'!';
  if (soldier.running<Flank>()) return U'F';
  if (soldier.running<Ask<Reload>>()) return U'R';
  if (soldier.running<TakeCover>() || soldier.running<PeekAndFire>()) return U'C';
  return soldier.running<Suppress>() ? U'S' : U'@';
}

void draw(example::View& view, const Fight& fight) {
  const Adapter& world = fight.world;
  view.scene({.width = level_width, .height = level_height, .blocked = [&](int x, int y) {
                return world.level.blocked(x, y);
              }});
  for (const Shot& shot : world.shots) {
    const Color color = shot.damage != 0 ? Color::orange : Color::grey;
    view.line(world.position(shot.shooter), shot.at, {U'·', color});
  }
  for (const auto [entity, shell, body] : world.registry.view<Grenade, Body>().each()) {
    view.put(body.position, body.gone ? crater_glyph : grenade_glyph);
    if (!body.gone || shell.fuse_seconds < -0.3F) continue;
    view.shade(Color::dark_red, [&, centre = body.position](example::Spot at) {
      return distance(centre, {at.x, at.y}) < blast_radius && world.is_clear(centre, {at.x, at.y});
    });
  }
  for (const auto [entity, trooper, body] : world.registry.view<Trooper, Body>().each()) {
    if (body.gone) view.put(body.position, {U'x', color_of(trooper.side)});
  }
  view.note("health, rounds", Color::grey);
  fight.ai.for_each_creature([&](entt::entity who, const Soldier& soldier) {
    const auto& trooper = world.registry.get<Trooper>(who);
    view.put(world.position(who), {symbol_of(soldier), color_of(trooper.side)});
    const auto bars = static_cast<std::size_t>(std::clamp(trooper.health + 9, 0, full_health) / 10);
    view.note(fmt::format("{:.<10} {:2}", std::string(bars, '#'), trooper.rounds),
              color_of(trooper.side));
  });
  view.legend({U'S'}, "suppressing");
  view.legend({U'F'}, "flanking");
  view.legend({U'C'}, "using cover");
  view.legend({U'R'}, "reloading");
  view.legend({U'T'}, "throwing");
  view.legend({U'!'}, "diving away");
  view.legend(grenade_glyph, "grenade");
  const auto mode = [&](std::string_view squad) {
    const auto* const node = fight.ai.node(fight.ai.find_node(squad));
    return node == nullptr || node->mode().empty() ? "charge" : node->mode();
  };
  view.status(fmt::format("blue: {}; red: {}", mode("blue"), mode("red")));
}

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("skirmish", "Two squads take cover, suppress and flank, in an EnTT game.");
  std::string red_plan = "sergeant";
  std::string brain_path;
  flags.choice("--red", red_plan, "With charge, each red just attacks the nearest enemy",
               {"sergeant", "charge"});
  flags.input_file("--brain", brain_path, "A network from `evolve`, in blue's sergeant's place");
  example::Saving saving(flags);
  example::Watch<example::Trace> watch(
      flags, {.title = "skirmish", .kinds = {{blue, "blue"}, {red, "red"}, {grenade, "grenade"}}});
  example::RunOptions options{.ticks = Fight::most_ticks};
  options.parse(flags, argc, argv);
  saving.refuse_with_load(flags, {"--seed", "--red", "--brain"});

  const auto against_red = [&](const auto& commander) {
    return red_plan == "charge" ? Fight(options.seed, commander, Charge{})
                                : Fight(options.seed, commander, Sergeant{});
  };
  Brain brain;
  if (!brain_path.empty())
    or_refuse(load_weights(or_refuse(example::read_file(brain_path)), brain.network), brain_path);
  Fight fight = brain_path.empty() ? against_red(Sergeant{}) : against_red(brain);
  if (Stored stored = Stored::of(fight.world); saving.load(fight.ai, stored))
    stored.restore(fight.world);

  const auto ticks = example::run(options, {.tick_seconds = Fight::tick_seconds,
                                            .step = [&] { fight.step(watch); },
                                            .draw = [&](auto& view) { draw(view, fight); },
                                            .inspected = &watch,
                                            .finished = [&] { return fight.is_over(); }});
  const Stored stored = Stored::of(fight.world);
  saving.save(fight.ai, stored);

  example::Summary summary;
  summary.add("ticks", ticks);
  summary.add("winner", fight.winner());
  summary.add("blue_standing", fight.world.standing(Side::blue));
  summary.add("red_standing", fight.world.standing(Side::red));
  summary.add("shots", stored.tally.shots);
  summary.add("hits", stored.tally.hits);
  summary.add("flanking_hits", stored.tally.flanking_hits);
  summary.add("reloads", stored.tally.reloads);
  summary.add("grenades", stored.tally.grenades);
  summary.add_hash("hash", state_hash(fight.ai, stored));
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
