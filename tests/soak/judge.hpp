// Plays a scene under the watchdog, and excuses the findings whose goal cannot be reached.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>
#include <wits/debug/tracer.hpp>
#include <wits/debug/watchdog.hpp>
#include "soak/scene.hpp"

namespace soak {

struct Complaint {
  Tick tick = 0;
  std::string fault;
  std::string sentence;
  bool excused = false;
};

/// Whether walls, or a door that was shut at some time after `since`, kept a body from a goal.
inline bool cut_off(const Scene& scene, EntityId body, Tick since) {
  if (!scene.world.alive(body)) return false;
  const auto is_cut_off = [&](const GridMap& map) {
    const Reach reach(map, scene.world.position(body), scene.world.body(body).radius);
    const std::optional<Point> quarry = scene.quarry(body);
    // A body that a door has shut on has no place to start from, and no excuse: it must get out.
    return !reach.places().empty() && ((quarry && !reach.comes_within(1, *quarry)) ||
                                       std::ranges::any_of(scene.goals(body), [&](Point goal) {
                                         return !reach.comes_within(0.4F, goal);
                                       }));
  };
  return is_cut_off(*scene.world.map()) ||
         (scene.closed_map && scene.closed_until >= since && is_cut_off(*scene.closed_map));
}

/// Nothing excuses flicker or shuttling: a creature that cannot get there should give up calmly.
inline bool is_excused(const Scene& scene, const Finding& found) {
  const bool blocked = found.fault == Fault::standstill || found.fault == Fault::failure_loop ||
                       found.fault == Fault::endless_order;
  const Tick lately = std::min(found.tick, scene.ai.clock().ticks(2));
  return blocked && cut_off(scene, found.creature, found.tick - lately);
}

/// Lets one build of the creatures serve with a tracer and without.
struct MaybeTracer : Observer {
  Tracer* tracer = nullptr;

  void began(const auto&... all) const { tracer != nullptr ? tracer->began(all...) : void(); }
  void perceived(const auto&... all) const {
    tracer != nullptr ? tracer->perceived(all...) : void();
  }
  void considered(const auto&... all) const {
    tracer != nullptr ? tracer->considered(all...) : void();
  }
  void exited(const auto&... all) const { tracer != nullptr ? tracer->exited(all...) : void(); }
  void entered(const auto&... all) const { tracer != nullptr ? tracer->entered(all...) : void(); }
  void thought(const auto&... all) const { tracer != nullptr ? tracer->thought(all...) : void(); }
  void committed(const auto&... all) const {
    tracer != nullptr ? tracer->committed(all...) : void();
  }
  void flag(const auto&... all) const { tracer != nullptr ? tracer->flag(all...) : void(); }
};

/// With `glue`, the engine puts every body back where it was: a fault that must be found.
inline std::vector<Complaint> play(Scene& scene, Tracer* tracer, bool glue) {
  std::vector<Complaint> complaints;
  Watchdog watchdog;
  MaybeTracer trace{{}, tracer};
  const std::optional<Yard> start = glue ? std::optional(scene.world) : std::nullopt;
  for (Tick tick = 0; tick < scene.ai.clock().ticks(Scene::seconds); ++tick) {
    scene.ai.tick(scene.world, watchdog.with(trace));
    for (const Finding& found : watchdog.latest()) {
      complaints.push_back(
          {tick, fmt::to_string(found.fault), found.sentence, is_excused(scene, found)});
    }
    scene.step();
    for (const DroppedOrder& order : scene.dropped) {
      const Tick lately = tick - std::min(tick - order.given, scene.ai.clock().ticks(10));
      if (cut_off(scene, order.body, lately)) continue;
      complaints.push_back(
          {tick, "dropped_order",
           fmt::format("Subject {} gave up a goal that it can reach.", order.body)});
      trace.flag(order.body, complaints.back().fault, complaints.back().sentence);
    }
    if (!start) continue;
    for (const EntityId id : start->bodies()) scene.world.set_body(id, start->body(id));
  }
  return complaints;
}

}  // namespace soak
