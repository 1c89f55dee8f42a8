// Two armies of four levels rest, march, fight, retreat and regroup.
#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include "battle.hpp"
#include "support/jobs/jobs.hpp"
#include "support/loop.hpp"
#include "support/saving.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace {

using example::Color;

void draw(const army::Battle& battle, example::View& view) {
  const wits::GridMap& map = *battle.field.map();
  view.scene({.width = static_cast<float>(map.width()),
              .height = static_cast<float>(map.height()),
              .blocked = [&](int x, int y) { return map.blocked(x, y); }});
  for (const bool sergeants : {false, true}) {
    battle.ai.for_each_creature([&](wits::EntityId id, const auto& soldier) {
      if ((battle.ai.node(battle.ai.node_of(id))->child_count() != 0) != sergeants) return;
      const wits::sim::Body& body = battle.field.body(id);
      const bool firing = soldier.template running<wits::Attack>();
      view.put(body.position, {sergeants ? U'S'
                               : firing  ? U'*'
                                         : U'o',
                               body.kinds == army::blue ? Color::blue : Color::red});
    });
  }
  view.legend({U'o', Color::blue}, "blue army", battle.field.standing[0]);
  view.legend({U'o', Color::red}, "red army", battle.field.standing[1]);
  view.legend({U'S', Color::white}, "sergeant");
  view.legend({U'*', Color::white}, "firing");
  example::count_running(view, battle.ai);
  view.note(fmt::format("blue: {}", battle.general(0).mode()), Color::blue);
  view.note(fmt::format("red: {}", battle.general(1).mode()), Color::red);
  view.status(fmt::format("{} shots, {} fallen, {} reports escalated", battle.field.shots,
                          battle.field.fallen, battle.field.reports_escalated));
}

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("army", "Two armies of four levels march, fight, retreat and regroup.");
  std::uint32_t units = 240;
  int threads = 1;
  flags.number("--units", units, "Soldiers in both armies together", 4, army::max_units);
  flags.number("--threads", threads, "Threads that think; the result is the same", 1, 256);
  example::Watch<example::Trace> watch(
      flags, {.title = "army", .kinds = {{army::blue, "blue"}, {army::red, "red"}}});
  example::Saving saving(flags);
  example::RunOptions options;
  options.parse(flags, argc, argv);
  saving.refuse_with_load(flags, {"--seed", "--units"});

  army::Battle battle;
  if (!saving.load(battle.ai, battle.field)) battle.set_up(units, options.seed);
  if (!battle.sound()) example::refuse("the save does not hold two armies");

  example::Jobs jobs(threads);
  const auto think = [&](std::size_t first, std::size_t last) {
    battle.ai.think(battle.field, first, last, watch);
  };
  const auto step = [&] {
    jobs.for_ranges(battle.ai.begin(battle.field, watch), think, 128);
    battle.ai.commit(battle.field, watch);
    battle.settle(watch);
  };
  example::run(options, {.step = step,
                         .draw = [&](example::View& view) { draw(battle, view); },
                         .inspected = &watch});
  saving.save(battle.ai, battle.field);

  example::Summary summary;
  summary.add("ticks", battle.ai.clock().now);
  summary.add("hash", example::hash_text(battle.ai, battle.field));
  summary.add("units", battle.field.units);
  summary.add("depth", battle.depth());
  summary.add("blue", battle.field.standing[0]);
  summary.add("red", battle.field.standing[1]);
  summary.add("shots", battle.field.shots);
  summary.add("fallen", battle.field.fallen);
  summary.add("retreats", battle.field.retreats);
  summary.add("reports_escalated", battle.field.reports_escalated);
  summary.add("thinks", battle.ai.thinks());
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
