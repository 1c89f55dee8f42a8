// What a window needs of a simulation's AI, whatever its types.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <wits/debug/draw.hpp>
#include <wits/debug/live_inspector.hpp>
#include "support/view.hpp"

namespace example {

struct Inspected {
  using VisitBody = std::function<void(wits::EntityId, wits::Point, wits::Vec3 facing)>;
  using VisitLine = std::function<void(wits::Point, wits::Point, wits::Mark)>;

  std::string title;
  decltype(wits::LiveInspectorConfig::kinds) kinds;
  /// A window makes it.
  std::optional<wits::LiveInspector> inspector = {};
  /// Where the picture shows a point of the AI's.
  std::function<Spot(wits::Point)> spot_of = [](wits::Point at) { return Spot(at); };

  // These are set by the first tick.
  std::function<wits::Inspection()> look = {};
  std::function<void(const VisitBody&)> for_each_creature = {};
  /// What the selected creature senses and intends.
  std::function<void(const VisitLine&)> for_each_line = {};

  template <class W>
  void attach(const auto& system, const W& world) {
    look = [&] { return inspector->look_at(system, world); };
    for_each_creature = [&](const VisitBody& visit) {
      system.for_each_creature([&](typename W::Handle body, const auto& /*creature*/) {
        if (!world.alive(body)) return;
        visit(wits::from_engine<W>(body), wits::from_engine<W>(world.position(body)),
              wits::from_engine<W>(world.facing(body)));
      });
    };
    for_each_line = [&](const VisitLine& visit) {
      if (!inspector->selected()) return;
      wits::draw(system, world, wits::to_engine<W>(inspector->selected()),
                 [&](auto from, auto to, wits::Mark mark) {
                   visit(wits::from_engine<W>(from), wits::from_engine<W>(to), mark);
                 });
    };
  }
};

}  // namespace example
