// What dormant creatures cost, and the worst ticks.
#pragma once

#include <algorithm>
#include <ctime>
#include <memory>
#include "bench/think/speedup.hpp"

namespace bench {

/// A field that says which bodies have changed, so that the rest cost nothing.
struct RestingField : Field {
  std::vector<Handle> awake;  ///< The animals whose motors run.
  explicit RestingField(Field field) : Field(std::move(field)) {}
  void take_changed_bodies(auto&& visit) const {
    for (const Handle body : awake) visit(body);
  }
};

using Resting = Run<RestingField, Sheep, Wolf>;

/// The field round a camera that keeps a hundredth of it awake. Without `sleepers`, the field has
/// only the bodies that those can reach.
inline std::unique_ptr<Resting> make_resting(Field field, bool sleepers, Spawning how) {
  const Vec2 centre{field.side / 2, field.side / 2};
  const float range = field.side * std::sqrt(0.01F / 3.14159F);
  if (!sleepers) {
    std::erase_if(field.all,
                  [&](const Body& body) { return distance(body.position, centre) > range; });
    const auto count = [&](wits::Kinds kinds) {
      return static_cast<std::uint32_t>(std::ranges::count(field.all, kinds, &Body::kinds));
    };
    field.sheep_count = count(sheep);
    field.motors.resize(count(sheep) + count(wolf));
  }
  field.all.push_back({centre, {1, 0}});
  auto run =
      std::make_unique<Resting>(RestingField(std::move(field)),
                                wits::Config{.close_distance = range, .dormant_distance = range});
  run->spawn(Sheep{}, Wolf{}, how);
  run->system.add_player(static_cast<std::uint32_t>(run->field.all.size() - 1));
  for (std::uint32_t i = 0; i < run->field.animals(); ++i) {
    if (distance(run->field.position(i), centre) <= range) run->field.awake.push_back(i);
  }
  run->system.tick(run->field);
  std::size_t awake = 0;
  for (std::uint32_t i = 0; i < run->field.animals(); ++i)
    awake += run->system.dormant(i) ? 0U : 1U;
  require(awake == run->field.awake.size(), "only those in range of the camera are awake");
  return run;
}

inline void dormant_overhead(Report& report, const std::string& name, const Field& field,
                             Spawning how, std::optional<Target> target) {
  const auto among_sleepers = make_resting(field, true, how);
  const auto alone = make_resting(field, false, how);
  require(among_sleepers->field.awake.size() == alone->field.awake.size(),
          "the same creatures are awake on both sides");
  const auto timed = [](const char* label, Resting& run) {
    return Case{label, [&run] { run.system.tick(run.field); },
                static_cast<double>(run.field.awake.size()),
                [&run] {
                  for (const std::uint32_t animal : run.field.awake)
                    run.move(animal, animal + std::size_t{1});
                }};
  };
  const std::vector<Case> cases = {timed("10k awake of 1M", *among_sleepers),
                                   timed("those 10k alone", *alone)};
  for (int tick = 0; tick < warm_ticks; ++tick) {
    for (const Case& warming : cases) warming.prepare(), warming.run();
  }
  // Thinkers are sorted on one tick in four, which a median of single ticks would leave out.
  const std::vector<double> ns = report.time(cases, timed_ticks, 4);
  report.figure(name, ns[0] / ns[1], target);
}

/// Reports the mean and the worst of the next 20 ticks, in milliseconds of CPU time.
inline void mean_and_worst(Report& report, const std::string& name, auto& run) {
  double total = 0;
  double worst = 0;
  for (int tick = 0; tick < timed_ticks; ++tick) {
    const std::clock_t start = std::clock();
    run.tick();
    const double spent = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    total += spent;
    worst = std::max(worst, spent);
  }
  report.figure(name + "_mean_ms", total / timed_ticks);
  report.figure(name + "_worst_ms", worst);
}

inline void worst_ticks(Report& report) {
  const auto stampede = make_flock(flock_of(10000), 256);
  stampede->tick(warm_ticks);
  mean_and_worst(report, "stampede", *stampede);

  const std::uint32_t flock = flock_of(100000);
  // With the only player far away, all sleep. When it leaves the game, all wake in one tick.
  for (const std::uint32_t budget : {~0U, flock / 10}) {
    Field field(flock);
    field.all.push_back({{-1000, -1000}, {1, 0}});
    const auto player = static_cast<std::uint32_t>(field.all.size() - 1);
    Flock run(std::move(field), {.max_thinks = budget});
    run.spawn(Sheep{}, Wolf{});
    run.system.add_player(player);
    run.tick(12);
    require(run.system.dormant(0) && run.system.dormant(run.field.animals() - 1),
            "the flock fell asleep");
    run.system.remove_player(player);
    mean_and_worst(report, budget == ~0U ? "wake_100k" : "wake_100k_budget_10k", run);
    require(!run.system.dormant(0) && !run.system.dormant(run.field.animals() - 1),
            "the flock woke");
  }
}

}  // namespace bench
