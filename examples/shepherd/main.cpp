// A shepherd's dogs pen a flock, and see off a wolf on the way.
#include <fmt/format.h>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <wits/sim/world.hpp>
#include "creatures.hpp"
#include "support/loop.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace shepherd {
namespace {

using example::Color;
using example::or_refuse;

constexpr int width = 70;
constexpr int height = 36;
constexpr Tick wolf_comes = 80;

struct Farm : sim::World {
  using World::apply;
  using World::World;
  void apply(EntityId /*wolf*/, const Fire<Vec3>& bite) { remove(bite.target); }
};

struct Watch : example::Watch<example::Trace> {
  using example::Watch<example::Trace>::Watch;

  std::uint32_t orders_resumed = 0;

  void entered(const Context& self, std::string_view action) {
    example::Watch<example::Trace>::entered(self, action);
    if (self.resuming()) ++orders_resumed;
  }
};

/// Two fences narrow to the gate of a pen at the east end.
GridMap fences() {
  GridMap map(width, height);
  const int gate_x = static_cast<int>(gate.x);
  for (int y = 0; y < height; ++y) {
    const int off_centre = std::abs(2 * y + 1 - height) / 2;
    if (off_centre < 3) continue;
    for (int x = gate_x + 3 - off_centre; x < (off_centre < 10 ? gate_x + 1 : width); ++x)
      map.set_blocked(x, y, true);
  }
  return map;
}

class Trial {
 public:
  Trial(std::uint32_t flock, std::uint64_t seed) : ai_({.seed = seed, .tick_seconds = 0.1F}) {
    farm_.set_map(fences());
    Random random(seed);
    for (std::uint32_t i = 0; i < flock; ++i)
      add(sheep, {random.uniform(12, 32), random.uniform(8, 28)}, Sheep{});
    shepherd_ = or_refuse(ai_.add_node({.name = "shepherd"}, add(person, {42, 8}, Shepherd{})));
    or_refuse(ai_.set_commander(shepherd_, or_refuse(commands())));
    for (const char* name : {"Fly", "Moss", "Tess"}) {
      const EntityId body = add(dog, {random.uniform(38, 41), random.uniform(6, 10)}, Dog{});
      ai_.node(or_refuse(ai_.add_node({name, shepherd_}, body)))
          ->instincts()
          .set(guard_the_flock());
    }
  }

  void step(Watch& watch) {
    if (ai_.clock().now == wolf_comes) wolf_ = add(wolf, den + Vec3{1, 1, 0}, Wolf{});
    ai_.tick(farm_, watch);
    farm_.step(ai_);
    const Wolf* const raider = ai_.get<Wolf>(wolf_);
    if (raider != nullptr && raider->routed && distance(farm_.position(wolf_), den) < 1) {
      ai_.despawn(farm_, wolf_, ExitReason::removed, watch);
      farm_.remove(wolf_);
    }
    if (mode() == "heel") ++ticks_at_heel_;
  }

  bool over() const { return ticks_at_heel_ > 60; }
  std::string_view mode() const { return ai_.node(shepherd_)->mode(); }

  std::uint32_t count_sheep(bool only_penned) const {
    std::uint32_t count = 0;
    for (const EntityId id : farm_.bodies()) {
      if (farm_.kinds(id) == sheep && (!only_penned || in_pen(farm_.position(id)))) ++count;
    }
    return count;
  }

  void draw(example::View& view) const {
    view.scene({.width = width, .height = height, .blocked = [&](int x, int y) {
                  return farm_.map()->blocked(x, y);
                }});
    view.shade(Color::dark_yellow, [](example::Spot at) { return in_pen({at.x, at.y}); });
    const auto show = [&](Kinds kinds, example::Glyph glyph, std::string_view label) {
      std::uint64_t count = 0;
      for (const EntityId id : farm_.bodies()) {
        if (farm_.kinds(id) != kinds) continue;
        view.put(farm_.position(id), glyph);
        ++count;
      }
      view.legend(glyph, label, count);
    };
    show(sheep, {U'o', Color::white}, "sheep");
    show(dog, {U'd', Color::cyan}, "dogs");
    show(wolf, {U'W', Color::red}, "wolf");
    show(person, {U'@', Color::yellow}, "shepherd");
    example::count_running(view, ai_);
    view.note(fmt::format("shepherd: {}", mode()), mode() == "defend" ? Color::red : Color::yellow);
    view.status(fmt::format("{} of {} penned", count_sheep(true), count_sheep(false)));
  }

 private:
  EntityId add(Kinds kinds, Point at, const auto& creature) {
    const EntityId id = farm_.add({.kinds = kinds, .position = at});
    ai_.spawn(farm_, id, creature);
    return id;
  }

  Farm farm_{{.avoid = true}};
  AISystem<Farm, Sheep, Dog, Shepherd, Wolf, BehaviorStateMachine> ai_;
  NodeId shepherd_;
  EntityId wolf_;
  std::uint32_t ticks_at_heel_ = 0;
};

}  // namespace
}  // namespace shepherd

int main(int argc, char** argv) {
  using namespace shepherd;
  example::Flags flags("shepherd", "A shepherd's dogs pen a flock, and see off a wolf on the way.");
  std::uint32_t flock = 30;
  flags.number("--sheep", flock, "How many sheep", 1, 60);
  Watch watch(flags,
              {.title = "shepherd",
               .kinds = {{sheep, "sheep"}, {dog, "dog"}, {wolf, "wolf"}, {person, "shepherd"}}},
              {.order_seconds = 180});  // Herding is one order, and takes a minute or two.
  example::RunOptions options{.ticks = 4000};
  options.parse(flags, argc, argv);

  Trial trial(flock, options.seed);
  const auto ticks = example::run(options, {.step = [&] { trial.step(watch); },
                                            .draw = [&](auto& view) { trial.draw(view); },
                                            .inspected = &watch,
                                            .finished = [&] { return trial.over(); }});

  example::Summary summary;
  summary.add("ticks", ticks);
  summary.add("sheep", trial.count_sheep(false));
  summary.add("penned", trial.count_sheep(true));
  summary.add("orders_resumed", watch.orders_resumed);
  summary.add("mode", trial.mode());
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
