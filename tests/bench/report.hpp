// Times cases in interleaved rounds, and prints a benchmark's figures beside their targets.
#pragma once

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace bench {

/// Set by --tiny: the run is only to check that both sides do the same work, so it should take a
/// few seconds unoptimised and read nothing outside the checkout.
inline bool tiny = false;

/// The size of a workload. Call it once the Report has been made.
template <class T>
T sized(T full, std::type_identity_t<T> if_tiny) {
  return tiny ? if_tiny : full;
}

struct Case {
  std::string name;
  /// The timed work. It is called once a round, so it should last some milliseconds.
  std::function<void()> run;
  /// How many thinks, queries or the like one round does.
  double items = 1;
  /// Called, untimed, before each round.
  std::function<void()> prepare = [] {};
  /// The default is the calling thread's CPU time, which misses other threads and processes.
  bool wall_time = false;
  /// `run` is called this many times a round, each followed, untimed, by `after_step`.
  int steps = 1;
  std::function<void()> after_step{};
};

struct Target {
  double bound = 0;
  bool is_floor = false;
};

constexpr Target at_least(double bound) { return {bound, true}; }
constexpr Target at_most(double bound) { return {bound, false}; }

/// Ends the benchmark when its two sides did not do the same work.
inline void require(bool holds, std::string_view what) {
  if (holds) return;
  fmt::print(stderr, "check failed: {}\n", what);
  std::exit(1);
}

class Report {
 public:
  /// Takes the program's arguments, which are --json and --tiny.
  Report(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
      const std::string_view flag = argv[i];
      json_ = json_ || flag == "--json";
      tiny = tiny || flag == "--tiny";
      if (flag == "--json" || flag == "--tiny") continue;
      if (flag != "--help") fmt::print(stderr, "unknown flag: {}\n", flag);
      fmt::print(stderr, "Usage: tests/run bench NAME [--json] [--tiny]\n");
      std::exit(flag == "--help" ? 0 : 2);
    }
    int only_the_name = 1;
    benchmark::Initialize(&only_the_name, argv);
  }

  /// Runs each case in turn, `rounds` times over, so that a busy spell of the machine falls on all
  /// of them. Returns each one's median, in nanoseconds an item, and logs it to standard error.
  /// Where rounds differ by design, the median is of the means of `together` rounds in a row.
  std::vector<double> time(const std::vector<Case>& cases, std::size_t rounds = 7,
                           std::size_t together = 1) const {
    rounds = sized(rounds, std::min(rounds, 3 * together));
    for (const Case& timed : cases) {
      benchmark::RegisterBenchmark(timed.name.c_str(), [&timed](benchmark::State& state) {
        timed.prepare();
        while (state.KeepRunning()) {
          timed.run();
          if (!timed.after_step) continue;
          state.PauseTiming();
          timed.after_step();
          state.ResumeTiming();
        }
      })->Iterations(timed.steps);
    }
    Collector collector;
    for (std::size_t round = 0; round < rounds; ++round) {
      benchmark::RunSpecifiedBenchmarks(&collector);
    }
    benchmark::ClearRegisteredBenchmarks();
    require(collector.runs.size() == rounds * cases.size(), "every case ran in every round");

    std::vector<double> medians;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      std::vector<double> times(rounds / together);
      for (std::size_t round = 0; round < rounds; ++round) {
        const auto& run = collector.runs[round * cases.size() + i];
        times.at(round / together) +=
            (cases[i].wall_time ? run.real_accumulated_time : run.cpu_accumulated_time) * 1e9 /
            cases[i].items / static_cast<double>(together);
      }
      std::sort(times.begin(), times.end());
      medians.push_back((times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2);
      fmt::print(stderr, "{:<36} {:>14.1f} ns  ({:.1f} to {:.1f})\n", cases[i].name, medians.back(),
                 times.front(), times.back());
    }
    return medians;
  }

  /// `name` is made of letters, digits, hyphens and underscores.
  void figure(std::string name, double value, std::optional<Target> target = {}) {
    figures_.push_back({std::move(name), value, sized(target, std::nullopt)});
  }

  /// Returns main's exit code. A missed target is shown but is no failure: timings vary.
  int print() const {
    json_ ? print_json() : print_table();
    return 0;
  }

 private:
  struct Figure {
    std::string name;
    double value;
    std::optional<Target> target;
  };

  struct Collector : benchmark::BenchmarkReporter {
    std::vector<Run> runs;
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& more) override {
      runs.insert(runs.end(), more.begin(), more.end());
    }
  };

  void print_json() const {
    std::string members;
    for (const Figure& row : figures_) {
      members += fmt::format("{}\"{}\": {}", members.empty() ? "" : ", ", row.name,
                             std::isfinite(row.value) ? fmt::format("{:.6g}", row.value) : "null");
    }
    fmt::print("{{{}}}\n", members);
  }

  void print_table() const {
    fmt::print("\n{:<36} {:>14}  {}\n", "figure", "value", "target");
    for (const Figure& row : figures_) {
      fmt::print("{:<36} {:>14.3f}", row.name, row.value);
      if (row.target) {
        const auto [bound, is_floor] = *row.target;
        const bool met = is_floor ? row.value >= bound : row.value <= bound;
        fmt::print("  {} {:<6} {}", is_floor ? ">=" : "<=", bound, met ? "met" : "MISSED");
      }
      fmt::print("\n");
    }
  }

  std::vector<Figure> figures_;
  bool json_ = false;
};

}  // namespace bench
