// The AI's share of a game's frame, against a k-d tree and a grid that are written by hand.
#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include "bench/frame/baselines.hpp"

namespace {

using namespace bench;

constexpr int warm_frames = 12;
constexpr int timed_frames = 120;

/// Every round starts afresh. The engine's movement is not timed.
template <class Side>
Case frames(const std::string& name, std::uint32_t flock,
            const std::shared_ptr<std::unique_ptr<Side>>& side) {
  const int steps = sized(timed_frames, 12);
  return {.name = name,
          .run = [=] { (*side)->tick(); },
          .items = static_cast<double>(steps),
          .prepare =
              [=] {
                side->reset();
                *side = std::make_unique<Side>(flock);
                for (int i = 0; i < warm_frames; ++i) (*side)->tick(), (*side)->move();
              },
          .steps = steps,
          .after_step = [=] { (*side)->move(); }};
}

void versus(Report& report, std::uint32_t flock, const std::string& label, double target,
            std::size_t rounds) {
  const auto tree = std::make_shared<std::unique_ptr<HandWrittenFrame<TreeIndex>>>();
  const auto grid = std::make_shared<std::unique_ptr<HandWrittenFrame<GridIndex>>>();
  const auto ours = std::make_shared<std::unique_ptr<Frame<>>>();
  const std::vector<double> ns =
      report.time({frames("nanoflann, " + label, flock, tree),
                   frames("grid, " + label, flock, grid), frames("wits, " + label, flock, ours)},
                  rounds);
  const auto& system = (*ours)->run.system;
  const auto require_like = [&](const auto& side) {
    require(std::abs(static_cast<double>(side.thinks) / static_cast<double>(system.thinks()) - 1) <
                0.005,
            "both sides thought as often");
    side.minds().require_like(system);
  };
  require_like(**tree);
  require_like(**grid);
  report.figure("ms_" + label, ns[2] / 1e6);
  report.figure("grid_ms_" + label, ns[1] / 1e6);
  report.figure("nanoflann_ms_" + label, ns[0] / 1e6);
  report.figure("vs_grid_" + label, ns[2] / ns[1], at_most(target));
  report.figure("speedup_" + label, ns[0] / ns[2], at_least(4));
}

void busiest_tick(Report& report) {
  Frame<> herd(sized(10000U, 500), 256);
  std::uint64_t first = 0;
  std::uint64_t most = 0;
  const int steps = sized(timed_frames, 12);
  for (int i = -warm_frames; i < steps; ++i) {
    const std::uint64_t before = herd.run.system.thinks();
    if (i == 0) first = before, most = 0;
    herd.tick();
    herd.move();
    most = std::max(most, herd.run.system.thinks() - before);
  }
  report.figure(
      "busiest_tick",
      static_cast<double>(most) * steps / static_cast<double>(herd.run.system.thinks() - first),
      at_most(1.25));
}

/// They ask the table of hostility who their enemies are, and could have any.
struct TeamSheep : Sheep {
  void analyze_world(const wits::Percepts& seen) {
    remember<wits::Predator>(seen.nearest(context().enemies()));
    remember<wits::Food>(seen.nearest(grass));
    remember<wits::Friend>(seen.nearest(sheep));
  }
};
struct TeamWolf : Wolf {
  void analyze_world(const wits::Percepts& seen) {
    remember<wits::Target>(seen.nearest(context().enemies()));
  }
};
struct Teams : Frame<TeamSheep, TeamWolf> {
  explicit Teams(std::uint32_t flock) : Frame(flock) { run.system.set_hostile(sheep, wolf); }
};

void teams_vs_kinds(Report& report) {
  const auto teams = std::make_shared<std::unique_ptr<Teams>>();
  const auto kinds = std::make_shared<std::unique_ptr<Frame<>>>();
  const std::uint32_t flock = sized(10000U, 500);
  const std::vector<double> ns =
      report.time({frames("by team", flock, teams), frames("by kind", flock, kinds)});
  require(same_positions((*teams)->run.field, (*kinds)->run.field), "teams and kinds agree");
  report.figure("teams_vs_kinds", ns[0] / ns[1], at_most(1.3));
}

}  // namespace

int main(int argc, char** argv) {
  Report report(argc, argv);
  versus(report, sized(10000U, 1000), "10k", 0.9, 9);
  versus(report, sized(100000U, 1000), "100k", 0.8, 3);
  busiest_tick(report);
  teams_vs_kinds(report);
  return report.print();
}
