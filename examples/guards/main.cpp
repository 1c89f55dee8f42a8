// Guards patrol a compound while an intruder distracts them, is seen, hides and fells their
// captain.
#include <fmt/format.h>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <wits/sim/world.hpp>
#include "creatures.hpp"
#include "support/loop.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace guards {
namespace {

using example::Color;
using example::or_refuse;
using Watch = example::Watch<example::Trace>;

constexpr int width = 48;
constexpr int height = 24;

struct Compound : sim::World {
  using World::apply;
  EntityId struck;
  void apply(EntityId /*attacker*/, const Fire<Vec3>& blow) { struck = blow.target; }
};

/// Four barracks round a square, and an alley behind the west wall.
GridMap walls() {
  GridMap map(width, height);
  const auto block = [&](int left, int top, int across, int down) {
    for (int cell = 0; cell < across * down; ++cell)
      map.set_blocked(left + cell % across, top + cell / across, true);
  };
  for (const int top : {5, 15}) {
    block(9, top, 10, 4);
    block(31, top, 12, 4);
  }
  block(4, 0, 1, 3);
  block(4, 6, 1, height - 6);
  return map;
}

class Night {
 public:
  explicit Night(std::uint64_t seed) : ai_({.seed = seed, .tick_seconds = 0.1F}) {
    compound_.set_map(walls());
    Random random(seed);
    const NodeId captain =
        add("the captain", {}, {.kinds = officer, .position = {25, 17}}, Guard{});
    or_refuse(ai_.set_commander(captain, or_refuse(duty_roster())));
    const auto post = [&](const char* name, Point at) {
      train(ai_.node(add(name, captain, {.kinds = guard, .position = at}, Guard{}))->instincts());
    };
    post("Ada", {random.uniform(7, 12), 3});
    post("Bo", {random.uniform(30, 44), 3});
    post("Cy", {random.uniform(8, 22), 21});
    intruder_ = add("the intruder", {}, {.kinds = intruder, .position = hideout, .loudness = 0.1F},
                    Intruder{});
    ai_.node(intruder_)->instincts().set(wariness());
    or_refuse(ai_.set_commander(intruder_, or_refuse(plan())));
  }

  void step(Watch& watch) {
    ai_.tick(compound_, watch);
    if (compound_.alive(compound_.struck)) {
      fallen_ = compound_.position(compound_.struck);
      ai_.despawn(compound_, compound_.struck, ExitReason::died, watch);
      compound_.remove(compound_.struck);
      news_ = fmt::format("The captain is knocked out: {} takes over", leader().name());
    }
    compound_.step(ai_);
    for (const Report& report : ai_.reports()) {
      if (report.to) continue;
      if (report.topic == "stone") {
        ++noises_;
        stone_ = report.subject;
        news_ = "A stone clatters";
      } else if (report.topic == "alarm") {
        ++alarms_;
        news_ = fmt::format("Alarm! {} orders a search", leader().name());
      }
    }
  }

  void draw(example::View& view) const {
    view.scene({.width = width, .height = height, .blocked = [&](int x, int y) {
                  return compound_.map()->blocked(x, y);
                }});
    ai_.for_each_creature([&](EntityId id, const Guard& one) {
      view.shade(one.suspicion.alert ? Color::dark_red : Color::dark_yellow, [&](example::Spot at) {
        return in_sight(compound_.body(id), {at.x, at.y});
      });
    });
    if (fallen_) view.put(*fallen_, {U'x', Color::grey});
    if (stone_ && ai_.clock().seconds_since(stone_->time) < 4)
      view.put(stone_->position, {U'*', Color::white});
    view.put(compound_.position(ai_.node(intruder_)->body()), {U'@', Color::green});
    view.legend({U'C', Color::yellow}, "in command");
    view.legend({U'G', Color::cyan}, "guard");
    view.legend({U'?', Color::orange}, "suspicious");
    view.legend({U'!', Color::red}, "alert");
    view.legend({U'@', Color::green}, "intruder");
    view.legend({U'*', Color::white}, "stone");
    example::count_running(view, ai_);
    view.note(fmt::format("guards: {}", leader().mode()), Color::yellow);
    view.note(fmt::format("intruder: {}", ai_.node(intruder_)->mode()), Color::green);
    ai_.for_each_creature([&](EntityId id, const Guard& one) {
      example::Glyph glyph{U'G', Color::cyan};
      if (id == leader().body()) glyph = {U'C', Color::yellow};
      if (one.suspicion.level > 0) glyph = {U'?', Color::orange};
      if (one.suspicion.alert) glyph = {U'!', Color::red};
      view.put(compound_.position(id), glyph);
    });
    view.status(news_);
  }

  void summarise(example::Summary& summary) const {
    summary.add("noises", noises_);
    summary.add("alarms", alarms_);
    summary.add("knocked_out", fallen_ ? 1 : 0);
    summary.add("leader", leader().name());
    summary.add("mode", leader().mode());
  }

 private:
  NodeId add(const char* name, NodeId parent, const sim::Body& body, const auto& creature) {
    const EntityId id = compound_.add(body);
    ai_.spawn(compound_, id, creature);
    return or_refuse(ai_.add_node({name, parent}, id));
  }

  const AINode& leader() const { return *ai_.node(ai_.node(ai_.find_node("Cy"))->parent()); }

  bool in_sight(const sim::Body& watcher, Point place) const {
    const float half_cone = Guard::senses.fov_degrees / 2;
    return distance(place, watcher.position) < Guard::senses.sight &&
           dot(normalized(place - watcher.position), watcher.facing) >
               rotated(Vec2{1, 0}, half_cone).x &&
           compound_.line_clear(watcher.position, place);
  }

  Compound compound_;
  AISystem<Compound, Guard, Intruder, BehaviorStateMachine> ai_;
  NodeId intruder_;
  std::optional<Point> fallen_;
  std::optional<Sighting> stone_;
  std::uint32_t noises_ = 0;
  std::uint32_t alarms_ = 0;
  std::string news_ = "All is quiet";
};

}  // namespace
}  // namespace guards

int main(int argc, char** argv) {
  using namespace guards;
  example::Flags flags("guards", "Guards patrol, search, raise the alarm and lose their captain.");
  Watch watch(flags, {.title = "guards",
                      .kinds = {{guard, "guard"}, {officer, "captain"}, {intruder, "intruder"}}});
  example::RunOptions options{.ticks = 1400};
  options.parse(flags, argc, argv);

  Night night(options.seed);
  const auto ticks = example::run(options, {.step = [&] { night.step(watch); },
                                            .draw = [&](auto& view) { night.draw(view); },
                                            .inspected = &watch});

  example::Summary summary;
  summary.add("ticks", ticks);
  night.summarise(summary);
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
