// Shows the circle swap, then the door, and reports how each went.
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>
#include "replay.hpp"
#include "scenes.hpp"
#include "support/loop.hpp"
#include "support/summary.hpp"
#include "support/trace.hpp"

namespace {

using example::Color;

constexpr float tick_seconds = 0.1F;

struct Act {
  std::string name;
  crowd::Crowd crowd;
  std::size_t ticks = 0;
  std::size_t arrived = 0;
  float closest = 1;  ///< Between centres. Walkers are 1 m wide.

  bool over() const { return arrived == crowd.walkers().size(); }

  void step() {
    crowd.step(tick_seconds);
    ++ticks;
    arrived = 0;
    const auto& walkers = crowd.walkers();
    float squared = closest * closest;
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      if (crowd.status(i) == wits::MoveStatus::arrived) ++arrived;
      for (std::size_t j = 0; j < i; ++j) {
        squared = std::min(squared, length_squared(walkers[i].position - walkers[j].position));
      }
    }
    closest = std::sqrt(squared);
  }

  void draw(example::View& view) const {
    const wits::GridMap& map = crowd.map();
    view.scene({.width = static_cast<float>(map.width()),
                .height = static_cast<float>(map.height()),
                .blocked = [&](int x, int y) { return map.blocked(x, y); }});
    const std::size_t count = crowd.walkers().size();
    for (std::size_t i = 0; i < count; ++i) {
      const bool first_team = name == "door" ? i % 2 == 0 : i < count / 2;
      const wits::MoveStatus status = crowd.status(i);
      const bool there = status == wits::MoveStatus::arrived;
      view.put(crowd.walkers()[i].position,
               {there ? U'•' : U'o', first_team ? Color::orange : Color::cyan});
      view.count(there ? "arrived" : status == wits::MoveStatus::stuck ? "waiting" : "walking");
    }
    view.legend({U'o', Color::orange}, "one side");
    view.legend({U'o', Color::cyan}, "the other side");
    view.status(fmt::format("{}: deepest overlap {:.0f} mm", name, 1000 * (1 - closest)));
  }
};

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("crowd", "Crowds swap sides across a circle, then through one door.");
  std::string scene = "both";
  std::size_t walkers = 200;
  flags.choice("--scene", scene, "What to show", {"circle", "door", "both"});
  flags.number("--walkers", walkers, "How many walk in each scene", 1, 2000);
  example::Trace trace(
      flags,
      {.title = "crowd", .kinds = {{crowd::walking, "walking"}, {crowd::arrived, "arrived"}}});
  example::RunOptions options{.ticks = 50000};
  options.parse(flags, argc, argv);

  std::vector<Act> acts;
  if (scene != "door") acts.push_back({"circle", crowd::circle(walkers, options.seed)});
  if (scene != "circle") acts.push_back({"door", crowd::door(walkers, options.seed)});
  const auto current = [&]() -> Act& { return acts.front().over() ? acts.back() : acts.front(); };
  std::vector<const crowd::Crowd*> crowds{&acts.front().crowd};
  if (acts.size() == 2) crowds.push_back(&acts.back().crowd);
  crowd::Replay replay(crowds);
  wits::AISystem<crowd::Replay, crowd::StandIn> recorder({.tick_seconds = tick_seconds});
  const auto step = [&] {
    if (current().ticks == 0) replay.add_stand_ins(current().crowd, recorder);
    current().step();
    recorder.tick(replay, trace);
  };
  // The replay has the scenes side by side, and the picture has one at a time.
  trace.spot_of = [&](wits::Point at) {
    const int left = &current() != &acts.front() ? acts.front().crowd.map().width() : 0;
    return example::Spot(at.x - static_cast<float>(left), at.y);
  };
  const auto ticks = example::run(options, {.tick_seconds = tick_seconds,
                                            .step = step,
                                            .draw = [&](auto& view) { current().draw(view); },
                                            .inspected = &trace,
                                            .finished = [&] { return acts.back().over(); }});

  example::Summary summary;
  summary.add("ticks", ticks);
  summary.add("walkers", walkers);
  for (const Act& act : acts) {
    summary.add(act.name + "_arrived", act.arrived);
    summary.add(act.name + "_seconds", static_cast<double>(act.ticks) / 10);
    summary.add(act.name + "_overlap_metres", 1 - static_cast<double>(act.closest));
  }
  trace.finish(summary);
  summary.print(options.json);
}
