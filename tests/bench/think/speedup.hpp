// Times the flock against the baseline.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include "bench/report.hpp"
#include "bench/think/baseline.hpp"

namespace bench {

inline std::uint32_t flock_of(std::uint32_t full) { return sized(full, 200); }

/// A case whose every round starts afresh from `make()`, and warms up before it is timed.
template <class Make>
Case fresh_case(std::string name, std::uint32_t flock, Make make,
                std::shared_ptr<decltype(make())> last = nullptr) {
  if (!last) last = std::make_shared<decltype(make())>();
  const std::uint32_t animals = flock + flock / 20;
  return {std::move(name), [=] { (*last)->tick(timed_ticks); },
          static_cast<double>(animals) * timed_ticks,
          [=] {
            last->reset();
            *last = make();
            (*last)->tick(warm_ticks);
          }};
}

inline std::unique_ptr<Flock> make_flock(std::uint32_t flock, float in_range = 16,
                                         Spawning how = Spawning::in_bulk) {
  auto run = std::make_unique<Flock>(Field(flock, in_range));
  run->spawn(Sheep{}, Wolf{}, how);
  return run;
}

struct Versus {
  double baseline_ns = 0;
  double ours_ns = 0;
};

inline Versus versus_baseline(const Report& report, std::uint32_t flock, const std::string& label,
                              std::size_t rounds) {
  const auto theirs = std::make_shared<std::unique_ptr<Baseline>>();
  const auto ours = std::make_shared<std::unique_ptr<Flock>>();
  const std::vector<double> ns =
      report.time({fresh_case(
                       "nanoflann, " + label, flock,
                       [=] { return std::make_unique<Baseline>(Field(flock)); }, theirs),
                   fresh_case(
                       "wits, " + label, flock, [=] { return make_flock(flock); }, ours)},
                  rounds);

  const double animals = (*ours)->field.animals();
  require(static_cast<double>((*ours)->system.thinks()) == animals * (warm_ticks + timed_ticks),
          "everyone thought on every tick");
  (*theirs)->minds().require_like((*ours)->system);
  return {ns[0], ns[1]};
}

}  // namespace bench
